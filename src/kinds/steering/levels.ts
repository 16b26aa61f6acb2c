// Where on the relief each terrain is at home.
import type { Look, Terrain } from "../../core/cell-map.ts";
import { SHORE } from "./relief.ts";
import { itemsWhere } from "./wish.ts";

const LOWLAND = 0.6;

const LEVEL_BY_LOOK: Partial<Record<Look, number>> = {
  sand: 0.4,
  marsh: 0.46,
  bridge: SHORE,
  hills: 0.82,
  mountain: 0.95,
  snow: 1.05,
};

/**
 * The sea is whatever looks like water; failing that, whatever is blocked; failing that, the
 * legend's first item. Several seas go from deep to shallow in the legend's order.
 */
export function levelsOf(legend: readonly Terrain[]): number[] {
  const seas = [
    itemsWhere(legend, ({ look }) => look === "water"),
    itemsWhere(legend, ({ cost }) => cost === null),
    [0],
  ].find((items) => items.length > 0)!;
  return legend.map(({ look }, item) => {
    if (seas.includes(item)) return SHORE * (seas.indexOf(item) + 0.5) / seas.length;
    return (look && LEVEL_BY_LOOK[look]) ?? LOWLAND;
  });
}

/** How wooded each terrain is. Only open lowland gives way to woods. */
export function coverOf(legend: readonly Terrain[]): number[] {
  return legend.map(({ look }) => look === "forest" ? 0.8 : look === "plain" ? 0.2 : 0.5);
}
