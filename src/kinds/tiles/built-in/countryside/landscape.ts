// Left to itself, the solver lets the land that it starts in spread over the whole map, and lays
// roads that lead nowhere. So each cell is wished its lands and ways, and the tiles that grant the
// most are favoured. Wishes bind nothing: pins and the tiles' edges come first.
import type { Size } from "../../../../grid/grid.ts";
import type { Constraint } from "../../../../engines/wfc/mod.ts";
import type { Landform } from "../../../../cells/steering/relief.ts";
import type { Plot } from "./plots.ts";
import { type Survey, surveyOf } from "./survey.ts";

/** A tile's weight is multiplied by this for each corner or edge that is not as wished. */
const MISMATCH = 0.015;
/** Clearing one cell's corners can spoil the next cell's, but seldom for further than this. */
const CLEARINGS = 3;

/** A plot's four corners and then its four ways, with "~" for a river whichever way it flows. */
type Wish = string;

export function landscapeOf(
  plots: Plot[],
  size: Size,
  seed: string,
  landform?: Landform,
): Constraint {
  const survey = surveyOf(size, seed, landform), stride = size.width + 1;
  const grants = plots.map(({ corners, ways }) =>
    [...corners, ...ways].join("").replace(/[io]/g, "~")
  );
  const hasRoads = plots.some(({ ways }) => ways.includes("r"));
  const cornersOf = (cell: number): number[] => {
    const first = cell + Math.floor(cell / size.width);
    return [first, first + 1, first + stride + 1, first + stride];
  };
  const possible = new Set(grants);
  for (let pass = 0; pass < CLEARINGS; pass++) {
    for (let cell = 0; cell < size.width * size.height; cell++) {
      const corners = cornersOf(cell), wish = wishAt(corners, survey, hasRoads);
      if (!possible.has(wish)) clear(corners, survey, wish);
    }
  }
  clearSpecks(survey, stride);
  const factorsByWish = new Map<Wish, Float64Array>();
  const lean = (cell: number): Float64Array => {
    const wish = wishAt(cornersOf(cell), survey, hasRoads);
    if (!factorsByWish.has(wish)) {
      factorsByWish.set(wish, Float64Array.from(grants, (grant) => factorOf(grant, wish)));
    }
    return factorsByWish.get(wish)!;
  };
  return () => ({ lean });
}

/** Roads stop at lakes, and rivers at lakes and peaks. */
function wishAt(corners: number[], { lands, parishes, banks }: Survey, hasRoads: boolean): Wish {
  let cornerLands = "", ways = "";
  corners.forEach((from, side) => {
    const to = corners[(side + 1) % 4];
    const isWet = lands[from] === "l" || lands[to] === "l";
    const isRiver = banks[from] !== banks[to] && lands[from] !== "p" && lands[to] !== "p";
    cornerLands += lands[from];
    ways += isWet ? "." : isRiver ? "~" : hasRoads && parishes[from] !== parishes[to] ? "r" : ".";
  });
  return cornerLands + ways;
}

/** Makes meadow of what no tile can show: lands that touch, or one that is in a road's way. */
function clear(corners: number[], { lands }: Survey, wish: Wish): void {
  const keepsPeaks = !wish.includes("r") && !wish.includes("l");
  for (const corner of corners) {
    if (lands[corner] !== "l" && !(lands[corner] === "p" && keepsPeaks)) lands[corner] = "m";
  }
}

/** A farm or a lake on one corner alone would be a perfect circle. */
function clearSpecks({ lands }: Survey, stride: number): void {
  lands.forEach((land, corner) => {
    if (land !== "f" && land !== "l") return;
    if ([-stride, -1, 1, stride].every((step) => lands[corner + step] !== land)) {
      lands[corner] = "m";
    }
  });
}

function factorOf(grant: Wish, wish: Wish): number {
  return [...grant].reduce(
    (factor, letter, at) => letter === wish[at] ? factor : factor * MISMATCH,
    1,
  );
}
