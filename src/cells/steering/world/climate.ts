// Gives each cell of a world its terrain: by height for ranges and hills, and by rain and warmth
// for the rest. The sample says how much of the land each takes.
import type { Look } from "../../../art/ground.ts";
import { clamp, cosOfTurns, ease, sinOfTurns } from "../../../core/math.ts";
import type { Random } from "../../../core/random.ts";
import { featureScale, fieldOf, fractalNoise, levelOfHighest } from "../../../grid/fields.ts";
import { cellUnder, type Extent, indexWithin, type Point } from "../../../grid/grid.ts";
import { blur } from "../../../grid/raster.ts";
import type { WorldPlan } from "./plan.ts";
import { FOOTHILLS, type Topography } from "./topography.ts";

/** How far a range's rain shadow reaches, and how far apart it is looked for. */
const [SHADOW_LENGTH, SHADOW_STEP] = [24, 3];
/** The width of each band of shallower water. */
const SHELF = 2.5;

export function paintClimate(plan: WorldPlan, topography: Topography, random: Random): void {
  const { extent, survey, cells, lowland } = plan, { ridge, wetland } = topography;
  const scale = featureScale(extent), shore = plan.distancesFromWater();
  const noise = (size: number, octaves: number): Float32Array =>
    fractalNoise(extent, random, size * scale, octaves);
  const land = cells.reduce((count, item) => count + +(item === lowland), 0);
  const painted = new Set([lowland, ...survey.waters]);
  /** Gives a look to a fraction of the land: to those cells of `over` that score highest. */
  const allot = (
    look: Look,
    fraction: number,
    scoreOf: (cell: number) => number,
    over = lowland,
  ) => {
    const item = survey.itemThatLooks(look);
    if (item === undefined || item === lowland) return;
    plan.paintHighest(
      item,
      fraction * land,
      (cell) => cells[cell] === over ? scoreOf(cell) : -Infinity,
    );
    painted.add(item);
  };
  const fractionOf = (look: Look): number => survey.landFractionOf(look);

  const crags = noise(5, 2), downs = noise(17, 2), patches = noise(13, 3);
  const warmth = warmthOf(plan), rain = rainfall(plan, topography, random);
  const height = (cell: number): number =>
    ridge[cell] + 0.45 * crags[cell] - 4 * Math.max(0, 1.2 + 1 / scale - shore[cell]);
  allot("mountain", fractionOf("mountain") + fractionOf("snow"), height);
  const summits = survey.itemThatLooks("mountain") ?? lowland;
  allot("snow", fractionOf("snow"), (cell) => height(cell) - 1.6 * warmth[cell], summits);
  allot("hills", fractionOf("hills"), (cell) => {
    const foothills = ridge[cell] + 1.2 * downs[cell] + 0.5 * crags[cell];
    return Math.max(foothills, 3.2 * downs[cell] - 7) - 2 * Math.max(0, 1.5 - shore[cell]);
  });
  allot("marsh", fractionOf("marsh"), (cell) => {
    const low = 0.12 * rain[cell] - 0.03 * Math.min(shore[cell], 8) -
      0.04 * (ridge[cell] + FOOTHILLS);
    return wetland[cell] + low + 0.1 * patches[cell] + 0.09 * crags[cell];
  });
  const drought = (cell: number): number => 0.5 * warmth[cell] - rain[cell] + 0.13 * patches[cell];
  // Sand that lines the sample's shore is beach, and only the rest is desert.
  allot("sand", fractionOf("sand") * survey.inlandFractionOf("sand"), drought);
  allot("steppe", fractionOf("steppe"), drought);
  allot(
    "forest",
    fractionOf("forest"),
    (cell) => 0.55 * rain[cell] + 0.7 * patches[cell] - 0.5 * Math.max(0, 2.5 - shore[cell]),
  );
  paintBeaches(plan, shore, ridge, noise(11, 1));
  survey.waters.slice(0, -1).reverse().forEach((item, band) => {
    const depth = (band + 1) * Math.max(SHELF, 2 / scale);
    shore.forEach((distance, cell) => {
      if (distance + 0.5 * Math.min(1, patches[cell]) < -depth) cells[cell] = item;
    });
  });
  for (const [item, area] of survey.areas.entries()) {
    if (area > 0 && !painted.has(item)) paintOther(plan, item, painted, noise(9, 2));
  }
}

