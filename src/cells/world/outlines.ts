// The outlines of realms: tracing them round the nodes that each realm holds, and finding what
// lies within one.
import type { Ground } from "../../art/ground.ts";
import { type Point, roundPoint } from "../../grid/grid.ts";
import { between, distanceBetween, smoothed, turn } from "../../grid/polyline.ts";
import type { Drainage } from "./drainage.ts";
import { type Mesh, NEIGHBOURS } from "./mesh.ts";
import { HOME, type Territories } from "./territories.ts";
import { SEA } from "./waters.ts";

/** Rings that run clockwise round a realm, and anticlockwise round its holes. */
export type RealmOutline = Point[][];

/** In grains: a border this near to a river runs along it. */
const SNAP = 0.8;
/** In points of a border: how many one stands for at sea, and how far out that begins. */
const SEA_STRIDE = 4, OFFSHORE = 3;
/** The node beyond the map's edge, and the realm that holds it. */
const OUTSIDE = -1;

/** The outline of each realm. They run on over water, so that together they cover the whole map. */
export function traceOutlines(territories: Territories): RealmOutline[] {
  const { realmByNode, drainage: { mesh: { neighbours } } } = territories;
  const outlines = territories.seats.map((): RealmOutline => []);
  const isTraced = new Uint8Array(neighbours.length);
  for (let node = 0, edge = 0; node < realmByNode.length; node++) {
    const realm = realmByNode[node];
    for (let side = 0; side < NEIGHBOURS; side++, edge++) {
      if (isTraced[edge] || realmBeyond(territories, edge) === realm) continue;
      const edges = edgesRound(territories, edge), ring = ringOf(territories, realm, edges);
      for (const traced of edges) isTraced[traced] = 1;
      if (ring.length > 2) outlines[realm].push(ring);
    }
  }
  return outlines;
}

function realmBeyond({ realmByNode, drainage }: Territories, edge: number): number {
  const node = drainage.mesh.neighbours[edge];
  return node === OUTSIDE ? OUTSIDE : realmByNode[node];
}

/** The edges that lead out of a realm, clockwise from `first`. */
function edgesRound(territories: Territories, first: number): number[] {
  const { realmByNode, drainage: { mesh: { neighbours } } } = territories, edges: number[] = [];
  let node = Math.floor(first / NEIGHBOURS), side = first % NEIGHBOURS;
  do {
    edges.push(NEIGHBOURS * node + side);
    const ahead = NEIGHBOURS * node + (side + 1) % NEIGHBOURS;
    const turnsLeft = realmBeyond(territories, ahead) === realmByNode[node];
    if (turnsLeft) node = neighbours[ahead];
    side = (side + (turnsLeft ? NEIGHBOURS - 1 : 1)) % NEIGHBOURS;
  } while (NEIGHBOURS * node + side !== first);
  return edges;
}

/** Each stretch between two realms is shaped from the same end for both, so they meet exactly. */
function ringOf(territories: Territories, realm: number, edges: number[]): Point[] {
  const { mesh } = territories.drainage;
  const beyond = edges.map((edge) => realmBeyond(territories, edge));
  const pairs = edges.map((edge) => [Math.floor(edge / NEIGHBOURS), mesh.neighbours[edge]]);
  const starts = [...edges.keys()].filter((at) => beyond[at] !== beyond.at(at - 1));
  const hasCorners = starts.length > 0;
  if (!hasCorners) {
    // A realm within another is shaped from the lowest pair of nodes, which both can tell.
    const ranks = pairs.map(([a, b]) => Math.min(a, b) * mesh.count + Math.max(a, b));
    starts.push(ranks.indexOf(ranks.reduce((least, rank) => Math.min(least, rank))));
  }
  const cornerAt = (at: number): Point => {
    const pair = pairs[at % pairs.length], before = pairs.at(at % pairs.length - 1)!;
    return middleOfNodes(
      mesh,
      hasCorners ? [...new Set([...pair, ...before])].sort((a, b) => a - b) : pair,
    );
  };
  return starts.flatMap((from, index) => {
    const to = starts[index + 1] ?? starts[0] + edges.length, line = [cornerAt(from)];
    for (let at = hasCorners ? from : from + 1; at < to; at++) {
      line.push(middleOfNodes(mesh, pairs[at % pairs.length]));
    }
    line.push(cornerAt(to));
    const stretch = beyond[from] === OUTSIDE
      ? cornersOnly(line)
      : realm < beyond[from]
      ? shaped(territories, line)
      : shaped(territories, line.reverse()).reverse();
    return stretch.slice(0, -1).map(roundPoint);
  });
}

