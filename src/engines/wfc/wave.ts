// The state of a map that is being solved: the domain of each slot, and the propagation that keeps
// neighbouring domains consistent.
import {
  countBits,
  countIn,
  DomainCache,
  firstIn,
  setOf,
  type Snapshot,
  wordsFor,
} from "./domains.ts";
import { type Model, normalised } from "./model.ts";
import { zeros } from "./pool.ts";
import { SlotGrid } from "./slot-grid.ts";

/** A slot, and the set of patterns that it must keep to. */
export type Restriction = [slot: number, set: Int32Array];

/** Stands in for the size of a slot that has yet to narrow its neighbours. */
const QUEUED = -2;

/**
 * A slot narrows its neighbours only once it has few patterns left. That number, the horizon, is one
 * of these times the square root of the model's count. The near one is quicker. The far one meets
 * fewer dead ends, so it takes over once any slot is reopened. A hole, which has a whole rim to fit,
 * starts between the two.
 */
const NEAR_HORIZON = 0.8, HOLE_HORIZON = 1.1, FAR_HORIZON = 2.5;
/** There is room for this many pending changes at first, and more is made if a step needs it. */
const FIRST_CHANGES = 256;

/**
 * The patterns that each slot may still take: its domain. Changes are made in steps. A step narrows
 * some slots and then propagates, which either carries the consequences to the other slots or, if
 * one would be left with nothing, takes the whole step back.
 */
export class Wave {
  readonly words: number;
  /** A set of patterns for each slot, `words` words each. */
  readonly domains: Int32Array;
  /** The size of each slot's domain, between steps. */
  readonly sizes: Int16Array;
  /** The pattern of each slot, between steps; -1 if it is undecided. */
  readonly patterns: Int16Array;
  /** A slot with more patterns than this rules out so little that it narrows no neighbour. */
  horizon = 0;
  undecided = 0;
  /** Hears of each slot that a step changed, with its patterns before and after, or -1 for none. */
  onChange: (slot: number, before: number, pattern: number) => void = () => {};
  /** Whether it also hears of slots that stay undecided, which it does only within the horizon. */
  reportsNarrowed = true;

  readonly #cache: DomainCache;
  /**
   * The pending changes of this step: for each, the slot and its domain beforehand. Read forwards
   * it is the queue of slots to propagate from, and read backwards it is the way to undo them.
   */
  #pending: Int32Array;
  #pendingEnd = 0;
  /** For a list of legend items, the patterns that show one of them at each place in the window. */
  #setsByItems?: WeakMap<readonly number[], Int32Array[]>;

  /** A wave that will be filled many times is worth a larger cache. */
  constructor(readonly model: Model, readonly slots: SlotGrid, fills: number = 1) {
    this.words = wordsFor(model.weights.length);
    this.domains = zeros(Int32Array, slots.count * this.words);
    this.sizes = zeros(Int16Array, slots.count);
    this.patterns = zeros(Int16Array, slots.count);
    this.#cache = new DomainCache(model, fills * slots.count);
    this.#pending = zeros(Int32Array, FIRST_CHANGES * (this.words + 1));
  }

  /** Gives each slot every pattern that can have neighbours there. False if some slot has none. */
  start(): boolean {
    const { model, slots: { width, height, count, wraps } } = this;
    const { interior, depth } = this.interiorPatterns();
    this.patterns.fill(-1);
    this.undecided = count;
    this.#setHorizon(NEAR_HORIZON);
    this.#fill(depth === 0 ? interior : setOf(model.weights.length, () => true), 0, count);
    if (depth === 0) return true;

    // Slots far from the edges all get the same patterns, and the rest are worked out by a step.
    const margin = wraps ? 0 : depth;
    for (let y = margin; y < height - margin && width > 2 * margin; y++) {
      if (countIn(interior, 0, this.words) === 0) return false;
      this.#fill(interior, y * width + margin, (y + 1) * width - margin);
    }
    for (let y = 0, slot = 0; y < height; y++) {
      for (let x = 0; x < width; x++, slot++) {
        if (Math.min(x, y, width - 1 - x, height - 1 - y) <= margin) this.#enqueue(slot);
      }
    }
    return this.propagate(true);
  }

  isDecided(slot: number): boolean {
    return this.sizes[slot] === 1;
  }

  /** The pattern of a decided slot. */
  patternAt(slot: number): number {
    return this.patterns[slot];
  }