/** From -1 in the north to 1 in the south. A map that wraps is coldest at its top and bottom. */
function warmthOf({ extent }: WorldPlan): Float32Array {
  const { height, wrap } = extent;
  const byRow = Array.from(
    { length: height },
    (_, y) => wrap ? -cosOfTurns(y / height) : 2 * y / height - 1,
  );
  return fieldOf(extent, (_cell, _x, y) => byRow[y]);
}

/** The wind crosses the longest range, rains on the near side of each, and leaves the far side dry. */
function rainfall(
  { extent }: WorldPlan,
  { ridge, strike }: Topography,
  random: Random,
): Float32Array {
  const scale = featureScale(extent);
  const wind = strike + random.pick([-0.25, 0.25]) + random.between(-0.08, 0.08);
  const stepX = SHADOW_STEP * scale * cosOfTurns(wind),
    stepY = SHADOW_STEP * scale * sinOfTurns(wind);
  const barrier = ridge.map((height) => ease((height + 2) / 3));
  const steps = SHADOW_LENGTH / SHADOW_STEP;
  const shadow = new Float32Array(ridge.length), lift = new Float32Array(ridge.length);
  for (let step = 1; step <= steps; step++) {
    addShifted(extent, shadow, barrier, [-step * stepX, -step * stepY], 1 - step / (steps + 2));
  }
  addShifted(extent, lift, barrier, [2 * stepX, 2 * stepY], 1);
  for (let cell = 0; cell < lift.length; cell++) lift[cell] -= Math.min(shadow[cell], 1.6);
  const weather = fractalNoise(extent, random, 38 * scale, 2);
  return blur({ ...extent, cells: lift }, Math.max(2, 1.6 * scale)).cells.map((it, cell) =>
    1.15 * it + 0.6 * weather[cell]
  );
}

/** Adds to each cell of `sums` some of what `field` holds at an offset from that cell. */
function addShifted(
  { width, height, wrap }: Extent,
  sums: Float32Array,
  field: Float32Array,
  offset: Point,
  weight: number,
): void {
  const [dx, dy] = cellUnder(offset);
  for (let y = 0, cell = 0; y < height; y++) {
    const row = indexWithin(y + dy, height, wrap) * width;
    for (let x = 0; x < width; x++) {
      sums[cell++] += weight * field[row + indexWithin(x + dx, width, wrap)];
    }
  }
}

/** Sand lines as much of the shore as in the sample, in stretches away from the ranges. */
function paintBeaches(
  { extent, survey, cells }: WorldPlan,
  shore: Float32Array,
  ridge: Float32Array,
  stretches: Float32Array,
): void {
  const sand = survey.itemThatLooks("sand");
  if (sand === undefined) return;
  const scale = featureScale(extent), width = Math.max(1.5 / scale, 1.1);
  const scores = fieldOf(extent, (cell) => {
    if (shore[cell] < 0 || shore[cell] > width) return -Infinity;
    if (survey.steps[sand][cells[cell]] > 1) return -Infinity;
    return stretches[cell] - clamp(ridge[cell] + 5, 0, 3);
  });
  const strand = scores.reduce((count, score) => count + +(score > -Infinity), 0);
  const level = levelOfHighest(scores, survey.shoreFractionOf(sand) * strand);
  scores.forEach((score, cell) => {
    if (score > level) cells[cell] = sand;
  });
}

/** A terrain that climate has no place for lies in patches of the one that it touches most. */
function paintOther(
  plan: WorldPlan,
  item: number,
  hosts: Set<number>,
  patches: Float32Array,
): void {
  const { survey: { areas, contacts, sample, waters }, cells } = plan;
  const kin = [...hosts].filter((it) => sample.legend[it].look === sample.legend[item].look);
  const [host] = (kin.length > 0 ? kin : [...hosts].filter((it) => !waters.includes(it)))
    .sort((a, b) => contacts[item][b] - contacts[item][a]);
  const count = plan.countOf([host]) * areas[item] / (areas[item] + areas[host]);
  plan.paintHighest(item, count, (cell) => cells[cell] === host ? patches[cell] : -Infinity);
}
