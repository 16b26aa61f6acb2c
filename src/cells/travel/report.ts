// What a page says about routes, places and reach.
import type { CellMap, Reach, Route } from "../cell-map.ts";
import { formatCost } from "../cost.ts";
import { cellAt, formatPoint } from "../../grid/grid.ts";
import { groupBy } from "../../core/group.ts";
import { countOf, formatNumber, listOf } from "../../core/words.ts";
import { groundReport } from "../ground/report.ts";
import type { Report } from "../../core/map.ts";

type Table = Report["tables"][number];

/** With more places than this a full table is too wide to read, and each lists its nearest. */
const MOST_COLUMNS = 10, NEAREST_LISTED = 3;

/** The ground, then the kind's own `figures`, then the travel. */
export function cellMapReport(map: CellMap, figures: Report["figures"] = []): Report {
  const ground = groundReport(map), travel = travelReport(map);
  return {
    summary: `${ground.summary} ${travel.summary}`.trim(),
    figures: [...ground.figures, ...figures, ...travel.figures],
    tables: [...travel.tables, ...ground.tables],
  };
}

function travelReport(map: CellMap): Report {
  const { routes, roads } = map;
  const counts = [
    map.places.length > 0 ? [countOf(map.places.length, "place")] : [],
    roads.length > 0 ? ["the roads between them"] : [],
    routes.length > 0 ? [countOf(routes.length, "route")] : [],
    map.reach.length > 0 ? ["bands of equal travel time"] : [],
  ].flat();
  return {
    summary: counts.length > 0 ? `It shows ${listOf(counts, "and")}.` : "",
    figures: routes.map(({ name, cost, steps }) => ({
      label: name,
      value: `${map.unit ? "" : "cost "}${formatCost(cost, map.unit)}, ` +
        countOf(steps.length - 1, "step"),
    })),
    tables: [
      ...routes.flatMap((route) => [terrainTable(map, route), ...legTable(map, route)]),
      ...placesTable(map),
      ...map.reach.map((reach) => reachTable(map, reach)),
    ].filter(({ rows }) => rows.length > 0),
  };
}

function costHeading({ unit }: CellMap): string {
  return unit === undefined ? "Cost" : unit.charAt(0).toUpperCase() + unit.slice(1);
}

/** What each step of a route enters, and what it costs. */
function tolls(map: CellMap, { steps, costs }: Route): { name: string; cost: number }[] {
  return steps.slice(1).map((step, index) => {
    const item = map.cells[cellAt(map, step)], { name, family, cost } = map.legend[item];
    const isDiagonal = step[0] !== steps[index][0] && step[1] !== steps[index][1];
    const length = isDiagonal ? Math.SQRT2 : 1;
    return { name: family ?? name, cost: length * (costs?.[item] ?? cost ?? 0) };
  });
}

function totalRow(label: string, steps: readonly { cost: number }[]): string[] {
  const total = steps.reduce((sum, { cost }) => sum + cost, 0);
  return [label, formatNumber(steps.length), formatCost(total)];
}

function terrainTable(map: CellMap, route: Route): Table {
  return {
    title: `${route.name}, by terrain`,
    columns: ["Terrain", "Steps", costHeading(map)],
    rows: [...groupBy(tolls(map, route), ({ name }) => name)].map((it) => totalRow(...it)),
  };
}

function legTable(map: CellMap, route: Route): Table[] {
  const { stops } = route, steps = tolls(map, route);
  if (stops === undefined) return [];
  return [{
    title: `${route.name}, by leg`,
    columns: ["Leg", "Steps", costHeading(map)],
    rows: stops.slice(1).map(({ name, step }, leg) =>
      totalRow(`${stops[leg].name} to ${name}`, steps.slice(stops[leg].step, step))
    ),
  }];
}

function placesTable({ places, roads, travelTimes, unit }: CellMap): Table[] {
  if (travelTimes === undefined) return [];
  const shown = places.filter(({ secret }) => !secret), names = shown.map(({ name }) => name);
  const title = `Travel times${roads.length > 0 ? " by road" : ""}${unit ? `, in ${unit}` : ""}`;
  if (names.length <= MOST_COLUMNS) {
    const rows = travelTimes.map((times, from) => [
      names[from],
      ...times.map((time, to) => to === from ? "–" : time === null ? "no way" : formatCost(time)),
    ]);
    return [{ title, columns: ["From", ...names], rows }];
  }
  const rows = travelTimes.map((times, from) => {
    const nearest = [...times.keys()].filter((to) => to !== from && times[to] !== null)
      .sort((a, b) => times[a]! - times[b]!).slice(0, NEAREST_LISTED)
      .map((to) => `${names[to]} ${formatCost(times[to]!)}`);
    return [names[from], formatPoint(shown[from].at), nearest.join(", ") || "no way"];
  });
  return [{ title, columns: ["From", "Cell", "Nearest"], rows }];
}

function reachTable({ unit }: CellMap, { name, limits, bandByCell }: Reach): Table {
  const counts = new Int32Array(limits.length + 1);
  for (const band of bandByCell) counts[band]++;
  let within = 0;
  return {
    title: name,
    columns: ["Within", "Cells"],
    rows: limits.map((
      limit,
      band,
    ) => [formatCost(limit, unit), formatNumber(within += counts[band])]),
  };
}
