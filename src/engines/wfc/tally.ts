/** Counts rows of whole numbers, all of one length, and numbers them in the order first seen. */
export class Tally {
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
