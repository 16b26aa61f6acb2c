const TWO_TO_32 = 4294967296;

/**
 * A seeded stream of numbers (Doty-Humphrey's sfc32). Each purpose has a stream of its own, so that
 * drawing more numbers for one, such as place names, never moves another, such as the terrain.
 */
export class Random {
  readonly #state = Int32Array.of(0x243f6a88, 0x13198a2e, 0x299f31d0, 1);

  constructor(seed: string, purpose: string) {
    // Stirred between characters, or neighbouring seeds would begin with near-equal numbers.
    const text = `${purpose}\0${seed}`;
    for (let index = 0; index < text.length; index++) {
      this.#state[0] ^= text.charCodeAt(index);
      this.#skip(4);
    }
    this.#skip(12);
  }

  /** A stream that carries on from another's `state`. */
  static resume(state: readonly number[]): Random {
    const random = new Random("", "");
    random.#state.set(state);
    return random;
  }

  /** Four integers, which stand for this stream without spelling out its seed. */
  get state(): number[] {
    return [...this.#state];
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const state = this.#state;
    const b = state[1], c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.bits() >>> 0) / TWO_TO_32;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return (this.fraction() * limit) | 0;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.fraction();
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  #skip(count: number): void {
    for (let index = 0; index < count; index++) this.bits();
  }
}
