// One game of a maze: the walk, with its clock, its undo, and its place in the tab's storage.
import { countOf } from "../../core/words.ts";
import { tryStorage } from "../dom.ts";
import { MazeWalk, type WalkState } from "./walk.ts";
import type { Waypoints } from "./waypoints.ts";

const MOST_UNDOS = 100;

interface Moment extends WalkState {
  /** From the first step to the latest. */
  milliseconds: number;
}

export class Game {
  readonly walk: MazeWalk;
  #milliseconds = 0;
  /** The time of the last move, if there has been one since this page was opened. */
  #movedAt: number | undefined;
  /** The game as the last finished move left it, and as it was before each move. */
  #settled: Moment;
  readonly #earlier: Moment[] = [];

  /** It carries on from whatever is stored under `key`. */
  constructor(private readonly maze: Waypoints, private readonly key: string) {
    this.walk = new MazeWalk(maze);
    const stored = tryStorage(() => JSON.parse(sessionStorage.getItem(key)!));
    if (stored) this.#resume(stored);
    this.#settled = this.#moment();
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  get result(): string {
    const { steps } = this.walk, fewest = this.maze.solution.length - 1;
    const seconds = Math.round(this.#milliseconds / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    return steps <= fewest
      ? `Solved in ${time}, without one wrong step!`
      : `Solved in ${time} and ${countOf(steps, "step")}. It can be done in ${fewest}.`;
  }

  /** A move, or a part of one such as a drag. */
  advance(move: (walk: MazeWalk) => void): void {
    if (this.walk.isFinished) return;
    const now = performance.now();
    if (this.walk.steps > 0) this.#milliseconds += now - (this.#movedAt ?? now);
    this.#movedAt = now;
    move(this.walk);
  }

  /** What has happened since the last call becomes one move to undo. */
  endMove(): void {
    const before = this.#settled, { head, steps } = this.walk;
    if (head === before.trail.at(-1) && steps === before.steps) return;
    if (this.#earlier.push(before) > MOST_UNDOS) this.#earlier.shift();
    this.#save();
  }

  undo(): void {
    if (this.canUndo) this.#resume(this.#earlier.pop()!);
    this.#save();
  }

  restart(): void {
    this.#resume({ ...new MazeWalk(this.maze).progress, milliseconds: 0 });
    this.endMove();
  }

  #moment(): Moment {
    return { ...this.walk.progress, milliseconds: this.#milliseconds };
  }

  #resume(moment: Moment): void {
    this.walk.resume(moment);
    this.#milliseconds = this.walk.steps > 0 ? moment.milliseconds : 0;
  }

  #save(): void {
    this.#settled = this.#moment();
    tryStorage(() => sessionStorage.setItem(this.key, JSON.stringify(this.#settled)));
  }
}
