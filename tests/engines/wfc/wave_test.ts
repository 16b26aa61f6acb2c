import assert from "node:assert/strict";
import { Random } from "../../../src/core/random.ts";
import { Snapshot } from "../../../src/engines/wfc/domains.ts";
import { tileModel } from "../../../src/engines/wfc/model.ts";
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

Deno.test("a model of one word propagates as it would in two", () => {
  const random = new Random("1", "words"), outcomes = new Set();
  const pairsOf = (count) =>
    Array.from({ length: 5 * count }, () => [random.below(count), random.below(count)]);
  for (let trial = 0; trial < 60; trial++) {
    const count = trial % 2 ? 32 : 12, rules = { right: pairsOf(count), down: pairsOf(count) };
    const size = { width: 1 + random.below(9), height: 9 };
    const choices = [0, 1, 2].map(() => [random.below(size.width * 9), random.below(count)]);
    // The extra tiles fit nothing, so a map that wraps starts without them.
    const [one, two] = [count, count + 32].map((length) => {
      const model = tileModel({ ...rules, weights: Array(length).fill(1) });
      const wave = new Wave(model, new SlotGrid(size, 1, true));
      wave.start();
      const steps = choices.map(([slot, tile]) => {
        if (!wave.allows(slot, tile)) return "ruled out";
        wave.choose(slot, tile);
        return wave.propagate(true);
      });
      return { steps, domains: wave.domains.filter((_, at) => at % wave.words === 0) };
    });
    assert.deepEqual(one, two);
    for (const step of one.steps) outcomes.add(step);
  }
  assert.equal(outcomes.size, 3);
});

Deno.test("a snapshot gives every slot its domain back, and stores a run once", () => {
  const domains = [[1, 2], [1, 2], [1, 3], [0, 2], [0, 2], [1, 2]];
  const { sets, starts } = new Snapshot(Int32Array.from(domains.flat()), 2);
  assert.deepEqual(Array.from(starts, (start) => [sets[start], sets[start + 1]]), domains);
  assert.equal(sets.length, 8);
});
