// What a page says about a map of cells.
import type { Ground } from "../art/ground.ts";
import { groupBy } from "../core/group.ts";
import type { Report } from "../core/map.ts";
import { formatNumber, formatPercent, listOf } from "../core/words.ts";
import { type CellMap, withEveryList } from "./cell-map.ts";
import { FEATURES } from "./features/mod.ts";

/** The ground, then the kind's own `figures`, then the features. */
export function cellMapReport(map: CellMap, figures: Report["figures"] = []): Report {
  const ground = groundReport(map), full = withEveryList(map);
  const parts = FEATURES.map(({ name, report }) => (
    { figures: [], tables: [], ...report(full), isEmpty: full[name].length === 0 }
  ));
  const shown = parts.filter(({ isEmpty }) => !isEmpty).flatMap(({ shows }) => shows ?? []);
  // Tables that break figures down come straight after those figures.
  const tables = parts.toSorted((a, b) => Math.sign(b.figures.length) - Math.sign(a.figures.length))
    .flatMap(({ tables }) => tables).filter(({ rows }) => rows.length > 0);
  return {
    summary: ground.summary + (shown.length > 0 ? ` It shows ${listOf(shown, "and")}.` : ""),
    figures: [...ground.figures, ...figures, ...parts.flatMap((part) => part.figures)],
    tables: [...tables, ...ground.tables],
  };
}

const MOST_ROWS = 40, MOST_IN_SUMMARY = 4;

/** The map's size, and each terrain's share and cost. Items that share a name count as one. */
function groundReport({ width, height, legend, cells, art }: Ground): Report {
  const counts = new Int32Array(legend.length);
  for (const index of cells) counts[index]++;
  const present = legend
    .map(({ name, family = name, color, cost }, item) => ({
      name: family,
      color,
      cost,
      count: counts[item],
    }))
    .filter(({ count }) => count > 0);
  const terrains = [...groupBy(present, ({ name, cost }) => `${cost} ${name}`).values()]
    .map((items) => ({ ...items[0], count: items.reduce((sum, { count }) => sum + count, 0) }));
  const commonest = terrains.toSorted((a, b) => b.count - a.count);
  const names = commonest.slice(0, MOST_IN_SUMMARY).map(({ name }) => name);
  if (terrains.length > MOST_IN_SUMMARY) names.push("more");
  const listed = terrains.length > MOST_ROWS ? commonest.slice(0, MOST_ROWS) : terrains;
  const size = `${width}×${height}`;
  return {
    summary: `A ${size} map of ${listOf(names, "and")}.`,
    figures: [
      { label: "Size", value: `${size} cells` },
      ...listed.length < terrains.length
        ? [{
          label: "Terrains",
          value: `${formatNumber(terrains.length)}; the legend lists the commonest`,
        }]
        : [],
    ],
    tables: [{
      title: "Legend",
      ...(art === undefined && { colors: listed.map(({ color }) => color) }),
      columns: ["Terrain", "Share", "Cost"],
      rows: listed.map((it) => [
        it.name,
        formatPercent(it.count / cells.length),
        it.cost === null ? "blocked" : formatNumber(it.cost),
      ]),
    }],
  };
}
