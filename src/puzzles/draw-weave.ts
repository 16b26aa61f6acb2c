// The walls of a woven maze. Each passage has two walls of its own, set in from its cells' sides,
// so that one can be seen to pass beneath another:
//
//        │   │
//     ───┤   ├───     the tunnel's walls stop at the bridge's
//     ───┤   ├───
//        │   │
import { PathBuilder } from "../art/path.ts";
import { type Board, centreOf } from "../engines/maze/board.ts";
import { neighbourOf, sideTowards } from "../engines/maze/graph.ts";
import type { GridMaze } from "../engines/maze/grid-maze.ts";
import type { Passages } from "../engines/maze/passages.ts";
import { crossingBetween } from "../engines/maze/weave.ts";
import { type Box, boxOfPoints } from "../grid/box.ts";
import { opposite, OUTWARD } from "../grid/directions.ts";
import type { Point } from "../grid/grid.ts";
import { between, distanceBetween, turn } from "../grid/polyline.ts";

/** From the middle of a passage to its walls. */
const HALF_WIDTH = 0.34;
/** How far before a corner a wall starts to bend: round the outside of a turn, and the inside. */
const OUTER_BEND = 0.34, INNER_BEND = 0.12;
/** Corner `side` of a cell is where that side starts, going clockwise. */
const CORNERS: Point[] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** The lines are path data. */
export interface WeaveLines {
  /** Closed rings round the passages, as if every crossing were a crossroads. */
  rings: string;
  /** Those rings, open at the gates, and dealt out in turn among some paths. */
  walls: string[];
  /** The two walls of the upper passage at each crossing. */
  bridges: string;
  /** The floor between each end of a tunnel and its bridge. */
  mouths: { cell: number; box: Box }[];
}

interface Corner {
  at: Point;
  isSharp: boolean;
  /** Whether the line on from here crosses a gate. */
  isGate?: boolean;
}

export function traceWeave(
  maze: GridMaze,
  board: Board,
  passages: Passages,
  paths: number,
): WeaveLines {
  const openSidesByCell = new Uint8Array(board.cells), isCrossing = new Uint8Array(board.cells);
  const open = (cell: number, side: number): void => {
    openSidesByCell[cell] |= 1 << side;
    openSidesByCell[neighbourOf(board, cell, side)] |= 1 << opposite(side);
  };
  const cornerAt = (cell: number, corner: number): Point => {
    const [x, y] = centreOf(board, cell), [across, down] = CORNERS[corner & 3];
    return [x + HALF_WIDTH * across, y + HALF_WIDTH * down];
  };
  const bridges = new PathBuilder(), mouths: WeaveLines["mouths"] = [];
  passages.forEach((from, to) => {
    const crossing = crossingBetween(board, from, to);
    if (crossing === undefined) return open(from, sideTowards(board, from, to));
    const { cell } = crossing;
    isCrossing[cell] = 1;
    for (const side of [crossing.side, opposite(crossing.side)]) {
      open(cell, side);
      const wall = [cornerAt(cell, side), cornerAt(cell, side + 1)];
      const end = neighbourOf(board, cell, side);
      bridges.polyline(wall);
      mouths.push({ cell: end, box: boxOfPoints([...wall, cornerAt(end, opposite(side))]) });
    }
  });

  const tracedByCell = new Uint8Array(board.cells);
  /** Follows a wall with the passage on its right, until it comes back. */
  const ringFrom = (cell: number, side: number): Corner[] => {
    const ring: Corner[] = [];
    while ((tracedByCell[cell] & 1 << side) === 0) {
      tracedByCell[cell] |= 1 << side;
      ring.push({ at: cornerAt(cell, side), isSharp: isCrossing[cell] === 1 });
      if (maze.gates.some((gate, index) => gate === cell && maze.gateSides[index] === side)) {
        for (const post of [0, 1]) {
          const [x, y] = cornerAt(cell, side + post), [dx, dy] = OUTWARD[side];
          const out = 0.5 - HALF_WIDTH;
          ring.push({ at: [x + out * dx, y + out * dy], isSharp: true, isGate: post === 0 });
        }
      }
      if ((openSidesByCell[cell] & 1 << side) === 0) side = (side + 1) & 3;
      else [cell, side] = [neighbourOf(board, cell, side), (side + 3) & 3];
    }
    return ring;
  };

  const rings = new PathBuilder(), walls = Array.from({ length: paths }, () => new PathBuilder());
  let lines = 0;
  for (let cell = 0; cell < board.cells; cell++) {
    for (let side = 0; side < 4; side++) {
      const ring = ringFrom(cell, side);
      if (ring.length === 0) continue;
      drawRing(ring, () => rings, false);
      drawRing(ring, () => walls[lines++ % paths], true);
    }
  }
  return { rings: rings.toString(), walls: walls.map(String), bridges: bridges.toString(), mouths };
}

/** Draws a ring with its corners rounded. `nextPath` gives the path for each unbroken line. */
function drawRing(all: readonly Corner[], nextPath: () => PathBuilder, opensGates: boolean): void {
  const bendAt = (corners: readonly Corner[], index: number): number =>
    turn(corners.at(index - 1)!.at, corners[index].at, corners[(index + 1) % corners.length].at);
  const bent = all.filter((_, index) => Math.abs(bendAt(all, index)) > 1e-6);
  const first = bent.findIndex(({ isGate }) => isGate) + 1;
  const ring = [...bent.slice(first), ...bent.slice(0, first)];
  let path: PathBuilder | undefined;
  ring.forEach(({ at, isSharp, isGate }, index) => {
    const bend = isSharp ? 0 : bendAt(ring, index) > 0 ? OUTER_BEND : INNER_BEND;
    const [before, after] = [ring.at(index - 1)!, ring[(index + 1) % ring.length]]
      .map((other) => between(at, other.at, bend / distanceBetween(at, other.at)));
    path = path === undefined ? nextPath().moveTo(...before) : path.lineTo(...before);
    if (bend > 0) path.quadTo(...at, ...after);
    if (isGate && opensGates) path = undefined;
  });
  path?.close();
}
