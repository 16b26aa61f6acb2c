// The state of a map that is being solved: its slots, the domain of each, and the propagation that
// keeps neighbouring domains consistent.
import { type Box, cellsIn, clipBox } from "../../grid/box.ts";
import { ALL_SIDES, EAST_BIT, innerSides, OUTWARD, SOUTH_BIT } from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import { countIn, DomainCache, firstIn, setOf, wordsFor } from "./domains.ts";
import { type Model, normalised } from "./model.ts";

/**
 * The slots of a map: the places where a pattern can lie, named by their top left cell. Unless
 * the map wraps there are `n - 1` fewer slots than cells each way, and the last slots of each
 * row and column show the cells that are left over.
 */
export class SlotGrid implements Size {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  /** For each slot, the set of sides on which it is not the last. */
  readonly #innerSides: Uint8Array;
  /** What to add to a slot to reach its neighbour: four steps over the edge, then four inside. */
  readonly #steps: Int32Array;

  constructor(readonly map: Size, readonly n: number, readonly wraps: boolean) {
    const overhang = wraps ? 0 : n - 1;
    const width = this.width = map.width - overhang;
    const height = this.height = map.height - overhang;
    const count = this.count = width * height;
    const inside = OUTWARD.map(([x, y]) => x + y * width);
    const over = OUTWARD.map(([x, y], side) =>
      wraps ? inside[side] - x * width - y * count : -count
    );
    this.#steps = Int32Array.of(...over, ...inside);
    this.#innerSides = innerSides(this);
  }

  /** The slot on one side of another; negative if there is none. */
  beside(slot: number, side: number): number {
    return slot + this.#steps[(this.#innerSides[slot] >> side & 1) << 2 | side];
  }

  /** The slots in a box, each once. */
  slotsIn(box: Box): number[] {
    return cellsIn(this.wraps ? box : clipBox(box, this), this);
  }

  /** The slot that shows a cell, and the cell's place in that slot's pattern. */
  locate(cell: number): [slot: number, place: number] {
    const x = cell % this.map.width, y = (cell - x) / this.map.width;
    const left = Math.min(x, this.width - 1), top = Math.min(y, this.height - 1);
    return [top * this.width + left, (y - top) * this.n + x - left];
  }

  /** Calls `visit` on each cell that a slot shows: the reverse of `locate`. */
  eachCell(slot: number, visit: (cell: number, place: number) => void): void {
    const { n, map } = this;
    const inner = this.wraps ? ALL_SIDES : this.#innerSides[slot];
    const corner = this.cellOf(slot);
    for (let y = 0; y < (inner & SOUTH_BIT ? 1 : n); y++) {
      for (let x = 0; x < (inner & EAST_BIT ? 1 : n); x++) {
        visit(corner + y * map.width + x, y * n + x);
      }
    }
  }

  /** The cell at a slot's top left. */
  cellOf(slot: number): number {
    return slot + (slot / this.width | 0) * (this.map.width - this.width);
  }
}

/** A slot, and the set of patterns that it must keep to. */
export type Restriction = [slot: number, set: Int32Array];

/** Stands in for the size of a slot whose change has yet to be passed on. */
const QUEUED = -2;

/**
 * A slot passes changes on once its patterns are no more than this times the root of their total:
 * the horizon. The near one is quicker. The far one meets fewer dead ends, so it takes over
 * once any slot is reopened.
 */
