// Holds the solver to a town's plan: first the plan is brought within the sample's windows, and
// then every other pattern is made most unlikely.
import type * as wfc from "../../../engines/wfc/mod.ts";
import { cellNear } from "../../../grid/fields.ts";
import { type Extent, pointOf } from "../../../grid/grid.ts";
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

/** The top left cell of each window, then the others, as the model lists them. */
function windowAt(extent: Extent, cell: number): number[] {
  const x = cell % extent.width, y = (cell - x) / extent.width;
  return [
    cell,
    cellNear(extent, x + 1, y),
    cellNear(extent, x, y + 1),
    cellNear(extent, x + 1, y + 1),
  ];
}

/** One number for each different window. */
function keyOf(items: ArrayLike<number>, at: number = 0): number {
  return items[at] + 4096 * (items[at + 1] + 4096 * (items[at + 2] + 4096 * items[at + 3]));
}

/**
 * Where the plan calls for a window that the sample lacks, a house or a field there becomes a
 * garden, or failing that one cell takes a like use. Left to itself, the solver would as soon cut the street.
 */
export function conform(plan: TownPlan, items: number[], extent: Extent, model: wfc.Model): void {
  const { cells } = plan, { weights, windows } = model;
  const known = new Set(Array.from(weights, (_, at) => keyOf(windows, 4 * at)));
  const isKnown = (window: number[], cleared: number = -1): boolean =>
    known.has(keyOf(window.map((cell) => items[cell === cleared ? GARDEN : cells[cell]])));
  const faultsAround = (cell: number): number => {
    const [x, y] = pointOf(extent, cell);
    const corners = [-1, 0].flatMap((dy) => [-1, 0].map((dx) => cellNear(extent, x + dx, y + dy)));
    return [...new Set(corners)].filter((corner) => !isKnown(windowAt(extent, corner))).length;
  };
  const improve = (cell: number, use: number): boolean => {
    const planned = cells[cell], faults = faultsAround(cell);
    cells[cell] = use;
    if (mayStandIn(use, planned) && faultsAround(cell) < faults) return true;
    cells[cell] = planned;
    return false;
  };
  for (let isChanged = true; isChanged;) {
    isChanged = plan.clearLandlocked();
    for (let cell = 0; cell < cells.length; cell++) {
      const window = windowAt(extent, cell);
      if (isKnown(window)) continue;
      const plots = window.filter((it) => cells[it] !== GARDEN && isPlot(cells[it]))
        .sort((a, b) => cells[a] - cells[b]);
      if (plots.length > 0) cells[plots.find((plot) => isKnown(window, plot)) ?? plots[0]] = GARDEN;
      else if (!STAND_INS.some((use) => window.some((it) => improve(it, use)))) continue;
      isChanged = true;
    }
  }
}

/** Whether a use can replace the planned one, and leave the streets joined and the wall whole. */
function mayStandIn(use: number, planned: number): boolean {
  if (planned === GATE || planned === BRIDGE) return use === GATE || use === BRIDGE;
  if (isPaved(planned)) return planned !== MARKET && use !== MARKET && isPaved(use);
  return use === WALL || use === WATER || planned <= FIELD && use <= FIELD;
}

export function biasTowards({ cells }: TownPlan, items: number[], extent: Extent): wfc.Constraint {
  return (_size, { weights, windows }) => {
    const length = windows.reduce((a, b) => Math.max(a, b)) + 1;
    const factorsByUse = items.map((own, use) =>
      Float64Array.from({ length }, (_, item) => {
        if (item === own) return 1;
        return mayStandIn(useOf(item, items), use) ? HARMLESS_FACTOR : HARMFUL_FACTOR;
      })
    );
    const factorsByKey = new Map<number, Float64Array>();
    const factorsFor = (uses: number[]): Float64Array => {
      const [a, b, c, d] = uses.map((use) => factorsByUse[use]);
      const factors = new Float64Array(weights.length);
      for (let at = 0; at < windows.length; at += 4) {
        factors[at / 4] = a[windows[at]] * b[windows[at + 1]] * c[windows[at + 2]] *
          d[windows[at + 3]];
      }
      return factors;
    };
    return {
      weightBias(cell: number): Float64Array {
        const uses = windowAt(extent, cell).map((it) => cells[it]), key = keyOf(uses);
        if (!factorsByKey.has(key)) factorsByKey.set(key, factorsFor(uses));
        return factorsByKey.get(key)!;
      },
    };
  };
}
