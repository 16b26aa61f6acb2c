// Writes names across a map. Each is tried on many arcs near its line, and takes the one that hides
// least and touches no other name, symbol, line or shore.
import { mix } from "../../art/color.ts";
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import { alongArc, type Labeller, shorten, textWidth } from "../../draw/labels.ts";
import type { Arc, Label } from "../../draw/scene.ts";
import { type Box, grow, overlaps } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { beside, distanceBetween, lengthOf, spaceEvenly, turn } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { Covers, DRY, LINES, PEAKS, WATER, WET, WOODS } from "./covers.ts";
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
  /** Rivers, roads, sea lanes, routes and borders. */
  lines: Point[][];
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
  over?: number;
  tint?: string;
  /** A great thing's name keeps more of its size on a large map. */
  isGreat?: boolean;
  /** How many times the usual clutter it puts up with. */
  tolerance?: number;
}

const BAY: Style = { size: 1.05, face: "italic", spacing: 0.08, on: "water", lies: "across" };
const AREA: Style = { size: 1.1, face: "italic", spacing: 0.08, on: "land", lies: "across" };
const GREAT = { face: "bold", capitals: true, on: "land", lies: "across", isGreat: true } as const;
const STYLES: Record<LabelKind, Style> = {
  realm: { ...GREAT, size: 1.75, spacing: 0.26 },
  sea: { ...GREAT, size: 1.8, face: "italic", spacing: 0.34, on: "water", tolerance: 1.1 },
  range: { ...GREAT, size: 1, spacing: 0.16, lies: "beside", tolerance: 2.4 },
  lake: { ...BAY, size: 0.95, spacing: 0.03, on: "either" },
  gulf: BAY,
  strait: BAY,
  river: { size: 0.92, face: "italic", spacing: 0.03, on: "land", lies: "beside" },
  wood: { ...AREA, over: WOODS, tint: "#1d5a2a" },
  waste: { ...AREA, spacing: 0.14, over: DRY, tint: "#9a5f1c" },
  marsh: { ...AREA, size: 1, over: WET, tint: "#2c5f57" },
  note: { ...AREA, on: "either" },
};

/** A name that finds no good room is tried smaller and closer, down to the least size. */
const SHRINKINGS = [1, 0.86, 0.74, 0.62], LEAST_SIZE = 0.78;
/** What a name pays, in proportion: for being small, for hiding peaks, and for lying out at sea. */
const SHRINKING_COST = 3.5, PEAKS_COST = 5, OFFSHORE_COST = 2;
/** For each letter on a line or a shore. It is more than any name pays that may be left out. */
const CROSSING_COST = 7;
/** A name that would cost more is left out, unless it is a realm's or an author's. */
const MOST_COST = 2.8;
/** The slopes, in turns, at which a name may cross a wide thing. */
const SLOPES = [0, 0.04, -0.04, 0.09, -0.09, 0.16, -0.16];
/** The angle, in radians, that a name bends through: as a rule, and at most. */
const USUAL_BEND = 0.55, MOST_BEND = 1.1;
/**
 * In ems: from the baseline to the middle of the letters, and half the side of a box round them.
 */
const MIDLINE = 0.3, HALF_BOX = 0.46;
/** In ordinary letters. A drawn shore strays from its cells, and on water a name has no halo. */
const SHORE_GAPS = { water: 0.35, either: 0.25, land: 0.12 };
/** Scripts whose letters join, or stack, cannot be spaced apart. */
const MAY_BE_SPACED = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\P{L}]*$/u;

/** An arc, and the middles of boxes that cover the letters on it, from its own middle. */
interface Baseline extends Pick<Arc, "heading" | "bend"> {
  offsets: Point[];
  cost: number;
}

/** A point that a name may be centred on, and the baselines that it may take there. */
interface Site {
  at: Point;
  baselines: Baseline[];
  cost: number;
}

interface Choice {
  at: Point;
  baseline: Baseline;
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
  readonly #greatSize: number;

