// A map of four-way steps as runs and portals. A run is a stretch of one row with nothing in the
// way, and a portal is a stretch along which steps lead from one run to another:
//
//     # a a a a a a a #      Run a has two portals: one of two cells to run b,
//     # b b # # c c c c      and one of three cells to run c.
//
// An open map has many times fewer runs than cells.
import { SOUTH_BIT, WEST_BIT } from "../../grid/directions.ts";
import type { StepGraph } from "./graph.ts";

export const NONE = -1;

export class RunGraph {
  /** Of no meaning for a blocked cell. */
  readonly runByCell: Int32Array;
  readonly rowByRun: Int32Array;
  /** A run's portals are numbered from its own `firstPortal` up to the next run's. */
  readonly firstPortal: Int32Array;
  /** By portal, the run that it leads to, and its first and last columns. */
  readonly targets: Int32Array;
  readonly lefts: Int32Array;
  readonly rights: Int32Array;

  constructor(graph: StepGraph) {
    const { width, height } = graph, rows: number[] = [], ends: number[] = [];
    const runByCell = this.runByCell = new Int32Array(width * height);
    for (let y = 0; y < height; y++) scanRow(graph, y, runByCell, rows, ends);
    this.rowByRun = new Int32Array(rows);

    // Each run's count of portals becomes the end of its share, which then fills from the back.
    const firstPortal = this.firstPortal = new Int32Array(rows.length + 1);
    for (let index = 0; index < ends.length; index += 2) {
      firstPortal[runByCell[ends[index]]]++;
      firstPortal[runByCell[ends[index] + width]]++;
    }
    for (let run = 0; run < rows.length; run++) firstPortal[run + 1] += firstPortal[run];
    this.targets = new Int32Array(ends.length);
    this.lefts = new Int32Array(ends.length);
    this.rights = new Int32Array(ends.length);
    for (let index = 0; index < ends.length; index += 2) {
      const above = runByCell[ends[index]], below = runByCell[ends[index] + width];
      const left = ends[index] % width, right = ends[index + 1] % width;
      this.#addPortal(above, below, left, right);
      this.#addPortal(below, above, left, right);
    }
  }

  /**
   * For each run in a dead end, the next run on the way out; `NONE` for the rest. A run is in a dead
   * end if all its portals but one lead further into dead ends.
   */
  findDeadEnds(): Int32Array {
    const { firstPortal, targets } = this;
    const exitByRun = new Int32Array(this.rowByRun.length).fill(NONE);
    const portalsLeft = exitByRun.map((_, run) => firstPortal[run + 1] - firstPortal[run]);
    for (let tip = 0; tip < exitByRun.length; tip++) {
      for (let run = tip; portalsLeft[run] === 1; run = exitByRun[run]) {
        let portal = firstPortal[run];
        while (exitByRun[targets[portal]] !== NONE) portal++;
        exitByRun[run] = targets[portal];
        portalsLeft[run] = 0;
        portalsLeft[targets[portal]]--;
      }
    }
    return exitByRun;
  }

  #addPortal(from: number, to: number, left: number, right: number): void {
    const portal = --this.firstPortal[from];
    this.targets[portal] = to;
    this.lefts[portal] = left;
    this.rights[portal] = right;
  }
}

/** Adds to `rows` for each run, and to `ends` the first and last cells of each portal southwards. */
function scanRow(
  graph: StepGraph,
  y: number,
  runByCell: Int32Array,
  rows: number[],
  ends: number[],
): void {
  const { width } = graph;
  for (let cell = y * width; cell < (y + 1) * width; cell++) {
    const steps = graph.steps(cell);
    if (!(steps & WEST_BIT) && graph.isOpen(cell)) rows.push(y);
    runByCell[cell] = rows.length - 1;
    if (!(steps & SOUTH_BIT)) continue;
    const widensPortal = steps & graph.steps(cell + width) & WEST_BIT &&
      graph.steps(cell - 1) & SOUTH_BIT;
    if (widensPortal) ends[ends.length - 1] = cell;
    else ends.push(cell, cell);
  }
}
