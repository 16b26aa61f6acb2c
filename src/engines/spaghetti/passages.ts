// The passages as steering sees them: a tree in which one door can be shut and another opened, and
// whose solution can then be measured without looking at the rest of the maze.
import { clamp, hypot } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { GLANCE } from "../waste.ts";
import { NONE } from "./beads.ts";
import type { Corridors } from "./corridors.ts";

/** The furthest that nodes lie apart, and the shallowest dead end that has any. */
const STRIDE = 2.5, SHALLOWEST = 2;
/** How far past a fork a solver looks. */
const SIGHT = 3.5;
/** How far a fork's ways may still move as the walls relax. In small turns these errors cancel. */
const UNCERTAINTY = 1.5;
/** The most of the maze that one wrong turn counts for. */
const LARGEST_TRAP = 0.2;
/** Wrong turns with less of the maze than this are not looked into, but given a usual chance. */
const LARGE_TURN = 0.02, SMALL_TURN_CHANCE = 0.15;

/** Node 0 is the entrance and the root. */
export class PassageTree {
  readonly points: Point[] = [];
  readonly exit: number;
  /** Lengths are counted in cells, as for `wasteOfTree`. */
  readonly cells: number;
  readonly parent: number[] = [];
  /** The length of the passage from each node to its parent. */
  readonly step: number[] = [];
  /** The cells at and below each node that are not dismissed at a glance. */
  readonly #size: number[] = [];
  /** Through open and shut doors alike. */
  readonly #neighbours: number[][] = [];
  /** The node on each side. A door that the corridors do not reach has fewer. */
  readonly #nodesByDoor: number[][];

  /** Thins the corridors to their forks, their doors, and a node every stride. */
  constructor(corridors: Corridors) {
    const { count, parent, distance } = corridors, depths = corridors.depths();
    const isNeeded = new Uint8Array(count), waysOn = new Uint8Array(count);
    for (const node of [0, corridors.exit, ...corridors.nodesByDoor.flat()]) isNeeded[node] = 1;
    const isKept = isNeeded.slice();
    for (let node = count - 1; node > 0; node--) {
      if (depths[node] >= SHALLOWEST) isKept[node] = 1;
      isKept[parent[node]] |= isKept[node];
      waysOn[parent[node]] += isKept[node];
    }

    /** For each of the corridors' nodes, the one at or before it that is kept, and its number. */
    const keptAt = new Int32Array(count), numberOf = new Int32Array(count);
    let cells = 1;
    this.#add(corridors.pointOf(0), NONE, 0);
    for (let node = 1; node < count; node++) {
      const before = keptAt[node] = keptAt[parent[node]], step = distance[node] - distance[before];
      if (isKept[node] && (isNeeded[node] || waysOn[node] !== 1 || step >= STRIDE)) {
        numberOf[keptAt[node] = node] = this.#add(corridors.pointOf(node), numberOf[before], step);
      }
      if (!corridors.startsCell(node)) continue;
      cells++;
      if (depths[node] > GLANCE - 0.5) this.#size[numberOf[keptAt[node]]]++;
    }
    for (let node = this.points.length - 1; node > 0; node--) {
      this.#size[this.parent[node]] += this.#size[node];
    }
    this.cells = cells;
    this.exit = numberOf[corridors.exit];
    this.#nodesByDoor = corridors.nodesByDoor.map((nodes) => nodes.map((node) => numberOf[node]));
    for (const [a, b] of this.#nodesByDoor) {
      if (b !== undefined && !this.#neighbours[a].includes(b)) this.#link(a, b);
    }
  }

  #add(point: Point, parent: number, step: number): number {
    const node = this.points.push(point) - 1;
    this.parent.push(parent);
    this.step.push(step);
    this.#size.push(0);
    this.#neighbours.push([]);
    if (parent !== NONE) this.#link(node, parent);
    return node;
  }

