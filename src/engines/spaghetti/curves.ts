// The walls as they are saved and drawn: cubic curves, fitted to the beads.
import { hypot, roundTo } from "../../core/math.ts";
import { type Beads, NONE } from "./beads.ts";
import type { BeadWidths } from "./widths.ts";

/** A unit wall: one curve of a wall, grown in one step. */
export interface Wall {
  /** Which of the outer wall's first two arcs it is joined to: 0 or 1. */
  group: number;
  /**
   * The earlier wall at whose end it starts; `null` for the first of each arc of the outer wall.
   * The first wall on a root carries it smoothly on, and any others are branches.
   */
  root: number | null;
  /** A cubic Bézier: x0, y0, x1, y1, x2, y2, x3, y3. */
  curve: number[];
  /** Set if it ends on a wall: to close the ring round a hole, or to tie that ring to the rest. */
  isJoined?: true;
  /** In a picture maze, its width at even steps of the curve's parameter, from start to end. */
  widths?: number[];
  /** The same for a theme of light walls on dark paper, where the first would give a negative. */
  lightWidths?: number[];
}

export function isPictureMaze({ walls }: { walls: readonly Wall[] }): boolean {
  return walls[0].widths !== undefined;
}

/** Coordinates are whole numbers of thousandths. */
export const PRECISION = 1000;
/** How far a curve may pass from a bead that it stands for. */
const TOLERANCE = 0.025;
/** It is less for the outer wall, as any error shows on a straight line or a circle. */
const OUTER_TOLERANCE = 0.005;

/** One coordinate of a cubic Bézier. */
export function cubicAt(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/** The length of a curve's control polygon, which for a gentle curve is nearly its own. */
export function lengthOfCurve([x0, y0, x1, y1, x2, y2, x3, y3]: readonly number[]): number {
  return hypot(x1 - x0, y1 - y0) + hypot(x2 - x1, y2 - y1) + hypot(x3 - x2, y3 - y2);
}

/** One curve from each knot or junction to the next, halved until it fits its beads. */
export function fitWalls(beads: Beads, widths?: BeadWidths): { walls: Wall[]; outerWalls: number } {
  const { parent, next, isKnot, group, branches } = beads;
  const walls: Wall[] = [], wallEndingAt = new Int32Array(beads.count).fill(NONE);
  const addWall = (strand: number[]): void => {
    const curve = curveThrough(beads, strand), end = strand[strand.length - 1];
    if (fits(beads, strand, curve, end < beads.outerCount ? OUTER_TOLERANCE : TOLERANCE)) {
      const root = wallEndingAt[strand[0]] === NONE ? null : wallEndingAt[strand[0]];
      wallEndingAt[end] = walls.push({ group: group[end], root, curve }) - 1;
      if (beads.joins.has(end)) walls[wallEndingAt[end]].isJoined = true;
      if (widths) Object.assign(walls[wallEndingAt[end]], widthsAlong(strand, widths));
    } else {
      addWall(strand.slice(0, (strand.length >> 1) + 1));
      addWall(strand.slice(strand.length >> 1));
    }
  };
  for (let end = 0; end < beads.count; end++) {
    // A wall also ends where growth paused, so that the wall that carries it on comes before any
    // branch from there.
    if (parent[end] === NONE || !isKnot[end] && !branches[end] && next[end] === end + 1) continue;
    const strand = [end];
    for (let bead = end; wallEndingAt[bead] === NONE && parent[bead] !== NONE;) {
      strand.push(bead = parent[bead]);
    }
    addWall(strand.reverse());
  }
  return { walls, outerWalls: wallEndingAt[beads.outerCount - 1] + 1 };
}

function widthsAlong(strand: readonly number[], { dark, light }: BeadWidths): Partial<Wall> {
  return {
    widths: strand.map((bead) => roundTo(dark[bead], 100)),
    lightWidths: strand.map((bead) => roundTo(light[bead], 100)),
  };
}

function curveThrough(beads: Beads, strand: readonly number[]): number[] {
  const { x, y } = beads, start = strand[0], end = strand[strand.length - 1];
  let handle = 0;
  for (let index = 1; index < strand.length; index++) {
    handle += beads.distance(strand[index - 1], strand[index]) / 3;
  }
  const isBranch = beads.next[start] !== strand[1];
  const [outX, outY] = isBranch ? beads.heading(start, strand[1]) : tangentAt(beads, start);
  const [inX, inY] = tangentAt(beads, end);
  return [
    roundTo(x[start], PRECISION),
    roundTo(y[start], PRECISION),
    roundTo(x[start] + outX * handle, PRECISION),
    roundTo(y[start] + outY * handle, PRECISION),
    roundTo(x[end] - inX * handle, PRECISION),
    roundTo(y[end] - inY * handle, PRECISION),
    roundTo(x[end], PRECISION),
    roundTo(y[end], PRECISION),
  ];
}

/** Both walls at a join take its tangent from here, so the join is smooth. */
function tangentAt(beads: Beads, bead: number): [number, number] {
  const before = beads.parent[bead], after = beads.next[bead];
  // Where a rectangle's side meets its rounded corner, the side sets the direction.
  if (after === NONE || isAxisAligned(beads, before, bead)) return beads.heading(before, bead);
  if (before === NONE || isAxisAligned(beads, bead, after)) return beads.heading(bead, after);
  return beads.heading(before, after);
}

function isAxisAligned({ x, y }: Beads, a: number, b: number): boolean {
  return a !== NONE && Math.min(Math.abs(x[a] - x[b]), Math.abs(y[a] - y[b])) < 1e-9;
}

function fits({ x, y }: Beads, strand: number[], curve: number[], tolerance: number): boolean {
  for (let index = 1; index < strand.length - 1; index++) {
    const t = index / (strand.length - 1);
    const dx = cubicAt(curve[0], curve[2], curve[4], curve[6], t) - x[strand[index]];
    const dy = cubicAt(curve[1], curve[3], curve[5], curve[7], t) - y[strand[index]];
    if (hypot(dx, dy) > tolerance) return false;
  }
  return true;
}
