// The search for the fewest cells that must change for a map from a sample to hold its pins.
//
// Writing a pin into the map breaks the slots that show it: their windows are no longer patterns. The
// search takes the broken slot with the fewest patterns left, and tries each of them there. That
// fixes the slot's cells, changes at least one, and may break more slots further out. The partial
// patches wait in lists by the number of cells that they change, and the lists are worked through in
// order, so the first patch with no broken slot is the smallest. That is exact until a list outgrows
// the beam, when only its most promising patches go on.
import { lowestBit } from "../../core/math.ts";
import { boxOfCells, cellsIn } from "../../grid/box.ts";
import { pointOf } from "../../grid/grid.ts";
import { countIn, setOf } from "./domains.ts";
import type { Model } from "./model.ts";
import type { SolvedMap } from "./redraw.ts";
import { SlotGrid } from "./slot-grid.ts";

/** How many partial patches of each size go on. */
const BEAM = 48;
/** The search stops once it has read this many words of sets, in under a second. */
const MOST_WORK = 200_000_000;
/** Stands in a pinned cell that has several legend items to choose from. No pattern has it. */
const UNCHOSEN = -1;

/** A partial patch: an earlier one, and one more pattern. */
interface Patch {
  parent?: Patch;
  /** How many patches it builds on. */
  depth: number;
  /** The cells that its pattern fixed, and their legend items. */
  cells: number[];
  items: number[];
  /** The broken slots, and the one of them to give a pattern next. */
  broken: number[];
  next: number;
  /** A guess at how much is left to do, from how many slots are broken and how far apart. */
  remaining: number;
}

/**
 * Ways to make a map meet its held cells, smallest first, as the new item of each cell that changes.
 * Every window that a way changes is one of the model's, whose `n` must be 2 or more.
 */
export function* leastChanges(
  map: SolvedMap,
  model: Model,
  wraps: boolean,
  mostChanges: number,
): Generator<Map<number, number>> {
  const patched = new PatchedMap(map, model, wraps), pins = patched.layPins();
  if (!pins) return;
  const fewest = pins.cells.length, waiting: [parent: Patch, pattern: number][][] = [];
  for (let changes = fewest; changes <= mostChanges && patched.work < MOST_WORK; changes++) {
    const patches = changes === fewest
      ? [pins]
      : waiting[changes]?.flatMap(([parent, pattern]) => patched.extend(parent, pattern) ?? []) ??
        [];
    for (const patch of patches.sort((a, b) => a.remaining - b.remaining).slice(0, BEAM)) {
      if (patch.broken.length === 0) {
        yield patched.changesOf(patch);
        continue;
      }
      for (const [pattern, more] of patched.choicesAfter(patch)) {
        (waiting[changes + more] ??= []).push([patch, pattern]);
      }
    }
    delete waiting[changes];
  }
}

/** The map with one partial patch at a time laid over it. */
class PatchedMap {
  work = 0;
  readonly #slots: SlotGrid;
  readonly #items: Int32Array;
  readonly #isFixed: Uint8Array;
  #laid: Patch = patchOn(undefined);
  readonly #windowBySlot = new Map<number, number[]>();
  readonly #slotsByCell = new Map<number, number[]>();
  /** By place in the window and then by item, the patterns that have that item there. */
  readonly #sets: Int32Array[][] = [];
  readonly #allPatterns: Int32Array;
  readonly #agreeing: Int32Array;

  constructor(readonly map: SolvedMap, readonly model: Model, wraps: boolean) {
    this.#slots = new SlotGrid(map, model.n, wraps);
    this.#items = Int32Array.from(map.cells);
    this.#isFixed = new Uint8Array(map.cells.length);
    this.#allPatterns = setOf(model.weights.length, () => true);
    this.#agreeing = this.#allPatterns.slice();
  }

