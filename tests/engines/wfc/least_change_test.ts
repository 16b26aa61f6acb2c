import assert from "node:assert/strict";
import { collapse, learnModel, pins } from "../../../src/engines/wfc/mod.ts";
import { checkWindows, countWindows } from "../../checkers/wfc.ts";

const ROWS = ["00000000", "01100000", "01110220", "00110220", "00000000"];
const SAMPLE = { width: 8, height: 5, cells: [...ROWS.join("")].map(Number) };
const RULES = { n: 2, symmetry: "all", sampleWrap: false, ground: false } as const;
const SIZE = { width: 4, height: 4 };

/** Every legal map, found by filling the cells in reading order. */
function legalMaps(wrap: boolean): number[][] {
  const known = countWindows(SAMPLE, 2, false, "all");
  let maps: number[][] = [[]];
  for (let cell = 0; cell < 16; cell++) {
    const isCorner = cell > 3 && cell % 4 > 0;
    maps = maps.flatMap((map) => [0, 1, 2].map((item) => [...map, item])).filter((map) =>
      !isCorner || known.has(String([5, 4, 1, 0].map((back) => map[cell - back])))
    );
  }
  return maps.filter((cells) =>
    [...countWindows({ ...SIZE, cells }, 2, wrap).keys()].every((window) => known.has(window))
  );
}

Deno.test("a pin changes as few cells as any legal map would", () => {
  const model = learnModel(SAMPLE, RULES);
  for (const wrap of [false, true]) {
    const maps = legalMaps(wrap);
    for (let seed = 0; seed < 48; seed++) {
      const options = { ...SIZE, wrap, seed: String(seed) }, before = collapse(model, options);
      const changesTo = (cells: number[]) => cells.filter((it, at) => it !== before[at]).length;
      const cell = seed % 16, items = [[0], [1], [2], [1, 2]][(seed + (seed >> 4)) % 4];
      const constraints = [pins([{ at: [cell % 4, cell >> 2], items }])];
      const cells = collapse(model, { ...options, constraints });
      const least = maps.filter((map) => items.includes(map[cell]))
        .reduce((least, map) => Math.min(least, changesTo(map)), Infinity);
      checkWindows({ ...SIZE, cells }, wrap, SAMPLE, RULES);
      assert.ok(items.includes(cells[cell]));
      // From 9 cells up, the change is roughened on purpose.
      if (least < 9) assert.equal(changesTo(cells), least, `seed ${seed}`);
    }
  }
});
