import { lowestBit } from "../../core/math.ts";

/** 32 words of 32 bits say which buckets are in use, and one more word says which words are. */
const BUCKETS = 1024;
const NONE = -1;

/**
 * Whole numbers by rising key, for a search whose keys never fall. A ring of buckets sorts keys
 * roughly at no cost; only the bucket in hand is sorted exactly, in a heap that seldom holds more
 * than a few. Of equal keys the newest comes first, so a search crosses level ground without
 * filling it.
 */
export class BucketQueue {
  /** The key of the item last taken. */
  #key = 0;
  readonly #bucketsPerKey: number;
  #bucket = 0;

  // An entry is an index into these three, and is on one list or in the heap.
  #keys = new Float64Array(BUCKETS);
  #items = new Int32Array(BUCKETS);
  #next = new Int32Array(BUCKETS);
  #entries = 0;

  /** The lists of spare entries, of those whose key is `#key`, and of those in each later bucket. */
  #spare = NONE;
  #level = NONE;
  readonly #firstByBucket = new Int32Array(BUCKETS).fill(NONE);
  readonly #usedBuckets = new Int32Array(32);
  #usedWords = 0;

  #heap = new Int32Array(BUCKETS);
  #heapSize = 0;

  /** No key may be more than `reach` above the key last taken. */
  constructor(reach: number) {
    this.#bucketsPerKey = (BUCKETS - 2) / reach;
  }

  restart(item: number, key: number): void {
    while (this.#usedWords !== 0) this.#takeBucket();
    this.#entries = this.#heapSize = 0;
    this.#spare = this.#level = NONE;
    this.#key = key;
    this.#bucket = this.#bucketOf(key);
    this.add(item, key);
  }

  add(item: number, key: number): void {
    let entry = this.#spare;
    if (entry === NONE) entry = this.#newEntry();
    else this.#spare = this.#next[entry];
    this.#items[entry] = item;
    if (key === this.#key) {
      this.#next[entry] = this.#level;
      this.#level = entry;
      return;
    }
    this.#keys[entry] = key;
    const bucket = this.#bucketOf(key);
    if (bucket === this.#bucket) return this.#addToHeap(entry);
    this.#next[entry] = this.#firstByBucket[bucket];
    this.#firstByBucket[bucket] = entry;
    this.#usedBuckets[bucket >> 5] |= 1 << bucket;
    this.#usedWords |= 1 << (bucket >> 5);
  }

  /** The item with the lowest key, or -1 if there is none. */
  take(): number {
    if (this.#level === NONE && !this.#rise()) return NONE;
    const entry = this.#level;
    this.#level = this.#next[entry];
    this.#next[entry] = this.#spare;
    this.#spare = entry;
    return this.#items[entry];
  }

  /** `itemAt` each index below this gives all the waiting items, and some that have been taken. */
  get used(): number {
    return this.#entries;
  }

  itemAt(index: number): number {
    return this.#items[index];
  }

  #bucketOf(key: number): number {
    return (key * this.#bucketsPerKey) & (BUCKETS - 1);
  }

  /** Moves up to the next key, if there is one. */
  #rise(): boolean {
    const keys = this.#keys, next = this.#next;
    if (this.#heapSize > 0) {
      this.#level = this.#takeFromHeap();
      next[this.#level] = NONE;
      this.#key = keys[this.#level];
      return true;
    }
    if (this.#usedWords === 0) return false;
    const first = this.#takeBucket();
    let least = keys[first], isLevel = true;
    for (let entry = next[first]; entry !== NONE; entry = next[entry]) {
      if (keys[entry] !== least) isLevel = false;
      if (keys[entry] < least) least = keys[entry];
    }
    this.#key = least;
    if (isLevel) this.#level = first;
    else this.#sortOut(first);
    return true;
  }

  #sortOut(first: number): void {
    for (let entry = first, following; entry !== NONE; entry = following) {
      following = this.#next[entry];
      if (this.#keys[entry] !== this.#key) {
        this.#addToHeap(entry);
        continue;
      }
      this.#next[entry] = this.#level;
      this.#level = entry;
    }
  }

  /** Moves round the ring to the next bucket in use, and returns its list. */
  #takeBucket(): number {
    const used = this.#usedBuckets;
    let word = this.#bucket >> 5, bits = used[word] & (-1 << this.#bucket);
    if (bits === 0) {
      word = lowestBit(this.#usedWords & (-2 << word) || this.#usedWords);
      bits = used[word];
    }
    const bucket = this.#bucket = 32 * word + lowestBit(bits);
    used[word] &= ~(1 << bucket);
    if (used[word] === 0) this.#usedWords &= ~(1 << word);
    const first = this.#firstByBucket[bucket];
    this.#firstByBucket[bucket] = NONE;
    return first;
  }

  #addToHeap(entry: number): void {
    const heap = this.#heap, keys = this.#keys;
    let slot = this.#heapSize++;
    for (; slot > 0 && keys[heap[(slot - 1) >> 1]] > keys[entry]; slot = (slot - 1) >> 1) {
      heap[slot] = heap[(slot - 1) >> 1];
    }
    heap[slot] = entry;
  }

  #takeFromHeap(): number {
    const heap = this.#heap, keys = this.#keys;
    const size = --this.#heapSize, top = heap[0], last = heap[size];
    let slot = 0;
    for (let child = 1; child < size; slot = child, child = 2 * slot + 1) {
      if (child + 1 < size && keys[heap[child + 1]] < keys[heap[child]]) child++;
      if (keys[heap[child]] >= keys[last]) break;
      heap[slot] = heap[child];
    }
    heap[slot] = last;
    return top;
  }

  #newEntry(): number {
    if (this.#entries === this.#keys.length) this.#grow();
    return this.#entries++;
  }

  #grow(): void {
    this.#keys = new Float64Array(doubled(this.#keys));
    this.#items = new Int32Array(doubled(this.#items));
    this.#next = new Int32Array(doubled(this.#next));
    this.#heap = new Int32Array(doubled(this.#heap));
  }
}

function doubled({ buffer }: { buffer: ArrayBuffer }): ArrayBuffer {
  const bytes = new Uint8Array(2 * buffer.byteLength);
  bytes.set(new Uint8Array(buffer));
  return bytes.buffer;
}
