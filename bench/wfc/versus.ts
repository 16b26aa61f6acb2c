import { clamp } from "../../src/core/math.ts";
import { type Case, check, solve } from "../../tests/support/wfc-corpus.ts";
import { race } from "../race.ts";
import type { Peer } from "./peer.ts";

/** The smallest cases need this many rounds, or one garbage collection would decide their figure. */
const MOST_ROUNDS = 300;

/** Cells times patterns, which a peer's time and memory follow. */
export function workOf({ size, counts }: Case): number {
  return size * size * counts.patterns;
}

/** Seeds far apart, since a simple generator starts alike from seeds that are close. */
export function seedOf(round: number): number {
  return 1_234_567 + 7_919 * round;
}

/**
 * Races a peer on each case, for as many rounds as make about `work`, and returns how many times
 * faster we are per finished map. Cases that the peer finishes under half the time are left out.
 */
export async function versus(peer: Peer, tasks: Case[], work: number): Promise<number[]> {
  const ratios: number[] = [];
  printRow("case", "size", "patterns", "ours ms", "peer ms", "finished", "ratio");
  for (const task of tasks) {
    const maps: { ours?: number[]; theirs?: number[] } = {};
    const { ours, theirs } = await race({
      ours: (round) => void (maps.ours = solve(task, seedOf(round))),
      async theirs(round) {
        const { milliseconds, cells } = await peer.attempt(task, seedOf(round));
        maps.theirs ??= cells;
        return { milliseconds, finished: cells !== undefined };
      },
    }, clamp(Math.round(work / workOf(task)), 2, MOST_ROUNDS));
    check(task, maps.ours!);
    if (maps.theirs) check(task, maps.theirs);
    const ratio = theirs.milliseconds / ours.milliseconds, counts = theirs.finishedShare >= 0.5;
    if (counts) ratios.push(ratio);
    printRow(
      task.title,
      task.size,
      task.counts.patterns,
      ours.milliseconds.toFixed(2),
      theirs.milliseconds.toFixed(2),
      `${Math.round(100 * theirs.finishedShare)}%`,
      counts ? ratio.toFixed(1) : "left out",
    );
  }
  return ratios;
}

export function printRow(title: string, ...fields: (string | number)[]): void {
  console.log(title.padEnd(24) + fields.map((field) => String(field).padStart(10)).join(""));
}
