import Delaunator from "delaunator";
import { hypot } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { BEAD_STEP, NONE } from "./beads.ts";
import { cubicAt, lengthOfCurve, type Wall } from "./curves.ts";

/** A gap between beads that is narrower than this lies within a wall, or in a fork's crook. */
const NARROWEST = 0.95;

/**
 * The passages as a tree. Each node is a Delaunay triangle between the walls' beads, and stands at
 * the centre of the empty circle through its corners, which is the middle of its passage. Node 0 is
 * just inside the entrance, and every other node comes after its parent.
 */
export class Corridors {
  count = 0;
  /** The node just inside the exit. */
  exit = 0;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  /** −1 for node 0. The straight line from a node to its parent meets no wall. */
  readonly parent: Int32Array;
  /** From node 0, along the passages. */
  readonly distance: Float64Array;

  readonly #coordinates: Float64Array;
  /** Edges are Delaunator's half-edges: triangle `t` has `3t`, `3t + 1` and `3t + 2`. */
  readonly #beadAtEdge: Uint32Array;
  /** The edge by which each node is entered. */
  readonly #edgeOfNode: Int32Array;

  /**
   * `coordinates` are x, y, x, y, … of the beads. The outer wall's come first, clockwise from the
   * entrance; bead `pastExit` is the first beyond the exit.
   */
  constructor(coordinates: Float64Array, pastExit: number, outerCount: number) {
    const { triangles, halfedges } = new Delaunator(coordinates), most = triangles.length / 3;
    this.#coordinates = coordinates;
    this.#beadAtEdge = triangles;
    this.#edgeOfNode = new Int32Array(most);
    this.x = new Float64Array(most);
    this.y = new Float64Array(most);
    this.radius = new Float64Array(most);
    this.parent = new Int32Array(most);
    this.distance = new Float64Array(most);
    this.#flood(
      halfedges,
      this.#edgeFrom(0, outerCount - 1),
      this.#edgeFrom(pastExit, pastExit - 1),
    );
  }

  pointOf(node: number): Point {
    return [this.x[node], this.y[node]];
  }

  cornersOf(node: number): Point[] {
    const edge = this.#edgeOfNode[node];
    return [edge, following(edge), following(following(edge))].map((side) => {
      const bead = this.#beadAtEdge[side];
      return [this.#coordinates[2 * bead], this.#coordinates[2 * bead + 1]];
    });
  }

  /** The nodes from the entrance to the exit. Their triangles have a corner in each group. */
  wayThrough(): number[] {
    const way: number[] = [];
    for (let node = this.exit; node !== NONE; node = this.parent[node]) way.push(node);
    return way.reverse();
  }

  /** For each turning off the way through, how far it leads. */
  wrongTurnDepths(): number[] {
    const { parent, distance } = this, furthest = distance.slice(), depths: number[] = [];
    const isOnWay = new Uint8Array(this.count);
    for (const node of this.wayThrough()) isOnWay[node] = 1;
    for (let node = this.count - 1; node > 0; node--) {
      if (isOnWay[node]) continue;
      const above = parent[node];
      if (isOnWay[above]) depths.push(furthest[node] - distance[above]);
      else furthest[above] = Math.max(furthest[above], furthest[node]);
    }
    return depths;
  }

  /** The centres of the empty circles that are wider than `radius`. */
  hollows(radius: number): Point[] {
    const centres: Point[] = [];
    for (let node = 0; node < this.count; node++) {
      if (this.radius[node] > radius) centres.push(this.pointOf(node));
    }
    return centres;
  }

  #edgeFrom(from: number, to: number): number {
    const beadAt = this.#beadAtEdge;
    let edge = beadAt.indexOf(from);
    while (edge !== NONE && beadAt[following(edge)] !== to) edge = beadAt.indexOf(from, edge + 1);
    return edge;
  }

  /** Depth first, which keeps to one part of memory for longer than breadth first would. */
  #flood(twinOfEdge: Int32Array, entrance: number, exit: number): void {
    const isSeen = new Uint8Array(this.#edgeOfNode.length), waiting = [entrance, NONE];
    while (entrance !== NONE && waiting.length > 0) {
      const parent = waiting.pop()!, entry = waiting.pop()!, triangle = (entry / 3) | 0;
      if (isSeen[triangle]) continue;
      isSeen[triangle] = 1;
      const node = this.#addNode(entry, parent);
      for (let edge = following(entry); edge !== entry; edge = following(edge)) {
        if (edge === exit) this.exit = node;
        else if (twinOfEdge[edge] !== NONE && this.#isOpen(edge)) {
          waiting.push(twinOfEdge[edge], node);
        }
      }
    }
  }

  #isOpen(edge: number): boolean {
    const at = this.#coordinates;
    const a = 2 * this.#beadAtEdge[edge], b = 2 * this.#beadAtEdge[following(edge)];
    return hypot(at[a] - at[b], at[a + 1] - at[b + 1]) > NARROWEST;
  }

  #addNode(edge: number, parent: number): number {
    const { x, y, distance } = this, at = this.#coordinates, beadAt = this.#beadAtEdge;
    const a = 2 * beadAt[edge], b = 2 * beadAt[following(edge)];
    const c = 2 * beadAt[following(following(edge))];
    const bx = at[b] - at[a], by = at[b + 1] - at[a + 1];
    const cx = at[c] - at[a], cy = at[c + 1] - at[a + 1];
    const toB = bx * bx + by * by, toC = cx * cx + cy * cy, scale = 0.5 / (bx * cy - by * cx);
    const dx = (cy * toB - by * toC) * scale, dy = (bx * toC - cx * toB) * scale;
    const node = this.count++;
    x[node] = at[a] + dx;
    y[node] = at[a + 1] + dy;
    this.radius[node] = hypot(dx, dy);
    this.parent[node] = parent;
    this.#edgeOfNode[node] = edge;
    if (node > 0) {
      distance[node] = distance[parent] + hypot(x[node] - x[parent], y[node] - y[parent]);
    }
    return node;
  }
}

/** The corridors of a finished maze, from its walls alone. */
export function corridorsOf(
  maze: { walls: readonly Wall[]; stats: { outerWalls: number } },
): Corridors {
  const coordinates: number[] = [];
  let pastExit = 0, outerCount = 0;
  maze.walls.forEach(({ root, curve }, index) => {
    if (root === null) pastExit = coordinates.length / 2;
    const [x0, y0, x1, y1, x2, y2, x3, y3] = curve;
    const steps = Math.max(1, Math.round(lengthOfCurve(curve) / BEAD_STEP));
    for (let step = root === null ? 0 : 1; step <= steps; step++) {
      coordinates.push(
        cubicAt(x0, x1, x2, x3, step / steps),
        cubicAt(y0, y1, y2, y3, step / steps),
      );
    }
    if (index < maze.stats.outerWalls) outerCount = coordinates.length / 2;
  });
  return new Corridors(Float64Array.from(coordinates), pastExit, outerCount);
}

function following(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}
