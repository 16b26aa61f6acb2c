// The picture of a grid maze: its floor, and its walls in as few strokes as can be.
import { type Path, PathBuilder } from "../art/path.ts";
import { roundTo } from "../core/math.ts";
import { MAZE_THEME, type MazeStyle } from "../draw/maze-style.ts";
import type { Scene } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { type Board, cornerOf, forEachRimSide, isRim } from "../engines/maze/board.ts";
import { forEachPair, Links, neighbourOf, piecesOf, sideTowards } from "../engines/maze/graph.ts";
import type { GridMaze } from "../engines/maze/grid-maze.ts";
import { arcRadius, type Lattice } from "../engines/maze/lattice.ts";
import { distancesOf, type Passages, shortestWays } from "../engines/maze/passages.ts";
import { type Box, boxOfPoints } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { turn } from "../grid/polyline.ts";
import { layOut, solutionPath } from "./maze-layout.ts";
import { type GatePictures, puzzleScene, shadeAt } from "./scene.ts";

export function drawMaze(maze: GridMaze & GatePictures, view: View = {}): Scene {
  const { board, passages, gates } = layOut(maze);
  const themed = themeOf(view, MAZE_THEME).maze;
  // A wall as thick as a hexagon's short side would close it.
  const wallWidth = Math.min(themed.wallWidth, roundTo(board.lattice.narrowest / 2, 100));
  const style = { ...themed, wallWidth };
  const floor = style.shades.length > 0
    ? heatMap(board, passages, maze.gates[0], style.shades)
    : plainFloor(board, style.floor);
  return puzzleScene({
    frame: frameOf(board),
    view,
    layers: [
      { name: "floor", shapes: floor },
      { name: "walls", shapes: drawWalls(maze, board, passages, style) },
    ],
    gates,
    pictures: maze,
    rim: () => rimOf(board),
    solution: view.solution ? solutionPath(board, maze.solution, gates) : undefined,
  });
}

function frameOf(board: Board): Box {
  const { cells, lattice } = board;
  return cells === lattice.cells ? { x: 0, y: 0, ...lattice.extent } : boxOfPoints(rimOf(board));
}

function rimOf(board: Board): Point[] {
  const rim: Point[] = [];
  forEachRimSide(
    board,
    (cell, side) => rim.push(board.lattice.pointOf(cornerOf(board, cell, side))),
  );
  return rim;
}

/** Enough that the eye sees a gradient, and few enough that each is one large shape. */
const MOST_BANDS = 64;
/** Each band overlaps its neighbours by this much, or the paper would show between them. */
const SEAM = 0.06;

function plainFloor(board: Board, fill: string): Path[] {
  const [d] = traceBands(board, new Uint8Array(board.cells), 1);
  return [{ type: "path", d, fill }];
}

/** Shades each cell by its distance from the entrance. */
function heatMap(board: Board, passages: Passages, entrance: number, shades: string[]): Path[] {
  const tree = shortestWays(board, passages, entrance);
  const distanceByCell = distancesOf(tree, tree.scratch), bandByCell = new Uint8Array(board.cells);
  const steps = distanceByCell.reduce((most, distance) => Math.max(most, distance)) + 1;
  const bands = Math.min(steps, MOST_BANDS);
  distanceByCell.forEach((distance, cell) =>
    bandByCell[cell] = Math.floor(distance * bands / steps)
  );
  return traceBands(board, bandByCell, bands).map((d, band) => {
    const color = shadeAt(shades, band / Math.max(1, bands - 1));
    return { type: "path", d, fill: color, stroke: color, strokeWidth: SEAM };
  });
}

/** The path data that outlines each band's cells. */
function traceBands(board: Board, bandByCell: ArrayLike<number>, bands: number): string[] {
  const { cells, sides, lattice } = board;
  const pens = Array.from({ length: bands }, () => new Pen(lattice));
  const tracedSidesByCell = new Uint8Array(cells);
  const isTraced = (cell: number, side: number): boolean =>
    (tracedSidesByCell[cell] & 1 << side) !== 0;
  const isBorder = (cell: number, side: number): boolean => {
    const other = neighbourOf(board, cell, side);
    return other === cell ? isRim(board, cell, side) : bandByCell[other] !== bandByCell[cell];
  };
  const traceFrom = (cell: number, side: number, pen: Pen): void => {
    pen.moveTo(cornerOf(board, cell, side));
    while (!isTraced(cell, side)) {
      tracedSidesByCell[cell] |= 1 << side;
      pen.lineTo(cornerOf(board, cell, side + 1));
      // Swing round the corner, through the band's own cells, to the next side on its border.
      for (side = (side + 1) % sides; !isBorder(cell, side); side = (side + 1) % sides) {
        const other = neighbourOf(board, cell, side);
        if (other !== cell) side = sideTowards(board, other, cell);
        cell = other;
      }
    }
    pen.close();
  };
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++) {
      if (isTraced(cell, side) || !isBorder(cell, side)) continue;
      traceFrom(cell, side, pens[bandByCell[cell]]);
    }
  }
  return pens.map(String);
}

