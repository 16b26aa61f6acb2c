import { InputError } from "../../core/errors.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { areaWithin, between, distanceBetween } from "../../grid/polyline.ts";
import { type Gate, gateTarget, type Outline, shapeRing } from "../outline.ts";
import { BEAD_STEP } from "./beads.ts";
import { blurRing, nearestOf, resample } from "./polyline.ts";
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
/** Rounded corners make the ring a little shorter than an author would reckon. */
const LEEWAY = 0.5;
/** How far the default gates of a rectangle stand from its corners, on the straight. */
const CORNER_INSET = 2.5;

export function planBorder(outline: Outline, size: Size, gates?: readonly [Gate, Gate]): Border {
  const ring = ringOf(outline, size), area = areaWithin(ring);
  if (area < LIMITS.spaghettiLeastArea) {
    throw new InputError(
      `at ${size.width}×${size.height} the outline has no room for walls. Raise the size.`,
      { option: ["size"] },
    );
  }
  const targets = gates?.map((gate) => gateTarget(gate, size)) ??
    [[CORNER_INSET, 0], [size.width - CORNER_INSET, size.height]];
  const [entrance, exit] = targets.map((target) => nearestOf(ring, target));
  const steps = Math.abs(exit - entrance);
  checkGatesApart(Math.min(steps, ring.length - steps) * RING_STEP, area);
  const arcs = [arcBetween(ring, entrance, exit), arcBetween(ring, exit, entrance)];
  const gateBefore = (group: number): Point =>
    between(arcs[group][0], arcs[1 - group].at(-1)!, 0.5);
  return {
    arcs,
    gates: [gateBefore(0), gateBefore(1)],
    length: ring.length * RING_STEP,
    area,
  };
}

/**
 * A wall must grow from the stretch between the gates. On a very short one that makes two thorns,
 * which a small maze cannot afford.
 */
function checkGatesApart(distance: number, area: number): void {
  const least = area < LIMITS.spaghettiSmallArea
    ? LIMITS.spaghettiGatesApartIfSmall
    : LIMITS.spaghettiGatesApart;
  if (distance >= least - LEEWAY) return;
  throw new InputError(
    `the gates are too close for a wall to stand between them. Put them at least ${least} apart ` +
      "along the outline.",
    { option: ["gates"] },
  );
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
function arcBetween(ring: readonly Point[], from: number, to: number): Point[] {
  const turned = [...ring.slice(from), ...ring.slice(0, from)];
  const end = (to - from + ring.length) % ring.length - halfGate(ring, to);
  return resample(turned.slice(halfGate(ring, from), end + 1), BEAD_STEP);
}

/** How many points on each side of `middle` a gate takes: more where the ring bends. */
function halfGate(ring: readonly Point[], middle: number): number {
  const postAt = (offset: number): Point => ring[(middle + offset + ring.length) % ring.length];
  let half = 1;
  while (distanceBetween(postAt(-half), postAt(half)) < GATE_WIDTH - RING_STEP) half++;
  return half;
}
