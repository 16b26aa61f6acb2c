// Finds what on a map deserves a name, and the line that each name should follow.
import type { Ground, Look } from "../../art/ground.ts";
import { cosOfTurns, sinOfTurns } from "../../core/math.ts";
import { cheapestStepsTo, distancesToBorder } from "../../grid/distance.ts";
import { cellNear, cellsToFrame } from "../../grid/fields.ts";
import { cellAt, type Grid, type Point, pointOf } from "../../grid/grid.ts";
import { distanceBetween, smoothed, spaceEvenly } from "../../grid/polyline.ts";
import { findPatches, findRegions } from "../../grid/regions.ts";
import { grainOf } from "./mesh.ts";
import { LAKE, SEA, watersOf } from "./waters.ts";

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

/** What a square holds. */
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
const SEA_COVER = COVERS.indexOf("sea"), LAKE_COVER = COVERS.indexOf("lake");
/** The ways in which a gulf is looked round. */
const RAYS = Array.from({ length: 16 }, (_, ray) => [cosOfTurns(ray / 16), sinOfTurns(ray / 16)]);
/** In grains: how far a gulf's shores may lie from its middle, and two gulfs from each other. */
const GULF_REACH = 10, GULF_GAP = 13;

/** A square of sea, and how far it is from there to land along each ray. */
interface Bay {
  at: Point;
  sights: number[];
  depth: number;
  score: number;
}

/** It reads the ground in squares one grain wide, which takes about the same time on any map. */
export class LandmarkFinder {
  readonly #grid: Grid<Uint8Array>;
  readonly #step: number;
  /** The cell of the ground that stands for each square. */
  readonly #cellBySquare: Int32Array;
  /** From each square to another cover. */
  readonly #depths: Float32Array;

  constructor(readonly ground: Ground) {
    const step = this.#step = grainOf(ground), waters = watersOf(ground);
    const width = Math.max(1, Math.floor(ground.width / step));
    const height = Math.max(1, Math.floor(ground.height / step));
    const covers = ground.legend.map(({ look = "plain" }) =>
      COVERS.indexOf(COVER_BY_LOOK[look] ?? "open")
    );
    const cells = new Uint8Array(width * height);
    this.#cellBySquare = new Int32Array(cells.length);
    for (let row = 0, square = 0; row < height; row++) {
      for (let column = 0; column < width; column++, square++) {
        const cell = cellNear(ground, (column + 0.5) * step, (row + 0.5) * step);
        const inland = waters[cell] === LAKE ? LAKE_COVER : covers[ground.cells[cell]];
        cells[square] = waters[cell] === SEA ? SEA_COVER : inland;
        this.#cellBySquare[square] = cell;
      }
    }
    this.#grid = { width, height, cells };
    this.#depths = distancesToBorder(this.#grid);
  }

