// The cells that a maze is carved in: a grid, cut to an outline.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { hypot } from "../../core/math.ts";
import type { Box } from "../../grid/box.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { coverTest, fitOutline, type MazeOutline } from "../outline.ts";
import { bridgesOf } from "./bridges.ts";
import { emptyGraph, type Graph, neighbourOf, piecesOf } from "./graph.ts";
import {
  arcRadius,
  HEXAGONS,
  type MazeLattice,
  SQUARES,
  TiledLattice,
  TRIANGLES,
} from "./lattice.ts";
import { RingLattice } from "./rings.ts";

const LATTICES = {
  square: (size: Size): MazeLattice => new TiledLattice(SQUARES, size),
  hex: (size: Size): MazeLattice => new TiledLattice(HEXAGONS, size),
  triangle: (size: Size): MazeLattice => new TiledLattice(TRIANGLES, size),
  circle: (size: Size): MazeLattice => new RingLattice(size),
};

export type GridName = keyof typeof LATTICES;

export const GRIDS = Object.keys(LATTICES) as GridName[];

/** Plots with consecutive numbers. A plot is a cell of the whole grid, used by the maze or not. */
export type PlotRun = [first: number, count: number];

/** The plots that a maze uses, numbered afresh in the same order. */
export interface Board extends Graph {
  lattice: MazeLattice;
  /** Both are absent where every plot is used, and so keeps its number. */
  plotByCell?: Int32Array;
  /** -1 outside the outline. */
  cellByPlot?: Int32Array;
  /** Only on a woven board: see weave.ts. */
  isCrossing?: Uint8Array;
}

export function plotOf({ plotByCell }: Board, cell: number): number {
  return plotByCell === undefined ? cell : plotByCell[cell];
}

export function latticeOf(grid: GridName, size: Size): MazeLattice {
  return LATTICES[grid](size);
}

/** Where an outline lies on a grid. A round grid holds it whole, corners and all. */
export function outlineBox({ extent, radiusOf }: MazeLattice, outline: MazeOutline): Box {
  const box = fitOutline(outline, extent);
  if (radiusOf === undefined || outline === "rectangle" || outline === "circle") return box;
  const scale = extent.width / hypot(box.width, box.height);
  const width = box.width * scale, height = box.height * scale;
  return { x: (extent.width - width) / 2, y: (extent.height - height) / 2, width, height };
}

/** Bridges may add this fraction to a shape's cells. With more, it is no longer that shape. */
const MOST_BRIDGED = 0.25;

/** The plots whose centres the outline covers, and bridges where it is too thin to cover any. */
export function runsWithin(lattice: MazeLattice, outline: MazeOutline): PlotRun[] {
  if (outline === "rectangle") return [[0, lattice.cells]];
  const box = outlineBox(lattice, outline), covers = coverTest(outline, box);
  const isCovered = new Uint8Array(lattice.cells);
  let covered = 0;
  for (let plot = 0; plot < lattice.cells; plot++) {
    const [x, y] = lattice.centreOf(plot);
    covered += isCovered[plot] = Number(covers(x - box.x, y - box.y));
  }
  const pieces = piecesOf(lattice, isCovered);
  const [main] = pieces.roots((root) => isCovered[root] === 1);
  const kept = covered === 0 ? 0 : pieces.sizeOf(main);
  // Even a small shape may miss a cell or two at its tips.
  const mostLost = Math.max(Math.min(2, covered / 10), covered * LIMITS.mazePercentDropped / 100);
  if (covered - kept > mostLost) {
    const gaps = bridgesOf(lattice, isCovered).flatMap((bridge) => bridge.slice(1, -1));
    if (gaps.length > MOST_BRIDGED * covered) throw tooThin();
    for (const plot of gaps) isCovered[plot] = 1;
    return runsOf(lattice, (plot) => isCovered[plot] === 1);
  }
  if (kept < 2) throw tooThin();
  return runsOf(lattice, (plot) => pieces.rootOf(plot) === main);
}

