// The large forms of an endless map. A bounded map's plan ranks all its cells and frames them with
// sea; here each cell's height and climate come from its position alone.
import type { Ground, Look } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { clamp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { bias, type Guide } from "../../engines/wfc/mod.ts";
import { fieldOf, levelOfHighest } from "../../grid/fields.ts";
import type { Size } from "../../grid/grid.ts";
import { noiseAt, type ScalarField } from "../../grid/noise.ts";
import type { Steering } from "./mod.ts";
import { type Landform, type Relief, SHORE } from "./relief.ts";
import { reliefBiases } from "./weight-bias.ts";
import { followPlan, suitsWorld } from "./world/mod.ts";
import { WorldPlan } from "./world/plan.ts";
import { SampleSurvey } from "./world/sample.ts";

export type NamedLandform = Extract<Landform, string>;

/** Refuses the options that need a map's edge, or the whole of it. Returns its shape. */
export function checkEndless(
  { steering, wrap, ground }: { steering: Steering; wrap: boolean; ground?: boolean },
): NamedLandform | undefined {
  const { landform, border, pins, rerolls = [], shares, connection } = steering;
  const reasons = {
    wrap: wrap && "has no opposite edges",
    ground: ground && "has no bottom row",
    border: border && "has no edge",
    shape: typeof landform === "object" && "has no frame to stretch a silhouette over",
    shares: shares.length > 0 && "has no whole to take shares of",
    connect: connection && "is never finished, so nothing can check that it is joined",
    entrance: steering.entrance && "has no edge to enter by",
    pins: pins.length > 0 && "is not edited once it is made",
    reroll: rerolls.length > 0 && "is not edited once it is made",
  };
  const [option, reason] = Object.entries(reasons).find(([, reason]) => reason) ?? [];
  if (option === undefined) return landform as NamedLandform | undefined;
  throw new InputError(
    `"${option}" cannot be endless, since an endless map ${reason}. Remove one or the other.`,
    { option: [option] },
  );
}

/** Hills and hollows `size` across and finer, with a mean of 0 and a spread of about 1. */
export function endlessNoise(random: Random, size: number, octaves: number = 1): ScalarField {
  const salt = random.bits() >> 1, [left, top] = [random.fraction(), random.fraction()];
  return (x, y) => {
    let sum = 0, u = x / size + left, v = y / size + top;
    for (let octave = 0, height = 2.1; octave < octaves; octave++, height /= 2) {
      sum += height * noiseAt(u, v, salt + octave);
      // Each octave is turned as well, so that their lattices do not line up.
      const turned = 1.8 * u - v;
      v = 1.8 * v + u;
      u = turned;
    }
    return sum;
  };
}

/** How many cells across the lands are, and how high they stand on average. */
const FORM_BY_LANDFORM = {
  island: { size: 34, lift: 0.15 },
  archipelago: { size: 15, lift: -0.3 },
  coast: { size: 90, lift: 0.45 },
  inland: { size: 22, lift: 1.45 },
};
const CHAMBER_CELLS = 6;
/** The part of the map that a page first shows is chosen to hold about this fraction of land. */
const FIRST_VIEW = { width: 64, height: 48, land: 0.62, tries: 24 };

/** Above 0 on land, and rising by about 1 from a shore to the middle of an island. */
export function endlessHeights(landform: NamedLandform, seed: string): ScalarField {
  const random = new Random(seed, "endless heights");
  if (landform === "caverns") {
    const chambers = endlessNoise(random, CHAMBER_CELLS), veins = endlessNoise(random, 9);
    return (x, y) => 2 * Math.max(chambers(x, y) - 0.5, 0.35 - 1.5 * Math.abs(veins(x, y)));
  }
  const { size, lift } = FORM_BY_LANDFORM[landform];
  const [east, south] = [0, 1].map(() => endlessNoise(random, size / 2)), warp = size / 9;
  const bays = endlessNoise(random, 6, 2);
  const candidates = Array.from({ length: landform === "inland" ? 1 : FIRST_VIEW.tries }, () => {
    const lands = endlessNoise(random, size, 3);
    const heightAt: ScalarField = (x, y) =>
      lift + lands(x + warp * east(x, y), y + warp * south(x, y)) + 5 / size * bays(x, y);
    return { heightAt, gap: Math.abs(landInFirstView(heightAt) - FIRST_VIEW.land) };
  });
  return candidates.reduce((best, next) => next.gap < best.gap ? next : best).heightAt;
}

/** The fraction of the first view that is land, judged from a coarse grid of points. */
function landInFirstView(heightAt: ScalarField): number {
  const step = 8, grid = { width: FIRST_VIEW.width / step, height: FIRST_VIEW.height / step };
  const isLand = fieldOf(
    grid,
    (_, x, y) => Number(heightAt((x + 0.5) * step, (y + 0.5) * step) > 0),
  );
  return isLand.reduce((sum, it) => sum + it) / isLand.length;
}

/** The guide for a shape. Without a `sample`, as for a tileset, only the legend's looks count. */
export function endlessGuide(
  legend: Ground["legend"],
  seed: string,
  landform: NamedLandform | undefined,
  sample?: Ground & { n: number },
): ((size: Size) => Guide) | undefined {
  if (landform === undefined) return undefined;
  const land = new Landscape(landform, seed);
  if (sample && suitsWorld(sample, landform)) return (size) => worldGuide(land, sample, size);
  return (size) => {
    const biasesAt = (x: number, y: number) =>
      reliefBiases(land.reliefAt(x, y, size), legend, sample);
    const biases = biasesAt(0, 0);
    return {
      constraints: biases.map(bias),
      moveTo: (x, y) =>
        biasesAt(x, y).forEach(({ field }, index) =>
          (biases[index].field as Float32Array).set(field)
        ),
    };
  };
}

/** What decides the terrain of a cell on land. */
interface Conditions {
  x: number;
  y: number;
  height: number;
  /** High along the crests of ranges. */
  ridge: number;
  rain: number;
  /** Noise for the edges of patches, and for small ones within large. */
  patch: number;
  grain: number;
}

class Landscape {
  readonly heightAt: ScalarField;
  readonly random: Random;
  readonly #crests: ScalarField;
  readonly #uplands: ScalarField;
  readonly #rains: ScalarField;
  readonly #patches: ScalarField;
  readonly #grains: ScalarField;

  constructor(landform: NamedLandform, seed: string) {
    this.heightAt = endlessHeights(landform, seed);
    const random = this.random = new Random(seed, "endless climate");
    this.#crests = endlessNoise(random, 28, 2);
    this.#uplands = endlessNoise(random, 30);
    this.#rains = endlessNoise(random, 40, 2);
    this.#patches = endlessNoise(random, 7, 2);
    this.#grains = endlessNoise(random, 3);
  }

  siteAt(x: number, y: number, height: number): Conditions {
    const patch = this.#patches(x, y), grain = this.#grains(x, y);
    const ridge = this.#ridgeAt(x, y, height, patch) + 0.1 * grain;
    return { x, y, height, ridge, rain: this.#rains(x, y), patch, grain };
  }

  reliefAt(left: number, top: number, size: Size): Relief {
    const heights = fieldOf(size, (_, x, y) => this.heightAt(left + x, top + y));
    const cover = new Float32Array(heights.length);
    const elevation = fieldOf(size, (cell, x, y) => {
      const height = heights[cell];
      if (height <= 0) return SHORE * (1 + height);
      const patch = this.#patches(left + x, top + y);
      const ridge = this.#ridgeAt(left + x, top + y, height, patch);
      cover[cell] = 0.45 + patch / 2;
      return SHORE + (1 - SHORE) * clamp(0.3 * Math.min(height, 2) + 0.15 * (ridge + 2), 0, 1);
    });
    return { land: heights.map((height) => 0.5 + 2.5 * height), elevation, cover };
  }

  /** Noise crosses its middle along winding lines, which make ranges. Other noise breaks them up. */
  #ridgeAt(x: number, y: number, height: number, patch: number): number {
    return 0.55 * this.#uplands(x, y) - 2.2 * Math.abs(this.#crests(x, y) + 0.06 * patch) +
      2.5 * Math.min(height, 0.55);
  }
}

/** A terrain takes the cells of another whose score is above a level. */
interface TerrainRule {
  item: number;
  over: number;
  scoreOf(site: Conditions): number;
  level: number;
}

/** Each band of shallower water is this much of the height. */
const SHELF = 0.25;

/** Plans a terrain for every cell, as a bounded world does. */
function worldGuide(land: Landscape, sample: Ground & { n: number }, size: Size): Guide {
  const survey = new SampleSurvey(sample), { waters } = survey;
  const plan = new WorldPlan(size, survey, new Float32Array(size.width * size.height));
  const rules = rulesOf(land, survey, plan.lowland);
  const itemAt = (x: number, y: number): number => {
    const height = land.heightAt(x, y);
    if (height <= 0 && waters.length > 0) {
      return waters[Math.max(0, waters.length - 1 + Math.ceil(height / SHELF))];
    }
    const site = land.siteAt(x, y, Math.abs(height));
    let item = plan.lowland;
    for (const rule of rules) {
      if (item === rule.over && rule.scoreOf(site) > rule.level) item = rule.item;
    }
    return item;
  };
  return {
    constraints: followPlan(plan),
    moveTo(left, top): void {
      plan.cells.set(fieldOf(size, (_, x, y) => itemAt(left + x, top + y)));
      plan.joinCorners();
      plan.sieve(() => 0, true);
      plan.separate();
    },
  };
}

/** The rules' levels are set from this many probes, anywhere in a square of this side. */
const PROBES = 3000, PROBED_SIDE = 20_000;
const BEACH_HEIGHT = 0.14;

/** Rules that give each terrain as much of the land as it has in the sample. */
function rulesOf(land: Landscape, survey: SampleSurvey, lowland: number): TerrainRule[] {
  const { random } = land,
    { areas, waters, contacts, landArea } = survey,
    rules: TerrainRule[] = [];
  const probes = Array.from({ length: PROBES }, () => {
    const x = random.below(PROBED_SIDE), y = random.below(PROBED_SIDE);
    return { site: land.siteAt(x, y, land.heightAt(x, y)), item: lowland };
  }).filter(({ site }) => site.height > 0);
  const addRule = (
    item: number | undefined,
    fraction: number,
    scoreOf: TerrainRule["scoreOf"],
    over: number = lowland,
  ): void => {
    if (item === undefined || item === lowland) return;
    const scores = Float32Array.from(
      probes,
      (it) => it.item === over ? scoreOf(it.site) : -Infinity,
    );
    const level = levelOfHighest(scores, fraction * probes.length);
    probes.forEach((probe, index) => {
      if (scores[index] > level) probe.item = item;
    });
    rules.push({ item, over, scoreOf, level });
  };
  const itemOf = (look: Look): number | undefined => survey.itemThatLooks(look);
  const fraction = (look: Look): number => survey.landFractionOf(look);
  const drought = ({ rain, patch }: Conditions): number => 0.15 * patch - rain;
  const desert = fraction("sand") * survey.inlandFractionOf("sand");

  addRule(itemOf("mountain"), fraction("mountain") + fraction("snow"), ({ ridge }) => ridge);
  addRule(itemOf("snow"), fraction("snow"), ({ ridge }) => ridge, itemOf("mountain"));
  addRule(itemOf("hills"), fraction("hills"), ({ ridge, patch }) => ridge + 0.45 * patch);
  addRule(
    itemOf("marsh"),
    fraction("marsh"),
    ({ rain, height, patch }) => 0.6 * rain - 2 * height - 0.4 * patch,
  );
  addRule(itemOf("sand"), desert, drought);
  addRule(
    itemOf("sand"),
    fraction("sand") - desert,
    ({ height, patch, rain }) => height < BEACH_HEIGHT ? -patch - 0.3 * rain : -Infinity,
  );
  addRule(itemOf("steppe"), fraction("steppe"), drought);
  addRule(
    itemOf("forest"),
    fraction("forest"),
    ({ rain, patch, grain }) => 0.55 * rain + 0.7 * patch + 0.35 * grain,
  );
  // A terrain that climate has no place for lies in patches of the one that it touches most.
  areas.forEach((area, item) => {
    const hosts = [lowland, ...rules.map((rule) => rule.item)];
    if (area === 0 || hosts.includes(item) || waters.includes(item)) return;
    const [host] = hosts.sort((a, b) => contacts[item][b] - contacts[item][a]);
    const patches = endlessNoise(random, 8, 2);
    const most = area / (area + areas[host]) * probes.filter((it) => it.item === host).length /
      probes.length;
    addRule(item, Math.min(area / landArea, most), ({ x, y }) => patches(x, y), host);
  });
  return rules;
}
