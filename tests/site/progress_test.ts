import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { findProgram } from "../support/absent.ts";
import { TestSite } from "../support/sites.ts";

/** It blocks its thread, as making a map does, until its progress has reached the file `out`. */
const SLOW = `
  import { withProgress } from "${import.meta.resolve("../../src/site/progress.ts")}";
  await withProgress((progress) => {
    for (let step = 1; step <= 500; step++) progress("Step " + step);
    const pause = new Int32Array(new SharedArrayBuffer(4)), end = Date.now() + 60_000;
    while (!Deno.readTextFileSync("out").includes("Step 500") && Date.now() < end) {
      Atomics.wait(pause, 0, 0, 20);
    }
  });
  console.log("done");`;

const QUICK = `
  import { withProgress } from "${import.meta.resolve("../../src/site/progress.ts")}";
  await withProgress((progress) => progress("Step 1"));
  console.log("done");`;

const scriptIsAbsent = !findProgram("script");

function outputOf(command) {
  using site = new TestSite({ "slow.js": SLOW, "quick.js": QUICK, "out": "" });
  const env = { ...Deno.env.toObject(), CI: "", TERM: "xterm", DENO: Deno.execPath() };
  spawnSync("sh", ["-c", `${command} > out`], { cwd: site.root, env });
  return site.read("out");
}

Deno.test("a log gets one line from a blocked thread, however many steps it took", () => {
  assert.match(outputOf('"$DENO" run -A slow.js'), /^Step 500 \(\d+ s\)\ndone\n$/);
});

Deno.test("a terminal's line is erased at the end", { ignore: scriptIsAbsent }, () => {
  const output = outputOf(`script -qfc '"$DENO" run -A slow.js' /dev/null`);
  const writes = output.split("\r\x1b[K");
  assert.match(writes.at(-2), /Step 500 \(\d+ s\)/);
  assert.equal(writes.at(-1), "done\r\n");
  assert.equal(output.split("\n").length, 2);
});

Deno.test("quick work erases nothing on a terminal", { ignore: scriptIsAbsent }, () => {
  assert.equal(outputOf(`script -qfc '"$DENO" run -A quick.js' /dev/null`), "done\r\n");
});

Deno.test("a terminal that cannot erase gets a log's lines", { ignore: scriptIsAbsent }, () => {
  const output = outputOf(`TERM=dumb script -qfc '"$DENO" run -A slow.js' /dev/null`);
  assert.match(output, /^Step 500 \(\d+ s\)\r\ndone\r\n$/);
});