  constructor(
    readonly canvas: MapCanvas,
    readonly labeller: Labeller,
    readonly around: Surroundings,
  ) {
    this.#covers = new Covers(canvas, around.lines);
    const shrinking = Math.sqrt(Math.min(grainOf(canvas.map), 2.5));
    this.#greatSize = canvas.unit / shrinking;
    this.#size = this.#greatSize / Math.sqrt(shrinking);
  }

  set(label: MapLabel): void {
    const style = STYLES[label.kind], text = shorten(label.text);
    const mustShow = label.written || label.kind === "realm";
    // Italics are narrower than the estimate.
    const ems = textWidth(
      style.capitals ? text.toUpperCase() : text,
      style.face === "bold" ? 1 : 0.9,
    );
    const full = style.size * (style.isGreat ? this.#greatSize : this.#size);
    const most = mustShow ? Infinity : MOST_COST * (style.tolerance ?? 1);
    const search = (style: Style): Choice & Measure | undefined => {
      let best: Choice & Measure | undefined;
      for (const shrinking of SHRINKINGS) {
        const extra = SHRINKING_COST * style.size * (1 - shrinking), size = shrinking * full;
        const limit = (best?.cost ?? most) - extra;
        if (limit <= 0 || size < LEAST_SIZE * this.#size) break;
        const spacing = MAY_BE_SPACED.test(text) ? style.spacing * shrinking * shrinking : 0;
        const measure = { size, spacing, length: size * (ems + spacing * (text.length - 1)) };
        const found = this.#bestArc(label, measure, style, limit);
        if (found) best = { ...found, ...measure, cost: found.cost + extra };
      }
      return best;
    };
    let best = label.line.length > 1 ? search(style) : undefined;
    // Streams often run from both sides of a range, and leave no room along them.
    if (label.kind === "range") best ??= search({ ...style, lies: "across" });
    // Where an author has chosen the cell, or a realm is all coast, a name may lie on the water.
    if (mustShow && (best?.cost ?? Infinity) >= CROSSING_COST) {
      const anywhere = search({ ...style, on: "either" });
      if (anywhere && anywhere.cost < (best?.cost ?? Infinity)) best = anywhere;
    }
    if (!best && label.written) best = this.#forced(label, ems, style);
    if (best) this.#write(text, label, best, this.#realmOf(label)?.color);
  }

  /** The cheapest arc that is clear of other names and symbols, if any costs less than `limit`. */
  #bestArc(label: MapLabel, measure: Measure, style: Style, limit: number): Choice | undefined {
    const isSpot = label.line.length === 1, { size } = measure;
    const outline = isSpot ? undefined : this.#realmOf(label)?.outline;
    const sites = style.lies === "beside" && !isSpot
      ? this.#besideLine(label, measure)
      : this.#acrossArea(label, measure);
    // Names keep a little apart, or two would read as one.
    const gap = HALF_BOX * size + 0.3 * this.#size, reach = measure.length / 2 + 2 * gap;
    let best: Choice | undefined;
    for (const { at, baselines, cost: siteCost } of sites.sort((a, b) => a.cost - b.cost)) {
      if (siteCost >= limit) break;
      if (this.#crossings(at[0], at[1], size, style) >= limit - siteCost) continue;
      if (outline && !isWithin(outline, at)) continue;
      let near: Box[] | undefined;
      for (const baseline of baselines) {
        const least = siteCost + baseline.cost;
        const cost = least + this.#clutter(at, baseline.offsets, size, style, limit - least);
        if (cost >= limit) continue;
        const around = squareAround(at, reach);
        near ??= this.labeller.boxes.filter((box) => overlaps(box, around));
        if (near.some((box) => touches(box, at, baseline, gap))) continue;
        best = { at, baseline, cost: limit = cost };
      }
    }
    return best;
  }

  #realmOf({ kind, text }: MapLabel): Surroundings["realms"][number] | undefined {
    return this.around.realms.find(({ name }) => kind === "realm" && name === text);
  }

  /** Arcs that follow a line on either side of it. */
  #besideLine({ line, spread, kind }: MapLabel, { size, length }: Measure): Site[] {
    const points = spaceEvenly(line, Math.max(0.8 * size, lengthOf(line) / 40)),
      last = points.length - 1;
    const reach = Math.max(
      1,
      Math.min(Math.floor(0.35 * last), Math.round(length / 2 / (lengthOf(line) / last))),
    );
    const gaps = kind === "river"
      ? [0.85, 1.15, 1.5].map((gap) => spread + gap * size)
      : [0.6, 0.9, 0.3, 1.2, 1.5].map((share) => share * spread + 0.9 * size);
    const sites: Site[] = [];
    for (let at = reach; at + reach <= last; at++) {
      const [a, b, c] = [points[at - reach], points[at], points[at + reach]];
      const chord = distanceBetween(a, c), sense = c[0] < a[0] ? -1 : 1;
      if (chord === 0) continue;
      const heading: Point = [sense * (c[0] - a[0]) / chord, sense * (c[1] - a[1]) / chord];
      const curvature = 2 * sense * turn(a, b, c) /
        (chord * distanceBetween(a, b) * distanceBetween(b, c) || 1);
      const bend = clamp(curvature, -MOST_BEND / length, MOST_BEND / length);
      const baselines = [baselineOf(heading, bend, size, length)];
      const cost = 0.6 * Math.abs(at / last - 0.5) + 0.5 * heading[1] * heading[1];
      gaps.forEach((gap, further) => {
        for (const side of [-gap, gap]) {
          sites.push({ at: beside([a, b, c], 1, side), baselines, cost: cost + 0.2 * further });
        }
      });
    }
    return sites;
  }

