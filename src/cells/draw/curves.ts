// The lines of a map: curves, how they are written as paths, and how the stepped ring round a region
// of cells becomes one.
import type { PathBuilder } from "../../art/path.ts";
import { clamp, lerp } from "../../core/math.ts";
import { EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST } from "../../grid/directions.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import { simplify } from "../../grid/polyline.ts";
import type { Ring } from "../../grid/rings.ts";

export interface Line {
  xs: number[];
  ys: number[];
}

export function pointsOf({ xs, ys }: Line): Point[] {
  return xs.map((x, at) => [x, ys[at]]);
}

export function lineThrough(points: readonly Point[]): Line {
  return { xs: points.map((at) => at[0]), ys: points.map((at) => at[1]) };
}

/** Points that pull a line towards them (a quadratic B-spline); it touches only the `sharp` ones. */
export interface Curve extends Line {
  sharp: boolean[];
}

export function polygonOf(corners: readonly Point[]): Curve {
  const { xs, ys } = lineThrough(corners);
  return { xs, ys, sharp: corners.map(() => true) };
}

/** Adds `curve` as a closed loop. */
export function addLoop(path: PathBuilder, curve: Curve): PathBuilder {
  const loop = curve.sharp.includes(false) ? snapped(path, curve) : curve, { xs, ys, sharp } = loop;
  const last = xs.length - 1;
  if (sharp[0]) path.moveTo(xs[0], ys[0]);
  else path.moveTo((xs[last] + xs[0]) / 2, (ys[last] + ys[0]) / 2);
  for (let at = sharp[0] ? 1 : 0; at <= last; at++) addPoint(path, loop, at);
  return path.close();
}

/** Adds a line from the first of the points to the last. */
export function addLine(path: PathBuilder, { xs, ys }: Line): PathBuilder {
  const last = xs.length - 1;
  const curve = snapped(path, { xs, ys, sharp: xs.map((_, at) => at === 0 || at === last) });
  path.moveTo(curve.xs[0], curve.ys[0]);
  for (let at = 1; at < last; at++) addPoint(path, curve, at);
  return path.lineTo(curve.xs[last], curve.ys[last]);
}

function addPoint(path: PathBuilder, { xs, ys, sharp }: Curve, at: number): void {
  const before = (at === 0 ? xs.length : at) - 1, after = at + 1 === xs.length ? 0 : at + 1;
  const x = xs[at], y = ys[at];
  if (!sharp[at]) {
    path.quadTo(x, y, (x + xs[after]) / 2, (y + ys[after]) / 2);
    return;
  }
  const inX = x - xs[before], inY = y - ys[before], outX = xs[after] - x, outY = ys[after] - y;
  const goesStraightOn = inX * outY === inY * outX && inX * outX + inY * outY > 0;
  if (!goesStraightOn && (inX !== 0 || inY !== 0)) path.lineTo(x, y);
  if (!sharp[after]) path.lineTo(x + outX / 2, y + outY / 2);
}

/**
 * When the points and those halfway between them all round exactly, each piece of the curve follows
 * from the last, and the path needs two numbers for it in place of four.
 */
function snapped({ parts }: PathBuilder, { xs, ys, sharp }: Curve): Curve {
  const snap = (value: number): number => Math.round(value * parts / 2) * 2 / parts;
  return { xs: xs.map(snap), ys: ys.map(snap), sharp };
}

