// A tile commits its neighbours, as the start of a road calls for more road. So a tileset that is
// far off its weights judges each tile by what it would leave to the undecided slots beside it.
import { lowestBit } from "../../core/math.ts";
import { supportTable } from "./domains.ts";
import { zeros } from "./pool.ts";
import type { Wave } from "./wave.ts";

/** The tiles that fit some edge, and their mean lack as cached under `stamp`. */
interface Edge {
  fitting: Int32Array;
  lack: number;
  stamp: number;
}

export class Lookahead {
  /** For each side, the edge of each tile. */
  readonly #edges: Edge[][] = [];
  readonly #products: Float64Array;
  /** Changes with each neighbour that is judged, which makes every cached lack stale. */
  #stamp = 0;

  /** The caller keeps `lackByTile` up to date. */
  constructor(readonly wave: Wave, readonly lackByTile: Float64Array) {
    const supports = supportTable(wave.model, wave.words);
    for (let side = 0; side < 4; side++) this.#edges.push(edgesOn(side, supports, wave.words));
    this.#products = zeros(Float64Array, lackByTile.length);
  }

  /**
   * For each of the first `count` tiles on offer at a slot: its own lack squared, times the mean
   * lack of the tiles that it would leave to each undecided neighbour.
   */
  lacksAt(slot: number, offered: Int32Array, count: number): Float64Array {
    const { wave, lackByTile } = this, products = this.#products;
    for (let at = 0; at < count; at++) {
      products[at] = lackByTile[offered[at]] * lackByTile[offered[at]];
    }
    for (let side = 0; side < 4; side++) {
      const other = wave.slots.beside(slot, side);
      if (other < 0 || wave.isDecided(other)) continue;
      const edges = this.#edges[side], stamp = ++this.#stamp;
      for (let at = 0; at < count; at++) {
        const edge = edges[offered[at]];
        if (edge.stamp !== stamp) edge.lack = this.#meanLack(other, edge.fitting);
        edge.stamp = stamp;
        products[at] *= edge.lack;
      }
    }
    return products;
  }

  /** The mean, by weight, over those of some tiles that a slot may still take. */
  #meanLack(slot: number, tiles: Int32Array): number {
    const { wave: { model: { weights }, domains, words }, lackByTile } = this;
    let sum = 0, total = 0;
    for (let word = 0; word < words; word++) {
      for (
        let bits = domains[slot * words + word] & tiles[word];
        bits !== 0;
        bits &= bits - 1 | 0
      ) {
        const tile = word << 5 | lowestBit(bits);
        sum += weights[tile] * lackByTile[tile];
        total += weights[tile];
      }
    }
    return total > 0 ? sum / total : 1;
  }
}

/** Each tile's edge on one side. Tiles that fit the same others share one, and so its cache. */
function edgesOn(side: number, supports: Int32Array, words: number): Edge[] {
  const edges: Edge[] = [], edgeByFirstTile: Edge[] = [];
  let fitting = zeros(Int32Array, words);
  for (let at = side; at < supports.length; at += 4 * words) {
    let first = 0;
    for (let word = words - 1; word >= 0; word--) {
      if ((fitting[word] = supports[at + 4 * word]) !== 0) {
        first = word << 5 | lowestBit(fitting[word]);
      }
    }
    if (!edgeByFirstTile[first]?.fitting.every((bits, word) => bits === fitting[word])) {
      edgeByFirstTile[first] = { fitting, lack: 1, stamp: 0 };
      fitting = zeros(Int32Array, words);
    }
    edges.push(edgeByFirstTile[first]);
  }
  return edges;
}
