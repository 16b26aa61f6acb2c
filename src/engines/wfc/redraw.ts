// Changing a map once it is solved. There is one way to do it, `SolvedMap.redraw`, which solves a
// box again and leaves the map legal whether or not that works.
import type { InputError } from "../../core/errors.ts";
import type { Random } from "../../core/random.ts";
import { type Box, clipBox, overlapOf, stepsFrom } from "../../grid/box.ts";
import { type Grid, pointOf } from "../../grid/grid.ts";
import type { Solver } from "./solver.ts";
import type { Restriction } from "./wave.ts";

/** Cells that must each hold one of some legend items. */
export interface ForcedCells {
  cells: Iterable<number>;
  items: readonly number[];
}

export interface Redraw {
  /** No cell outside it changes. On a map that wraps, it may run over an edge. */
  box: Box;
  force?: readonly ForcedCells[];
  /**
   * Whether whatever `force` does not disturb stays as it was, rather than being drawn afresh. By
   * default it does if anything is forced.
   */
  keepsPatterns?: boolean;
  /** Where the change is wanted. The patterns farthest from it are then the first to be kept. */
  focus?: Box;
  /** How many dead ends may be met before giving up, if not a few. */
  repairs?: number;
  /** Judges the map once it is redrawn. Without it, any legal result is kept. */
  isBetter?(): boolean;
}

/** The finished map as constraints see it: cells and legend indexes, and no slots. */
export class SolvedMap implements Grid<number[]> {
  readonly width: number;
  readonly height: number;
  readonly cells: number[];
  /** Cells that keep to some items through every redrawing, besides those that were demanded. */
  held: Map<number, readonly number[]> = new Map();
  /** While it is set, no redrawing changes a cell outside it. */
  bounds?: Box;
  readonly #solver: Solver;

  constructor(solver: Solver) {
    const { slots } = solver.wave;
    this.width = slots.map.width;
    this.height = slots.map.height;
    this.cells = solver.wave.cells();
    this.#solver = solver;
  }

  /** The solver's own stream, for constraints to draw on as they mend the map. */
  get random(): Random {
    return this.#solver.random;
  }

  /** Whether a redrawing is free to give a cell one of some items. */
  permits(cell: number, items: readonly number[]): boolean {
    if (this.bounds && stepsFrom(this.bounds, pointOf(this, cell)) > 0) return false;
    if (this.held.get(cell)?.every((item) => !items.includes(item))) return false;
    return this.#solver.couldTake(this.#solver.wave.restrictionFor(cell, items));
  }

  hold({ cells, items }: ForcedCells): void {
    for (const cell of cells) {
      this.held.set(cell, this.held.get(cell)?.filter((item) => items.includes(item)) ?? items);
    }
  }

  /** Solves part of the map again. False if it had to be put back as it was. */
  redraw(request: Redraw): boolean {
    const { box, force = [], keepsPatterns = force.length > 0, focus, repairs, isBetter } = request;
    const { wave } = this.#solver, slots = this.#slotsWithin(box);
    if (focus) {
      const stepsTo = (slot: number): number => stepsFrom(focus, pointOf(wave.slots, slot));
      slots.sort((a, b) => stepsTo(b) - stepsTo(a));
    }
    const before = slots.map((slot) => wave.patternAt(slot));
    const restrictions = force.flatMap(({ cells, items }) =>
      Array.from(cells, (cell) => wave.restrictionFor(cell, items))
    ).concat(this.#heldIn(slots));
    if (this.#solver.solveAgain(slots, restrictions, keepsPatterns ? before : [], repairs)) {
      for (const slot of slots) this.#paint(slot);
      if (isBetter?.() ?? true) return true;
    }
    this.#restore(slots, before);
    return false;
  }

  /** A function that puts a box back as it is now, so long as nothing round it has changed. */
  snapshot(box: Box): () => void {
    const slots = this.#slotsWithin(box);
    const patterns = slots.map((slot) => this.#solver.wave.patternAt(slot));
    return () => this.#restore(slots, patterns);
  }

  #restore(slots: readonly number[], patterns: readonly number[]): void {
    this.#solver.wave.restore(slots, patterns);
    for (const slot of slots) this.#paint(slot);
  }

  #heldIn(slots: readonly number[]): Restriction[] {
    const { wave } = this.#solver, restrictions: Restriction[] = [];
    const restrict = (cell: number): void => {
      const items = this.held.get(cell);
      if (items) restrictions.push(wave.restrictionFor(cell, items));
    };
    if (this.held.size > 0) { for (const slot of slots) wave.slots.eachCell(slot, restrict); }
    return restrictions;
  }

  /** The slots whose whole window is in a box. */
  #slotsWithin(box: Box): number[] {
    const { slots } = this.#solver.wave, overhang = slots.n - 1;
    if (this.bounds) box = overlapOf(box, this.bounds);
    const { x, y, width, height } = slots.wraps ? box : clipBox(box, this);
    return slots.slotsIn({ x, y, width: width - overhang, height: height - overhang });
  }

  #paint(slot: number): void {
    const { wave } = this.#solver, { n, windows } = wave.model, { cells } = this;
    const window = wave.patternAt(slot) * n * n;
    wave.slots.eachCell(slot, (cell, place) => cells[cell] = windows[window + place]);
  }
}

/** Finds what is wrong with a finished map, if anything. */
export type Inspector = (map: SolvedMap) => Flaw | undefined;

export interface Flaw {
  /** How far the map is from right. Mending goes on while this keeps falling. */
  size: number;
  /** The rounds in a row that may fail to help, if not the usual number. */
  patience?: number;
  /** Whether the model could mend it only by wiping out much of the map, so a looser one should. */
  isStalled?: boolean;
  /** Redraws parts of the map. `effort` counts the rounds in a row that have not helped. */
  mend(effort: number): void;
  /** What to tell the author if it cannot be mended. */
  explain(): InputError;
}

/** A flaw must shrink to this much of its best size so far for a round to count as a help. */
const PROGRESS = 0.95;
/** The rounds in a row that may fail to help with one flaw. */
const PATIENCE = 60;
/** Stops constraints that keep undoing each other's work. */
const MOST_ROUNDS = 300;

/** Has each constraint mend the map in turn. Returns the flaw that would not be mended, if any. */
export function mendFlaws(
  map: SolvedMap,
  inspectors: readonly Inspector[],
  onStall?: () => void,
): Flaw | undefined {
  const records = inspectors.map((inspect) => ({ inspect, best: Infinity, effort: 0 }));
  for (let round = 0, isFlawless = false; !isFlawless; round++) {
    isFlawless = true;
    for (const record of records) {
      const flaw = record.inspect(map);
      if (!flaw) {
        record.best = Infinity;
        continue;
      }
      isFlawless = false;
      if (flaw.isStalled) onStall?.();
      if (flaw.size <= record.best * PROGRESS) [record.best, record.effort] = [flaw.size, 0];
      else record.effort++;
      if (record.effort > (flaw.patience ?? PATIENCE) || round > MOST_ROUNDS) return flaw;
      flaw.mend(record.effort);
    }
  }
}
