import type * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import { type CanonicalMap, MAP_FORMAT, type Report } from "../../core/map.ts";
import { countOf, formatNumber, formatPercent, listOf } from "../../core/words.ts";
import { DIFFICULTIES } from "../../engines/difficulty.ts";
import { type GridName, GRIDS } from "../../engines/maze/board.ts";
import { ALGORITHMS, needsSquares } from "../../engines/maze/carve.ts";
import { encodeMaze, passagesOf } from "../../engines/maze/grid-maze.ts";
import { makeMazeWith, MAZE_DEFAULTS, type MazePlan, planMaze } from "../../engines/maze/mod.ts";
import { fitOutline, type MazeOutline } from "../../engines/outline.ts";
import { choice, number, size } from "../../formats/values.ts";
import type { Size } from "../../grid/grid.ts";
import { drawMaze } from "../../puzzles/draw-maze.ts";
import {
  gatePictureShape,
  gatePicturesOf,
  readGatePictures,
  withoutGatePictures,
} from "../../puzzles/gate-pictures.ts";
import {
  gatesOption,
  inlineOutline,
  outlineOption,
  ratingFigures,
  readOutline,
  sizeOfText,
} from "../../puzzles/kind.ts";
import { bridged } from "../../puzzles/mask.ts";
import type { GatePictures } from "../../puzzles/scene.ts";
import { jsonCodec } from "../codec.ts";
import type { EntryContext, Kind } from "../kind.ts";
import { type MazeMap, savedMaze } from "./saved.ts";

const mazeShape = {
  size: size(LIMITS.mazeLeastSide, LIMITS.side, LIMITS.cells).optional().describe(
    "Columns and rows of cells, or on the circle grid the cells across. The default fills " +
      "a page, but a small drawn `outline` gets one cell for each symbol or pixel.",
  ),
  grid: choice(GRIDS).default(MAZE_DEFAULTS.grid).describe("The shape of the cells."),
  algorithm: choice(ALGORITHMS).default(MAZE_DEFAULTS.algorithm).describe(
    `How the passages are carved. ${listOf(ALGORITHMS.filter(needsSquares), "and")} need the ` +
      "square grid.",
  ),
  outline: outlineOption,
  gates: gatesOption.describe(
    "The way in and the way out: compass points or cells, each opened at the nearest place on " +
      "the outline, or `centre`. They default to opposite corners, or to north and south in a " +
      "circle or a heart.",
  ),
  difficulty: choice(DIFFICULTIES).optional().describe(
    "How much of a solver's effort the maze wastes. Without it, the maze is left as it was carved.",
  ),
  ...gatePictureShape,
  braid: number(0, 1).default(MAZE_DEFAULTS.braid).describe(
    "The fraction of dead ends to open into loops.",
  ),
  weave: number(0, 1).default(MAZE_DEFAULTS.weave).describe(
    "How often passages cross over and under each other: 1 is as often as they can. It needs the " +
      "square grid.",
  ),
};

export interface MazeRecipe extends MazePlan, GatePictures {
  kind: "maze";
}

/** Up to this side, a mask gives one cell for each of its pixels. A larger one is scaled down. */
const LONGEST_EXACT_MASK = 100;
/** How many cells high a capital is by default, and how many wide a bridge between two pieces is. */
const LETTER_CELLS = 18, BRIDGE_WIDTH = 1.6;
/** The columns and rows of each grid that fill one unit of the page. */
const CELLS_PER_UNIT: Record<GridName, [number, number]> = {
  square: [1, 1],
  hex: [1, 1.155],
  triangle: [1.732, 1],
  circle: [1, 1],
};

function prepareMaze(
  options: z.output<z.ZodObject<typeof mazeShape>>,
  { seed, open }: EntryContext,
): MazeRecipe {
  const { grid, algorithm, gates, difficulty, braid, weave } = options;
  const given = readOutline(options.outline, options.size, open);
  const size = options.size ?? usualSize(grid, given), outline = bridged(given, size, BRIDGE_WIDTH);
  const carving = { grid, algorithm, braid, weave };
  const plan = planMaze({ seed, ...size, outline, gates, difficulty, ...carving });
  return { kind: "maze", ...plan, ...readGatePictures(options, open) };
}

function usualSize(grid: GridName, outline: MazeOutline): Size {
  const isMask = typeof outline !== "string", text = sizeOfText(outline, LETTER_CELLS);
  if (isMask && !text && grid === "square") {
    const { width, height } = outline;
    if (Math.max(width, height) <= LONGEST_EXACT_MASK) return { width, height };
  }
  const side = text ? Math.max(text.width, text.height) : isMask ? 40 : 30;
  const page = { width: side, height: outline === "rectangle" ? 20 : side };
  if (grid === "circle") return { width: side, height: side };
  const { width, height } = fitOutline(outline, page), [columns, rows] = CELLS_PER_UNIT[grid];
  return { width: Math.ceil(width * columns), height: Math.ceil(height * rows) };
}

export const maze: Kind<typeof mazeShape, MazeRecipe, MazeMap> = {
  summary: "A classic maze on a square, hex, triangle or circle grid.",
  needsSeed: true,
  isPuzzle: true,
  shape: mazeShape,
  codec: { ...jsonCodec(savedMaze), encode: encodeMaze },
  isCheapToRemake: true,
  prepare: prepareMaze,
  generate: (recipe) =>
    makeMazeWith(
      { format: MAP_FORMAT, kind: "maze", seed: recipe.seed, ...gatePicturesOf(recipe) } as const,
      recipe,
    ),
  draw: drawMaze,
  report: reportMaze,
  canonical: canonicalMaze,
  groundOptions: withoutGatePictures,
  publicEdits: inlineOutline,
};

/** The passages are sorted, since the order in which they were carved does not show. */
function canonicalMaze(maze: MazeMap): CanonicalMap {
  const { grid, width, height, runs, gates, gateSides, solution, stats } = maze;
  const { count, from, to } = passagesOf(maze, stats.cells);
  const keys = new Float64Array(count).map((_, index) =>
    Math.min(from[index], to[index]) * stats.cells + Math.max(from[index], to[index])
  ).sort();
  // One `join` of them all would hold millions of strings at once.
  const parts: string[] = [];
  for (let first = 0; first < count; first += 4096) {
    parts.push(keys.subarray(first, first + 4096).join());
  }
  return {
    ground: { grid, width, height, runs, passages: parts.join(), gates, gateSides },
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
  const percent = formatPercent(stats.deadEnds / stats.cells);
  return {
    summary: `A maze of ${cells}, with a solution of ${countOf(stats.solutionLength, "step")}.`,
    figures: [
      { label: "Size", value: cells },
      ...ratingFigures(stats, "step"),
      { label: "Dead ends", value: `${formatNumber(stats.deadEnds)} (${percent} of cells)` },
      ...stats.crossings ? [{ label: "Crossings", value: formatNumber(stats.crossings) }] : [],
      ...stats.loops > 0 ? [{ label: "Loops", value: formatNumber(stats.loops) }] : [],
    ],
    tables: [],
  };
}
