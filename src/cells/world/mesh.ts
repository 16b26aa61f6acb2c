// A mesh of triangles over a map, on which water and realms spread without following the cells'
// rows.
import { clamp, hypot } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { featureScale } from "../../grid/fields.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { hashAt } from "../../grid/noise.ts";

export const NEIGHBOURS = 6;
const ROW_HEIGHT = Math.sqrt(3) / 2;
/** How far a node strays from its place, in spacings. Much more, and edges would cross. */
const JITTER = 0.27;
/** Across and down to each neighbour, from an even row. Odd rows lie half a step to the right. */
const ACROSS = [1, 0, -1, -1, -1, 0], DOWN = [0, 1, 1, 0, -1, -1];

/**
 * The length, in cells, of a world's smallest forms, such as a river's bends. It grows more slowly
 * than the map, so that a larger map has more of them, until they would be too fine to draw.
 */
export function grainOf(size: Size): number {
  return Math.max(1, 1.25 * featureScale(size), Math.sqrt(size.width * size.height) / 170);
}

/** A number for `hashAt` and `noiseAt`, which makes noise differ from seed to seed. */
export function saltOf(seed: string, purpose: string): number {
  return new Random(seed, purpose).below(1 << 30);
}

export class Mesh {
  readonly columns: number;
  readonly rows: number;
  readonly count: number;
  readonly xs: Float32Array;
  readonly ys: Float32Array;
  /** Six for each node, clockwise from the east; -1 beyond the map's edge. */
  readonly neighbours: Int32Array;
  /** The distance to each of those. */
  readonly lengths: Float32Array;

  /** Nodes lie about `spacing` cells apart. */
  constructor(readonly size: Size, readonly spacing: number, salt: number) {
    const columns = this.columns = Math.max(1, Math.round(size.width / spacing));
    const rows = this.rows = Math.max(1, Math.round(size.height / spacing / ROW_HEIGHT));
    const count = this.count = columns * rows;
    const xs = this.xs = new Float32Array(count), ys = this.ys = new Float32Array(count);
    const neighbours = this.neighbours = new Int32Array(NEIGHBOURS * count);
    const lengths = this.lengths = new Float32Array(NEIGHBOURS * count);
    for (let row = 0, node = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, node++) {
        const x = column + 0.28 + 0.44 * (row & 1) + JITTER * (2 * hashAt(column, row, salt) - 1);
        const y = row + 0.5 + JITTER * (2 * hashAt(column, row, salt + 1) - 1);
        xs[node] = x * size.width / columns;
        ys[node] = y * size.height / rows;
      }
    }
    for (let row = 0, edge = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const node = row * columns + column;
        for (let side = 0; side < NEIGHBOURS; side++, edge++) {
          const x = column + ACROSS[side] + (DOWN[side] & row & 1), y = row + DOWN[side];
          const other = x < 0 || y < 0 || x >= columns || y >= rows ? -1 : y * columns + x;
          neighbours[edge] = other;
          if (other >= 0) lengths[edge] = hypot(xs[other] - xs[node], ys[other] - ys[node]);
        }
      }
    }
  }

  pointOf(node: number): Point {
    return [this.xs[node], this.ys[node]];
  }

  cellOf(node: number): number {
    return Math.floor(this.ys[node]) * this.size.width + Math.floor(this.xs[node]);
  }

  /** The node in whose part of the map a position lies. */
  nodeAt(x: number, y: number): number {
    const { columns, rows, size } = this;
    const row = clamp(Math.floor(y * rows / size.height), 0, rows - 1);
    const column = Math.floor(x * columns / size.width + 0.22 - 0.44 * (row & 1));
    return row * columns + clamp(column, 0, columns - 1);
  }

  isOnEdge(node: number): boolean {
    const { columns, count } = this, column = node % columns;
    return node < columns || node >= count - columns || column === 0 || column === columns - 1;
  }

  /**
   * Dijkstra's search from every node whose total is finite, which lowers `totals` in place.
   * `costOf` prices a step's unit of length. Returns the node that each one's way began at, or -1.
   */
  spread(totals: Float64Array, costOf: (from: number, to: number) => number): Int32Array {
    const { neighbours, lengths, count } = this, queue = new NodeQueue();
    const origins = new Int32Array(count).fill(-1), isDone = new Uint8Array(count);
    for (let node = 0; node < count; node++) {
      if (totals[node] < Infinity) queue.push(origins[node] = node, totals[node]);
    }
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      if (isDone[node]) continue;
      isDone[node] = 1;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        const next = neighbours[edge];
        if (next < 0 || isDone[next]) continue;
        const total = totals[node] + lengths[edge] * costOf(node, next);
        if (!(total < totals[next])) continue;
        origins[next] = origins[node];
        queue.push(next, totals[next] = total);
      }
    }
    return origins;
  }
}

/** A binary heap, which gives up the node with the lowest key first. */
export class NodeQueue {
  readonly #nodes: number[] = [];
  readonly #keys: number[] = [];

  push(node: number, key: number): void {
    const nodes = this.#nodes, keys = this.#keys;
    let at = nodes.length;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      nodes[at] = nodes[parent];
      keys[at] = keys[parent];
      at = parent;
    }
    nodes[at] = node;
    keys[at] = key;
  }

  /** -1 once it is empty. */
  pop(): number {
    const nodes = this.#nodes, keys = this.#keys;
    if (nodes.length === 0) return -1;
    const first = nodes[0], node = nodes.pop()!, key = keys.pop()!, count = nodes.length;
    if (count === 0) return first;
    let at = 0;
    for (let child = 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      nodes[at] = nodes[child];
      keys[at] = keys[child];
      at = child;
    }
    nodes[at] = node;
    keys[at] = key;
    return first;
  }
}
