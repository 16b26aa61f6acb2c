// Walls as strings of evenly spaced points, and the spatial grid that finds those near a place.
import { clamp, hypot } from "../../core/math.ts";
import type { Point, Size } from "../../grid/grid.ts";

/** The distance between neighbouring beads of a wall. */
export const BEAD_STEP = 0.6;
/**
 * The least distance between beads of different walls. It is a passage's width, and enough over for
 * the curves that bulge between the beads, the error in fitting them, and rounding.
 */
export const CLEARANCE = 1.15;
/** Beads fewer steps apart than this along the walls, as at a fork, need less than the clearance. */
export const NEAR_STEPS = 4.6;
/** A free end stays this many beads from any junction, or it would be a thorn. */
export const END_BEADS = 5;
export const NONE = -1;

/** Walls that keep their clearance cannot hold more beads than this to a square unit. */
const BEADS_PER_AREA = 3;

/** The distance that two beads must keep when they are `steps` apart along the walls. */
export function clearanceAt(steps: number): number {
  return CLEARANCE * Math.min(1, steps / NEAR_STEPS);
}

/**
 * The walls as strings of beads, in the order that they grew. Every bead but the first of each
 * arc of the outer wall hangs from an earlier one, so the walls are trees that never touch.
 */
export class Beads {
  count = 0;
  /** The beads before this are the outer wall. */
  outerCount = 0;
  /** The bead after each arc of the outer wall, in the order of `Border.arcs`. */
  arcEnds: readonly number[] = [];
  /** For each wall that ends on a wall: its last bead, and the bead that lies at the same point. */
  readonly joins: Map<number, number> = new Map();
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly parent: Int32Array;
  /** The child that carries the wall smoothly on; `NONE` at a free end. */
  readonly next: Int32Array;
  readonly group: Uint8Array;
  /** How many branches grow from each bead. */
  readonly branches: Uint8Array;
  /** 1 where a unit wall ends. */
  readonly isKnot: Uint8Array;
  readonly bins: BeadBins;

  constructor(size: Size) {
    const capacity = BEADS_PER_AREA * (size.width + 2) * (size.height + 2);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.parent = new Int32Array(capacity);
    this.next = new Int32Array(capacity);
    this.group = new Uint8Array(capacity);
    this.branches = new Uint8Array(capacity);
    this.isKnot = new Uint8Array(capacity);
    this.bins = new BeadBins(size);
  }

  /** Carries a free end on, or else starts a branch. */
  add(x: number, y: number, parent: number, group: number = this.group[parent]): number {
    const bead = this.count++;
    this.x[bead] = x;
    this.y[bead] = y;
    this.parent[bead] = parent;
    this.next[bead] = NONE;
    this.group[bead] = group;
    this.isKnot[bead] = 0;
    if (parent !== NONE && this.next[parent] === NONE) this.next[parent] = bead;
    else if (parent !== NONE) this.branches[parent]++;
    this.bins.add(x, y, bead);
    return bead;
  }

  /** Lays the outer wall, before any other. The arcs after the first two are closed rings. */
  addArcs(arcs: readonly Point[][]): void {
    this.arcEnds = arcs.map((arc, index) => {
      const first = this.count;
      arc.reduce((parent, [x, y]) => this.add(x, y, parent, index % 2), NONE);
      if (index >= 2) this.joins.set(this.count - 1, first);
      return this.count;
    });
    this.outerCount = this.count;
  }

  /** Takes back the newest beads, until `count` are left. */
  truncate(count: number): void {
    while (this.count > count) {
      const bead = --this.count;
      this.bins.removeNewest(this.x[bead], this.y[bead]);
      if (this.before(bead) !== NONE) this.next[this.parent[bead]] = NONE;
      else this.branches[this.parent[bead]]--;
    }
  }

  /** Brings the bins up to date after beads have moved. */
  rebin(): void {
    this.bins.clear();
    for (let bead = 0; bead < this.count; bead++) this.bins.add(this.x[bead], this.y[bead], bead);
  }

  /** The beads within `radius` of a point, in memory that the next search reuses. */
  within(x: number, y: number, radius: number): Int32Array {
    return this.bins.found.subarray(0, this.bins.gather(x, y, radius));
  }

  /** The nearest bead to a point, or `NONE` if there is none within `radius`. */
  nearest(x: number, y: number, radius: number): number {
    let nearest = NONE, least = Infinity;
    for (let index = this.bins.gather(x, y, radius) - 1; index >= 0; index--) {
      const distance = this.distanceTo(this.bins.found[index], x, y);
      if (distance >= least) continue;
      nearest = this.bins.found[index];
      least = distance;
    }
    return nearest;
  }

  /** Whether a new bead, hung from `parent`, keeps clear of all but the `ignored` beads. */
  admits(x: number, y: number, parent: number, ignored?: readonly number[]): boolean {
    for (let index = this.bins.gather(x, y, CLEARANCE) - 1; index >= 0; index--) {
      const other = this.bins.found[index];
      if (ignored?.includes(other)) continue;
      const needed = clearanceAt(1 + this.stepsBetween(parent, other));
      if (this.distanceTo(other, x, y) < needed) return false;
    }
    return true;
  }

