// Writes names across a map. Each is tried on many arcs near its line, and takes the one that hides
// least and touches no other name or symbol.
import { mix } from "../../art/color.ts";
import type { Look } from "../../art/ground.ts";
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import { alongArc, type Labeller, shorten, textWidth } from "../../draw/labels.ts";
import type { Arc, Label } from "../../draw/scene.ts";
import { type Box, grow, overlaps } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { beside, distanceBetween, lengthOf, spaceEvenly, turn } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import type { Spine } from "./landmarks.ts";
import { grainOf } from "./mesh.ts";
import { isWithin } from "./territories.ts";

/** In the order in which they choose their room. */
export const LABEL_KINDS = [
  "realm",
  "sea",
  "range",
  "lake",
  "gulf",
  "strait",
  "river",
  "wood",
  "waste",
  "marsh",
  "note",
] as const;

export type LabelKind = typeof LABEL_KINDS[number];

export interface MapLabel extends Spine {
  text: string;
  kind: LabelKind;
  /** The cell at the middle of its line. */
  at: Point;
  /** Set on an author's words, which are drawn even where they have no clear room. */
  written?: boolean;
  secret?: boolean;
}

/** What else is on the map. */
export interface Surroundings {
  rivers: Point[][];
  /** Roads, routes and borders. */
  ways: Point[][];
  riverColor: string;
  realms: { name: string; outline: Point[][]; color: string }[];
}

interface Style {
  /** In the height of the map's ordinary letters. */
  size: number;
  face: Label["face"];
  spacing: number;
  capitals?: boolean;
  /** What it must lie on. */
  on: "water" | "land" | "either";
  /** A long thing is named along its side, and a wide one across its middle. */
  lies: "beside" | "across";
  /** The ground that it should keep to. */
  over?: Cover;
  tint?: string;
}

const BAY: Style = { size: 1.05, face: "italic", spacing: 0.08, on: "water", lies: "across" };
const AREA: Style = { size: 1.1, face: "italic", spacing: 0.08, on: "land", lies: "across" };
const STYLES: Record<LabelKind, Style> = {
  realm: { size: 1.75, face: "bold", spacing: 0.26, capitals: true, on: "land", lies: "across" },
  sea: { ...BAY, size: 1.8, spacing: 0.34, capitals: true },
  range: { size: 1.05, face: "bold", spacing: 0.16, capitals: true, on: "land", lies: "beside" },
  lake: { ...BAY, size: 0.95, spacing: 0.03, on: "either" },
  gulf: BAY,
  strait: BAY,
  river: { size: 0.92, face: "italic", spacing: 0.03, on: "land", lies: "beside" },
  wood: { ...AREA, over: "woods", tint: "#1d5a2a" },
  waste: { ...AREA, spacing: 0.14, over: "dry", tint: "#9a5f1c" },
  marsh: { ...AREA, size: 1, over: "wet", tint: "#2c5f57" },
  note: { ...AREA, on: "either" },
};

/** A name that finds no good room is tried smaller and closer, at this much more cost each time. */
const SHRINKINGS = [1, 0.86, 0.74], SHRINKING_COST = 0.45;
/** A name that would cost more is left out, unless it is a realm's or an author's. */
const MOST_COST = 2.6;
/** The slopes, in turns, at which a name may cross a wide thing. */
const SLOPES = [0, 0.04, -0.04, 0.09, -0.09, 0.16, -0.16];
/** The angle, in radians, that a name bends through: as a rule, and at most. */
const USUAL_BEND = 0.55, MOST_BEND = 1.1;
/** In ems: from the baseline to the middle of the letters, and half the side of a box round them. */
const MIDLINE = 0.3, HALF_BOX = 0.46;
/** Scripts whose letters join, or stack, cannot be spaced apart. */
const MAY_BE_SPACED = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\P{L}]*$/u;

/** An arc, and the middles of boxes that cover the letters on it, from its own middle. */
interface Shape extends Pick<Arc, "heading" | "bend"> {
  offsets: Point[];
}

