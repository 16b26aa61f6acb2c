// A file of its own, so that the map page's script can use it without loading any schema.
import { roundTo } from "../core/math.ts";
import { countOf, formatNumber } from "../core/words.ts";

/** "14 hours", "1 hour", or without a unit "14". */
export function formatCost(cost: number, unit?: string): string {
  const rounded = cost < 1 ? Number(cost.toPrecision(2)) : roundTo(cost, 100);
  if (unit === undefined) return formatNumber(rounded);
  return countOf(rounded, unit.replace(/(?<=[a-z]{2}[^s])s$/, ""), unit);
}
