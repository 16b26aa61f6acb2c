// The passages between the walls, found from the walls alone.
import Delaunator from "delaunator";
import { hypot } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { wasteOfTree } from "../waste.ts";
import { BEAD_STEP, NONE } from "./beads.ts";
import { cubicAt, lengthOfCurve, type Wall } from "./curves.ts";

/** A gap between beads that is narrower than this lies within a wall, or in a fork's crook. */
const NARROWEST = 0.95;

/** A place between two beads where a wall could have its gap. */
export interface WallGap {
  beads: readonly [number, number];
  isOpen: boolean;
}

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
  /** The nodes on the two sides of each door. */
  readonly nodesByDoor: number[][];

  readonly #coordinates: Float64Array;
  /** Edges are Delaunator's half-edges: triangle `t` has `3t`, `3t + 1` and `3t + 2`. */
  readonly #beadAtEdge: Uint32Array;
  /** The edge by which each node is entered. */
  readonly #edgeOfNode: Int32Array;
  readonly #doors: readonly WallGap[];
  readonly #doorOfBead: Int32Array;

  /**
   * `coordinates` are x, y, x, y, … of the beads. The outer wall's come first: an arc from the
   * entrance and an arc from the exit, each with the floor on its right.
   */
  constructor(
    coordinates: Float64Array,
    arcEnds: readonly number[],
    doors: readonly WallGap[] = [],
  ) {
    const { triangles, halfedges } = new Delaunator(coordinates), most = triangles.length / 3;
    this.#coordinates = coordinates;
    this.#beadAtEdge = triangles;
    this.#edgeOfNode = new Int32Array(most);
    this.x = new Float64Array(most);
    this.y = new Float64Array(most);
    this.radius = new Float64Array(most);
    this.parent = new Int32Array(most);
    this.distance = new Float64Array(most);
    this.#doors = doors;
    this.nodesByDoor = doors.map(() => []);
    this.#doorOfBead = new Int32Array(coordinates.length / 2).fill(NONE);
    doors.forEach(({ beads: [a, b] }, door) => this.#doorOfBead[a] = this.#doorOfBead[b] = door);
    this.#flood(halfedges, this.#gateAt(0, arcEnds), this.#gateAt(arcEnds[0], arcEnds));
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

  /** The nodes from the entrance to the exit. */
  wayThrough(): number[] {
    const way: number[] = [];
    for (let node = this.exit; node !== NONE; node = this.parent[node]) way.push(node);
    return way.reverse();
  }

  /** How far the passages lead on from each node. */
  depths(): Float64Array {
    const { parent, distance } = this, depths = new Float64Array(this.count);
    for (let node = this.count - 1; node > 0; node--) {
      const above = parent[node];
      depths[above] = Math.max(depths[above], depths[node] + distance[node] - distance[above]);
    }
    return depths;
  }

  /** For each turning off the way through, how far it leads. */
  wrongTurnDepths(): number[] {
    const { parent, distance } = this, depths = this.depths(), turns: number[] = [];
    const isOnWay = new Uint8Array(this.count);
    for (const node of this.wayThrough()) isOnWay[node] = 1;
    for (let node = 1; node < this.count; node++) {
      if (isOnWay[node] || !isOnWay[parent[node]]) continue;
      turns.push(depths[node] + distance[node] - distance[parent[node]]);
    }
    return turns;
  }

  /** The passages are cut into cells at each whole distance from the entrance. */
  startsCell(node: number): boolean {
    return Math.floor(this.distance[node]) > Math.floor(this.distance[this.parent[node]]);
  }

  /** The fraction of its cells that a solver explores in vain. */
  waste(): number {
    const points = [this.pointOf(0)], parents = [NONE], cellOfNode = new Int32Array(this.count);
    for (let node = 1; node < this.count; node++) {
      cellOfNode[node] = cellOfNode[this.parent[node]];
      if (!this.startsCell(node) && node !== this.exit) continue;
      parents.push(cellOfNode[node]);
      cellOfNode[node] = points.push(this.pointOf(node)) - 1;
    }
    return wasteOfTree(points, parents, cellOfNode[this.exit]);
  }

  /** The centres of the empty circles that are wider than `radius`. */
  hollows(radius: number): Point[] {
    const centres: Point[] = [];
    for (let node = 0; node < this.count; node++) {
      if (this.radius[node] > radius) centres.push(this.pointOf(node));
    }
    return centres;
  }

  /** The edge across a gate, from an arc's first bead to the nearer of the two arcs' last beads. */
  #gateAt(from: number, [first, second]: readonly number[]): number {
    const to = (this.#apart(from, first - 1) < this.#apart(from, second - 1) ? first : second) - 1;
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
      for (let side = 0, edge = entry; side < 3; side++, edge = following(edge)) {
        const a = this.#beadAtEdge[edge], b = this.#beadAtEdge[following(edge)];
        const door = this.#doorOfBead[a] === this.#doorOfBead[b] ? this.#doorOfBead[a] : NONE;
        if (door !== NONE) this.nodesByDoor[door].push(node);
        if (edge === exit) this.exit = node;
        if (edge === exit || edge === entry || twinOfEdge[edge] === NONE) continue;
        const isOpen = door === NONE ? this.#apart(a, b) > NARROWEST : this.#doors[door].isOpen;
        if (isOpen) waiting.push(twinOfEdge[edge], node);
      }
    }
  }

  #apart(a: number, b: number): number {
    const at = this.#coordinates;
    return hypot(at[2 * a] - at[2 * b], at[2 * a + 1] - at[2 * b + 1]);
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
  const arcEnds: number[] = [];
  maze.walls.forEach(({ root, curve }, index) => {
    if (root === null) arcEnds.push(0);
    const [x0, y0, x1, y1, x2, y2, x3, y3] = curve;
    const steps = Math.max(1, Math.round(lengthOfCurve(curve) / BEAD_STEP));
    for (let step = root === null ? 0 : 1; step <= steps; step++) {
      coordinates.push(
        cubicAt(x0, x1, x2, x3, step / steps),
        cubicAt(y0, y1, y2, y3, step / steps),
      );
    }
    if (index < maze.stats.outerWalls) arcEnds[arcEnds.length - 1] = coordinates.length / 2;
  });
  return new Corridors(Float64Array.from(coordinates), arcEnds);
}

function following(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}
