// Holds the solver to a town's plan: first the plan is brought within the sample's windows, and
// then every other pattern is made most unlikely.
import { PatternIndex } from "../../../engines/wfc/draft.ts";
import type { Constraint, Model } from "../../../engines/wfc/mod.ts";
import { cellNear } from "../../../grid/fields.ts";
import { type Extent, pointOf } from "../../../grid/grid.ts";
import { follow } from "../follow.ts";
import {
  BRIDGE,
  FIELD,
  GARDEN,
  GATE,
  isPaved,
  isPlot,
  MARKET,
  QUAY,
  STREET,
  type TownPlan,
  useOf,
  WALL,
  WATER,
} from "./plan.ts";

/** What a cell that strays from the plan does to its pattern's weight, by whether the town suffers. */
const [HARMLESS_FACTOR, HARMFUL_FACTOR] = [1e-7, 1e-24];
/** What may replace a cell of a street, a wall or a shore, from the least conspicuous. */
const STAND_INS = [STREET, QUAY, WALL, WATER, GATE, BRIDGE];

/**
 * Where the plan calls for a window that the sample lacks, a house or a field there becomes a
 * garden, or failing that one cell takes a like use. Left to itself, the solver would as soon cut the street.
 */
export function conform(plan: TownPlan, items: number[], { wrap }: Extent, model: Model): void {
  const { width, height, cells } = plan, index = new PatternIndex(model);
  const draft = { width, height, wrap, cells: itemsOf(plan, items) };
  const paint = (cell: number, use: number): void => {
    cells[cell] = use;
    draft.cells[cell] = items[use];
  };
  const isKnown = (corner: number): boolean =>
    index.patternAt(draft, corner % width, Math.floor(corner / width)) >= 0;
  /** Four cells in a square, with `cell` at the top left, or at the bottom right if `step` is -1. */
  const squareFrom = (cell: number, step: number): number[] => {
    const [x, y] = pointOf(plan, cell);
    return [0, step].flatMap((dy) => [0, step].map((dx) => cellNear(draft, x + dx, y + dy)));
  };
  /** Paints a cell if that leaves fewer of the windows at `corners` unknown. */
  const improve = (cell: number, use: number, corners: readonly number[]): boolean => {
    const planned = cells[cell], known = corners.filter(isKnown).length;
    paint(cell, use);
    if (corners.filter(isKnown).length > known) return true;
    paint(cell, planned);
    return false;
  };
  const mend = (corner: number): boolean => {
    const window = squareFrom(corner, 1);
    const plots = window.filter((cell) => cells[cell] !== GARDEN && isPlot(cells[cell]))
      .sort((a, b) => cells[a] - cells[b]);
    if (plots.length > 0) {
      if (!plots.some((plot) => improve(plot, GARDEN, [corner]))) paint(plots[0], GARDEN);
      return true;
    }
    return STAND_INS.some((use) =>
      window.some((cell) =>
        mayStandIn(use, cells[cell]) && improve(cell, use, [...new Set(squareFrom(cell, -1))])
      )
    );
  };
  for (let isChanged = true; isChanged;) {
    const landlocked = plan.landlockedHouses();
    for (const cell of landlocked) paint(cell, GARDEN);
    isChanged = landlocked.length > 0;
    for (let cell = 0; cell < cells.length; cell++) {
      if (!isKnown(cell) && mend(cell)) isChanged = true;
    }
  }
}

function itemsOf({ cells }: TownPlan, items: readonly number[]): Int32Array {
  return new Int32Array(cells).map((use) => items[use]);
}

/** Whether a use can replace the planned one, and leave the streets joined and the wall whole. */
function mayStandIn(use: number, planned: number): boolean {
  if (planned === GATE || planned === BRIDGE) return use === GATE || use === BRIDGE;
  if (isPaved(planned)) return planned !== MARKET && use !== MARKET && isPaved(use);
  return use === WALL || use === WATER || planned <= FIELD && use <= FIELD;
}

export function followUses(plan: TownPlan, items: number[], { wrap }: Extent): Constraint {
  const draft = { width: plan.width, height: plan.height, wrap, cells: itemsOf(plan, items) };
  const factorOf = (planned: number, item: number): number =>
    mayStandIn(useOf(item, items), useOf(planned, items)) ? HARMLESS_FACTOR : HARMFUL_FACTOR;
  return follow(draft, factorOf);
}
