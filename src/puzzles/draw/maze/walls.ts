import type { Path } from "../../../art/path.ts";
import { type Board, cornerOf, forEachRimSide } from "../../../engines/maze/board.ts";
import { forEachPair, Links, neighbourOf } from "../../../engines/maze/graph.ts";
import type { Lattice } from "../../../engines/maze/lattice.ts";
import type { GridMaze } from "../../../engines/maze/grid-maze.ts";
import { Pieces } from "../../../engines/maze/pieces.ts";
import { Pen } from "./pen.ts";
import type { MazeStyle } from "../../../draw/maze-style.ts";

/** One path for each colour of wall. */
export function drawWalls(maze: GridMaze, board: Board, open: Links, style: MazeStyle): Path[] {
  const { lattice } = board;
  // Here a link is a wall, and joins two corners.
  const noWalls = (): Links => new Links(lattice.corners, lattice.cornerSides);
  const inner = noWalls(), rim = style.colorBy === "branch" ? noWalls() : inner;
  const isGate = (cell: number, side: number): boolean =>
    maze.gates.some((gate, index) => gate === cell && maze.gateSides[index] === side);
  const build = (walls: Links, cell: number, side: number): void =>
    walls.join(cornerOf(board, cell, side), cornerOf(board, cell, side + 1));
  forEachPair(board, (cell, other, side) => open.has(cell, other) || build(inner, cell, side));
  forEachRimSide(board, (cell, side) => isGate(cell, side) || build(rim, cell, side));
  const strokes = [
    ...strokeInColors(lattice, inner, style.colorBy === "none" ? [style.wall] : style.palette),
    ...rim === inner ? [] : strokeInColors(lattice, rim, [style.wall]),
  ];
  const look = { strokeWidth: style.wallWidth, sharp: maze.grid === "square" };
  return strokes.filter(({ d }) => d !== "").map((stroke) => ({
    type: "path",
    ...stroke,
    ...look,
  }));
}

/** Walls that touch share a colour. This uses up `walls`. */
function strokeInColors(
  lattice: Lattice,
  walls: Links,
  colors: readonly string[],
): { d: string; stroke: string }[] {
  const pens = colors.map(() => new Pen(lattice));
  const rankOf = colors.length === 1 ? (): number => 0 : rankBySize(walls);
  const { degreeByCell: degreeByCorner } = walls;
  // A line must end at every corner where an odd number of walls meet, so starting at those gives
  // the fewest lines. Only closed loops are left after that.
  for (const startsAt of [0b1, 0b111]) {
    for (let corner = 0; corner < walls.cells; corner++) {
      while ((degreeByCorner[corner] & startsAt) !== 0) {
        follow(walls, corner, pens[rankOf(corner) % pens.length]);
      }
    }
  }
  return pens.map((pen, index) => ({ d: pen.toString(), stroke: colors[index] }));
}

/** Numbers the connected pieces of wall from the largest, so that large ones differ in colour. */
function rankBySize(walls: Links): (corner: number) => number {
  const pieces = new Pieces(walls.cells);
  forEachPair(walls, (a, b) => pieces.join(a, b));
  const heads = pieces.heads((head) => walls.degreeByCell[head] > 0);
  const rankByHead = new Map(heads.map((head, rank) => [head, rank]));
  return (corner) => rankByHead.get(pieces.headOf(corner))!;
}

/** Draws and removes walls until there is none to go on with, keeping straight on where it can. */
function follow(walls: Links, corner: number, pen: Pen): void {
  pen.moveTo(corner);
  for (let step = 0; walls.degreeByCell[corner] > 0; corner += step) {
    // Along a line or a ring, corners are numbered in even steps.
    if (!walls.has(corner, corner + step)) step = neighbourOf(walls, corner, 0) - corner;
    walls.part(corner, corner + step);
    pen.lineTo(corner + step);
  }
}
