import type { Lattice } from "./lattice.ts";
import type { Model } from "./model.ts";
import type { Wave } from "./wave.ts";

/** What is to be solved: the patterns, the slots to put them in, and what each slot has left. */
export interface Puzzle {
  model: Model;
  lattice: Lattice;
  wave: Wave;
}
