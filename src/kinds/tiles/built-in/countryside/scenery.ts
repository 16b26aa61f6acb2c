// What stands in a countryside tile. Trees and peaks that straddle an edge depend only on what the
// two tiles share, so each draws its own half of the same thing, and woods show no grid.
import svgpath from "svgpath";
import type { Path } from "../../../../core/art.ts";
import type { Point } from "../../../../core/grid.ts";
import { hypot, roundTo } from "../../../../core/math.ts";
import type { Random } from "../../../../core/random.ts";
import { CELL, compact, fitPath } from "../../../../engines/vector/fit.ts";
import { drawFields } from "./fields.ts";
import type { Land, Plot } from "./plots.ts";
import * as sprites from "./sprites.ts";

const OAKS = [
  sprites.oak("#55894a", "#79aa5c"),
  sprites.oak("#6a9848", "#97bb62"),
  sprites.oak("#497e4c", "#699e5e"),
];
const TREES = [...OAKS, ...OAKS, sprites.PINE, sprites.PINE, sprites.oak("#b08f3c", "#d4b654")];
const HOUSES = ["#c4553a", "#d4733f", "#a9493a"].map(sprites.house);
const ATTEMPTS = 60;

interface Thing {
  sprite: sprites.Sprite;
  /** The middle of its base. */
  at: Point;
  size?: number;
  isTurned?: boolean;
  /** Names a thing that straddles an edge, wherever it recurs. */
  sharedAs?: string;
}

const cutPaths = new Map<string, Path[]>();

/** What stands near a corner of each land: at the corner itself, and along the four edges from it. */
const AROUND_CORNER: Partial<Record<Land, (Thing & { side?: Point })[]>> = {
  w: [
    { sprite: OAKS[0], at: [0.02, 0.17] },
    { sprite: OAKS[2], at: [0.33, 0.27], side: [1, 0] },
    { sprite: sprites.PINE, at: [-0.32, 0.1], side: [-1, 0] },
    { sprite: OAKS[1], at: [-0.09, 0.49], side: [0, 1] },
    { sprite: OAKS[2], at: [0.1, -0.16], side: [0, -1] },
  ],
  p: [{ sprite: sprites.MOUNTAINS[2], at: [0, 0.2], size: 1.15 }],
};

export function drawScenery(plot: Plot, courses: Point[][], random: Random): Path[] {
  const site = new Site(plot, courses, random);
  addLandmarks(site);
  addNature(site);
  const things = site.things.sort((a, b) => a.at[1] - b.at[1]);
  return [...drawFields(plot, random), ...things.flatMap(pathsOf)];
}

/** A tile that is being filled. */
class Site {
  readonly things: Thing[];

  constructor(readonly plot: Plot, readonly courses: Point[][], readonly random: Random) {
    this.things = CELL.flatMap(([x, y], corner) =>
      (AROUND_CORNER[plot.corners[corner]] ?? []).flatMap(({ side, at, ...thing }) =>
        side === undefined || this.#isClearEdge([x + side[0] / 2, y + side[1] / 2])
          ? { ...thing, at: [x + at[0], y + at[1]] as Point, sharedAs: `${corner} ${at}` }
          : []
      )
    );
  }

  #isClearEdge([x, y]: Point): boolean {
    return this.plot.ways[["0.5,0", "1,0.5", "0.5,1", "0,0.5"].indexOf(`${x},${y}`)] === ".";
  }

  /** How much of a land there is at a point, from 0 to 1. */
  cover(land: Land, [x, y]: Point): number {
    const shares = [(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y];
    return shares.reduce(
      (sum, share, corner) => this.plot.corners[corner] === land ? sum + share : sum,
      0,
    );
  }

  /** Stands up to `count` things wholly inside the tile, on `land`, where `radius` is free. */
  scatter(
    choices: sprites.Sprite[],
    count: number,
    land: Land,
    radius: number,
    size: number = 1,
  ): void {
    const { random, things, courses } = this;
    for (let attempt = 0; attempt < ATTEMPTS * count && count > 0; attempt++) {
      const x = random.between(radius, 1 - radius), y = random.between(radius, 1 - radius);
      const isClearOf = ([atX, atY]: Point, gap: number): boolean => hypot(atX - x, atY - y) > gap;
      const isFree = this.cover(land, [x, y]) > (land === "w" ? 0.42 : 0.8) &&
        courses.every((line) => line.every((point) => isClearOf(point, radius + 0.08))) &&
        things.every(({ at }) => isClearOf([at[0], at[1] - radius], Math.max(0.17, 1.3 * radius)));
      if (!isFree) continue;
      things.push({ sprite: random.pick(choices), at: [x, y + radius * 0.9], size });
      count--;
    }
  }
}

