// A* for maps whose steps are four-way and all cost the same. It visits runs, not cells.
//
// A route that enters a run at some column loses nothing by leaving at the nearest column of the
// next portal. So each way into a run is one entry: a column, and the steps taken to reach it. Any
// cell of the run is then reached by walking along from one of its entries.
import { clamp } from "../../core/math.ts";
import type { RouteSearch } from "./backtrace.ts";
import { BucketQueue } from "./bucket-queue.ts";
import type { StepGraph } from "./graph.ts";
import { NONE, RunGraph } from "./run-graph.ts";

/** More steps than any route takes. */
const TOO_FAR = 1 << 29;

export class RunSearch implements RouteSearch {
  readonly #width: number;
  readonly #stepPrice: number;
  readonly #runs: RunGraph;
  readonly #exitByRun: Int32Array;
  /** 1 for the runs in dead ends, but for those on the way out from the route's two ends. */
  readonly #isClosed: Uint8Array;
  readonly #queue = new BucketQueue(1);

  // An entry is an index into these four. Those of one run are a list.
  readonly #entryRuns: number[] = [];
  readonly #entryColumns: number[] = [];
  readonly #entrySteps: number[] = [];
  readonly #nextEntries: number[] = [];
  #entries = 0;
  readonly #firstEntryByRun: Int32Array;

  constructor(graph: StepGraph, stepPrice: number) {
    this.#width = graph.width;
    this.#stepPrice = stepPrice;
    this.#runs = new RunGraph(graph);
    this.#exitByRun = this.#runs.findDeadEnds();
    this.#isClosed = new Uint8Array(this.#exitByRun.map((exit) => Number(exit !== NONE)));
    this.#firstEntryByRun = new Int32Array(this.#exitByRun.length).fill(NONE);
  }

  run(start: number, goal: number): number {
    for (let entry = 0; entry < this.#entries; entry++) {
      this.#firstEntryByRun[this.#entryRuns[entry]] = NONE;
    }
    this.#entries = 0;
    this.#setWayOut(start, 0);
    this.#setWayOut(goal, 0);
    const steps = this.#countSteps(start, goal);
    this.#setWayOut(start, 1);
    this.#setWayOut(goal, 1);
    return steps === TOO_FAR ? Infinity : steps * this.#stepPrice;
  }

  priceBefore(cell: number, step: number, total: number): number {
    const price = this.#stepsTo(this.#runs.runByCell[cell], cell % this.#width) * this.#stepPrice;
    return price + step === total ? price : -1;
  }

  /** A* over entries. It goes on until it has them all for every cheapest route. */
  #countSteps(start: number, goal: number): number {
    const { runByCell, rowByRun, firstPortal, targets, lefts, rights } = this.#runs;
    const queue = this.#queue, isClosed = this.#isClosed, width = this.#width;
    const goalRun = runByCell[goal], goalX = goal % width, goalY = rowByRun[goalRun];
    queue.restart(this.#enter(runByCell[start], start % width, 0), 0);
    let fewest = TOO_FAR;
    for (let entry; (entry = queue.take(fewest)) !== -1;) {
      const run = this.#entryRuns[entry], x = this.#entryColumns[entry];
      const steps = this.#entrySteps[entry];
      if (run === goalRun) fewest = this.#stepsTo(run, goalX);
      for (let portal = firstPortal[run]; portal < firstPortal[run + 1]; portal++) {
        const next = targets[portal];
        if (isClosed[next] === 1) continue;
        const nextX = clamp(x, lefts[portal], rights[portal]);
        const nextSteps = steps + Math.abs(nextX - x) + 1;
        if (this.#stepsTo(next, nextX) <= nextSteps) continue;
        const key = nextSteps + Math.abs(nextX - goalX) + Math.abs(rowByRun[next] - goalY);
        queue.add(this.#enter(next, nextX, nextSteps), 0, key, false);
      }
    }
    return fewest;
  }

  /** The fewest steps found so far to column `x` of a run. */
  #stepsTo(run: number, x: number): number {
    let fewest = TOO_FAR;
    for (let entry = this.#firstEntryByRun[run]; entry !== NONE; entry = this.#nextEntries[entry]) {
      fewest = Math.min(fewest, this.#entrySteps[entry] + Math.abs(x - this.#entryColumns[entry]));
    }
    return fewest;
  }

  #enter(run: number, x: number, steps: number): number {
    const entry = this.#entries++;
    this.#entryRuns[entry] = run;
    this.#entryColumns[entry] = x;
    this.#entrySteps[entry] = steps;
    this.#nextEntries[entry] = this.#firstEntryByRun[run];
    return this.#firstEntryByRun[run] = entry;
  }

  #setWayOut(cell: number, isClosed: 0 | 1): void {
    const exitByRun = this.#exitByRun;
    for (let run = this.#runs.runByCell[cell]; exitByRun[run] !== NONE; run = exitByRun[run]) {
      this.#isClosed[run] = isClosed;
    }
  }
}