  /** Within each kind, from the greatest down. */
  landmarks(): Landmark[] {
    const plenty = Math.min(this.#step, 3), { cells } = this.#grid, depths = this.#depths;
    const patches = findPatches(this.#grid),
      bySize = patches.bySize().map((it) => patches.cellsOf(it));
    const regions = REGIONS.flatMap(([kind, area, depth, most]) =>
      bySize.filter((squares) =>
        COVERS[cells[squares[0]]] === kind && squares.length >= area &&
        squares.some((square) => depths[square] >= depth)
      ).slice(0, Math.round(most * plenty))
        .map((squares) => ({ kind, ...this.#spineOf(squares, depths) }))
    );
    return [...this.#seas(), ...regions, ...this.#gulfs().slice(0, Math.round(3 * plenty))];
  }

  /** The spine of the largest piece of some cells, such as a realm's. */
  spineOfCells(cells: readonly number[]): Spine | undefined {
    const { width, height } = this.#grid, isHeld = new Uint8Array(this.ground.cells.length);
    for (const cell of cells) isHeld[cell] = 1;
    const mask = new Uint8Array(width * height);
    for (let square = 0; square < mask.length; square++) {
      mask[square] = isHeld[this.#cellBySquare[square]];
    }
    const grid = { width, height, cells: mask }, pieces = findRegions(grid, [false, true]);
    if (pieces.count === 0) return undefined;
    return this.#spineOf(pieces.cellsOf(pieces.largest), distancesToBorder(grid));
  }

  #positionOf([column, row]: Point): Point {
    return [(column + 0.5) * this.#step, (row + 0.5) * this.#step];
  }

  /** The way from one end of a region to the other that keeps furthest from its edges. */
  #spineOf(squares: Int32Array, depths: Float32Array): Spine {
    const grid = this.#grid, costs = new Int8Array(grid.cells.length).fill(-1);
    const depthAt = (square: number): number => Math.min(depths[square], this.#fromEdge(square));
    let deepest = 0;
    for (let at = 0; at < squares.length; at++) deepest = Math.max(deepest, depthAt(squares[at]));
    for (let at = 0; at < squares.length; at++) {
      costs[squares[at]] = 1 + Math.round(8 * (1 - depthAt(squares[at]) / deepest));
    }
    const start = furthestOf(grid, squares, squares[0]), end = furthestOf(grid, squares, start);
    const next = cheapestStepsTo(end, { ...grid, cells: costs }), way = [start];
    while (way.at(-1) !== end) way.push(next[way.at(-1)!]);
    const curve = smoothed(way.map((square) => this.#positionOf(pointOf(grid, square))), 12);
    const line = spaceEvenly(curve, 2.5 * this.#step);
    return { line, spread: deepest * this.#step };
  }

  #fromEdge(square: number): number {
    return 0.5 + cellsToFrame(this.#grid, square);
  }

  /** The widest stretch of open water in the map's north, and the widest in its south. */
  #seas(): Landmark[] {
    const grid = this.#grid, { width, height, cells } = grid, reach = Math.round(width / 8);
    const rooms = new Float64Array(cells.length);
    const depthAt = (square: number): number =>
      cells[square] === SEA_COVER ? this.#depths[square] : 0;
    for (let square = 0; square < cells.length; square++) {
      if (square % width < reach || square % width >= width - reach) continue;
      const depth = Math.min(depthAt(square - reach), depthAt(square), depthAt(square + reach));
      const room = Math.min(depth, 1.5 * this.#fromEdge(square));
      if (room >= width / 40) rooms[square] = room;
    }
    const seas: Landmark[] = [];
    while (seas.length < 2) {
      const room = rooms.reduce((most, room) => Math.max(most, room));
      if (room === 0) break;
      const [x, y] = pointOf(grid, rooms.indexOf(room)), rows = height >> 1;
      const columns = [Math.max(0, x - 2.5 * reach), x, Math.min(width - 1, x + 2.5 * reach)];
      const line = columns.map((column) => this.#positionOf([column, y]));
      seas.push({ kind: "sea", line, spread: Math.min(room, height / 6) * this.#step });
      rooms.fill(0, Math.max(0, y - rows) * width, (y + rows + 1) * width);
    }
    return seas;
  }

  /** Water with land on most sides. It is a strait where it opens to the sea at both ends. */
  #gulfs(): Landmark[] {
    const chosen: Bay[] = [], half = RAYS.length / 2;
    for (const bay of this.#bays().sort((a, b) => b.score - a.score)) {
      if (chosen.every(({ at }) => distanceBetween(at, bay.at) > GULF_GAP)) chosen.push(bay);
    }
    return chosen.map(({ at: [x, y], sights, depth }) => {
      const chords = sights.slice(0, half).map((far, ray) => far + sights[ray + half]);
      const longest = chords.indexOf(Math.max(...chords)), [dx, dy] = RAYS[longest];
      const reach = Math.min(5, cellsToFrame(this.#grid, cellAt(this.#grid, [x, y])));
      const [ahead, behind] = [longest, longest + half].map((ray) =>
        Math.min(reach, sights[ray] - 1)
      );
      return {
        kind: chords[longest] === 2 * GULF_REACH ? "strait" : "gulf",
        line: [-behind, 0, ahead].map((far) => this.#positionOf([x + far * dx, y + far * dy])),
        spread: depth * this.#step,
      };
    });
  }

  /** It looks at every other square, which is enough to find a gulf. */
  #bays(): Bay[] {
    const grid = this.#grid, bays: Bay[] = [];
    for (let square = 0; square < grid.cells.length; square += 2) {
      const depth = this.#depths[square];
      if (grid.cells[square] !== SEA_COVER || depth < 1.4 || depth >= GULF_REACH / 2) continue;
      const at = pointOf(grid, square), sights = RAYS.map((ray) => sightAlong(grid, at, ray));
      const shut = sights.filter((far) => far < GULF_REACH).length / RAYS.length;
      if (shut > 0.6) bays.push({ at, sights, depth, score: depth * shut * shut });
    }
    return bays;
  }
}

/** How far it is to land along a ray, or `GULF_REACH` if there is none so near. */
function sightAlong({ width, height, cells }: Grid, from: Point, ray: number[]): number {
  for (let far = 1; far < GULF_REACH; far++) {
    const column = Math.round(from[0] + far * ray[0]), row = Math.round(from[1] + far * ray[1]);
    if (column < 0 || row < 0 || column >= width || row >= height) break;
    if (cells[row * width + column] !== SEA_COVER) return far;
  }
  return GULF_REACH;
}

function furthestOf({ width }: Grid, squares: Int32Array, from: number): number {
  let furthest = from, most = -1;
  for (let at = 0; at < squares.length; at++) {
    const dx = squares[at] % width - from % width;
    const dy = Math.floor(squares[at] / width) - Math.floor(from / width);
    if (dx * dx + dy * dy <= most) continue;
    furthest = squares[at];
    most = dx * dx + dy * dy;
  }
  return furthest;
}
