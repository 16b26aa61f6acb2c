// Finds what on a map deserves a name, and the line that each name should follow.
import type { Ground, Look } from "../../art/ground.ts";
import { cosOfTurns, sinOfTurns } from "../../core/math.ts";
import { cheapestStepsTo, distancesToBorder } from "../../grid/distance.ts";
import { type Grid, type Point, pointOf } from "../../grid/grid.ts";
import { distanceBetween, smoothed, spaceEvenly } from "../../grid/polyline.ts";
import { findRegions } from "../../grid/regions.ts";
import { findWaters, LAKE, SEA } from "./drainage.ts";
import { grainOf } from "./mesh.ts";

export type LandmarkKind =
  | "sea"
  | "gulf"
  | "strait"
  | "lake"
  | "range"
  | "wood"
  | "waste"
  | "marsh";

/** Where a name belongs, in the SVG's units. */
export interface Spine {
  /** Runs along the middle of what is named. */
  line: Point[];
  /** How far that reaches on either side of the line. */
  spread: number;
}

export interface Landmark extends Spine {
  kind: LandmarkKind;
}

/** What a square of the survey holds. */
const COVERS = ["open", "sea", "lake", "range", "wood", "waste", "marsh"] as const;
type Cover = typeof COVERS[number];

const COVER_BY_LOOK: Partial<Record<Look, Cover>> = {
  mountain: "range",
  snow: "range",
  forest: "wood",
  sand: "waste",
  steppe: "waste",
  marsh: "marsh",
};

/** The least area and half-width, in grains, and how many a map of the usual size may have. */
const REGIONS: [kind: Cover & LandmarkKind, area: number, depth: number, most: number][] = [
  ["range", 22, 0, 3],
  ["lake", 13, 0, 2],
  ["wood", 45, 1.5, 2],
  ["waste", 60, 2.4, 1],
  ["marsh", 45, 1.5, 1],
];
const RAYS = 16;
/** In grains: how far a gulf's shores may lie from its middle, and two gulfs from each other. */
const GULF_REACH = 10, GULF_GAP = 13;

/** The ground in squares one grain wide, which takes about the same time on any map. */
export class LandmarkFinder {
  readonly #grid: Grid<Uint8Array>;
  readonly #step: number;
  /** From each square to another cover. */
  readonly #depths: Float32Array;

  constructor(readonly ground: Ground) {
    const step = this.#step = grainOf(ground), waters = findWaters(ground);
    const width = Math.max(1, Math.floor(ground.width / step));
    const height = Math.max(1, Math.floor(ground.height / step));
    const covers = ground.legend.map(({ look = "plain" }) =>
      COVERS.indexOf(COVER_BY_LOOK[look] ?? "open")
    );
    const cells = new Uint8Array(width * height).map((_, square) => {
      const cell = this.#cellOf(square % width, Math.floor(square / width));
      if (waters[cell] === SEA) return COVERS.indexOf("sea");
      return waters[cell] === LAKE ? COVERS.indexOf("lake") : covers[ground.cells[cell]];
    });
    this.#grid = { width, height, cells };
    this.#depths = distancesToBorder(this.#grid);
  }

