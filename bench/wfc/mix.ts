// Whether our maps have the same mix of patterns as the npm peer's.
import { countWindows } from "../../tests/checkers/wfc.ts";
import { type Case, solve } from "../../tests/support/wfc-corpus.ts";
import { npmPeer } from "./npm.ts";
import { printRow, seedOf, workOf } from "./versus.ts";

type Counts = Map<string, number>;

const MAPS = 5, ATTEMPTS = 15;
/** Larger cases are compared at a smaller size, as are those that the peer cannot finish. */
const MOST_WORK = 300_000;

/** The mean distance from our maps to the peer's, over the mean distance between the peer's. */
export function mixRatio(task: Case): number {
  const theirs = workOf(task) <= MOST_WORK ? peerMaps(task) : [];
  if (theirs.length < MAPS) return mixRatio({ ...task, size: 2 * Math.floor(task.size / 3) });
  const ours = theirs.map((_, round) => countsOf(task, solve(task, seedOf(round))));
  const own = mean(theirs.flatMap((a, index) => theirs.slice(0, index).map((b) => distance(a, b))));
  const across = mean(theirs.flatMap((a) => ours.map((b) => distance(a, b))));
  // Some cases, such as Chess, allow only one mix.
  const ratio = across === 0 ? 0 : across / own;
  printRow(task.title, task.size, own.toFixed(3), across.toFixed(3), ratio.toFixed(2));
  return ratio;
}

function peerMaps(task: Case): Counts[] {
  const maps: Counts[] = [];
  for (let round = 0; round < ATTEMPTS && maps.length < MAPS; round++) {
    const { cells } = npmPeer.attempt(task, seedOf(round));
    if (cells) maps.push(countsOf(task, cells));
  }
  return maps;
}

function countsOf(task: Case, cells: number[]): Counts {
  const n = "sample" in task ? task.learning.n : 1;
  return countWindows({ width: task.size, height: task.size, cells }, n, task.wrap);
}

/** The share of one map's windows that would have to change to give it the other's mix. */
function distance(a: Counts, b: Counts): number {
  let all = 0, surplus = 0;
  for (const [window, count] of a) {
    all += count;
    surplus += Math.max(0, count - (b.get(window) ?? 0));
  }
  return surplus / all;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}
