import assert from "node:assert/strict";
import { suggest } from "../../src/core/suggest.ts";

const NAMES = ["size", "wrap", "scale", "routes", "n", "symmetry", "hex"];

Deno.test("a slip of the fingers gets the name that was meant", () => {
  const meant = {
    szie: "size",
    SIZE: "size",
    route: "routes",
    simetry: "symmetry",
    hexagon: "hex",
  };
  for (const [typed, name] of Object.entries(meant)) {
    assert.equal(suggest(typed, NAMES), `Did you mean "${name}"?`);
  }
});

Deno.test("another word gets the choices, and no guess", () => {
  for (const typed of ["rivers", "crop", "weave", "x"]) {
    assert.match(suggest(typed, NAMES), /^The choices are size, wrap, .* and hex\.$/);
  }
  const many = Array.from({ length: 40 }, (_, at) => `tile ${at}`);
  assert.match(suggest("moat", many), /^The choices are tile 0, .*tile 31 and 8 more\.$/);
});
