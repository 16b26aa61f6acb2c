// Left to itself, the solver lets whichever land it starts in spread over the whole map. This wishes
// a land on every corner, and favours the tiles that grant the wishes; roads and rivers stay free.
import type { Size } from "../../../../core/grid.ts";
import { Random } from "../../../../core/random.ts";
import { Speckle } from "../../../../engines/speckle.ts";
import type { Constraint } from "../../../../engines/wfc/mod.ts";
import { type Landform, reliefOf, SHORE } from "../../../steering/relief.ts";
import type { Land, Plot } from "./plots.ts";

/** How large a land's patches are, in cells, and how bright a speckle must be to make one. */
const PATCHES: { land: Land; across: number; brightness: number }[] = [
  { land: "l", across: 7, brightness: 2.3 },
  { land: "p", across: 7, brightness: 2 },
  { land: "w", across: 5, brightness: 1.1 },
  { land: "f", across: 4, brightness: 2 },
];
/** The speckles repeat after this many cells, so that their cost does not grow with the map. */
const PERIOD = 192;
/** A tile's weight is multiplied by this for each corner that is not as wished. */
const MISMATCH = 0.03;

export function landscapeOf(
  plots: Plot[],
  size: Size,
  seed: string,
  landform?: Landform,
): Constraint {
  const wishes = wishedLands(size, seed, landform), stride = size.width + 1;
  const factorsByWish = new Map<string, Float64Array>();
  const lean = (cell: number): Float64Array => {
    const at = cell + Math.floor(cell / size.width);
    const wish = wishes[at] + wishes[at + 1] + wishes[at + stride + 1] + wishes[at + stride];
    if (!factorsByWish.has(wish)) {
      factorsByWish.set(
        wish,
        Float64Array.from(
          plots,
          ({ corners }) =>
            corners.reduce(
              (factor, land, corner) => land === wish[corner] ? factor : factor * MISMATCH,
              1,
            ),
        ),
      );
    }
    return factorsByWish.get(wish)!;
  };
  return () => ({ lean });
}

/** For each corner of the cells, row by row. */
function wishedLands({ width, height }: Size, seed: string, landform?: Landform): Land[] {
  const random = new Random(seed, "countryside");
  const period = { width: Math.min(width, PERIOD), height: Math.min(height, PERIOD) };
  const speckles = PATCHES.map(({ across }) => new Speckle(period, across, random));
  const relief = landform && reliefOf(landform, { width: width + 1, height: height + 1 }, seed);
  return Array.from({ length: (width + 1) * (height + 1) }, (_, corner) => {
    if (relief && relief.elevation[corner] < SHORE) return "l";
    const x = corner % (width + 1), y = Math.floor(corner / (width + 1));
    const at = PATCHES.findIndex(({ land, brightness }, at) =>
      !(relief && land === "l") && speckles[at].at(x, y) > brightness
    );
    return PATCHES[at]?.land ?? "m";
  });
}
