import assert from "node:assert/strict";
import type { Face } from "../../../src/engines/wfc/model.ts";
import { corpusIsAbsent } from "../../support/absent.ts";
import {
  check,
  HARD_TITLES,
  hasSolution,
  modelOf,
  readCases,
  solve,
  type TileCase,
} from "../../support/wfc-corpus.ts";

// The benchmark's `finish` part runs the solving tests on 20 seeds.
const needsCorpus = { ignore: corpusIsAbsent };

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);
const countPairs = (faces: Face[]) => sum(faces.map((f) => f.firsts.length * f.seconds.length));

Deno.test("every case has its published counts of patterns and pairs", needsCorpus, () => {
  for (const task of readCases()) {
    const { weights, ...faces } = modelOf(task);
    const { patterns, right, down, weight } = task.counts;
    assert.equal(weights.length, patterns, task.title);
    assert.deepEqual([faces.right, faces.down].map(countPairs), [right, down], task.title);
    if (weight !== undefined) assert.equal(sum(weights), weight, task.title);
  }
});

Deno.test("every case solves at its listed size", needsCorpus, () => {
  for (const task of readCases().filter(hasSolution)) check(task, solve(task, 1));
});

Deno.test("the hard cases solve at 128²", needsCorpus, () => {
  const hard = readCases().filter(({ title }) => HARD_TITLES.includes(title));
  assert.equal(hard.length, HARD_TITLES.length);
  for (const task of hard.map((task) => ({ ...task, size: 128 }))) {
    for (const seed of [1, 2]) check(task, solve(task, seed));
  }
});

Deno.test(
  "Summer solves at 300², where large repairs can undo more than they mend",
  needsCorpus,
  () => {
    const task = { ...readCases().find(({ title }) => title === "Summer")!, size: 300 };
    for (const seed of [0, 1]) check(task, solve(task, seed));
  },
);

Deno.test("Chess at 47 is proved to have no solution", needsCorpus, () => {
  const chess = readCases().find((task) => !hasSolution(task))!;
  assert.throws(() => solve(chess, 1), /there is no solution.*47x47 that wraps.*one cell larger/);
});

Deno.test("Knots CE finishes with at least a quarter of its tiles corners", needsCorpus, () => {
  const task = readCases().find(({ title }) => title === "Knots CE") as TileCase;
  for (let seed = 1; seed <= 20; seed++) {
    const cells = solve(task, seed);
    check(task, cells);
    const corners = cells.filter((tile) => task.rules.legend[tile].family === "corner");
    assert.ok(corners.length >= cells.length / 4, `seed ${seed}: ${corners.length} corners`);
  }
});
