// From drainage to rivers: which streams are worth drawing, and the winding line of each.
import type { Ground } from "../../art/ground.ts";
import { clamp, lerp, roundTo } from "../../core/math.ts";
import { cellUnder, contains, middleOf, type Point, pointOf, roundPoint } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import {
  beside,
  between,
  distanceBetween,
  lengthOf,
  normalAt,
  smoothed,
  spaceEvenly,
  turn,
} from "../../grid/polyline.ts";
import { isWater } from "../lookup.ts";
import { type Drainage, MOUNTAINS } from "./drainage.ts";
import { PointIndex } from "./point-index.ts";
import { LAKE, LAND, SEA } from "./waters.ts";

export interface Course {
  /** From source to mouth. Each lies in the last one's cell, or in a cell side by side with it. */
  points: Point[];
  /** In cells, at each point. */
  widths: number[];
  /** The river that it joins, which is listed before it; `null` at the sea, a lake or the edge. */
  into: number | null;
  /** The side channels by which a great river reaches the sea. */
  delta?: Point[][];
}

/** Nodes of the drainage from a source down to the water, stream or edge where they end. */
interface Stream {
  nodes: number[];
  flow: number;
  end: "water" | "stream" | "edge";
}

/** A point of a river that is already laid. */
interface Bank {
  at: Point;
  river: number;
}

/** A straight piece of a line, which ends `at`. */
interface Piece {
  from: Point;
  at: Point;
}

// Flows are in square grains, and lengths in grains.
const SPRING_FLOW = 3, MOUNTAIN_SPRING_FLOW = 30, RIVER_FLOW = 15, DELTA_FLOW = 150;
const SHORTEST = 4.7, SHORTEST_ASKED_FOR = 1.5;
/** Between the points of a line. */
const STEP = 0.33;
/** A river that comes this near to another joins it. It is over a step, so that none can cross. */
const JOINING = 0.5;
/** How far a bend looks for something to keep clear of. */
const ROOM = 2;
/** In cells: the ends of two pieces that cross lie no further apart. */
const LONGEST_PIECE = 2.5;
/** In cells: no two points of a line lie further apart. */
const LONGEST_STEP = 0.9;
/** In steps: the bends that may be cut across. */
const SHORTEST_LOOP = 5, LONGEST_LOOP = 40;

/** The `count` greatest rivers; without it, all that are large enough. */
export function findCourses(ground: Ground, drainage: Drainage, count?: number): Course[] {
  const streams = findStreams(drainage, count !== undefined);
  const network = new RiverSystem(ground, drainage);
  for (const stream of streams) {
    if (network.courses.length >= (count ?? Infinity)) break;
    network.lay(stream, count === undefined ? 0.6 * SHORTEST : SHORTEST_ASKED_FOR);
  }
  network.addDeltas();
  return network.courses;
}

/**
 * From the greatest flow to the least, so each comes after the one that it joins. If the author
 * has given a count, even slight streams are listed.
 */
function findStreams(drainage: Drainage, isCounted: boolean): Stream[] {
  const { order, downhill, flows, waters, levels, mesh, grain } = drainage;
  const mainSource = new Int32Array(mesh.count).fill(-1);
  for (const node of order) {
    if (!drainage.runsOn(node)) continue;
    const rival = mainSource[downhill[node]];
    if (rival < 0 || flows[node] > flows[rival]) mainSource[downhill[node]] = node;
  }
  // With more land in view, the least streams would be a fur of short lines.
  const landFraction = order.length / mesh.count;
  const leastFlow = isCounted ? 1 : RIVER_FLOW * Math.min(grain, 2) * Math.max(1, 2 * landFraction);
  const springFlow = (node: number): number =>
    levels[node] >= MOUNTAINS && !isCounted
      ? MOUNTAIN_SPRING_FLOW
      : Math.min(leastFlow, SPRING_FLOW);
  const isTaken = new Uint8Array(mesh.count), streams: Stream[] = [];
  for (const last of order) {
    const next = downhill[last], flow = flows[last];
    if (waters[last] !== LAND || isTaken[last] || flow < leastFlow) continue;
    if (next >= 0 && !(drainage.runsOn(last) && (waters[next] || isTaken[next]))) continue;
    const nodes: number[] = [];
    let node = last;
    for (; node >= 0 && !waters[node] && flows[node] >= springFlow(node); node = mainSource[node]) {
      nodes.push(node);
    }
    const leavesLake = waters[node] === LAKE;
    const shortest = isCounted ? SHORTEST_ASKED_FOR : SHORTEST * (waters[next] === SEA ? 1.3 : 1);
    if (!leavesLake && nodes.length * mesh.spacing < shortest * grain) continue;
    for (const taken of nodes) isTaken[taken] = 1;
    streams.push({
      nodes: [...leavesLake ? [node] : [], ...nodes.reverse(), ...next < 0 ? [] : [next]],
      flow,
      end: next < 0 ? "edge" : waters[next] ? "water" : "stream",
    });
  }
  return streams.sort((a, b) => b.flow - a.flow);
}

