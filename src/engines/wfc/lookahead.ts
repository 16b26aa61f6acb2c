// A tile commits its neighbours, as the start of a road calls for more road. So a tileset that is
// far off its weights judges each tile by what it would leave to the undecided slots beside it.
import { EAST, NORTH, SOUTH, WEST } from "../../grid/directions.ts";
import type { Face } from "./model.ts";
import { zeros } from "./pool.ts";
import type { Wave } from "./wave.ts";

/** The tiles that fit some edge, and their mean lack at the last look. */
interface Edge {
  fitting: number[];
  lack: number;
  look: number;
}

export class Lookahead {
  /** For each side, the edge of each tile. */
  readonly #edges: Edge[][] = [];
  readonly #products: Float64Array;
  #looks = 0;

  /** The caller keeps `lackByTile` up to date. */
  constructor(readonly wave: Wave, readonly lackByTile: Float64Array) {
    [this.#edges[EAST], this.#edges[WEST]] = edgesAlong(wave.model.right);
    [this.#edges[SOUTH], this.#edges[NORTH]] = edgesAlong(wave.model.down);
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
      const edges = this.#edges[side], look = ++this.#looks;
      for (let at = 0; at < count; at++) {
        const edge = edges[offered[at]];
        if (edge.look !== look) edge.lack = this.#meanLack(other, edge.fitting);
        edge.look = look;
        products[at] *= edge.lack;
      }
    }
    return products;
  }

  /** The mean, by weight, over those of some tiles that a slot may still take. */
  #meanLack(slot: number, tiles: number[]): number {
    const { wave, lackByTile } = this, { weights } = wave.model;
    let sum = 0, total = 0;
    for (const tile of tiles) {
      if (!wave.allows(slot, tile)) continue;
      sum += weights[tile] * lackByTile[tile];
      total += weights[tile];
    }
    return total > 0 ? sum / total : 1;
  }
}

/** Tiles that fit the same others share an edge, which keeps a large tileset quick. */
function edgesAlong(faces: readonly Face[]): Edge[][] {
  const behind = faces.map((): number[] => []);
  faces.forEach(({ seconds }, tile) => seconds.forEach((other) => behind[other].push(tile)));
  return [faces.map(({ seconds }) => seconds), behind].map((lists) => {
    const edges = new Map<string, Edge>();
    return lists.map((fitting) => {
      const key = String(fitting);
      if (!edges.has(key)) edges.set(key, { fitting, lack: 1, look: 0 });
      return edges.get(key)!;
    });
  });
}
