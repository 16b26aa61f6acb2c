// Plans open country, and biases the solver towards that plan. The plan gives the large forms; the
// sample gives the mix of terrains, the small patches, and every window of the finished map.
import type { Ground, Look } from "../../../art/ground.ts";
import { Random } from "../../../core/random.ts";
import { PatternIndex } from "../../../engines/wfc/draft.ts";
import type { Constraint, Share } from "../../../engines/wfc/mod.ts";
import type { Extent, Grid } from "../../../grid/grid.ts";
import { follow } from "../follow.ts";
import type { Landform } from "../relief.ts";
import { paintClimate } from "./climate.ts";
import { conform, soundCellOf } from "./conform.ts";
import { copyPatch } from "./copy-patch.ts";
import { WorldPlan } from "./plan.ts";
import { SampleSurvey } from "./sample.ts";
import { topographyOf } from "./topography.ts";

/** These run in lines or make rooms, which only the solver can lay out. */
const BUILT: readonly Look[] = ["building", "road", "bridge", "wall", "rock", "floor", "door"];
const MOST_TERRAINS = 32;
/** In square units of `featureScale`: the least islet, the least lake, and any other patch. */
const [LEAST_ISLET, LEAST_LAKE, LEAST_AREA] = [5, 14, 9];
const SHARE_ROUNDS = 4;
/** The most of a map that a copy from the sample may take, unless a share asks for its terrain. */
const LARGEST_COPY = 1 / 8;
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

/** Plans a world, and holds the solver to it. */
export function followWorld(
  extent: Extent,
  seed: string,
  landform: Landform,
  sample: Ground,
  shares: readonly Share[],
): Constraint {
  const plan = planWorld(extent, seed, landform, sample, shares), { survey } = plan;
  const seaAnchors = anchorsOf(plan);
  const roomFor = (item: number): number => {
    const isAskedFor = shares.some(({ items, least }) => least > 0 && items.includes(item));
    return plan.cells.length * (isAskedFor ? 1 : LARGEST_COPY);
  };
  return (size, model) => {
    const draft = gridOf(extent, plan.cells.slice()), random = new Random(seed, "conform");
    const index = new PatternIndex(model);
    conform(draft, index, random);
    const copied = wantedItems(extent, sample, shares)
      .filter((item) => soundCellOf(draft, index, item) < 0)
      .flatMap((item) => copyPatch(draft, survey, item, roomFor(item)));
    if (copied.length > 0) conform(draft, index, random, new Set(copied));
    // A cell of each terrain is decided first, so that the solver cannot mend the plan without it.
    const anchors = [...survey.areas.keys()].map((item) => soundCellOf(draft, index, item))
      .filter((cell) => cell >= 0).concat(seaAnchors);
    return { ...followBySteps(draft, survey)(size, model), anchors };
  };
}

/** Holds the solver to a plan that was made in some other way, as it stands when a slot is drawn. */
export function followPlan(plan: WorldPlan): Constraint[] {
  const anchor: Constraint = () => ({ anchors: anchorsOf(plan) });
  return [followBySteps(gridOf(plan.extent, plan.cells), plan.survey), anchor];
}

function gridOf({ width, height, wrap }: Extent, cells: Uint8Array): Grid<Uint8Array> & Extent {
  return { width, height, wrap, cells };
}

function followBySteps(plan: Grid & Extent, { steps }: SampleSurvey): Constraint {
  return follow(plan, (planned, item) => FACTOR_BY_STEPS[Math.min(steps[planned][item], 3)]);
}

/**
 * The terrains that must be on the map. One that is smaller than the sample need not have every
 * climate, and a share can forbid a terrain.
 */
function wantedItems(
  { width, height }: Extent,
  sample: Ground,
  shares: readonly Share[],
): number[] {
  return [...new Set(sample.cells)].filter((item) =>
    !shares.some(({ items, most }) => most === 0 && items.includes(item)) &&
    (sample.legend[item].look === undefined || width * height >= sample.cells.length)
  );
}

function planWorld(
  extent: Extent,
  seed: string,
  landform: Landform,
  sample: Ground,
  shares: readonly Share[],
): WorldPlan {
  const survey = new SampleSurvey(sample), random = new Random(seed, "world");
  const peaks = survey.landFractionOf("mountain") + survey.landFractionOf("snow");
  const topography = topographyOf(
    landform,
    extent,
    peaks || survey.landFractionOf("hills") / 2,
    random,
  );
  const plan = new WorldPlan(extent, survey, topography.shore);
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

/**
 * Where the sample cannot draw the plan, the solver strays, and a long line may carry the land far
 * out to sea. So a scattering of cells in the open sea is decided first.
 */
function anchorsOf(plan: WorldPlan): number[] {
  const { width, height } = plan.extent, shore = plan.distancesFromWater(), anchors: number[] = [];
  for (let y = 0; y < height; y += ANCHOR_GAP) {
    for (let x = 0; x < width; x += ANCHOR_GAP) {
      if (shore[y * width + x] < -OPEN_SEA) anchors.push(y * width + x);
    }
  }
  return anchors;
}
