import type { Point, Size } from "../../grid/grid.ts";
import { hypot } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { Speckle } from "../../grid/speckle.ts";
import type { Beads } from "./beads.ts";
import type { Habit } from "./tips.ts";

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
  const across = speckle.at(x + SLOPE_STEP, y) - level;
  const down = speckle.at(x, y + SLOPE_STEP) - level;
  const steepness = hypot(across, down) || 1;
  return [across / steepness, down / steepness];
}

/**
 * What a growing wall feels on a circle round its end. It is the sum of three parts:
 *
 * - the speckle, as the rise or fall from the circle's centre, so that walls follow its
 *   contours and wind round its bright spots;
 * - a tent over each earlier wall, with a moat at its foot that draws the new wall alongside;
 * - a cost for bending.
 */
export class Potential {
  /** The direction of the last minimum found, of length 1. */
  towardX = 0;
  towardY = 0;

  readonly #beads: Beads;
  readonly #speckle: Speckle;
  readonly #spacing: number;
  readonly #grain: number;
  readonly #stiffness: number;
  /** The beads whose tents reach the circle: x, y, x, y, … */
  readonly #poles = new Float64Array(1024);
  #polesEnd = 0;
  #x = 0;
  #y = 0;
  #headingX = 0;
  #headingY = 0;
  #radius = 0;
  #uphill: Point = [0, 0];

  /** `grain` is the speckle's weight in the sum. */
  constructor(beads: Beads, { speckle, spacing, wallLength }: Habit, grain: number) {
    const length = wallLength / SUPPLE_LENGTH;
    this.#beads = beads;
    this.#speckle = speckle;
    this.#spacing = spacing;
    this.#grain = grain;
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
    this.#uphill = uphillAt(this.#speckle, x + headingX * radius / 2, y + headingY * radius / 2);
    this.#gatherPoles();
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
  #gatherPoles(): void {
    const beads = this.#beads, x = this.#x, y = this.#y, radius = this.#radius;
    const headingX = this.#headingX, headingY = this.#headingY;
    const reach = radius / 2 + MOAT_REACH * this.#spacing;
    const count = beads.bins.gather(x + headingX * radius, y + headingY * radius, reach);
    let end = 0;
    for (let index = 0; index < count; index++) {
      const bead = beads.bins.found[index], poleX = beads.x[bead], poleY = beads.y[bead];
      this.#poles[end] = poleX;
      this.#poles[end + 1] = poleY;
      end += 2 * +((poleX - x) * headingX + (poleY - y) * headingY > 0);
    }
    this.#polesEnd = end;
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
    return this.#grain * rise * rise + this.#tentAt(x, y) +
      this.#stiffness * turn * turn / this.#radius;
  }

  #tentAt(x: number, y: number): number {
    const poles = this.#poles, reach = MOAT_REACH * this.#spacing;
    let least = reach * reach;
    for (let index = 0; index < this.#polesEnd; index += 2) {
      const dx = poles[index] - x, dy = poles[index + 1] - y;
      least = Math.min(least, dx * dx + dy * dy);
    }
    const fromFoot = Math.sqrt(least) / this.#spacing - 1;
    return (fromFoot < 0 ? TENT_STEEPNESS : MOAT_DEPTH) * fromFoot * fromFoot;
  }
}
