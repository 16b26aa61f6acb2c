// Divides a map among seats of power. Each realm first takes what is nearest to its seat. Then each
// basin that drains to one bank of a river goes whole to the realm that holds most of it, so that a
// border can only be a river or a watershed.
import { hypot } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween, normalAt } from "../../grid/polyline.ts";
import { UnionFind } from "../../grid/union-find.ts";
import type { Course } from "./courses.ts";
import type { Drainage } from "./drainage.ts";
import { NEIGHBOURS } from "./mesh.ts";
import { PointIndex } from "./point-index.ts";
import { LAND, SEA } from "./waters.ts";

/** A point of a river that is wide enough to part two realms. */
export interface RiverPoint {
  at: Point;
  river: number;
  index: number;
}

// Lengths are in grains.
const BORDER_RIVER_WIDTH = 0.14;
/** Land this near to a river belongs to the bank that it is on, wherever it drains. */
const RIVERSIDE = 1.3;
/** A seat holds all the basins that come this near to it. */
export const HOME = 1.6;
const COST_BY_LEVEL = [1, 1.8, 6, 9], WATER_COST = 4, RIVERSIDE_COST = 3;
/** A bank changes hands in stretches of this many of its river's points. */
const STRETCH = 48;
const NOBODY = -1, CONTESTED = -2;

/** Gives every node of the drainage's mesh, even at sea, to the realm of one of the seats. */
export class Territories {
  readonly realmByNode: Int32Array;
  readonly riverPoints: PointIndex<RiverPoint>;
  readonly #riverByNode: (RiverPoint | undefined)[];
  readonly #seatNodes: number[];

  constructor(
    readonly drainage: Drainage,
    readonly rivers: readonly Course[],
    readonly seats: readonly Point[],
  ) {
    const { mesh, grain } = drainage;
    this.riverPoints = new PointIndex(RIVERSIDE * grain);
    const wide = rivers.flatMap(({ points, widths }, river) =>
      points.map((at, index) => ({ at, river, index }))
        .filter(({ index }) => widths[index] >= BORDER_RIVER_WIDTH * grain)
    );
    for (const point of wide) this.riverPoints.add(point);
    this.#riverByNode = this.#nearestOf(wide);
    this.#seatNodes = seats.map((seat) => mesh.nodeAt(...seat));
    const costs = this.#growingCosts(), unhindered = this.#grow(costs, seats.map(() => 0));
    this.realmByNode = this.#grow(costs, this.#delaysFor(unhindered));
    this.#giveBasinsWhole();
    this.#trimSalients();
    this.#fillFrom(this.#secureNodes());
  }

