// The small drawings that stand on the ground: mountains, trees, houses and the rest, and the table
// of which look has which. Each function draws a different glyph every time that it is called.
// Light falls from the north-west.
import type { Look } from "../../art/ground.ts";
import { cosOfTurns, lerp, sinOfTurns } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Point } from "../../grid/grid.ts";
import { between } from "../../grid/polyline.ts";

/**
 * The paints of a mark, in the order that they go on. `mass` hides what stands behind, and `body`
 * is a mass with an outline. `shade` is a wash, for which an inked theme has `hatch`.
 */
export const PAINT_ROLES = [
  "mass",
  "body",
  "snow",
  "roof",
  "shade",
  "hatch",
  "detail",
  "line",
] as const;

export type PaintRole = typeof PAINT_ROLES[number];

export interface Stroke {
  role: PaintRole;
  /**
   * x, y, x, y… A curve has its start, and then a control point and an end for each piece. One more
   * point after those is reached by a straight line.
   */
  points: number[];
  isCurved: boolean;
  /** Whether an outline returns to the start. A fill does so by itself. */
  isClosed: boolean;
}

/** A small drawing, about 1 wide, that stands on the origin. Up is negative. */
export type Glyph = Stroke[];

export function straight(role: PaintRole, ...points: number[]): Stroke {
  return { role, points, isCurved: false, isClosed: role === "body" || role === "roof" };
}

function curved(role: PaintRole, ...points: number[]): Stroke {
  return { role, points, isCurved: true, isClosed: false };
}

/** `glyph`, scaled and then moved. */
export function placed(glyph: Glyph, x: number, y: number, scale: number): Glyph {
  return glyph.map((stroke) => ({
    ...stroke,
    points: stroke.points.map((value, at) => value * scale + (at % 2 === 0 ? x : y)),
  }));
}

/** A side of a mountain, from the peak down: steep at first, then a shoulder, then the foot. */
function flank(random: Random, [x, y]: Point, way: number): Point[] {
  const drop = random.between(0.3, 0.55), out = drop * random.between(0.66, 0.84);
  const at = (across: number, down: number): Point => [lerp(x, way / 2, across), y * (1 - down)];
  return [
    at(out * 0.45, drop * random.between(0.32, 0.5)),
    at(out, drop),
    at(out + random.between(0.1, 0.17), drop + random.between(-0.07, 0.04)),
    at(random.between(0.76, 0.82), random.between(0.8, 0.87)),
    at(1.04, 1),
  ];
}

/** `snowline` is how many of its flanks' corners lie under snow. */
function mountain(random: Random, isFine: boolean, snowline: number): Glyph {
  const height = random.between(0.56, 0.76);
  const peak: Point = [random.between(-0.07, 0.07), -height];
  const west = flank(random, peak, -1), east = flank(random, peak, 1);
  const spine = [0.24, 0.42, 0.64, 0.82, 1.1].map((down, turn): Point => [
    peak[0] + 0.1 * down + (turn % 2 === 0 ? -1 : 1) * random.between(0.025, 0.07),
    -height * (1 - down),
  ]);
  const skyline = [...west.toReversed(), peak, ...east].flat();
  const foot = [0.25, 0.06], [cragX, cragY] = west[2];
  const gullies = [0, 1, 2, 3].flatMap((at) =>
    (at === 3 ? [0] : isFine ? [0, 0.33, 0.66] : [0, 0.5]).map((fraction) => {
      const [x, y] = between(spine[at], spine[at + 1], fraction);
      const reach = Math.min(0.62 * (east[at + 1][0] - x), -0.85 * y);
      return straight("hatch", x + 0.02, y, x + reach, y + 1.1 * reach);
    })
  );
  return [
    ...isFine
      ? [
        straight("mass", ...skyline, ...foot, ...spine[4], -0.25, 0.05),
        straight("detail", cragX, cragY, cragX + 0.04, cragY + 0.1, cragX, cragY + 0.19),
      ]
      : [{ ...straight("body", ...skyline), isClosed: false }],
    straight("shade", ...peak, ...east.flat(), ...foot, ...spine.toReversed().flat()),
    ...gullies,
    straight("detail", ...peak, ...spine.slice(0, 4).flat()),
    ...isFine || snowline > 0 ? [straight("line", ...skyline)] : [],
    ...snowline > 0
      ? [snowcap(peak, west.slice(0, snowline), spine[snowline - 1], east.slice(0, snowline))]
      : [],
  ];
}

function snowcap(peak: Point, west: Point[], middle: Point, east: Point[]): Stroke {
  const notch = (side: Point[]): Point => between(between(side.at(-1)!, middle, 0.45), peak, 0.3);
  const hem = [notch(west), middle, notch(east)];
  return straight("snow", ...[peak, ...west, ...hem, ...east.toReversed()].flat());
}

