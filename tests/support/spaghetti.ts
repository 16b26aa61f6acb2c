import * as fc from "fast-check";
import { DIFFICULTIES } from "../../src/engines/difficulty.ts";
import { SHAPES } from "../../src/engines/outline.ts";
import { entryOf } from "./entries.ts";

/** The default recipe, with changes. */
export function recipeOf(changes = {}) {
  return { ...DEFAULTS, ...changes };
}

const DEFAULTS = entryOf("seed: 1\nmap: { kind: spaghetti }").recipe;

const between = (least, most) =>
  fc.integer({ min: 0, max: 20 }).map((n) => least + n * (most - least) / 20);

/** Overlapping discs along a random walk: one piece, with bays, necks and sharp notches. */
const blob = fc.array(fc.tuple(between(0, 2 * Math.PI), between(5, 9)), {
  minLength: 2,
  maxLength: 7,
})
  .map((steps) => {
    let [x, y] = [24, 24];
    const discs = steps.map(([angle, radius]) => {
      x = Math.min(39, Math.max(9, x + 7 * Math.cos(angle)));
      y = Math.min(39, Math.max(9, y + 7 * Math.sin(angle)));
      return { x, y, radius };
    });
    const covers = (cell) =>
      discs.some(({ x, y, radius }) =>
        Math.hypot(cell % 48 - x, Math.floor(cell / 48) - y) < radius
      );
    return {
      width: 48,
      height: 48,
      cells: Array.from({ length: 48 * 48 }, (_, cell) => +covers(cell)),
    };
  });

/** Any recipe that the options allow, up to a size, with gates anywhere or left to the default. */
export function anyRecipe(mostSide) {
  const side = fc.integer({ min: 8, max: mostSide }),
    share = fc.tuple(between(0, 1), between(0, 1));
  return fc.noBias(fc.record({
    seed: fc.nat().map(String),
    width: side,
    height: side,
    outline: fc.oneof(fc.constantFrom(...SHAPES), fc.constantFrom(...SHAPES), blob),
    gates: fc.option(fc.tuple(share, share), { nil: undefined, freq: 3 }),
    difficulty: fc.constantFrom(...DIFFICULTIES),
    wallLength: between(1, 5),
    featureSize: between(6, 46),
    branching: between(0, 1).map((value) => value * value),
    spacing: between(1.25, 2),
  })).map((plan) =>
    recipeOf({ ...plan, gates: plan.gates?.map(([x, y]) => [x * plan.width, y * plan.height]) })
  );
}

/** A square with a round hole in some of its quarters, and perhaps a room between them. */
export const holedRecipe = fc.noBias(fc.record({
  seed: fc.nat().map(String),
  radii: fc.array(between(1.5, 5), { minLength: 1, maxLength: 4 }),
  gates: fc.constantFrom(undefined, ["west", "centre"], ["centre", "north"]),
  difficulty: fc.constantFrom(...DIFFICULTIES),
  spacing: between(1.25, 2),
})).map(({ radii, ...plan }) => {
  const isInHole = (x, y) =>
    radii.some((radius, at) => Math.hypot(x - 10 - at % 2 * 16, y - 10 - (at >> 1) * 16) < radius);
  const cells = Array.from({ length: 72 * 72 }, (_, at) => +!isInHole(at % 72 / 2, at / 72 / 2));
  const outline = { width: 72, height: 72, cells };
  return recipeOf({ ...plan, width: 36, height: 36, outline, holes: radii.length });
});
