// Where a grid maze's passages and solution lie, for its picture and for playing it.
import { PathBuilder } from "../art/path.ts";
import { hypot } from "../core/math.ts";
import { type Board, boardOf, centreOf, crossingOf, latticeOf } from "../engines/maze/board.ts";
import { type Links, sideTowards } from "../engines/maze/graph.ts";
import { type GridMaze, passagesOf } from "../engines/maze/grid-maze.ts";
import { linksOf, type Passages } from "../engines/maze/passages.ts";
import type { Opening } from "./scene.ts";

/** Rebuilds a maze's geometry from its fields. `open` links the cells that a passage joins. */
export function layOut(
  maze: GridMaze,
): { board: Board; passages: Passages; open: Links; gates: Opening[] } {
  const board = boardOf(latticeOf(maze.grid, maze), maze.runs);
  const passages = passagesOf(maze, board.cells), open = linksOf(board, passages);
  const gates = maze.gates.map((cell, index): Opening => {
    const side = maze.gateSides[index];
    return side === null ? { at: centreOf(board, cell) } : crossingOf(board, cell, side);
  });
  return { board, passages, open, gates };
}

/** A smooth line that crosses each open side squarely at its middle, so it keeps off the walls. */
export function solutionPath(board: Board, solution: readonly number[], gates: Opening[]): string {
  const crossings: Opening[] = solution.slice(1).map((cell, step) =>
    crossingOf(board, cell, sideTowards(board, cell, solution[step]))
  );
  const [entrance, { at, inward }] = gates;
  const stops: Opening[] = [entrance, ...crossings, {
    at,
    inward: inward && [-inward[0], -inward[1]],
  }];
  if (board.sides === 3) straighten(stops);
  const path = new PathBuilder().moveTo(...entrance.at);
  let drawn = 0;
  for (let index = 1; index < stops.length; index++) {
    const from = stops[index - 1], to = stops[index];
    if (isStraight(from, to)) continue;
    if (drawn < index - 1) path.lineTo(...from.at);
    bend(path, from, to);
    drawn = index;
  }
  if (drawn < stops.length - 1) path.lineTo(...at);
  return path.toString();
}

/** A row of triangles is a straight corridor, though its sides lean left and right. */
function straighten(stops: Opening[]): void {
  for (let index = 1; index < stops.length - 1; index++) {
    const [x0, y0] = stops[index - 1].at, [x1, y1] = stops[index + 1].at;
    const length = hypot(x1 - x0, y1 - y0);
    stops[index].inward = [(x1 - x0) / length, (y1 - y0) / length];
  }
}

function isStraight(
  { at: [x0, y0], inward: a }: Opening,
  { at: [x1, y1], inward: b }: Opening,
): boolean {
  if (a === undefined || b === undefined) return true;
  return [a, b].every(([dx, dy]) => Math.abs(dx * (y1 - y0) - dy * (x1 - x0)) < 1e-6);
}

/** The handles are as long as a circular arc's would be, so a bend along a ring follows the ring. */
function bend(path: PathBuilder, from: Opening, to: Opening): void {
  const [x0, y0] = from.at, [x1, y1] = to.at, [dx0, dy0] = from.inward!, [dx1, dy1] = to.inward!;
  const cosOfHalfTurn = hypot(dx0 + dx1, dy0 + dy1) / 2;
  const handle = hypot(x1 - x0, y1 - y0) * 2 / 3 / (1 + cosOfHalfTurn);
  path.curveTo(x0 + dx0 * handle, y0 + dy0 * handle, x1 - dx1 * handle, y1 - dy1 * handle, x1, y1);
}
