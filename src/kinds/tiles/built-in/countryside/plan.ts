// Left to itself, the solver lets the land that it starts in spread over the whole map, and lays
// roads that lead nowhere. So the lands and ways of each cell are planned from the seed, and the
// weights are biased towards the tiles that match the plan best.
import {
  endlessHeights,
  endlessNoise,
  type NamedLandform,
} from "../../../../cells/steering/endless.ts";
import { type Landform, reliefOf, SHORE } from "../../../../cells/steering/relief.ts";
import { Random } from "../../../../core/random.ts";
import type { Constraint, Guide } from "../../../../engines/wfc/mod.ts";
import type { Box } from "../../../../grid/box.ts";
import type { Point, Size } from "../../../../grid/grid.ts";
import { hashAt, type ScalarField } from "../../../../grid/noise.ts";
import { Speckle } from "../../../../grid/speckle.ts";
import type { Land, Plot } from "./plots.ts";

/** A tile's weight is multiplied by this for each corner or edge that is not as planned. */
const MISMATCH = 0.015;
/** Clearing one cell's corners can spoil the next cell's, but seldom for further than this. */
const CLEARINGS = 3;

/** A plot's four corners and then its four ways, with "~" for a river whichever way it flows. */
type PlotLayout = string;

export function followPlan(
  plots: Plot[],
  size: Size,
  seed: string,
  landform?: Landform,
): Constraint {
  const bias = new PlanBias(plots, size);
  bias.setPlan(planOf(size, seed, landform));
  return bias.constraint;
}

/** The same for an endless map, whose plan comes from each corner's position alone. */
export function endlessPlan(
  plots: Plot[],
): (seed: string, landform?: NamedLandform) => (size: Size) => Guide {
  return (seed, landform) => (size) => {
    const bias = new PlanBias(plots, size), fields = endlessFields(seed, landform);
    return {
      constraints: [bias.constraint],
      moveTo: (x, y) => bias.setPlan(planFrom(fields, { x, y, ...cornerGridOf(size) })),
    };
  };
}

function cornerGridOf({ width, height }: Size): Size {
  return { width: width + 1, height: height + 1 };
}

