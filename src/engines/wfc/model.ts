import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";

/** What the solver needs to know of a sample or a tileset. A tile is a pattern with `n` = 1. */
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
  /** The ways in which a pattern meets the one to its right, and the one below it. */
  right: Face[];
  down: Face[];
  /** The pattern that fills the bottom row and appears nowhere else. */
  ground?: number;
}

/** One way for two neighbours to meet: any of `seconds` may follow any of `firsts`. */
export interface Face {
  firsts: number[];
  seconds: number[];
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
  return {
    source: "tileset",
    n: 1,
    weights: new Float64Array(weights),
    windows: new Int32Array(weights.map((_, tile) => tile)),
    right: facesOf(right, weights),
    down: facesOf(down, weights),
  };
}

function facesOf(pairs: readonly Pair[], weights: readonly number[]): Face[] {
  const faces = weights.map((_, tile): Face => ({ firsts: [tile], seconds: [] }));
  for (const pair of pairs) faces[pair[0]].seconds.push(pair[1]);
  return faces;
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