  /** The steps along the walls from one bead to another, counted only until they pass `NEAR_STEPS`. */
  stepsBetween(a: number, b: number): number {
    let steps = 0;
    // A parent is older than its child, so the newer of two beads is not where their lines meet.
    for (; a !== b && steps < NEAR_STEPS; steps++) {
      if (a > b) a = this.parent[a];
      else b = this.parent[b];
      if (a === NONE || b === NONE) return Math.ceil(NEAR_STEPS);
    }
    return steps;
  }

  /** The bead before this one on its own wall; `NONE` for a wall's first. */
  before(bead: number): number {
    const parent = this.parent[bead];
    return parent !== NONE && this.next[parent] === bead ? parent : NONE;
  }

  /** Whether a bead is clear of ends and other forks, with at least `stem` beads of wall behind it. */
  isMidway(bead: number, stem: number): boolean {
    // The outer wall begins with a free end too.
    const behind = bead < this.outerCount ? END_BEADS : stem;
    let before = bead, after = bead;
    for (let step = 0; step < END_BEADS && after !== NONE; step++) after = this.next[after];
    for (let step = 0; step < behind && before !== NONE; step++) before = this.before(before);
    if (before === NONE || after === NONE) return false;
    const { branches, parent, next } = this;
    return branches[parent[bead]] + branches[bead] + branches[next[bead]] === 0;
  }

  distance(a: number, b: number): number {
    return this.distanceTo(a, this.x[b], this.y[b]);
  }

  distanceTo(bead: number, x: number, y: number): number {
    return hypot(this.x[bead] - x, this.y[bead] - y);
  }

  /** The direction from one bead to another, of length 1. */
  heading(from: number, to: number): Point {
    const distance = this.distance(from, to);
    return [(this.x[to] - this.x[from]) / distance, (this.y[to] - this.y[from]) / distance];
  }
}

const BIN_SIDE = 2;
/** Walls that keep their clearance put 5 beads in a bin, and half of this where forks crowd. */
const BIN_CAPACITY = 24;
const BIN_FLOATS = 3 * BIN_CAPACITY;

/** A spatial grid of beads. Most of growing a maze is asking it what is near. */
class BeadBins {
  /** The beads that the last `gather` found. */
  readonly found: Int32Array = new Int32Array(1024);
  /** x, y and number for each bead, bin by bin and oldest first, so a search reads in order. */
  readonly #slots: Float32Array;
  /** How many of each bin's floats are in use. */
  readonly #used: Uint8Array;
  readonly #columns: number;
  readonly #rows: number;

  constructor({ width, height }: Size) {
    this.#columns = Math.ceil(width / BIN_SIDE);
    this.#rows = Math.ceil(height / BIN_SIDE);
    this.#used = new Uint8Array(this.#columns * this.#rows);
    this.#slots = new Float32Array(BIN_FLOATS * this.#used.length);
  }

  add(x: number, y: number, bead: number): void {
    const bin = this.#binAt(x, y), slot = bin * BIN_FLOATS + this.#used[bin];
    this.#slots[slot] = x;
    this.#slots[slot + 1] = y;
    this.#slots[slot + 2] = bead;
    this.#used[bin] += 3;
  }

  /** Removes the newest bead of the bin that holds a point. */
  removeNewest(x: number, y: number): void {
    this.#used[this.#binAt(x, y)] -= 3;
  }

  clear(): void {
    this.#used.fill(0);
  }

  /** Puts the beads within `radius` of a point, from `oldest` on, into `found`, and counts them. */
  gather(x: number, y: number, radius: number, oldest: number = 0): number {
    const slots = this.#slots, used = this.#used, found = this.found;
    const left = this.#column(x - radius), right = this.#column(x + radius);
    let count = 0;
    for (let row = this.#row(y - radius), last = this.#row(y + radius); row <= last; row++) {
      for (let bin = row * this.#columns + left; bin <= row * this.#columns + right; bin++) {
        for (let slot = bin * BIN_FLOATS, end = slot + used[bin]; slot < end; slot += 3) {
          const dx = slots[slot] - x, dy = slots[slot + 1] - y, bead = slots[slot + 2] | 0;
          // Writing every bead and counting only some beats a branch that cannot be predicted.
          found[count] = bead;
          count += +(dx * dx + dy * dy < radius * radius) & +(bead >= oldest);
        }
      }
    }
    return count;
  }

  /** Whether no bead lies within `radius` of a point. */
  isClear(x: number, y: number, radius: number): boolean {
    // Most places are not, and the point's own bin is the likeliest to show it.
    const slots = this.#slots, bin = this.#binAt(x, y);
    for (let slot = bin * BIN_FLOATS, end = slot + this.#used[bin]; slot < end; slot += 3) {
      const dx = slots[slot] - x, dy = slots[slot + 1] - y;
      if (dx * dx + dy * dy < radius * radius) return false;
    }
    return this.gather(x, y, radius) === 0;
  }

  #binAt(x: number, y: number): number {
    return this.#row(y) * this.#columns + this.#column(x);
  }

  #column(x: number): number {
    return clamp((x / BIN_SIDE) | 0, 0, this.#columns - 1);
  }

  #row(y: number): number {
    return clamp((y / BIN_SIDE) | 0, 0, this.#rows - 1);
  }
}
