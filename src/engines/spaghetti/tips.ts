import { clamp, hypot, ln } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Speckle } from "../../grid/speckle.ts";
import { BEAD_STEP, type Beads } from "./beads.ts";
import { cubicAt } from "./curves.ts";
import type { GrowthParameters } from "./plan.ts";
import { Potential } from "./potential.ts";

/** What decides how walls grow. */
export interface Habit extends GrowthParameters {
  speckleSeed: string;
  speckle: Speckle;
  random: Random;
}

/** A growing end. Its next unit wall leaves along the heading and ends at the aim. */
export interface Tip {
  bead: number;
  headingX: number;
  headingY: number;
  aimX: number;
  aimY: number;
}

const SHORTEST_WALL = 2 * BEAD_STEP;
/** A Rayleigh distribution of mean 1 is √(−this × ln u), for uniform u. */
const RAYLEIGH = 4 / Math.PI;

/** Grows unit walls, one at a time. */
export class Grower {
  readonly #beads: Beads;
  readonly #habit: Habit;
  readonly #potential: Potential;

  constructor(beads: Beads, habit: Habit, grain: number) {
    this.#beads = beads;
    this.#habit = habit;
    this.#potential = new Potential(beads, habit, grain);
  }

  /** A tip that leaves `bead` along a heading of length 1. */
  tipAt(
    bead: number,
    headingX: number,
    headingY: number,
    length: number = this.#drawLength(),
  ): Tip {
    const tip = { bead, headingX, headingY, aimX: this.#beads.x[bead], aimY: this.#beads.y[bead] };
    this.#aimFurther(tip, headingX, headingY, length);
    return tip;
  }

  /** Adds one unit wall. False once the tip is stopped, with as much of a wall as had room. */
  extend(tip: Tip): boolean {
    const { bead, headingX, headingY } = tip, first = this.#beads.count;
    if (this.#reachAim(tip)) return true;
    // A shorter wall can often turn where this one could not.
    this.#beads.truncate(first);
    const shorter = Math.max(SHORTEST_WALL, 0.7 * this.#habit.wallLength);
    return this.#reachAim(Object.assign(tip, this.tipAt(bead, headingX, headingY, shorter)));
  }

  /**
   * Looks one wall beyond the aim, around a direction of length 1, and ends this wall heading
   * between that direction and the next wall's.
   */
  extendToward(tip: Tip, towardX: number, towardY: number): boolean {
    const beads = this.#beads, startX = beads.x[tip.bead], startY = beads.y[tip.bead];
    const endX = tip.aimX, endY = tip.aimY, chord = hypot(endX - startX, endY - startY);
    const outX = startX + tip.headingX * chord / 3, outY = startY + tip.headingY * chord / 3;
    this.#aimFurther(tip, towardX, towardY, this.#drawLength());
    const sumX = towardX + this.#potential.towardX, sumY = towardY + this.#potential.towardY;
    tip.headingX = sumX / hypot(sumX, sumY);
    tip.headingY = sumY / hypot(sumX, sumY);
    const inX = endX - tip.headingX * chord / 3, inY = endY - tip.headingY * chord / 3;
    const steps = Math.round(chord / BEAD_STEP);
    for (let step = 1; step <= steps; step++) {
      const x = cubicAt(startX, outX, inX, endX, step / steps);
      const y = cubicAt(startY, outY, inY, endY, step / steps);
      if (!beads.admits(x, y, tip.bead)) return false;
      tip.bead = beads.add(x, y, tip.bead);
    }
    beads.isKnot[tip.bead] = 1;
    return true;
  }

  #reachAim(tip: Tip): boolean {
    const { x, y } = this.#beads, dx = tip.aimX - x[tip.bead], dy = tip.aimY - y[tip.bead];
    return this.extendToward(tip, dx / hypot(dx, dy), dy / hypot(dx, dy));
  }

  /** A Rayleigh-distributed length, in whole beads. */
  #drawLength(): number {
    const { random, wallLength } = this.#habit;
    const drawn = wallLength * Math.sqrt(-RAYLEIGH * ln(1 - random.fraction()));
    return BEAD_STEP * Math.round(clamp(drawn, SHORTEST_WALL, 2 * wallLength) / BEAD_STEP);
  }

  /** Moves the aim on by `length`, to the potential's minimum at that distance. */
  #aimFurther(tip: Tip, headingX: number, headingY: number, length: number): void {
    const potential = this.#potential;
    potential.findMinimum(tip.aimX, tip.aimY, headingX, headingY, length);
    tip.aimX += potential.towardX * length;
    tip.aimY += potential.towardY * length;
  }
}
