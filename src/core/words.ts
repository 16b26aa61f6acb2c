// Text as the reader will see it: numbers, counts and lists in words, ordering, and escaping.
import { roundTo } from "./math.ts";

/** `12345.5` as "12,345.5", in every locale. */
export function formatNumber(value: number): string {
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** `0.1234` as "12.3%". */
export function formatPercent(fraction: number): string {
  return `${roundTo(100 * fraction, 10)}%`;
}

/** "1 step", "1,200 steps". */
export function countOf(count: number, one: string, many: string = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "a, b or c". */
export function listOf(items: readonly string[], joiner: "and" | "or"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

/** Orders text by code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Characters that XML cannot hold, even escaped. */
// deno-lint-ignore no-control-regex
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu;

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Makes text safe between the tags of HTML or XML, or within a quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(FORBIDDEN, "").replace(/[&<>"']/g, (character) => ENTITIES[character]);
}