  /** The legend indexes of a finished map, row by row. */
  cells(): number[] {
    const { model: { n, windows }, slots: { width, height, map }, patterns } = this;
    const cells = new Array<number>(map.width * map.height), area = n * n;
    for (let y = 0, cell = 0; y < map.height; y++) {
      const top = Math.min(y, height - 1), place = (y - top) * n, end = (top + 1) * width;
      for (let slot = top * width; slot < end; slot++) {
        cells[cell++] = windows[patterns[slot] * area + place];
      }
      // The last slot of a row shows the cells that are left over, as the last row does.
      for (let x = 1; x <= map.width - width; x++) {
        cells[cell++] = windows[patterns[end - 1] * area + place + x];
      }
    }
    return cells;
  }

  allows(slot: number, pattern: number): boolean {
    return (this.domains[slot * this.words + (pattern >> 5)] & 1 << pattern) !== 0;
  }

  /** Puts "this cell holds one of these legend items" in the wave's terms. */
  restrictionFor(cell: number, items: readonly number[]): Restriction {
    const { n, weights, windows } = this.model, [slot, place] = this.slots.locate(cell);
    this.#setsByItems ??= new WeakMap();
    if (!this.#setsByItems.has(items)) this.#setsByItems.set(items, []);
    const sets = this.#setsByItems.get(items)!;
    if (sets[place] === undefined) {
      const wanted = new Set(items);
      sets[place] = setOf(
        weights.length,
        (pattern) => wanted.has(windows[pattern * n * n + place]),
      );
    }
    return [slot, sets[place]];
  }

  /** Narrows a slot to a set of patterns. */
  restrict(slot: number, set: Int32Array): void {
    const { domains, words } = this;
    let lost = 0;
    for (let word = 0; word < words; word++) lost |= domains[slot * words + word] & ~set[word];
    if (lost === 0) return;
    this.#enqueue(slot);
    for (let word = 0; word < words; word++) domains[slot * words + word] &= set[word];
  }

  choose(slot: number, pattern: number): void {
    this.#enqueue(slot);
    this.#assign(slot, pattern);
  }

  ban(slot: number, pattern: number): void {
    this.#enqueue(slot);
    this.domains[slot * this.words + (pattern >> 5)] &= ~(1 << pattern);
  }

  /** Ends a step. False if it led to a contradiction, and was taken back. */
  propagate(looksPastHorizon: boolean = false): boolean {
    const { sizes, patterns, words, horizon } = this;
    const largest = looksPastHorizon ? this.model.weights.length : horizon;
    if (!(words === 1 ? this.#narrowOneWord(largest) : this.#narrow(largest))) {
      this.#undo();
      return false;
    }
    const pending = this.#pending, end = this.#pendingEnd;
    const reported = this.reportsNarrowed ? horizon : 1;
    for (let change = 0; change < end; change += words + 1) {
      const slot = pending[change];
      // Most slots were undecided, which needs less than `settle` does.
      if (patterns[slot] >= 0) this.#settle(slot);
      else if (sizes[slot] === 1) {
        this.undecided--;
        this.onChange(slot, -1, patterns[slot] = firstIn(this.domains, slot * words));
      } else if (sizes[slot] <= reported) this.onChange(slot, -1, -1);
    }
    this.#pendingEnd = 0;
    return true;
  }

  /**
   * Has each pending slot with at most `largest` patterns narrow its neighbours, which become
   * pending in turn. False if some domain is left empty. Most of a solve is spent here.
   */
  #narrow(largest: number): boolean {
    const { domains, sizes, words, slots } = this, { steps } = slots;
    const cache = this.#cache, { entries } = cache;
    let pending = this.#pending, end = this.#pendingEnd, change = 0;
    for (; change < end; change += words + 1) {
      const slot = pending[change];
      const size = sizes[slot] = countIn(domains, slot * words, words);
      if (size === 0) break;
      if (size > largest) continue;
      if (end + 4 * (words + 1) > pending.length) pending = this.#growPending();
      const first = slots.firstStep(slot);
      let entry = -1;
      for (let side = 0; side < 4; side++) {
        const other = slot + steps[first | side] | 0;
        // A decided neighbour has already narrowed this slot to what fits it. The exception is a
        // slot that is its own neighbour, on a map that wraps and is one cell across.
        if (other < 0 || (sizes[other] === 1 && other !== slot)) continue;
        if (entry < 0) entry = cache.lookUp(domains, slot * words);
        // The old domain is copied to the end of the queue on the way, in case it has to join.
        let lost = 0;
        for (let word = 0, at = other * words; word < words; word++, at++) {
          const before = pending[end + 1 + word | 0] = domains[at];
          const after = domains[at] = before & entries[entry + side + (word << 2) | 0];
          lost |= before ^ after;
        }
        if (lost === 0 || sizes[other] === QUEUED) continue;
        sizes[other] = QUEUED;
        pending[end] = other;
        end += words + 1;
      }
    }
    this.#pendingEnd = end;
    return change === end;
  }

  /** The same for a model of up to 32 patterns, where a domain is one number. It is much quicker. */
  #narrowOneWord(largest: number): boolean {
    const { domains, sizes, slots } = this, { steps } = slots;
    const cache = this.#cache, { entries } = cache;
    let pending = this.#pending, end = this.#pendingEnd, change = 0;
    for (; change < end; change += 2) {
      const slot = pending[change];
      const size = sizes[slot] = countBits(domains[slot]);
      if (size === 0) break;
      if (size > largest) continue;
      if (end + 4 * 2 > pending.length) pending = this.#growPending();
      const entry = cache.lookUpOneWord(domains, slot), first = slots.firstStep(slot);
      for (let side = 0; side < 4; side++) {
        const other = slot + steps[first | side] | 0;
        if (other < 0) continue;
        const before = domains[other], after = before & entries[entry + side];
        if (after === before || (sizes[other] === 1 && other !== slot)) continue;
        domains[other] = after;
        if (sizes[other] === QUEUED) continue;
        sizes[other] = QUEUED;
        pending[end++] = other;
        pending[end++] = before;
      }
    }
    this.#pendingEnd = end;
    return change === end;
  }

