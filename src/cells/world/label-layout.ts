// Writes names across a map: how each kind is lettered, where it may lie, and its colours.
import { mix } from "../../art/color.ts";
import type { Ground, Look } from "../../art/ground.ts";
import { clamp } from "../../core/math.ts";
import { alongArc, type Labeller, shorten, textWidth } from "../../draw/labels.ts";
import type { Label } from "../../draw/scene.ts";
import { type Box, grow } from "../../grid/box.ts";
import { middleOf, type Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { Clearance, type DrawnLine } from "./clearance.ts";
import {
  CROSSING_COST,
  LabelSearch,
  LETTER_RADIUS,
  type NamedArea,
  type Obstacles,
  type Placement,
} from "./label-search.ts";
import type { Spine } from "./landmarks.ts";
import { grainOf } from "./mesh.ts";
import type { RealmOutline } from "./outlines.ts";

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
  lines: Clearance;
  riverColor: string;
  realms: { name: string; outline: RealmOutline; color: string }[];
}

interface LabelStyle {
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
  over?: readonly Look[];
  tint?: string;
  /** A great thing's name keeps more of its size on a large map. */
  isGreat?: boolean;
  /** How many times the usual clutter it puts up with. */
  tolerance?: number;
}

const BAY: LabelStyle = { size: 1.05, face: "italic", spacing: 0.08, on: "water", lies: "across" };
const AREA: LabelStyle = { size: 1.1, face: "italic", spacing: 0.08, on: "land", lies: "across" };
const GREAT = { face: "bold", capitals: true, on: "land", lies: "across", isGreat: true } as const;
const STYLES: Record<LabelKind, LabelStyle> = {
  realm: { ...GREAT, size: 1.75, spacing: 0.26 },
  sea: { ...GREAT, size: 1.8, face: "italic", spacing: 0.34, on: "water", tolerance: 1.1 },
  range: { ...GREAT, size: 1, spacing: 0.16, lies: "beside", tolerance: 2.4 },
  lake: { ...BAY, size: 0.95, spacing: 0.03, on: "either" },
  gulf: BAY,
  strait: BAY,
  river: { size: 0.92, face: "italic", spacing: 0.03, on: "land", lies: "beside" },
  wood: { ...AREA, over: ["forest"], tint: "#1d5a2a" },
  waste: { ...AREA, spacing: 0.14, over: ["sand", "steppe"], tint: "#9a5f1c" },
  marsh: { ...AREA, size: 1, over: ["marsh"], tint: "#2c5f57" },
  note: { ...AREA, on: "either" },
};

/** A name that finds no good room is tried smaller and closer, down to the least size. */
const SHRINKINGS = [1, 0.86, 0.74, 0.62, 0.52], LEAST_SIZE = 0.78;
/** A made-up name that still finds none is tried as an atlas would shorten it. */
const ABBREVIATIONS: [RegExp, string][] = [
  [/^The /, ""],
  [/^River /, "R. "],
  [/^Lake /, "L. "],
  [/^Gulf of /, "G. of "],
  [/ Mountains$/, " Mts"],
];
/** What a name pays, in proportion: for being small, and for lying on each of these. */
const SHRINKING_COST = 3.5, PEAKS_COST = 6, WOODS_COST = 0.6, OFFSHORE_COST = 2, ASTRAY_COST = 2;
/** A name that would cost more is left out, unless it is a realm's or an author's. */
const MOST_COST = 2.8;
/**
 * In turns. A note keeps to the first three, and only a name on a narrow water takes the last two.
 */
const SLOPES = [0, 0.04, -0.04, 0.09, -0.09, 0.16, -0.16, 0.22, -0.22];
/** In ems, from the baseline to the middle of the letters. */
const MIDLINE = 0.3;
// The rest are in ordinary letters.
/** Names keep a little apart, or two would read as one. */
const NAME_GAP = 0.3;
/** How far a drawn shore strays from its cells. */
const SHORE_GAP = 0.12;
/** On water a name has no halo, and so keeps further from lines. */
const LINE_GAPS = { water: 0.25, either: 0.04, land: 0 };
/** How finely obstacles are measured. */
const CLEARANCE_STEP = 0.36;
/** Scripts whose letters join, or stack, cannot be spaced apart. */
const MAY_BE_SPACED = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\P{L}]*$/u;

