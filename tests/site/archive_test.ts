import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { ENGINES } from "../../src/browser/worker/api.ts";
import { generateEntry } from "../../src/entry/entry.ts";
import { archiveOf } from "../../src/site/build/build-map.ts";
import { readEntry } from "../../src/site/read-entry.ts";
import { entryOf } from "../support/entries.ts";
import { TILED_ENTRY, TILESET_FILES } from "../support/gallery.ts";
import { TestSite } from "../support/sites.ts";

const archiveAt = async (path) => Object.values(archiveOf(await readEntry(path), readFileSync))[0];

Deno.test("an author's files are published only on request, and then remake the map", async () => {
  using site = new TestSite({
    ...TILESET_FILES,
    "content/a/shared.md": TILED_ENTRY,
    "content/a/private.md": TILED_ENTRY.replace("shareFiles: true\n", ""),
  });
  assert.equal(await archiveAt(site.path("content/a/private.md")), undefined);

  const bytesByPath = unzipSync(await archiveAt(site.path("content/a/shared.md")));
  assert.deepEqual(Object.keys(bytesByPath), ["a/shared.md", "_set/set.yml", "_set/art/dot.svg"]);
  const text = new TextDecoder().decode(bytesByPath["a/shared.md"]);
  const { entry } = ENGINES.read({ text, bytesByPath, entryPath: "a/shared.md" }).value;
  assert.equal(
    new TextDecoder().decode(ENGINES.json(entry)),
    JSON.stringify(generateEntry(await readEntry(site.path("content/a/shared.md")))),
  );
});

Deno.test("a saved map that holds secrets is not published, even on request", async () => {
  const written =
    "seed: 1\nmap: { size: 20, places: [{ name: Mill }, { name: Lair, secret: true }] }";
  const saved = JSON.stringify(generateEntry(entryOf(written), { secrets: true }));
  for (const name of ["a.map.json", "map.json", "./map.json"]) {
    const markdown = `---\nshareFiles: true\nmap: { kind: file, source: ${name} }\n---\n`;
    using site = new TestSite({ "a.md": markdown, [name]: saved });
    assert.equal(await archiveAt(site.path("a.md")), undefined, name);
    assert.equal((await readEntry(site.path("a.md"))).sharedFiles.length, 1);
  }
});
