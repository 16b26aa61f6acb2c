// How one wall grows: each unit wall heads for the lowest potential on an arc ahead of its tip.
import { clamp, hypot, ln } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { Speckle } from "../../grid/speckle.ts";
import { BEAD_STEP, type Beads } from "./beads.ts";
import { cubicAt } from "./curves.ts";
import type { Grain } from "./picture.ts";
import type { GrowthParameters } from "./plan.ts";

/** What decides how walls grow. */
export interface GrowthSettings extends GrowthParameters {
  speckleSeed: string;
  speckle: Speckle;
  grainAt: Grain;
  /** Whether the grain is that of a picture. */
  isPicture: boolean;
  random: Random;
}

// A turn is the tangent of its angle, so that no trigonometry is needed: 1 is 45° to the right.
const SHARPEST_TURN = 1.5;
const SWEEP_STEP = 0.75;
const GOLDEN_STEPS = 5;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const SLOPE_STEP = 0.1;
/** How far a tent's moat reaches from its wall, in spacings. */
const MOAT_REACH = 1.5;
const TENT_STEEPNESS = 6, MOAT_DEPTH = 2;
/** Bending costs 1 for walls this long, and like a beam's it goes with the cube of the length. */
const SUPPLE_LENGTH = 1.5;

/** The field that a maze's walls follow. */
export function speckleOf(maze: Size & { speckleSeed: string; featureSize: number }): Speckle {
  return new Speckle(maze, maze.featureSize, new Random(maze.speckleSeed, "spaghetti speckle"));
}

/** The direction in which the speckle rises, of length 1. */
export function uphillAt(speckle: Speckle, x: number, y: number): Point {
  const level = speckle.at(x, y);
  return unit(speckle.at(x + SLOPE_STEP, y) - level, speckle.at(x, y + SLOPE_STEP) - level);
}

/** A vector scaled to length 1, unless it has no length. */
export function unit(x: number, y: number): Point {
  const length = hypot(x, y) || 1;
  return [x / length, y / length];
}

/**
 * What a growing wall feels on a circle round its end. It is the sum of three parts:
 *
 * - the grain, as the rise or fall from the circle's centre, so that walls follow the contours of
 *   the speckle or the edges of a picture;
 * - a tent over each earlier wall, with a moat at its foot that draws the new wall alongside;
 * - a cost for bending.
 */
class Potential {
  /** The direction of the last minimum found, of length 1. */
  towardX = 0;
  towardY = 0;

  readonly #stiffness: number;
  /** The beads whose tents reach the circle: x, y, x, y, … */
  readonly #nearBeads = new Float64Array(1024);
  #nearBeadsEnd = 0;
  // The arc being searched. A closure over these would make a whole maze measurably slower.
  #x = 0;
  #y = 0;
  #headingX = 0;
  #headingY = 0;
  #radius = 0;
  #uphill: Point = [0, 0];

  /** `grain` is the grain's weight in the sum. */
  constructor(readonly beads: Beads, readonly settings: GrowthSettings, readonly grain: number) {
    const length = settings.wallLength / SUPPLE_LENGTH;
    this.#stiffness = length * length * length;
  }

  /** Points `towardX`, `towardY` at the lowest place on the arc ahead of a point. */
  findMinimum(x: number, y: number, headingX: number, headingY: number, radius: number): void {
    this.#x = x;
    this.#y = y;
    this.#headingX = headingX;
    this.#headingY = headingY;
    this.#radius = radius;
    // The slope halfway out stands for the whole arc, which is small beside a feature.
    this.#uphill = this.settings.grainAt(x + headingX * radius / 2, y + headingY * radius / 2);
    this.#gatherNearBeads();
    // The arc has several minima, and golden-section search finds only a local one, so a coarse
    // sweep brackets the lowest first.
    const lowest = this.#sweep();
    const low = Math.max(-SHARPEST_TURN, lowest - SWEEP_STEP);
    this.#face(this.#goldenSection(low, Math.min(SHARPEST_TURN, lowest + SWEEP_STEP)));
  }

