// A domain is the set of patterns that a slot may still take. This file has the sets themselves,
// and what each allows beside it.
import { lowestBit } from "../../core/math.ts";
import { EAST, opposite, SOUTH } from "../../grid/directions.ts";
import type { Face, Model } from "./model.ts";
import { zeros } from "./pool.ts";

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

/** The first pattern of a set that is not empty. */
export function firstIn(sets: Int32Array, from: number): number {
  let word = 0;
  while (sets[from + word] === 0) word++;
  return word << 5 | lowestBit(sets[from + word]);
}

export function countBits(word: number): number {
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

/** A copy of every slot's domain. A run of equal domains is stored once, so it is mostly small. */
export class Snapshot {
  readonly sets: Int32Array;
  /** For each slot, where its domain starts in `sets`. */
  readonly starts: Int32Array;

  constructor(domains: Int32Array, words: number) {
    const firsts = runsIn(domains, words);
    const sets = this.sets = zeros(Int32Array, firsts.length * words);
    const starts = this.starts = zeros(Int32Array, domains.length / words);
    firsts.forEach((slot, run) => {
      starts.fill(run * words, slot, firsts[run + 1]);
      for (let word = 0; word < words; word++) {
        sets[run * words + word] = domains[slot * words + word];
      }
    });
  }
}

/** The first slot of each run of equal domains. */
function runsIn(domains: Int32Array, words: number): number[] {
  const firsts = [0];
  for (let at = words; at < domains.length; at++) {
    if (domains[at] === domains[at - words]) continue;
    const slot = at / words | 0;
    if (slot !== firsts[firsts.length - 1]) firsts.push(slot);
  }
  return firsts;
}

/** More entries are seldom read again, and more words would outgrow the processor's cache. */
const FEW_ENTRIES = 2048, SLOTS_PER_ENTRY = 4, ENTRIES_PER_PATTERN = 128, MOST_WORDS = 1 << 18;
/** 2³² over the golden ratio, which spreads a word's bits into the high end of the product. */
const SPREAD = 0x9e3779b1 | 0;

/**
 * The patterns that a domain allows on each side. The same few domains come up all over a map, so
 * the answers are kept in a hash table, where a new entry overwrites whichever was in its place.
 *
 *     | domain  | allowed: north, east, south, west, word after word |
 *       `words`   ^ place, 4 × `words`
 */
export class DomainCache {
  readonly entries: Int32Array;
  readonly #words: number;
  readonly #entryLength: number;
  /** Leaves as many of a hash's high bits as number the entries. */
  readonly #shift: number;
  readonly #supports: Supports;

  constructor(model: Model, slots: number) {
    const patterns = model.weights.length;
    this.#words = wordsFor(patterns);
    this.#entryLength = 5 * this.#words;
    const wanted = Math.min(
      slots,
      Math.max(FEW_ENTRIES, slots / SLOTS_PER_ENTRY),
      // A model of a few patterns has only a few domains.
      patterns * Math.min(4 * patterns, ENTRIES_PER_PATTERN),
      MOST_WORDS / this.#entryLength,
    );
    this.#shift = Math.clz32(wanted);
    this.entries = zeros(Int32Array, this.#entryLength << 32 - this.#shift);
    this.#supports = new Supports(model);
  }

  /** The place of the entry for the domain at `sets[from]`, which must not be empty. */
  lookUp(sets: Int32Array, from: number): number {
    const entries = this.entries, words = this.#words;
    let hash = 0;
    for (let word = 0; word < words; word++) {
      hash = Math.imul(hash ^ hash >>> 15 ^ sets[from + word], SPREAD);
    }
    const start = (hash >>> this.#shift) * this.#entryLength;
    let differences = 0;
    for (let word = 0; word < words; word++) {
      differences |= entries[start + word] ^ sets[from + word];
    }
    if (differences !== 0) this.#write(start, sets, from);
    return start + words;
  }

  /** The same, where a domain is one word. */
  lookUpOneWord(sets: Int32Array, from: number): number {
    const start = (Math.imul(sets[from], SPREAD) >>> this.#shift) * 5;
    if (this.entries[start] !== sets[from]) this.#write(start, sets, from);
    return start + 1;
  }

  #write(start: number, sets: Int32Array, from: number): void {
    const entries = this.entries, words = this.#words, entry = start + words;
    for (let at = entry; at < start + this.#entryLength; at++) entries[at] = 0;
    for (let word = 0; word < words; word++) {
      entries[start + word] = sets[from + word];
      for (let bits = sets[from + word]; bits !== 0; bits &= bits - 1 | 0) {
        this.#supports.add(word << 5 | lowestBit(bits), entries, entry);
      }
    }
  }
}

/** Which patterns may lie on each side of each pattern, packed for adding up. */
class Supports {
  /**
   * What each pattern allows, as links: a place in a cache entry, then the bits for its four sides.
   */
  readonly #links: Int32Array;
  /** Where each pattern's links start. */
  readonly #starts: Int32Array;

  constructor(model: Model) {
    const { weights } = model, words = wordsFor(weights.length), rows = supportTable(model, words);
    // A pattern fits few others, so in a large model most of its words are empty and get no link.
    const links: number[] = [];
    this.#starts = zeros(Int32Array, weights.length + 1);
    for (let pattern = 0, at = 0; pattern < weights.length; pattern++) {
      for (let word = 0; word < words; word++, at += 4) {
        const north = rows[at], east = rows[at + 1], south = rows[at + 2], west = rows[at + 3];
        if ((north | east | south | west) !== 0) links.push(4 * word, north, east, south, west);
      }
      this.#starts[pattern + 1] = links.length;
    }
    this.#links = zeros(Int32Array, links.length);
    this.#links.set(links);
  }

  /** Adds what a pattern allows to `allowed`, where word `w` of side `s` is at `to + 4w + s`. */
  add(pattern: number, allowed: Int32Array, to: number): void {
    const links = this.#links, end = this.#starts[pattern + 1];
    for (let link = this.#starts[pattern]; link < end; link += 5) {
      const at = to + links[link];
      allowed[at] |= links[link + 1];
      allowed[at + 1] |= links[link + 2];
      allowed[at + 2] |= links[link + 3];
      allowed[at + 3] |= links[link + 4];
    }
  }
}

/** For each pattern and each word, the bits that it allows on each of the four sides. */
export function supportTable({ weights, right, down }: Model, words: number): Int32Array {
  const rows = zeros(Int32Array, weights.length * words * 4);
  const allow = (patterns: number[], side: number, others: number[]): void => {
    for (const pattern of patterns) {
      for (const other of others) rows[4 * (pattern * words + (other >> 5)) + side] |= 1 << other;
    }
  };
  const meet = ({ firsts, seconds }: Face, side: number): void => {
    allow(firsts, side, seconds);
    allow(seconds, opposite(side), firsts);
  };
  right.forEach((face) => meet(face, EAST));
  down.forEach((face) => meet(face, SOUTH));
  return rows;
}