  /** The first patch, which writes the held cells in. Undefined if they leave some slot no pattern. */
  layPins(): Patch | undefined {
    const patch = this.#laid, unmet: number[] = [];
    for (const [cell, items] of this.map.held) {
      if (items.length === 1) this.#isFixed[cell] = 1;
      if (items.includes(this.#items[cell])) continue;
      unmet.push(cell);
      this.#items[cell] = items.length === 1 ? items[0] : UNCHOSEN;
    }
    patch.cells = unmet.filter((cell) => this.#isFixed[cell]);
    patch.items = patch.cells.map((cell) => this.#items[cell]);
    return this.#assess(patch, unmet);
  }

  /** The patterns that a patch's next slot may take, heaviest first, and how many cells each changes. */
  choicesAfter(patch: Patch): [pattern: number, changes: number][] {
    const { weights, windows } = this.model, window = this.#windowOf(patch.next);
    const choices: [number, number][] = [];
    this.#lay(patch);
    this.#patternsFor(window, true).forEach((bits, word) => {
      for (; bits !== 0; bits &= bits - 1 | 0) {
        const pattern = word << 5 | lowestBit(bits);
        let changes = 0;
        const isPermitted = window.every((cell, place) => {
          const item = windows[pattern * window.length + place];
          if (item === this.#items[cell]) return true;
          changes++;
          return this.map.permits(cell, only(item));
        });
        if (isPermitted) choices.push([pattern, changes]);
      }
    });
    return choices.sort(([a], [b]) => weights[b] - weights[a]);
  }

  /** Gives a patch's next slot a pattern. Undefined if that leaves some other slot none. */
  extend(parent: Patch, pattern: number): Patch | undefined {
    const window = this.#windowOf(parent.next), patch = patchOn(parent), changed: number[] = [];
    this.#lay(parent);
    window.forEach((cell, place) => {
      if (this.#isFixed[cell]) return;
      const item = this.model.windows[pattern * window.length + place];
      if (item !== this.#items[cell]) changed.push(cell);
      patch.cells.push(cell);
      patch.items.push(item);
    });
    this.#lay(patch);
    return this.#assess(patch, changed);
  }

  changesOf(last: Patch): Map<number, number> {
    const changes = new Map<number, number>();
    for (let patch: Patch | undefined = last; patch; patch = patch.parent) {
      for (const [index, cell] of patch.cells.entries()) {
        if (patch.items[index] !== this.map.cells[cell]) changes.set(cell, patch.items[index]);
      }
    }
    return changes;
  }

  /** Takes off the patch that is laid, as far back as the part that both share, and lays this one. */
  #lay(patch: Patch): void {
    const toLay: Patch[] = [];
    for (let off = this.#laid, on = patch; off !== on;) {
      if (off.depth > on.depth) {
        for (const cell of off.cells) this.#free(cell);
        off = off.parent!;
      } else {
        toLay.push(on);
        on = on.parent!;
      }
    }
    for (const { cells, items } of toLay) {
      for (let at = 0; at < cells.length; at++) {
        this.#items[cells[at]] = items[at];
        this.#isFixed[cells[at]] = 1;
      }
    }
    this.#laid = patch;
  }

  #free(cell: number): void {
    const item = this.map.cells[cell];
    this.#items[cell] = this.map.held.get(cell)?.includes(item) === false ? UNCHOSEN : item;
    this.#isFixed[cell] = 0;
  }

  /** Finds the laid patch's broken slots, among its parent's and those that show a changed cell. */
  #assess(patch: Patch, changed: readonly number[]): Patch | undefined {
    const suspects = new Set(patch.parent?.broken);
    for (const cell of changed) for (const slot of this.#slotsShowing(cell)) suspects.add(slot);
    let fewest = Infinity;
    for (const slot of suspects) {
      const window = this.#windowOf(slot), words = this.#agreeing.length;
      if (countIn(this.#patternsFor(window, false), 0, words) > 0) continue;
      const count = countIn(this.#patternsFor(window, true), 0, words);
      if (count === 0) return undefined;
      if (count < fewest) [patch.next, fewest] = [slot, count];
      patch.broken.push(slot);
    }
    if (patch.broken.length === 0) return patch;
    const { width, height } = boxOfCells(this.#slots, patch.broken);
    patch.remaining = patch.broken.length + width + height;
    return patch;
  }

  /** The patterns that agree with a window's cells, or only with those that are fixed. */
  #patternsFor(window: readonly number[], onlyFixed: boolean): Int32Array {
    const agreeing = this.#agreeing;
    agreeing.set(this.#allPatterns);
    for (let place = 0; place < window.length; place++) {
      if (onlyFixed && !this.#isFixed[window[place]]) continue;
      const set = this.#patternsWith(this.#items[window[place]], place);
      for (let word = 0; word < agreeing.length; word++) agreeing[word] &= set[word];
    }
    // Reaching a set costs about as much as reading a few words of it.
    this.work += window.length * (agreeing.length + 8);
    return agreeing;
  }

  #patternsWith(item: number, place: number): Int32Array {
    const { n, weights, windows } = this.model;
    return (this.#sets[place] ??= [])[item - UNCHOSEN] ??= setOf(
      weights.length,
      (pattern) => windows[pattern * n * n + place] === item,
    );
  }

  #windowOf(slot: number): number[] {
    let window = this.#windowBySlot.get(slot);
    if (window) return window;
    const { n } = this.model, [x, y] = pointOf(this.#slots, slot);
    this.#windowBySlot.set(slot, window = cellsIn({ x, y, width: n, height: n }, this.map));
    return window;
  }

  #slotsShowing(cell: number): number[] {
    let slots = this.#slotsByCell.get(cell);
    if (slots) return slots;
    const { n } = this.model, [x, y] = pointOf(this.map, cell);
    slots = this.#slots.slotsIn({ x: x - n + 1, y: y - n + 1, width: n, height: n });
    this.#slotsByCell.set(cell, slots);
    return slots;
  }
}

function patchOn(parent: Patch | undefined): Patch {
  const depth = parent ? parent.depth + 1 : 0;
  return { parent, depth, cells: [], items: [], broken: [], next: -1, remaining: 0 };
}

const LISTS_OF_ONE: number[][] = [];

/** A list of one legend item. It is the same list each time, since a wave caches its work by list. */
export function only(item: number): readonly number[] {
  return LISTS_OF_ONE[item] ??= [item];
}
