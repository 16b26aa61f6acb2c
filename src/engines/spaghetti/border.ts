import { InputError } from "../../core/errors.ts";
import type { Point, Size } from "../../core/grid.ts";
import { type Gate, gateTarget, type Outline, shapeRing } from "../outline.ts";
import { BEAD_STEP } from "./beads.ts";
import { areaWithin, between, blurRing, distanceBetween, nearestOf, resample } from "./polyline.ts";
import { traceSilhouette } from "./silhouette.ts";

/** The outer wall, which the two gates cut into two groups. */
export interface Border {
  /** Each group's beads, clockwise: from the entrance to the exit, and from there back. */
  arcs: Point[][];
  gates: [Point, Point];
  length: number;
  area: number;
}

const RING_STEP = 0.1;
/** A corner is rounded over this many of the ring's points on each side. */
const CORNER_POINTS = 12;
const GATE_WIDTH = 1.5;
/**
 * The shortest stretch of outer wall between the gates. A wall must grow from it, and on a very
 * short one that makes two thorns, which a small maze cannot afford.
 */
const LEAST_ARC = 2.5, LEAST_ARC_IF_SMALL = 4.8, SMALL_AREA = 700;
/** How far the default gates of a rectangle stand from its corners, on the straight. */
const CORNER_INSET = 2.5;

export function planBorder(outline: Outline, size: Size, gates?: readonly [Gate, Gate]): Border {
  const ring = ringOf(outline, size);
  const targets = gates?.map((gate) => gateTarget(gate, size)) ??
    [[CORNER_INSET, 0], [size.width - CORNER_INSET, size.height]];
  const [entrance, exit] = targets.map((target) => nearestOf(ring, target));
  const area = areaWithin(ring), leastArc = area < SMALL_AREA ? LEAST_ARC_IF_SMALL : LEAST_ARC;
  const arcs = [
    arcBetween(ring, entrance, exit, leastArc),
    arcBetween(ring, exit, entrance, leastArc),
  ];
  const gateBefore = (group: number): Point =>
    between(arcs[group][0], arcs[1 - group].at(-1)!, 0.5);
  return {
    arcs,
    gates: [gateBefore(0), gateBefore(1)],
    length: ring.length * RING_STEP,
    area,
  };
}

/** The outline as close, even points, with its corners rounded so that every join is smooth. */
function ringOf(outline: Outline, size: Size): Point[] {
  const rounded = (corners: Point[]): Point[] =>
    blurRing(resample([...corners, corners[0]], RING_STEP).slice(1), CORNER_POINTS);
  // A traced edge is a staircase, which one rounding leaves rippled.
  return rounded(
    typeof outline === "string"
      ? shapeRing(outline, size)
      : rounded(traceSilhouette(outline, size)),
  );
}

/** The wall that runs clockwise from the gate at one index of the ring to the gate at another. */
function arcBetween(ring: readonly Point[], from: number, to: number, least: number): Point[] {
  const turned = [...ring.slice(from), ...ring.slice(0, from)];
  const end = (to - from + ring.length) % ring.length - halfGate(ring, to);
  const start = halfGate(ring, from);
  if ((end - start) * RING_STEP < least) {
    throw new InputError(
      `the gates are too close for a wall to stand between them. Put them at least ${
        Math.ceil(least + GATE_WIDTH + 0.5)
      } apart along the outline.`,
      { option: ["gates"] },
    );
  }
  return resample(turned.slice(start, end + 1), BEAD_STEP);
}

/** How many points on each side of `middle` a gate takes: more where the ring bends. */
function halfGate(ring: readonly Point[], middle: number): number {
  const postAt = (offset: number): Point => ring[(middle + offset + ring.length) % ring.length];
  let half = 1;
  while (distanceBetween(postAt(-half), postAt(half)) < GATE_WIDTH - RING_STEP) half++;
  return half;
}
