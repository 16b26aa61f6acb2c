// A draft is a whole map that is legal nearly everywhere, such as the plan of a world. Its windows
// that are patterns are laid at once, which leaves only the ground round the others to be solved.
import { Random } from "../../core/random.ts";
import { boxAround } from "../../grid/box.ts";
import { type Extent, type Grid, indexWithin, pointOf } from "../../grid/grid.ts";
import type { Model } from "./model.ts";
import type { Wave } from "./wave.ts";

/** Finds a model's patterns by their windows. */
export class PatternIndex {
  readonly #n: number;
  /** A trie. Each node lists the next by legend index, and after the last cell, the pattern. */
  readonly #nodes: number[][] = [[]];

  constructor({ n, windows }: Model) {
    const nodes = this.#nodes, area = n * n;
    this.#n = n;
    for (let at = 0, node = 0; at < windows.length; at++) {
      const isLast = at % area === area - 1, links = nodes[node];
      links[windows[at]] ??= isLast ? Math.floor(at / area) : nodes.push([]) - 1;
      node = isLast ? 0 : links[windows[at]];
    }
  }

  /** The pattern that a grid shows with its top left at a cell, or -1 if it shows none. */
  patternAt({ width, height, wrap, cells }: Grid & Extent, left: number, top: number): number {
    let node = 0;
    for (let y = top; y < top + this.#n; y++) {
      const row = indexWithin(y, height, wrap) * width;
      for (let x = left; x < left + this.#n; x++) {
        node = this.#nodes[node][cells[row + indexWithin(x, width, wrap)]] ?? -1;
        if (node < 0) return -1;
      }
    }
    return node;
  }
}

/** The slots that are left open on each side of one that the draft cannot fill. */
const MARGIN = 3;
/** Slots are laid this many at a time, each lot in no order, which is how a watcher sees them. */
const LOT = 4096;

/** Decides what it can of a wave by `cells`. False if nothing could fill the rest, so it laid none. */
export function layDraft(wave: Wave, cells: ArrayLike<number>): boolean {
  const { slots } = wave, patterns = patternsToLay(wave, cells);
  const bordersOpen = (slot: number): boolean => {
    for (let side = 0; side < 4; side++) if (patterns[slots.beside(slot, side)] < 0) return true;
    return false;
  };
  // The draft's patterns fit each other, so only those beside an open slot need to propagate.
  for (let slot = 0; slot < slots.count; slot++) {
    if (patterns[slot] >= 0 && bordersOpen(slot)) wave.choose(slot, patterns[slot]);
  }
  if (!wave.propagate()) return false;
  const random = new Random("", "draft");
  for (let first = 0; first < slots.count; first += LOT) {
    const lot: number[] = [], end = Math.min(first + LOT, slots.count);
    for (let slot = first; slot < end; slot++) if (patterns[slot] >= 0) lot.push(slot);
    wave.restore(random.shuffle(lot), lot.map((slot) => patterns[slot]));
  }
  return true;
}

/** For each slot, the draft's pattern, or -1 if the slot is left open. */
function patternsToLay(wave: Wave, cells: ArrayLike<number>): Int16Array {
  const { slots } = wave, index = new PatternIndex(wave.model);
  const draft = { width: slots.map.width, height: slots.map.height, wrap: slots.wraps, cells };
  const patterns = new Int16Array(slots.count), faults: number[] = [];
  for (let y = 0, slot = 0; y < slots.height; y++) {
    for (let x = 0; x < slots.width; x++, slot++) {
      const pattern = patterns[slot] = index.patternAt(draft, x, y);
      if (pattern < 0 || !wave.allows(slot, pattern)) faults.push(slot);
    }
  }
  for (const fault of faults) {
    for (const slot of slots.slotsIn(boxAround(pointOf(slots, fault), MARGIN))) patterns[slot] = -1;
  }
  return patterns;
}
