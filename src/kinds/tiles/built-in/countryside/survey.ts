// The lie of the land that a seed asks for, at each corner of the cells.
import type { Size } from "../../../../grid/grid.ts";
import { Random } from "../../../../core/random.ts";
import { Speckle } from "../../../../grid/speckle.ts";
import { type Landform, reliefOf, SHORE } from "../../../../cells/steering/relief.ts";
import type { Land } from "./plots.ts";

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
const PARISH_WIDTH = 11, VALLEY_WIDTH = 17, MEANDER = 4.5;

/** Each array has an item for every corner, row by row. */
export interface Survey {
  lands: Land[];
  /** Roads run between corners of different parishes, which makes one network of three-way forks. */
  parishes: Int32Array;
  /** Rivers run between corners on different banks, which makes them wind from north to south. */
  banks: Int32Array;
}

export function surveyOf({ width, height }: Size, seed: string, landform?: Landform): Survey {
  const random = new Random(seed, "countryside");
  const period = { width: Math.min(width, PERIOD), height: Math.min(height, PERIOD) };
  const speckles = PATCHES.map(({ across }) => new Speckle(period, across, random));
  const bends = new Speckle(period, 5, random), firstRiver = random.between(0, VALLEY_WIDTH);
  const corners = { width: width + 1, height: height + 1 }, count = corners.width * corners.height;
  const parishAt = parishFinder(corners, random);
  const relief = landform && reliefOf(landform, corners, seed);
  const survey: Survey = {
    lands: [],
    parishes: new Int32Array(count),
    banks: new Int32Array(count),
  };
  for (let corner = 0; corner < count; corner++) {
    const x = corner % corners.width, y = Math.floor(corner / corners.width);
    const patch = PATCHES.find(({ land, brightness }, at) =>
      relief && land === "l" ? relief.elevation[corner] < SHORE : speckles[at].at(x, y) > brightness
    );
    const meander = MEANDER * Math.sqrt(Math.max(0, bends.at(x / 3, y)));
    survey.lands.push(patch?.land ?? "m");
    survey.parishes[corner] = parishAt(x, y);
    survey.banks[corner] = Math.floor((x + firstRiver + meander) / VALLEY_WIDTH);
  }
  return survey;
}

/** A point's parish is the nearest of some seats, one somewhere in each square of a coarse grid. */
function parishFinder({ width, height }: Size, random: Random): (x: number, y: number) => number {
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / PARISH_WIDTH) + 2);
  const seats = Array.from({ length: columns * rows }, (_, seat) => [
    (seat % columns - 1 + random.between(0.1, 0.9)) * PARISH_WIDTH,
    (Math.floor(seat / columns) - 1 + random.between(0.1, 0.9)) * PARISH_WIDTH,
  ]);
  return (x, y) => {
    const first = Math.floor(y / PARISH_WIDTH) * columns + Math.floor(x / PARISH_WIDTH);
    let nearest = 0, least = Infinity;
    for (let near = 0; near < 9; near++) {
      const seat = first + Math.floor(near / 3) * columns + near % 3;
      const dx = seats[seat][0] - x, dy = seats[seat][1] - y;
      if (dx * dx + dy * dy < least) [nearest, least] = [seat, dx * dx + dy * dy];
    }
    return nearest;
  };
}
