import { lowestBit, wordsFor } from "./bits.ts";
import type { Model } from "./model.ts";

/** Works out which patterns of a slot are left with nothing to lie beside in the next slot. */
export interface Supports {
  /**
   * The slot whose words start at `from` has just lost the patterns in `lost`. Writes to `doomed`
   * the patterns that its neighbour on `side`, at `to`, must now lose, and says if there are any.
   */
  findDoomed(
    domains: Int32Array,
    from: number,
    to: number,
    side: number,
    lost: Int32Array,
    doomed: Int32Array,
  ): boolean;
}

export function supportsOf(model: Model): Supports {
  return model.weights.length <= 192 ? new TableSupports(model) : new FaceSupports(model);
}

/** Looks up what each byte of a domain allows. Its cost grows with the square of the patterns. */
class TableSupports implements Supports {
  readonly #words: number;
  /** By side, word of the neighbour, byte of the domain and value of that byte. */
  readonly #allowed: Int32Array;

  constructor({ weights, sides }: Model) {
    const words = this.#words = wordsFor(weights.length);
    const allowed = this.#allowed = new Int32Array(4 * words * words * 1024);
    sides.forEach((faces, side) => {
      for (const { bearers, fits } of faces) {
        for (const bearer of bearers) {
          const entry = (bearer >> 3 << 8) + (1 << (bearer & 7));
          for (const fit of fits) {
            allowed[(side * words + (fit >> 5)) * words * 1024 + entry] |= 1 << fit;
          }
        }
      }
    });
    for (let table = 0; table < allowed.length; table += 256) {
      for (let bit = 2; bit < 256; bit <<= 1) {
        const alone = allowed[table + bit];
        for (let rest = 1; rest < bit; rest++) {
          allowed[table + bit + rest] = alone | allowed[table + rest];
        }
      }
    }
  }

  findDoomed(
    domains: Int32Array,
    from: number,
    to: number,
    side: number,
    _lost: Int32Array,
    doomed: Int32Array,
  ): boolean {
    const words = this.#words, allowed = this.#allowed;
    let any = 0;
    for (let target = 0; target < words; target++) {
      let unsupported = domains[to + target];
      let table = (side * words + target) * words << 10;
      for (let word = 0; word < words && unsupported !== 0; word++, table += 1024) {
        const bits = domains[from + word];
        unsupported &= ~(allowed[table + (bits & 255)] |
          allowed[table + 256 + (bits >>> 8 & 255)] |
          allowed[table + 512 + (bits >>> 16 & 255)] |
          allowed[table + 768 + (bits >>> 24)]);
      }
      any |= doomed[target] = unsupported;
    }
    return any !== 0;
  }
}

/** Checks only the faces that the lost patterns bore. Its cost grows with the patterns. */
class FaceSupports implements Supports {
  readonly #count: number;
  readonly #starts: Int32Array;
  readonly #faces: Int32Array;
  readonly #sets: Int32Array;

  constructor({ weights, sides }: Model) {
    const count = this.#count = weights.length;
    const borne = Array.from({ length: 4 * count }, (): number[] => []);
    const sets: number[] = [];
    sides.forEach((faces, side) => {
      for (const { bearers, fits } of faces) {
        for (const bearer of bearers) borne[side * count + bearer].push(sets.length);
        for (const list of [bearers, fits]) {
          let last = -1;
          for (const pattern of list) {
            if (pattern >> 5 !== last) sets.push(last = pattern >> 5, 0);
            sets[sets.length - 1] |= 1 << pattern;
          }
          sets.push(-1);
        }
      }
    });
    this.#sets = Int32Array.from(sets);
    this.#faces = Int32Array.from(borne.flat());
    this.#starts = new Int32Array(4 * count + 1);
    borne.forEach((faces, at) => this.#starts[at + 1] = this.#starts[at] + faces.length);
  }

  findDoomed(
    domains: Int32Array,
    from: number,
    to: number,
    side: number,
    lost: Int32Array,
    doomed: Int32Array,
  ): boolean {
    const starts = this.#starts, faces = this.#faces, sets = this.#sets;
    let any = 0;
    for (let word = 0; word < lost.length; word++) doomed[word] = 0;
    for (let word = 0; word < lost.length; word++) {
      for (let bits = lost[word]; bits !== 0; bits &= bits - 1) {
        const key = side * this.#count + (word << 5) + lowestBit(bits);
        for (let face = starts[key]; face < starts[key + 1]; face++) {
          let at = faces[face];
          while (sets[at] >= 0 && (domains[from + sets[at]] & sets[at + 1]) === 0) at += 2;
          if (sets[at] >= 0) continue;
          for (at++; sets[at] >= 0; at += 2) {
            any |= doomed[sets[at]] |= domains[to + sets[at]] & sets[at + 1];
          }
        }
      }
    }
    return any !== 0;
  }
}