  /** For each node of land, the nearest of some points, if it lies on the riverside. */
  #nearestOf(points: readonly RiverPoint[]): (RiverPoint | undefined)[] {
    const { mesh, grain, waters } = this.drainage, nearest = new Array(mesh.count);
    const distances = new Float64Array(mesh.count).fill(RIVERSIDE * grain);
    for (const point of points) {
      for (const node of mesh.nodesAround(point.at, RIVERSIDE * grain)) {
        const distance = hypot(mesh.xs[node] - point.at[0], mesh.ys[node] - point.at[1]);
        if (waters[node] !== LAND || distance >= distances[node]) continue;
        distances[node] = distance;
        nearest[node] = point;
      }
    }
    return nearest;
  }

  #growingCosts(): Float64Array {
    const { waters, levels } = this.drainage, costs = new Float64Array(waters.length);
    for (let node = 0; node < costs.length; node++) {
      const onLand = this.#riverByNode[node] ? RIVERSIDE_COST : COST_BY_LEVEL[levels[node]];
      costs[node] = waters[node] === LAND ? onLand : WATER_COST;
    }
    return costs;
  }

  /** For each node, the realm that reaches it first, when each sets out after its delay. */
  #grow(costs: Float64Array, delays: readonly number[]): Int32Array {
    const { mesh } = this.drainage;
    const totals = new Float64Array(mesh.count).fill(Infinity), realms = new Int32Array(mesh.count);
    this.#seatNodes.forEach((node, realm) => {
      totals[node] = delays[realm];
      realms[node] = realm;
    });
    const grown = mesh.spread(totals, costs);
    for (let node = 0; node < grown.length; node++) grown[node] = realms[grown[node]];
    return grown;
  }

  /** Delays that hold the larger realms back, so that none is left with only a headland. */
  #delaysFor(realms: Int32Array): number[] {
    const { seats, drainage: { mesh, waters } } = this, areas = seats.map(() => 0);
    for (let node = 0; node < mesh.count; node++) if (waters[node] === LAND) areas[realms[node]]++;
    const least = Math.sqrt(Math.min(...areas));
    return seats.map((seat, realm) => {
      const gaps = seats.map((other) => other === seat ? Infinity : distanceBetween(seat, other));
      const lead = mesh.spacing * (Math.sqrt(areas[realm]) - least);
      return Math.min(1.3 * lead, 0.7 * Math.min(...gaps));
    });
  }

  /** For each node that drains, the number of its basin. They are numbered from 0, with no gaps. */
  #findBasins(): { basinByNode: Int32Array; count: number } {
    const { mesh, order, downhill, waters } = this.drainage;
    const basinByNode = new Int32Array(mesh.count),
      basinsByRiver = this.rivers.map(() => [] as number[]);
    let count = 0;
    for (const node of order) {
      const near = this.#riverByNode[node], next = downhill[node];
      if (near) {
        const { points } = this.rivers[near.river], right = normalAt(points, near.index);
        const side = right[0] * (mesh.xs[node] - near.at[0]) +
          right[1] * (mesh.ys[node] - near.at[1]);
        const stretch = Math.floor((points.length - near.index) / STRETCH);
        basinByNode[node] = basinsByRiver[near.river][2 * stretch + Number(side > 0)] ??= count++;
      } else basinByNode[node] = next < 0 || waters[next] !== LAND ? count++ : basinByNode[next];
    }
    return { basinByNode, count };
  }

  #giveBasinsWhole(): void {
    const { waters, order } = this.drainage, realms = this.realmByNode;
    const { basinByNode, count } = this.#findBasins(),
      tally = new Holdings(count, this.seats.length);
    const land = order.filter((node) => waters[node] === LAND);
    const homes = new Int32Array(count).fill(NOBODY);
    for (const node of land) {
      const basin = basinByNode[node], realm = realms[node];
      tally.add(basin, realm);
      if (homes[basin] === realm || !this.#isHome(node)) continue;
      homes[basin] = homes[basin] === NOBODY ? realm : CONTESTED;
    }
    for (const node of land) {
      const basin = basinByNode[node], home = homes[basin];
      // A basin with two seats in it stays divided between them.
      if (home !== CONTESTED) realms[node] = home === NOBODY ? tally.leaderOf(basin) : home;
    }
  }

  /** A long, thin basin would be a strip of one realm in another, so those are worn away. */
  #trimSalients(): void {
    const { mesh: { neighbours }, waters, order } = this.drainage, realms = this.realmByNode;
    const pending = order.slice();
    for (let at = 0; at < pending.length; at++) {
      const node = pending[at], first = NEIGHBOURS * node;
      let own = 0, foreign = 0, other = NOBODY;
      for (let edge = first; edge < first + NEIGHBOURS; edge++) {
        const next = neighbours[edge];
        if (next < 0 || waters[next] !== LAND) continue;
        if (realms[next] === realms[node]) own++;
        else if (other === NOBODY || realms[next] === other) {
          other = realms[next];
          foreign++;
        }
      }
      // Each change shortens the borders, so this ends.
      if (foreign <= own || waters[node] !== LAND || this.#isHome(node)) continue;
      realms[node] = other;
      for (let edge = first; edge < first + NEIGHBOURS; edge++) {
        if (neighbours[edge] >= 0) pending.push(neighbours[edge]);
      }
    }
  }

  /** Whether a node lies close to the seat of the realm that holds it. */
  #isHome(node: number): boolean {
    const { mesh, grain } = this.drainage;
    return distanceBetween(this.seats[this.realmByNode[node]], mesh.pointOf(node)) < HOME * grain;
  }

  /**
   * The nodes that keep their realm: land that is joined to its seat, and each island with no seat,
   * which goes whole to the realm that holds most of it.
   */
  #secureNodes(): number[] {
    const { mesh: { count, neighbours }, waters } = this.drainage;
    const realms = this.realmByNode, seatNodes = this.#seatNodes, wetness = waters.slice();
    seatNodes.forEach((node, realm) => {
      realms[node] = realm;
      wetness[node] = LAND;
    });
    const islands = new UnionFind(count), parts = new UnionFind(count), ashore: number[] = [];
    for (let node = 0; node < count; node++) {
      if (wetness[node] === SEA) continue;
      ashore.push(node);
      for (let side = 0; side < NEIGHBOURS / 2; side++) {
        const other = neighbours[NEIGHBOURS * node + side];
        if (other < 0 || wetness[other] === SEA) continue;
        // Nodes that were in one part already are on one island.
        if (realms[other] !== realms[node] || parts.join(node, other)) islands.join(node, other);
      }
    }
    const seated = seatNodes.map((node) => islands.rootOf(node));
    const tally = new Holdings(count, seatNodes.length);
    for (const node of ashore) tally.add(islands.rootOf(node), realms[node]);
    return ashore.filter((node) => {
      const island = islands.rootOf(node);
      if (seated.includes(island)) {
        return wetness[node] === LAND &&
          parts.rootOf(node) === parts.rootOf(seatNodes[realms[node]]);
      }
      realms[node] = tally.leaderOf(island);
      return true;
    });
  }

  /** The rest of the land goes to the nearest secure node, and then the sea to the nearest land. */
  #fillFrom(secure: readonly number[]): void {
    const { mesh, waters } = this.drainage, realms = this.realmByNode;
    const totals = new Float64Array(mesh.count).fill(Infinity),
      costs = new Float64Array(mesh.count);
    for (const node of secure) totals[node] = 0;
    for (const seaCost of [Infinity, 1]) {
      for (let node = 0; node < mesh.count; node++) {
        costs[node] = waters[node] === SEA ? seaCost : 1;
      }
      const origins = mesh.spread(totals, costs);
      for (let node = 0; node < mesh.count; node++) {
        if (origins[node] < 0) continue;
        realms[node] = realms[origins[node]];
        totals[node] = 0;
      }
    }
  }
}

/** Counts how many nodes each realm holds of each basin or island. */
class Holdings {
  readonly #counts: Int32Array;

  constructor(groups: number, readonly realms: number) {
    this.#counts = new Int32Array(groups * realms);
  }

  add(group: number, realm: number): void {
    this.#counts[group * this.realms + realm]++;
  }

  /** The realm that holds most of a group, or the first of several. */
  leaderOf(group: number): number {
    const counts = this.#counts, first = group * this.realms;
    let leader = 0;
    for (let realm = 1; realm < this.realms; realm++) {
      if (counts[first + realm] > counts[first + leader]) leader = realm;
    }
    return leader;
  }
}