interface Choice {
  at: Point;
  shape: Shape;
  cost: number;
}

/** A label's letters at one size. */
interface Measure {
  size: number;
  spacing: number;
  length: number;
}

export function setLabels(
  labels: readonly MapLabel[],
  canvas: MapCanvas,
  labeller: Labeller,
  surroundings: Surroundings,
): void {
  const letterer = new Letterer(canvas, labeller, surroundings);
  const rank = ({ kind, line }: MapLabel): number =>
    line.length === 1 ? -1 : LABEL_KINDS.indexOf(kind);
  for (const label of labels.toSorted((a, b) => rank(a) - rank(b))) letterer.set(label);
}

class Letterer {
  readonly #covers: Covers;
  /** The size of ordinary letters. A larger map has more names, and so smaller ones on paper. */
  readonly #size: number;

  constructor(
    readonly canvas: MapCanvas,
    readonly labeller: Labeller,
    readonly around: Surroundings,
  ) {
    this.#covers = new Covers(canvas, around);
    this.#size = canvas.unit / Math.sqrt(Math.min(grainOf(canvas.map), 2.5));
  }

  set(label: MapLabel): void {
    const style = STYLES[label.kind], text = shorten(label.text);
    const mustShow = label.written || label.kind === "realm";
    const realm = this.around.realms.find(({ name }) =>
      label.kind === "realm" && name === label.text
    );
    // Italics are narrower than the estimate.
    const ems = textWidth(
      style.capitals ? text.toUpperCase() : text,
      style.face === "bold" ? 1 : 0.9,
    );
    let best: Choice & Measure | undefined;
    const search = (isStrict: boolean): void =>
      SHRINKINGS.forEach((shrinking, step) => {
        const extra = step * SHRINKING_COST,
          limit = (best?.cost ?? (mustShow ? Infinity : MOST_COST)) - extra;
        if (limit <= 0) return;
        const size = shrinking * style.size * this.#size;
        const spacing = MAY_BE_SPACED.test(text) ? style.spacing * shrinking * shrinking : 0;
        const measure = { size, spacing, length: size * (ems + spacing * (text.length - 1)) };
        const choices = this.#choices(label, measure, { limit, isStrict, outline: realm?.outline });
        const found = this.#firstClear(choices, size);
        if (found) best = { ...found, ...measure, cost: found.cost + extra };
      });
    search(true);
    if (!best && mustShow) search(false);
    if (!best && label.written) best = this.#forced(label, ems, style);
    if (best) this.#write(text, label, best, realm?.color);
  }

