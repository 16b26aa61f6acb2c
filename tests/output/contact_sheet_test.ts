import assert from "node:assert/strict";
import { makeContactSheet } from "../../src/output/contact-sheet.ts";
import { subjectOf } from "../support/print.ts";

Deno.test("a seed that gives no map keeps its place on the sheet", async () => {
  const subject = subjectOf("title: Choose\nseed: 1\nmap:\n  kind: maze\n  size: 4");
  const trials = [{ seed: "<1>" }, { seed: "2", map: subject.map }];
  const svg = new TextDecoder().decode((await makeContactSheet(trials, subject, "svg")).bytes);
  assert.deepEqual(svg.match(/[^>]+(?=<\/text>)/g), [
    "Choose",
    "seed &lt;1&gt;",
    "no map",
    "seed 2",
  ]);
  assert.equal(svg.match(/<image/g)!.length, 1);
});
