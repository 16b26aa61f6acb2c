// A model is all that the solver knows of a tileset or a sample: the patterns, their weights, and
// which may lie beside which. `tileModel` takes these as given, and `learnModel` reads them off a
// sample.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf, formatNumber, listOf } from "../../core/words.ts";
import { type Box, partsOf } from "../../grid/box.ts";
import type { Grid } from "../../grid/grid.ts";

/** A tile is a pattern with `n` = 1. */
export interface Model {
  /** What the patterns came from, for messages. */
  source: "sample" | "tileset";
  /** Whether the windows that cross the sample's edges were learned, for messages too. */
  sampleWrap?: boolean;
  n: number;
  /** How often each pattern should be chosen; all are above 0. */
  weights: Float64Array;
  /** The `n * n` legend indexes of each pattern, row by row. */
  windows: Int32Array;
  /** For each legend index, the share of a map that it should cover. */
  shares: Float64Array;
  /** The ways in which a pattern meets the one to its right, and the one below it. */
  right: Face[];
  down: Face[];
  /** For a side view, the patterns in each of the sample's rows of windows, from the top down. */
  rows?: number[][];
}

/** One way for two neighbours to meet: any of `seconds` may follow any of `firsts`. */
export interface Face {
  firsts: number[];
  seconds: number[];
}

/** For each pattern, the mean over its window of a number given to each legend index. */
export function meansOf(
  { n, weights, windows }: Model,
  of: (item: number) => number,
): Float64Array {
  const sums = new Float64Array(weights.length);
  windows.forEach((item, at) => sums[Math.floor(at / (n * n))] += of(item));
  return sums.map((sum) => sum / (n * n));
}

/** The legend indexes that the model can draw, apart from some. */
export function itemsBesides({ windows }: Model, items: readonly number[]): number[] {
  return [...new Set(windows)].filter((item) => !items.includes(item));
}

/** "12 patterns" or "12 tiles", for messages. */
export function describePatterns({ source, weights }: Model): string {
  return countOf(weights.length, source === "sample" ? "pattern" : "tile");
}

/** Two tiles, of which the second may lie to the right of the first, or below it. */
export type Pair = readonly [first: number, second: number];

export interface TileRules {
  weights: readonly number[];
  right: readonly Pair[];
  down: readonly Pair[];
}

/** The tiled model, in which each tile's index is also its legend index. */
export function tileModel({ weights, right, down }: TileRules): Model {
  const count = weights.length;
  if (count > LIMITS.patterns) {
    throw new InputError(
      `the tileset has ${formatNumber(count)} tiles, counting each way that one can be turned, ` +
        `and the limit is ${formatNumber(LIMITS.patterns)}. Choose a subset.`,
    );
  }
  const amounts = new Float64Array(count), windows = new Int32Array(count);
  for (let tile = 0; tile < count; tile++) {
    amounts[tile] = weights[tile];
    windows[tile] = tile;
  }
  return {
    source: "tileset",
    n: 1,
    weights: amounts,
    windows,
    shares: normalised(amounts),
    right: facesOf(right, weights),
    down: facesOf(down, weights),
  };
}

/** Amounts as fractions of their sum. */
export function normalised(amounts: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(amounts.length);
  let total = 0;
  for (let at = 0; at < shares.length; at++) total += amounts[at];
  for (let at = 0; at < shares.length && total > 0; at++) shares[at] = amounts[at] / total;
  return shares;
}

function sharesOf(samples: readonly Grid[]): Float64Array {
  const counts: number[] = [];
  for (const { cells } of samples) {
    for (let cell = 0; cell < cells.length; cell++) {
      while (counts.length <= cells[cell]) counts.push(0);
      counts[cells[cell]]++;
    }
  }
  return normalised(counts);
}

function facesOf(pairs: readonly Pair[], weights: readonly number[]): Face[] {
  const faces = weights.map((_, tile): Face => ({ firsts: [tile], seconds: [] }));
  for (const pair of pairs) faces[pair[0]].seconds.push(pair[1]);
  return faces;
}

export const SYMMETRIES = ["rotate", "none", "mirror", "all"] as const;
export type Symmetry = typeof SYMMETRIES[number];

export interface Learning {
  /** The side of a window. */
  n: number;
  symmetry: Symmetry;
  /** Whether windows run over the sample's edges and in at the other side. */
  sampleWrap: boolean;
  /** Whether the sample is a side view, whose top and bottom the map keeps. */
  ground: boolean;
}

