import type { Ground } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { roundTo } from "../../core/math.ts";
import { formatNumber, listOf } from "../../core/words.ts";
import type { Report } from "../../core/map.ts";

const MOST_ROWS = 40, MOST_IN_SUMMARY = 4;

/** The map's size, and each terrain's share and cost. Items that share a name count as one. */
export function groundReport({ width, height, legend, cells, art }: Ground): Report {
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
        `${roundTo(100 * it.count / cells.length, 10)}%`,
        it.cost === null ? "blocked" : formatNumber(it.cost),
      ]),
    }],
  };
}
