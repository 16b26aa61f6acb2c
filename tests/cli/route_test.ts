import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mapOf } from "../support/entries.ts";

const MAIN = join(import.meta.dirname, "../../src/cli/main.ts");
const query = (ends) => `0\tyard.map\t4\t2\t${ends}\t0\n`;
const FILES = {
  "yard.map": "type octile\nheight 2\nwidth 4\nmap\n..T.\n..@.\n",
  "good.scen": `version 1\n${query("0 0 1 1")}${query("3 0 3 1")}`,
  "cut.scen": `version 1\n${query("0 0 3 0")}${query("0 0 1 0")}`,
  "lane.md":
    '---\nmap: { kind: file, source: ["..", ".."], places: { name: Inn, at: [1, 1] } }\n---\n',
  "saved.json": JSON.stringify(mapOf(
    'map: { kind: file, source: ["....."], places: [{ name: A, at: west }, { name: B, at: east }], ' +
      "roads: true, scale: 6 miles, pace: 12 miles a day }",
  )),
};

Deno.test("the route command answers scenarios and single queries", () => {
  const cwd = mkdtempSync(join(tmpdir(), "wayloom-route-"));
  const route = (call) =>
    spawnSync(Deno.execPath(), ["run", "-A", MAIN, "route", ...call.split(" ")], {
      cwd,
      encoding: "utf8",
    });
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    assert.equal(
      route("yard.map --scen good.scen").stdout,
      "0\t0\t1\t1\t1\t1.4142135623731\n3\t0\t3\t1\t1\t1\n",
    );
    assert.equal(route("lane.md --from 0,0 --to inn").stdout, "0\t0\t1\t1\t2\t2\n");
    assert.deepEqual(
      JSON.parse(route("lane.md --from 0,0 --to inn --diagonal --json").stdout).steps,
      [[0, 0], [1, 1]],
    );
    assert.equal(route("saved.json --from A --to B").stdout, "0\t0\t4\t0\t4\t1.5\n");
    const cut = route("yard.map --scen cut.scen");
    assert.deepEqual([cut.status, cut.stdout], [1, "0\t0\t3\t0\t0\tInfinity\n0\t0\t1\t0\t1\t1\n"]);
    assert.match(
      cut.stderr,
      /^cut.scen:2: the route has no way from \[0, 0\] to \[3, 0\]\.\n.*trees/m,
    );
    assert.equal(route("yard.map --from 0,0").status, 2);
  } finally {
    rmSync(cwd, { recursive: true });
  }
});
