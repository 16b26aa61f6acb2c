import type { Point } from "../../grid/grid.ts";
import type { Field } from "./field.ts";
import { steer } from "./steer.ts";

/** How far a step may lead away from the pointer: enough for a wiggle, but not to round a wall. */
const SLACK = 0.2;
/** The most steps for one move of the pointer, so that a tap on the exit does not solve the maze. */
const MOST_STEPS = 16;

/** A player's progress through a maze. */
export class Walk {
  /** The waypoints from the entrance to the player, with whatever was retraced left out. */
  readonly trail: number[];
  /** Every step forwards, the wrong ones too. */
  steps = 0;

  constructor(private readonly field: Field) {
    this.trail = [field.entrance];
  }

  get head(): number {
    return this.trail[this.trail.length - 1];
  }

  get isFinished(): boolean {
    return this.head === this.field.exit;
  }

  /** Goes as near to `target` as it can without first going further away. */
  approach(target: Point): void {
    let least = this.#distance(this.head, target), best: number[] = [];
    const tried = [{ way: best, end: this.head, nearest: least }], seen = new Set([this.head]);
    for (const { way, end, nearest } of tried) {
      for (const next of way.length < MOST_STEPS ? this.field.waysFrom(end) : []) {
        const away = this.#distance(next, target), onward = [...way, next];
        if (seen.has(next) || away > nearest + SLACK) continue;
        seen.add(next);
        tried.push({ way: onward, end: next, nearest: Math.min(nearest, away) });
        if (away < least) [best, least] = [onward, away];
      }
    }
    for (const waypoint of best) this.#stepTo(waypoint);
  }

  /** Goes in a direction (of length 1) until a wall or a fork. */
  run(direction: Point): void {
    let previous = -1;
    do {
      const from = this.head, ways = this.field.waysFrom(from).filter((way) => way !== previous);
      const next = ways[steer(direction, ways.map((way) => this.#headingTo(way)))];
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

  /** Cuts the trail back to where it passes through `point`; false if it does not. */
  backTo(point: Point): boolean {
    const index = this.trail.findLastIndex((waypoint) => this.#distance(waypoint, point) <= 0.5);
    if (index !== -1) this.trail.length = index + 1;
    return index !== -1;
  }

  #distance(waypoint: number, [x, y]: Point): number {
    const point = this.field.pointOf(waypoint);
    return Math.hypot(point[0] - x, point[1] - y);
  }

  #headingTo(waypoint: number): Point {
    const from = this.field.pointOf(this.head), [x, y] = this.field.pointOf(waypoint);
    const length = this.#distance(waypoint, from);
    return [(x - from[0]) / length, (y - from[1]) / length];
  }

  #isAtFork(): boolean {
    return this.field.waysFrom(this.head).length > (this.head === this.field.entrance ? 1 : 2);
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