/** Lays rivers one by one. Each stops at the first water or earlier river that it meets. */
class RiverSystem {
  readonly courses: Course[] = [];
  readonly #flows: number[] = [];
  readonly #banks: PointIndex<Bank>;
  readonly #pieces = new PointIndex<Piece>(LONGEST_PIECE);
  readonly #step: number;

  constructor(readonly ground: Ground, readonly drainage: Drainage) {
    this.#banks = new PointIndex(ROOM * drainage.grain);
    this.#step = STEP * drainage.grain;
  }

  lay(stream: Stream, shortest: number): void {
    const { flows, grain, waters } = this.drainage, { nodes } = stream;
    const flowAt = (fraction: number): number =>
      Math.min(stream.flow, flows[nodes[Math.round(fraction * (nodes.length - 1))]]);
    const winding = withoutLoops(this.#meander(this.#valleyOf(stream), flowAt), JOINING * grain);
    const line = this.#refined(withoutKinks(winding, this.#step));
    const followed = this.#follow(line, stream.end);
    if (!followed) return;
    if (waters[nodes[0]] === LAND && lengthOf(followed.points) < shortest * grain) return;
    const points = throughSides(followed.points), reached = lengthOf(points) / lengthOf(line);
    if (!this.#claim(points)) return;
    const widths = points.map((_, at) => {
      const flow = flowAt(Math.min(1, reached) * at / (points.length - 1));
      return roundTo(grain * Math.min(0.6, 0.025 + 0.028 * Math.sqrt(flow)), 100);
    });
    const river = this.courses.push({ points, widths, into: followed.into }) - 1;
    this.#flows.push(stream.flow);
    for (const at of points) if (!isWater(this.ground, at)) this.#banks.add({ at, river });
  }

  /** Splits each great river a little above the sea, where it has low land to fan out on. */
  addDeltas(): void {
    const { grain, mesh, waters, levels } = this.drainage;
    this.courses.forEach((course, river) => {
      const { points, into } = course, mouth = points.at(-1)!, flow = this.#flows[river];
      if (into !== null || flow < DELTA_FLOW || waters[mesh.nodeAt(...mouth)] !== SEA) return;
      const length = grain * Math.min(4, 0.2 * Math.sqrt(flow));
      const fork = points.findLast((point) => distanceBetween(point, mouth) > length);
      if (!fork || levels[mesh.nodeAt(...fork)] > 0) return;
      const delta = [-1, 1].flatMap((side) => {
        const arms = [0.75, 0.55, 1].map((spread) =>
          this.#armOf(river, fork, side * spread * length)
        );
        const arm = arms.find((arm) => arm && this.#claim(arm));
        return arm ? [arm] : [];
      });
      if (delta.length > 0) course.delta = delta;
      for (const at of delta.flat()) this.#banks.add({ at, river: -1 });
    });
  }

  /** On a very large map a step spans many cells, and the line needs a point in each. */
  #refined(line: Point[]): Point[] {
    const parts = Math.ceil(this.#step / LONGEST_STEP);
    return parts > 1 ? smoothed(spaceEvenly(line, this.#step / parts), parts * parts >> 1) : line;
  }

  /** Records a line, unless it would cross one that is already laid. */
  #claim(line: Point[]): boolean {
    const pieces = line.slice(1).map((at, before) => ({ from: line[before], at }));
    const isClear = pieces.every((piece) =>
      !this.#pieces.nearest(piece.at, LONGEST_PIECE, (other) => crosses(piece, other))
    );
    if (isClear) pieces.forEach((piece) => this.#pieces.add(piece));
    return isClear;
  }

  /** A channel from `fork` that makes for the sea `offset` to the right of its river's mouth. */
  #armOf(river: number, fork: Point, offset: number): Point[] | undefined {
    const { grain } = this.drainage, axis = [fork, this.courses[river].points.at(-1)!];
    const aim = beside(axis, 1, offset), [x, y] = normalAt(axis, 0);
    const [bendX, bendY] = between(fork, aim, 0.4), bow = 0.2 * offset;
    const guide = [fork, [bendX + bow * x, bendY + bow * y] as Point, aim, between(fork, aim, 1.5)];
    const line = this.#swayed(
      smoothed(spaceEvenly(guide, this.#step), 4),
      () => 0.25 * grain,
      () => 0,
    );
    const end = line.findIndex((point) =>
      !contains(this.ground, point) || isWater(this.ground, point)
    );
    if (end * this.#step < 1.5 * grain || !contains(this.ground, line[end])) return undefined;
    const arm = [...line.slice(0, end), middleOfCellUnder(line[end])].map(roundPoint);
    const isClear = arm.every((point, at) =>
      !this.#banks.nearest(point, Math.min(JOINING * grain, 0.55 * at * this.#step))
    );
    return isClear ? this.#refined(arm).map(roundPoint) : undefined;
  }

  /** The stream's nodes as a smooth line, which runs from and into the very cells of water. */
  #valleyOf({ nodes, end }: Stream): Point[] {
    const { mesh, waters, waterCells } = this.drainage, { width, height } = this.ground;
    const points = nodes.map((node) =>
      waters[node] ? middleOf(pointOf(this.ground, waterCells[node])) : mesh.pointOf(node)
    );
    if (end === "edge") {
      const [x, y] = points.at(-1)!;
      const exits: Point[] = [[0, y], [width - 0.01, y], [x, 0], [x, height - 0.01]];
      points.push(exits.sort((a, b) => distanceBetween(a, [x, y]) - distanceBetween(b, [x, y]))[0]);
    }
    return smoothed(spaceEvenly(smoothed(points, 1), this.#step), 2);
  }

  /** Bends are wide on a great river in flat country, and slight in hills or near other water. */
  #meander(valley: Point[], flowAt: (fraction: number) => number): Point[] {
    const { grain, mesh, levels } = this.drainage;
    const greatness = (fraction: number): number =>
      clamp(Math.sqrt(flowAt(fraction)) / 16 - 0.2, 0, 1);
    let line = valley;
    // The second pass pushes out from the bends of the first, so they grow round and lean over.
    for (const strength of [0.75, 0.45]) {
      line = this.#swayed(line, (point, fraction) => {
        const isFlat = levels[mesh.nodeAt(point[0], point[1])] === 0;
        const wanted = grain * (isFlat ? 0.95 + 0.6 * greatness(fraction) : 0.55);
        return strength * Math.min(wanted, 0.7 * this.#roomAt(point));
      }, greatness);
      line = spaceEvenly(line, this.#step);
    }
    return line;
  }

  /** Pushes a line from side to side, by noise that depends on position alone. */
  #swayed(
    line: Point[],
    reachAt: (point: Point, fraction: number) => number,
    greatness: (fraction: number) => number,
  ): Point[] {
    const { salt, grain } = this.drainage, last = line.length - 1;
    const moved = line.map((point, at) => {
      const x = point[0] / grain, y = point[1] / grain;
      const tight = noiseAt(x / 0.75, y / 0.75, salt + 6);
      const wide = noiseAt(x / 1.3, y / 1.3, salt + 7);
      const sway = 2.4 * lerp(tight, wide, 0.15 + 0.6 * greatness(at / last));
      const fade = Math.min(1, Math.min(at, last - at) * this.#step / grain);
      return beside(line, at, fade * reachAt(point, at / last) * sway / Math.sqrt(1 + sway * sway));
    });
    return smoothed(moved, 1);
  }

  /** Roughly how far a point lies from a river, from water, and from the map's edge. */
  #roomAt(point: Point): number {
    const { ground } = this, x = point[0], y = point[1], most = ROOM * this.drainage.grain;
    const toEdge = Math.min(x, y, ground.width - x, ground.height - y);
    const bank = this.#banks.nearest(point, most);
    const room = Math.min(toEdge, bank ? distanceBetween(point, bank.at) : most);
    for (let reach = most / 4; reach < room; reach *= 2) {
      const isWet = isWater(ground, [x - reach, y]) || isWater(ground, [x + reach, y]) ||
        isWater(ground, [x, y - reach]) || isWater(ground, [x, y + reach]);
      if (isWet) return 0.7 * reach;
    }
    return room;
  }

  /** As much of a line as is a river; undefined if it ends nowhere. */
  #follow(line: Point[], end: Stream["end"]): Pick<Course, "points" | "into"> | undefined {
    const { width, height } = this.ground, joining = JOINING * this.drainage.grain;
    const inside = throughSides(
      line.map((at) => roundPoint([clamp(at[0], 0, width - 0.01), clamp(at[1], 0, height - 0.01)])),
    );
    const first = inside.findIndex((point) => !isWater(this.ground, point));
    if (first < 0) return undefined;
    const points = first > 0 ? [middleOfCellUnder(inside[first - 1])] : [];
    for (const point of inside.slice(first)) {
      if (isWater(this.ground, point)) {
        return { points: [...points, middleOfCellUnder(point)], into: null };
      }
      const bank = this.#banks.nearest(point, joining);
      if (bank) {
        return points.length < 2 ? undefined : { points: [...points, bank.at], into: bank.river };
      }
      points.push(point);
    }
    if (end === "edge") return { points, into: null };
    // The river that it joins has wound away from the node where they meet.
    const bank = this.#banks.nearest(points.at(-1)!, ROOM * this.drainage.grain);
    if (!bank) return undefined;
    const rest = spaceEvenly([points.pop()!, bank.at], this.#step);
    return this.#follow([...points, ...rest], end);
  }
}

/** A drawn shore wanders, but the middle of a cell of water is always wet. */
function middleOfCellUnder(position: Point): Point {
  return middleOf(cellUnder(position));
}

function crosses({ from: a, at: b }: Piece, { from: c, at: d }: Piece): boolean {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/** Cuts across the neck of any bend that comes back to within `gap` of itself, as a river does. */
function withoutLoops(line: Point[], gap: number): Point[] {
  const kept: Point[] = [];
  for (let at = 0; at < line.length; at++) {
    kept.push(line[at]);
    let ahead = Math.min(line.length - 1, at + LONGEST_LOOP);
    while (ahead >= at + SHORTEST_LOOP && distanceBetween(line[at], line[ahead]) > gap) ahead--;
    if (ahead >= at + SHORTEST_LOOP) at = ahead - 1;
  }
  return kept;
}

/** Rounds off each corner that is too sharp for water, and leaves the gentle bends as they are. */
function withoutKinks(line: Point[], step: number): Point[] {
  const points = spaceEvenly(line, step);
  for (let pass = 0; pass < 6; pass++) {
    for (let at = 1; at < points.length - 1; at++) {
      const before = points[at - 1], point = points[at], after = points[at + 1];
      const way = distanceBetween(before, point) + distanceBetween(point, after);
      if (distanceBetween(before, after) > 0.94 * way) continue;
      points[at] = between(point, between(before, after, 0.5), 0.6);
    }
  }
  return points;
}

/** Adds points until each lies in the last one's cell, or in one that shares a side with it. */
export function throughSides(line: readonly Point[]): Point[] {
  const points = [line[0]];
  for (let at = 1; at < line.length; at++) {
    const to = line[at];
    for (let from = line[at - 1]; cellsApart(from, to) > 1; points.push(from)) {
      from = inNextCell(from, to);
    }
    points.push(to);
  }
  return points;
}

function cellsApart(a: Point, b: Point): number {
  return Math.abs(Math.floor(b[0]) - Math.floor(a[0])) +
    Math.abs(Math.floor(b[1]) - Math.floor(a[1]));
}

/** A point of a straight line in the first cell that it enters. */
function inNextCell(from: Point, to: Point): Point {
  const cell = cellUnder(from), gaps = [Math.floor(to[0]) - cell[0], Math.floor(to[1]) - cell[1]];
  // How far along the line each of the cell's sides is reached.
  const exits = gaps.map((gap, axis) =>
    gap === 0 ? 1 : (cell[axis] + (gap > 0 ? 1 : 0) - from[axis]) / (to[axis] - from[axis])
  );
  const axis = gaps[0] !== 0 && (gaps[1] === 0 || exits[0] <= exits[1]) ? 0 : 1;
  cell[axis] += Math.sign(gaps[axis]);
  const [x, y] = between(from, to, (exits[0] + exits[1]) / 2);
  return roundPoint([clamp(x, cell[0], cell[0] + 0.99), clamp(y, cell[1], cell[1] + 0.99)]);
}
