import { type Graph, Links } from "./graph.ts";

/** The passages of a maze, in the order that they were carved. */
export class Passages {
  /** Passage `index` leads from cell `ends[2 * index]` to cell `ends[2 * index + 1]`. */
  readonly ends: Int32Array;
  count = 0;

  /** A maze without loops has a passage for every cell but one; braiding adds at most as many. */
  constructor(cells: number) {
    this.ends = new Int32Array(4 * cells);
  }

  add(from: number, to: number): void {
    this.ends[2 * this.count] = from;
    this.ends[2 * this.count++ + 1] = to;
  }

  forEach(visit: (from: number, to: number, index: number) => void): void {
    const { ends, count } = this;
    for (let index = 0; index < count; index++) visit(ends[2 * index], ends[2 * index + 1], index);
  }

  /** Puts the passage `opened` in the place of `closed`. */
  replace([a, b]: Pair, opened: Pair): void {
    this.forEach((from, to, index) => {
      if ((from === a && to === b) || (from === b && to === a)) this.ends.set(opened, 2 * index);
    });
  }

  toLinks({ cells, sides }: Graph): Links {
    const links = new Links(cells, sides);
    this.forEach((from, to) => links.join(from, to));
    return links;
  }
}

export type Pair = [from: number, to: number];