/** If one of the nodes lies beyond the map, the middle of the others is moved onto its edge. */
function middleOfNodes({ xs, ys, columns, count, size }: Mesh, nodes: readonly number[]): Point {
  const inside = nodes.filter((node) => node !== OUTSIDE);
  let x = inside.reduce((sum, node) => sum + xs[node], 0) / inside.length;
  let y = inside.reduce((sum, node) => sum + ys[node], 0) / inside.length;
  if (inside.length === nodes.length) return [x, y];
  if (inside.every((node) => node % columns === 0)) x = 0;
  if (inside.every((node) => node % columns === columns - 1)) x = size.width;
  if (inside.every((node) => node < columns)) y = 0;
  if (inside.every((node) => node >= count - columns)) y = size.height;
  return [x, y];
}

/** A smooth border, which takes the very points of any river that it runs along. */
function shaped({ seats, rivers, riverPoints, drainage }: Territories, border: Point[]): Point[] {
  const { grain } = drainage, line = smoothed(border, 2), points = [line[0]];
  const nearby = line.map((point) =>
    seats.some((seat) => distanceBetween(seat, point) < HOME * grain)
      ? undefined
      : riverPoints.nearest(point, SNAP * grain)
  );
  for (let at = 1; at < line.length - 1; at++) {
    const first = nearby[at];
    let end = at;
    while (first && end + 2 < line.length && nearby[end + 1]?.river === first.river) end++;
    if (!first || end - at < 3) {
      points.push(line[at]);
      continue;
    }
    const course = rivers[first.river].points, from = first.index, to = nearby[end]!.index;
    points.push(between(line[at - 1], first.at, 0.6));
    points.push(...from < to ? course.slice(from, to + 1) : course.slice(to, from + 1).reverse());
    at = end;
  }
  points.push(line.at(-1)!);
  return thinnedAtSea(drainage, points);
}

/** No border is drawn on the open sea, so a few points are enough there. */
function thinnedAtSea({ mesh, waters }: Drainage, line: Point[]): Point[] {
  const isAtSea = line.map((point) => waters[mesh.nodeAt(point[0], point[1])] === SEA);
  return line.filter((_, at) => {
    const first = at - at % SEA_STRIDE;
    for (let near = first - OFFSHORE; near <= first + SEA_STRIDE + OFFSHORE; near++) {
      if (!isAtSea[near]) return true;
    }
    return at === first;
  });
}

function cornersOnly(line: Point[]): Point[] {
  const distinct = line.filter((point, at) => at === 0 || distanceBetween(point, line[at - 1]) > 0);
  return distinct.filter((point, at) =>
    at === 0 || at === distinct.length - 1 || turn(distinct[at - 1], point, distinct[at + 1]) !== 0
  );
}

export function isWithin(outline: RealmOutline, point: Point): boolean {
  let count = 0;
  for (const ring of outline) {
    for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
      if (crossingOf(ring[before], ring[at], point[1]) < point[0]) count++;
    }
  }
  return count % 2 === 1;
}

/** The cells of land whose middles lie within an outline. */
export function landWithin(
  { width, height, legend, cells }: Ground,
  outline: RealmOutline,
): number[] {
  const crossingsByRow = Array.from({ length: height }, (): number[] => []), land: number[] = [];
  for (const ring of outline) {
    for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
      const a = ring[before], b = ring[at], bottom = Math.min(height, Math.max(a[1], b[1]));
      for (let y = Math.floor(Math.min(a[1], b[1])); y < bottom; y++) {
        const crossing = crossingOf(a, b, y + 0.5);
        if (crossing < Infinity) crossingsByRow[y].push(Math.round(crossing));
      }
    }
  }
  crossingsByRow.forEach((crossings, y) => {
    crossings.sort((a, b) => a - b);
    for (let at = 0; at + 1 < crossings.length; at += 2) {
      for (let cell = y * width + crossings[at]; cell < y * width + crossings[at + 1]; cell++) {
        if (legend[cells[cell]].look !== "water") land.push(cell);
      }
    }
  });
  return land;
}

/** The x at which the line from `a` to `b` passes `y`, or Infinity if it does not. */
function crossingOf(a: Point, b: Point, y: number): number {
  return a[1] > y === b[1] > y ? Infinity : a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
}
