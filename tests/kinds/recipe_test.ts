// The recipe that a game is given.
import assert from "node:assert/strict";
import { generate, publicRecipe } from "../../src/kinds/mod.ts";
import { entryOf } from "../support/entries.ts";

const REALM = `seed: 1
map:
  size: 40x30
  places: [3, { name: Hoard, secret: true }, { name: Keep }]
  routes: [{ from: Keep, to: Hoard }, { from: Keep, to: west }]
  reach: Hoard`;

function assertPublic(recipe) {
  const text = JSON.stringify(publicRecipe(recipe));
  assert.match(JSON.stringify(recipe), /Hoard/);
  assert.doesNotMatch(text, /Hoard|"secret":true/);
  assert.equal(JSON.stringify(generate(JSON.parse(text))), JSON.stringify(generate(recipe)));
}

Deno.test("a public recipe holds no secret, and makes the same public map", () => {
  const { recipe } = entryOf(REALM);
  assertPublic(recipe);
  const files = { "saved.json": JSON.stringify(generate(recipe, { secrets: true })) };
  assertPublic(entryOf("map: { kind: file, source: saved.json }", files).recipe);
});

Deno.test("a game may give a number for a seed, and is told of a size or a recipe that is wrong", () => {
  const { recipe } = entryOf("seed: 5\nmap: { sample: caves, size: 12 }");
  assert.deepEqual(generate({ ...recipe, seed: 5 }), generate(recipe));
  for (
    const [change, message] of [
      [{ seed: undefined }, /seed must be text or a number/],
      [{ width: 10.5 }, /whole numbers above 0, not 10.5 and 12/],
      [{ height: "20" }, /not 12 and "20"/],
      [{ width: 1e5, height: 1e5 }, /too large/],
      [{ kind: undefined }, /not a recipe/],
    ]
  ) assert.throws(() => generate({ ...recipe, ...change }), { name: "InputError", message });
});