/** A name's place and size. */
interface SizedPlacement extends Placement {
  size: number;
  spacing: number;
  length: number;
}

/**
 * The size of ordinary letters, and of a great thing's. A larger map has more names, but smaller.
 */
function letterSizesOf({ map, unit }: MapCanvas): { usual: number; great: number } {
  const shrinking = Math.sqrt(Math.min(grainOf(map), 2.5)), great = unit / shrinking;
  return { usual: great / Math.sqrt(shrinking), great };
}

/** Measures as finely and as far as any name needs. None asks for more room than a sea's. */
export function clearanceOfLines(canvas: MapCanvas, lines: readonly DrawnLine[]): Clearance {
  const { usual, great } = letterSizesOf(canvas);
  const reach = LETTER_RADIUS * STYLES.sea.size * great + 1.1 * NAME_GAP * usual;
  const clearance = new Clearance(canvas.frame, CLEARANCE_STEP * usual, reach);
  for (const line of lines) clearance.addLine(line);
  return clearance;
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
  readonly #obstacles: Obstacles;
  readonly #size: number;
  readonly #greatSize: number;

  constructor(
    readonly canvas: MapCanvas,
    readonly labeller: Labeller,
    readonly around: Surroundings,
  ) {
    ({ usual: this.#size, great: this.#greatSize } = letterSizesOf(canvas));
    this.#obstacles = { canvas, symbols: clearanceOfLines(canvas, []), lines: around.lines.copy() };
    for (const box of labeller.boxes) this.#keepOff(box);
    addShores(this.#obstacles.lines, canvas.map, SHORE_GAP * this.#size);
  }

  set(label: MapLabel): void {
    const whole = { ...label, text: shorten(label.text) }, best = this.#layOut(whole);
    if (best) return this.#write(whole, best);
    const text = ABBREVIATIONS.reduce(
      (text, [long, short]) => text.replace(long, short),
      whole.text,
    );
    const shorter = text === whole.text ? undefined : this.#layOut({ ...label, text });
    if (shorter) this.#write({ ...label, text }, shorter);
  }

  #layOut(label: MapLabel): SizedPlacement | undefined {
    const style = STYLES[label.kind],
      shown = style.capitals ? label.text.toUpperCase() : label.text;
    // Italics are narrower than the estimate.
    const ems = textWidth(shown, style.face === "bold" ? 1 : 0.9);
    const mustShow = label.written || label.kind === "realm";
    const most = mustShow ? Infinity : MOST_COST * (style.tolerance ?? 1);
    let best = label.line.length > 1 ? this.#search(label, ems, style, most) : undefined;
    // Streams often run from both sides of a range, and leave no room along them.
    if (label.kind === "range") {
      best ??= this.#search(label, ems, { ...style, lies: "across" }, most);
    }
    // Where an author has chosen the cell, or a realm is all coast, a name may lie on the water.
    const cost = best?.cost ?? Infinity;
    if (mustShow && cost >= CROSSING_COST) {
      best = this.#search(label, ems, { ...style, on: "either" }, cost) ?? best;
    }
    return best ?? (label.written ? this.#forced(label, ems, style) : undefined);
  }

  #keepOff({ x, y, width, height }: Box): void {
    this.#obstacles.symbols.addBox(x + width / 2, y + height / 2, width / 2, height / 2);
  }

  /** The cheapest layout at any size, if one costs less than `limit`. */
  #search(
    label: MapLabel,
    ems: number,
    style: LabelStyle,
    limit: number,
  ): SizedPlacement | undefined {
    const { text, line } = label, isSpot = line.length === 1;
    const full = style.size * (style.isGreat ? this.#greatSize : this.#size);
    const costByItem = Float64Array.from(this.canvas.map.legend, (it) => costOn(it.look, style));
    const outline = isSpot ? undefined : this.#realmOf(label)?.outline;
    let best: SizedPlacement | undefined;
    for (const shrinking of SHRINKINGS) {
      const extra = SHRINKING_COST * style.size * (1 - shrinking), size = shrinking * full;
      const left = (best?.cost ?? limit) - extra;
      if (left <= 0 || size < LEAST_SIZE * this.#size) break;
      const spacing = MAY_BE_SPACED.test(text) ? style.spacing * shrinking * shrinking : 0;
      const length = size * (ems + spacing * (text.length - 1));
      const symbolGap = LETTER_RADIUS * size + NAME_GAP * this.#size;
      const lineGap = LETTER_RADIUS * size + LINE_GAPS[style.on] * this.#size;
      const lettering = { size, length, symbolGap, lineGap, costByItem, outline };
      const search = new LabelSearch(this.#obstacles, lettering, left);
      if (style.lies === "beside" && !isSpot) search.beside(line, gapsBeside(label, size));
      else search.across(this.#areaOf(label, size, length));
      const found = search.best;
      if (found) best = { ...found, size, spacing, length, cost: found.cost + extra };
    }
    return best;
  }

  #realmOf({ kind, text }: MapLabel): Surroundings["realms"][number] | undefined {
    return this.around.realms.find(({ name }) => kind === "realm" && name === text);
  }

  #areaOf({ line, spread, kind, at: cell }: MapLabel, size: number, length: number): NamedArea {
    const { canvas } = this, isNarrow = kind === "gulf" || kind === "strait";
    // A sea's name curves round the land in the middle of the map.
    const roundLand = cell[1] < canvas.frame.height / 2 ? 1 : -1;
    const arches = kind === "sea" ? [roundLand] : kind === "note" ? [0] : [1, -1];
    if (line.length === 1) {
      return { line, arches, reach: 3 * size, strayCost: 2.6, slopes: SLOPES.slice(0, 3) };
    }
    const slopes = isNarrow ? SLOPES : SLOPES.slice(0, -2);
    if (kind !== "lake") {
      return { line, arches, reach: spread + 0.5 * size, strayCost: 0.9, slopes };
    }
    // A small lake has its name next to it. Far above it, or on other water, the name would be
    // taken for something else's.
    const allows = (at: Point, point: Point): boolean =>
      distanceBetween(point, at) <= spread ||
      Math.abs(at[1] - point[1]) <= spread + 2.2 * size && canvas.lookAt(at[0], at[1]) !== "water";
    return { line, arches, reach: spread + 0.6 * length, strayCost: 2.6, slopes, allows };
  }

  /** Straight, at its cell or as near as the frame allows, whatever else is there. */
  #forced(label: MapLabel, ems: number, style: LabelStyle): SizedPlacement {
    const { width, height } = this.canvas.frame, [x, y] = middleOf(label.at);
    const size = Math.min(SHRINKINGS[1] * style.size * this.#size, 0.9 * width / ems, height / 2);
    const length = size * ems;
    const at: Point = [clamp(x, length / 2, width - length / 2), clamp(y, size, height - size)];
    return { at, heading: [1, 0], bend: 0, cost: 0, size, spacing: 0, length };
  }

  #write(label: MapLabel, layout: SizedPlacement): void {
    const { text, kind } = label, color = this.#realmOf(label)?.color;
    const { at: [x, y], heading, bend, size, spacing, length } = layout;
    const { face, capitals } = STYLES[kind], letters = middlesOfLetters(layout);
    const isAtSea = letters.every((at) => this.canvas.lookAt(at[0], at[1]) === "water");
    this.labeller.labels.push({
      type: "label",
      text,
      x: x - MIDLINE * size * heading[1],
      y: y + MIDLINE * size * heading[0],
      size,
      anchor: "middle",
      face,
      room: length,
      ...this.#inksOf(kind, layout, isAtSea, color),
      arc: { heading, bend, spacing, ...capitals && { capitals } },
    });
    // A bay's name close under a sea's would read as its second line.
    const half = (kind === "sea" ? 1.1 : LETTER_RADIUS) * size;
    for (const at of letters) {
      const box = grow({ x: at[0], y: at[1], width: 0, height: 0 }, half);
      this.labeller.reserve(box);
      this.#keepOff(box);
    }
  }

  #inksOf(
    kind: LabelKind,
    { at, size }: SizedPlacement,
    isAtSea: boolean,
    color?: string,
  ): Pick<Label, "fill" | "halo"> {
    const { canvas } = this, { theme, isInked, isDrawn } = canvas, { tint } = STYLES[kind];
    const under = canvas.fills[canvas.itemAt(...at)], width = 0.2 * size;
    if (isInked) return { fill: color ?? theme.ink, halo: { color: under, width: 1.6 * width } };
    if (!isDrawn) return { fill: theme.ink, halo: { color: theme.paper, width } };
    if (isAtSea && kind === "sea" && theme.tint > 0.7) {
      return { fill: mix(under, canvas.light, 0.88) };
    }
    const isWater = isAtSea || kind === "river" || kind === "lake";
    const own = color ?? (isWater ? this.around.riverColor : tint);
    const fill = own ? mix(own, theme.ink, isAtSea ? 0.35 : 0.25) : theme.ink;
    return isAtSea ? { fill } : { fill, halo: { color: mix(under, theme.paper, 0.72), width } };
  }
}

/** Adds each side between land and water, as a box that reaches `gap` into both. */
function addShores(clearance: Clearance, ground: Ground, gap: number): void {
  const { width, height, cells } = ground;
  const isWet = Uint8Array.from(ground.legend, ({ look }) => Number(look === "water"));
  const side = Math.max(1, Math.floor(clearance.step)), half = side / 2;
  for (let y = 0; y < height; y += side) {
    for (let x = 0, cell = y * width; x < width; x += side, cell += side) {
      if (x >= side && isWet[cells[cell - side]] !== isWet[cells[cell]]) {
        clearance.addBox(x + 0.5 - half, y + 0.5, gap, half);
      }
      if (y >= side && isWet[cells[cell - side * width]] !== isWet[cells[cell]]) {
        clearance.addBox(x + 0.5, y + 0.5 - half, half, gap);
      }
    }
  }
}

/** What a name pays for lying wholly on one look. */
function costOn(look: Look = "plain", { on, over, isGreat }: LabelStyle): number {
  if (on !== "either" && (look === "water") !== (on === "water")) return Infinity;
  const offshore = look === "water" && on === "either" && isGreat ? OFFSHORE_COST : 0;
  const peaks = look === "mountain" || look === "snow" ? PEAKS_COST : 0;
  if (over) return peaks + (over.includes(look) ? 0 : ASTRAY_COST);
  return peaks + offshore + (look === "forest" ? WOODS_COST : 0);
}

/** How far from its line a name may lie, from the best to the worst. */
function gapsBeside({ kind, spread }: MapLabel, size: number): number[] {
  return kind === "river"
    ? [0.85, 1.15, 1.5, 0.6, 1.85].map((ems) => spread + ems * size)
    : [0.6, 0.9, 0.3, 1.2, 1.5].map((fraction) => fraction * spread + 0.9 * size);
}

/** Points along a name, close enough together for a box round each to cover its letters. */
function middlesOfLetters({ at: [x, y], heading, bend, size, length }: SizedPlacement): Point[] {
  const span = Math.max(0, length - size * LETTER_RADIUS);
  const gaps = Math.max(1, Math.ceil(span / size / 0.8));
  return Array.from(
    { length: gaps + 1 },
    (_, at) => alongArc({ x, y }, { heading, bend }, (at / gaps - 0.5) * span).at,
  );
}
