// The outer wall, from a named shape or a silhouette.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp } from "../../core/math.ts";
import type { Grid, Point, Size } from "../../grid/grid.ts";
import { areaWithin, between, distanceBetween, spaceEvenly } from "../../grid/polyline.ts";
import { findRegions } from "../../grid/regions.ts";
import { cornersOf, traceRings } from "../../grid/rings.ts";
import {
  fitOutline,
  type Gate,
  gateTarget,
  type Mask,
  type Outline,
  shapeRing,
} from "../outline.ts";
import { BEAD_STEP } from "./beads.ts";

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
  return { arcs, gates: [gateBefore(0), gateBefore(1)], length: ring.length * RING_STEP, area };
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
    blurRing(spaceEvenly([...corners, corners[0]], RING_STEP).slice(1), CORNER_POINTS);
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
  return spaceEvenly(turned.slice(halfGate(ring, from), end + 1), BEAD_STEP);
}

/** How many points on each side of `middle` a gate takes: more where the ring bends. */
function halfGate(ring: readonly Point[], middle: number): number {
  const postAt = (offset: number): Point => ring[(middle + offset + ring.length) % ring.length];
  let half = 1;
  while (distanceBetween(postAt(-half), postAt(half)) < GATE_WIDTH - RING_STEP) half++;
  return half;
}

/** The index of the point nearest to `target`. */
function nearestOf(points: readonly Point[], target: Point): number {
  let nearest = 0, least = Infinity;
  for (let index = 0; index < points.length; index++) {
    const distance = distanceBetween(points[index], target);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return nearest;
}

/** Moves each point of a closed ring to the mean of those within `reach` places of it. */
function blurRing(ring: readonly Point[], reach: number): Point[] {
  return ring.map((_, middle): Point => {
    let x = 0, y = 0;
    for (let offset = -reach; offset <= reach; offset++) {
      const point = ring[(middle + offset + ring.length) % ring.length];
      x += point[0];
      y += point[1];
    }
    return [x / (2 * reach + 1), y / (2 * reach + 1)];
  });
}

const CELLS_PER_UNIT = 4;
/** Notches narrower than two of these are filled, since their sides would be too close. */
const NOTCH_RADIUS = 4;
/** Limbs thinner than two of these are dropped, since no passage could turn in them. */
const LIMB_RADIUS = 5;
/** Empty cells on every side, so that no disc reaches over an edge. */
const MARGIN = NOTCH_RADIUS + LIMB_RADIUS + 2;

/** 1 inside and 0 outside. */
type Stencil = Grid<Uint8Array>;

/** The silhouette's outer edge, clockwise, with no part too fine for a wall to follow. */
function traceSilhouette(mask: Mask, size: Size): Point[] {
  const solid = dilate(fillHoles(dilate(paint(mask, size), 1, NOTCH_RADIUS)), 0, NOTCH_RADIUS);
  const kept = dilate(largestPart(dilate(solid, 0, LIMB_RADIUS)), 1, LIMB_RADIUS);
  if (!(areaOf(kept) > (1 - LIMITS.spaghettiPercentDropped / 100) * areaOf(solid))) {
    throw new InputError(
      `the outline is too thin for a ${size.width}×${size.height} maze: its limbs and necks must ` +
        "be at least 3 passages wide. Raise the size, or thicken the shape.",
      { option: ["outline"] },
    );
  }
  const [edge] = traceRings(kept, 1, 1);
  return cornersOf(edge).map(([x, y]) => [
    clamp((x - MARGIN) / CELLS_PER_UNIT, 0, size.width),
    clamp((y - MARGIN) / CELLS_PER_UNIT, 0, size.height),
  ]);
}

/** Blends the mask's four nearest pixels, so that a coarse one has slopes and not stairs. */
function paint(mask: Mask, size: Size): Stencil {
  const width = size.width * CELLS_PER_UNIT + 2 * MARGIN;
  const height = size.height * CELLS_PER_UNIT + 2 * MARGIN, cells = new Uint8Array(width * height);
  const box = fitOutline(mask, size), scale = mask.width / box.width;
  const pixel = (x: number, y: number): number =>
    x >= 0 && y >= 0 && x < mask.width && y < mask.height ? mask.cells[y * mask.width + x] : 0;
  for (let row = 0; row < size.height * CELLS_PER_UNIT; row++) {
    const y = ((row + 0.5) / CELLS_PER_UNIT - box.y) * scale - 0.5, top = Math.floor(y);
    const blend = (x: number): number =>
      pixel(x, top) * (top + 1 - y) + pixel(x, top + 1) * (y - top);
    for (let column = 0; column < size.width * CELLS_PER_UNIT; column++) {
      const x = ((column + 0.5) / CELLS_PER_UNIT - box.x) * scale - 0.5, left = Math.floor(x);
      const cover = blend(left) * (left + 1 - x) + blend(left + 1) * (x - left);
      cells[(row + MARGIN) * width + column + MARGIN] = +(cover >= 0.5);
    }
  }
  return { width, height, cells };
}

/** Spreads the inside (1) or the outside (0) by a disc's radius. */
function dilate({ width, height, cells }: Stencil, value: number, radius: number): Stencil {
  const result = cells.slice();
  for (let cell = width; cell < cells.length - width; cell++) {
    const around = cells[cell - 1] + cells[cell + 1] + cells[cell - width] + cells[cell + width];
    if (cells[cell] !== value || around === 4 * value) continue;
    for (let down = -radius; down <= radius; down++) {
      const across = Math.floor(Math.sqrt(radius * (radius + 1) - down * down));
      result.fill(value, cell + down * width - across, cell + down * width + across + 1);
    }
  }
  return { width, height, cells: result };
}

/** The first empty region is the margin's, so every other is a hole. */
function fillHoles(stencil: Stencil): Stencil {
  const { regionByCell } = findRegions(stencil, [true, false]);
  return { ...stencil, cells: stencil.cells.map((_, cell) => Number(regionByCell[cell] !== 0)) };
}

function largestPart(stencil: Stencil): Stencil {
  const { regionByCell, largest } = findRegions(stencil, [false, true]);
  const cells = stencil.cells.map((value, cell) => regionByCell[cell] === largest ? value : 0);
  return { ...stencil, cells };
}

function areaOf({ cells }: Stencil): number {
  return cells.reduce((sum, value) => sum + value, 0);
}