  #link(a: number, b: number): void {
    this.#neighbours[a].push(b);
    this.#neighbours[b].push(a);
  }

  /** The node just beyond a door, or `NONE` if it is shut. */
  nodeBeyond(door: number): number {
    const nodes = this.#nodesByDoor[door];
    if (nodes.length < 2) return NONE;
    if (this.parent[nodes[0]] === nodes[1]) return nodes[0];
    return this.parent[nodes[1]] === nodes[0] ? nodes[1] : NONE;
  }

  /**
   * Shuts whichever of two doors is open, and opens the other, unless that would cut part of the
   * maze off. Doing it again undoes it.
   */
  swap(door: number, other: number): boolean {
    const { parent, step } = this, size = this.#size;
    if (this.nodeBeyond(door) === NONE) [door, other] = [other, door];
    const top = this.nodeBeyond(door), sides = this.#nodesByDoor[other];
    if (top === NONE || sides.length < 2 || this.nodeBeyond(other) !== NONE) return false;
    const isFirstBelow = this.#isBelow(sides[0], top);
    if (isFirstBelow === this.#isBelow(sides[1], top)) return false;
    const inner = sides[isFirstBelow ? 0 : 1], outer = sides[isFirstBelow ? 1 : 0];

    const moved = size[top];
    for (let node = parent[top]; node !== NONE; node = parent[node]) size[node] -= moved;
    for (let node = outer; node !== NONE; node = parent[node]) size[node] += moved;
    // The way from the new door up to the old one now leads down.
    let above = outer, length = this.#distance(inner, outer), sizeAbove = 0;
    for (let node = inner; above !== top;) {
      const next = parent[node], nextLength = step[node], nextSize = size[node];
      parent[node] = above;
      step[node] = length;
      size[node] = moved - sizeAbove;
      above = node;
      node = next;
      length = nextLength;
      sizeAbove = nextSize;
    }
    return true;
  }

  #isBelow(node: number, top: number): boolean {
    while (node !== top && node !== NONE) node = this.parent[node];
    return node === top;
  }

  /** The solution's nodes, from the exit back to the entrance. */
  wayBack(): number[] {
    const way: number[] = [];
    for (let node = this.exit; node !== NONE; node = this.parent[node]) way.push(node);
    return way;
  }

  /**
   * The least and the most that `stats.waste` may come to, once the walls have settled. In the
   * least, no wrong turn counts for more than a part of the maze, so that one giant trap is no gain.
   */
  waste(way: readonly number[]): [least: number, most: number] {
    const size = this.#size, large = LARGE_TURN * this.cells, least = [0, 0], most = [0, 0];
    let small = size[0];
    for (let index = 1; index < way.length - 1; index++) {
      const fork = way[index], ahead = way[index - 1];
      if (size[fork] - size[ahead] < large) continue;
      for (const mouth of this.#neighbours[fork]) {
        if (mouth === ahead || this.parent[mouth] !== fork || size[mouth] < large) continue;
        const fraction = size[mouth] / this.cells,
          error = UNCERTAINTY * Math.min(1, fraction / LARGEST_TRAP);
        small -= size[mouth];
        for (let heading = 0; heading < 2; heading++) {
          const goal = heading === 0 ? this.exit : 0, right = way[index - 1 + 2 * heading];
          const lead = this.#nearestApproach(fork, right, goal, SIGHT, 1) -
            this.#nearestApproach(fork, mouth, goal, SIGHT, 1);
          least[heading] += Math.min(fraction, LARGEST_TRAP) * chanceAt(lead - error);
          most[heading] += fraction * chanceAt(lead + error);
        }
      }
    }
    const rest = SMALL_TURN_CHANCE * small / this.cells;
    return [rest + Math.min(least[0], least[1]), rest + Math.min(most[0], most[1])];
  }

  /** The nearest that a way comes to the goal, between `near` and `far` along it. */
  #nearestApproach(from: number, to: number, goal: number, far: number, near: number): number {
    const { parent } = this, length = this.step[parent[to] === from ? to : from];
    let least = Infinity;
    if (length >= near) {
      least = this.#distanceFrom(from, to, Math.min(1, far / length), goal);
      if (near > 0) least = Math.min(least, this.#distanceFrom(from, to, near / length, goal));
    }
    if (length >= far) return least;
    for (const next of this.#neighbours[to]) {
      if (next === from || parent[next] !== to && parent[to] !== next) continue;
      least = Math.min(least, this.#nearestApproach(to, next, goal, far - length, near - length));
    }
    return least === Infinity ? this.#distance(to, goal) : least;
  }

  /** From the point `fraction` of the way between two nodes, to a third. */
  #distanceFrom(from: number, to: number, fraction: number, goal: number): number {
    const a = this.points[from], b = this.points[to], c = this.points[goal];
    return hypot(a[0] + (b[0] - a[0]) * fraction - c[0], a[1] + (b[1] - a[1]) * fraction - c[1]);
  }

  #distance(a: number, b: number): number {
    return this.#distanceFrom(a, a, 0, b);
  }
}

/** The chance of taking a wrong turn that comes `lead` nearer to the goal than the right one. */
function chanceAt(lead: number): number {
  return clamp(0.5 + lead, 0.1, 0.9);
}
