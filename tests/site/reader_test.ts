import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { fileOpener } from "../../src/site/reader.ts";
import { TestSite } from "../support/sites.ts";

Deno.test("with a root, no path or link leads out of it", () => {
  using site = new TestSite({ "content/a/b.txt": "in", "../outside.txt": "out", "c.txt": "up" });
  symlinkSync(site.path("../outside.txt"), site.path("content/link.txt"));
  symlinkSync(site.path(".."), site.path("content/folder"));
  const open = fileOpener(site.path("content"), site.root);
  assert.equal(open("a\\b.txt").open("../../c.txt").path, site.path("c.txt"));
  const ways = ["../../outside.txt", site.path("../outside.txt"), "link.txt", "folder/outside.txt"];
  for (const name of ways) {
    assert.throws(() => open(name), { name: "InputError", message: /outside the site's folder/ });
    assert.equal(fileOpener(site.path("content"))(name).bytes.length, 3);
  }
  assert.throws(() => open("a"), { message: /it is not a file/ });
});

Deno.test("a name is found whichever way the disk stores its accents", () => {
  const root = Deno.makeTempDirSync();
  try {
    for (const [stored, typed, name] of [["NFD", "NFC", "été"], ["NFC", "NFD", "côte"]]) {
      const folder = `${root}/${name.normalize(stored)}`;
      Deno.mkdirSync(folder);
      Deno.writeTextFileSync(`${folder}/${"île.txt".normalize(stored)}`, "~.");
      const file = fileOpener(root, root)(`${name}/île.txt`.normalize(typed));
      assert.deepEqual([...file.bytes], [0x7e, 0x2e]);
      assert.deepEqual(file.open("île.txt".normalize(typed)).bytes, file.bytes);
      assert.throws(() => file.open("île 2.txt"), /no such file/);
    }
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});