  /** Every arc that costs less than `limit`, from the cheapest. */
  #choices(
    label: MapLabel,
    measure: Measure,
    { limit, isStrict, outline }: { limit: number; isStrict: boolean; outline?: Point[][] },
  ): Choice[] {
    const style = STYLES[label.kind], isSpot = label.line.length === 1;
    const on = isStrict && !(isSpot && style.on === "land") ? style.on : "either";
    const all = style.lies === "beside" && !isSpot
      ? this.#besideLine(label, measure)
      : this.#acrossArea(label, measure);
    const choices: Choice[] = [];
    for (const choice of all) {
      choice.cost += this.#clutter(
        choice,
        measure.size,
        { ...style, on },
        limit - choice.cost,
        isStrict,
      );
      if (choice.cost < limit) choices.push(choice);
    }
    choices.sort((a, b) => a.cost - b.cost);
    return outline && !isSpot
      ? choices.slice(0, 150).filter(({ at }) => isWithin(outline, at))
      : choices;
  }

  /** Arcs that follow a line on either side of it. */
  #besideLine({ line, spread, kind }: MapLabel, { size, length }: Measure): Choice[] {
    const points = spaceEvenly(line, Math.max(size, lengthOf(line) / 40)), last = points.length - 1;
    const reach = Math.max(
      1,
      Math.min(last >> 1, Math.round(length / 2 / (lengthOf(line) / last))),
    );
    const gaps = kind === "river"
      ? [0.85, 1.15, 1.5].map((gap) => spread + gap * size)
      : [0.5, 0.8, 1.1, 1.4].map((share) => share * spread + 0.9 * size);
    const choices: Choice[] = [];
    for (let at = reach; at + reach <= last; at++) {
      const [a, b, c] = [points[at - reach], points[at], points[at + reach]];
      const chord = distanceBetween(a, c), sense = c[0] < a[0] ? -1 : 1;
      if (chord === 0) continue;
      const heading: Point = [sense * (c[0] - a[0]) / chord, sense * (c[1] - a[1]) / chord];
      const curvature = 2 * sense * turn(a, b, c) /
        (chord * distanceBetween(a, b) * distanceBetween(b, c) || 1);
      const bend = clamp(curvature, -MOST_BEND / length, MOST_BEND / length);
      const shape = shapeOf(heading, bend, size, length);
      const cost = 0.6 * Math.abs(at / last - 0.5) + 0.5 * heading[1] * heading[1];
      gaps.forEach((gap, further) => {
        for (const side of [-gap, gap]) {
          choices.push({ at: beside([a, b, c], 1, side), shape, cost: cost + 0.2 * further });
        }
      });
    }
    return choices;
  }

  /** Arcs at several slopes, centred on points all over an area. */
  #acrossArea({ line, spread, kind, at: cell }: MapLabel, { size, length }: Measure): Choice[] {
    const { frame } = this.canvas, isSpot = line.length === 1;
    // A sea's name curves round the land in the middle of the map.
    const senses = kind === "sea"
      ? [cell[1] < frame.height / 2 ? 1 : -1]
      : kind === "note"
      ? [0]
      : [1, -1];
    const slopes = isSpot
      ? SLOPES.slice(0, 3)
      : STYLES[kind].on === "water" && kind !== "sea"
      ? [...SLOPES, 0.22, -0.22]
      : SLOPES;
    const shapes = slopes.flatMap((slope) =>
      senses.map((sense) => ({
        shape: shapeOf(
          [cosOfTurns(slope), sinOfTurns(slope)],
          sense * USUAL_BEND / length,
          size,
          length,
        ),
        cost: 4 * Math.abs(slope) + (sense < 0 ? 0.05 : 0),
      }))
    );
    // A small lake has its name next to it.
    const reach = isSpot ? 3 * size : kind === "lake" ? spread + 0.6 * length : spread + 0.5 * size;
    const middle = line[line.length >> 1], extent = reach + lengthOf(line) / 2;
    const spine = spaceEvenly(line, Math.max(size, extent / 12)),
      step = Math.max(0.6 * size, Math.sqrt(reach * extent) / 6.5);
    const count = Math.ceil(extent / step), choices: Choice[] = [];
    for (let row = -count; row <= count; row++) {
      for (let column = -count; column <= count; column++) {
        const at: Point = [middle[0] + column * step, middle[1] + row * step];
        if (!spine.some((point) => distanceBetween(point, at) <= reach)) continue;
        const away = hypot(column, row) * step / extent * (isSpot || kind === "lake" ? 2 : 0.9);
        for (const { shape, cost } of shapes) choices.push({ at, shape, cost: cost + away });
      }
    }
    return choices;
  }

  /** What an arc would hide. It is Infinity where it may not lie, or once it passes `limit`. */
  #clutter(
    { at, shape: { offsets } }: Choice,
    size: number,
    { on, over }: Style,
    limit: number,
    isStrict: boolean,
  ): number {
    const covers = this.#covers, { frame, unit } = this.canvas, half = HALF_BOX * size;
    const margin = half + 0.5 * unit, count = offsets.length;
    let cost = 0, wet = 0;
    for (const [dx, dy] of offsets) {
      const x = at[0] + dx, y = at[1] + dy;
      if (x < margin || y < margin || x > frame.width - margin || y > frame.height - margin) {
        return Infinity;
      }
      covers.lookAround(x, y, on === "water" ? half + 0.35 * this.#size : half);
      const water = covers.shareOf("water");
      if (on === "water" ? water < 1 : on === "land" && water > 0) return Infinity;
      wet += water / count;
      if (covers.shareOf("rivers") > 0) cost += 0.4;
      if (covers.shareOf("ways") > 0) cost += 0.4;
      cost += (5 * covers.shareOf("peaks") +
        (over ? 2 - 2 * covers.shareOf(over) : 0.5 * covers.shareOf("woods"))) / count;
      if (cost >= limit) return Infinity;
    }
    // A name that may lie on land or on water should still not lie across the shore.
    return cost + 12 * Math.min(wet, 1 - wet) + (isStrict ? 0 : wet);
  }

  #firstClear(choices: Choice[], size: number): Choice | undefined {
    // Names keep a little apart, or two would read as one.
    const gap = HALF_BOX * size + 0.3 * this.#size;
    let last: Box | undefined;
    return choices.find((choice) => {
      const boxes = boxesOf(choice, gap);
      const isHit = (other: Box): boolean => boxes.some((box) => overlaps(box, other));
      // What stopped one arc is likely to stop the next.
      if (last && isHit(last)) return false;
      const [first, end] = [boxes[0], boxes.at(-1)!];
      const near = grow(
        { x: choice.at[0], y: choice.at[1], width: 0, height: 0 },
        2 * gap + 0.6 * hypot(end.x - first.x, end.y - first.y),
      );
      last = this.labeller.boxes.find((other) => overlaps(near, other) && isHit(other));
      return last === undefined;
    });
  }

  /** Straight, at its cell or as near as the frame allows, whatever else is there. */
  #forced({ at: [x, y] }: MapLabel, ems: number, style: Style): Choice & Measure {
    const { width, height } = this.canvas.frame;
    const size = Math.min(
        SHRINKINGS.at(-1)! * style.size * this.#size,
        0.9 * width / ems,
        height / 2,
      ),
      length = size * ems;
    const at: Point = [
      clamp(x + 0.5, length / 2, width - length / 2),
      clamp(y + 0.5, size, height - size),
    ];
    return { at, shape: shapeOf([1, 0], 0, size, length), cost: 0, size, spacing: 0, length };
  }

  #write(text: string, { kind }: MapLabel, choice: Choice & Measure, color?: string): void {
    const { at: [x, y], shape: { heading, bend }, size, spacing, length } = choice;
    const { face, capitals } = STYLES[kind];
    this.labeller.labels.push({
      type: "label",
      text,
      x: x - MIDLINE * size * heading[1],
      y: y + MIDLINE * size * heading[0],
      size,
      anchor: "middle",
      face,
      room: length,
      ...this.#inksOf(kind, choice, color),
      arc: { heading, bend, spacing, ...capitals && { capitals } },
    });
    for (const box of boxesOf(choice, HALF_BOX * size)) this.labeller.reserve(box);
  }

  #inksOf(
    kind: LabelKind,
    { at, size }: Choice & Measure,
    color?: string,
  ): Pick<Label, "fill" | "halo"> {
    const { canvas } = this, { theme, isInked, isDrawn } = canvas, { tint } = STYLES[kind];
    const under = canvas.fills[canvas.itemAt(...at)], width = 0.2 * size;
    if (isInked) return { fill: theme.ink, halo: { color: under, width: 1.6 * width } };
    if (!isDrawn) return { fill: theme.ink, halo: { color: theme.paper, width } };
    const isAtSea = canvas.lookAt(...at) === "water";
    if (isAtSea && kind === "sea" && theme.tint > 0.7) {
      return { fill: mix(under, canvas.light, 0.88) };
    }
    const isWater = isAtSea || kind === "river" || kind === "lake";
    const own = color ?? (isWater ? this.around.riverColor : tint);
    const fill = own ? mix(own, theme.ink, isAtSea ? 0.3 : 0.2) : theme.ink;
    return isAtSea ? { fill } : { fill, halo: { color: mix(under, theme.paper, 0.65), width } };
  }
}

