// A dungeon's plan, cell by cell. It takes only changes whose every window occurs in the sample, so
// the sample decides where a door may stand or two corridors may meet.
import type { Ground } from "../../../art/ground.ts";
import { InputError } from "../../../core/errors.ts";
import { listOf } from "../../../core/words.ts";
import type { Constraint, Model } from "../../../engines/wfc/mod.ts";
import { type Box, boxAround, cellsIn, encloses, grow } from "../../../grid/box.ts";
import { cellAt, contains, type Grid, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { findRegions, type Regions } from "../../../grid/regions.ts";

const SYMBOLS = { wall: "#", room: ".", corridor: ",", door: "+", pillar: "o", pool: "~" };
const NEEDED = ["wall", "room", "corridor", "door"] as const;

/** The legend index of each part of a dungeon; -1 for one that the sample lacks. */
export type Parts = Record<keyof typeof SYMBOLS, number>;

export type Change = [at: Point, item: number];

/** Parts go by their symbols, so that a new name or look for one never moves the map. */
export function partsOf({ legend }: Ground): Parts {
  const parts = Object.fromEntries(
    Object.entries(SYMBOLS).map((
      [part, symbol],
    ) => [part, legend.findIndex((terrain) => terrain.symbol === symbol)]),
  ) as Parts;
  const missing = NEEDED.filter((part) => parts[part] < 0);
  if (missing.length === 0) return parts;
  const wanted = listOf(missing.map((part) => `"${SYMBOLS[part]}" for a ${part}`), "and");
  throw new InputError(`the shape "rooms" needs a sample that has ${wanted}.`, {
    option: ["shape"],
  });
}

/** What a cell that strays from the plan does to its pattern's weight. */
const STRAY = 1e-8;

export class Floorplan implements Grid<number[]> {
  readonly width: number;
  readonly height: number;
  readonly cells: number[];
  /** No cell outside it changes. */
  bounds: Box;
  readonly #known = new Set<string>();

  /** It starts as solid wall, unless `cells` are given. */
  constructor(size: Size & { cells?: number[] }, readonly parts: Parts, readonly model: Model) {
    [this.width, this.height] = [size.width, size.height];
    this.cells = size.cells?.slice() ?? new Array(size.width * size.height).fill(parts.wall);
    this.bounds = grow({ x: 0, y: 0, width: size.width, height: size.height }, -1);
    const area = model.n * model.n;
    for (let start = 0; start < model.windows.length; start += area) {
      this.#known.add(model.windows.subarray(start, start + area).join());
    }
  }

  /** -1 off the map. */
  at(point: Point): number {
    return contains(this, point) ? this.cells[cellAt(this, point)] : -1;
  }

  isSolid(box: Box): boolean {
    return this.#holds(box) && cellsIn(box, this).every((it) => this.cells[it] === this.parts.wall);
  }

  regionsOf(test: (item: number) => boolean): Regions {
    return findRegions(this, Array.from(this.model.shares, (_, item) => test(item)));
  }

  /** Makes all the changes, or none if the sample has no such thing. */
  draw(changes: readonly Change[]): boolean {
    const { cells, model: { n } } = this;
    if (!changes.every(([at]) => encloses(this.bounds, boxAround(at, 0)))) return false;
    const before = changes.map(([at]) => this.at(at));
    for (const [at, item] of changes) cells[cellAt(this, at)] = item;
    const corners = new Set(
      changes.flatMap(([[x, y]]) =>
        cellsIn({ x: x - n + 1, y: y - n + 1, width: n, height: n }, this)
      ),
    );
    const isKnown = [...corners].every((corner) => {
      const box = this.#windowAt(corner);
      return !this.#holds(box) || this.#known.has(cellsIn(box, this).map((it) => cells[it]).join());
    });
    if (!isKnown) changes.forEach(([at], index) => cells[cellAt(this, at)] = before[index]);
    return isKnown;
  }

  /** Biases the solver towards the plan. It strays only where the author's steering makes it. */
  follow(): ReturnType<Constraint> {
    const { weights, windows } = this.model, factorsByWindow = new Map<string, Float64Array>();
    const factorsFor = (planned: number[]): Float64Array =>
      weights.map((_, pattern) =>
        planned.reduce(
          (factor, item, place) =>
            windows[pattern * planned.length + place] === item ? factor : factor * STRAY,
          1,
        )
      );
    return ({
      weightBias: (corner) => {
        const planned = cellsIn(this.#windowAt(corner), this).map((cell) => this.cells[cell]);
        const key = planned.join();
        if (!factorsByWindow.has(key)) factorsByWindow.set(key, factorsFor(planned));
        return factorsByWindow.get(key)!;
      },
    });
  }

  #windowAt(corner: number): Box {
    const [x, y] = pointOf(this, corner), { n } = this.model;
    return { x, y, width: n, height: n };
  }

  #holds(box: Box): boolean {
    return encloses({ x: 0, y: 0, width: this.width, height: this.height }, box);
  }
}
