import type { Point } from "../../core/grid.ts";
import type { Field } from "./field.ts";

/** How far a step may lead away from the pointer: enough for a wiggle, but not to round a wall. */
const SLACK = 0.2;
/** The most steps for one move of the pointer, so that a tap on the exit does not solve the maze. */
const MOST_STEPS = 16;
/** A key takes a way that lies within about 70° of its direction. */
const LEAST_COSINE = 0.35;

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

  distance(waypoint: number, [x, y]: Point): number {
    const point = this.field.pointOf(waypoint);
    return Math.hypot(point[0] - x, point[1] - y);
  }

  /** Goes as near to `target` as it can without first going further away. */
  approach(target: Point): void {
    const start = { way: [this.head], away: this.distance(this.head, target), least: Infinity };
    const tried = [start], seen = new Set(start.way);
    let best = start;
    for (const { way, away, least } of tried) {
      for (const next of this.field.waysFrom(way[way.length - 1])) {
        const further = {
          way: [...way, next],
          away: this.distance(next, target),
          least: Math.min(least, away),
        };
        if (seen.has(next) || way.length > MOST_STEPS || further.away > further.least + SLACK) {
          continue;
        }
        seen.add(next);
        tried.push(further);
        if (further.away < best.away) best = further;
      }
    }
    for (const waypoint of best.way.slice(1)) this.#stepTo(waypoint);
  }

  /** Goes in a direction (of length 1) until a wall or a fork. */
  run([dx, dy]: Point): void {
    const { field } = this;
    let previous = -1;
    do {
      const from = this.head, [x0, y0] = field.pointOf(from);
      let chosen = -1, best = LEAST_COSINE;
      for (const next of field.waysFrom(from)) {
        const [x, y] = field.pointOf(next);
        const cosine = ((x - x0) * dx + (y - y0) * dy) / Math.hypot(x - x0, y - y0);
        // The exit may be so near the waypoint before it that it has no direction to speak of.
        const merit = next === field.exit && this.distance(next, [x0, y0]) < 0.4 ? 2 : cosine;
        if (next !== previous && merit > best) [chosen, best] = [next, merit];
      }
      if (chosen === -1) return;
      previous = from;
      this.#stepTo(chosen);
    } while (!this.isFinished && !this.#isAtFork());
  }

  backToFork(): void {
    do if (this.trail.length > 1) this.trail.pop(); while (
      this.trail.length > 1 && !this.#isAtFork()
    );
  }

  /** Cuts the trail back to where it passes through `point`; false if it does not. */
  backTo(point: Point): boolean {
    const index = this.trail.findLastIndex((waypoint) => this.distance(waypoint, point) <= 0.5);
    if (index !== -1) this.trail.length = index + 1;
    return index !== -1;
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
