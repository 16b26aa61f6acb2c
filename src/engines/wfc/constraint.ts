import type { InputError, OptionPath } from "../../core/errors.ts";
import type { Grid, Size } from "../../grid/grid.ts";
import type { Random } from "../../core/random.ts";
import type { Lean } from "./chooser.ts";
import type { Box } from "./lattice.ts";
import type { Model } from "./model.ts";

/** Sets up the steering of one picture. */
export type Constraint = (picture: Size, model: Model) => Steering;

/** The ways to steer a map: before, during and after the solver's decisions. */
export interface Steering {
  /** These hold from the start, and no repair undoes them. */
  demands?: Demand[];
  /** Cells to decide before any other, so that a lean there is not overruled by its neighbours. */
  anchors?: number[];
  /** Makes some patterns likelier in some places. */
  lean?: Lean;
  /** Finds what is wrong with the finished picture, if anything. */
  inspect?: (canvas: Canvas) => Flaw | undefined;
}

/** A terrain that an author asks for. A named tile has an item for each way that it is turned. */
export interface Wish {
  /** Legend indexes. */
  items: readonly number[];
  /** What messages call it. */
  name?: string;
  /** The option that errors blame. */
  option?: OptionPath;
}

export function nameOf({ items, name }: Wish): string {
  return name ?? `legend item ${items.join(" or ")}`;
}

/** Cells that must each hold one of some legend items. */
export interface Demand {
  cells: Iterable<number>;
  items: readonly number[];
  /** What messages call it: "the pin of sea at [3, 4]". */
  label: string;
  option?: OptionPath;
}

export interface Flaw {
  /** How far the picture is from right. Mending goes on while this keeps falling. */
  size: number;
  /** The rounds in a row that may fail to help, if not the usual number. */
  patience?: number;
  /** Redraws parts of the picture. `effort` counts the rounds in a row that have not helped. */
  mend(effort: number): void;
  /** What to tell the author if it cannot be mended. */
  explain(): InputError;
}

/** The finished picture as constraints see it: cells and legend indexes, and no slots. */
export interface Canvas extends Grid<number[]> {
  random: Random;
  /** Whether the demands leave a cell free to hold one of some items. */
  permits(cell: number, items: readonly number[]): boolean;
  /** Solves part of the picture again. False if it had to be put back as it was. */
  redraw(revision: Revision): boolean;
}

export interface Revision {
  /** No cell outside it changes. */
  box: Box;
  /** Cells to give one of some items. Whatever this does not disturb then stays as it was. */
  force?: Pick<Demand, "cells" | "items">;
  /** Judges the picture once it is redrawn. */
  isBetter(): boolean;
}