  /** Arcs at several slopes, centred on points all over an area. */
  #acrossArea({ line, spread, kind, at: cell }: MapLabel, { size, length }: Measure): Site[] {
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
    const baselines = slopes.flatMap((slope) =>
      senses.map((sense) => {
        const heading: Point = [cosOfTurns(slope), sinOfTurns(slope)];
        return baselineOf(heading, sense * USUAL_BEND / length, size, length, 4 * Math.abs(slope));
      })
    );
    // A small lake has its name next to it.
    const reach = isSpot ? 3 * size : kind === "lake" ? spread + 0.6 * length : spread + 0.5 * size;
    const middle = line[line.length >> 1], extent = reach + lengthOf(line) / 2;
    const spine = spaceEvenly(line, Math.max(size, extent / 12)),
      step = Math.max(0.6 * size, Math.sqrt(reach * extent) / 6.5);
    const isNear = (point: Point, at: Point): boolean => {
      const distance = distanceBetween(point, at);
      if (kind !== "lake" || isSpot || distance <= spread) return distance <= reach;
      // Far above its lake, or on other water, a name would be taken for something else's.
      return distance <= reach && Math.abs(at[1] - point[1]) <= spread + 2.2 * size &&
        this.canvas.lookAt(...at) !== "water";
    };
    const count = Math.ceil(extent / step), sites: Site[] = [];
    for (let row = -count; row <= count; row++) {
      for (let column = -count; column <= count; column++) {
        const at: Point = [middle[0] + column * step, middle[1] + row * step];
        if (!spine.some((point) => isNear(point, at))) continue;
        const away = hypot(column, row) * step / extent * (isSpot || kind === "lake" ? 2.6 : 0.9);
        sites.push({ at, baselines, cost: away });
      }
    }
    return sites;
  }

  /** What letters would hide. It is Infinity where they may not lie, or once it passes `limit`. */
  #clutter(
    at: Point,
    offsets: readonly Point[],
    size: number,
    style: Style,
    limit: number,
  ): number {
    const covers = this.#covers, { on, over } = style, count = offsets.length;
    let cost = 0;
    for (let index = 0; index < count && cost < limit; index++) {
      cost += this.#crossings(at[0] + offsets[index][0], at[1] + offsets[index][1], size, style);
      const astray = over ? 2 - 2 * covers.shareOf(over) : 0.6 * covers.shareOf(WOODS);
      const offshore = on === "either" && style.isGreat ? OFFSHORE_COST * covers.shareOf(WATER) : 0;
      cost += (PEAKS_COST * covers.shareOf(PEAKS) + astray + offshore) / count;
    }
    return cost < limit ? cost : Infinity;
  }

  /** What one letter pays for the line and the shore beneath it. It leaves the letter's box in view. */
  #crossings(x: number, y: number, size: number, { on }: Style): number {
    const covers = this.#covers, { frame: { width, height }, unit } = this.canvas;
    const margin = HALF_BOX * size + 0.8 * unit;
    if (x < margin || y < margin || x > width - margin || y > height - margin) return Infinity;
    covers.lookAround(x, y, HALF_BOX * size + SHORE_GAPS[on] * this.#size);
    const water = covers.shareOf(WATER);
    if (on === "water" ? water < 1 : on === "land" && water > 0) return Infinity;
    // On land, a name has a halo, and may come closer to a line than to the shore.
    if (water === 0 && covers.shareOf(LINES) > 0) covers.lookAround(x, y, HALF_BOX * size);
    return CROSSING_COST * (Number(covers.shareOf(LINES) > 0) + Number(water > 0 && water < 1));
  }

  /** Straight, at its cell or as near as the frame allows, whatever else is there. */
  #forced({ at: [x, y] }: MapLabel, ems: number, style: Style): Choice & Measure {
    const { width, height } = this.canvas.frame;
    const size = Math.min(
        SHRINKINGS[1] * style.size * this.#size,
        0.9 * width / ems,
        height / 2,
      ),
      length = size * ems;
    const at: Point = [
      clamp(x + 0.5, length / 2, width - length / 2),
      clamp(y + 0.5, size, height - size),
    ];
    return { at, baseline: baselineOf([1, 0], 0, size, length), cost: 0, size, spacing: 0, length };
  }

  #write(text: string, { kind }: MapLabel, choice: Choice & Measure, color?: string): void {
    const { at: [x, y], baseline: { heading, bend }, size, spacing, length } = choice;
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
    // A bay's name close under a sea's would read as its second line.
    const half = (kind === "sea" ? 1.1 : HALF_BOX) * size;
    for (const [dx, dy] of choice.baseline.offsets) {
      this.labeller.reserve(squareAround([x + dx, y + dy], half));
    }
  }

  #inksOf(
    kind: LabelKind,
    { at, baseline, size }: Choice & Measure,
    color?: string,
  ): Pick<Label, "fill" | "halo"> {
    const { canvas } = this, { theme, isInked, isDrawn } = canvas, { tint } = STYLES[kind];
    const under = canvas.fills[canvas.itemAt(...at)], width = 0.2 * size;
    if (isInked) return { fill: color ?? theme.ink, halo: { color: under, width: 1.6 * width } };
    if (!isDrawn) return { fill: theme.ink, halo: { color: theme.paper, width } };
    const isAtSea = baseline.offsets.every(([dx, dy]) =>
      canvas.lookAt(at[0] + dx, at[1] + dy) === "water"
    );
    if (isAtSea && kind === "sea" && theme.tint > 0.7) {
      return { fill: mix(under, canvas.light, 0.88) };
    }
    const isWater = isAtSea || kind === "river" || kind === "lake";
    const own = color ?? (isWater ? this.around.riverColor : tint);
    const fill = own ? mix(own, theme.ink, isAtSea ? 0.35 : 0.25) : theme.ink;
    return isAtSea ? { fill } : { fill, halo: { color: mix(under, theme.paper, 0.72), width } };
  }
}

function baselineOf(
  heading: Point,
  bend: number,
  size: number,
  length: number,
  cost: number = 0,
): Baseline {
  const span = Math.max(0, length - size * HALF_BOX),
    gaps = Math.max(1, Math.ceil(span / size / 0.8));
  const offsets = Array.from(
    { length: gaps + 1 },
    (_, at) => alongArc({ x: 0, y: 0 }, { heading, bend }, (at / gaps - 0.5) * span).at,
  );
  return { heading, bend, offsets, cost };
}

function squareAround([x, y]: Point, half: number): Box {
  return grow({ x, y, width: 0, height: 0 }, half);
}

function touches(
  { x, y, width, height }: Box,
  at: Point,
  { offsets }: Baseline,
  gap: number,
): boolean {
  const across = x + width / 2 - at[0], down = y + height / 2 - at[1];
  return offsets.some((offset) =>
    Math.abs(offset[0] - across) < width / 2 + gap && Math.abs(offset[1] - down) < height / 2 + gap
  );
}
