// Where a grid maze's passages and solution lie, for its picture and for playing it.
import { PathBuilder } from "../art/path.ts";
import { hypot } from "../core/math.ts";
import {
  type Board,
  boardOf,
  centreOf,
  latticeOf,
  middleOfSide,
  plotOf,
} from "../engines/maze/board.ts";
import { sideTowards } from "../engines/maze/graph.ts";
import { type GridMaze, passagesOf } from "../engines/maze/grid-maze.ts";
import type { Passages } from "../engines/maze/passages.ts";
import { crossingBetween } from "../engines/maze/weave.ts";
import type { Point } from "../grid/grid.ts";
import { Contour } from "./maze-contour.ts";
import type { Opening } from "./scene.ts";

interface MazeLayout {
  board: Board;
  passages: Passages;
  gates: Opening[];
  contour?: Contour;
}

/** Rebuilds a maze's geometry from its fields, within its contour if it has one that is wanted. */
export function layOut(maze: GridMaze, wantsContour: boolean = true): MazeLayout {
  const board = boardOf(latticeOf(maze.grid, maze), maze.runs);
  const passages = passagesOf(maze, board.cells);
  const fitted = wantsContour && maze.contour ? new Contour(maze, board, maze.contour) : undefined;
  const contour = fitted?.hasGates ? fitted : undefined;
  const gates = maze.gates.map((cell, index): Opening => {
    const side = maze.gateSides[index];
    if (side !== null) return contour?.openings[index] ?? middleOfSide(board, cell, side);
    const isHub = maze.grid === "circle" && plotOf(board, cell) === 0;
    return { at: centreOf(board, cell), room: isHub ? 1.4 : 0.75 };
  });
  return { board, passages, gates, contour };
}

/**
 * A smooth line that crosses each open side squarely at its middle, so it keeps off the walls. It
 * breaks off where it passes under a bridge.
 */
export function solutionPath(board: Board, way: readonly number[], gates: Opening[]): string {
  const solution = [way[0]], stepsBeneath = new Set<number>();
  for (let step = 1; step < way.length; step++) {
    if (sideTowards(board, way[step - 1], way[step]) === -1) {
      stepsBeneath.add(solution.push(crossingBetween(board, way[step - 1], way[step])!.cell));
    }
    solution.push(way[step]);
  }
  const [entrance, { at, inward }] = gates, last = solution.length;
  const exit: Opening = { at, inward: inward && [-inward[0], -inward[1]] };
  /** Where the line enters each cell, and at `last` where it leaves the maze. */
  const entryAt = (step: number): Opening =>
    step >= last
      ? exit
      : middleOfSide(board, solution[step], sideTowards(board, solution[step], solution[step - 1]));
  const path = new PathBuilder().moveTo(...entrance.at);
  let drawn = 0;
  for (let step = 1, from = entrance, to = entryAt(1); step <= last; step++) {
    const next = entryAt(step + 1);
    // A row of triangles is a straight corridor, though its sides lean left and right.
    if (board.sides === 3 && step < last) to.inward = headingBetween(from.at, next.at);
    if (stepsBeneath.has(step) || !isStraight(from, to)) {
      if (drawn < step - 1) path.lineTo(...from.at);
      if (stepsBeneath.has(step)) path.moveTo(...to.at);
      else bend(path, from, to);
      drawn = step;
    }
    [from, to] = [to, next];
  }
  if (drawn < last) path.lineTo(...at);
  return path.toString();
}

function headingBetween([x0, y0]: Point, [x1, y1]: Point): Point {
  const length = hypot(x1 - x0, y1 - y0);
  return [(x1 - x0) / length, (y1 - y0) / length];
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
