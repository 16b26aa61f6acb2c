import type * as z from "zod";
import { COMPASS_POINTS } from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { listOf } from "../../core/words.ts";
import { type GridName, GRIDS } from "../../engines/maze/board.ts";
import { ALGORITHMS, needsSquares } from "../../engines/maze/carve.ts";
import { MAZE_DEFAULTS, type MazePlan, planMaze } from "../../engines/maze/mod.ts";
import { fitOutline, type Outline } from "../../engines/outline.ts";
import { choice, number, size } from "../../formats/values.ts";
import type { EntryContext } from "../kind.ts";
import { gatesOption, puzzleShape, readOutline } from "../../puzzles/options.ts";

export const mazeShape = {
  size: size(LIMITS.mazeLeastSide, LIMITS.side, LIMITS.cells).optional().describe(
    "Columns and rows of cells; on the circle grid, the cells across. The default fills a page, " +
      "or gives a small mask one cell for each symbol or pixel.",
  ),
  grid: choice(GRIDS).default(MAZE_DEFAULTS.grid).describe("The shape of the cells."),
  algorithm: choice(ALGORITHMS).default(MAZE_DEFAULTS.algorithm).describe(
    `How the passages are carved. ${listOf(ALGORITHMS.filter(needsSquares), "and")} need the ` +
      "square grid.",
  ),
  ...puzzleShape,
  gates: gatesOption([...COMPASS_POINTS, "centre"]).optional().describe(
    "The way in and the way out: compass points or cells, each opened at the nearest place on " +
      "the outline, or `centre`. They default to opposite corners, or to north and south in a " +
      "circle or a heart.",
  ),
  braid: number(0, 1).default(MAZE_DEFAULTS.braid).describe(
    "The share of dead ends to open into loops.",
  ),
};

export interface MazeRecipe extends MazePlan {
  kind: "maze";
}

/** A mask with a longer side than this is a picture of a shape, and not a plan of its cells. */
const MOST_PLANNED = 100;
/** The columns and rows of each grid that fill one unit of the page. */
const CELLS_PER_UNIT: Record<GridName, [number, number]> = {
  square: [1, 1],
  hex: [1, 1.155],
  triangle: [1.732, 1],
  circle: [1, 1],
};

export function prepareMaze(
  options: z.output<z.ZodObject<typeof mazeShape>>,
  { seed, open }: EntryContext,
): MazeRecipe {
  const { grid, algorithm, gates, difficulty, braid } = options;
  const outline = readOutline(options.outline, options.size, open);
  const size = options.size ?? usualSize(grid, outline);
  const plan = planMaze({ seed, ...size, grid, algorithm, outline, gates, difficulty, braid });
  return { kind: "maze", ...plan };
}

function usualSize(grid: GridName, outline: Outline): Size {
  const isMask = typeof outline !== "string";
  if (isMask && grid === "square" && Math.max(outline.width, outline.height) <= MOST_PLANNED) {
    return { width: outline.width, height: outline.height };
  }
  const side = isMask ? 40 : 30,
    page = { width: side, height: outline === "rectangle" ? 20 : side };
  if (grid === "circle") return { width: side, height: side };
  const { width, height } = fitOutline(outline, page), [columns, rows] = CELLS_PER_UNIT[grid];
  return { width: Math.ceil(width * columns), height: Math.ceil(height * rows) };
}
