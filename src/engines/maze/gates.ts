// Finds the cell, and the side of it, that each gate of a grid maze opens.
import { InputError } from "../../core/errors.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { type Gate, gateTarget, type MazeOutline } from "../outline.ts";
import {
  type Board,
  boardOf,
  centreOf,
  forEachRimSide,
  middleOfSide,
  outlineBox,
  plotOf,
} from "./board.ts";
import { neighbourOf, piecesOf } from "./graph.ts";

export interface PlacedGate {
  cell: number;
  /** The side of the cell that is left open; `null` in the middle of the maze. */
  side: number | null;
}

/** A side that a gate could open. */
interface OuterSide {
  cell: number;
  side: number;
  at: Point;
  inward: Point;
}

/** How much further from its compass point a gate may go, to have clear paper before it. */
const MOST_SHIFT = 4;

export function placeGates(
  board: Board,
  outline: MazeOutline,
  gates: readonly Gate[],
): PlacedGate[] {
  const box = outlineBox(board.lattice, outline);
  const outer = outerSides(board);
  const placed = gates.map((gate): PlacedGate => {
    if (gate === "centre") {
      const middle: Point = [box.x + box.width / 2, box.y + box.height / 2];
      const fromMiddle = (cell: number): number => distanceBetween(centreOf(board, cell), middle);
      return { cell: leastBy(new Uint8Array(board.cells).keys(), fromMiddle), side: null };
    }
    if (typeof gate === "string") {
      const [x, y] = gateTarget(gate, box);
      return clearSideNear(outer, [box.x + x, box.y + y]);
    }
    const target = board.lattice.placeOf(gate);
    const { cell } = leastBy(outer, (it) => distanceBetween(centreOf(board, it.cell), target));
    return leastBy(outer.filter((it) => it.cell === cell), (it) => costOf(it, target));
  });
  if (placed[0].cell !== placed[1].cell) return placed;
  throw new InputError("both gates fall on the same cell. Move them apart.", { option: ["gates"] });
}

/** On a stepped outline, a gate in the crook of a step is hard to see, and so is its arrow. */
function clearSideNear(outer: readonly OuterSide[], target: Point): OuterSide {
  const costs = outer.map((it) => costOf(it, target));
  const nearest = costs.reduce((least, value) => Math.min(least, value));
  const near = outer.filter((_, index) => costs[index] <= nearest + MOST_SHIFT);
  const crowds = ({ at: [x, y], inward: [dx, dy] }: OuterSide, { at }: OuterSide): boolean => {
    const ahead = (x - at[0]) * dx + (y - at[1]) * dy, aside = (x - at[0]) * dy - (y - at[1]) * dx;
    return ahead > 0.45 && ahead < 3 && Math.abs(aside) < 0.6;
  };
  return leastBy(
    near,
    (it) => costOf(it, target) + (near.some((other) => crowds(it, other)) ? MOST_SHIFT : 0),
  );
}

/** The side nearest to the target costs least. At a corner, the top or bottom side does. */
function costOf({ at, inward }: OuterSide, target: Point): number {
  return distanceBetween(at, target) - 0.2 * Math.abs(inward[1]);
}

/** The sides that face the open page. Those round a hole in the outline lead nowhere. */
function outerSides(board: Board): OuterSide[] {
  const isOpenPage = openPageTest(board), found: OuterSide[] = [];
  forEachRimSide(board, (cell, side) => {
    const plot = plotOf(board, cell), beyond = neighbourOf(board.lattice, plot, side);
    if (beyond !== plot && !isOpenPage(beyond)) return;
    const { at, inward } = middleOfSide(board, cell, side);
    found.push({ cell, side, at, inward });
  });
  return found;
}

/** Makes a test of whether an unused plot is joined to the edge of the grid. */
function openPageTest({ lattice, cellByPlot }: Board): (plot: number) => boolean {
  if (cellByPlot === undefined) return () => false;
  const pieces = piecesOf(lattice, cellByPlot.map((cell) => Number(cell === -1)));
  const openRoots = new Set<number>();
  forEachRimSide(boardOf(lattice), (plot) => openRoots.add(pieces.rootOf(plot)));
  return (plot) => openRoots.has(pieces.rootOf(plot));
}

function leastBy<Item>(items: Iterable<Item>, measure: (item: Item) => number): Item {
  let best: Item | undefined, least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < least) [best, least] = [item, value];
  }
  return best!;
}
