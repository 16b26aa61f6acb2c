// The checks on a grid maze's `map.json`.
import * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import { MAP_FORMAT } from "../../core/map.ts";
import { boardOf, GRIDS, isRim, latticeOf } from "../../engines/maze/board.ts";
import { MOST_CONTOURED_AREA } from "../../engines/maze/contour.ts";
import { Links, sideTowards } from "../../engines/maze/graph.ts";
import type { GridMaze } from "../../engines/maze/grid-maze.ts";
import type { MazeLattice } from "../../engines/maze/lattice.ts";
import { leastSideOf } from "../../engines/maze/mod.ts";
import { flood } from "../../engines/maze/passages.ts";
import { crossingBetween, wovenBoard } from "../../engines/maze/weave.ts";
import type { Point } from "../../grid/grid.ts";
import { lengthOf } from "../../grid/polyline.ts";
import { savedGatePictures } from "../../puzzles/gate-pictures.ts";
import { checkedWhole, type Damage, savedRating } from "../../puzzles/kind.ts";
import type { GatePictures } from "../../puzzles/scene.ts";

export interface MazeMap extends GridMaze, GatePictures {
  format: typeof MAP_FORMAT;
  kind: "maze";
  seed: string;
}

const index = z.int().min(0), pair = z.tuple([index, index]);
const side = z.int().min(1).max(LIMITS.side);
const coordinate = z.number().min(-1);

type NumberPair = [number, number];

/** Checked in place: `z.array` would copy each of millions of pairs. */
function longListOfPairs(
  isItem: (value: number) => boolean,
  items: string,
): z.ZodType<NumberPair[]> {
  const isWrong = (it: NumberPair): boolean =>
    !(Array.isArray(it) && it.length === 2 && it.every(isItem));
  return z.custom<NumberPair[]>(Array.isArray, "must be a list.").superRefine((list, context) => {
    const index = list.findIndex(isWrong), message = `must be two ${items}.`;
    if (index !== -1) context.addIssue({ code: "custom", path: [index], message });
  });
}

export const savedMaze: z.ZodType<MazeMap> = checkedWhole(
  z.object({
    format: z.literal(MAP_FORMAT),
    kind: z.literal("maze"),
    seed: z.string(),
    ...savedGatePictures,
    width: side,
    height: side,
    grid: z.enum(GRIDS),
    runs: z.array(pair),
    contour: z.array(z.array(z.tuple([coordinate, coordinate])).min(3)).min(1).optional(),
    centres: longListOfPairs(Number.isFinite, "numbers"),
    passages: longListOfPairs((value) => Number.isInteger(value) && value >= 0, "cells"),
    gates: pair,
    gateSides: z.tuple([index.nullable(), index.nullable()]),
    solution: z.array(index),
    stats: z.object({
      cells: index,
      deadEnds: index,
      loops: index,
      crossings: index.optional(),
      ...savedRating,
    }),
  }),
  damageOf,
);

function damageOf(maze: GridMaze): Damage | undefined {
  const { width, height, grid, runs, centres, passages, gates, gateSides, solution } = maze;
  if (width * height > LIMITS.cells) return ["width", "times the height is past the limit."];
  if (Math.min(width, height) < leastSideOf(grid)) {
    return ["width", `and the height are too small for the ${grid} grid.`];
  }
  const lattice = latticeOf(grid, maze);
  const endOf = (run: number): number => run < 0 ? 0 : runs[run][0] + runs[run][1];
  if (runs.some(([first], run) => first < endOf(run - 1) || endOf(run) > lattice.cells)) {
    return ["runs", "must be in order and within the grid."];
  }
  const board = boardOf(lattice, runs), links = new Links(board.cells, board.sides);
  if (centres.length !== board.cells) return ["centres", "must have one point for each cell."];
  if (maze.contour && !fitsContour(lattice, maze.contour)) {
    return ["contour", "must lie on a small grid that is not round."];
  }
  if (maze.stats.crossings && grid !== "square") {
    return ["grid", "must be square to have crossings."];
  }
  const crossings = maze.stats.crossings
    ? passages.flatMap(([a, b]) => crossingBetween(board, a, b) ?? [])
    : [];
  const ways = crossings.length > 0 ? wovenBoard(board, crossings) : board;
  for (const [a, b] of passages) {
    const adjoin = a !== b && sideTowards(ways, a, b) !== -1 && sideTowards(ways, b, a) !== -1;
    if (!adjoin || links.has(a, b)) {
      return ["passages", `cannot hold [${a}, ${b}]: each must join two adjoining cells, once.`];
    }
    links.join(a, b);
  }
  if (crossings.some(({ cell }) => links.degreeByCell[cell] !== 2)) {
    return ["passages", "must run straight across each tunnel."];
  }
  if (gates.some((gate) => gate >= board.cells)) return ["gates", "must be cells of the maze."];
  const isOuterWall = (side: number | null, index: number): boolean =>
    side === null || (side < board.sides && isRim(board, gates[index], side));
  if (!gateSides.every(isOuterWall)) return ["gateSides", "must be sides on the outline."];
  if (flood(links, gates[0]).count < board.cells - 1) {
    return ["passages", "must reach every cell."];
  }
  const isWalk = solution.every((cell, step) => step === 0 || links.has(solution[step - 1], cell));
  if (!isWalk || solution[0] !== gates[0] || solution.at(-1) !== gates[1]) {
    return ["solution", "must lead from gate to gate by the passages."];
  }
}

/** No real contour is longer than all the sides of its grid. */
function fitsContour({ extent, radiusOf, cells, sides }: MazeLattice, contour: Point[][]): boolean {
  return radiusOf === undefined && extent.width * extent.height <= MOST_CONTOURED_AREA &&
    contour.flat().every(([x, y]) => x <= extent.width + 1 && y <= extent.height + 1) &&
    contour.reduce((sum, ring) => sum + lengthOf(ring), 0) <= cells * sides;
}
