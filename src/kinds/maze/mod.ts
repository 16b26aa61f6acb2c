import { roundTo } from "../../core/math.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { drawMaze } from "../../draw/maze/mod.ts";
import type { GridName } from "../../engines/maze/board.ts";
import { makeMaze } from "../../engines/maze/mod.ts";
import { type CanonicalMap, type Kind, MAP_FORMAT, type Report } from "../kind.ts";
import { sharePuzzle } from "../puzzle/options.ts";
import { ratingFigures } from "../puzzle/report.ts";
import { type MazeRecipe, mazeShape, prepareMaze } from "./options.ts";
import { type MazeMap, savedMaze } from "./saved.ts";

export const maze: Kind<typeof mazeShape, MazeRecipe, MazeMap> = {
  summary: "A classic maze on a square, hex, triangle or circle grid.",
  needsSeed: true,
  isPuzzle: true,
  shape: mazeShape,
  saved: savedMaze,
  prepare: prepareMaze,
  generate: (recipe) => ({
    format: MAP_FORMAT,
    kind: "maze",
    seed: recipe.seed,
    ...makeMaze(recipe),
  }),
  draw: drawMaze,
  report: reportMaze,
  canonical: canonicalMaze,
  share: sharePuzzle,
};

/** The order in which the passages were carved does not show. */
function canonicalMaze(maze: MazeMap): CanonicalMap {
  const { grid, width, height, runs, gates, gateSides, solution, stats } = maze;
  const passages = Float64Array
    .from(maze.passages, ([a, b]) => Math.min(a, b) * stats.cells + Math.max(a, b)).sort().join();
  return {
    ground: { grid, width, height, runs, passages, gates, gateSides },
    overlay: { solution },
  };
}

const CELL_NAMES: Record<GridName, string> = {
  square: "squares",
  hex: "hexagons",
  triangle: "triangles",
  circle: "cells in rings",
};

function reportMaze({ grid, stats }: MazeMap): Report {
  const cells = `${formatNumber(stats.cells)} ${CELL_NAMES[grid]}`;
  const deadEndShare = roundTo(100 * stats.deadEnds / stats.cells, 10);
  return {
    summary: `A maze of ${cells}, with a solution of ${countOf(stats.solutionLength, "step")}.`,
    figures: [
      { label: "Size", value: cells },
      ...ratingFigures(stats, "step"),
      { label: "Dead ends", value: `${formatNumber(stats.deadEnds)} (${deadEndShare}% of cells)` },
      ...stats.loops > 0 ? [{ label: "Loops", value: formatNumber(stats.loops) }] : [],
    ],
    tables: [],
  };
}
