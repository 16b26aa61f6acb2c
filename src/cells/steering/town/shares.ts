// Meets an entry's `shares` in the town's plan. The solver could meet them too, but it knows nothing
// of towns, and would leave streets that lead nowhere.
import { clamp } from "../../../core/math.ts";
import { findPatches } from "../../../grid/regions.ts";
import { FIELD, GARDEN, HOUSE, MARKET, ORCHARD, STREET, type TownPlan, WATER } from "./plan.ts";
import type { Proportions, TownSite } from "./site.ts";

/** Limits on the part of the map that some uses cover together. */
export interface UseShare {
  uses: number[];
  least: number;
  most: number;
}

/** A share is aimed this much of the map within its limits. */
const MARGIN = 0.015;
const PROPORTION_BY_USE: Record<number, keyof Proportions> = {
  [HOUSE]: "town",
  [STREET]: "town",
  [MARKET]: "market",
  [WATER]: "water",
};

/** The part of the map that a share covers, and what to aim at if that is out of its limits. */
function measure(plan: TownPlan, { uses, least, most }: UseShare): { now: number; aim: number } {
  const now = plan.cellsWhere((use) => uses.includes(use)).length / plan.cells.length;
  const margin = Math.min(MARGIN, (most - least) / 3);
  const isLow = least > 0 && now < least + margin / 2;
  return { now, aim: isLow ? least + margin : now > most ? Math.max(0, most - margin) : now };
}

/** Proportions that come nearer the shares than those that gave `plan`, unless it meets them. */
export function reproportioned(
  proportions: Proportions,
  plan: TownPlan,
  shares: readonly UseShare[],
): Proportions | undefined {
  let next: Proportions | undefined;
  for (const share of shares) {
    const { now, aim } = measure(plan, share), key = PROPORTION_BY_USE[share.uses[0]];
    if (key === undefined || aim === now) continue;
    // The town and the market are sized by their radius.
    const ratio = clamp(aim / (now || 1e-3), 0.3, 3);
    const factor = key === "water" ? ratio : Math.sqrt(ratio);
    next = { ...next ?? proportions, [key]: proportions[key] * factor };
  }
  return next;
}

/** Gives whole plots to another crop, from the outermost inwards. True if any share needed that. */
export function replant(plan: TownPlan, site: TownSite, shares: readonly UseShare[]): boolean {
  const { cells } = plan;
  const isHeld = (use: number, limit: "least" | "most"): boolean =>
    shares.some((it) => it.uses.includes(use) && it[limit] !== (limit === "least" ? 0 : 1));
  return shares.filter((share) => {
    const { now, aim } = measure(plan, share), [own] = share.uses, grows = aim > now;
    if (aim === now || own > (grows ? FIELD : HOUSE)) return false;
    const others = [GARDEN, FIELD, ORCHARD].filter((use) => use !== own);
    const donors = grows ? [...others, HOUSE].filter((use) => !isHeld(use, "least")) : [own];
    const use = grows ? own : others.find((other) => !isHeld(other, "most")) ?? others[0];
    const patches = findPatches(plan);
    const rankOf = (cell: number): number => {
      if (cells[cell] === HOUSE) return site.remoteness[cell] - 200;
      if (cells[cell] === GARDEN) return site.remoteness[cell] - 100;
      return site.remoteness[patches.cellsOf(patches.regionByCell[cell])[0]];
    };
    const taken = plan.cellsWhere((use) => donors.includes(use))
      .map((cell) => ({ cell, rank: rankOf(cell) })).sort((a, b) => b.rank - a.rank)
      .slice(0, Math.ceil(Math.abs(aim - now) * cells.length));
    for (const { cell } of taken) cells[cell] = use;
    return true;
  }).length > 0;
}
