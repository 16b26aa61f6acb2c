// A dungeon's plan, cell by cell. It takes only changes whose every window occurs in the sample, so
// the sample decides where a door may stand or two corridors may meet.
import type { Ground } from "../../../art/ground.ts";
import { InputError } from "../../../core/errors.ts";
import { listOf } from "../../../core/words.ts";
import { PatternIndex } from "../../../engines/wfc/draft.ts";
import type { Constraint, Model } from "../../../engines/wfc/mod.ts";
import { type Box, boxAround, cellsIn, encloses, grow } from "../../../grid/box.ts";
import { cellAt, contains, type Grid, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { findRegions, type Regions } from "../../../grid/regions.ts";
import { follow } from "../follow.ts";

const SYMBOLS = { wall: "#", room: ".", corridor: ",", door: "+", pillar: "o", pool: "~" };
const NEEDED = ["wall", "room", "corridor", "door"] as const;

/** The legend index of each part of a dungeon; -1 for one that the sample lacks. */
export type DungeonParts = Record<keyof typeof SYMBOLS, number>;

export type CellChange = [at: Point, item: number];

/** Parts go by their symbols, so that a new name or look for one never moves the map. */
export function dungeonPartsOf({ legend }: Ground): DungeonParts {
  const parts = Object.fromEntries(
    Object.entries(SYMBOLS).map((
      [part, symbol],
    ) => [part, legend.findIndex((terrain) => terrain.symbol === symbol)]),
  ) as DungeonParts;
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
  readonly #index: PatternIndex;

  /** It starts as solid wall, unless `cells` are given. */
  constructor(
    size: Size & { cells?: number[] },
    readonly parts: DungeonParts,
    readonly model: Model,
  ) {
    [this.width, this.height] = [size.width, size.height];
    this.cells = size.cells?.slice() ?? new Array(size.width * size.height).fill(parts.wall);
    this.bounds = grow({ x: 0, y: 0, width: size.width, height: size.height }, -1);
    this.#index = new PatternIndex(model);
  }

  /** -1 off the map. */
  at(point: Point): number {
    return contains(this, point) ? this.cells[cellAt(this, point)] : -1;
  }

  isSolid(box: Box): boolean {
    return encloses({ x: 0, y: 0, width: this.width, height: this.height }, box) &&
      cellsIn(box, this).every((it) => this.cells[it] === this.parts.wall);
  }

  regionsOf(test: (item: number) => boolean): Regions {
    return findRegions(this, Array.from(this.model.shares, (_, item) => test(item)));
  }

  /** Makes all the changes, or none if the sample has no such thing. */
  draw(changes: readonly CellChange[]): boolean {
    const { cells, model: { n } } = this;
    if (!changes.every(([at]) => encloses(this.bounds, boxAround(at, 0)))) return false;
    const before = changes.map(([at]) => this.at(at));
    for (const [at, item] of changes) cells[cellAt(this, at)] = item;
    const isKnown = changes.every(([[x, y]]) =>
      cellsIn({ x: x - n + 1, y: y - n + 1, width: n, height: n }, this).every((corner) => {
        const [left, top] = pointOf(this, corner);
        return left + n > this.width || top + n > this.height ||
          this.#index.patternAt(this, left, top) >= 0;
      })
    );
    if (!isKnown) changes.forEach(([at], index) => cells[cellAt(this, at)] = before[index]);
    return isKnown;
  }

  /** Holds the solver to the plan. It strays only where the author's steering makes it. */
  follow(): ReturnType<Constraint> {
    return follow(this, () => STRAY)(this, this.model);
  }
}
