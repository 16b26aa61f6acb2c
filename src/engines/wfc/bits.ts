// A set of patterns is a run of 32-bit words: pattern `p` is bit `p & 31` of word `p >> 5`.

export function wordsFor(count: number): number {
  return (count + 31) >> 5;
}

/** The size of the set that starts at word `from` of `sets`. */
export function countIn(sets: Int32Array, from: number, words: number): number {
  let count = 0;
  for (let word = 0; word < words; word++) count += countBits(sets[from + word]);
  return count;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The set of the patterns below `count` that pass a test. */
export function setOf(count: number, passes: (pattern: number) => boolean): Int32Array {
  const set = new Int32Array(wordsFor(count));
  for (let pattern = 0; pattern < count; pattern++) {
    if (passes(pattern)) set[pattern >> 5] |= 1 << pattern;
  }
  return set;
}
