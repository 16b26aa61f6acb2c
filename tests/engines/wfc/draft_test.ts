import assert from "node:assert/strict";
import { Random } from "../../../src/core/random.ts";
import { collapse, learnModel, pins } from "../../../src/engines/wfc/mod.ts";
import { checkWindows } from "../../checkers/wfc.ts";

const ROWS = ["000000", "011110", "012210", "012210", "011110", "000000"];
const sample = { width: 6, height: 6, cells: [...ROWS.join("")].map(Number) };
const learning = { n: 2, symmetry: "all", sampleWrap: true };
const model = learnModel(sample, learning), size = { width: 30, height: 24 };

function solved(seed, wrap, draft, ...others) {
  const constraints = [() => ({ draft }), ...others];
  const cells = collapse(model, { ...size, wrap, seed, constraints });
  checkWindows({ ...size, cells }, wrap, sample, learning);
  return cells;
}

Deno.test("a legal draft is the map, and a spoilt one changes only near its fault", () => {
  for (const wrap of [false, true]) {
    const legal = solved("1", wrap);
    assert.deepEqual(solved("2", wrap, legal), legal);
    const spoilt = legal.with(12 * 30 + 15, 0).with(12 * 30 + 16, 2);
    solved("2", wrap, spoilt).forEach((item, cell) => {
      const steps = Math.max(Math.abs(cell % 30 - 15), Math.abs(Math.floor(cell / 30) - 12));
      if (steps > 8) assert.equal(item, legal[cell]);
    });
  }
});

Deno.test("any draft gives a legal map, whose pins hold", () => {
  const random = new Random("1", "drafts"), pin = pins([{ at: [9, 9], items: [2] }]);
  for (let seed = 0; seed < 40; seed++) {
    const wrap = seed % 2 === 0;
    const draft = solved(`first ${seed}`, wrap)
      .map((item) => random.fraction() < seed * seed / 4000 ? random.below(3) : item);
    assert.equal(solved(String(seed), wrap, draft, pin)[9 * 30 + 9], 2);
  }
});
