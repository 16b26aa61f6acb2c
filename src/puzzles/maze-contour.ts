// A grid maze within its contour. The grid goes on past the maze's cells, and each plot out there is
// owned by the nearest cell. The walls between cells then run on until the contour cuts them, so
// there is no stepped rim, and no way round the end of a wall.
import { type Board, boardOf, latticeOf, middleOfSide, plotOf } from "../engines/maze/board.ts";
import { neighbourOf } from "../engines/maze/graph.ts";
import type { GridMaze } from "../engines/maze/grid-maze.ts";
import type { MazeLattice } from "../engines/maze/lattice.ts";
import { squaredDistance } from "../engines/waste.ts";
import type { Point } from "../grid/grid.ts";
import { between, distanceBetween, normalAt, spaceEvenly, turn } from "../grid/polyline.ts";
import type { Opening } from "./scene.ts";

/** Columns and rows are added in twos, so that every plot keeps its shape. */
const PADDING = 4;
const RING_STEP = 0.05;
/** The most and the least that a gate opens of the contour, in such steps. */
const GATE_STEPS = 20, LEAST_GATE_STEPS = 15;

export class Contour {
  /** The whole grid with its padding. The maze's cells lie where they do on their own board. */
  readonly board: Board;
  readonly ownerByPlot: Int32Array;
  /** The contour as lines to draw, with gaps for the gates. */
  readonly lines: Point[][];
  /** For each gate, its gap; none for a gate in the middle. */
  readonly openings: (Opening | undefined)[];
  /** False if the contour does not pass a gate's cell, as can happen deep in a notch. */
  readonly hasGates: boolean;
  readonly #edgesByRow = new Map<number, [Point, Point][]>();
  readonly #plotOf: (cell: number) => number;

  constructor(maze: GridMaze, board: Board, readonly rings: readonly Point[][]) {
    const { width, height } = maze, wide = width + 2 * PADDING;
    const lattice = latticeOf(maze.grid, { width: wide, height: height + 2 * PADDING });
    this.#plotOf = (cell) => {
      const plot = plotOf(board, cell);
      return (Math.floor(plot / width) + PADDING) * wide + plot % width + PADDING;
    };
    const [x, y] = lattice.pointOf(lattice.cornerOf(PADDING * wide + PADDING, 0));
    const [ownX, ownY] = board.lattice.pointOf(board.lattice.cornerOf(0, 0));
    this.board = boardOf(shifted(lattice, [ownX - x, ownY - y]));
    this.ownerByPlot = this.#findOwners(maze, board.cells);
    for (const ring of rings) ring.forEach((to, at) => this.#index(ring.at(at - 1)!, to));

    const outer = spaceEvenly([...rings[0], rings[0][0]], RING_STEP).slice(1);
    const gaps = maze.gates.map((cell, index) => {
      const side = maze.gateSides[index];
      return side === null
        ? undefined
        : this.#gapFor(cell, middleOfSide(board, cell, side).at, outer);
    });
    this.hasGates = gaps.every((gap, index) => gap !== undefined || maze.gateSides[index] === null);
    this.openings = gaps.map((gap) => gap && openingOf(outer[gap[0]], outer[gap[1]]));
    const holes = rings.slice(1).map((ring) => [...ring, ring[0]]);
    this.lines = [...linesBetween(outer, gaps.filter((gap) => gap !== undefined)), ...holes];
  }

