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
