// Walls settle like springy wires that repel each other, which evens out the passages and irons
// out the wobbles of growth.
import { hypot } from "../../core/math.ts";
import { BEAD_STEP, type Beads, CLEARANCE, clearanceAt, NEAR_STEPS, NONE } from "./beads.ts";
import type { Grain } from "./picture.ts";

const STEPS = 20;
const LONGEST_MOVE = 0.02;
const STEPS_PER_UPDATE = 4;
/** More than fit within the reach of one bead, at the widest spacing. */
const PAIRS_PER_BEAD = 30;
/** Any stiffer, and a step would overshoot. */
const SPRING = 0.3, STIFFNESS = 0.12;
const MOMENTUM = 0.88;
/** The push between walls, and how many spacings away it fades out. More makes them wobble. */
const PRESSURE = 0.002, PRESSURE_REACH = 1.35;
/** Beads this near to their clearance are eased apart, since being stopped dead leaves a kink. */
const CUSHION = 0.06, CUSHION_SPRING = 0.05;
/** How hard the edges of a picture turn the walls that cross them. */
const COMB = 0.05;

/** Moves the inner walls a little. No two beads ever come closer than their clearance. */
export function relax(beads: Beads, spacing: number, grainAt?: Grain): void {
  new Relaxation(beads, spacing, grainAt).run();
  beads.rebin();
}

/** These are held still. The two sides of a join are far apart along the walls, and would repel. */
function beadsAtJoins(beads: Beads): Set<number> {
  const ends = [...beads.joins.keys()];
  return new Set(ends.flatMap((end) => [...beads.within(beads.x[end], beads.y[end], CLEARANCE)]));
}

class Relaxation {
  readonly #reach: number;
  /** Three numbers for each pair that could meet: two beads, and the steps between them. */
  readonly #pairs: Int32Array;
  #pairsEnd = 0;
  /** A copy of the pairs that could reach their clearance before the pressure is next updated. */
  readonly #tight: Int32Array;
  #tightEnd = 0;
  /** The push on each bead from the walls around it, as last updated. */
  readonly #pressureX: Float64Array;
  readonly #pressureY: Float64Array;
  readonly #speedX: Float64Array;
  readonly #speedY: Float64Array;
  /** The part of its speed that each bead may keep. */
  readonly #allowed: Float64Array;
  readonly #pinned: Set<number>;

  constructor(readonly beads: Beads, spacing: number, readonly grainAt?: Grain) {
    this.#pinned = beadsAtJoins(beads);
    this.#reach = Math.max(PRESSURE_REACH * spacing, CLEARANCE + 2 * STEPS * LONGEST_MOVE);
    this.#pairs = new Int32Array(3 * PAIRS_PER_BEAD * beads.count);
    this.#tight = new Int32Array(this.#pairs.length);
    this.#pressureX = new Float64Array(beads.count);
    this.#pressureY = new Float64Array(beads.count);
    this.#speedX = new Float64Array(beads.count);
    this.#speedY = new Float64Array(beads.count);
    this.#allowed = new Float64Array(beads.count);
    for (let bead = 0; bead < beads.count; bead++) this.#pairUp(bead);
  }

  run(): void {
    for (let step = 0; step < STEPS; step++) {
      if (step % STEPS_PER_UPDATE === 0) this.#updatePressure();
      this.#cushion();
      this.#straighten();
      this.#brake();
      this.#move();
    }
  }

  #pairUp(bead: number): void {
    const { beads } = this, oldest = Math.max(bead + 1, beads.outerCount);
    const count = beads.bins.gather(beads.x[bead], beads.y[bead], this.#reach, oldest);
    const isPinned = this.#pinned.has(bead);
    for (let index = 0; index < count; index++) {
      const other = beads.bins.found[index], steps = beads.stepsBetween(bead, other);
      if (isPinned && this.#pinned.has(other)) continue;
      // Near beads in an almost straight line are kept apart by their stiffness.
      if (steps < NEAR_STEPS && beads.distance(bead, other) > 0.9 * steps * BEAD_STEP) continue;
      this.#pairs[this.#pairsEnd++] = bead;
      this.#pairs[this.#pairsEnd++] = other;
      this.#pairs[this.#pairsEnd++] = steps;
    }
  }

  /** Going through every pair is most of the work, and the pressure changes slowly. */
  #updatePressure(): void {
    const { x, y } = this.beads, pairs = this.#pairs;
    const pressureX = this.#pressureX.fill(0), pressureY = this.#pressureY.fill(0);
    const perReachSquared = 1 / (this.#reach * this.#reach);
    const tight = CLEARANCE + 2 * STEPS_PER_UPDATE * LONGEST_MOVE;
    this.#tightEnd = 0;
    for (let pair = 0; pair < this.#pairsEnd; pair += 3) {
      const a = pairs[pair], b = pairs[pair + 1];
      const dx = x[b] - x[a], dy = y[b] - y[a], square = dx * dx + dy * dy;
      if (square < tight * tight) this.#keepTight(a, b, pairs[pair + 2]);
      if (pairs[pair + 2] < NEAR_STEPS) continue;
      const nearness = Math.max(0, 1 - square * perReachSquared);
      const force = PRESSURE * nearness * nearness;
      pressureX[a] -= force * dx;
      pressureY[a] -= force * dy;
      pressureX[b] += force * dx;
      pressureY[b] += force * dy;
    }
    if (this.grainAt) this.#comb(this.grainAt);
  }

  /** Turns each stretch of wall towards the grain, where that is firmer than a speckle's. */
  #comb(grainAt: Grain): void {
    const { x, y, parent, outerCount, count } = this.beads;
    for (let bead = outerCount; bead < count; bead++) {
      const before = parent[bead], dx = x[bead] - x[before], dy = y[bead] - y[before];
      const [upX, upY] = grainAt(x[bead] - dx / 2, y[bead] - dy / 2);
      const force = COMB * (1 - 1 / (upX * upX + upY * upY)) * (dx * upX + dy * upY);
      this.#pressureX[bead] -= force * upX;
      this.#pressureY[bead] -= force * upY;
      this.#pressureX[before] += force * upX;
      this.#pressureY[before] += force * upY;
    }
  }

