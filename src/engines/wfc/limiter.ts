import { setOf } from "./bits.ts";
import type { Lattice } from "./lattice.ts";
import type { Model } from "./model.ts";

/** A slot, and the set of patterns that it is limited to. */
export type Limit = [slot: number, set: Int32Array];

/** Puts "this cell holds one of these items" in the solver's terms. */
export type Limiter = (cell: number, items: readonly number[]) => Limit;

export function limiterOf({ n, weights, windows }: Model, lattice: Lattice): Limiter {
  const setsByItems = new WeakMap<readonly number[], Int32Array[]>();
  const setShowing = (items: Set<number>, place: number): Int32Array =>
    setOf(weights.length, (pattern) => items.has(windows[pattern * n * n + place]));
  return (cell, items) => {
    if (!setsByItems.has(items)) setsByItems.set(items, []);
    const [slot, place] = lattice.locate(cell);
    return [slot, setsByItems.get(items)![place] ??= setShowing(new Set(items), place)];
  };
}
