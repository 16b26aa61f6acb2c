// Compresses the rows of an indexed picture into a zlib stream (RFC 1950 and 1951).
//
// A general compressor hashes every byte. Most of a map repeats the row above or the pixel before, so
// this one tries those, and skips what they match. It is quicker than fflate's quickest level, its
// result is smaller, and unlike node:zlib it gives the same bytes everywhere.
import { Buffer } from "node:buffer";

/** Deflate, with a window of 32 kB, at its fastest. */
const ZLIB_HEADER = 0x0178;
const LONGEST_MATCH = 258, FARTHEST_MATCH = 32_768;
/** Each block has codes of its own, which suit the colours in that part of the picture. */
const BLOCK_TOKENS = 24_576;
/** A token takes at most six bytes, and a block's codes far fewer than a byte for each token. */
const MOST_BLOCK_BYTES = 7 * BLOCK_TOKENS;

/** `stride` is the number of bytes in a row. */
export function deflateRows(rows: Uint8Array, stride: number): Uint8Array {
  const matcher = new Matcher(rows, stride), out = new BitWriter(), pieces: Uint8Array[] = [];
  out.write(ZLIB_HEADER, 16);
  do {
    writeBlock(out, matcher.nextBlock(), matcher.isDone);
    if (matcher.isDone) out.write(0, 7);
    pieces.push(out.takeWholeBytes());
  } while (!matcher.isDone);
  return Buffer.concat([...pieces, adler32(rows)]);
}

/** A token is a literal byte, or else a match: its length, with its distance in the bits above. */
const LENGTH_BITS = 9, LENGTH_MASK = (1 << LENGTH_BITS) - 1;
const HASH_BITS = 15;
/** A match's last few bytes are hashed too, since what follows them often recurs. */
const HASHED_TAIL = 4;

/** Tries the last place with the same four bytes, the three pixels above, and the one before. */
class Matcher {
  readonly #view: DataView;
  readonly #tokens = new Int32Array(BLOCK_TOKENS);
  readonly #lastByHash = new Int32Array(1 << HASH_BITS);
  /** How far back those lie. The first changes with each token. */
  readonly #distances: Int32Array;
  #at = 0;

  constructor(readonly rows: Uint8Array, stride: number) {
    this.#distances = Int32Array.of(0, stride + 1, Math.max(1, stride - 1), stride, 1);
    this.#view = new DataView(rows.buffer, rows.byteOffset, rows.length);
  }

  get isDone(): boolean {
    return this.#at === this.rows.length;
  }

  nextBlock(): Int32Array {
    let count = 0;
    while (count < BLOCK_TOKENS && !this.isDone) this.#tokens[count++] = this.#nextToken();
    return this.#tokens.subarray(0, count);
  }

