import { countIn, setOf } from "./bits.ts";
import { ALLOWED } from "./memo.ts";
import type { Puzzle } from "./puzzle.ts";

/** Gives each slot every pattern that can have neighbours there. False if some slot has none. */
export function startWave(puzzle: Puzzle): boolean {
  const { model, lattice: { width, height, count, wraps }, wave } = puzzle;
  const { core, depth } = coreOf(puzzle);
  wave.fill(setOf(model.weights.length, () => true), 0, count);
  if (depth === 0) return true;

  const margin = wraps && model.ground === undefined ? 0 : depth;
  for (let y = margin; y < height - margin && width > 2 * margin; y++) {
    if (isEmpty(core)) return false;
    wave.fill(core, y * width + margin, (y + 1) * width - margin);
  }
  for (let y = 0, slot = 0; y < height; y++) {
    for (let x = 0; x < width; x++, slot++) {
      if (Math.min(x, y, width - 1 - x, height - 1 - y) <= margin) wave.touch(slot);
    }
  }
  return wave.settle(true);
}

/**
 * The patterns that can lie far from any edge: those left once the ones that lack a neighbour on
 * some side are dropped, over and over. Any other lies within `depth` slots of an edge or the
 * ground, so only that margin needs working out slot by slot.
 */
function coreOf({ model, wave: { memo, words } }: Puzzle): { core: Int32Array; depth: number } {
  const core = setOf(model.weights.length, (pattern) => pattern !== model.ground);
  let depth = model.ground === undefined ? 0 : 1;
  for (; !isEmpty(core); depth++) {
    const before = countIn(core, 0, words), allowed = memo.noteOn(core, 0) + ALLOWED;
    for (let at = 0; at < 4 * words; at++) core[at >> 2] &= memo.notes[allowed + at];
    if (countIn(core, 0, words) === before) break;
  }
  return { core, depth };
}

function isEmpty(set: Int32Array): boolean {
  return set.every((bits) => bits === 0);
}
