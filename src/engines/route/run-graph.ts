// A map of four-way steps as runs and portals. A run is a stretch of one row with nothing in the
// way, and a portal is a stretch of a run from which steps lead into one other run:
//
//     # a a a a a a a #      Run a has two portals: one of two cells into run b,
//     # b b # # c c c c      and one of three cells into run c.
//
// An open map has many times fewer runs than cells. They are numbered as a search comes to them,
// so that a short route never pays for the whole map.
import { EAST, NORTH, SOUTH, WEST } from "../../grid/directions.ts";
import type { StepGraph } from "./graph.ts";

/** Runs and portals are numbered from 1, so that fresh memory holds none and need not be filled. */
export const NONE = 0;

export class RunGraph {
  // By run: its row, its first and last columns, and its portals once they have been listed.
  readonly rows: Int32Array;
  readonly #lefts: Int32Array;
  readonly #rights: Int32Array;
  readonly #firstPortals: Int32Array;
  readonly portalEnds: Int32Array;
  #runEnd = 1;

  // By portal: the run that it leads into, and its first and last columns.
  readonly nextRuns: Int32Array;
  readonly portalLefts: Int32Array;
  readonly portalRights: Int32Array;
  #portalEnd = 1;

  readonly #runByCell: Int32Array;

  constructor(readonly graph: StepGraph) {
    // There is room for the worst case, which costs nothing until it is written to.
    const mostRuns = graph.width * graph.height + 1;
    this.#runByCell = new Int32Array(mostRuns);
    this.rows = new Int32Array(mostRuns);
    this.#lefts = new Int32Array(mostRuns);
    this.#rights = new Int32Array(mostRuns);
    this.#firstPortals = new Int32Array(mostRuns);
    this.portalEnds = new Int32Array(mostRuns);
    this.nextRuns = new Int32Array(2 * mostRuns);
    this.portalLefts = new Int32Array(2 * mostRuns);
    this.portalRights = new Int32Array(2 * mostRuns);
  }

  /** The run that holds an open cell. */
  runAt(cell: number): number {
    return this.#runByCell[cell] || this.#addRun(cell);
  }

  /** A run's portals are numbered from this up to its `portalEnds`, which this sets. */
  firstPortal(run: number): number {
    return this.#firstPortals[run] || this.#listPortals(run);
  }

  /**
   * For each run in a dead end, the next run on the way out; `NONE` for the rest. A run is in a
   * dead end if all its portals but one lead further into dead ends.
   */
  findDeadEnds(): Int32Array {
    for (let y = 0; y < this.graph.height; y++) this.#addRow(y);
    const { nextRuns, portalEnds } = this, exitByRun = new Int32Array(this.#runEnd);
    const portalsLeft = exitByRun.map((_, run) => portalEnds[run] - this.#firstPortals[run]);
    for (let tip = 1; tip < exitByRun.length; tip++) {
      for (let run = tip; portalsLeft[run] === 1; run = exitByRun[run]) {
        let portal = this.#firstPortals[run];
        while (exitByRun[nextRuns[portal]] !== NONE) portal++;
        exitByRun[run] = nextRuns[portal];
        portalsLeft[run] = 0;
        portalsLeft[nextRuns[portal]]--;
      }
    }
    return exitByRun;
  }

  /** For when the map has changed. */
  clear(): void {
    for (let run = 1; run < this.#runEnd; run++) this.#label(run, NONE);
    this.#runEnd = this.#portalEnd = 1;
  }

  #addRow(y: number): void {
    const { graph } = this;
    for (let x = 0; x < graph.width; x++) {
      if (!graph.isOpen(y * graph.width + x)) continue;
      const run = this.runAt(y * graph.width + x);
      this.firstPortal(run);
      x = this.#rights[run];
    }
  }

  #addRun(cell: number): number {
    const { graph } = this, y = (cell / graph.width) | 0, run = this.#runEnd++;
    let first = cell, last = cell;
    while (graph.canStep(first, WEST)) first--;
    while (graph.canStep(last, EAST)) last++;
    this.rows[run] = y;
    this.#lefts[run] = first - y * graph.width;
    this.#rights[run] = last - y * graph.width;
    this.#firstPortals[run] = NONE;
    this.#label(run, run);
    return run;
  }

  #label(run: number, label: number): void {
    const rowStart = this.rows[run] * this.graph.width;
    this.#runByCell.fill(label, rowStart + this.#lefts[run], rowStart + this.#rights[run] + 1);
  }

  #listPortals(run: number): number {
    const first = this.#firstPortals[run] = this.#portalEnd;
    this.#addPortals(run, NORTH);
    this.#addPortals(run, SOUTH);
    this.portalEnds[run] = this.#portalEnd;
    return first;
  }

  #addPortals(run: number, direction: number): void {
    const { graph } = this, rowStart = this.rows[run] * graph.width;
    for (let x = this.#lefts[run], right = this.#rights[run]; x <= right; x++) {
      if (!graph.canStep(rowStart + x, direction)) continue;
      const next = this.runAt(rowStart + x + graph.offsetByDirection[direction]);
      const portal = this.#portalEnd++, farthest = Math.min(right, this.#rights[next]);
      this.nextRuns[portal] = next;
      this.portalLefts[portal] = x;
      while (x < farthest && graph.canStep(rowStart + x + 1, direction)) x++;
      this.portalRights[portal] = x;
    }
  }
}