  #nextToken(): number {
    const { rows } = this, view = this.#view, at = this.#at;
    const distances = this.#distances, lastByHash = this.#lastByHash;
    // Bytes are read four at a time, so the last few are always literals.
    const limit = Math.min(LONGEST_MATCH, rows.length - at - 4);
    if (at === 0 || limit < 4) return rows[this.#at++];
    const word = view.getInt32(at), hash = hashOf(word), farthest = Math.min(at, FARTHEST_MATCH);
    distances[0] = at - lastByHash[hash];
    lastByHash[hash] = at;

    // From the distance that costs the most bits to the one that costs the fewest, which wins a tie.
    let length = 0, distance = 0;
    for (let choice = 0; choice < distances.length; choice++) {
      const tried = distances[choice];
      if (tried > farthest || view.getInt32(at - tried) >> 8 !== word >> 8) continue;
      const matched = matchLength(view, at, tried, limit);
      // Three bytes do not pay for a distance that is used only once.
      if (matched < Math.max(length, choice === 0 ? 4 : 3)) continue;
      length = matched;
      distance = tried;
    }
    // A short match of one colour costs more than that colour and a run of it.
    const startsRun = distance > 1 && length > 3 && length < limit &&
      matchLength(view, at + 1, 1, length - 1) === length - 1;
    if (length === 0 || startsRun) return rows[this.#at++];

    const end = this.#at = at + length;
    for (let tail = Math.max(at + 1, end - HASHED_TAIL); tail < end; tail++) {
      lastByHash[hashOf(view.getInt32(tail))] = tail;
    }
    return distance << LENGTH_BITS | length;
  }
}

function hashOf(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> 32 - HASH_BITS;
}

/** How many bytes from `at` repeat those `distance` before them. */
function matchLength(view: DataView, at: number, distance: number, limit: number): number {
  for (let length = 0; length < limit; length += 4) {
    const difference = view.getInt32(at + length) ^ view.getInt32(at + length - distance);
    if (difference !== 0) return Math.min(limit, length + (Math.clz32(difference) >> 3));
  }
  return limit;
}

/** The main code has a symbol for each byte, for the end, and for each range of lengths. */
const END_OF_BLOCK = 256, MAIN_SYMBOLS = 286, DISTANCE_SYMBOLS = 30;
const HAS_OWN_CODES = 2;
/** A block lists its codes by their lengths, in a third code whose own lengths come in this order. */
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

// A length or a distance is written as a symbol for its highest few bits, and then its extra bits.

function extraLengthBits(length: number): number {
  return length === LONGEST_MATCH ? 0 : Math.max(0, 29 - Math.clz32(length - 3));
}

function lengthSymbol(length: number): number {
  const extra = extraLengthBits(length);
  return length === LONGEST_MATCH ? 285 : 257 + 4 * extra + (length - 3 >> extra);
}

function extraDistanceBits(distance: number): number {
  return Math.max(0, 30 - Math.clz32(distance - 1));
}

function distanceSymbol(distance: number): number {
  const extra = extraDistanceBits(distance);
  return 2 * extra + (distance - 1 >> extra);
}

function writeBlock(out: BitWriter, tokens: Int32Array, isLast: boolean): void {
  const mainCounts = new Int32Array(MAIN_SYMBOLS),
    distanceCounts = new Int32Array(DISTANCE_SYMBOLS);
  countSymbols(tokens, mainCounts, distanceCounts);
  mainCounts[END_OF_BLOCK] = 1;
  const main = huffmanCode(mainCounts, 15), distances = huffmanCode(distanceCounts, 15);
  const lengths = [...main.lengths, ...distances.lengths];
  const lengthCounts = new Int32Array(LENGTH_ORDER.length);
  for (const length of lengths) lengthCounts[length]++;
  const lengthCode = huffmanCode(lengthCounts, 7);

  out.write(Number(isLast), 1);
  out.write(HAS_OWN_CODES, 2);
  out.write(MAIN_SYMBOLS - 257, 5);
  out.write(DISTANCE_SYMBOLS - 1, 5);
  out.write(LENGTH_ORDER.length - 4, 4);
  for (const length of LENGTH_ORDER) out.write(lengthCode.lengths[length], 3);
  for (const length of lengths) out.writeSymbol(lengthCode, length);
  writeTokens(out, tokens, main, distances);
  out.writeSymbol(main, END_OF_BLOCK);
}

function countSymbols(tokens: Int32Array, main: Int32Array, distances: Int32Array): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at], distance = token >> LENGTH_BITS;
    main[distance === 0 ? token : lengthSymbol(token & LENGTH_MASK)]++;
    if (distance > 0) distances[distanceSymbol(distance)]++;
  }
}

function writeTokens(out: BitWriter, tokens: Int32Array, main: Code, distances: Code): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at], length = token & LENGTH_MASK, distance = token >> LENGTH_BITS;
    out.writeSymbol(main, distance === 0 ? token : lengthSymbol(length));
    if (distance === 0) continue;
    out.write(length - 3, extraLengthBits(length));
    out.writeSymbol(distances, distanceSymbol(distance));
    out.write(distance - 1, extraDistanceBits(distance));
  }
}

