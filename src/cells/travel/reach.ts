import type { Place, Reach } from "../cell-map.ts";
import type { OptionPath } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { roundNumberAbove } from "../../core/math.ts";
import { endName, locateStops } from "./ends.ts";
import { type Land, tidy } from "./land.ts";
import type { ReachPlan } from "./options.ts";

const USUAL_BANDS = 6;
/** Ten steps of 0.1 lie within a band of 1, whatever rounding made of them. */
const TOLERANCE = 1 + 1e-6;

export function findReach(
  land: Land,
  places: readonly Place[],
  plan: ReachPlan,
  option: OptionPath,
): Reach {
  const [from] = locateStops(land, places, [
    { end: plan.from, role: "the reach starts at", option: [...option, "from"] },
  ]);
  const costs = land.router.costsFrom(from);
  const limits = plan.bands
    ? [...new Set(plan.bands)].sort((a, b) => a - b)
    : evenLimits(costs, plan.every);
  const bandByCell = new Array<number>(costs.length);
  for (let cell = 0; cell < costs.length; cell++) {
    let band = 0;
    while (band < limits.length && costs[cell] > limits[band] * TOLERANCE) band++;
    bandByCell[cell] = band;
  }
  return { name: plan.name ?? `From ${endName(plan.from)}`, from, limits, bandByCell };
}

/** Bands of one width, as far as travel goes. */
function evenLimits(costs: Float64Array, every: number | undefined): number[] {
  const dearest = costs.reduce((most, cost) => cost < Infinity && cost > most ? cost : most, 0) ||
    1;
  const width = every ?? roundNumberAbove(dearest / USUAL_BANDS);
  const length = Math.min(LIMITS.bands, Math.ceil(dearest / width / TOLERANCE));
  return Array.from({ length }, (_, band) => tidy((band + 1) * width));
}