  #covers([x, y]: Point): boolean {
    let isWithin = false;
    for (const [a, b] of this.#edgesByRow.get(Math.floor(y)) ?? []) {
      if (a[1] > y !== b[1] > y && turn(a, b, [x, y]) > 0 === b[1] > a[1]) isWithin = !isWithin;
    }
    return isWithin;
  }

  /** The parts of a short line that lie within the contour. A whole one has the same two points. */
  clip(from: Point, to: Point): [Point, Point][] {
    const cuts = new Set([0, 1]), last = Math.max(from[1], to[1]);
    for (let row = Math.floor(Math.min(from[1], to[1])); row <= last; row++) {
      for (const [a, b] of this.#edgesByRow.get(row) ?? []) {
        const before = turn(a, b, from), after = turn(a, b, to);
        if (before * after >= 0 || turn(from, to, a) * turn(from, to, b) > 0) continue;
        cuts.add(before / (before - after));
      }
    }
    const points = [...cuts].sort((a, b) => a - b)
      .map((cut) => cut === 0 ? from : cut === 1 ? to : between(from, to, cut));
    return points.slice(1).map((point, index): [Point, Point] => [points[index], point])
      .filter(([a, b]) => this.#covers(between(a, b, 0.5)));
  }

  #index(a: Point, b: Point): void {
    for (let row = Math.floor(Math.min(a[1], b[1])); row <= Math.max(a[1], b[1]); row++) {
      if (!this.#edgesByRow.has(row)) this.#edgesByRow.set(row, []);
      this.#edgesByRow.get(row)!.push([a, b]);
    }
  }

  /** Spreads from the cells. The gates go first, so that each has the plots before it. */
  #findOwners({ gates }: GridMaze, cells: number): Int32Array {
    const { board } = this, ownerByPlot = new Int32Array(board.cells).fill(-1);
    const queue = [...gates, ...new Uint8Array(cells).keys()].map(this.#plotOf);
    for (let cell = 0; cell < cells; cell++) ownerByPlot[this.#plotOf(cell)] = cell;
    for (const plot of queue) {
      for (let side = 0; side < board.sides; side++) {
        const next = neighbourOf(board, plot, side);
        if (ownerByPlot[next] !== -1) continue;
        ownerByPlot[next] = ownerByPlot[plot];
        queue.push(next);
      }
    }
    return ownerByPlot;
  }

  /** The first and last point of the stretch that opens into a cell alone, nearest to `target`. */
  #gapFor(cell: number, target: Point, ring: readonly Point[]): [number, number] | undefined {
    const isOwn = ring.map((point) =>
      distanceBetween(point, target) < PADDING &&
      this.ownerByPlot[this.#plotAt(point, this.#plotOf(cell))] === cell
    );
    let best: [number, number] | undefined, least = Infinity;
    for (let first = 0; first < ring.length; first++) {
      let steps = -1;
      while (steps < GATE_STEPS && isOwn[(first + steps + 1) % ring.length]) steps++;
      if (steps < LEAST_GATE_STEPS) continue;
      const last = (first + steps) % ring.length, span = distanceBetween(ring[first], ring[last]);
      // Round a sharp tip, a long stretch may make a narrow gap.
      const cost = distanceBetween(between(ring[first], ring[last], 0.5), target) - 3 * span;
      if (cost < least) [best, least] = [[first, last], cost];
    }
    return best;
  }

  /** Walks from a plot to the one that holds a point, which is the one with the nearest centre. */
  #plotAt(point: Point, plot: number): number {
    const { board } = this;
    const away = (plot: number): number => squaredDistance(board.lattice.centreOf(plot), point);
    for (let side = 0; side < board.sides; side++) {
      const next = neighbourOf(board, plot, side);
      if (away(next) < away(plot)) return this.#plotAt(point, next);
    }
    return plot;
  }
}

function shifted(lattice: MazeLattice, [across, down]: Point): MazeLattice {
  const shift = ([x, y]: Point): Point => [x + across, y + down];
  return {
    ...lattice,
    centreOf: (cell) => shift(lattice.centreOf(cell)),
    placeOf: (position) => shift(lattice.placeOf(position)),
    cornerOf: (cell, side) => lattice.cornerOf(cell, side),
    pointOf: (corner) => shift(lattice.pointOf(corner)),
  };
}

/** The outer ring runs clockwise, so the inside is to its right. */
function openingOf(from: Point, to: Point): Opening {
  return { at: between(from, to, 0.5), inward: normalAt([from, to], 0) };
}

/** From the end of each gap to the start of the next. */
function linesBetween(ring: readonly Point[], gaps: [number, number][]): Point[][] {
  if (gaps.length === 0) return [[...ring, ring[0]]];
  return gaps.map(([, start], index) => {
    const [end] = gaps[(index + 1) % gaps.length];
    return [...ring, ...ring].slice(start, (end < start ? end + ring.length : end) + 1);
  });
}