  /** Gives slots back the domains that they have in `earlier`, as far as the rest allow. */
  reopen(slots: readonly number[], earlier: Snapshot): void {
    for (const slot of slots) this.#copy(slot, earlier.sets, earlier.starts[slot]);
    this.#setHorizon(FAR_HORIZON);
    if (!this.#propagateInto(slots)) {
      // Looking further has shown a dead end that the search has yet to meet. Within the near
      // horizon this cannot fail, since what the slots held a moment ago still fits.
      this.#setHorizon(NEAR_HORIZON);
      this.#propagateInto(slots);
      this.#setHorizon(FAR_HORIZON);
    }
    for (const slot of slots) this.#settle(slot);
  }

  /** Puts back patterns, one for each slot, that are known to fit each other and the rest. */
  restore(slots: readonly number[], patterns: ArrayLike<number>): void {
    slots.forEach((slot, index) => {
      this.#assign(slot, patterns[index]);
      this.sizes[slot] = 1;
      this.#settle(slot);
    });
  }

  /** Narrows some slots to fit those round them. */
  #propagateInto(slots: readonly number[]): boolean {
    // Marking the slots as queued keeps them out of the pending changes, so that only their
    // neighbours propagate.
    for (const slot of slots) this.sizes[slot] = QUEUED;
    for (const slot of slots) {
      for (let side = 0; side < 4; side++) {
        const other = this.slots.beside(slot, side);
        if (other >= 0) this.#enqueue(other);
      }
    }
    for (const slot of slots) this.sizes[slot] = this.#sizeAt(slot);
    return this.propagate();
  }

  /**
   * Like `reopen`, but starts a new search, which nothing that the slots held can affect. Their
   * `rim` must be decided, and some way to fill them must be known to fit it.
   */
  clear(slots: readonly number[], rim: readonly number[], earlier: Snapshot): void {
    const { sizes, patterns } = this;
    this.#setHorizon(HOLE_HORIZON);
    for (const slot of slots) {
      this.#copy(slot, earlier.sets, earlier.starts[slot]);
      sizes[slot] = this.#sizeAt(slot);
      if (patterns[slot] >= 0) this.undecided++;
      patterns[slot] = -1;
      if (sizes[slot] === 1) this.#settle(slot);
    }
    for (const slot of rim) this.#enqueue(slot);
    this.propagate();
  }

  /** Takes note of a slot's domain once it is certain to stand. */
  #settle(slot: number): void {
    const before = this.patterns[slot];
    const pattern = this.isDecided(slot) ? firstIn(this.domains, slot * this.words) : -1;
    if (pattern >= 0 && pattern === before) return;
    this.patterns[slot] = pattern;
    this.undecided += Number(before >= 0) - Number(pattern >= 0);
    this.onChange(slot, before, pattern);
  }

  /** Makes a slot part of this step, so that its neighbours will be narrowed to fit it. */
  #enqueue(slot: number): void {
    const { domains, sizes, words } = this;
    if (sizes[slot] === QUEUED) return;
    sizes[slot] = QUEUED;
    const change = this.#pendingEnd;
    if (change === this.#pending.length) this.#growPending();
    this.#pendingEnd += words + 1;
    const pending = this.#pending;
    pending[change] = slot;
    for (let word = 0; word < words; word++) {
      pending[change + 1 + word] = domains[slot * words + word];
    }
  }

  #undo(): void {
    while (this.#pendingEnd > 0) {
      const change = this.#pendingEnd -= this.words + 1;
      const slot = this.#pending[change];
      this.#copy(slot, this.#pending, change + 1);
      this.sizes[slot] = this.#sizeAt(slot);
    }
  }

  /**
   * The patterns that can lie far from any edge: those left once the ones that lack a neighbour on
   * some side are dropped, over and over. Any other lies within `depth` slots of an edge, so
   * only that margin needs working out slot by slot.
   */
  interiorPatterns(): { interior: Int32Array; depth: number } {
    const { model, words } = this, cache = this.#cache;
    const interior = setOf(model.weights.length, () => true);
    let depth = 0;
    for (let count = countIn(interior, 0, words); count > 0; depth++) {
      const before = count, allowed = cache.lookUp(interior, 0);
      for (let at = 0; at < 4 * words; at++) interior[at >> 2] &= cache.entries[allowed + at];
      count = countIn(interior, 0, words);
      if (count === before) break;
    }
    return { interior, depth };
  }

  /** Gives one domain to the slots from `first` up to `end`, outside any step. */
  #fill(domain: Int32Array, first: number, end: number): void {
    const run = this.domains.subarray(first * this.words, end * this.words);
    run.set(domain);
    for (let done = this.words; done < run.length; done *= 2) run.copyWithin(done, 0, done);
    this.sizes.fill(this.#sizeAt(first), first, end);
    if (this.isDecided(first)) { for (let slot = first; slot < end; slot++) this.#settle(slot); }
  }

  #setHorizon(factor: number): void {
    this.horizon = Math.ceil(factor * Math.sqrt(this.model.weights.length));
  }

  #sizeAt(slot: number): number {
    return countIn(this.domains, slot * this.words, this.words);
  }

  #assign(slot: number, pattern: number): void {
    const { domains, words } = this;
    for (let word = 0; word < words; word++) domains[slot * words + word] = 0;
    domains[slot * words + (pattern >> 5)] = 1 << pattern;
  }

  #copy(slot: number, sets: Int32Array, from: number): void {
    const { domains, words } = this;
    for (let word = 0; word < words; word++) domains[slot * words + word] = sets[from + word];
  }

  #growPending(): Int32Array {
    const longer = new Int32Array(2 * this.#pending.length);
    longer.set(this.#pending);
    return this.#pending = longer;
  }
}

/** How much of a model's weight is in patterns that can lie far from any edge of a map. */
export function interiorShare(model: Model): number {
  const slots = new SlotGrid({ width: model.n, height: model.n }, model.n, true);
  const { interior } = new Wave(model, slots).interiorPatterns();
  return normalised(model.weights).reduce(
    (sum, share, pattern) => interior[pattern >> 5] & 1 << pattern ? sum + share : sum,
    0,
  );
}

/** How far the consequences of a pattern are followed, in slots. */
const INLAND = 12;

/** Whether some pattern that starts with a legend item leads to no contradiction far from any edge. */
export function fitsInland(model: Model, item: number): boolean {
  const { n, weights, windows } = model, side = 2 * INLAND + n;
  const wave = new Wave(model, new SlotGrid({ width: side, height: side }, n, false));
  return wave.start() && weights.some((_, pattern) => {
    const middle = wave.slots.count >> 1;
    if (windows[pattern * n * n] !== item || !wave.allows(middle, pattern)) return false;
    wave.choose(middle, pattern);
    return wave.propagate(true);
  });
}
