// What an author is told when there is no map: where, why, and what to try.
import { InputError, type OptionPath } from "../../core/errors.ts";
import { formatPoint, type Point, pointOf, type Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf, formatNumber, listOf } from "../../core/words.ts";
import { wordsFor } from "./bits.ts";
import type { Demand } from "./constraint.ts";
import type { Model } from "./model.ts";
import type { Puzzle } from "./puzzle.ts";
import type { Failure } from "./solver.ts";

/** A demand this many cells from a dead end, or fewer, is its likely cause. */
const NEAR = 8;
const BYTES_PER_MIB = 1 << 20;

/** Refuses a map that is too small for one pattern, or too large for memory. */
export function checkSize(model: Model, { width, height }: Size, wraps: boolean): void {
  const { n, weights } = model;
  if (!wraps && (width < n || height < n)) {
    throw new InputError(
      `the map is ${width}x${height}, too small to hold a window of ${n}x${n}. ` +
        "Make it larger, or lower n.",
      { option: ["size"] },
    );
  }
  if (width * height * weights.length <= LIMITS.cellPatterns) return;
  // The solver holds two sets of patterns for each cell.
  const mebibytes = Math.ceil(width * height * wordsFor(weights.length) * 8 / BYTES_PER_MIB);
  const side = Math.floor(Math.sqrt(LIMITS.cellPatterns / weights.length));
  throw new InputError(
    `a map of ${width}x${height} from ${piecesOf(model)} would need about ` +
      `${formatNumber(mebibytes)} MiB of memory. The largest that fits is ${side}x${side}: ` +
      `make it smaller, or use a simpler ${model.source}.`,
    { option: ["size"] },
  );
}

export function noSolution(puzzle: Puzzle): InputError {
  const { model, lattice: { picture, wraps } } = puzzle;
  return new InputError(
    `there is no solution: the ${model.source}'s ${piecesOf(model)} cannot fill a map of ` +
      `${picture.width}x${picture.height}${wraps ? " that wraps" : ""}, whatever the seed. ` +
      advice(puzzle),
  );
}

export function deadEnd(puzzle: Puzzle, failure: Failure, demands: readonly Demand[]): InputError {
  if (failure.proven && demands.length === 0) return noSolution(puzzle);
  const { model, lattice } = puzzle;
  const at = pointOf(lattice, failure.slot);
  const verdict = failure.proven
    ? "there is no solution"
    : `no solution was found in ${countOf(failure.steps, "step")}`;
  const problem = `${verdict}: none of the ${model.source}'s ${piecesOf(model)} fits at ` +
    `${formatPoint(at)}, however the cells around it are redrawn.`;
  const near = demands.filter(({ cells }) => comesNear(lattice.picture, cells, at)).slice(0, 3);
  if (near.length === 0) return new InputError(`${problem} ${advice(puzzle)}`);
  return new InputError(
    `${problem} Try moving or removing ${listOf(near.map(({ label }) => label), "or")}.`,
    { option: near[0].option, others: optionsOf(near.slice(1)) },
  );
}

export function optionsOf(causes: readonly { option?: OptionPath }[]): OptionPath[] {
  return causes.flatMap(({ option }) => option ? [option] : []);
}

function comesNear(picture: Size, cells: Iterable<number>, [x, y]: Point): boolean {
  for (const cell of cells) {
    const point = pointOf(picture, cell);
    if (Math.abs(point[0] - x) <= NEAR && Math.abs(point[1] - y) <= NEAR) return true;
  }
  return false;
}

function advice({ model, lattice }: Puzzle): string {
  const ideas = lattice.wraps ? ["a size one cell larger or smaller", "turning wrap off"] : [];
  if (model.source === "tileset") {
    ideas.push("adding tiles for the edges that have no partner");
  } else {
    if (!model.sampleWrap) ideas.push("setting sampleWrap");
    if (model.n > 2) ideas.push("a lower n");
    ideas.push("a more varied sample");
  }
  return `Try ${listOf(ideas, "or")}.`;
}

function piecesOf({ source, weights }: Model): string {
  return countOf(weights.length, source === "sample" ? "pattern" : "tile");
}