/** Biases the weights towards whichever plan it was last given. */
class PlanBias {
  readonly constraint: Constraint = () => ({ weightBias: (cell) => this.#factorsAt(cell) });
  readonly #layouts: PlotLayout[];
  readonly #hasRoads: boolean;
  readonly #factorsByLayout = new Map<PlotLayout, Float64Array>();
  #plan!: CornerPlan;

  constructor(plots: Plot[], readonly size: Size) {
    this.#layouts = plots.map(({ corners, ways }) =>
      [...corners, ...ways].join("").replace(/[io]/g, "~")
    );
    this.#hasRoads = plots.some(({ ways }) => ways.includes("r"));
  }

  setPlan(plan: CornerPlan): void {
    const { width, height } = this.size, possible = new Set(this.#layouts);
    for (let pass = 0; pass < CLEARINGS; pass++) {
      for (let cell = 0; cell < width * height; cell++) {
        const corners = this.#cornersOf(cell), planned = layoutAt(corners, plan, this.#hasRoads);
        if (!possible.has(planned)) clear(corners, plan, planned);
      }
    }
    clearSpecks(plan, width + 1);
    this.#plan = plan;
  }

  #cornersOf(cell: number): number[] {
    const stride = this.size.width + 1, first = cell + Math.floor(cell / this.size.width);
    return [first, first + 1, first + stride + 1, first + stride];
  }

  #factorsAt(cell: number): Float64Array {
    const planned = layoutAt(this.#cornersOf(cell), this.#plan, this.#hasRoads);
    if (!this.#factorsByLayout.has(planned)) {
      const factors = Float64Array.from(this.#layouts, (layout) => factorOf(layout, planned));
      this.#factorsByLayout.set(planned, factors);
    }
    return this.#factorsByLayout.get(planned)!;
  }
}

/** Roads stop at lakes, and rivers at lakes and peaks. */
function layoutAt(
  corners: number[],
  { lands, districts, banks }: CornerPlan,
  hasRoads: boolean,
): PlotLayout {
  let cornerLands = "", ways = "";
  corners.forEach((from, side) => {
    const to = corners[(side + 1) % 4];
    const isWet = lands[from] === "l" || lands[to] === "l";
    const isRiver = banks[from] !== banks[to] && lands[from] !== "p" && lands[to] !== "p";
    cornerLands += lands[from];
    ways += isWet ? "." : isRiver ? "~" : hasRoads && districts[from] !== districts[to] ? "r" : ".";
  });
  return cornerLands + ways;
}

/** Makes meadow of what no tile can show: lands that touch, or one that is in a road's way. */
function clear(corners: number[], { lands }: CornerPlan, planned: PlotLayout): void {
  const keepsPeaks = !planned.includes("r") && !planned.includes("l");
  for (const corner of corners) {
    if (lands[corner] !== "l" && !(lands[corner] === "p" && keepsPeaks)) lands[corner] = "m";
  }
}

/** A farm or a lake on one corner alone would be a perfect circle. */
function clearSpecks({ lands }: CornerPlan, stride: number): void {
  lands.forEach((land, corner) => {
    if (land !== "f" && land !== "l") return;
    if ([-stride, -1, 1, stride].every((step) => lands[corner + step] !== land)) {
      lands[corner] = "m";
    }
  });
}

function factorOf(layout: PlotLayout, planned: PlotLayout): number {
  return [...layout].reduce(
    (factor, letter, at) => letter === planned[at] ? factor : factor * MISMATCH,
    1,
  );
}

/** How large a land's patches are, in cells, and how bright a speckle must be to make one. */
const PATCHES: { land: Land; across: number; brightness: number }[] = [
  { land: "l", across: 6, brightness: 2.6 },
  { land: "p", across: 5, brightness: 2.1 },
  { land: "w", across: 4, brightness: 1 },
  { land: "f", across: 5, brightness: 0.75 },
];
/** The speckles repeat after this many cells, so that their cost does not grow with the map. */
const PERIOD = 192;
/** In cells. */
const DISTRICT_WIDTH = 11, VALLEY_WIDTH = 17, MEANDER = 4.5;

/** Each array has an item for every corner, row by row. */
interface CornerPlan {
  lands: Land[];
  /** Roads run between corners of different districts, which makes one network of three-way forks. */
  districts: Int32Array;
  /** Rivers run between corners on different banks, which makes them wind from north to south. */
  banks: Int32Array;
}

/** What a plan is read from, at any corner. */
interface Fields {
  /** For each of `PATCHES`, whether a corner is in one. */
  patches: ((x: number, y: number) => boolean)[];
  /** How far east the rivers' banks are pushed. */
  meander: ScalarField;
  /** The centre of the district in one square of a coarse grid, in squares. */
  centreOf(column: number, row: number): Point;
}

function planOf({ width, height }: Size, seed: string, landform?: Landform): CornerPlan {
  const random = new Random(seed, "countryside"), corners = cornerGridOf({ width, height });
  const period = { width: Math.min(width, PERIOD), height: Math.min(height, PERIOD) };
  const speckles = PATCHES.map(({ across }) => new Speckle(period, across, random));
  const bends = new Speckle(period, 5, random), firstRiver = random.between(0, VALLEY_WIDTH);
  const [columns, rows] = [corners.width, corners.height]
    .map((side) => Math.ceil(side / DISTRICT_WIDTH) + 2);
  const centres = Array.from({ length: columns * rows }, (_, centre): Point => [
    centre % columns - 1 + random.between(0.1, 0.9),
    Math.floor(centre / columns) - 1 + random.between(0.1, 0.9),
  ]);
  const relief = landform && reliefOf(landform, corners, seed);
  return planFrom({
    patches: PATCHES.map(({ land, brightness }, at) => (x, y) =>
      relief && land === "l"
        ? relief.elevation[y * corners.width + x] < SHORE
        : speckles[at].at(x, y) > brightness
    ),
    meander: (x, y) => firstRiver + MEANDER * Math.sqrt(Math.max(0, bends.at(x / 3, y))),
    centreOf: (column, row) => centres[(row + 1) * columns + column + 1],
  }, { x: 0, y: 0, ...corners });
}

function endlessFields(seed: string, landform?: NamedLandform): Fields {
  const random = new Random(seed, "countryside"), salt = random.bits() >> 1;
  const heightAt = landform && endlessHeights(landform, seed);
  const bends = endlessNoise(random, 6), drift = endlessNoise(random, 40);
  return {
    patches: PATCHES.map(({ land, across, brightness }) => {
      // The root of speckle has this mean and spread.
      const noise = endlessNoise(random, across), level = (Math.sqrt(brightness) - 0.886) / 0.463;
      return (x, y) => heightAt && land === "l" ? heightAt(x, y) <= 0 : noise(x, y) > level;
    }),
    meander: (x, y) => MEANDER / 2 * bends(x / 3, y) + MEANDER * drift(x, y),
    centreOf: (column, row) => [
      column + 0.1 + 0.8 * hashAt(column, row, salt),
      row + 0.1 + 0.8 * hashAt(column, row, salt + 1),
    ],
  };
}

function planFrom({ patches, meander, centreOf }: Fields, corners: Box): CornerPlan {
  const count = corners.width * corners.height;
  const plan: CornerPlan = {
    lands: [],
    districts: new Int32Array(count),
    banks: new Int32Array(count),
  };
  for (let corner = 0; corner < count; corner++) {
    const x = corners.x + corner % corners.width,
      y = corners.y + Math.floor(corner / corners.width);
    plan.lands.push(PATCHES.find((_, at) => patches[at](x, y))?.land ?? "m");
    plan.districts[corner] = districtAt(x / DISTRICT_WIDTH, y / DISTRICT_WIDTH, centreOf);
    plan.banks[corner] = Math.floor((x + meander(x, y)) / VALLEY_WIDTH);
  }
  return plan;
}

/** Voronoi cells round the centres. A district's number differs from those of all near it. */
function districtAt(x: number, y: number, centreOf: Fields["centreOf"]): number {
  let nearest = 0, least = Infinity;
  for (let near = 0; near < 9; near++) {
    const column = Math.floor(x) + near % 3 - 1, row = Math.floor(y) + Math.floor(near / 3) - 1;
    const centre = centreOf(column, row), dx = centre[0] - x, dy = centre[1] - y;
    if (dx * dx + dy * dy >= least) continue;
    nearest = (row & 7) << 3 | column & 7;
    least = dx * dx + dy * dy;
  }
  return nearest;
}
