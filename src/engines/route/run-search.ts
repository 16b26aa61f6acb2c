// Routes on a map whose steps are four-way and all cost the same, found by runs and not by cells.
//
// A route loses nothing by crossing each portal at the column nearest to where it already is. So
// each way into a run is one entry: a column, and the steps taken to reach it. The shortest way to
// any cell of the run then leads along it from one of its entries.
import { clamp } from "../../core/math.ts";
import { doubled } from "./bucket-queue.ts";
import type { StepGraph } from "./graph.ts";
import { NONE, RunGraph } from "./run-graph.ts";
import { TautRoute } from "./taut-route.ts";

/** More steps than any route takes. */
const TOO_FAR = 1 << 29;

// An entry is where its record starts in one array, and these are the record's fields. It is on two
// lists: that of its run's entries, and that of the entries that wait with the same detour.
const RUN = 0, PREVIOUS_RUN = 1, COLUMN = 2, STEPS = 3;
const NEXT_IN_RUN = 4, NEXT_WAITING = 5, FIELDS = 6;

export class RunSearch {
  readonly #width: number;
  readonly #runs: RunGraph;
  readonly #route: TautRoute;
  #entries = new Int32Array(256 * FIELDS);
  #lastEntry = NONE;
  readonly #firstEntryByRun: Int32Array;
  /** A detour is a count of steps that lead away from the target. The least is searched first. */
  readonly #firstWaitingByDetour: Int32Array;

  /** Empty until prepared: see `findDeadEnds`. */
  #exitByRun: Int32Array = new Int32Array();
  /** 1 for the runs in dead ends, but for those on the way out from a route's two ends. */
  readonly #isClosed: Uint8Array;

  constructor(graph: StepGraph) {
    const cells = graph.width * graph.height;
    this.#width = graph.width;
    this.#runs = new RunGraph(graph);
    this.#route = new TautRoute(graph);
    this.#firstEntryByRun = new Int32Array(cells + 1);
    this.#firstWaitingByDetour = new Int32Array(cells);
    this.#isClosed = new Uint8Array(cells + 1);
  }

  prepare(): void {
    this.#exitByRun = this.#runs.findDeadEnds();
    this.#isClosed.set(this.#exitByRun.map((exit) => Number(exit !== NONE)));
  }

  forgetMap(): void {
    this.#runs.clear();
    this.#isClosed.fill(0, 0, this.#exitByRun.length);
    this.#exitByRun = new Int32Array();
  }

  find(start: number, goal: number): Int32Array | undefined {
    // On open ground a route often needs no step away from the goal, and so needs no search.
    if (this.#pickPortals(start, goal)) return this.#route.cellsBetween(start, goal);
    this.#setWayOut(start, 0);
    this.#setWayOut(goal, 0);
    const steps = this.#countSteps(goal, start);
    this.#setWayOut(start, 1);
    this.#setWayOut(goal, 1);
    if (steps === TOO_FAR) return undefined;
    this.#pickPortals(start, goal, steps);
    return this.#route.cellsBetween(start, goal);
  }

  /** A* over entries. It goes on until it has those of every shortest route. */
  #countSteps(source: number, target: number): number {
    const runs = this.#runs, { rows, portalEnds, nextRuns, portalLefts, portalRights } = runs;
    const isClosed = this.#isClosed, firstWaiting = this.#firstWaitingByDetour;
    const sourceRun = runs.runAt(source), sourceX = source % this.#width;
    const targetRun = runs.runAt(target), targetX = target % this.#width, targetY = rows[targetRun];
    const beeline = Math.abs(sourceX - targetX) + Math.abs(rows[sourceRun] - targetY);
    this.#clearEntries();
    this.#enter(sourceRun, NONE, sourceX, 0, 0);
    let fewest = TOO_FAR, detour = 0, longestDetour = 0;
    for (let entry = NONE;; entry = this.#entries[entry + NEXT_WAITING]) {
      if (entry === NONE) {
        // Taking a whole list at a time sweeps row by row, so few entries are bettered too late.
        while (firstWaiting[detour] === NONE && detour < longestDetour) detour++;
        entry = firstWaiting[detour];
        if (entry === NONE || beeline + 2 * detour > fewest) break;
        firstWaiting[detour] = NONE;
      }
      const entries = this.#entries;
      const run = entries[entry + RUN], previousRun = entries[entry + PREVIOUS_RUN];
      const x = entries[entry + COLUMN], steps = entries[entry + STEPS];
      if (steps === TOO_FAR) continue;
      if (run === targetRun) fewest = this.#stepsTo(run, targetX);
      for (let portal = runs.firstPortal(run); portal < portalEnds[run]; portal++) {
        const next = nextRuns[portal];
        if (next === previousRun || isClosed[next] === 1) continue;
        const nextX = clamp(x, portalLefts[portal], portalRights[portal]);
        const nextSteps = steps + Math.abs(nextX - x) + 1;
        if (this.#stepsTo(next, nextX) <= nextSteps) continue;
        const stepsLeft = Math.abs(nextX - targetX) + Math.abs(rows[next] - targetY);
        const nextDetour = (nextSteps + stepsLeft - beeline) >> 1;
        this.#enter(next, run, nextX, nextSteps, nextDetour);
        if (nextDetour > longestDetour) longestDetour = nextDetour;
      }
    }
    firstWaiting.fill(NONE, detour, longestDetour + 1);
    return fewest;
  }

  /**
   * Gives the route its portals. So that only the map sways the choice, each is the nearest to the
   * beeline of all that lead on by a shortest route. `steps` comes from a search from the goal.
   * Without it, every step must lead towards the goal, and the result is false if none does.
   */
  #pickPortals(start: number, goal: number, steps?: number): boolean {
    const runs = this.#runs, { rows, portalEnds, nextRuns, portalLefts, portalRights } = runs;
    const startRun = runs.runAt(start), startX = start % this.#width, startY = rows[startRun];
    const goalRun = runs.runAt(goal), goalX = goal % this.#width, goalY = rows[goalRun];
    const slope = (goalX - startX) / (goalY - startY || 1);
    let stepsLeft = steps ?? Math.abs(goalX - startX) + Math.abs(goalY - startY);
    this.#route.clear();
    for (let run = startRun, previousRun = NONE, x = startX; run !== goalRun;) {
      let best = NONE, bestX = x, leastDrift = Infinity;
      for (let portal = runs.firstPortal(run); portal < portalEnds[run]; portal++) {
        const next = nextRuns[portal], left = portalLefts[portal], right = portalRights[portal];
        if (next === previousRun) continue;
        const nextX = clamp(x, left, right);
        const stepsAfter = steps === undefined
          ? Math.abs(goalX - nextX) + Math.abs(goalY - rows[next])
          : this.#stepsTo(next, nextX);
        if (Math.abs(nextX - x) + 1 + stepsAfter !== stepsLeft) continue;
        const beelineX = startX + slope * ((rows[run] + rows[next]) / 2 - startY);
        const drift = Math.max(left - beelineX, beelineX - right);
        if (drift >= leastDrift) continue;
        best = portal;
        bestX = nextX;
        leastDrift = drift;
      }
      if (best === NONE) return false;
      stepsLeft -= Math.abs(bestX - x) + 1;
      previousRun = run;
      run = nextRuns[best];
      x = bestX;
      this.#route.addPortal(rows[run], portalLefts[best], portalRights[best]);
    }
    return true;
  }

