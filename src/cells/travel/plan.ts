import type { Ground } from "../../art/ground.ts";
import type { Place, Travel } from "../cell-map.ts";
import type { OptionPath } from "../../core/errors.ts";
import type { GenerateOptions } from "../../core/map.ts";
import { Land } from "./land.ts";
import type { Traveller, TravelPlan } from "./options.ts";
import { addPlaces } from "./places.ts";
import { findReach } from "./reach.ts";
import { buildRoads, travelTimes } from "./roads.ts";
import { findRoute } from "./routes.ts";
import { costsWith } from "./terrains.ts";

type Finder<Plan, Result> = (land: Land, places: Place[], plan: Plan, option: OptionPath) => Result;

/**
 * Lays the plan over the ground, which it never changes. A saved map keeps the travel that it has.
 * Secrets are always worked out, so that a mistake in one is reported, and dropped unless asked for.
 */
export function planTravel(
  ground: Ground & Partial<Travel>,
  plan: TravelPlan,
  seed: string,
  { secrets = false }: GenerateOptions = {},
): Travel {
  const land = new Land(ground, plan.diagonal);
  const landFor = ({ diagonal = plan.diagonal, costs }: Traveller, option: OptionPath): Land => {
    if (costs === undefined) return diagonal === plan.diagonal ? land : new Land(ground, diagonal);
    const costByItem = costsWith(ground.legend, costs, [...option, "costs"]);
    const legend = ground.legend.map((terrain, item) => ({ ...terrain, cost: costByItem[item] }));
    return new Land({ ...ground, legend }, diagonal);
  };
  const network = planNetwork(land, ground, plan, seed);
  const hidden = (ground.places ?? []).filter(({ secret }) => secret);
  const places = addPlaces(land, [...network.places, ...hidden], plan.places, seed, true);

  const follow = <Plan extends Traveller, Result>(
    key: string,
    plans: Plan[],
    find: Finder<Plan, Result>,
  ): Result[] =>
    plans.map((item, index) => {
      const option = [key, index];
      if (!item.secret) return find(landFor(item, option), network.places, item, option);
      return { ...find(landFor(item, option), places, item, option), secret: true };
    });
  const routes = follow("routes", plan.routes, findRoute);
  const reach = follow("reach", plan.reach, findReach);
  const shown = <Item extends { secret?: boolean }>(...lists: (Item[] | undefined)[]): Item[] =>
    lists.flatMap((list) => list ?? []).filter(({ secret }) => secrets || !secret);
  const unit = plan.unit ?? ground.unit;
  return {
    routes: shown(ground.routes, routes),
    roads: network.roads,
    places: shown(places),
    reach: shown(ground.reach, reach),
    ...(network.travelTimes && { travelTimes: network.travelTimes }),
    ...(unit !== undefined && { unit }),
  };
}

/** The public places, their roads and the times between them. */
function planNetwork(
  land: Land,
  saved: Partial<Travel>,
  plan: TravelPlan,
  seed: string,
): Pick<Travel, "places" | "roads" | "travelTimes"> {
  const known = (saved.places ?? []).filter(({ secret }) => !secret);
  const built = saved.roads ?? [];
  const places = addPlaces(land, known, plan.places, seed, false);
  if (places.length < 2 || (places.length === known.length && !plan.roads)) {
    return { places, roads: built, travelTimes: saved.travelTimes };
  }
  const isScattered = plan.places.some(({ count, secret }) => count && !secret);
  const wantsRoads = plan.roads ?? (isScattered || built.length > 0);
  const roads = wantsRoads ? buildRoads(land, places, built) : built;
  return { places, roads, travelTimes: travelTimes(land, places, roads) };
}
