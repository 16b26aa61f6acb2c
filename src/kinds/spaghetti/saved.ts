// The checks on a spaghetti maze's `map.json`.
import * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import { MAP_FORMAT } from "../../core/map.ts";
import { lengthOfCurve } from "../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../engines/spaghetti/mod.ts";
import { RANGES } from "../../engines/spaghetti/plan.ts";
import { savedGatePictures } from "../../puzzles/gate-pictures.ts";
import { checkedWhole, type Damage, savedRating } from "../../puzzles/kind.ts";
import type { GatePictures } from "../../puzzles/scene.ts";

export interface SpaghettiMap extends SpaghettiMaze, GatePictures {
  format: typeof MAP_FORMAT;
  kind: "spaghetti";
}

/** Walls a passage apart cannot be longer than this for each square unit. */
const MOST_WALL_PER_AREA = 2;

const count = z.int().min(0), side = z.int().min(LIMITS.spaghettiLeastSide).max(LIMITS.side);
const coordinate = z.number().min(-1).max(LIMITS.side + 1);
const point = z.tuple([coordinate, coordinate]);
const widths = z.array(z.number().min(0).max(2)).min(2);

export const savedSpaghetti: z.ZodType<SpaghettiMap> = checkedWhole(
  z.object({
    format: z.literal(MAP_FORMAT),
    kind: z.literal("spaghetti"),
    seed: z.string(),
    ...savedGatePictures,
    width: side,
    height: side,
    speckleSeed: z.string(),
    featureSize: z.number().min(RANGES.featureSize[0]).max(RANGES.featureSize[1]),
    walls: z.array(z.object({
      group: z.literal([0, 1]),
      root: count.nullable(),
      curve: z.array(coordinate).length(8),
      isJoined: z.literal(true).optional(),
      widths: widths.optional(),
      lightWidths: widths.optional(),
    })),
    gates: z.tuple([point, point]),
    solution: z.array(point).min(2),
    stats: z.object({
      ...savedRating,
      outerWalls: count,
      freeEnds: count,
      thorns: count,
      borderShare: z.number(),
    }),
  }),
  damageOf,
);

function damageOf({ width, height, walls, stats }: SpaghettiMaze): Damage | undefined {
  if (width * height > LIMITS.spaghettiArea) {
    return ["width", "times the height is past the limit."];
  }
  if (walls.some(({ root }, index) => root !== null && root >= index)) {
    return ["walls", "must each come after their root."];
  }
  const isPicture = walls[0]?.widths !== undefined;
  if (walls.some((wall) => !wall.widths === isPicture || !wall.lightWidths === isPicture)) {
    return ["walls", "must all have both kinds of widths, or none."];
  }
  const firsts = walls.flatMap(({ root }, index) => root === null ? [index] : []);
  if (firsts.length < 2 || firsts.at(-1)! >= stats.outerWalls || stats.outerWalls > walls.length) {
    return [
      "walls",
      "must begin with the parts of the outer wall, of which there are two or more.",
    ];
  }
  const length = walls.reduce((sum, { curve }) => sum + lengthOfCurve(curve), 0);
  if (length > MOST_WALL_PER_AREA * width * height) {
    return ["walls", "are too long to fit the maze."];
  }
}
