import type { Flood } from "./graph.ts";

export type Pair = [from: number, to: number];

/** The passages of a maze, in the order that they were carved. */
export class Passages {
  count = 0;
  /** Passage `index` leads from cell `ends[2 * index]` to cell `ends[2 * index + 1]`. */
  readonly #ends: Int32Array;

  /** A maze without loops has a passage for every cell but one; braiding adds at most as many. */
  constructor(private readonly cells: number) {
    this.#ends = new Int32Array(4 * cells);
  }

  add(from: number, to: number): void {
    this.set(this.count++, from, to);
  }

  set(index: number, from: number, to: number): void {
    this.#ends[2 * index] = from;
    this.#ends[2 * index + 1] = to;
  }

  at(index: number): Pair {
    return [this.#ends[2 * index], this.#ends[2 * index + 1]];
  }

  /** Where the passage between two cells is listed, whichever way it leads. There must be one. */
  indexOf(a: number, b: number): number {
    const ends = this.#ends;
    let end = ends.indexOf(a);
    while (ends[end ^ 1] !== b) end = ends.indexOf(a, end + 1);
    return end >> 1;
  }

  forEach(visit: (from: number, to: number) => void): void {
    const ends = this.#ends;
    for (let end = 0; end < 2 * this.count; end += 2) visit(ends[end], ends[end + 1]);
  }

  countDeadEnds(): number {
    const degreeByCell = this.#degrees();
    let count = 0;
    for (let cell = 0; cell < this.cells; cell++) count += Number(degreeByCell[cell] === 1);
    return count;
  }

  /**
   * What a flood from `root` would find in a maze without loops, in a third of the memory. Each cell
   * keeps only the XOR of its neighbours, which at a dead end is the one neighbour: its parent.
   * Pruning that cell may make the parent a dead end, and so on until only the root is left.
   */
  hangFrom(root: number): Flood {
    const { cells } = this, ends = this.#ends, degreeByCell = this.#degrees();
    const parentByCell = new Int32Array(cells), order = new Int32Array(cells);
    for (let end = 0; end < 2 * this.count; end++) parentByCell[ends[end]] ^= ends[end ^ 1];
    let left = cells;
    for (let start = 0; start < cells; start++) {
      for (let cell = start; degreeByCell[cell] === 1 && cell !== root;) {
        const parent = parentByCell[cell];
        parentByCell[parent] ^= order[--left] = cell;
        degreeByCell[cell]--;
        degreeByCell[parent]--;
        cell = parent;
      }
    }
    order[0] = parentByCell[root] = root;
    return { order, parentByCell };
  }

  #degrees(): Uint8Array {
    const ends = this.#ends, degreeByCell = new Uint8Array(this.cells);
    for (let end = 0; end < 2 * this.count; end++) degreeByCell[ends[end]]++;
    return degreeByCell;
  }
}