/** A pose is twice its quarter turns, plus 1 if it is then mirrored. */
const POSES: Record<Symmetry, number[]> = {
  none: [0],
  mirror: [0, 1],
  rotate: [0, 2, 4, 6],
  all: [0, 1, 2, 3, 4, 5, 6, 7],
};

/** The overlapping model: every window of the sample, in each pose, weighted by its count. */
export function learnModel(
  sample: Grid & { parts?: Box[] },
  learning: Partial<Learning> = {},
): Model {
  const { n, symmetry, sampleWrap, ground } = withDefaults(learning);
  const parts = partsOf(sample);
  const learned = ground ? parts.map((part) => withMoreSky(part, n)) : parts;
  const patterns = inPoses(windowsOf(learned, n, sampleWrap), n, POSES[symmetry]);
  const addedSky = learned[0].height - parts[0].height;
  return {
    source: "sample",
    sampleWrap,
    n,
    weights: new Float64Array(patterns.counts),
    windows: new Int32Array(patterns.values),
    shares: sharesOf(parts),
    right: facesAlong(patterns, n, 1, 0),
    down: facesAlong(patterns, n, 0, 1),
    rows: ground ? rowsOf(learned[0], addedSky, patterns, { n, symmetry, sampleWrap }) : undefined,
  };
}

/** A program in JavaScript may leave out any of these, or get them wrong. */
function withDefaults(learning: Partial<Learning>): Learning {
  const { n = 2, ground = false, sampleWrap = false } = learning;
  const { symmetry = ground ? "mirror" : "rotate" } = learning;
  if (!Number.isInteger(n) || n < 1) {
    throw new InputError(`n must be a whole number from 1 up, not ${n}.`);
  }
  if (!SYMMETRIES.includes(symmetry)) {
    throw new InputError(`symmetry must be ${listOf(SYMMETRIES, "or")}, not ${symmetry}.`);
  }
  return { n, symmetry, sampleWrap, ground };
}

/**
 * A side view's sky goes on above its sample. Without n - 1 rows of it, the tallest tree could stand
 * only at the map's very top. A top layer that is nowhere n deep is a ceiling, and stays as it is.
 */
function withMoreSky(sample: Grid, n: number): Grid {
  const { width, height } = sample, cells = Array.from(sample.cells), sky = cells[0];
  const depths = Array.from({ length: width }, (_, x) => {
    let y = 0;
    while (y < n && cells[y * width + x] === sky) y++;
    return y;
  });
  const added = n - 1 - Math.min(...depths);
  if (added <= 0 || depths.includes(0) || !depths.includes(n)) return sample;
  return { width, height: height + added, cells: Array(added * width).fill(sky).concat(cells) };
}

/** The patterns in each row of windows that does not cross the sample's top or bottom. */
function rowsOf(
  sample: Grid,
  addedSky: number,
  patterns: Tally,
  { n, symmetry, sampleWrap }: Omit<Learning, "ground">,
): number[][] {
  if (sample.height < n) throw tooSmallError(sample, n);
  const poses = POSES[symmetry].filter((pose) => pose < 2).map((pose) => sourcesOf(pose, n));
  const rows = Array.from({ length: sample.height - n + 1 }, (_, top) => {
    const row = new Tally(n * n);
    addRow(row, sample, top, n, sampleWrap);
    return row.counts.flatMap((_, window) =>
      poses.map((sources) => patterns.addPart(row, window, sources, 0))
    );
  });
  // The map's top row may show the added sky, or begin where the sample does.
  return [rows.slice(0, addedSky + 1).flat(), ...rows.slice(addedSky + 1)];
}

function windowsOf(samples: readonly Grid[], n: number, wraps: boolean): Tally {
  const windows = new Tally(n * n);
  for (const sample of samples) {
    if (!wraps && (n > sample.width || n > sample.height)) throw tooSmallError(sample, n);
    for (let top = 0; top < sample.height - (wraps ? 0 : n - 1); top++) {
      addRow(windows, sample, top, n, wraps);
    }
  }
  return windows;
}