  #keepTight(a: number, b: number, steps: number): void {
    this.#tight[this.#tightEnd++] = a;
    this.#tight[this.#tightEnd++] = b;
    this.#tight[this.#tightEnd++] = steps;
  }

  #cushion(): void {
    const { x, y } = this.beads, pairs = this.#tight;
    for (let pair = 0; pair < this.#tightEnd; pair += 3) {
      const a = pairs[pair], b = pairs[pair + 1], dx = x[b] - x[a], dy = y[b] - y[a];
      const force = CUSHION_SPRING * ((clearanceAt(pairs[pair + 2]) + CUSHION) / hypot(dx, dy) - 1);
      if (force <= 0) continue;
      this.#push(a, -force * dx, -force * dy);
      this.#push(b, force * dx, force * dy);
    }
  }

  /** Each bead is sprung to its parent, and drawn toward the middle of its two neighbours. */
  #straighten(): void {
    const { x, y, parent, next, outerCount, count } = this.beads;
    for (let bead = outerCount; bead < count; bead++) {
      const before = parent[bead], after = next[bead];
      const dx = x[bead] - x[before], dy = y[bead] - y[before];
      const stretch = SPRING * (1 - BEAD_STEP / hypot(dx, dy));
      const bendX = after === NONE ? 0 : STIFFNESS * (x[after] - x[bead] - dx);
      const bendY = after === NONE ? 0 : STIFFNESS * (y[after] - y[bead] - dy);
      this.#push(bead, this.#pressureX[bead], this.#pressureY[bead]);
      this.#push(bead, 2 * bendX - stretch * dx, 2 * bendY - stretch * dy);
      if (after !== NONE) this.#push(after, -bendX, -bendY);
      // A branch that pulled on its root would kink the wall there.
      if (next[before] === bead) this.#push(before, stretch * dx - bendX, stretch * dy - bendY);
    }
  }

  #push(bead: number, x: number, y: number): void {
    this.#speedX[bead] += x;
    this.#speedY[bead] += y;
  }

  /** Lets each bead of a pair use up no more than half of the slack between them. */
  #brake(): void {
    const { x, y, outerCount, count } = this.beads, pairs = this.#tight, allowed = this.#allowed;
    const speedX = this.#speedX, speedY = this.#speedY;
    for (let bead = outerCount; bead < count; bead++) {
      const square = speedX[bead] * speedX[bead] + speedY[bead] * speedY[bead];
      allowed[bead] = square > LONGEST_MOVE * LONGEST_MOVE ? LONGEST_MOVE / Math.sqrt(square) : 1;
    }
    for (const bead of this.#pinned) allowed[bead] = 0;
    for (let pair = 0; pair < this.#tightEnd; pair += 3) {
      const a = pairs[pair], b = pairs[pair + 1], dx = x[b] - x[a], dy = y[b] - y[a];
      const distance = hypot(dx, dy);
      const slack = Math.max(0, distance - clearanceAt(pairs[pair + 2])) / 2;
      const closingA = (speedX[a] * dx + speedY[a] * dy) / distance;
      const closingB = -(speedX[b] * dx + speedY[b] * dy) / distance;
      if (closingA * allowed[a] > slack) allowed[a] = slack / closingA;
      if (closingB * allowed[b] > slack) allowed[b] = slack / closingB;
    }
  }

  #move(): void {
    const { x, y, outerCount, count } = this.beads;
    const speedX = this.#speedX, speedY = this.#speedY, allowed = this.#allowed;
    for (let bead = outerCount; bead < count; bead++) {
      x[bead] += speedX[bead] * allowed[bead];
      y[bead] += speedY[bead] * allowed[bead];
      speedX[bead] *= MOMENTUM * allowed[bead];
      speedY[bead] *= MOMENTUM * allowed[bead];
    }
  }
}
