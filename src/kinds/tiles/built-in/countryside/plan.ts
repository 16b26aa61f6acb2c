// Left to itself, the solver lets the land that it starts in spread over the whole map, and lays
// roads that lead nowhere. So the lands and ways of each cell are planned from the seed, and the
// weights are biased towards the tiles that match the plan best.
import { type Landform, reliefOf, SHORE } from "../../../../cells/steering/relief.ts";
import { Random } from "../../../../core/random.ts";
import type { Constraint } from "../../../../engines/wfc/mod.ts";
import type { Size } from "../../../../grid/grid.ts";
import { Speckle } from "../../../../grid/speckle.ts";
import type { Land, Plot } from "./plots.ts";

/** A tile's weight is multiplied by this for each corner or edge that is not as planned. */
const MISMATCH = 0.015;
/** Clearing one cell's corners can spoil the next cell's, but seldom for further than this. */
const CLEARINGS = 3;

/** A plot's four corners and then its four ways, with "~" for a river whichever way it flows. */
type Layout = string;

export function followPlan(
  plots: Plot[],
  size: Size,
  seed: string,
  landform?: Landform,
): Constraint {
  const plan = planOf(size, seed, landform), stride = size.width + 1;
  const layouts = plots.map(({ corners, ways }) =>
    [...corners, ...ways].join("").replace(/[io]/g, "~")
  );
  const hasRoads = plots.some(({ ways }) => ways.includes("r"));
  const cornersOf = (cell: number): number[] => {
    const first = cell + Math.floor(cell / size.width);
    return [first, first + 1, first + stride + 1, first + stride];
  };
  const possible = new Set(layouts);
  for (let pass = 0; pass < CLEARINGS; pass++) {
    for (let cell = 0; cell < size.width * size.height; cell++) {
      const corners = cornersOf(cell), planned = layoutAt(corners, plan, hasRoads);
      if (!possible.has(planned)) clear(corners, plan, planned);
    }
  }
  clearSpecks(plan, stride);
  const factorsByLayout = new Map<Layout, Float64Array>();
  const weightBias = (cell: number): Float64Array => {
    const planned = layoutAt(cornersOf(cell), plan, hasRoads);
    if (!factorsByLayout.has(planned)) {
      factorsByLayout.set(
        planned,
        Float64Array.from(layouts, (layout) => factorOf(layout, planned)),
      );
    }
    return factorsByLayout.get(planned)!;
  };
  return () => ({ weightBias });
}

/** Roads stop at lakes, and rivers at lakes and peaks. */
function layoutAt(corners: number[], { lands, districts, banks }: Plan, hasRoads: boolean): Layout {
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
function clear(corners: number[], { lands }: Plan, planned: Layout): void {
  const keepsPeaks = !planned.includes("r") && !planned.includes("l");
  for (const corner of corners) {
    if (lands[corner] !== "l" && !(lands[corner] === "p" && keepsPeaks)) lands[corner] = "m";
  }
}

/** A farm or a lake on one corner alone would be a perfect circle. */
function clearSpecks({ lands }: Plan, stride: number): void {
  lands.forEach((land, corner) => {
    if (land !== "f" && land !== "l") return;
    if ([-stride, -1, 1, stride].every((step) => lands[corner + step] !== land)) {
      lands[corner] = "m";
    }
  });
}

function factorOf(layout: Layout, planned: Layout): number {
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
interface Plan {
  lands: Land[];
  /** Roads run between corners of different districts, which makes one network of three-way forks. */
  districts: Int32Array;
  /** Rivers run between corners on different banks, which makes them wind from north to south. */
  banks: Int32Array;
}

function planOf({ width, height }: Size, seed: string, landform?: Landform): Plan {
  const random = new Random(seed, "countryside");
  const period = { width: Math.min(width, PERIOD), height: Math.min(height, PERIOD) };
  const speckles = PATCHES.map(({ across }) => new Speckle(period, across, random));
  const bends = new Speckle(period, 5, random), firstRiver = random.between(0, VALLEY_WIDTH);
  const corners = { width: width + 1, height: height + 1 }, count = corners.width * corners.height;
  const districtAt = districtFinder(corners, random);
  const relief = landform && reliefOf(landform, corners, seed);
  const plan: Plan = {
    lands: [],
    districts: new Int32Array(count),
    banks: new Int32Array(count),
  };
  for (let corner = 0; corner < count; corner++) {
    const x = corner % corners.width, y = Math.floor(corner / corners.width);
    const patch = PATCHES.find(({ land, brightness }, at) =>
      relief && land === "l" ? relief.elevation[corner] < SHORE : speckles[at].at(x, y) > brightness
    );
    const meander = MEANDER * Math.sqrt(Math.max(0, bends.at(x / 3, y)));
    plan.lands.push(patch?.land ?? "m");
    plan.districts[corner] = districtAt(x, y);
    plan.banks[corner] = Math.floor((x + firstRiver + meander) / VALLEY_WIDTH);
  }
  return plan;
}

/** Voronoi cells round some centres, one somewhere in each square of a coarse grid. */
function districtFinder({ width, height }: Size, random: Random): (x: number, y: number) => number {
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / DISTRICT_WIDTH) + 2);
  const centres = Array.from({ length: columns * rows }, (_, centre) => [
    (centre % columns - 1 + random.between(0.1, 0.9)) * DISTRICT_WIDTH,
    (Math.floor(centre / columns) - 1 + random.between(0.1, 0.9)) * DISTRICT_WIDTH,
  ]);
  return (x, y) => {
    const first = Math.floor(y / DISTRICT_WIDTH) * columns + Math.floor(x / DISTRICT_WIDTH);
    let nearest = 0, least = Infinity;
    for (let near = 0; near < 9; near++) {
      const centre = first + Math.floor(near / 3) * columns + near % 3;
      const dx = centres[centre][0] - x, dy = centres[centre][1] - y;
      if (dx * dx + dy * dy < least) [nearest, least] = [centre, dx * dx + dy * dy];
    }
    return nearest;
  };
}
