// What a constraint is, and the simple ones: pins, a border, a reroll and a bias. The two that mend a
// finished map have files of their own, share.ts and connect.ts.
import type { OptionPath } from "../../core/errors.ts";
import { clamp } from "../../core/math.ts";
import type { Box } from "../../grid/box.ts";
import { cellsBySide } from "../../grid/directions.ts";
import { cellAt, formatPoint, type Grid, type Point, type Size } from "../../grid/grid.ts";
import type { MixLimits, Quota } from "./balance.ts";
import { meansOf, type Model } from "./model.ts";
import type { ForcedCells, Inspector } from "./redraw.ts";
import type { WeightBias } from "./solver.ts";

/** Is called once for each map, and says how it takes part in solving it. */
export type Constraint = (size: Size, model: Model) => ConstraintParts;

/** A constraint can act before, during and after the solver's decisions. */
export interface ConstraintParts {
  /** These hold from the start, and no repair undoes them. */
  demands?: Demand[];
  /** Cells to decide before any other, so that their neighbours cannot overrule a bias there. */
  anchors?: number[];
  /** A legend index for every cell, which is taken as it is wherever it is legal. */
  draft?: ArrayLike<number>;
  /** Makes some patterns likelier in some places. */
  weightBias?: WeightBias;
  /**
   * A weight bias is taken for a plan, which wins over the feedback on the map's mix. These legend
   * items are still balanced among themselves.
   */
  leavesOpen?: readonly number[] | "all";
  /** Moves the mix that the feedback aims at. */
  quota?: Quota;
  inspect?: Inspector;
  /** These are applied to the finished map: every reroll in turn, and then the pins. */
  reroll?: Reroll;
  pins?: Demand[];
}

export function mixLimitsOf(parts: readonly ConstraintParts[]): MixLimits {
  return {
    leftOpen: parts.flatMap(({ weightBias, leavesOpen = [] }) =>
      weightBias && leavesOpen !== "all" ? [leavesOpen] : []
    ),
    quotas: parts.flatMap(({ quota }) => quota ?? []),
  };
}

export interface Demand extends ForcedCells {
  /** What messages call it: "the pin of sea at [3, 4]". */
  label: string;
  option?: OptionPath;
  /** A border opens for a pin that lies on it. */
  isBorder?: boolean;
}

/** A terrain that an author asks for. A named tile has an item for each way that it is turned. */
export interface TerrainChoice {
  /** Legend indexes. */
  items: readonly number[];
  /** What messages call it. */
  name?: string;
  /** The option that errors blame. */
  option?: OptionPath;
}

export function nameOf({ items, name }: TerrainChoice): string {
  return name ?? `legend item ${items.join(" or ")}`;
}

export interface Pin extends TerrainChoice {
  at: Point;
}

/**
 * Each pinned cell holds its terrain, and changes only what lies round it. Pins with the same
 * `option`, such as those of a drawing, are laid together.
 */
export function pins(list: readonly Pin[]): Constraint {
  return (size) => ({
    pins: list.map((pin) => ({
      cells: [cellAt(size, pin.at)],
      items: pin.items,
      label: `the pin of ${nameOf(pin)} at ${formatPoint(pin.at)}`,
      option: pin.option,
    })),
  });
}

/** The outermost ring of cells holds one terrain, except at the `openings`. */
export function border(terrain: TerrainChoice, openings: readonly Point[] = []): Constraint {
  const { items, option } = terrain;
  return (size) => ({
    demands: [{
      cells: cellsBySide(size).flat().filter((cell) =>
        openings.every((at) => cellAt(size, at) !== cell)
      ),
      items,
      label: `the border of ${nameOf(terrain)}`,
      option,
      isBorder: true,
    }],
  });
}

export interface Reroll {
  /** No cell outside it changes. */
  area: Box;
  seed: string;
  /** Lists of legend indexes. Each keeps the cells that it covers, and gains no others. */
  keep?: readonly (readonly number[])[];
  /** Guides the area in place of the map's own biases, given the map as it stands. */
  guide?(map: Grid<number[]>): Constraint[];
  option?: OptionPath;
}

/** An area of the finished map is drawn again from another seed. */
export function reroll(request: Reroll): Constraint {
  return () => ({ reroll: request });
}

export interface Bias {
  /** For each cell, from 0 (low) to 1 (high). */
  field: ArrayLike<number>;
  /** For each legend index, the value of the field at which it is most at home. */
  levels: readonly number[];
  /** The gap between a terrain's level and the field at which its weight falls to a third. */
  tolerance: number;
  /** The legend indexes that still keep the model's proportions among themselves. */
  leavesOpen?: readonly number[];
}

/** The field is rounded to this many steps, so that each step's factors are worked out once. */
const STEPS = 64;

/** Gives a map a large-scale shape, by favouring the patterns whose level is near the field's. */
export function bias({ field, levels, tolerance, leavesOpen }: Bias): Constraint {
  return (_size, model) => {
    const means = meansOf(model, (item) => levels[item]);
    const meanSquares = meansOf(model, (item) => levels[item] * levels[item]);
    // The mean of the cells' squared gaps. The gap of their mean would favour mixed, noisy
    // patterns.
    const factorsAt = (value: number): Float64Array =>
      means.map((mean, pattern) =>
        falloff((meanSquares[pattern] + value * (value - 2 * mean)) / (tolerance * tolerance))
      );
    const factorsByStep: Float64Array[] = [];
    return {
      leavesOpen,
      weightBias(cell: number): Float64Array {
        const step = Math.round(clamp(field[cell], 0, 1) * STEPS);
        return factorsByStep[step] ??= factorsAt(step / STEPS);
      },
    };
  };
}

/** Close to e to the power of -x, but never 0, so that a pattern that must be used can be. */
function falloff(x: number): number {
  let spread = 1 + x / 256;
  for (let squaring = 0; squaring < 8; squaring++) spread *= spread;
  return 1 / spread;
}