/** Calls `visit` about every `gap` along a loop, with the way that the loop is heading. */
export function walkLoop(
  { xs, ys, sharp }: Curve,
  gap: number,
  visit: (x: number, y: number, headingX: number, headingY: number) => void,
): void {
  for (let at = 0, before = xs.length - 1; at < xs.length; before = at++) {
    const after = (at + 1) % xs.length;
    const inX = (xs[at] - xs[before]) / 2, inY = (ys[at] - ys[before]) / 2;
    const outX = (xs[after] - xs[at]) / 2, outY = (ys[after] - ys[at]) / 2;
    const length = Math.abs(inX) + Math.abs(inY) + Math.abs(outX) + Math.abs(outY);
    const count = 2 * Math.ceil(length / gap / 2);
    for (let index = 0; index < count; index++) {
      const fraction = (index + 0.5) / count, rest = 1 - fraction;
      const back = sharp[at] ? Math.max(0, rest - fraction) : rest * rest;
      const on = sharp[at] ? Math.max(0, fraction - rest) : fraction * fraction;
      const turned = sharp[at] ? Math.round(fraction) : fraction;
      const headingX = inX + (outX - inX) * turned, headingY = inY + (outY - inY) * turned;
      visit(xs[at] - back * inX + on * outX, ys[at] - back * inY + on * outY, headingX, headingY);
    }
  }
}

/**
 * How far an outline may stray from the side of a cell. It is under a half, so the middle of every
 * cell stays on its own ground, and so does the way from there to a like neighbour.
 */
const MOST_SLIDE = 0.28;
/** In cells. A limit on a facet's length keeps the search for its end from taking its square. */
const FACET_TOLERANCE = 0.13, LONGEST_FACET = 16;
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
    curve.xs.push(origin + columns[at] + (side === EAST || side === SOUTH ? 1 : 0));
    curve.ys.push(origin + rows[at] + (side === SOUTH || side === WEST ? 1 : 0));
    curve.sharp.push(true);
  }
  return curve;
}

/**
 * A flowing line for a ring of a padded grid. Each side gives one point, which slides between the
 * middles of the two cells that the side parts:
 *
 *     inside  +----[---o---]----+  outside
 *                  MOST_SLIDE   ^ here, if the outside is painted later
 *
 * Tucking a region under those that are painted after it is what leaves no gap between them.
 */
export function smoothOutline(ring: Ring, roughness: Roughness): Curve {
  const { bays, crags } = roughness, points = relaxed(ring, roughness);
  for (let at = 0; at < ring.sides.length; at++) points.slide(at, bays * points.noiseAt(at));
  return crags > 0 ? points.doubled(crags) : points;
}

/** The same in short straight lines, for cells too small to show a curve. It takes half the bytes. */
export function plainOutline(ring: Ring, roughness: Roughness): Curve {
  const points = pointsOf(relaxed(ring, roughness));
  return polygonOf(simplify([...points, points[0]], FACET_TOLERANCE, LONGEST_FACET).slice(0, -1));
}

function relaxed(ring: Ring, { keepsBends }: Roughness): SlidingPoints {
  const points = new SlidingPoints(ring), count = ring.sides.length;
  if (keepsBends) return points;
  if (count <= FEW_SIDES) {
    for (let at = 0; at < count; at++) points.slide(at, ring.isHole ? -0.1 : 0.1);
    return points;
  }
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    for (let at = 0; at < count; at++) points.relax(at);
  }
  return points;
}

/** One point for each side of a ring, which can slide out through that side or back. */
class SlidingPoints implements Curve {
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
    return this.sharp[at] ? 0 : clamp(slide + distance, -MOST_SLIDE, MOST_SLIDE) - slide;
  }
}

/** Adds the lines between cells, along each cell's northern or western side that passes `test`. */
export function addCellSides(
  path: PathBuilder,
  { width, height }: Size,
  test: (x: number, y: number, side: number) => boolean,
): PathBuilder {
  for (let y = 1; y < height; y++) {
    for (const [from, to] of runs(width, (x) => test(x, y, NORTH))) {
      path.moveTo(from, y).lineTo(to, y);
    }
  }
  for (let x = 1; x < width; x++) {
    for (const [from, to] of runs(height, (y) => test(x, y, WEST))) {
      path.moveTo(x, from).lineTo(x, to);
    }
  }
  return path;
}

/** The stretches of 0 to `count` that pass `test`, each from its first to just past its last. */
export function* runs(count: number, test: (at: number) => boolean): Generator<[number, number]> {
  for (let from = 0, to = 0; from < count; from = ++to) {
    while (to < count && test(to)) to++;
    if (to > from) yield [from, to];
  }
}
