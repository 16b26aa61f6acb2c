// The outer wall, from a named shape or a silhouette.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { areaWithin, between, distanceBetween, spaceEvenly, turn } from "../../grid/polyline.ts";
import { type Gate, gateTarget, type MazeOutline, shapeRing } from "../outline.ts";
import { BEAD_STEP } from "./beads.ts";
import { traceSilhouette } from "./silhouette.ts";

/** The outer wall. Every arc of it has the floor on its right. */
export interface Border {
  /**
   * The beads of the arc that starts at the entrance, of the arc that starts at the exit, and of a
   * closed ring round each hole. The first two each end at the other's gate, unless one is a room.
   */
  arcs: Point[][];
  /** Whether a gate is a room in the centre. */
  hasRoom: boolean;
  gates: [Point, Point];
  length: number;
  area: number;
  /** Whether a circle lies wholly within the outline. */
  hasFloorRound(centre: Point, radius: number): boolean;
}

const RING_STEP = 0.1;
/** A corner is rounded over this many of the ring's points on each side. */
const CORNER_POINTS = 12;
const GATE_WIDTH = 1.5;
/** Rounded corners make the ring a little shorter than an author would reckon. */
const ROUNDING_LOSS = 0.5;
/** How far the default gates of a rectangle stand from its corners, on the straight. */
const CORNER_INSET = 2.5;
/** The room of a `centre` gate, and the floor that must lie all round it. */
export const ROOM_RADIUS = 2.5;
const ROOM_MARGIN = 3;

export function planBorder(
  outline: MazeOutline,
  size: Size,
  gates: readonly Gate[] = [[CORNER_INSET, 0], [size.width - CORNER_INSET, size.height]],
): Border {
  const rings = ringsOf(outline, size), [ring, ...holes] = rings;
  const area = rings.reduce((sum, each) => sum + areaWithin(each), 0);
  if (area < LIMITS.spaghettiLeastArea) {
    throw new InputError(
      `at ${size.width}×${size.height} the outline has no room for walls. Raise the size.`,
      { option: ["size"] },
    );
  }
  const openings = gates.filter((gate) => gate !== "centre")
    .map((gate) => nearestOf(ring, gateTarget(gate, size)));
  const hasRoom = openings.length < 2;
  const cut = hasRoom ? cutOnce(rings, openings, size) : cutTwice(ring, openings, area);
  if (gates[0] === "centre") cut.reverse();
  const holeArcs = holes.map((hole) => spaceEvenly([...hole, hole[0]], BEAD_STEP));
  return {
    arcs: [cut[0].arc, cut[1].arc, ...holeArcs],
    hasRoom,
    gates: [cut[0].gate, cut[1].gate],
    length: rings.reduce((sum, { length }) => sum + length * RING_STEP, 0),
    area,
    hasFloorRound: (centre, radius) => hasFloorRound(rings, centre, radius),
  };
}

/** A gate, and the arc that starts at it. */
interface Cut {
  gate: Point;
  arc: Point[];
}

function cutTwice(ring: readonly Point[], [entrance, exit]: number[], area: number): Cut[] {
  const steps = Math.abs(exit - entrance);
  checkGatesApart(Math.min(steps, ring.length - steps) * RING_STEP, area);
  const arcs = [arcBetween(ring, entrance, exit), arcBetween(ring, exit, entrance)];
  return arcs.map((arc, index) => ({ arc, gate: between(arc[0], arcs[1 - index].at(-1)!, 0.5) }));
}

/** The gate in the outer wall, then the room, whose door faces away from it. */
function cutOnce(rings: readonly Point[][], [opening]: number[], size: Size): Cut[] {
  if (opening === undefined) {
    throw new InputError("only one gate can be in the centre.", { option: ["gates"] });
  }
  const arc = arcBetween(rings[0], opening, opening), gate = between(arc[0], arc.at(-1)!, 0.5);
  const [x, y] = centreOfRoom(rings, size), side = 2 * ROOM_RADIUS;
  const room = ringsOf("circle", { width: side, height: side })[0].reverse()
    .map((point): Point => [x + point[0] - ROOM_RADIUS, y + point[1] - ROOM_RADIUS]);
  const door = nearestOf(room, [2 * x - gate[0], 2 * y - gate[1]]);
  return [{ gate, arc }, { gate: [x, y], arc: arcBetween(room, door, door) }];
}

/** The place nearest the middle that has floor all round it. */
function centreOfRoom(rings: readonly Point[][], { width, height }: Size): Point {
  const sites: Point[] = [], middle: Point = [width / 2, height / 2];
  for (let y = middle[1] % 1; y < height; y++) {
    for (let x = middle[0] % 1; x < width; x++) sites.push([x, y]);
  }
  const coarse = rings.map((ring) => ring.filter((_, index) => index % 5 === 0));
  const site = sites.sort((a, b) => distanceBetween(a, middle) - distanceBetween(b, middle))
    .find((site) => hasFloorRound(coarse, site, ROOM_RADIUS + ROOM_MARGIN));
  if (site !== undefined) return site;
  const across = 2 * (ROOM_RADIUS + ROOM_MARGIN) + 1;
  throw new InputError(
    `a gate in the centre needs a part of the maze that is ${across} passages across. ` +
      "Raise the size.",
    { option: ["gates"] },
  );
}

function hasFloorRound(rings: readonly Point[][], centre: Point, radius: number): boolean {
  return rings.every((ring, index) =>
    ring.every((point) => distanceBetween(point, centre) >= radius) &&
    isInRing(ring, centre) === (index === 0)
  );
}

function isInRing(ring: readonly Point[], point: Point): boolean {
  const crossings = ring.filter((to, index) => {
    const from = ring.at(index - 1)!, isDownward = to[1] > point[1];
    return from[1] > point[1] !== isDownward && turn(from, to, point) > 0 === isDownward;
  });
  return crossings.length % 2 === 1;
}

/**
 * A wall must grow from the stretch between the gates. On a very short one that makes two thorns,
 * which a small maze cannot afford.
 */
function checkGatesApart(distance: number, area: number): void {
  const least = area < LIMITS.spaghettiSmallArea
    ? LIMITS.spaghettiGatesApartIfSmall
    : LIMITS.spaghettiGatesApart;
  if (distance >= least - ROUNDING_LOSS) return;
  throw new InputError(
    `the gates are too close for a wall to stand between them. Put them at least ${least} apart ` +
      "along the outline.",
    { option: ["gates"] },
  );
}

/** The outline and its holes as close, even points, rounded so that every join is smooth. */
function ringsOf(outline: MazeOutline, size: Size): Point[][] {
  const rounded = (corners: Point[]): Point[] =>
    blurRing(spaceEvenly([...corners, corners[0]], RING_STEP).slice(1), CORNER_POINTS);
  if (typeof outline === "string") return [rounded(shapeRing(outline, size))];
  // A traced edge is a staircase, which one rounding leaves rippled.
  return traceSilhouette(outline, size).map((edge) => rounded(rounded(edge)));
}

/** The wall that runs from the gate at one index of the ring to that at another, or the same. */
function arcBetween(ring: readonly Point[], from: number, to: number): Point[] {
  const turned = [...ring.slice(from), ...ring.slice(0, from)];
  const end = ((to - from + ring.length) % ring.length || ring.length) - halfGate(ring, to);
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
