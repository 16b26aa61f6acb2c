// Plans a town, and holds the solver to that plan. The plan gives the market, the streets, the wall
// and the water; the sample says how they may meet, and has every window of the finished map.
import type { Look, Terrain } from "../../../art/ground.ts";
import { InputError } from "../../../core/errors.ts";
import * as wfc from "../../../engines/wfc/mod.ts";
import { type Box, cellsIn, grow } from "../../../grid/box.ts";
import { cellAt, type Extent, type Size } from "../../../grid/grid.ts";
import { itemsWhere } from "../../terrains.ts";
import type { Steering } from "../mod.ts";
import { conform, followUses } from "./follow.ts";
import { layOutTown } from "./layout.ts";
import { GARDEN, isOpen, isPlot, QUAY, STREET, TownPlan, useOf } from "./plan.ts";
import { replant, reproportioned } from "./shares.ts";
import { type Proportions, TownSite, USUAL_PROPORTIONS } from "./site.ts";

/** What an entry asks of its town. */
export interface Town {
  /** The legend index for each use of the plan, or -1 if the sample has none. */
  items: number[];
  wall: boolean;
  rivers: number;
}

/** A plan calls for every way that streets and houses meet. No sample has them all in larger windows. */
export const TOWN_WINDOW = 2;
const MOST_RIVERS = 2;
/** For each use, in order. A legend's second building is a temple, its second road a quay, and so on. */
const LOOKS_BY_USE: readonly Look[] = [
  "plain",
  "forest",
  "field",
  "building",
  "wall",
  "water",
  "building",
  "road",
  "market",
  "door",
  "bridge",
  "road",
  "bridge",
];
/** In cells: the rim of a rerolled area that stays, since houses outside may stand on its streets. */
const KEPT_RIM = 3;
/** The most tries at a town that meets its shares. The solver mends what is left. */
const SHARE_ROUNDS = 8;
/** In cells: a smaller map has no room for both a wall and a market. */
const LEAST_WALLED_SIDE = 20;

/** The town that a sample gives, if it has a market, streets, houses and open ground. */
export function townOf(
  legend: readonly Terrain[],
  { size, wall = false, rivers = 0 }: { size: Size; wall?: boolean; rivers?: number | "auto" },
): Town | undefined {
  const items = LOOKS_BY_USE.map((look, use) =>
    itemsWhere(legend, (terrain) => terrain.look === look)[+(LOOKS_BY_USE.indexOf(look) < use)] ??
      -1
  );
  const has = (look: Look): boolean => items[LOOKS_BY_USE.indexOf(look)] >= 0;
  if (!(["market", "road", "building", "plain"] as const).every(has)) return undefined;
  const need = (option: string, ...looks: Look[]): void => {
    if (looks.every(has)) return;
    const problem = `this needs terrains with the looks ${looks.join(" and ")} in the sample.`;
    throw new InputError(problem, { option: [option] });
  };
  if (wall) need("wall", "wall", "door");
  if (wall && Math.min(size.width, size.height) < LEAST_WALLED_SIDE) {
    const problem = `a walled town needs a map of ${LEAST_WALLED_SIDE} cells or more each way.`;
    throw new InputError(problem, { option: ["wall"] });
  }
  if (rivers) need("rivers", "water", "bridge");
  if (rivers !== "auto" && rivers > MOST_RIVERS) {
    throw new InputError(`a town has room for ${MOST_RIVERS} rivers at most.`, {
      option: ["rivers"],
    });
  }
  return { items, wall, rivers: rivers === "auto" ? 1 : rivers };
}

/** The town's plan as a bias, and its rerolls. */
export function followTown(
  town: Town,
  extent: Extent,
  seed: string,
  { landform, border, shares, connection, rerolls = [] }: Steering,
): wfc.Constraint[] {
  const items = town.items.map((item) => item < 0 ? town.items[GARDEN] : item);
  const limits = shares.map((share) => ({
    ...share,
    uses: share.items.map((it) => useOf(it, items)),
  }));
  const request = {
    landform,
    hasWall: town.wall,
    rivers: town.rivers,
    isPort: town.items[QUAY] >= 0,
  };
  const layOut = (proportions: Proportions, round: number): [TownSite, TownPlan] => {
    const site = new TownSite(extent, seed, { ...request, proportions });
    const plan = layOutTown(site, town.wall, seed, seed);
    const next = round < SHARE_ROUNDS && reproportioned(proportions, plan, limits);
    return next ? layOut(next, round + 1) : [site, plan];
  };
  const [site, plan] = layOut(USUAL_PROPORTIONS, 1);
  if (border) plan.addBorder(useOf(border.items[0], items));
  const follow = (plan: TownPlan): wfc.Constraint => (size, model) => {
    if (connection) {
      plan.openUp(connection.points?.map((at) => cellAt(plan, at)) ?? plan.cellsWhere(isOpen));
    }
    conform(plan, items, extent, model);
    for (let round = 0; round < SHARE_ROUNDS && replant(plan, site, limits); round++) {
      conform(plan, items, extent, model);
    }
    return followUses(plan, items, extent)(size, model);
  };
  return [
    follow(plan),
    ...rerolls.map((reroll) =>
      wfc.reroll({
        ...reroll,
        guide(map): wfc.Constraint[] {
          const before = new TownPlan(map, Uint8Array.from(map.cells, (it) => useOf(it, items)));
          const other = layOutTown(site, town.wall, seed, `${seed} reroll ${reroll.seed}`);
          return [follow(rebuilt(before, other, reroll.area))];
        },
      })
    ),
  ];
}

/** Gives an area the lanes, houses and fields of `other`, and joins them to the streets round it. */
function rebuilt(plan: TownPlan, other: TownPlan, area: Box): TownPlan {
  const inner = grow(area, -KEPT_RIM), { cells } = plan;
  if (inner.width <= 0 || inner.height <= 0) return plan;
  const within = new Set(cellsIn(inner, plan));
  const isInfill = (use: number): boolean => isPlot(use) || use === STREET;
  const isFree = (cell: number): boolean => within.has(cell) && isInfill(cells[cell]);
  for (const cell of within) {
    if (isFree(cell) && isInfill(other.cells[cell])) cells[cell] = other.cells[cell];
  }
  plan.joinStreets(isFree, (cell) => !within.has(cell));
  return plan;
}
