import { roundTo } from "../../core/math.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { drawMaze } from "../../puzzles/draw/maze/mod.ts";
import type { GridName } from "../../engines/maze/board.ts";
import { makeMazeWith } from "../../engines/maze/mod.ts";
import type { Kind } from "../kind.ts";
import { MAP_FORMAT, type Report } from "../../core/map.ts";
import { sharePuzzle } from "../../puzzles/options.ts";
import { ratingFigures } from "../../puzzles/report.ts";
import { type MazeRecipe, mazeShape, prepareMaze } from "./options.ts";
import { type MazeMap, savedMaze } from "./saved.ts";
import { jsonCodec } from "../codec.ts";
import { mazeToJson } from "../../engines/maze/grid-maze.ts";

export const maze: Kind<typeof mazeShape, MazeRecipe, MazeMap> = {
  summary: "A classic maze on a square, hex, triangle or circle grid.",
  needsSeed: true,
  isPuzzle: true,
  shape: mazeShape,
  codec: { ...jsonCodec(savedMaze), encode: mazeToJson },
  prepare: prepareMaze,
  generate: (recipe) =>
    makeMazeWith({ format: MAP_FORMAT, kind: "maze", seed: recipe.seed } as const, recipe),
  draw: drawMaze,
  report: reportMaze,
  share: sharePuzzle,
};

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
