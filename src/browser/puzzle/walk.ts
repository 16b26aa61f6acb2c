import { OUTWARD } from "../../grid/directions.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { Waypoints } from "./waypoints.ts";

/** How far a step may lead away from the pointer: enough for a wiggle, but not to round a wall. */
const SLACK = 0.2;
/** The most steps for one move of the pointer, so that a tap on the exit does not solve the maze. */
const MOST_STEPS = 16;
/** A key takes a way that lies within about 70° of its direction. */
const LEAST_COSINE = 0.35;

export type WalkState = Pick<MazeWalk, "trail" | "steps">;

/** A player's way through a maze. */
export class MazeWalk {
  /** The waypoints from the entrance to the player, with whatever was retraced left out. */
  trail: number[];
  /** Every step forwards, the wrong ones too. */
  steps = 0;

  constructor(private readonly maze: Waypoints) {
    this.trail = [maze.entrance];
  }

  get head(): number {
    return this.trail[this.trail.length - 1];
  }

  get isFinished(): boolean {
    return this.head === this.maze.exit;
  }

  get progress(): WalkState {
    return { trail: [...this.trail], steps: this.steps };
  }

  /** Takes up an earlier walk, unless it was through another maze. */
  resume({ trail, steps }: WalkState): void {
    const isOpen = (waypoint: number, step: number): boolean =>
      step === 0
        ? waypoint === this.maze.entrance
        : this.maze.waysFrom(trail[step - 1]).includes(waypoint);
    if (trail.length > 0 && trail.every(isOpen)) [this.trail, this.steps] = [[...trail], steps];
  }

  /**
   * Goes as near to `target` as it can without first going further away. If that would leave it
   * further off than `reach`, it stays where it is and returns false.
   */
  approach(target: Point, reach: number = Infinity): boolean {
    let least = this.#distance(this.head, target), best: number[] = [];
    const tried = [{ way: best, end: this.head, nearest: least }], seen = new Set([this.head]);
    for (const { way, end, nearest } of tried) {
      for (const next of way.length < MOST_STEPS ? this.maze.waysFrom(end) : []) {
        const away = this.#distance(next, target), onward = [...way, next];
        if (seen.has(next) || away > nearest + SLACK) continue;
        seen.add(next);
        tried.push({ way: onward, end: next, nearest: Math.min(nearest, away) });
        if (away < least) [best, least] = [onward, away];
      }
    }
    if (least > reach) return false;
    for (const waypoint of best) this.#stepTo(waypoint);
    return true;
  }

  /** Goes in a direction (of length 1) until a wall or a fork. */
  run(direction: Point): void {
    let previous = -1;
    do {
      const from = this.head, ways = this.maze.waysFrom(from).filter((way) => way !== previous);
      const next = ways[chooseHeading(direction, ways.map((way) => this.#headingTo(way)))];
      if (next === undefined) return;
      previous = from;
      this.#stepTo(next);
    } while (!this.isFinished && !this.#isAtFork());
  }

  backToFork(): void {
    while (this.trail.length > 1) {
      this.trail.pop();
      if (this.#isAtFork()) return;
    }
  }

  /** Cuts the trail back to where it last passes within `reach` of `point`; false if it does not. */
  backTo(point: Point, reach: number = 0.5): boolean {
    const index = this.trail.findLastIndex((waypoint) => this.#distance(waypoint, point) <= reach);
    if (index !== -1) this.trail.length = index + 1;
    return index !== -1;
  }

  #distance(waypoint: number, point: Point): number {
    return distanceBetween(this.maze.pointOf(waypoint), point);
  }

  #headingTo(waypoint: number): Point {
    const from = this.maze.pointOf(this.head), [x, y] = this.maze.pointOf(waypoint);
    const length = this.#distance(waypoint, from);
    return [(x - from[0]) / length, (y - from[1]) / length];
  }

  #isAtFork(): boolean {
    return this.maze.waysFrom(this.head).length > (this.head === this.maze.entrance ? 1 : 2);
  }

  #stepTo(waypoint: number): void {
    if (this.isFinished) return;
    const index = this.trail.lastIndexOf(waypoint);
    if (index !== -1) this.trail.length = index + 1;
    else {
      this.trail.push(waypoint);
      this.steps++;
    }
  }
}

/** The index of the heading that a key's direction chooses, or -1. All have length 1. */
function chooseHeading(direction: Point, headings: readonly Point[]): number {
  // Two ways may be nearest to the same arrow key, so each way is first given an arrow of its own.
  const arrow = OUTWARD.findIndex((arrow) => cosine(arrow, direction) > 0.99);
  const assigned = assignKeys(OUTWARD, headings).choices[arrow] ?? -1;
  return assigned === -1 ? assignKeys([direction], headings).choices[0] : assigned;
}

/** Gives each key a heading of its own, or -1, so that as many fit as well as they can. */
function assignKeys(
  [key, ...others]: readonly Point[],
  headings: readonly Point[],
  taken: readonly number[] = [],
): { choices: readonly number[]; score: number } {
  if (key === undefined) return { choices: taken, score: 0 };
  let best = assignKeys(others, headings, [...taken, -1]);
  headings.forEach((heading, index) => {
    const fit = cosine(key, heading);
    if (fit < LEAST_COSINE || taken.includes(index)) return;
    const { choices, score } = assignKeys(others, headings, [...taken, index]);
    if (score + 1 + fit > best.score) best = { choices, score: score + 1 + fit };
  });
  return best;
}

function cosine(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1];
}
