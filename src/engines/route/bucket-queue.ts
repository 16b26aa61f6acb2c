const BUCKETS = 1024;
const NONE = -1;

/**
 * Whole numbers by roughly rising key, for a search whose keys never fall. Keys are sorted into a
 * row of buckets, but not within one: to visit the odd cell twice costs a search less than sorting
 * does. Keys beyond the last bucket wait in a heap. An item whose key equals the one last taken
 * comes next, so that a search crosses open ground without filling it.
 */
export class BucketQueue {
  /** The key of the item last taken, and the price that was added with it. */
  key = 0;
  price = 0;

  // An entry is an index into these four, and is on one list or in the heap.
  #items = new Int32Array(BUCKETS);
  #prices = new Float64Array(BUCKETS);
  #keys = new Float64Array(BUCKETS);
  #next = new Int32Array(BUCKETS);
  #entries = 0;

  /** The lists of spare entries, of those to be taken next, and of those in each bucket. */
  #spare = NONE;
  #inHand = NONE;
  readonly #firstByBucket = new Int32Array(BUCKETS).fill(NONE);
  readonly #heap: number[] = [];

  readonly #bucketsPerKey: number;
  /** The key at which bucket 0 starts. */
  #baseKey = 0;
  /** The buckets outside this range are empty. */
  #firstBucket = 0;
  #lastBucket = 0;

  constructor(bucketWidth: number) {
    this.#bucketsPerKey = 1 / bucketWidth;
  }

  restart(item: number, key: number): void {
    this.#firstByBucket.fill(NONE, this.#firstBucket, this.#lastBucket + 1);
    this.#entries =
      this.#firstBucket =
      this.#lastBucket =
      this.#heap.length =
        0;
    this.#spare = this.#inHand = NONE;
    this.key = this.#baseKey = key;
    this.add(item, 0, key);
  }

  add(item: number, price: number, key: number): void {
    let entry = this.#spare;
    if (entry === NONE) entry = this.#newEntry();
    else this.#spare = this.#next[entry];
    this.#items[entry] = item;
    this.#prices[entry] = price;
    this.#keys[entry] = key;
    if (key === this.key) {
      this.#next[entry] = this.#inHand;
      this.#inHand = entry;
    } else if (!this.#addToBucket(entry, key)) {
      this.#addToHeap(entry);
    }
  }

  /** The next item; or -1 if there is none, or the next bucket holds only keys above `limit`. */
  take(limit: number): number {
    if (this.#inHand === NONE && !this.#takeBucket(limit)) return NONE;
    const entry = this.#inHand;
    this.#inHand = this.#next[entry];
    this.#next[entry] = this.#spare;
    this.#spare = entry;
    this.key = this.#keys[entry];
    this.price = this.#prices[entry];
    return this.#items[entry];
  }

  #bucketOf(key: number): number {
    return (key - this.#baseKey) * this.#bucketsPerKey;
  }

  /** False if the key lies beyond the last bucket. */
  #addToBucket(entry: number, key: number): boolean {
    const position = this.#bucketOf(key), bucket = position | 0;
    if (position >= BUCKETS) return false;
    this.#next[entry] = this.#firstByBucket[bucket];
    this.#firstByBucket[bucket] = entry;
    if (bucket > this.#lastBucket) this.#lastBucket = bucket;
    return true;
  }

  #takeBucket(limit: number): boolean {
    const firstByBucket = this.#firstByBucket;
    while (firstByBucket[this.#firstBucket] === NONE) {
      if (this.#firstBucket < this.#lastBucket) this.#firstBucket++;
      else if (this.#heap.length > 0) this.#refillBuckets();
      else return false;
    }
    if (this.#bucketOf(limit) < this.#firstBucket) return false;
    this.#inHand = firstByBucket[this.#firstBucket];
    firstByBucket[this.#firstBucket] = NONE;
    return true;
  }

  /** Starts the row of buckets again, at the least key in the heap. */
  #refillBuckets(): void {
    const heap = this.#heap, keys = this.#keys;
    this.#baseKey = keys[heap[0]];
    this.#firstBucket = this.#lastBucket = 0;
    while (heap.length > 0 && this.#addToBucket(heap[0], keys[heap[0]])) this.#removeTopOfHeap();
  }

  #addToHeap(entry: number): void {
    const heap = this.#heap, keys = this.#keys;
    let slot = heap.length;
    for (; slot > 0 && keys[heap[(slot - 1) >> 1]] > keys[entry]; slot = (slot - 1) >> 1) {
      heap[slot] = heap[(slot - 1) >> 1];
    }
    heap[slot] = entry;
  }

  #removeTopOfHeap(): void {
    const heap = this.#heap, keys = this.#keys, last = heap.pop()!;
    if (heap.length === 0) return;
    let slot = 0;
    for (let child = 1; child < heap.length; slot = child, child = 2 * slot + 1) {
      if (child + 1 < heap.length && keys[heap[child + 1]] < keys[heap[child]]) child++;
      if (keys[heap[child]] >= keys[last]) break;
      heap[slot] = heap[child];
    }
    heap[slot] = last;
  }

  #newEntry(): number {
    if (this.#entries === this.#keys.length) this.#grow();
    return this.#entries++;
  }

  #grow(): void {
    this.#items = new Int32Array(doubled(this.#items));
    this.#prices = new Float64Array(doubled(this.#prices));
    this.#keys = new Float64Array(doubled(this.#keys));
    this.#next = new Int32Array(doubled(this.#next));
  }
}

/** A copy of an array's memory, with as much again to spare. */
export function doubled({ buffer }: { buffer: ArrayBuffer }): ArrayBuffer {
  const bytes = new Uint8Array(2 * buffer.byteLength);
  bytes.set(new Uint8Array(buffer));
  return bytes.buffer;
}
