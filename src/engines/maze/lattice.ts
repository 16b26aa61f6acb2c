// Where the cells of a whole grid lie. The circle grid is in rings.ts.
import { roundTo } from "../../core/math.ts";
import { OUTWARD } from "../../grid/directions.ts";
import { contains, type Point, type Size } from "../../grid/grid.ts";
import type { Graph } from "./graph.ts";

/** A whole grid: its graph, and where its cells lie. A corridor is about one unit wide. */
export interface MazeLattice extends Graph {
  /** The shortest side of any cell. */
  narrowest: number;
  /** Corners are numbered from 0 up to this. */
  corners: number;
  /** The most sides that meet at a corner. */
  cornerSides: number;
  /** The columns and rows that were asked for. */
  size: Size;
  /** The picture's size, from the origin. */
  extent: Size;
  centreOf(cell: number): Point;
  /** Where a position that an author gives in cells lies in the picture. */
  placeOf(position: Point): Point;
  /**
   * Where a side starts; it ends where the next one starts, going clockwise. A cell with fewer
   * sides than the most has some that start and end at the same corner.
   */
  cornerOf(cell: number, side: number): number;
  pointOf(corner: number): Point;
  /** On a round grid, the ring about the picture's middle that a corner lies on. */
  radiusOf?(corner: number): number;
}

/** The radius of the side between two corners, or 0 if it is straight. */
export function arcRadius(lattice: MazeLattice, from: number, to: number): number {
  const radius = lattice.radiusOf?.(from) ?? 0;
  return radius === lattice.radiusOf?.(to) ? radius : 0;
}

// The grids that repeat in rows: squares, hexagons and triangles. Each is a table of its two kinds
// of cell. Corners lie on numbered levels, at whole numbers of half steps from the left:
//
//   level 0     1   3   5        a hexagon in column 1, row 0
//   level 1   0   2   4   6      has the corners 3, 4, 4, 3, 2, 2
//   level 2   0   2   4   6      on the levels   0, 1, 2, 3, 2, 1
//   level 3     1   3   5

interface CellShape {
  /** Clockwise, as half steps and levels from the top left of the cell's place. */
  corners: Point[];
  /** For each side, the columns and rows to the cell across it. */
  steps: readonly Point[];
}

export interface Tiling {
  shapes: [CellShape, CellShape];
  /** Whether the shapes alternate along a row, as well as from row to row. */
  isChequered: boolean;
  /** The half steps from one column to the next, and the levels from one row to the next. */
  pitch: Point;
  halfStep: number;
  heightOf(level: number): number;
  /** 1 if a level's corners lie at odd numbers of half steps. */
  shiftOf(level: number): number;
  narrowest: number;
}

const ROOT_THIRD = Math.sqrt(1 / 3);
/** Two shapes, each in a first, middle or last column and row. */
const PATTERNS = 2 * 3 * 3;

const SQUARE_CELL: CellShape = {
  corners: [[0, 0], [2, 0], [2, 1], [0, 1]],
  steps: OUTWARD,
};

export const SQUARES: Tiling = {
  shapes: [SQUARE_CELL, SQUARE_CELL],
  isChequered: false,
  pitch: [2, 1],
  halfStep: 0.5,
  heightOf: (level) => level,
  shiftOf: () => 0,
  narrowest: 1,
};

