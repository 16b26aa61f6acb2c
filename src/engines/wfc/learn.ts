import { InputError } from "../../core/errors.ts";
import type { Grid } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import type { Face, Model } from "./model.ts";
import { Tally } from "./tally.ts";

export const SYMMETRIES = ["rotate", "none", "mirror", "all"] as const;
export type Symmetry = typeof SYMMETRIES[number];

export interface Learning {
  /** The side of a window. */
  n: number;
  symmetry: Symmetry;
  /** Whether windows run over the sample's edges and in at the other side. */
  sampleWrap: boolean;
  /** Whether the last pattern found fills the bottom row and appears nowhere else. */
  ground: boolean;
}

/** A pose is twice its quarter turns, plus 1 if it is then mirrored. `ground` needs this order. */
const POSES: Record<Symmetry, number[]> = {
  none: [0],
  mirror: [0, 1],
  rotate: [0, 2, 4, 6],
  all: [0, 1, 2, 3, 4, 5, 6, 7],
};

/** The overlapping model: every window of the sample, in each pose, weighted by its count. */
export function learnModel(sample: Grid, { n, symmetry, sampleWrap, ground }: Learning): Model {
  checkWindow(sample, n, sampleWrap);
  const patterns = inPoses(windowsOf(sample, n, sampleWrap), n, POSES[symmetry]);
  return {
    source: "sample",
    sampleWrap,
    n,
    weights: new Float64Array(patterns.counts),
    windows: new Int32Array(patterns.values),
    right: facesAlong(patterns, n, 1, 0),
    down: facesAlong(patterns, n, 0, 1),
    ground: ground ? patterns.counts.length - 1 : undefined,
  };
}

function checkWindow({ width, height }: Grid, n: number, wraps: boolean): void {
  if (wraps || (n <= width && n <= height)) return;
  throw new InputError(
    `the sample is ${width}x${height}, too small to hold a window of ${n}x${n}. ` +
      "Draw a larger sample, lower n or set sampleWrap.",
  );
}

function windowsOf({ width, height, cells }: Grid, n: number, wraps: boolean): Tally {
  const windows = new Tally(n * n);
  const window = new Int32Array(n * n);
  const overhang = wraps ? 0 : n - 1;
  for (let top = 0; top < height - overhang; top++) {
    for (let left = 0; left < width - overhang; left++) {
      for (let y = 0; y < n; y++) {
        const row = (top + y) % height * width;
        for (let x = 0; x < n; x++) window[y * n + x] = cells[row + (left + x) % width];
      }
      checkCount(windows.add(window, 1), n);
    }
  }
  return windows;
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