  /** Within each kind, from the greatest down. */
  landmarks(): Landmark[] {
    const plenty = Math.min(this.#step, 3);
    const regions = REGIONS.flatMap(([kind, area, depth, most]) => {
      const found = findRegions(this.#grid, COVERS.map((cover) => cover === kind));
      return found.bySize().map((region) => found.cellsOf(region))
        .filter((squares) =>
          squares.length >= area && squares.some((square) => this.#depths[square] >= depth)
        )
        .slice(0, Math.round(most * plenty))
        .map((squares) => ({ kind, ...this.#spineOf(squares, this.#depths) }));
    });
    return [...this.#seas(), ...regions, ...this.#gulfs().slice(0, Math.round(3 * plenty))];
  }

  /** The spine of the largest piece of some cells, such as a realm's. */
  spineOfCells(cells: readonly number[]): Spine | undefined {
    const { width, height } = this.#grid, isHeld = new Uint8Array(this.ground.cells.length);
    for (const cell of cells) isHeld[cell] = 1;
    const mask = this.#grid.cells.map((_, square) =>
      isHeld[this.#cellOf(square % width, Math.floor(square / width))]
    );
    const grid = { width, height, cells: mask }, pieces = findRegions(grid, [false, true]);
    if (pieces.count === 0) return undefined;
    return this.#spineOf(pieces.cellsOf(pieces.largest), distancesToBorder(grid));
  }

  #cellOf(column: number, row: number): number {
    const { ground: { width, height } } = this;
    const x = Math.min(width - 1, Math.floor((column + 0.5) * this.#step));
    return Math.min(height - 1, Math.floor((row + 0.5) * this.#step)) * width + x;
  }

  #positionOf([column, row]: Point): Point {
    return [(column + 0.5) * this.#step, (row + 0.5) * this.#step];
  }

  /** The way from one end of a region to the other that keeps furthest from its edges. */
  #spineOf(squares: Int32Array, depths: Float32Array): Spine {
    const grid = this.#grid, costs = new Int8Array(grid.cells.length).fill(-1);
    const furthestFrom = (from: number): number => {
      const point = pointOf(grid, from),
        away = (square: number): number => distanceBetween(point, pointOf(grid, square));
      return squares.reduce((best, square) => away(square) > away(best) ? square : best);
    };
    const depthAt = (square: number): number => Math.min(depths[square], this.#fromEdge(square));
    const deepest = squares.reduce((most, square) => Math.max(most, depthAt(square)), 0);
    for (const square of squares) {
      costs[square] = 1 + Math.round(8 * (1 - depthAt(square) / deepest));
    }
    const start = furthestFrom(squares[0]), end = furthestFrom(start);
    const next = cheapestStepsTo(end, { ...grid, cells: costs }), way = [start];
    while (way.at(-1) !== end) way.push(next[way.at(-1)!]);
    const line = smoothed(way.map((square) => this.#positionOf(pointOf(grid, square))), 12);
    return { line: spaceEvenly(line, 2.5 * this.#step), spread: deepest * this.#step };
  }

  #fromEdge(square: number): number {
    const { width, height } = this.#grid, x = square % width, y = (square - x) / width;
    return 0.5 + Math.min(x, y, width - 1 - x, height - 1 - y);
  }

  #seaSquares(): number[] {
    const { cells } = this.#grid, sea = COVERS.indexOf("sea");
    return [...cells.keys()].filter((square) => cells[square] === sea);
  }

  /** The widest stretch of open water in the map's north, and the widest in its south. */
  #seas(): Landmark[] {
    const { width, height, cells } = this.#grid, reach = Math.round(width / 8);
    const roomAt = (square: number): number => {
      if (square % width < reach || square % width >= width - reach) return 0;
      const depths = [-reach, 0, reach].map((dx) =>
        cells[square + dx] === cells[square] ? this.#depths[square + dx] : 0
      );
      return Math.min(...depths, 1.5 * this.#fromEdge(square));
    };
    const open = this.#seaSquares().map((square) => ({
      at: pointOf(this.#grid, square),
      room: roomAt(square),
    }))
      .filter(({ room }) => room >= width / 40).sort((a, b) => b.room - a.room);
    const second = open.find(({ at }) => Math.abs(at[1] - open[0].at[1]) > height / 2);
    return [open[0], second].filter((sea) => sea !== undefined).map(({ at: [x, y], room }) => ({
      kind: "sea",
      line: [Math.max(0, x - 2.5 * reach), x, Math.min(width - 1, x + 2.5 * reach)].map((column) =>
        this.#positionOf([column, y])
      ),
      spread: Math.min(room, height / 6) * this.#step,
    }));
  }

  /** Water with land on most sides. It is a strait where it opens to the sea at both ends. */
  #gulfs(): Landmark[] {
    const { width, height, cells } = this.#grid, sea = COVERS.indexOf("sea");
    const rays = Array.from(
      { length: RAYS },
      (_, ray) => [cosOfTurns(ray / RAYS), sinOfTurns(ray / RAYS)],
    );
    const lookFrom = ([x, y]: Point): number[] =>
      rays.map(([dx, dy]) => {
        for (let far = 1; far < GULF_REACH; far++) {
          const column = Math.round(x + far * dx), row = Math.round(y + far * dy);
          if (column < 0 || row < 0 || column >= width || row >= height) break;
          if (cells[row * width + column] !== sea) return far;
        }
        return GULF_REACH;
      });
    const bays = this.#seaSquares()
      .filter((square) =>
        this.#depths[square] >= 1.4 && this.#depths[square] < GULF_REACH / 2 && square % 2 === 0
      )
      .map((square) => {
        const at = pointOf(this.#grid, square), sights = lookFrom(at), depth = this.#depths[square];
        const shut = sights.filter((far) => far < GULF_REACH).length / RAYS;
        return { at, sights, depth, shut, score: depth * shut * shut };
      }).filter(({ shut }) => shut > 0.6).sort((a, b) => b.score - a.score);
    const chosen: typeof bays = [];
    for (const bay of bays) {
      if (chosen.every(({ at }) => distanceBetween(at, bay.at) > GULF_GAP)) chosen.push(bay);
    }
    return chosen.map(({ at: [x, y], sights, depth }) => {
      const chords = sights.slice(0, RAYS / 2).map((far, ray) => far + sights[ray + RAYS / 2]);
      const longest = chords.indexOf(Math.max(...chords)), [dx, dy] = rays[longest];
      const reach = Math.min(5, this.#fromEdge(y * width + x) - 0.5);
      const ends = [
        -Math.min(reach, sights[longest + RAYS / 2] - 1),
        0,
        Math.min(reach, sights[longest] - 1),
      ];
      return {
        kind: chords[longest] === 2 * GULF_REACH ? "strait" : "gulf",
        line: ends.map((far) => this.#positionOf([x + far * dx, y + far * dy])),
        spread: depth * this.#step,
      };
    });
  }
}