function addRow(windows: Tally, sample: Grid, top: number, n: number, wraps: boolean): void {
  const { width, height, cells } = sample, window = new Int32Array(n * n);
  for (let left = 0; left < width - (wraps ? 0 : n - 1); left++) {
    for (let y = 0; y < n; y++) {
      const row = (top + y) % height * width;
      for (let x = 0; x < n; x++) window[y * n + x] = cells[row + (left + x) % width];
    }
    checkCount(windows.add(window, 1), n);
  }
}

function tooSmallError({ width, height }: Grid, n: number): InputError {
  return new InputError(
    `the sample is ${width}x${height}, too small to hold a window of ${n}x${n}. ` +
      "Draw a larger sample, lower n or set sampleWrap.",
  );
}

/** Posing only the distinct windows finds the same patterns, in the same order, as posing all. */
function inPoses(windows: Tally, n: number, poses: number[]): Tally {
  const patterns = new Tally(n * n);
  const sourcesByPose = poses.map((pose) => sourcesOf(pose, n));
  windows.counts.forEach((count, window) => {
    for (const sources of sourcesByPose) {
      checkCount(patterns.addPart(windows, window, sources, count), n);
    }
  });
  return patterns;
}

/** For each cell of a window in a pose, the cell of the upright window that it shows. */
function sourcesOf(pose: number, n: number): number[] {
  const sources: number[] = [];
  for (let cell = 0; cell < n * n; cell++) {
    let x = cell % n, y = (cell - x) / n;
    if (pose & 1) x = n - 1 - x;
    for (let turn = 0; turn < pose >> 1; turn++) [x, y] = [n - 1 - y, x];
    sources.push(y * n + x);
  }
  return sources;
}

/** Two patterns a step apart meet where they overlap, so each distinct overlap is a face. */
function facesAlong(patterns: Tally, n: number, dx: number, dy: number): Face[] {
  const near = sourcesOf(0, n).filter((cell) => cell % n < n - dx && cell < n * (n - dy));
  const far = near.map((cell) => cell + dy * n + dx);
  const overlaps = new Tally(near.length);
  const faces: Face[] = [];
  const faceOf = (pattern: number, part: number[]): Face =>
    faces[overlaps.addPart(patterns, pattern, part, 1)] ??= { firsts: [], seconds: [] };
  for (let pattern = 0; pattern < patterns.counts.length; pattern++) {
    faceOf(pattern, far).firsts.push(pattern);
    faceOf(pattern, near).seconds.push(pattern);
  }
  return faces;
}

function checkCount(pattern: number, n: number): void {
  if (pattern < LIMITS.patterns) return;
  throw new InputError(
    `the sample has more than ${formatNumber(LIMITS.patterns)} different patterns of ${n}x${n}, ` +
      "which is the limit. Use a smaller sample, fewer colours, a lower n or less symmetry.",
  );
}

/** Counts rows of whole numbers, all of one length, and numbers them in the order first seen. */
class Tally {
  /** The distinct rows, end to end. */
  readonly values: number[] = [];
  readonly counts: number[] = [];
  readonly #rowByHash = new Map<number, number>();
  readonly #part: Int32Array;

  constructor(readonly length: number) {
    this.#part = new Int32Array(length);
  }

  /** Counts a row, and returns its number. */
  add(row: Int32Array, count: number): number {
    let hash = 0;
    for (let at = 0; at < row.length; at++) hash = Math.imul(hash ^ row[at], 0x2c1b3c6d) + 1 | 0;
    // Small keys keep the map quick. Rows whose hashes collide take the next key that is free.
    for (let key = hash >>> 4;; key++) {
      const known = this.#rowByHash.get(key) ?? this.#enter(key, row);
      if (!this.#equals(known, row)) continue;
      this.counts[known] += count;
      return known;
    }
  }

  /** Counts the row made of the given places in one row of another tally. */
  addPart({ values, length }: Tally, row: number, places: number[], count: number): number {
    for (let at = 0; at < places.length; at++) this.#part[at] = values[row * length + places[at]];
    return this.add(this.#part, count);
  }

  #enter(key: number, row: Int32Array): number {
    this.#rowByHash.set(key, this.counts.length);
    for (let at = 0; at < row.length; at++) this.values.push(row[at]);
    return this.counts.push(0) - 1;
  }

  #equals(known: number, row: Int32Array): boolean {
    for (let at = 0; at < row.length; at++) {
      if (this.values[known * row.length + at] !== row[at]) return false;
    }
    return true;
  }
}
