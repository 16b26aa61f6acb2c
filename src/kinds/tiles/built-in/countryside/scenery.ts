// What stands in a countryside tile. Trees and peaks that straddle an edge depend only on what the
// two tiles share, so each draws its own half of the same thing, and woods show no grid.
import svgpath from "svgpath";
import { CELL, compact, fitPath } from "../../../../art/clip.ts";
import type { Path } from "../../../../art/path.ts";
import { roundTo } from "../../../../core/math.ts";
import type { Random } from "../../../../core/random.ts";
import type { Point } from "../../../../grid/grid.ts";
import { distanceBetween } from "../../../../grid/polyline.ts";
import type { Family, Land, Plot } from "./plots.ts";
import * as sprites from "./sprites.ts";

const { OAKS, PINE, HOUSES, MOUNTAINS } = sprites;
const TREES = [...OAKS, ...OAKS, ...OAKS, PINE, PINE, PINE, sprites.AUTUMN_OAK];
const ATTEMPTS = 60;

interface PlacedSprite {
  sprite: sprites.VectorSprite;
  /** The middle of its base. */
  at: Point;
  size?: number;
  /** Swaps its x and y. */
  isTransposed?: boolean;
  /** Names a thing that straddles an edge, wherever it recurs. */
  sharedAs?: string;
}

/**
 * What stands round a corner of each land. A thing that lies `along` an edge from that corner gives
 * way to a road or river that crosses the edge.
 */
const AROUND_CORNER: Partial<Record<Land, (PlacedSprite & { along?: Point })[]>> = {
  w: [
    { sprite: OAKS[0], at: [0.02, 0.17] },
    { sprite: OAKS[2], at: [0.33, 0.27], along: [1, 0] },
    { sprite: PINE, at: [-0.32, 0.1], along: [-1, 0] },
    { sprite: OAKS[1], at: [-0.09, 0.49], along: [0, 1] },
    { sprite: OAKS[2], at: [0.1, -0.16], along: [0, -1] },
  ],
  p: [
    { sprite: MOUNTAINS[2], at: [0, 0.22], size: 1.15 },
    { sprite: PINE, at: [-0.03, 0.47], size: 0.6, along: [0, 1] },
  ],
};

/** Cutting is slow, but the same few things straddle every edge. */
const cutPathsByName = new Map<string, Path[]>();

/** A tile that is being filled. */
class Scenery {
  readonly things: PlacedSprite[];

  constructor(readonly plot: Plot, readonly courses: Point[][], readonly random: Random) {
    this.things = CELL.flatMap(([x, y], corner) =>
      (AROUND_CORNER[plot.corners[corner]] ?? []).flatMap(({ along, at, ...thing }) => {
        const placed = {
          ...thing,
          at: [x + at[0], y + at[1]] as Point,
          sharedAs: `${corner} ${at}`,
        };
        if (along === undefined) return placed;
        const far = CELL.findIndex((other) =>
          other[0] === x + along[0] && other[1] === y + along[1]
        );
        if (far < 0) return [];
        // An edge has the number of the corner that it leaves clockwise.
        const edge = far === (corner + 1) % 4 ? corner : far;
        return plot.ways[edge] === "." ? placed : [];
      })
    );
  }

  /** The middle of the corners that have a land. */
  middleOf(land: Land): Point {
    const points = CELL.filter((_, corner) => this.plot.corners[corner] === land);
    const mean = (axis: number): number =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    return [mean(0), mean(1)];
  }

  stand(sprite: sprites.VectorSprite, at: Point, size: number): void {
    this.things.push({ sprite, at, size });
  }

  /** Stands up to `count` things wholly inside the tile, on `land`, where `radius` is free. */
  scatter(
    choices: sprites.VectorSprite[],
    count: number,
    land: Land,
    radius: number,
    size: number = 1,
  ): void {
    const { random, things, courses } = this;
    for (let attempt = 0; attempt < ATTEMPTS * count && count > 0; attempt++) {
      const x = random.between(radius, 1 - radius), y = random.between(radius, 0.96 - radius);
      const spot: Point = [x, y], base: Point = [x, y + radius];
      const isFree = this.#cover(land, spot) > (land === "w" ? 0.42 : 0.75) &&
        courses.every((line) =>
          line.every((point) => distanceBetween(point, spot) > radius + 0.08)
        ) &&
        things.every(({ at }) => distanceBetween(at, base) > Math.max(0.2, 1.3 * radius));
      if (!isFree) continue;
      this.stand(random.pick(choices), base, size);
      count--;
    }
  }