function addLandmarks(site: Site): void {
  const { plot: { family, corners, ways }, things, random } = site;
  const middleOf = (land: Land): Point => {
    const points = CELL.filter((_, corner) => corners[corner] === land);
    return [0, 1].map((axis) =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length
    ) as Point;
  };
  if (family === "bridge") {
    things.push({ sprite: sprites.BRIDGE, at: [0.5, 0.5], isTurned: ways[0] === "r" });
  }
  if (family === "castle") things.push({ sprite: sprites.CASTLE, at: [0.5, 0.76], size: 1.25 });
  if (family === "windmill") {
    const [x, y] = middleOf("m");
    things.push({ sprite: sprites.WINDMILL, at: [0.26 + 0.48 * x, 0.56 + 0.36 * y], size: 1.2 });
  }
  if (family === "village") {
    const lots: Point[] = [[0.22, 0.41], [0.78, 0.39], [0.21, 0.88], [0.78, 0.92]];
    const church = ways.filter((way) => way === "r").length > 2 ? random.below(2) : -1;
    lots.forEach((at, lot) =>
      things.push({
        sprite: lot === church ? sprites.CHURCH : random.pick(HOUSES),
        at,
        size: lot === church ? 1.08 : 1.2,
      })
    );
    if (ways.filter((way) => way === "r").length === 1) {
      things.push({ sprite: sprites.CHURCH, at: [0.52, 0.62], size: 1.2 });
    }
  }
  if (corners.filter((corner) => corner === "p").length > 1) {
    const isHigh = family === "mountains" && corners.filter((corner) => corner === "p").length > 2;
    const [x, y] = middleOf("p"), size = isHigh ? random.between(1.1, 1.2) : 0.85;
    const at: Point = isHigh ? [0.5, random.between(0.68, 0.8)] : [0.36 + 0.28 * x, 0.55 + 0.3 * y];
    things.push({ sprite: random.pick(sprites.MOUNTAINS.slice(0, 2)), at, size });
  }
}

function addNature(site: Site): void {
  const { plot: { family, corners }, random } = site;
  const perhaps = (chance: number, count: number): number => random.fraction() < chance ? count : 0;
  if (corners.includes("w")) site.scatter(TREES, 6, "w", 0.18);
  if (family === "foothills") site.scatter([sprites.HILL], 1, "m", 0.23);
  if (family === "lake") {
    site.scatter([sprites.BOAT], corners.includes("m") ? 0 : perhaps(0.15, 1), "l", 0.2);
    site.scatter([sprites.WAVE], random.below(3), "l", 0.14);
  }
  if (family === "village" || family === "castle" || family === "windmill") return;
  site.scatter(OAKS, perhaps(0.22, 1), "m", 0.16, 0.85);
  site.scatter([sprites.SHEEP], family === "meadow" ? perhaps(0.1, 3) : 0, "m", 0.1);
  site.scatter([sprites.TUFT, sprites.TUFT, sprites.FLOWERS], random.below(4), "m", 0.08);
}

/** Only what straddles an edge needs cutting, which is slow; but the same few things do so everywhere. */
function pathsOf(thing: Thing): Path[] {
  const { sprite, at: [x, y], size = 1, isTurned, sharedAs } = thing;
  if (sharedAs !== undefined) {
    if (!cutPaths.has(sharedAs)) {
      cutPaths.set(
        sharedAs,
        pathsOf({ ...thing, sharedAs: undefined }).flatMap((path) => fitPath(path)),
      );
    }
    return cutPaths.get(sharedAs)!;
  }
  const scale = size / 100;
  const matrix = isTurned ? [0, scale, scale, 0, x, y] : [scale, 0, 0, scale, x, y];
  return sprite.map(({ d, strokeWidth, ...paint }) => ({
    type: "path",
    d: compact(svgpath(d).matrix(matrix), 3),
    ...paint,
    ...strokeWidth && { strokeWidth: roundTo(strokeWidth / 100, 1000) },
  }));
}