const NEAR_HORIZON = 0.8, FAR_HORIZON = 2.5;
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
  /** A slot with more patterns than this rules out so little that it does not pass changes on. */
  horizon = 0;
  undecided = 0;
  /** Hears of each slot that a step changed, with the pattern that it had, or -1 if it had none. */
  onChange: (slot: number, before: number) => void = () => {};

  readonly #cache: DomainCache;
  /**
   * The pending changes of this step: for each, the slot and its domain beforehand. Read forwards
   * it is the queue of slots to propagate from, and read backwards it is the way to undo them.
   */
  #pending: Int32Array;
  #pendingEnd = 0;
  #hasForgotten = false;
  /** For a list of legend items, the patterns that show one of them at each place in the window. */
  readonly #setsByItems = new WeakMap<readonly number[], Int32Array[]>();

  constructor(readonly model: Model, readonly slots: SlotGrid) {
    this.words = wordsFor(model.weights.length);
    this.domains = new Int32Array(slots.count * this.words);
    this.sizes = new Int16Array(slots.count);
    this.patterns = new Int16Array(slots.count);
    this.#cache = new DomainCache(model, slots.count);
    this.#pending = new Int32Array(FIRST_CHANGES * (this.words + 1));
  }

  /** Gives each slot every pattern that can have neighbours there. False if some slot has none. */
  start(): boolean {
    const { model, slots: { width, height, count, wraps } } = this;
    const { interior, depth } = this.interiorPatterns();
    this.patterns.fill(-1);
    this.undecided = count;
    this.#setHorizon(NEAR_HORIZON);
    this.#fill(setOf(model.weights.length, () => true), 0, count);
    if (depth === 0) return true;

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

  allows(slot: number, pattern: number): boolean {
    return (this.domains[slot * this.words + (pattern >> 5)] & 1 << pattern) !== 0;
  }

  /** Puts "this cell holds one of these legend items" in the wave's terms. */
  restrictionFor(cell: number, items: readonly number[]): Restriction {
    const { n, weights, windows } = this.model, [slot, place] = this.slots.locate(cell);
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

  /** Narrows a slot to a set of patterns, whose words lie `stride` apart from `sets[from]` on. */
  restrict(slot: number, sets: Int32Array, from: number = 0, stride: number = 1): void {
    const { domains, words } = this;
    const to = slot * words;
    let lost = 0;
    for (let word = 0; word < words; word++) {
      lost |= domains[to + word] & ~sets[from + word * stride];
    }
    if (lost === 0) return;
    this.#enqueue(slot);
    for (let word = 0; word < words; word++) domains[to + word] &= sets[from + word * stride];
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
    const { domains, sizes, words } = this;
    for (let change = 0; change < this.#pendingEnd; change += words + 1) {
      const slot = this.#pending[change];
      const size = sizes[slot] = countIn(domains, slot * words, words);
      if (size === 0) return this.#undo();
      if (size > this.horizon && !looksPastHorizon) continue;
      this.#narrowAround(slot);
    }
    for (let change = 0; change < this.#pendingEnd; change += words + 1) {
      this.#settle(this.#pending[change]);
    }
    this.#pendingEnd = 0;
    return true;
  }

  /** Gives slots back the domains that they have in `earlier`, as far as the rest allow. */
  reopen(slots: readonly number[], earlier: Int32Array): void {
    for (const slot of slots) this.#copy(slot, earlier, slot * this.words);
    // Forgotten slots start a new search, which has met no dead end.
    this.#setHorizon(this.#hasForgotten ? NEAR_HORIZON : FAR_HORIZON);
    this.#hasForgotten = false;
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
  restore(slots: readonly number[], patterns: readonly number[]): void {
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

  /** Forgets what some slots held, so that it cannot affect how they are reopened, as they must be. */
  forget(slots: readonly number[]): void {
    this.#hasForgotten = true;
    for (const slot of slots) {
      this.undecided += Number(this.patterns[slot] >= 0);
      this.patterns[slot] = -1;
    }
  }

  /** Takes note of a slot's domain once it is certain to stand. */
  #settle(slot: number): void {
    const before = this.patterns[slot];
    const pattern = this.isDecided(slot) ? firstIn(this.domains, slot * this.words) : -1;
    if (pattern >= 0 && pattern === before) return;
    this.patterns[slot] = pattern;
    this.undecided += Number(before >= 0) - Number(pattern >= 0);
    this.onChange(slot, before);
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

  #narrowAround(slot: number): void {
    let entry = -1;
    for (let side = 0; side < 4; side++) {
      const other = this.slots.beside(slot, side);
      // A decided neighbour has already narrowed this slot to what fits it. The exception is a slot
      // that is its own neighbour, on a map that wraps and is one cell across.
      if (other < 0 || (this.isDecided(other) && other !== slot)) continue;
      if (entry < 0) entry = this.#cache.lookUp(this.domains, slot * this.words);
      this.restrict(other, this.#cache.entries, entry + side, 4);
    }
  }

  #undo(): false {
    while (this.#pendingEnd > 0) {
      const change = this.#pendingEnd -= this.words + 1;
      const slot = this.#pending[change];
      this.#copy(slot, this.#pending, change + 1);
      this.sizes[slot] = this.#sizeAt(slot);
    }
    return false;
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

  #growPending(): void {
    const longer = new Int32Array(2 * this.#pending.length);
    longer.set(this.#pending);
    this.#pending = longer;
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