  /** How much of a land there is at a point, from 0 to 1. */
  #cover(land: Land, [x, y]: Point): number {
    const weights = [(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y];
    return weights.reduce(
      (sum, weight, corner) => this.plot.corners[corner] === land ? sum + weight : sum,
      0,
    );
  }
}

const LANDMARKS: Partial<Record<Family, (scenery: Scenery) => void>> = {
  bridge: ({ things, plot }) =>
    things.push({ sprite: sprites.BRIDGE, at: [0.5, 0.5], isTransposed: plot.ways[0] === "r" }),
  castle: (scenery) => scenery.stand(sprites.CASTLE, [0.5, 0.8], 1.28),
  boat: (scenery) => scenery.stand(sprites.BOAT, [0.5, 0.7], 1.3),
  pasture: (scenery) => scenery.scatter([sprites.SHEEP], 4, "m", 0.11),
  copse: (scenery) => scenery.scatter(OAKS, 2 + scenery.random.below(2), "m", 0.17, 0.9),
  hills: (scenery) => scenery.scatter([sprites.HILL], 2, "m", 0.29, 1.2),
  foothills: (scenery) => scenery.scatter([sprites.HILL], 1, "m", 0.26, 1.1),
  windmill(scenery: Scenery): void {
    const [x, y] = scenery.middleOf("m");
    scenery.stand(sprites.WINDMILL, [0.28 + 0.44 * x, 0.6 + 0.34 * y], 1.3);
  },
  mountains(scenery: Scenery): void {
    const { plot, random } = scenery, [x, y] = scenery.middleOf("p");
    const isHigh = plot.corners.filter((corner) => corner === "p").length > 2;
    const size = isHigh ? random.between(0.95, 1.22) : 0.9, slack = 0.4 * (1.22 - size);
    const at: Point = isHigh
      ? [0.5 + random.between(-slack, slack), random.between(0.8, 0.92)]
      : [0.37 + 0.26 * x, 0.62 + 0.3 * y];
    scenery.stand(random.pick(MOUNTAINS.slice(0, 2)), at, size);
  },
  village(scenery: Scenery): void {
    const { plot, random } = scenery, roads = plot.ways.filter((way) => way === "r").length;
    const lots = random.shuffle<Point[]>([[0.22, 0.42], [0.78, 0.42], [0.22, 0.9], [0.78, 0.9]]);
    const buildings = [roads > 2 ? sprites.CHURCH : OAKS[1], ...random.shuffle(HOUSES.slice())];
    lots.forEach(([x, y], lot) => {
      const at: Point = [
        x + random.between(-0.03, 0.015),
        y + random.between(-0.06, 0) * (lot === 0 ? 0 : 1),
      ];
      scenery.stand(buildings[lot], at, lot === 0 ? 1 : 1.2);
    });
    if (roads === 1) scenery.stand(sprites.CHURCH, [0.52, 0.64], 1.2);
  },
};

export function drawScenery(plot: Plot, courses: Point[][], random: Random): Path[] {
  const scenery = new Scenery(plot, courses, random), { family, corners } = plot;
  LANDMARKS[family]?.(scenery);
  if (corners.includes("w")) scenery.scatter(TREES, 6, "w", 0.19);
  if (family === "lake" && random.below(4) > 0) scenery.scatter([sprites.WAVE], 1, "l", 0.14);
  if (family !== "village" && family !== "castle") {
    scenery.scatter([sprites.TUFT, sprites.TUFT, sprites.FLOWERS], random.below(4), "m", 0.08);
  }
  return scenery.things.sort((a, b) => a.at[1] - b.at[1]).flatMap(cutPathsOf);
}

function cutPathsOf(thing: PlacedSprite): Path[] {
  const { sharedAs } = thing;
  if (sharedAs === undefined) return pathsOf(thing);
  if (!cutPathsByName.has(sharedAs)) {
    cutPathsByName.set(sharedAs, pathsOf(thing).flatMap((path) => fitPath(path)));
  }
  return cutPathsByName.get(sharedAs)!;
}

function pathsOf({ sprite, at: [x, y], size = 1, isTransposed }: PlacedSprite): Path[] {
  const scale = size / 100;
  const matrix = isTransposed ? [0, scale, scale, 0, x, y] : [scale, 0, 0, scale, x, y];
  return sprite.map(({ d, strokeWidth, ...paint }) => ({
    type: "path",
    d: compact(svgpath(d).matrix(matrix), 3),
    ...paint,
    ...strokeWidth && { strokeWidth: roundTo(strokeWidth / 100, 1000) },
  }));
}
