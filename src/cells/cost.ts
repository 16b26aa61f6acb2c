// Times and distances in words. The map page's script uses this, so it must load no schema.
import { roundTo } from "../core/math.ts";
import { countOf, formatNumber } from "../core/words.ts";
import type { Distance } from "../draw/view.ts";

/** "14 hours", "1 hour", or without a unit "14". */
export function formatCost(cost: number, unit?: string): string {
  const rounded = cost < 1 ? Number(cost.toPrecision(2)) : roundTo(cost, 100);
  return unit === undefined ? formatNumber(rounded) : countOf(rounded, singularOf(unit), unit);
}

/** A length in cells as "84 miles", where `scale` is what one cell measures. */
export function formatDistance(cells: number, { length, unit }: Distance): string {
  const distance = cells * length;
  return formatCost(distance < 10 ? distance : Math.round(distance), pluralOfLength(unit));
}

export function singularOf(unit: string): string {
  if (unit === "feet") return "foot";
  return unit.replace(/(?<=[^aeiou])ies$/, "y")
    .replace(/(?<=ch|sh|ss|x)es$|(?<=[a-z]{2}[^s])s$/, "");
}

/** A cell of "1 mile" makes a way of "5 miles". Units not known here stay as they were written. */
export function pluralOfLength(unit: string): string {
  if (unit === "foot") return "feet";
  return /^(mile|league|furlong|yard|pace|(kilo)?met(re|er))$/.test(unit) ? `${unit}s` : unit;
}