function shapeOf(heading: Point, bend: number, size: number, length: number): Shape {
  const span = Math.max(0, length - size * HALF_BOX),
    gaps = Math.max(1, Math.ceil(span / size / 0.8));
  const offsets = Array.from(
    { length: gaps + 1 },
    (_, at) => alongArc({ x: 0, y: 0 }, { heading, bend }, (at / gaps - 0.5) * span).at,
  );
  return { heading, bend, offsets };
}

function boxesOf({ at: [x, y], shape }: Choice, half: number): Box[] {
  return shape.offsets.map(([dx, dy]) => ({
    x: x + dx - half,
    y: y + dy - half,
    width: 2 * half,
    height: 2 * half,
  }));
}

type Cover = "water" | "peaks" | "woods" | "dry" | "wet" | "rivers" | "ways";

const COVER_BY_LOOK: Partial<Record<Look, Cover>> = {
  water: "water",
  mountain: "peaks",
  snow: "peaks",
  forest: "woods",
  sand: "dry",
  steppe: "dry",
  marsh: "wet",
};
const COVERS: Cover[] = ["water", "peaks", "woods", "dry", "wet", "rivers", "ways"];
/** Along the map's longer side. */
const SQUARES = 192;

/** Summed-area tables, which tell at once how much of any box each cover takes. */
class Covers {
  readonly #step: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #sums: Record<Cover, Int32Array>;
  /** The corners of the box in view, as places in a table, and its area. */
  readonly #corners = new Int32Array(4);
  #area = 1;