  /** The fewest steps found so far to column `x` of a run. */
  #stepsTo(run: number, x: number): number {
    const entries = this.#entries;
    let fewest = TOO_FAR, entry = this.#firstEntryByRun[run];
    for (; entry !== NONE; entry = entries[entry + NEXT_IN_RUN]) {
      fewest = Math.min(fewest, entries[entry + STEPS] + Math.abs(x - entries[entry + COLUMN]));
    }
    return fewest;
  }

  #enter(run: number, previousRun: number, x: number, steps: number, detour: number): void {
    this.#dropBeatenEntries(run, x, steps);
    const entry = this.#lastEntry += FIELDS;
    if (entry === this.#entries.length) this.#entries = new Int32Array(doubled(this.#entries));
    const entries = this.#entries;
    entries[entry + RUN] = run;
    entries[entry + PREVIOUS_RUN] = previousRun;
    entries[entry + COLUMN] = x;
    entries[entry + STEPS] = steps;
    entries[entry + NEXT_IN_RUN] = this.#firstEntryByRun[run];
    entries[entry + NEXT_WAITING] = this.#firstWaitingByDetour[detour];
    this.#firstEntryByRun[run] = this.#firstWaitingByDetour[detour] = entry;
  }

  /** Drops the newest entries of a run that a new one would beat or equal at every column. */
  #dropBeatenEntries(run: number, x: number, steps: number): void {
    const entries = this.#entries;
    let entry = this.#firstEntryByRun[run];
    while (
      entry !== NONE && steps + Math.abs(x - entries[entry + COLUMN]) <= entries[entry + STEPS]
    ) {
      entries[entry + STEPS] = TOO_FAR;
      entry = entries[entry + NEXT_IN_RUN];
    }
    this.#firstEntryByRun[run] = entry;
  }

  #clearEntries(): void {
    for (; this.#lastEntry !== NONE; this.#lastEntry -= FIELDS) {
      this.#firstEntryByRun[this.#entries[this.#lastEntry + RUN]] = NONE;
    }
  }

  /** Opens or closes the runs that lead from `cell` out of its dead end. */
  #setWayOut(cell: number, isClosed: 0 | 1): void {
    const exitByRun = this.#exitByRun;
    if (exitByRun.length === 0) return;
    let run = this.#runs.runAt(cell);
    for (; exitByRun[run] !== NONE && this.#isClosed[run] !== isClosed; run = exitByRun[run]) {
      this.#isClosed[run] = isClosed;
    }
  }
}
