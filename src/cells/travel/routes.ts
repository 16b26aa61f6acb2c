import type { Place, Route } from "../cell-map.ts";
import { blame, type OptionPath } from "../../core/errors.ts";
import type { Point } from "../../grid/grid.ts";
import { endName, locateStops, type Mention } from "./ends.ts";
import { noWay } from "./explain.ts";
import { type Land, tidy } from "./land.ts";
import type { RoutePlan } from "./options.ts";

/** The cheapest route through each of the plan's stops in turn. `option` is where it was written. */
export function findRoute(
  land: Land,
  places: readonly Place[],
  plan: RoutePlan,
  option: OptionPath,
): Route {
  const { from, to, via, name = `${endName(from)} to ${endName(to)}` } = plan;
  const subject = plan.name === undefined ? "the route" : `route "${name}"`;
  const mentions: Mention[] = [
    { end: from, role: `${subject} starts at`, option: [...option, "from"] },
    ...via.map((end, index) => (
      { end, role: `${subject} passes`, option: [...option, "via", index] }
    )),
    { end: to, role: `${subject} ends at`, option: [...option, "to"] },
  ];
  const points = locateStops(land, places, mentions);

  const steps: Point[] = [[...points[0]]];
  const stops = [{ name: endName(from), step: 0 }];
  let cost = 0;
  for (let leg = 1; leg < points.length; leg++) {
    const way = land.router.find(points[leg - 1], points[leg]) ?? blame({ option }, () => {
      const ends = [mentions[leg - 1].end, mentions[leg].end];
      const between = ends.every(Array.isArray)
        ? ""
        : ` between ${ends.map(endName).join(" and ")},`;
      throw noWay(land, `${subject} has no way${between}`, points[leg - 1], points[leg]);
    });
    for (const step of way.steps.slice(1)) steps.push(step);
    stops.push({ name: endName(mentions[leg].end), step: steps.length - 1 });
    cost += way.cost;
  }
  return {
    name,
    cost: tidy(cost),
    steps,
    ...(land.diagonal && { diagonal: true }),
    ...(via.length > 0 && { stops }),
    ...(plan.costs && { costs: land.ground.legend.map((terrain) => terrain.cost) }),
  };
}
