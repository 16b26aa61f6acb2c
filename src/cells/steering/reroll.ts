// The option `reroll`: an area that is drawn again, under the plan of another seed.
import * as z from "zod";
import type { Terrain } from "../../art/ground.ts";
import { InputError, type OptionPath } from "../../core/errors.ts";
import { clamp, hypot } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import * as wfc from "../../engines/wfc/mod.ts";
import { area, list, options, text } from "../../formats/values.ts";
import { type Box, clipBox } from "../../grid/box.ts";
import { type Grid, pointOf, type Size } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import { cellRange, chooseTerrain, itemsWhere, sameName } from "../terrains.ts";
import type { Landform } from "./relief.ts";
import type { BlankMap } from "./weight-bias.ts";

export const rerollOption = list(options({
  area: area().describe("The cells to draw again: `[x, y, width, height]`."),
  seed: text().default("1").describe("Any text. Each gives the area different ground."),
  keep: list(text()).default([]).describe(
    "Terrains to leave where they are. `coast` leaves all the water.",
  ),
})).default([]).describe("Areas to draw again from another seed. Nothing outside them changes.");

export interface PreparedReroll extends Omit<wfc.Reroll, "guide"> {
  /** The legend indexes of water, if the coast is kept. */
  water?: number[];
}

/** The biases that plan a map's large forms. */
type PlanOfSeed = (seed: string, landform?: Landform) => wfc.Constraint[];

export function prepareRerolls(
  written: z.output<typeof rerollOption>,
  map: BlankMap,
): PreparedReroll[] {
  return written.map(({ area, seed, keep }, index) => {
    const option = ["reroll", index], within = clipBox(area, map);
    if (within.width === 0 || within.height === 0) {
      throw new InputError(`this area is off the map, which runs ${cellRange(map)}.`, { option });
    }
    const terrains = keep.filter((word) => !sameName(word, "coast"));
    const water = terrains.length < keep.length ? waterOf(map.legend, option) : undefined;
    const kept = terrains.map((word) => chooseTerrain(word, map.legend, option).items);
    return { area: within, seed, keep: water ? [water, ...kept] : kept, water, option };
  });
}

function waterOf(legend: readonly Terrain[], option: OptionPath): number[] {
  const water = itemsWhere(legend, ({ look }) => look === "water");
  if (water.length > 0) return water;
  throw new InputError(
    "there is no coast to keep, since no terrain has the look of water. " +
      'Give one "look: water", or name the terrain to keep.',
    { option },
  );
}

/**
 * A map's plan, and its rerolls. A plan decides most of a map, so a new seed for the solver alone
 * would change little: each area gets the plan of its own seed, which fades into the plan round it.
 */
export function planned(
  plan: PlanOfSeed,
  seed: string,
  { landform, rerolls = [] }: { landform?: Landform; rerolls?: PreparedReroll[] },
): wfc.Constraint[] {
  const plans = [plan(seed, landform)];
  const edits = rerolls.map(({ water, ...request }, index) => {
    const ownSeed = `${seed} reroll ${request.seed}`;
    const guide = (map: Grid<number[]>): wfc.Constraint[] => {
      // Another seed's sea would lie over the land that is kept, so the coast becomes its shape.
      const { width, height, cells } = map;
      const shape = water && landform
        ? { width, height, cells: cells.map((item) => water.includes(item) ? 0 : 1) }
        : landform;
      const depthAt = depthWithin(request.area, map, ownSeed);
      return plans[index + 1] = [blend(plans[index], plan(ownSeed, shape), depthAt)];
    };
    return wfc.reroll({ ...request, guide });
  });
  return [...plans[0], ...edits];
}

/** The plans fade into each other over this much of the area's shorter side. */
const FADE = 0.22;

/** From 0 at an area's rim to 1 well inside it, along wavy lines with round corners, so that no rectangle shows. */
function depthWithin(area: Box, map: Size, seed: string): (cell: number) => number {
  const { x: left, y: top, width, height } = area, salt = new Random(seed, "rim").bits();
  const band = Math.max(2, FADE * Math.min(width, height));
  // A side that lies on the map's edge has nothing to meet.
  const gap = (steps: number, isFree: boolean): number => isFree ? Infinity : steps;
  return (cell) => {
    const [x, y] = pointOf(map, cell);
    const [across, down] = [
      Math.min(gap(x - left, left === 0), gap(left + width - 1 - x, left + width === map.width)),
      Math.min(gap(y - top, top === 0), gap(top + height - 1 - y, top + height === map.height)),
    ].map((steps) => Math.max(0, 2 - steps / band));
    const wave = noiseAt(x / band, y / band, salt) +
      noiseAt(2.3 * x / band, 2.3 * y / band, ~salt) / 2;
    return clamp((2 - hypot(across, down)) * (1 + 0.6 * wave), 0, 1);
  };
}

/** A depth is rounded to this many binary places. */
const PLACES = 4;

/** A geometric mean of two plans' factors, weighted by depth. */
function blend(
  outer: wfc.Constraint[],
  inner: wfc.Constraint[],
  depthAt: (cell: number) => number,
): wfc.Constraint {
  return (size, model) => {
    const [outerAt, innerAt] = [outer, inner].map((plan) => {
      const biases = plan.flatMap((constraint) => constraint(size, model).weightBias ?? []);
      return (cell: number): Float64Array =>
        biases.map((bias) => bias(cell)).reduce(
          (product, factors) => product.map((factor, pattern) => factor * factors[pattern]),
          new Float64Array(model.weights.length).fill(1),
        );
    });
    return {
      weightBias(cell): Float64Array {
        const steps = Math.round(depthAt(cell) * (1 << PLACES));
        if (steps === 0) return outerAt(cell);
        if (steps === 1 << PLACES) return innerAt(cell);
        // Each square root halves the weight of all that went before, so this spells out `steps`.
        const factorsByBit = [outerAt(cell), innerAt(cell)];
        return factorsByBit[0].map((mean, pattern) => {
          for (let place = 0; place < PLACES; place++) {
            mean = Math.sqrt(mean) * Math.sqrt(factorsByBit[steps >> place & 1][pattern]);
          }
          return mean;
        });
      },
    };
  };
}
