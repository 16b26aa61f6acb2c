import type { Ground } from "../../core/cell-map.ts";
import { roundTo } from "../../core/math.ts";
import { formatNumber, listOf } from "../../core/words.ts";
import type { Report } from "../kind.ts";

const MOST_ROWS = 40, MOST_IN_SUMMARY = 4;

/** The map's size, and each terrain's share and cost. Items that share a name count as one. */
export function groundReport({ width, height, legend, cells }: Ground): Report {
  const counts = new Int32Array(legend.length);
  for (const index of cells) counts[index]++;
  const present = legend.map(({ name, family = name, cost }, index) => ({
    name: family,
    cost,
    count: counts[index],
  }))
    .filter(({ count }) => count > 0);
  const terrains = [...Map.groupBy(present, ({ name, cost }) => `${cost} ${name}`).values()]
    .map((items) => ({ ...items[0], count: items.reduce((sum, { count }) => sum + count, 0) }));
  const commonest = terrains.toSorted((a, b) => b.count - a.count);
  const names = commonest.slice(0, MOST_IN_SUMMARY).map(({ name }) => name);
  if (terrains.length > MOST_IN_SUMMARY) names.push("more");
  const size = `${width}×${height}`;
  return {
    summary: `A ${size} map of ${listOf(names, "and")}.`,
    figures: [{ label: "Size", value: `${size} cells` }],
    tables: [{
      title: terrains.length > MOST_ROWS ? `The ${MOST_ROWS} commonest terrains` : "Terrain",
      columns: ["Terrain", "Share", "Cost"],
      rows: (terrains.length > MOST_ROWS ? commonest.slice(0, MOST_ROWS) : terrains).map((it) => [
        it.name,
        `${roundTo(100 * it.count / cells.length, 10)}%`,
        it.cost === null ? "blocked" : formatNumber(it.cost),
      ]),
    }],
  };
}