const barePeak = (random: Random, isFine: boolean): Glyph => mountain(random, isFine, 0);
const cappedPeak = (random: Random, isFine: boolean): Glyph => mountain(random, isFine, 2);
const snowyPeak = (random: Random, isFine: boolean): Glyph => mountain(random, isFine, 4);

function hill(random: Random): Glyph {
  const top = -random.between(0.26, 0.36), x = random.between(-0.08, 0.04);
  const west = [-0.5, 0, x - 0.22, top, x, top], east = [x + 0.24, top, 0.5, 0];
  return [
    curved("body", ...west, ...east),
    curved("shade", 0.1, 0.03, x + 0.24, top / 2, x, top, ...east),
    straight("hatch", x + 0.12, top * 0.66, x + 0.2, top * 0.2),
    straight("hatch", x + 0.24, top * 0.48, x + 0.32, top * 0.06),
  ];
}

function broadleaf(random: Random, isFine: boolean): Glyph {
  const lobes = 6 + random.below(2), middle = -0.62, tall = random.between(0.92, 1.1);
  const at = (lobe: number, radius: number): Point => {
    const turns = 0.25 + lobe / lobes;
    return [radius * cosOfTurns(turns), middle + tall * radius * sinOfTurns(turns)];
  };
  const crown = [...at(0, 0.4)];
  for (let lobe = 1; lobe <= lobes; lobe++) {
    crown.push(...at(lobe - 0.5, random.between(0.56, 0.64)), ...at(lobe, 0.4));
  }
  const crescent = [
    ...at(0.12 * lobes, 0.45),
    ...at(-0.11 * lobes, 0.8),
    ...at(-0.33 * lobes, 0.45),
  ];
  return [
    // The trunk hangs from the crown's outline.
    curved("body", ...crown, ...isFine ? [0, 0.04] : []),
    curved("shade", ...crescent, 0.14, middle + 0.22, ...at(0.12 * lobes, 0.45)),
    straight("hatch", 0.1, middle + 0.22, 0.26, middle + 0.08),
  ];
}

function conifer(random: Random, isFine: boolean): Glyph {
  const top = -random.between(1.2, 1.42), lean = random.between(-0.04, 0.04);
  const tiers: Point[] = [[0.25, top * 0.54], [0.15, top * 0.54], [0.42, -0.18]];
  const east = tiers.flat(), west = tiers.toReversed().flatMap(([x, y]) => [-x, y]);
  return [
    straight(
      "body",
      ...isFine ? [0, 0.04, 0, -0.18] : [],
      ...west,
      lean,
      top,
      ...east,
      ...isFine ? [0, -0.18] : [],
    ),
    straight("shade", lean, top, ...east, 0.04, -0.18),
    straight("hatch", 0.06, top * 0.4, 0.16, -0.24),
  ];
}

/** Blades that fan out from the origin. */
function blades(random: Random, count: number): Glyph {
  return Array.from({ length: count }, (_, blade) => {
    const x = blade - (count - 1) / 2, length = random.between(0.36, 0.5);
    return straight("detail", 0.12 * x, 0, 0.24 * x, -length * (1 - 0.22 * Math.abs(x)));
  });
}

function tuft(random: Random): Glyph {
  return blades(random, 3);
}

function reeds(random: Random): Glyph {
  const x = random.between(-0.2, 0.2);
  return [
    ...blades(random, 3 + random.below(2)),
    straight("detail", -0.5, 0.06, 0.5, 0.06),
    straight("detail", x - 0.22, 0.22, x + 0.22, 0.22),
  ];
}

function grains(random: Random): Glyph {
  return [-0.35, 0, 0.35].map((x) => {
    const y = random.between(-0.6, 0.1);
    return straight("detail", x, y, x + 0.05, y);
  });
}

/** Dry grass on a line of bare ground. */
function tussock(random: Random): Glyph {
  const x = random.between(0.2, 0.3);
  return [
    ...placed(blades(random, 3 + random.below(2)), 0, 0, 0.6),
    straight("detail", x, 0.02, x + random.between(0.15, 0.35), 0.02),
    straight("detail", -0.5, 0.02, -0.26, 0.02),
  ];
}

function scrub(random: Random): Glyph {
  const top = -random.between(0.3, 0.4), half = top / 2;
  const west = [-0.22, 0, -0.36, half, -0.12, half], east = [0.12, half, 0.36, half, 0.22, 0];
  return [
    curved("detail", ...west, 0, 1.2 * top, ...east),
    straight("detail", -0.3, 0.02, 0.48, 0.02),
  ];
}