function tooThin(): InputError {
  return new InputError(
    "the outline is too thin for cells this large, and falls apart. " +
      'Give a larger "size", or thicken the outline.',
    { option: ["outline"] },
  );
}

function runsOf(lattice: MazeLattice, isUsed: (plot: number) => boolean): PlotRun[] {
  const runs: PlotRun[] = [];
  for (let plot = 0, last = -2; plot < lattice.cells; plot++) {
    if (!isUsed(plot)) continue;
    if (plot > last + 1) runs.push([plot, 0]);
    runs[runs.length - 1][1]++;
    last = plot;
  }
  return runs;
}

export function boardOf(
  lattice: MazeLattice,
  runs: readonly PlotRun[] = [[0, lattice.cells]],
): Board {
  const { sides } = lattice, cells = runs.reduce((sum, [, count]) => sum + count, 0);
  if (cells === lattice.cells) {
    const { steps, firstStepByCell } = lattice;
    return { cells, sides, steps, firstStepByCell, lattice };
  }
  const plotByCell = new Int32Array(cells);
  let next = 0;
  for (const [first, count] of runs) {
    for (let plot = first; plot < first + count; plot++) plotByCell[next++] = plot;
  }
  const cellByPlot = new Int32Array(lattice.cells).fill(-1);
  plotByCell.forEach((plot, cell) => cellByPlot[plot] = cell);
  const { steps, firstStepByCell } = emptyGraph(cells, sides);
  plotByCell.forEach((plot, cell) => {
    for (let side = 0; side < sides; side++) {
      const other = cellByPlot[neighbourOf(lattice, plot, side)];
      if (other !== -1) steps[cell * sides + side] = other - cell;
    }
  });
  return { cells, sides, steps, firstStepByCell, lattice, plotByCell, cellByPlot };
}

export function centreOf(board: Board, cell: number): Point {
  return board.lattice.centreOf(plotOf(board, cell));
}

/** Where a side starts; it ends where the next one starts. */
export function cornerOf(board: Board, cell: number, side: number): number {
  return board.lattice.cornerOf(plotOf(board, cell), side === board.sides ? 0 : side);
}

/** Whether a side is part of the wall round the maze, or round a hole in it. */
export function isRim(board: Board, cell: number, side: number): boolean {
  return neighbourOf(board, cell, side) === cell && board.isCrossing?.[cell] !== 1 &&
    cornerOf(board, cell, side) !== cornerOf(board, cell, side + 1);
}

export function forEachRimSide(board: Board, visit: (cell: number, side: number) => void): void {
  const { cells, sides, steps, firstStepByCell, lattice } = board, { width, height } = lattice.size;
  const isRectangle = cells === lattice.cells && lattice.radiusOf === undefined;
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0, first = firstStepByCell[cell]; side < sides; side++) {
      if (steps[first + side] === 0 && isRim(board, cell, side)) visit(cell, side);
    }
    // Between its first row and its last, a rectangle has a rim only at the ends of a row.
    if (isRectangle && cell % width === 0 && cell > 0 && cell < width * (height - 1)) {
      cell += width - 2;
    }
  }
}

/** The middle of a side, and the direction straight into the cell from there. */
export function middleOfSide(
  board: Board,
  cell: number,
  side: number,
): { at: Point; inward: Point } {
  const { lattice } = board;
  const from = cornerOf(board, cell, side), to = cornerOf(board, cell, side + 1);
  const [x0, y0] = lattice.pointOf(from), [x1, y1] = lattice.pointOf(to);
  const length = hypot(x1 - x0, y1 - y0);
  const at: Point = [(x0 + x1) / 2, (y0 + y1) / 2];
  const radius = arcRadius(lattice, from, to);
  if (radius > 0) {
    const middle = lattice.extent.width / 2;
    const stretch = radius / hypot(at[0] - middle, at[1] - middle);
    for (const axis of [0, 1]) at[axis] = middle + (at[axis] - middle) * stretch;
  }
  return { at, inward: [(y0 - y1) / length, (x1 - x0) / length] };
}
