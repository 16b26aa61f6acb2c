// Plans open country, and biases the solver towards that plan. The plan gives the large forms; the
// sample gives the mix of terrains, the small patches, and every window of the finished map.
import type { Ground, Look } from "../../../art/ground.ts";
import { Random } from "../../../core/random.ts";
import type { Constraint, Share } from "../../../engines/wfc/mod.ts";
import { cellNear } from "../../../grid/fields.ts";
import type { Extent } from "../../../grid/grid.ts";
import type { Landform } from "../relief.ts";
import { paintClimate } from "./climate.ts";
import { Plan } from "./plan.ts";
import { SampleSurvey } from "./sample.ts";
import { topographyOf } from "./topography.ts";

/** These run in lines or make rooms, which only the solver can lay out. */
const BUILT: readonly Look[] = ["building", "road", "bridge", "wall", "rock", "floor", "door"];
const MOST_TERRAINS = 32;
/** In square units of `featureScale`: the least islet, the least lake, and any other patch. */
const [LEAST_ISLET, LEAST_LAKE, LEAST_AREA] = [5, 14, 9];
const SHARE_ROUNDS = 4;
/** What a cell does to its pattern's weight, by the steps from its terrain to the planned one. */
const FACTOR_BY_STEPS = [1, 1e-5, 3e-7, 1e-8];
/** Anchors are this many cells apart, and this many units of `featureScale` from the land. */
const [ANCHOR_GAP, OPEN_SEA] = [3, 4];

/** A plan calls for every join of two or three terrains. No sample has them all in larger windows. */
export const WORLD_LEARNING = { n: 2, symmetry: "all" } as const;

/** Whether a sample is open country whose looks say enough to plan a world. */
export function suitsWorld({ legend, cells, art }: Ground, landform: Landform): boolean {
  const looks = [...new Set(cells)].map((item) => legend[item].look);
  const hasLand = looks.some((look) => look !== undefined && look !== "water");
  return !art && legend.length <= MOST_TERRAINS && hasLand &&
    (looks.includes("water") || landform === "inland") &&
    !looks.some((look) => look && BUILT.includes(look));
}

/** A legend index for every cell. */
export function planWorld(
  extent: Extent,
  seed: string,
  landform: Landform,
  sample: Ground,
  shares: readonly Share[],
): Plan {
  const survey = new SampleSurvey(sample), random = new Random(seed, "world");
  const peaks = survey.shareOf("mountain") + survey.shareOf("snow");
  const topography = topographyOf(landform, extent, peaks || survey.shareOf("hills") / 2, random);
  const plan = new Plan(extent, survey, topography.shore);
  plan.joinCorners();
  plan.sieve((item) => item === plan.lowland ? LEAST_ISLET : LEAST_LAKE, true);
  paintClimate(plan, topography, random);
  const tidy = (leastArea: number): void => {
    plan.sieve((item) => item === plan.lowland ? 0 : leastArea);
    plan.separate();
    plan.joinCorners();
    plan.sieve(() => 0);
  };
  tidy(LEAST_AREA);
  plan.scatterInclusions(new Random(seed, "inclusions"));
  if (plan.paintMissing()) tidy(0);
  for (let round = 0; round < SHARE_ROUNDS; round++) {
    const moved = shares.filter((share) =>
      plan.meetShare(share, shares, new Random(seed, `share of ${share.items}`))
    );
    if (moved.length === 0) break;
    plan.sieve(() => 0, true);
    tidy(0);
  }
  return plan;
}

/** Biases the solver, whose windows are `n` cells wide, towards a plan. */
export function followPlan(plan: Plan, n: number): Constraint[] {
  const places = Array.from(
    { length: n * n },
    (_, place) => biasAt(plan, place % n, Math.floor(place / n)),
  );
  return [...places, () => ({ anchors: anchorsOf(plan) })];
}

/** Favours the patterns that show the planned terrain at one place in the window. */
function biasAt(
  { extent, cells, survey: { steps } }: Plan,
  across: number,
  down: number,
): Constraint {
  return (_size, { n, weights, windows }) => {
    const factorsByItem = steps.map((row) =>
      weights.map((_, pattern) =>
        FACTOR_BY_STEPS[Math.min(row[windows[(pattern * n + down) * n + across]], 3)]
      )
    );
    return {
      weightBias(cell: number): Float64Array {
        const x = cell % extent.width, y = (cell - x) / extent.width;
        return factorsByItem[cells[cellNear(extent, x + across, y + down)]];
      },
    };
  };
}

/**
 * Where the sample cannot draw the plan, the solver strays, and a long line may carry the land far
 * out to sea. So a scattering of cells in the open sea is decided first.
 */
function anchorsOf(plan: Plan): number[] {
  const { width, height } = plan.extent, shore = plan.distancesFromWater(), anchors: number[] = [];
  for (let y = 0; y < height; y += ANCHOR_GAP) {
    for (let x = 0; x < width; x += ANCHOR_GAP) {
      if (shore[y * width + x] < -OPEN_SEA) anchors.push(y * width + x);
    }
  }
  return anchors;
}