/** Points up; odd rows lie half a cell to the right. */
export const HEXAGONS: Tiling = {
  shapes: [{
    corners: [[1, 0], [2, 1], [2, 2], [1, 3], [0, 2], [0, 1]],
    steps: [[0, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
  }, {
    corners: [[2, 0], [3, 1], [3, 2], [2, 3], [1, 2], [1, 1]],
    steps: [[1, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [0, -1]],
  }],
  isChequered: false,
  pitch: [2, 2],
  halfStep: 0.5,
  heightOf: (level) => (level + (level >> 1)) * ROOT_THIRD / 2,
  shiftOf: (level) => ((level + 3) >> 1) & 1,
  narrowest: ROOT_THIRD,
};

/** The first cell points up. */
export const TRIANGLES: Tiling = {
  shapes: [
    { corners: [[1, 0], [2, 1], [0, 1]], steps: [[1, 0], [0, 1], [-1, 0]] },
    { corners: [[0, 0], [2, 0], [1, 1]], steps: [[0, -1], [1, 0], [-1, 0]] },
  ],
  isChequered: true,
  pitch: [1, 1],
  halfStep: ROOT_THIRD,
  heightOf: (level) => level,
  shiftOf: (level) => (level + 1) & 1,
  narrowest: 2 * ROOT_THIRD,
};

/** `width` columns by `height` rows of cells, numbered row by row. */
export class TiledLattice implements MazeLattice {
  readonly cells: number;
  readonly sides: number;
  readonly corners: number;
  readonly cornerSides: number;
  readonly narrowest: number;
  readonly extent: Size;
  readonly steps: Int16Array;
  readonly firstStepByCell: Uint8Array;
  readonly #cornersPerLevel: number;
  /** Each shape's centre, from the top left of the cell's place. */
  readonly #middles: Point[];

  constructor(private readonly tiling: Tiling, readonly size: Size) {
    const { shapes, pitch, halfStep, heightOf } = tiling;
    const reach = (axis: number): number =>
      Math.max(...shapes[1].corners.map((corner) => corner[axis]));
    const lastStep = (size.width - 1) * pitch[0] + reach(0);
    const lastLevel = (size.height - 1) * pitch[1] + reach(1);
    this.cells = size.width * size.height | 0;
    this.sides = shapes[0].steps.length;
    this.#cornersPerLevel = (lastStep >> 1) + 1;
    this.corners = this.#cornersPerLevel * (lastLevel + 1);
    this.cornerSides = 2 * this.sides / (this.sides - 2);
    this.narrowest = tiling.narrowest;
    this.extent = { width: lastStep * halfStep, height: heightOf(lastLevel) };
    this.#middles = shapes.map(({ corners }) => [
      corners.reduce((sum, [step]) => sum + step * halfStep, 0) / corners.length,
      corners.reduce((sum, [, level]) => sum + heightOf(level), 0) / corners.length,
    ]);
    this.steps = new Int16Array(PATTERNS * this.sides);
    this.firstStepByCell = new Uint8Array(this.cells);
    for (let row = 0; row < size.height; row++) this.#linkRow(row);
  }

  centreOf(cell: number): Point {
    const { pitch, halfStep, heightOf } = this.tiling;
    const row = (cell / this.size.width) | 0, column = cell - row * this.size.width;
    const middle = this.#middles[this.#shapeAt(column, row)];
    const x = column * pitch[0] * halfStep + middle[0], y = heightOf(row * pitch[1]) + middle[1];
    return [roundTo(x, 1000), roundTo(y, 1000)];
  }

  placeOf([column, row]: Point): Point {
    const { width, height } = this.size;
    return this.centreOf(Math.min(row, height - 1) * width + Math.min(column, width - 1));
  }

  cornerOf(cell: number, side: number): number {
    const { shapes, pitch } = this.tiling;
    const row = (cell / this.size.width) | 0, column = cell - row * this.size.width;
    const corner = shapes[this.#shapeAt(column, row)].corners[side];
    const step = column * pitch[0] + corner[0], level = row * pitch[1] + corner[1];
    return level * this.#cornersPerLevel + (step >> 1);
  }

  pointOf(corner: number): Point {
    const { halfStep, heightOf, shiftOf } = this.tiling;
    const level = (corner / this.#cornersPerLevel) | 0;
    const step = 2 * (corner - level * this.#cornersPerLevel) + shiftOf(level);
    return [step * halfStep, heightOf(level)];
  }

  #shapeAt(column: number, row: number): number {
    return (this.tiling.isChequered ? column + row : row) & 1;
  }

  /** Cells share steps if they have the same shape and lie on the same edges of the grid. */
  #linkRow(row: number): void {
    const { sides, steps, firstStepByCell, size: { width, height } } = this;
    const first = row * width;
    if (row > 2 && row < height - 1) {
      firstStepByCell.copyWithin(first, first - 2 * width, first - width);
      return;
    }
    for (const column of [0, 1, 2, width - 1].filter((column) => column < width)) {
      const shape = this.#shapeAt(column, row);
      const pattern = (shape * 3 + edgeOf(column, width)) * 3 + edgeOf(row, height);
      firstStepByCell[first + column] = pattern * sides;
      this.tiling.shapes[shape].steps.forEach(([across, down], side) => {
        const isWithin = contains(this.size, [column + across, row + down]);
        steps[pattern * sides + side] = isWithin ? down * width + across : 0;
      });
    }
    for (let cell = first + 3; cell < first + width - 1; cell++) {
      firstStepByCell[cell] = firstStepByCell[cell - 2];
    }
  }
}

/** 0 for the first of `count`, 2 for the last, and 1 between. */
function edgeOf(index: number, count: number): number {
  return index === 0 ? 0 : index === count - 1 ? 2 : 1;
}
