import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { readGround } from "../../src/cells/ground/read.ts";
import { InputError } from "../../src/core/errors.ts";
import { Router } from "../../src/engines/route/mod.ts";
import { textOf } from "../../src/formats/file.ts";
import { readScenario } from "../../src/formats/movingai.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { corpus, corpusIsAbsent } from "../support/absent.ts";

Deno.test("every Moving AI scenario gives its published length", { ignore: corpusIsAbsent }, () => {
  const folder = join(corpus, "movingai"), open = fileOpener(folder);
  const names = readdirSync(folder).filter((name) => name.endsWith(".map"));
  assert.ok(names.length > 0);
  for (const name of names) {
    const router = new Router(readGround(name, new Map(), open), { diagonal: true }).prepare();
    const text = textOf(open(`${name}.scen`)), lines = text.trim().split("\n");
    const queries = readScenario(text);
    assert.equal(queries.length, lines.length - 1);
    for (const { line, from, to } of queries) {
      const published = Number(lines[line - 1].trim().split(/\s+/).at(-1));
      const cost = router.costOf(router.findCells(from, to));
      assert.ok(Math.abs(cost - published) <= 0.006, `${name}:${line}: ${cost}, not ${published}`);
    }
  }
});

Deno.test("a scenario may use spaces or tabs, and spaces in its map's name", () => {
  const text =
    "version 1.0\r\n\r\n0 my map 2.map 8 9 1 2 3 4 2.83\r\n1\ta.map\t8\t9\t0\t0\t5\t0\t5\r\n";
  assert.deepEqual(readScenario(text), [
    { line: 3, size: { width: 8, height: 9 }, from: [1, 2], to: [3, 4] },
    { line: 4, size: { width: 8, height: 9 }, from: [0, 0], to: [5, 0] },
  ]);
  assert.throws(() => readScenario("version 1\n0 a.map 8 9 1 2 3\n"), { origin: { line: 2 } });
});

Deno.test("a damaged scenario gives whole numbers or one of our errors", async () => {
  const clean = "version 1\n0 a.map 8 9 1 2 3 4 2.83\n";
  await fc.assert(
    fc.property(fc.nat(clean.length), fc.nat(4), fc.string({ maxLength: 3 }), (at, cut, added) => {
      try {
        return readScenario(clean.slice(0, at) + added + clean.slice(at + cut))
          .every(({ from, to }) => [...from, ...to].every(Number.isInteger));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
