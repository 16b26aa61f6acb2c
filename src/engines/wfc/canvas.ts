import type { Canvas, Revision } from "./constraint.ts";
import { clipped } from "./lattice.ts";
import type { Limiter } from "./limiter.ts";
import type { Search, Solver } from "./solver.ts";

/** Reads the picture off a solved wave, and keeps the two in step as parts are redrawn. */
export function canvasOf(search: Search, solver: Solver, limiter: Limiter): Canvas {
  const { model: { n, windows }, lattice, wave, random } = search;
  const { width, height } = lattice.picture;
  const cells = new Array<number>(width * height).fill(0);
  const patternBySlot = new Uint16Array(lattice.count);

  function paint(slot: number): void {
    const window = wave.patternAt(slot) * n * n;
    lattice.eachCell(slot, (cell, place) => cells[cell] = windows[window + place]);
  }

  function redraw({ box, force, isBetter }: Revision): boolean {
    // Only slots whose whole window is in the box are reopened.
    const { left, top, right, bottom } = lattice.wraps ? box : clipped(box, lattice.picture);
    const slots = lattice.slotsIn({ left, top, right: right - n + 1, bottom: bottom - n + 1 });
    for (const slot of slots) patternBySlot[slot] = wave.patternAt(slot);
    const limits = force ? Array.from(force.cells, (cell) => limiter(cell, force.items)) : [];
    if (solver.redo(slots, limits, force && patternBySlot)) {
      slots.forEach(paint);
      if (isBetter()) return true;
    }
    wave.restore(slots, patternBySlot);
    slots.forEach(paint);
    return false;
  }

  for (let slot = 0; slot < lattice.count; slot++) paint(slot);
  const permits: Canvas["permits"] = (cell, items) => solver.couldTake(limiter(cell, items));
  return { width, height, cells, random, permits, redraw };
}
