import assert from "node:assert/strict";
import { collapse } from "../../../src/engines/wfc/mod.ts";
import { cellsIn } from "../../../src/grid/box.ts";
import { checkWindows } from "../../checkers/wfc.ts";
import { coast, SAND, SEA, WOODS } from "./samples.ts";

const size = { width: 24, height: 20 }, box = { x: 5, y: 4, width: 13, height: 12 };
const inside = cellsIn(box, size), MIDDLE = 10 * size.width + 11;

/**
 * Redraws the box once on each of some maps, and checks that they stay legal and alike outside it.
 */
function redrawn(optionsFor) {
  return Array.from({ length: 12 }, (_, seed) => {
    let before, isKept;
    const inspect = (map) => {
      before = [...map.cells];
      isKept = map.redraw({ box, ...optionsFor(before) });
    };
    const wrap = seed % 2 === 1, constraints = [() => ({ inspect })];
    const cells = collapse(coast.model, { ...size, wrap, seed: String(seed), constraints });
    checkWindows({ ...size, cells }, wrap, coast.sample, coast.learning);
    const changed = [...cells.keys()].filter((cell) => cells[cell] !== before[cell]);
    assert.deepEqual(changed.filter((cell) => !inside.includes(cell)), []);
    return { before, cells, isKept, changes: changed.length };
  });
}

const totalChanges = (results) => results.reduce((sum, { changes }) => sum + changes, 0);

Deno.test("forcing a cell changes little else, unless the box is to be drawn afresh", () => {
  const force = [{ cells: [MIDDLE], items: [SAND] }];
  const gentle = redrawn(() => ({ force }));
  const fresh = redrawn(() => ({ force, keepsPatterns: false }));
  for (const { cells, isKept } of [...gentle, ...fresh]) {
    assert.ok(isKept && cells[MIDDLE] === SAND);
  }
  assert.ok(5 * totalChanges(gentle) < totalChanges(fresh));
});

Deno.test("a box can be drawn afresh with its coast held", () => {
  const results = redrawn((before) => ({
    keepsPatterns: false,
    force: [[SEA], [SAND, WOODS]].map((items) => ({
      cells: inside.filter((cell) => items.includes(before[cell])),
      items,
    })),
  }));
  for (const { before, cells } of results) {
    assert.deepEqual(cells.map((item) => item === SEA), before.map((item) => item === SEA));
  }
  assert.ok(totalChanges(results) > 0);
});

Deno.test("a redrawing that is impossible, or no better, leaves the map as it was", () => {
  const force = [{ cells: [MIDDLE], items: [SEA] }, { cells: [MIDDLE + 1], items: [WOODS] }];
  for (const options of [{ force }, { isBetter: () => false }]) {
    for (const { isKept, changes } of redrawn(() => options)) assert.ok(!isKept && changes === 0);
  }
});