  constructor(canvas: MapCanvas, { rivers, ways }: Surroundings) {
    const { width, height, legend } = canvas.map,
      step = this.#step = Math.max(width, height) / SQUARES;
    const columns = this.#columns = Math.ceil(width / step),
      rows = this.#rows = Math.ceil(height / step);
    const stride = columns + 1;
    const sums = this.#sums = Object.fromEntries(
      COVERS.map((cover) => [cover, new Int32Array(stride * (rows + 1))]),
    ) as Record<Cover, Int32Array>;
    const tables = legend.map(({ look = "plain" }) =>
      COVER_BY_LOOK[look] && sums[COVER_BY_LOOK[look]]
    );
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const table = tables[canvas.itemAt((column + 0.5) * step, (row + 0.5) * step)];
        if (table) table[(row + 1) * stride + column + 1] = 1;
      }
    }
    for (const [table, lines] of [[sums.rivers, rivers], [sums.ways, ways]] as const) {
      for (const [x, y] of lines.flatMap((line) => spaceEvenly(line, step))) {
        table[(Math.floor(y / step) + 1) * stride + Math.min(columns, Math.floor(x / step) + 1)] =
          1;
      }
    }
    for (const table of Object.values(sums)) {
      for (let row = 1; row <= rows; row++) {
        for (let at = row * stride + 1, inRow = 0; at < (row + 1) * stride; at++) {
          table[at] = table[at - stride] + (inRow += table[at]);
        }
      }
    }
  }

  /** Takes the box that reaches `half` from a point into view. */
  lookAround(x: number, y: number, half: number): void {
    const step = this.#step, stride = this.#columns + 1, corners = this.#corners;
    const left = clamp(Math.round((x - half) / step), 0, this.#columns - 1);
    const right = clamp(Math.round((x + half) / step), left + 1, this.#columns);
    const top = clamp(Math.round((y - half) / step), 0, this.#rows - 1);
    const bottom = clamp(Math.round((y + half) / step), top + 1, this.#rows);
    corners[0] = top * stride + left;
    corners[1] = top * stride + right;
    corners[2] = bottom * stride + left;
    corners[3] = bottom * stride + right;
    this.#area = (right - left) * (bottom - top);
  }

  shareOf(cover: Cover): number {
    const sums = this.#sums[cover], corners = this.#corners;
    return (sums[corners[0]] - sums[corners[1]] - sums[corners[2]] + sums[corners[3]]) / this.#area;
  }
}