/** For each symbol, its bits with the first one lowest, and how many they are. */
interface Code {
  bits: Uint16Array;
  lengths: Uint8Array;
}

/** The canonical code, in which no symbol has more than `longest` bits. */
function huffmanCode(counts: Int32Array, longest: number): Code {
  const lengths = huffmanLengths(counts), bits = new Uint16Array(counts.length);
  // More even counts make a shallower tree.
  if (Math.max(...lengths) > longest) return huffmanCode(counts.map((it) => it + 1 >> 1), longest);
  for (let length = 1, next = 0; length <= longest; length++, next *= 2) {
    for (let symbol = -1; (symbol = lengths.indexOf(length, symbol + 1)) >= 0; next++) {
      for (let bit = 0; bit < length; bit++) bits[symbol] = bits[symbol] << 1 | next >> bit & 1;
    }
  }
  return { bits, lengths };
}

/** Each symbol's depth in the tree. Leaves and branches both queue in order of weight. */
function huffmanLengths(counts: Int32Array): Uint8Array {
  // A tree needs two leaves, so the first two symbols are always in it.
  const symbols = [...counts.keys()].filter((symbol) => symbol < 2 || counts[symbol] > 0)
    .sort((a, b) => counts[a] - counts[b]);
  const leaves = symbols.length, nodes = 2 * leaves - 1;
  const weights = new Int32Array(nodes), parents = new Int32Array(nodes);
  weights.set(symbols.map((symbol) => counts[symbol]));
  for (let node = leaves, leaf = 0, branch = leaves; node < nodes; node++) {
    for (let side = 0; side < 2; side++) {
      const isLeaf = leaf < leaves && (branch === node || weights[leaf] <= weights[branch]);
      const child = isLeaf ? leaf++ : branch++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  const depths = new Uint8Array(nodes), lengths = new Uint8Array(counts.length);
  for (let node = nodes - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  symbols.forEach((symbol, leaf) => lengths[symbol] = depths[leaf]);
  return lengths;
}

class BitWriter {
  readonly #view = new DataView(new ArrayBuffer(MOST_BLOCK_BYTES));
  #at = 0;
  /** The bits of the byte that is not yet full. */
  #pending = 0;
  #pendingCount = 0;

  /** Writes the lowest `count` bits of `value`, which are at most 16. */
  write(value: number, count: number): void {
    const bits = this.#pending | (value & (1 << count) - 1) << this.#pendingCount;
    const total = this.#pendingCount + count;
    this.#view.setInt32(this.#at, bits, true);
    this.#at += total >> 3;
    this.#pending = bits >> (total & ~7);
    this.#pendingCount = total & 7;
  }

  writeSymbol({ bits, lengths }: Code, symbol: number): void {
    this.write(bits[symbol], lengths[symbol]);
  }

  takeWholeBytes(): Uint8Array {
    const bytes = new Uint8Array(this.#view.buffer.slice(0, this.#at));
    this.#at = 0;
    return bytes;
  }
}

/** The sums stay within 31 bits for this many bytes, before they are reduced. */
const ADLER_RUN = 2048, ADLER_MODULUS = 65_521;

function adler32(bytes: Uint8Array): Uint8Array {
  let sums = 1;
  for (let at = 0; at < bytes.length; at += ADLER_RUN) {
    sums = addToAdler(sums, bytes.subarray(at, at + ADLER_RUN));
  }
  return Uint8Array.of(sums >> 24, sums >> 16, sums >> 8, sums);
}

function addToAdler(sums: number, bytes: Uint8Array): number {
  let low = sums & 0xffff, high = sums >>> 16, at = 0;
  for (const end = bytes.length - 3; at < end; at += 4) {
    const a = low + bytes[at] | 0, b = a + bytes[at + 1] | 0, c = b + bytes[at + 2] | 0;
    low = c + bytes[at + 3] | 0;
    high = high + a + b + c + low | 0;
  }
  for (; at < bytes.length; at++) high += low += bytes[at];
  return high % ADLER_MODULUS << 16 | low % ADLER_MODULUS;
}