  #sweep(): number {
    let lowest = 0, least = Infinity;
    for (let turn = -SHARPEST_TURN; turn <= SHARPEST_TURN; turn += SWEEP_STEP) {
      const value = this.#at(turn);
      if (value >= least) continue;
      lowest = turn;
      least = value;
    }
    return lowest;
  }

  /** `best` is always the lower of the two inner points; the other is its mirror image. */
  #goldenSection(low: number, high: number): number {
    let best = low + GOLDEN * (high - low), least = this.#at(best);
    for (let step = 0; step < GOLDEN_STEPS; step++) {
      const other = low + high - best, value = this.#at(other);
      const worse = value < least ? best : other;
      if (value < least) {
        best = other;
        least = value;
      }
      if (worse < best) low = worse;
      else high = worse;
    }
    return best;
  }

  /** Beads behind the centre are left out, or a wall would shy from its own end. */
  #gatherNearBeads(): void {
    const { beads } = this, x = this.#x, y = this.#y, radius = this.#radius;
    const headingX = this.#headingX, headingY = this.#headingY;
    const reach = radius / 2 + MOAT_REACH * this.settings.spacing;
    const count = beads.bins.gather(x + headingX * radius, y + headingY * radius, reach);
    let end = 0;
    for (let index = 0; index < count; index++) {
      const bead = beads.bins.found[index], beadX = beads.x[bead], beadY = beads.y[bead];
      this.#nearBeads[end] = beadX;
      this.#nearBeads[end + 1] = beadY;
      end += 2 * +((beadX - x) * headingX + (beadY - y) * headingY > 0);
    }
    this.#nearBeadsEnd = end;
  }

  #face(turn: number): void {
    const scale = 1 / hypot(1, turn);
    this.towardX = (this.#headingX - turn * this.#headingY) * scale;
    this.towardY = (this.#headingY + turn * this.#headingX) * scale;
  }

  #at(turn: number): number {
    this.#face(turn);
    const x = this.#x + this.towardX * this.#radius, y = this.#y + this.towardY * this.#radius;
    const rise = this.towardX * this.#uphill[0] + this.towardY * this.#uphill[1];
    return this.grain * rise * rise + this.#tentAt(x, y) +
      this.#stiffness * turn * turn / this.#radius;
  }

  #tentAt(x: number, y: number): number {
    const nearBeads = this.#nearBeads, reach = MOAT_REACH * this.settings.spacing;
    let least = reach * reach;
    for (let index = 0; index < this.#nearBeadsEnd; index += 2) {
      const dx = nearBeads[index] - x, dy = nearBeads[index + 1] - y;
      least = Math.min(least, dx * dx + dy * dy);
    }
    const fromFoot = Math.sqrt(least) / this.settings.spacing - 1;
    return (fromFoot < 0 ? TENT_STEEPNESS : MOAT_DEPTH) * fromFoot * fromFoot;
  }
}

/** A growing end. Its next unit wall leaves along the heading and ends at the aim. */
export interface Tip {
  bead: number;
  headingX: number;
  headingY: number;
  aimX: number;
  aimY: number;
  /** In a picture, how many more beads it may grow. */
  beadsLeft?: number;
}

const SHORTEST_WALL = 2 * BEAD_STEP;
/** A Rayleigh distribution of mean 1 is √(−this × ln u), for uniform u. */
const RAYLEIGH = 4 / Math.PI;

/** Grows unit walls, one at a time. */
export class Grower {
  readonly #potential: Potential;

  constructor(readonly beads: Beads, readonly settings: GrowthSettings, grain: number) {
    this.#potential = new Potential(beads, settings, grain);
  }

  /** A tip that leaves `bead` along a heading of length 1. */
  tipAt(
    bead: number,
    headingX: number,
    headingY: number,
    length: number = this.#drawLength(),
  ): Tip {
    const tip = { bead, headingX, headingY, aimX: this.beads.x[bead], aimY: this.beads.y[bead] };
    this.#aimFurther(tip, headingX, headingY, length);
    return tip;
  }

  /** Adds one unit wall. False once the tip is stopped, with as much of a wall as had room. */
  extend(tip: Tip): boolean {
    const { bead, headingX, headingY } = tip, first = this.beads.count;
    if (this.#reachAim(tip)) return true;
    // A shorter wall can often turn where this one could not.
    this.beads.truncate(first);
    const shorter = Math.max(SHORTEST_WALL, 0.7 * this.settings.wallLength);
    return this.#reachAim(Object.assign(tip, this.tipAt(bead, headingX, headingY, shorter)));
  }

  /**
   * Looks one wall beyond the aim, around a direction of length 1, and ends this wall heading
   * between that direction and the next wall's.
   */
  extendToward(tip: Tip, towardX: number, towardY: number): boolean {
    const { beads } = this, startX = beads.x[tip.bead], startY = beads.y[tip.bead];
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
    const { x, y } = this.beads, dx = tip.aimX - x[tip.bead], dy = tip.aimY - y[tip.bead];
    return this.extendToward(tip, dx / hypot(dx, dy), dy / hypot(dx, dy));
  }

  /** A Rayleigh-distributed length, in whole beads. */
  #drawLength(): number {
    const { random, wallLength } = this.settings;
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
