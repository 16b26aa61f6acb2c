import assert from "node:assert/strict";
import { Random } from "../../../src/core/random.ts";
import { SlotGrid } from "../../../src/engines/wfc/slot-grid.ts";
import { Wave } from "../../../src/engines/wfc/wave.ts";
import { cellars } from "./samples.ts";

/** Makes some choices in one step, and returns all that the solver could then see. */
function stateAfter(choices: number[][]) {
  const { model } = cellars, slots = new SlotGrid({ width: 16, height: 16 }, model.n, true);
  const wave = new Wave(model, slots);
  wave.start();
  for (const [slot, pattern] of choices) wave.choose(slot, pattern);
  return {
    settled: wave.propagate(),
    domains: wave.domains,
    sizes: wave.sizes,
    undecided: wave.undecided,
  };
}

Deno.test("nothing depends on the order of propagation, and a failed step leaves no trace", () => {
  const random = new Random("1", "choices");
  const outcomes = new Set();
  for (let trial = 0; trial < 100; trial++) {
    const slots = random.shuffle([...Array(256).keys()]).slice(0, 6);
    const choices = slots.map((slot) => [slot, random.below(cellars.model.weights.length)]);
    const state = stateAfter(choices);
    assert.deepEqual(stateAfter(choices.toReversed()), state);
    if (!state.settled) assert.deepEqual(state, { ...stateAfter([]), settled: false });
    outcomes.add(state.settled);
  }
  assert.equal(outcomes.size, 2);
});
