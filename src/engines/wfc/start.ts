import { countIn, setOf } from "./bits.ts";
import type { Puzzle } from "./solver.ts";

/** Gives each slot every pattern that can have neighbours there. False if some slot has none. */
export function startWave(puzzle: Puzzle): boolean {
  const { model, lattice, wave } = puzzle;
  const { domains, counts, words } = wave;
  const { width, height, wraps } = lattice;
  const everything = setOf(model.weights.length, () => true);
  const { core, depth } = coreOf(puzzle);
  domains.set(everything);
  for (let done = words; done < domains.length; done *= 2) domains.copyWithin(done, 0, done);
  counts.fill(model.weights.length);
  if (depth === 0) return true;

  const margin = wraps && model.ground === undefined ? 0 : depth;
  const coreCount = countIn(core, 0, words);
  const outer: number[] = [];
  for (let y = 0, slot = 0; y < height; y++) {
    for (let x = 0; x < width; x++, slot++) {
      const inset = Math.min(x, y, width - 1 - x, height - 1 - y);
      if (inset <= margin) outer.push(slot);
      if (inset < margin) continue;
      if (coreCount === 0) return false;
      for (let word = 0; word < words; word++) domains[slot * words + word] = core[word];
      counts[slot] = coreCount;
    }
  }
  for (const slot of outer) wave.touch(slot);
  return wave.settle();
}

/**
 * The patterns that can lie far from any edge: those left once the ones that lack a neighbour on
 * some side are dropped, over and over. Any other lies within `depth` slots of an edge or the
 * ground, so only that margin needs working out slot by slot.
 */
function coreOf({ model, wave: { supports, words } }: Puzzle): { core: Int32Array; depth: number } {
  const core = setOf(model.weights.length, (pattern) => pattern !== model.ground);
  for (let depth = model.ground === undefined ? 0 : 1;; depth++) {
    const before = countIn(core, 0, words);
    supports.gather(core, 0);
    supports.allowed.forEach((bits, at) => core[at >> 2] &= bits);
    if (countIn(core, 0, words) === before) return { core, depth };
  }
}
