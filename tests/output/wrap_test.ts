import assert from "node:assert/strict";
import * as fc from "fast-check";
import { wordsOf, wrap } from "../../src/output/text/wrap.ts";

const linesOf = (text, room, mostLines = Infinity) =>
  wrap(text, room, (it) => it.length, mostLines);

Deno.test("lines are as even as can be, but no word is broken to make them so", () => {
  assert.deepEqual(linesOf("a b c d e", 7), ["a b c", "d e"]);
  assert.deepEqual(linesOf("The Unfinished Sea", 11), ["The", "Unfinished", "Sea"]);
  assert.deepEqual(linesOf("Llanfair PG", 6), ["Llanfa", "ir PG"]);
  assert.deepEqual(linesOf(" \n", 6), []);
});

Deno.test("a text that needs too many lines ends in an ellipsis, within the room", () => {
  assert.deepEqual(linesOf("over the hills and far away", 9, 2), ["over the", "hills an…"]);
  assert.deepEqual(linesOf("over the hills", 9, 1), ["over the…"]);
});

Deno.test("a line may break after a hyphen or between ideographs, but strands no punctuation", () => {
  assert.deepEqual(wordsOf("north-west, at -5 (or so) !"), [
    "north-",
    "west, ",
    "at ",
    "-5 ",
    "(or ",
    "so) !",
  ]);
  assert.deepEqual(wordsOf("島、「北海」へ。"), ["島、", "「北", "海」", "へ。"]);
});

Deno.test("every line fits, and no letter is lost", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."ab -,(海。"), size: "medium" });
  const property = fc.property(texts, fc.integer({ min: 1, max: 12 }), (text, room) => {
    const lines = linesOf(text, room);
    assert.ok(lines.every((line) => line.length <= room));
    assert.equal(lines.join("").replaceAll(" ", ""), text.replaceAll(" ", ""));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
