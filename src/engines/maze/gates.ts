import { InputError } from "../../core/errors.ts";
import type { Point } from "../../core/grid.ts";
import { hypot } from "../../core/math.ts";
import { fitOutline, type Gate, gateTarget, type Outline } from "../outline.ts";
import { type Board, centreOf, cornerOf, crossingOf } from "./board.ts";
import type { Lattice } from "./lattice.ts";
import { piecesByLabel } from "./pieces.ts";

/** A grid maze may also start or end in its middle. */
export type GridGate = Gate | "centre";

export interface Doorway {
  cell: number;
  /** The side of the cell that is left open; `null` in the middle of the maze. */
  side: number | null;
}

export function placeGates(board: Board, outline: Outline, gates: readonly GridGate[]): Doorway[] {
  const box = fitOutline(outline, board.lattice.extent);
  const outer = outerSides(board);
  const doorways = gates.map((gate): Doorway => {
    if (gate === "centre") {
      const middle: Point = [box.x + box.width / 2, box.y + box.height / 2];
      return { cell: nearestCell(board, board.plotByCell.keys(), middle), side: null };
    }
    const [x, y] = gateTarget(gate, box);
    const target: Point = typeof gate === "string"
      ? [box.x + x, box.y + y]
      : board.lattice.placeOf(gate);
    const cell = nearestCell(board, outer.map(({ cell }) => cell), target);
    const sides = outer.filter((it) => it.cell === cell).map(({ side }) => side);
    return { cell, side: leastBy(sides, (side) => misfit(board, cell, side, target)) };
  });
  if (doorways[0].cell !== doorways[1].cell) return doorways;
  throw new InputError("both gates fall on the same cell. Move them apart.", { option: ["gates"] });
}

/** The sides that face the open page. Those round a hole in the outline lead nowhere. */
function outerSides(board: Board): { cell: number; side: number }[] {
  const { cells, sides, neighbours, lattice, plotByCell } = board;
  const isOpenPage = openPageTest(board);
  const found = [];
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++) {
      if (neighbours[cell * sides + side] !== cell) continue;
      if (cornerOf(board, cell, side) === cornerOf(board, cell, side + 1)) continue;
      const plot = plotByCell[cell], beyond = lattice.neighbours[plot * sides + side];
      if (beyond === plot || isOpenPage(beyond)) found.push({ cell, side });
    }
  }
  return found;
}

/** Makes a test of whether an unused plot is joined to the edge of the grid. */
function openPageTest({ cells, lattice, cellByPlot }: Board): (plot: number) => boolean {
  if (cells === lattice.cells) return () => false;
  const pieces = piecesByLabel(lattice, cellByPlot.map((cell) => Number(cell === -1)));
  const isOpenHead = new Uint8Array(lattice.cells);
  for (let plot = 0; plot < lattice.cells; plot++) {
    if (cellByPlot[plot] === -1 && isOnEdge(lattice, plot)) isOpenHead[pieces.headOf(plot)] = 1;
  }
  return (plot) => isOpenHead[pieces.headOf(plot)] === 1;
}

function isOnEdge(lattice: Lattice, plot: number): boolean {
  const { sides, neighbours } = lattice;
  for (let side = 0; side < sides; side++) {
    if (neighbours[plot * sides + side] !== plot) continue;
    if (lattice.cornerOf(plot, side) !== lattice.cornerOf(plot, (side + 1) % sides)) return true;
  }
  return false;
}

function nearestCell(board: Board, cells: Iterable<number>, target: Point): number {
  return leastBy(cells, (cell) => distance(centreOf(board, cell), target));
}

/** The side nearest the target wins, and at a corner the one that is crossed up or down. */
function misfit(board: Board, cell: number, side: number, target: Point): number {
  const { at, inward } = crossingOf(board, cell, side);
  return distance(at, target) - 0.2 * Math.abs(inward[1]);
}

function distance(a: Point, b: Point): number {
  return hypot(a[0] - b[0], a[1] - b[1]);
}

function leastBy(items: Iterable<number>, measure: (item: number) => number): number {
  let best = -1, least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}
