import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PathBuilder } from "../../src/art/path.ts";

const ARITY = { m: 2, l: 2, h: 1, v: 1, q: 4, t: 2, c: 6, z: 0 };

/** Reads relative path data by the SVG grammar, into absolute m, l, q, c and z commands. */
function readPath(d) {
  const commands = [];
  let [x, y] = [0, 0], start, control;
  for (const [, letter, rest] of d.matchAll(/([a-z])([^a-z]*)/g)) {
    const numbers = (rest.match(/-?(\d+\.?\d*|\.\d+)/g) ?? []).map(Number);
    let name = letter;
    do {
      let offsets = numbers.splice(0, ARITY[name]);
      if (name === "h") offsets = [offsets[0], 0];
      if (name === "v") offsets = [0, offsets[0]];
      if (name === "t") offsets = [x - control[0], y - control[1], ...offsets];
      const points = offsets.map((offset, at) => offset + (at % 2 ? y : x));
      commands.push([{ h: "l", v: "l", t: "q" }[name] ?? name, ...points]);
      control = points.slice(0, 2);
      [x, y] = name === "z" ? start : points.slice(-2);
      if (name === "m") [start, name] = [[x, y], "l"];
    } while (numbers.length > 0);
  }
  return commands;
}

Deno.test("path data reads back as the points that were given", async () => {
  // Halves make repeated and reflected points likely, and those take the short forms.
  const coordinate = fc.oneof(
    fc.integer({ min: -2, max: 2 }).map((halves) => halves / 2),
    fc.double({ min: -20_000, max: 20_000, noNaN: true }),
  );
  const command = (name) => fc.tuple(fc.constant(name), ...Array(ARITY[name]).fill(coordinate));
  const commands = fc.array(fc.oneof(...[..."mlqqqcz"].map(command)), { maxLength: 60 });
  const methods = { m: "moveTo", l: "lineTo", q: "quadTo", c: "curveTo", z: "close" };
  await fc.assert(
    fc.property(command("m"), commands, fc.constantFrom(10, 100, 1000), (first, rest, parts) => {
      const given = [first, ...rest], path = new PathBuilder(parts);
      for (const [name, ...numbers] of given) path[methods[name]](...numbers);
      const rounded = (list) =>
        list.map((
          [name, ...numbers],
        ) => [name, ...numbers.map((it) => Math.round(it * parts) + 0)]);
      assert.deepEqual(rounded(readPath(path.toString())), rounded(given));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("path data has no character to spare", () => {
  const path = new PathBuilder().moveTo(1, 2).lineTo(1.5, 2.25).lineTo(1, 2.25).lineTo(1, 12)
    .quadTo(2, 12, 2, 13).quadTo(2, 14, 3, 14).arcTo(1, true, 4, 15).close();
  assert.equal(path.toString(), "m1 2 .5.25h-.5v9.75q1 0 1 1t1 1a1 1 0 0 1 1 1z");
});

Deno.test("an empty path paints nothing", () => {
  assert.deepEqual(new PathBuilder().painted({ fill: "#000000" }), []);
});