/** A crest with its slip face in shade. */
function dune(random: Random): Glyph {
  const x = random.between(-0.05, 0.15), top = -random.between(0.14, 0.2);
  const lee = [x + 0.14, top / 4, 0.5, 0];
  return [
    curved("shade", x, top, ...lee, x + 0.1, 0.05, x - 0.08, 0.06, x + 0.06, top / 3, x, top),
    curved("detail", -0.5, 0, x - 0.2, top, x, top, ...lee),
  ];
}

function drift(random: Random): Glyph {
  const crest = random.between(-0.15, 0.1);
  return [curved("detail", -0.5, 0, crest - 0.15, -0.04, crest, -0.2, crest + 0.2, -0.02, 0.5, 0)];
}

function wave(random: Random): Glyph {
  const troughs = 2 + random.below(2), points = [-0.5, -0.08];
  for (let trough = 1; trough <= troughs; trough++) {
    points.push((trough - 0.5) / troughs - 0.5, 0.1, trough / troughs - 0.5, -0.08);
  }
  return [curved("detail", ...points)];
}

/** A gable end, with the long side in shade. */
export function house(random: Random): Glyph {
  const eaves = -random.between(0.36, 0.5), ridge = eaves - 0.34, end = random.between(0.36, 0.52);
  return [
    straight("body", -0.46, 0, -0.46, eaves, -0.22, ridge, 0.02, eaves, end, eaves, end, 0),
    straight("roof", -0.22, ridge, end - 0.2, ridge, end + 0.06, eaves, 0.02, eaves),
    straight("shade", 0.02, 0, 0.02, eaves, end, eaves, end, 0),
    straight("hatch", 0.02, 0, 0.02, eaves),
    straight("line", -0.22, 0, -0.22, -0.2),
  ];
}

/** The marks of one look. Lengths are in cells, on a map of the usual size. */
export interface MarkStyle {
  /** Where its ground is narrowest, and where it is deepest. */
  widths: [least: number, most: number];
  /** How tall a mark may be, and how far it keeps the next one off; these are in its own widths. */
  height: number;
  spacing: [across: number, down: number];
  /** How far within its ground a mark must stand. */
  inset: number;
  /** The kinds of glyph, and what chooses among them: by default, chance. */
  kinds: ((random: Random, isFine: boolean) => Glyph)[];
  chosenBy?: "height" | "cold" | "inset";
}

/** In the order in which they claim their ground. */
export const MARK_STYLES: Partial<Record<Look, MarkStyle>> = {
  mountain: {
    widths: [2, 5.6],
    height: 0.8,
    spacing: [0.5, 0.33],
    inset: 0.15,
    kinds: [barePeak, cappedPeak, snowyPeak],
    chosenBy: "height",
  },
  town: { widths: [0.85, 0.95], height: 0.9, spacing: [1, 0.75], inset: 0.3, kinds: [house] },
  hills: { widths: [1.4, 2.1], height: 0.4, spacing: [1, 0.56], inset: 0.3, kinds: [hill] },
  forest: {
    widths: [0.78, 0.92],
    height: 1.45,
    spacing: [0.72, 0.6],
    inset: 0.15,
    kinds: [broadleaf, conifer],
    chosenBy: "cold",
  },
  marsh: { widths: [0.8, 0.9], height: 0, spacing: [1.6, 1.05], inset: 0.3, kinds: [reeds] },
  snow: { widths: [1, 1.3], height: 0, spacing: [1.6, 0.9], inset: 0.45, kinds: [drift] },
  sand: {
    widths: [0.6, 2],
    height: 0,
    spacing: [1.15, 0.7],
    inset: 0.45,
    kinds: [grains, dune],
    chosenBy: "inset",
  },
  steppe: {
    widths: [0.8, 0.95],
    height: 0,
    spacing: [2.3, 1.5],
    inset: 0.45,
    kinds: [tussock, tussock, scrub],
  },
  plain: { widths: [0.5, 0.6], height: 0, spacing: [5, 3.6], inset: 0.6, kinds: [tuft] },
  water: { widths: [1.1, 1.4], height: 0, spacing: [7, 4.5], inset: 3.5, kinds: [wave] },
};

const VARIANTS = 16;

const [fineGlyphs, plainGlyphs] = [0, 1].map(() => new Map<MarkStyle, Glyph[][]>());

/** For each of a style's kinds, enough glyphs that no two alike are noticed. */
export function glyphsOf(style: MarkStyle, isFine: boolean): Glyph[][] {
  const known = isFine ? fineGlyphs : plainGlyphs;
  if (!known.has(style)) {
    const random = new Random("", "glyphs");
    known.set(
      style,
      style.kinds.map((draw) => Array.from({ length: VARIANTS }, () => draw(random, isFine))),
    );
  }
  return known.get(style)!;
}
