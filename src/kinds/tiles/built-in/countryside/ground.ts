// What lies flat in a countryside tile: the colour of the land, water and roads. Every line meets an
// edge squarely at its middle, so that it runs on smoothly into any tile that fits.
import { CELL, CELL_OUTLINE, fitArea } from "../../../../art/clip.ts";
import { curveAt } from "../../../../art/flatten.ts";
import type { Path } from "../../../../art/path.ts";
import { hypot, sinOfTurns } from "../../../../core/math.ts";
import type { Random } from "../../../../core/random.ts";
import type { Point } from "../../../../grid/grid.ts";
import { drawFields } from "./fields.ts";
import type { Crossing, Land, Plot } from "./plots.ts";

const MEADOW = "#c9d68f",
  SAND = "#e9e1b2",
  BANK = "#4b8098",
  SHALLOWS = "#9bd0dd",
  DEEPS = "#7dbcd4";
/** A curve is drawn as this many straight pieces. */
const STEPS = 16;
/** The middles of the tile's edges, clockwise from the north. */
const MIDDLES: Point[] = [[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]];
const CENTRE: Point = [0.5, 0.5];

/** A colour, and how far it reaches past an outline or to each side of a line. */
type Band = [fill: string, reach: number];

const TINTS: Record<"w" | "p" | "f", Band[]> = {
  w: [["#b4c97f", 0.1], ["#86a863", -0.06]],
  p: [["#c5cf8e", 0.12], ["#bcc088", -0.02]],
  f: [["#7f9f57", 0.024]],
};
const LAKE: Band[] = [[SAND, 0.1], [BANK, 0.016], [SHALLOWS, 0], [DEEPS, -0.16]];
const WATER_MEADOW: Band = ["#b4cd8a", 0.18];
const RIVER: Band[] = [[BANK, 0.106], [SHALLOWS, 0.09]];
const ROAD: Band[] = [["#9c8052", 0.072], ["#f5e9c0", 0.056]];

export interface FlatGround {
  paths: Path[];
  /** The middle lines of its roads, rivers and shores, which scenery keeps clear of. */
  courses: Point[][];
}

export function drawGround(plot: Plot, random: Random): FlatGround {
  const tints = (["w", "p", "f"] as const).flatMap((land) => {
    const outlines = outlinesOf(plot, land, random);
    return [
      ...TINTS[land].flatMap(([fill, reach]) => filled(ringsOf(plot, land, outlines, reach), fill)),
      ...land === "f" ? drawFields(ringsOf(plot, land, outlines, 0), random) : [],
    ];
  });
  const shores = outlinesOf(plot, "l", random);
  const rivers = coursesOf(plot, ["i", "o"], 0.11, random);
  const roads = coursesOf(plot, ["r"], 0.04, random);
  const water = [
    ...ribbons(rivers, WATER_MEADOW),
    // Each colour of a river is laid with that of the lake, so that no bank runs across its mouth.
    ...LAKE.flatMap(([fill, reach]) => [
      ...filled(ringsOf(plot, "l", shores, reach), fill),
      ...RIVER.filter(([color]) => color === fill).flatMap((band) => ribbons(rivers, band)),
    ]),
  ];
  const all: Path[] = [
    { type: "path", d: CELL_OUTLINE, fill: MEADOW },
    ...tints,
    ...water,
    ...ROAD.flatMap((band) => ribbons(roads, band)),
  ];
  return {
    // A colour that fills the whole tile hides all that lies under it.
    paths: all.slice(all.findLastIndex(({ d }) => d === CELL_OUTLINE)),
    courses: [...shores.map(({ line }) => line), ...rivers, ...roads],
  };
}

/** From the middle of an edge to another, or to the centre, swaying by up to `sway` on the way. */
function curve(from: Point, to: Point, sway: number, random: Random): Point[] {
  const handle = ([x, y]: Point): Point => [x + (0.5 - x) * 0.56, y + (0.5 - y) * 0.56];
  const controls = [from, handle(from), handle(to), to].flat();
  const plain = Array.from({ length: STEPS + 1 }, (_, step) => curveAt(controls, step / STEPS));
  const isStraight = from[0] + to[0] === 1 && from[1] + to[1] === 1;
  const phase = random.fraction(), size = isStraight ? sway : sway / 4;
  return offset(
    plain,
    (t) => size * sinOfTurns(t / 2) * sinOfTurns(t / 2) * sinOfTurns(0.6 * t + phase),
  );
}

/** Moves each point to the left of the line. Ends move along the edge of the tile. */
function offset(line: Point[], distanceAt: (fraction: number) => number): Point[] {
  return line.map(([x, y], at): Point => {
    const [x0, y0] = line[at - 1] ?? [x, y], [x1, y1] = line[at + 1] ?? [x, y];
    const dx = y % 1 === 0 ? 0 : x1 - x0, dy = x % 1 === 0 ? 0 : y1 - y0;
    const scale = distanceAt(at / (line.length - 1)) / hypot(dx, dy);
    return [x + dy * scale, y - dx * scale];
  });
}

/** The middle lines of a tile's roads or rivers, whichever `crossings` names. */
function coursesOf(
  { ways, family }: Plot,
  crossings: Crossing[],
  sway: number,
  random: Random,
): Point[][] {
  const ends = MIDDLES.filter((_, side) => crossings.includes(ways[side]));
  const size = family === "bridge" || family === "village" ? 0 : sway;
  // A lone end runs on a little, to cover the bank where it meets a lake.
  if (ends.length === 1) {
    return [curve(ends[0], ends[0].map((part) => 0.53 - 0.06 * part) as Point, 0, random)];
  }
  if (ends.length === 2) return [curve(ends[0], ends[1], size, random)];
  if (crossings.includes("r")) return ends.map((end) => curve(end, CENTRE, 0, random));
  const outlet = MIDDLES[ways.indexOf("o")];
  return ends.filter((end) => end !== outlet).map((end) => curve(end, outlet, 0, random));
}

function ribbons(lines: Point[][], [fill, reach]: Band): Path[] {
  return filled(
    lines.map((line) => [...offset(line, () => reach), ...offset(line, () => -reach).reverse()]),
    fill,
  );
}

interface Outline {
  /** With the land on its right. */
  line: Point[];
  /** The tile's corners that close it, clockwise. */
  corners: Point[];
}

function outlinesOf({ corners, ways }: Plot, land: Land, random: Random): Outline[] {
  // A river runs to the centre of its tile, so the shore must be there to meet it.
  const sway = land === "l" && ways.some((way) => way !== ".") ? 0 : 0.09;
  return corners.flatMap((corner, first) => {
    if (corner !== land || corners.at(first - 1) === land) return [];
    let count = 1;
    while (corners[(first + count) % 4] === land) count++;
    const line = curve(MIDDLES[(first + count - 1) % 4], MIDDLES.at(first - 1)!, sway, random);
    return { line, corners: [...CELL, ...CELL].slice(first, first + count) };
  });
}

/** What a land covers, and `reach` beyond. */
function ringsOf(plot: Plot, land: Land, outlines: Outline[], reach: number): Point[][] {
  if (plot.corners.every((corner) => corner === land)) return [CELL];
  return outlines.map(({ line, corners }) => [...offset(line, () => reach), ...corners]);
}

function filled(rings: Point[][], fill: string): Path[] {
  return fitArea({ rings, paint: { fill } }, [CELL], 1000);
}
