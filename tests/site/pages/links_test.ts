import assert from "node:assert/strict";
import * as fc from "fast-check";
import { addressOf, linkBetween, slugOf } from "../../../src/site/pages/links.ts";

Deno.test("a link between two pages resolves under any prefix", async () => {
  const folder = fc.array(fc.constantFrom("a", "b", "c:d", "é f", "50%", "x#?"), { maxLength: 3 })
    .map((steps) => `/${steps.map((step) => `${step}/`).join("")}`);
  const address = (url) =>
    `https://example.org/p${url.split("/").map(encodeURIComponent).join("/")}`;
  await fc.assert(
    fc.property(folder, folder, fc.constantFrom("", "map.svg"), (from, to, file) => {
      assert.equal(new URL(linkBetween(from, to + file), address(from)).href, address(to + file));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("an address for the outside world is never on loopback", () => {
  assert.equal(
    addressOf({ url: "https://example.org/m/" }, "/a b/"),
    "https://example.org/m/a%20b/",
  );
  for (const url of [undefined, "http://localhost:3000/", "http://127.0.0.1/"]) {
    assert.equal(addressOf({ url }, "/a/"), undefined);
  }
});

Deno.test("a tag's folder is safe, and keeps different tags apart", () => {
  assert.equal(slugOf("Old  Maps"), "old-maps");
  assert.notEqual(slugOf("C++"), slugOf("C#"));
  assert.match(slugOf("../..\\<"), /^\w+$/);
  assert.equal(slugOf("迷路"), "迷路");
});
