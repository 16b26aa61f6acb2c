import { InputError, type OptionPath } from "../../core/errors.ts";
import { listOf } from "../../core/words.ts";
import { setOf } from "./bits.ts";
import type { Demand } from "./constraint.ts";
import { noSolution, optionsOf } from "./failures.ts";
import type { Limit, Limiter } from "./limiter.ts";
import type { Puzzle } from "./puzzle.ts";
import { startWave } from "./start.ts";

/** A demand in the solver's terms. */
interface Rule {
  label: string;
  option?: OptionPath;
  limits(): Iterable<Limit>;
}

/** A clash of more demands than this is told by its first few. */
const MOST_BLAMED = 4;

/** Starts a wave that meets the demands, or throws an error that names the ones that clash. */
export function impose(puzzle: Puzzle, demands: readonly Demand[], limiter: Limiter): void {
  const rules: Rule[] = demands.map(({ cells, items, label, option }) => ({
    label,
    option,
    *limits(): Iterable<Limit> {
      for (const cell of cells) yield limiter(cell, items);
    },
  }));
  if (puzzle.model.ground !== undefined) rules.unshift(groundRule(puzzle, puzzle.model.ground));
  const broken = firstBroken(puzzle, rules);
  if (broken) throw clashError(puzzle, clashOf(puzzle, rules, broken));
}

function groundRule({ model, lattice }: Puzzle, ground: number): Rule {
  const bottom = setOf(model.weights.length, (pattern) => pattern === ground);
  const above = setOf(model.weights.length, (pattern) => pattern !== ground);
  return {
    label: "the ground along the bottom row",
    option: ["ground"],
    *limits(): Iterable<Limit> {
      for (let slot = 0; slot < lattice.count; slot++) {
        yield [slot, slot < lattice.count - lattice.width ? above : bottom];
      }
    },
  };
}

/** Applies the rules in turn to a fresh wave, and stops at the first that cannot hold. */
function firstBroken(puzzle: Puzzle, rules: readonly Rule[]): Rule | undefined {
  const { wave } = puzzle;
  if (!startWave(puzzle)) throw noSolution(puzzle);
  return rules.find((rule) => {
    for (const [slot, set] of rule.limits()) wave.keep(slot, set);
    return !wave.settle(true);
  });
}

/** Moves each rule that breaks to the front, until those in front break each other unaided. */
function clashOf(puzzle: Puzzle, rules: readonly Rule[], broken: Rule): Rule[] {
  const clash = [broken];
  while (clash.length <= MOST_BLAMED) {
    const next = firstBroken(puzzle, [...clash, ...rules])!;
    if (clash.includes(next)) break;
    clash.push(next);
  }
  return clash;
}

function clashError({ model }: Puzzle, [first, ...others]: Rule[]): InputError {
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
