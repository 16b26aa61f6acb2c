import type { Size } from "../../grid/grid.ts";
import { Random } from "../../core/random.ts";
import { canvasOf } from "./canvas.ts";
import type { Constraint } from "./constraint.ts";
import { impose } from "./demands.ts";
import { checkSize, deadEnd } from "./failures.ts";
import { Lattice } from "./lattice.ts";
import { limiterOf } from "./limiter.ts";
import { mend } from "./mend.ts";
import type { Model } from "./model.ts";
import type { Puzzle } from "./puzzle.ts";
import { Solver } from "./solver.ts";
import { Wave } from "./wave.ts";

export interface Collapse extends Size {
  /** Whether the picture's opposite edges must fit each other. */
  wrap: boolean;
  seed: string;
  constraints?: readonly Constraint[];
  watch?: Watch;
}

/**
 * Hears of each cell as it is given a legend index, and with -1 when a repair takes that back.
 * Replaying the calls on a grid of -1 gives the picture.
 */
export type Watch = (cell: number, item: number) => void;

/**
 * Fills a picture from a model, and returns its legend indexes row by row. Every window is one of
 * the model's and every constraint holds; if that cannot be done, it throws an `InputError`.
 */
export function collapse(model: Model, options: Collapse): number[] {
  const { width, height, wrap, seed, constraints = [], watch } = options;
  const picture = { width, height };
  checkSize(model, picture, wrap);
  const lattice = new Lattice(picture, model.n, wrap);
  const puzzle = { model, lattice, wave: new Wave(model, lattice) };
  const limiter = limiterOf(model, lattice);

  const steerings = constraints.map((constraint) => constraint(picture, model));
  const demands = steerings.flatMap(({ demands }) => demands ?? []);
  impose(puzzle, demands, limiter);

  const random = new Random(seed, "collapse");
  const leans = steerings.flatMap(({ lean }) => lean ?? []);
  const solver = new Solver(puzzle, { random, leans, onChange: watch && reporter(puzzle, watch) });
  const anchors = steerings.flatMap(({ anchors }) => anchors ?? []);
  const failure = solver.solve(anchors.map((cell) => lattice.locate(cell)[0]));
  if (failure) throw deadEnd(puzzle, failure, demands);

  const canvas = canvasOf(puzzle, solver, limiter, random);
  mend(canvas, steerings.flatMap(({ inspect }) => inspect ?? []));
  return canvas.cells;
}

function reporter({ model, lattice, wave }: Puzzle, watch: Watch): (slot: number) => void {
  const { n, windows } = model;
  const shown = new Int32Array(lattice.picture.width * lattice.picture.height).fill(-1);
  return (slot) =>
    lattice.eachCell(slot, (cell, place) => {
      const item = wave.isDecided(slot) ? windows[wave.patternAt(slot) * n * n + place] : -1;
      if (item !== shown[cell]) watch(cell, shown[cell] = item);
    });
}
