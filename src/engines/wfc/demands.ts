// Applying the constraints' demands to a fresh wave, and explaining why there is no map when they
// clash or the search gives up.
import { InputError, type OptionPath } from "../../core/errors.ts";
import { countOf, listOf } from "../../core/words.ts";
import { formatPoint, type Point, pointOf, type Size } from "../../grid/grid.ts";
import type { Demand } from "./constraints.ts";
import { setOf } from "./domains.ts";
import { describePatterns } from "./model.ts";
import type { DeadEnd } from "./solver.ts";
import type { Restriction, Wave } from "./wave.ts";

/** A demand in the solver's terms. */
interface Rule {
  label: string;
  option?: OptionPath;
  restrictions(): Iterable<Restriction>;
}

/** A clash of more demands than this is told by its first few. */
const MOST_BLAMED = 4;
/** A demand this many cells from a dead end, or fewer, is its likely cause. */
const NEAR = 8;

/** Starts a wave that meets the demands, or throws an error that names the ones that clash. */
export function imposeDemands(wave: Wave, demands: readonly Demand[]): void {
  const rules: Rule[] = demands.map(({ cells, items, label, option }) => ({
    label,
    option,
    *restrictions(): Iterable<Restriction> {
      for (const cell of cells) yield wave.restrictionFor(cell, items);
    },
  }));
  if (wave.model.rows) rules.unshift(sideViewRule(wave, wave.model.rows));
  const broken = firstBroken(wave, rules);
  if (broken) throw clashError(wave, clashOf(wave, rules, broken));
}

/** The map's top and bottom are the sample's, and no ground lies above the sky in between. */
function sideViewRule({ model, slots }: Wave, rows: number[][]): Rule {
  const [top, bottom, between] = [rows[0], rows[rows.length - 1], rows.flat()].map((patterns) => {
    const listed = new Set(patterns);
    return setOf(model.weights.length, (pattern) => listed.has(pattern));
  });
  const lastRow = slots.map.height - model.n;
  return {
    label: "the side view's ground and sky",
    option: ["ground"],
    *restrictions(): Iterable<Restriction> {
      for (let y = 0; y <= lastRow; y++) {
        const set = y === lastRow ? bottom : y === 0 ? top : between;
        for (let x = 0; x < slots.width; x++) yield [y * slots.width + x, set];
      }
    },
  };
}

/** Applies the rules in turn to a fresh wave, and stops at the first that cannot hold. */
function firstBroken(wave: Wave, rules: readonly Rule[]): Rule | undefined {
  if (!wave.start()) throw noSolutionError(wave);
  return rules.find((rule) => {
    for (const [slot, set] of rule.restrictions()) wave.restrict(slot, set);
    return !wave.propagate(true);
  });
}

/**
 * A few rules that cannot hold together. Each rule that breaks is applied first the next time,
 * until one of those breaks before any other rule is reached.
 */
function clashOf(wave: Wave, rules: readonly Rule[], broken: Rule): Rule[] {
  const clash = [broken];
  while (clash.length <= MOST_BLAMED) {
    const next = firstBroken(wave, [...clash, ...rules])!;
    if (clash.includes(next)) break;
    clash.push(next);
  }
  return clash;
}

function clashError({ model }: Wave, [first, ...others]: Rule[]): InputError {
  if (others.length === 0) {
    return new InputError(
      `${first.label} cannot hold: nothing in the ${model.source} can lie there and fit its ` +
        `neighbours. Change or remove it, or add what it needs to the ${model.source}.`,
      { option: first.option },
    );
  }
  const labels = others.map(({ label }, index) => index < MOST_BLAMED - 1 ? label : "others");
  return new InputError(
    `${first.label} clashes with ${listOf(labels, "and")}: the ${model.source} has no way to ` +
      "get from one to the other in that space. Move them apart, or remove one.",
    { option: first.option, others: optionsOf(others) },
  );
}

function noSolutionError(wave: Wave): InputError {
  const { model, slots: { map, wraps } } = wave;
  return new InputError(
    `there is no solution: the ${model.source}'s ${describePatterns(model)} cannot fill a map of ` +
      `${map.width}x${map.height}${wraps ? " that wraps" : ""}, whatever the seed. ` +
      advice(wave),
  );
}

/** What to tell the author when a search gives up: where, why, and what to try. */
export function deadEndError(wave: Wave, deadEnd: DeadEnd, demands: readonly Demand[]): InputError {
  if (deadEnd.isProven && demands.length === 0) return noSolutionError(wave);
  const { model, slots } = wave;
  const at = pointOf(slots, deadEnd.slot);
  const verdict = deadEnd.isProven
    ? "there is no solution"
    : `no solution was found in ${countOf(deadEnd.steps, "step")}`;
  const problem = `${verdict}: none of the ${model.source}'s ${describePatterns(model)} fits at ` +
    `${formatPoint(at)}, however the cells around it are redrawn.`;
  const near = demands.filter(({ cells }) => comesNear(slots.map, cells, at)).slice(0, 3);
  if (near.length === 0) return new InputError(`${problem} ${advice(wave)}`);
  return new InputError(
    `${problem} Try moving or removing ${listOf(near.map(({ label }) => label), "or")}.`,
    { option: near[0].option, others: optionsOf(near.slice(1)) },
  );
}

function optionsOf(causes: readonly { option?: OptionPath }[]): OptionPath[] {
  return causes.flatMap(({ option }) => option ? [option] : []);
}

function comesNear(map: Size, cells: Iterable<number>, [x, y]: Point): boolean {
  for (const cell of cells) {
    const point = pointOf(map, cell);
    if (Math.abs(point[0] - x) <= NEAR && Math.abs(point[1] - y) <= NEAR) return true;
  }
  return false;
}

function advice({ model, slots }: Wave): string {
  const ideas = slots.wraps ? ["a size one cell larger or smaller", "turning wrap off"] : [];
  if (model.source === "tileset") {
    ideas.push("adding tiles for the edges that have no partner");
  } else {
    if (!model.sampleWrap) ideas.push("setting sampleWrap");
    if (model.n > 2) ideas.push("a lower n");
    ideas.push("a more varied sample");
  }
  return `Try ${listOf(ideas, "or")}.`;
}
