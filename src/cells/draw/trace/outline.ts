import { clamp, lerp } from "../../../core/math.ts";
import { noiseAt } from "../../../grid/noise.ts";
import { type Curve, faceted } from "./curve.ts";
import { STEP_X, STEP_Y } from "../../../grid/directions.ts";
import type { Ring } from "../../../grid/rings.ts";

/**
 * How far an outline may stray from the side of a cell. It is under a half, so the middle of every
 * cell stays on its own ground, and so does the way from there to a like neighbour.
 */
const LEEWAY = 0.28;
const FACET_TOLERANCE = 0.13;
const RELAXATIONS = 6;
/** A ring of so few sides is an islet or a pond, which relaxing would wear away. */
const FEW_SIDES = 8;

/** How far a natural edge wanders, in cells: over a few cells, and within one. */
export interface Roughness {
  bays: number;
  crags: number;
  /** For what is laid out along the cells, and should keep its width round a corner. */
  keepsBends?: boolean;
}

/** The corners of a ring, on a grid whose first cell lies at `origin`. */
export function squareOutline({ columns, rows, sides }: Ring, origin: number): Curve {
  const curve: Curve = { xs: [], ys: [], sharp: [] };
  for (let at = 0, before = sides[sides.length - 1]; at < sides.length; before = sides[at++]) {
    const side = sides[at];
    if (side === before) continue;
    curve.xs.push(origin + columns[at] + (side === 1 || side === 2 ? 1 : 0));
    curve.ys.push(origin + rows[at] + (side >= 2 ? 1 : 0));
    curve.sharp.push(true);
  }
  return curve;
}

/**
 * A flowing line for a ring of a padded grid. Each side gives one point, which slides between the
 * middles of the two cells that the side parts:
 *
 *     inside  +----[---o---]----+  outside
 *                    LEEWAY     ^ here, if the outside is painted later
 *
 * Tucking a region under those that are painted after it is what leaves no gap between them.
 */
export function smoothOutline(ring: Ring, roughness: Roughness): Curve {
  const { bays, crags } = roughness, beads = relaxed(ring, roughness);
  for (let at = 0; at < ring.sides.length; at++) beads.slide(at, bays * beads.noiseAt(at));
  return crags > 0 ? beads.doubled(crags) : beads;
}

/** The same in short straight lines, for cells too small to show a curve. It takes half the bytes. */
export function plainOutline(ring: Ring, roughness: Roughness): Curve {
  return faceted(relaxed(ring, roughness), FACET_TOLERANCE);
}

function relaxed(ring: Ring, { keepsBends }: Roughness): Beads {
  const beads = new Beads(ring), count = ring.sides.length;
  if (keepsBends) return beads;
  if (count <= FEW_SIDES) {
    for (let at = 0; at < count; at++) beads.slide(at, ring.isHole ? -0.1 : 0.1);
    return beads;
  }
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    for (let at = 0; at < count; at++) beads.relax(at);
  }
  return beads;
}

class Beads implements Curve {
  readonly xs: number[];
  readonly ys: number[];
  readonly sharp: boolean[];
  readonly #sides: number[];
  /** How far out from its side each point lies. */
  readonly #slides: number[];

  constructor({ label, columns, rows, sides, beyond }: Ring) {
    this.#sides = sides;
    this.sharp = beyond.map((other) => other > label);
    this.#slides = this.sharp.map((isTucked) => isTucked ? 0.5 : 0);
    this.xs = sides.map((side, at) => columns[at] - 0.5 + STEP_X[side] * (0.5 + this.#slides[at]));
    this.ys = sides.map((side, at) => rows[at] - 0.5 + STEP_Y[side] * (0.5 + this.#slides[at]));
  }

  slide(at: number, distance: number): void {
    const allowed = this.#allowed(at, distance);
    this.#slides[at] += allowed;
    this.xs[at] += STEP_X[this.#sides[at]] * allowed;
    this.ys[at] += STEP_Y[this.#sides[at]] * allowed;
  }

  /**
   * Moves a point onto the curve through its four neighbours. The mean of two would straighten a
   * staircase as well, but would shrink every island as it did.
   */
  relax(at: number): void {
    const { sharp } = this, count = sharp.length, side = this.#sides[at];
    const before = (at + count - 1) % count, after = (at + 1) % count;
    if (sharp[at] || sharp[before] || sharp[after]) return;
    const earlier = (at + count - 2) % count, later = (at + 2) % count;
    const values = side & 1 ? this.xs : this.ys, near = values[before] + values[after];
    const far = sharp[earlier] || sharp[later] ? near : values[earlier] + values[later];
    this.slide(at, (STEP_X[side] + STEP_Y[side]) * (0.62 * near - 0.12 * far - values[at]));
  }

  /** It pushes the two banks of a river the same way, so that the river winds and keeps its width. */
  noiseAt(at: number): number {
    const side = this.#sides[at], x = this.xs[at], y = this.ys[at];
    const noise = noiseAt(x / 2.3, y / 2.3, side & 1) + 0.7 * noiseAt(x, y, 2 + (side & 1));
    return (STEP_X[side] + STEP_Y[side]) * noise;
  }

  /** The same line with two points for each one, pushed in or out by up to `crags`. */
  doubled(crags: number): Curve {
    const { xs, ys, sharp } = this, count = xs.length;
    const curve: Curve = { xs: [], ys: [], sharp: [] };
    for (let at = 0; at < count; at++) {
      for (const other of sharp[at] ? [at] : [(at + count - 1) % count, (at + 1) % count]) {
        const x = lerp(xs[at], xs[other], 0.25), y = lerp(ys[at], ys[other], 0.25);
        const push = this.#allowed(at, crags * noiseAt(2.6 * x, 2.6 * y, 4));
        curve.xs.push(x + STEP_X[this.#sides[at]] * push);
        curve.ys.push(y + STEP_Y[this.#sides[at]] * push);
        curve.sharp.push(sharp[at]);
      }
    }
    return curve;
  }

  #allowed(at: number, distance: number): number {
    const slide = this.#slides[at];
    return this.sharp[at] ? 0 : clamp(slide + distance, -LEEWAY, LEEWAY) - slide;
  }
}