/** One path for each colour of wall. */
function drawWalls(maze: GridMaze, board: Board, passages: Passages, style: MazeStyle): Path[] {
  const { lattice } = board;
  // Here a link is a wall, and joins two corners.
  const noWalls = (): Links => new Links(lattice.corners, lattice.cornerSides);
  const inner = noWalls(), rim = style.colorBy === "branch" ? noWalls() : inner;
  const isGate = (cell: number, side: number): boolean =>
    maze.gates.some((gate, index) => gate === cell && maze.gateSides[index] === side);
  const build = (walls: Links, cell: number, side: number): void =>
    walls.join(cornerOf(board, cell, side), cornerOf(board, cell, side + 1));
  // `forEachPair` sees each side from its lower cell.
  const openSidesByCell = new Uint8Array(board.cells);
  passages.forEach((a, b) => {
    const cell = Math.min(a, b);
    openSidesByCell[cell] |= 1 << sideTowards(board, cell, Math.max(a, b));
  });
  forEachPair(
    board,
    (cell, _, side) => openSidesByCell[cell] & 1 << side || build(inner, cell, side),
  );
  forEachRimSide(board, (cell, side) => isGate(cell, side) || build(rim, cell, side));
  const look = { strokeWidth: style.wallWidth, sharp: maze.grid === "square" };
  return [
    ...strokeInColors(lattice, inner, style.colorBy === "none" ? [style.wall] : style.palette),
    ...rim === inner ? [] : strokeInColors(lattice, rim, [style.wall]),
  ].map((path) => ({ ...path, ...look }));
}

/** Walls that touch share a colour. This uses up `walls`. */
function strokeInColors(lattice: Lattice, walls: Links, colors: readonly string[]): Path[] {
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
  return pens.map((pen, index): Path => ({
    type: "path",
    d: pen.toString(),
    stroke: colors[index],
  }))
    .filter(({ d }) => d !== "");
}

/** Numbers the connected pieces of wall from the largest, so that large ones differ in colour. */
function rankBySize(walls: Links): (corner: number) => number {
  const pieces = piecesOf(walls);
  const roots = pieces.roots((root) => walls.degreeByCell[root] > 0);
  const rankByRoot = new Map(roots.map((root, rank) => [root, rank]));
  return (corner) => rankByRoot.get(pieces.rootOf(corner))!;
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

/** Draws along a grid's sides from corner to corner, and merges those on one line or one circle. */
class Pen {
  readonly #path = new PathBuilder();
  #corner = 0;
  /** The stretch that is not yet written; its radius is 0 if it is straight. */
  #from: Point = [0, 0];
  #to: Point = this.#from;
  #radius = 0;

  constructor(private readonly lattice: Lattice) {}

  moveTo(corner: number): void {
    this.#flush();
    this.#corner = corner;
    this.#from = this.#to = this.lattice.pointOf(corner);
    this.#path.moveTo(this.#to[0], this.#to[1]);
  }

  lineTo(corner: number): void {
    const point = this.lattice.pointOf(corner);
    const radius = arcRadius(this.lattice, this.#corner, corner);
    if (radius !== this.#radius || !this.#canReach(point)) this.#flush();
    this.#corner = corner;
    this.#to = point;
    this.#radius = radius;
  }

  close(): void {
    this.#flush();
    this.#path.close();
  }

  toString(): string {
    this.#flush();
    return this.#path.toString();
  }

  #canReach(point: Point): boolean {
    if (this.#radius === 0) return Math.abs(turn(this.#from, this.#to, point)) < 1e-6;
    // Past a quarter turn, rounding an arc's ends would visibly move its middle.
    const dx = point[0] - this.#from[0], dy = point[1] - this.#from[1];
    return dx * dx + dy * dy < 2.01 * this.#radius * this.#radius;
  }

  #flush(): void {
    const from = this.#from, to = this.#to, middle = this.lattice.extent.width / 2;
    if (from === to) return;
    if (this.#radius === 0) this.#path.lineTo(to[0], to[1]);
    else this.#path.arcTo(this.#radius, turn([middle, middle], from, to) > 0, to[0], to[1]);
    this.#from = to;
  }
}
