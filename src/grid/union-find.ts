/** Which of the items from 0 up to `count` are joined so far, by size and with path halving. */
export class UnionFind {
  /** The next item towards the root of its set; at the root, minus the set's size. */
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).fill(-1);
  }

  /** The one item that stands for this item's set. */
  rootOf(item: number): number {
    const parents = this.#parents;
    while (parents[item] >= 0) {
      const parent = parents[item];
      if (parents[parent] >= 0) parents[item] = parents[parent];
      item = parent;
    }
    return item;
  }

  sizeOf(item: number): number {
    return -this.#parents[this.rootOf(item)];
  }

  /** False if they were in one set already. */
  join(a: number, b: number): boolean {
    const parents = this.#parents;
    const rootA = this.rootOf(a), rootB = this.rootOf(b);
    if (rootA === rootB) return false;
    const larger = parents[rootA] <= parents[rootB] ? rootA : rootB;
    const smaller = rootA + rootB - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return true;
  }

  /** The roots that pass `test`, with that of the largest set first. */
  roots(test: (root: number) => boolean): number[] {
    const roots: number[] = [];
    this.#parents.forEach((parent, item) => parent < 0 && test(item) && roots.push(item));
    return roots.sort((a, b) => this.sizeOf(b) - this.sizeOf(a));
  }
}
