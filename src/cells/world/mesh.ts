// A mesh of triangles over a map. Water and realms spread on it, and so follow no row of cells.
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
    this.xs = new Float32Array(count);
    this.ys = new Float32Array(count);
    this.neighbours = new Int32Array(NEIGHBOURS * count);
    this.lengths = new Float32Array(NEIGHBOURS * count);
    for (let row = 0; row < rows; row++) this.#placeRow(row, salt);
    for (let row = 0; row < rows; row++) this.#linkRow(row);
  }

  #placeRow(row: number, salt: number): void {
    const { columns, rows, size } = this;
    for (let column = 0, node = row * columns; column < columns; column++, node++) {
      const x = column + 0.28 + 0.44 * (row & 1) + JITTER * (2 * hashAt(column, row, salt) - 1);
      const y = row + 0.5 + JITTER * (2 * hashAt(column, row, salt + 1) - 1);
      this.xs[node] = x * size.width / columns;
      this.ys[node] = y * size.height / rows;
    }
  }

  #linkRow(row: number): void {
    const { columns, rows, xs, ys, neighbours, lengths } = this;
    for (let column = 0, node = row * columns; column < columns; column++, node++) {
      for (let side = 0, edge = NEIGHBOURS * node; side < NEIGHBOURS; side++, edge++) {
        const x = column + ACROSS[side] + (DOWN[side] & row & 1), y = row + DOWN[side];
        const other = x < 0 || y < 0 || x >= columns || y >= rows ? -1 : y * columns + x;
        neighbours[edge] = other;
        if (other >= 0) lengths[edge] = hypot(xs[other] - xs[node], ys[other] - ys[node]);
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

  /** The nodes within `radius` of a position, and a few more. */
  nodesAround(at: Point, radius: number): number[] {
    const { columns, rows, size } = this, nodes: number[] = [];
    const columnAt = (x: number): number => clamp(x * columns / size.width | 0, 0, columns - 1);
    const rowAt = (y: number): number => clamp(y * rows / size.height | 0, 0, rows - 1);
    const left = columnAt(at[0] - radius), right = columnAt(at[0] + radius);
    for (let row = rowAt(at[1] - radius); row <= rowAt(at[1] + radius); row++) {
      for (let column = left; column <= right; column++) nodes.push(row * columns + column);
    }
    return nodes;
  }

  isOnEdge(node: number): boolean {
    const { columns, count } = this, column = node % columns;
    return node < columns || node >= count - columns || column === 0 || column === columns - 1;
  }

  /**
   * Finds the cheapest way to each node from any whose total is finite, and lowers `totals` in
   * place. `costs` prices a unit of length on a step into each node. Returns the node that each
   * one's way began at, or -1. It is Dijkstra's search with a bucket for each `spacing` of cost in
   * place of a heap, so a node may be lowered more than once within its bucket.
   */
  spread(totals: Float64Array, costs: Float64Array): Int32Array {
    const origins = new Int32Array(this.count).fill(-1), buckets: number[][] = [];
    for (let node = 0; node < this.count; node++) {
      if (totals[node] === Infinity) continue;
      origins[node] = node;
      (buckets[totals[node] / this.spacing | 0] ??= []).push(node);
    }
    for (let bucket = 0; bucket < buckets.length; bucket++) {
      if (buckets[bucket]) this.#spreadFrom(bucket, buckets, totals, costs, origins);
    }
    return origins;
  }

  #spreadFrom(
    bucket: number,
    buckets: number[][],
    totals: Float64Array,
    costs: Float64Array,
    origins: Int32Array,
  ): void {
    const { neighbours, lengths, spacing } = this, nodes = buckets[bucket];
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if ((totals[node] / spacing | 0) < bucket) continue;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        const next = neighbours[edge];
        if (next < 0) continue;
        const total = totals[node] + lengths[edge] * costs[next];
        if (total >= totals[next]) continue;
        totals[next] = total;
        origins[next] = origins[node];
        (buckets[total / spacing | 0] ??= []).push(next);
      }
    }
  }
}
