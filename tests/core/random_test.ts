import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";

Deno.test("neighbouring seeds begin with evenly spread numbers", () => {
  const tenths = new Array(10).fill(0);
  for (let seed = 0; seed < 5000; seed++) tenths[new Random(String(seed), "test").below(10)]++;
  for (const count of tenths) assert.ok(Math.abs(count - 500) < 80, String(tenths));
});

Deno.test("each seed and purpose has a stream of its own, the same every time", () => {
  const first = (seed, purpose) => new Random(seed, purpose).bits();
  assert.equal(first("42", "a"), first("42", "a"));
  assert.notEqual(first("42", "a"), first("042", "a"));
  assert.notEqual(first("42", "a"), first("42", "b"));
  assert.notEqual(first("42", "a"), first("2", "a4"));
});

Deno.test("a shuffle reaches every order equally often", () => {
  const random = new Random("1", "test");
  const orders = Array.from({ length: 6000 }, () => random.shuffle([1, 2, 3]).join(""));
  const groups = Object.values(Object.groupBy(orders, (order) => order));
  assert.equal(groups.length, 6);
  for (const group of groups) assert.ok(Math.abs(group.length - 1000) < 120);
});
