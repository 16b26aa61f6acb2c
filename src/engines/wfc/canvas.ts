import type { Random } from "../../core/random.ts";
import type { Canvas, Revision } from "./constraint.ts";
import { clipped } from "./lattice.ts";
import type { Limiter } from "./limiter.ts";
import type { Puzzle } from "./puzzle.ts";
import type { Solver } from "./solver.ts";

/** Reads the picture off a solved wave, and keeps the two in step as parts are redrawn. */
export function canvasOf(puzzle: Puzzle, solver: Solver, limiter: Limiter, random: Random): Canvas {
  const { model: { n }, lattice, wave } = puzzle;
  const { width, height } = lattice.picture;
  const cells = new Array<number>(width * height).fill(0);
  for (let slot = 0; slot < lattice.count; slot++) paint(puzzle, slot, cells);

  function redraw({ box, force, isBetter }: Revision): boolean {
    // Only slots whose whole window is in the box are reopened.
    const { left, top, right, bottom } = lattice.wraps ? box : clipped(box, lattice.picture);
    const slots = lattice.slotsIn({ left, top, right: right - n + 1, bottom: bottom - n + 1 });
    const before = slots.map((slot) => wave.patternAt(slot));
    const limits = force ? Array.from(force.cells, (cell) => limiter(cell, force.items)) : [];
    if (solver.redo(slots, limits, force ? before : [])) {
      for (const slot of slots) paint(puzzle, slot, cells);
      if (isBetter()) return true;
    }
    wave.restore(slots, before);
    for (const slot of slots) paint(puzzle, slot, cells);
    return false;
  }

  const permits: Canvas["permits"] = (cell, items) => solver.couldTake(limiter(cell, items));
  return { width, height, cells, random, permits, redraw };
}

function paint(
  { model: { n, windows }, lattice, wave }: Puzzle,
  slot: number,
  cells: number[],
): void {
  const window = wave.patternAt(slot) * n * n;
  lattice.eachCell(slot, (cell, place) => cells[cell] = windows[window + place]);
}
