// Shares a map out among seats of power. Each realm first takes what is nearest to its seat. Then
// each slope that drains to one bank of a river goes whole to the realm that holds most of it, so
// that a border can only be a river or a watershed.
import type { Ground } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { type Point, roundPoint } from "../../grid/grid.ts";
import { between, distanceBetween, normalAt, smoothed, turn } from "../../grid/polyline.ts";
import { UnionFind } from "../../grid/union-find.ts";
import type { Course } from "./courses.ts";
import { type Drainage, LAND, SEA } from "./drainage.ts";
import { NEIGHBOURS } from "./mesh.ts";
import { PointIndex } from "./point-index.ts";

/** A point of a river that is wide enough to part two realms. */
interface Bank {
  at: Point;
  river: number;
  index: number;
}

// Lengths are in grains.
const BORDER_RIVER_WIDTH = 0.14;
/** Land this near to a river belongs to the bank that it is on, wherever it drains. */
const RIVERSIDE = 1.3;
/** A border this near to a river runs along it. */
const SNAP = 0.8;
/** A seat holds all the slopes that come this near to it. */
const HOME = 1.6;
const COST_BY_LEVEL = [1, 1.8, 6, 9], WATER_COST = 4, RIVERSIDE_COST = 3;
/** A bank changes hands in stretches of this many of its river's points. */
const STRETCH = 48;
const OUTSIDE = -1;

/**
 * The outline of each seat's realm, as rings that run clockwise round it and anticlockwise round
 * its holes. They run on over water, so that together they cover the whole map.
 */
export function findTerritories(
  drainage: Drainage,
  rivers: readonly Course[],
  seats: readonly Point[],
): Point[][][] {
  const division = new Division(drainage, rivers, seats);
  return seats.map((_, realm) => division.outlineOf(realm));
}

/** Whether a point lies within an outline. */
export function isWithin(outline: readonly Point[][], [x, y]: Point): boolean {
  return crossingsOf(outline, y).filter((crossing) => crossing < x).length % 2 === 1;
}

/** The cells of land whose middles lie within an outline. */
export function landWithin({ width, height, legend, cells }: Ground, outline: Point[][]): number[] {
  const land: number[] = [];
  for (let y = 0; y < height; y++) {
    const crossings = crossingsOf(outline, y + 0.5).sort((a, b) => a - b);
    for (let at = 0; at + 1 < crossings.length; at += 2) {
      for (let x = Math.round(crossings[at]); x < Math.round(crossings[at + 1]); x++) {
        if (legend[cells[y * width + x]].look !== "water") land.push(y * width + x);
      }
    }
  }
  return land;
}

function crossingsOf(outline: readonly Point[][], y: number): number[] {
  const crossings: number[] = [];
  for (const ring of outline) {
    for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
      const a = ring[before], b = ring[at];
      if (a[1] > y !== b[1] > y) crossings.push(a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
    }
  }
  return crossings;
}

class Division {
  readonly #banks: PointIndex<Bank>;
  readonly #bankByNode: (Bank | undefined)[];
  readonly #seatNodes: number[];
  readonly #realmByNode: Int32Array;

  constructor(
    readonly drainage: Drainage,
    readonly rivers: readonly Course[],
    readonly seats: readonly Point[],
  ) {
    const { mesh, grain, waters } = drainage;
    this.#banks = new PointIndex(RIVERSIDE * grain);
    rivers.forEach(({ points, widths }, river) =>
      points.forEach((at, index) => {
        if (widths[index] >= BORDER_RIVER_WIDTH * grain) this.#banks.add({ at, river, index });
      })
    );
    this.#bankByNode = Array.from(
      waters,
      (water, node) =>
        water === LAND ? this.#banks.nearest(mesh.pointOf(node), RIVERSIDE * grain) : undefined,
    );
    this.#seatNodes = seats.map((seat) => mesh.nodeAt(...seat));
    this.#realmByNode = this.#grow(this.#handicaps(this.#grow(seats.map(() => 0))));
    this.#giveSlopesWhole();
    this.#trimTongues();
    this.#joinUp();
  }

  outlineOf(realm: number): Point[][] {
    const { neighbours } = this.drainage.mesh, realms = this.#realmByNode;
    const isTraced = new Set<number>(), rings: Point[][] = [];
    for (let node = 0; node < realms.length; node++) {
      if (realms[node] !== realm) continue;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        if (realms[neighbours[edge]] === realm || isTraced.has(edge)) continue;
        const edges = this.#edgesRound(edge);
        for (const traced of edges) isTraced.add(traced);
        rings.push(this.#ringOf(realm, edges));
      }
    }
    return rings.filter((ring) => ring.length > 2);
  }

  /** For each node, the realm that reaches it first, when each sets out after its delay. */
  #grow(delays: readonly number[]): Int32Array {
    const { mesh, waters, levels } = this.drainage;
    const totals = new Float64Array(mesh.count).fill(Infinity), realms = new Int32Array(mesh.count);
    this.#seatNodes.forEach((node, realm) => {
      totals[node] = delays[realm];
      realms[node] = realm;
    });
    const origins = mesh.spread(totals, (_, node) => {
      if (waters[node]) return WATER_COST;
      return this.#bankByNode[node] ? RIVERSIDE_COST : COST_BY_LEVEL[levels[node]];
    });
    return origins.map((origin) => realms[origin]);
  }

  /** Delays that hold the larger realms back, so that none is left with only a headland. */
  #handicaps(realms: Int32Array): number[] {
    const { seats, drainage: { mesh, waters } } = this, areas = seats.map(() => 0);
    realms.forEach((realm, node) => areas[realm] += waters[node] === LAND ? 1 : 0);
    const least = Math.sqrt(Math.min(...areas));
    return seats.map((seat, realm) => {
      const gaps = seats.filter((other) => other !== seat).map((other) =>
        distanceBetween(seat, other)
      );
      return Math.min(
        1.3 * mesh.spacing * (Math.sqrt(areas[realm]) - least),
        0.7 * Math.min(...gaps),
      );
    });
  }

  /** A long, thin slope would be a tongue of one realm in another, so those are worn away. */
  #trimTongues(): void {
    const { mesh: { neighbours }, waters, order } = this.drainage, realms = this.#realmByNode;
    const pending = [...order];
    for (const node of pending) {
      let own = 0, foreign = 0, other = -1;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        const next = neighbours[edge];
        if (waters[next] !== LAND) continue;
        if (realms[next] === realms[node]) own++;
        else if (other < 0 || realms[next] === other) {
          [other, foreign] = [realms[next], foreign + 1];
        }
      }
      // Each change shortens the borders, so this ends.
      if (foreign <= own || waters[node] !== LAND || this.#homeAt(node) >= 0) continue;
      realms[node] = other;
      pending.push(
        ...neighbours.subarray(NEIGHBOURS * node, NEIGHBOURS * (node + 1)).filter((next) =>
          next >= 0
        ),
      );
    }
  }

  #giveSlopesWhole(): void {
    const { mesh, order, downhill, waters } = this.drainage, realms = this.#realmByNode;
    const slopeByNode = new Int32Array(mesh.count), firstByStretch = new Map<string, number>();
    for (const node of order) {
      const bank = this.#bankByNode[node], next = downhill[node];
      if (bank) {
        const { points } = this.rivers[bank.river], [x, y] = normalAt(points, bank.index);
        const isRight = x * (mesh.xs[node] - bank.at[0]) + y * (mesh.ys[node] - bank.at[1]) > 0;
        const stretch = `${bank.river} ${isRight} ${
          Math.floor((points.length - bank.index) / STRETCH)
        }`;
        if (!firstByStretch.has(stretch)) firstByStretch.set(stretch, node);
        slopeByNode[node] = firstByStretch.get(stretch)!;
      } else slopeByNode[node] = next < 0 || waters[next] ? node : slopeByNode[next];
    }
    const land = order.filter((node) => waters[node] === LAND);
    for (const nodes of groupBy(land, (node) => slopeByNode[node]).values()) {
      const homes = new Set(nodes.map((node) => this.#homeAt(node)).filter((realm) => realm >= 0));
      // A slope with two seats on it stays divided between them.
      if (homes.size > 1) continue;
      const [owner = this.#commonestIn(nodes)] = homes;
      for (const node of nodes) realms[node] = owner;
    }
  }

  #homeAt(node: number): number {
    const { mesh, grain } = this.drainage, realm = this.#realmByNode[node];
    return distanceBetween(this.seats[realm], mesh.pointOf(node)) < HOME * grain ? realm : -1;
  }

  #commonestIn(nodes: readonly number[]): number {
    const counts = this.seats.map(() => 0);
    for (const node of nodes) counts[this.#realmByNode[node]]++;
    return counts.indexOf(Math.max(...counts));
  }

  /** Land that is cut off from its seat, and all water, go to the nearest realm that is not. */
  #joinUp(): void {
    const { mesh, waters } = this.drainage, realms = this.#realmByNode, seatNodes = this.#seatNodes;
    const islands = new UnionFind(mesh.count), parts = new UnionFind(mesh.count);
    const land: number[] = [];
    seatNodes.forEach((node, realm) => realms[node] = realm);
    const isLand = (node: number): boolean => waters[node] !== SEA || seatNodes.includes(node);
    for (let node = 0; node < mesh.count; node++) {
      if (!isLand(node)) continue;
      land.push(node);
      for (let side = 0; side < NEIGHBOURS / 2; side++) {
        const other = mesh.neighbours[NEIGHBOURS * node + side];
        if (other < 0 || !isLand(other)) continue;
        islands.join(node, other);
        if (realms[other] === realms[node]) parts.join(node, other);
      }
    }
    const totals = new Float64Array(mesh.count).fill(Infinity);
    const seated = new Set(seatNodes.map((node) => islands.rootOf(node)));
    for (const [island, nodes] of groupBy(land, (node) => islands.rootOf(node))) {
      // An island with no seat has one ruler.
      const ruler = seated.has(island) ? undefined : this.#commonestIn(nodes);
      for (const node of nodes) {
        realms[node] = ruler ?? realms[node];
        const isJoined = parts.rootOf(node) === parts.rootOf(seatNodes[realms[node]]);
        if (ruler !== undefined || isJoined && waters[node] === LAND) totals[node] = 0;
      }
    }
    for (const node of seatNodes) totals[node] = 0;
    // The land is settled first, so that the water off each shore goes with that shore.
    for (const seaCost of [Infinity, 1]) {
      const origins = mesh.spread(totals, (_, node) => waters[node] === SEA ? seaCost : 1);
      origins.forEach((origin, node) => {
        if (origin < 0) return;
        realms[node] = realms[origin];
        totals[node] = 0;
      });
    }
  }

  /** The edges that lead out of a realm, clockwise from `first`. */
  #edgesRound(first: number): number[] {
    const { neighbours } = this.drainage.mesh, realms = this.#realmByNode;
    const edges: number[] = [];
    let node = Math.floor(first / NEIGHBOURS), side = first % NEIGHBOURS;
    do {
      edges.push(NEIGHBOURS * node + side);
      const ahead = neighbours[NEIGHBOURS * node + (side + 1) % NEIGHBOURS];
      if (realms[ahead] === realms[node]) {
        [node, side] = [ahead, (side + NEIGHBOURS - 1) % NEIGHBOURS];
      } else side = (side + 1) % NEIGHBOURS;
    } while (NEIGHBOURS * node + side !== first);
    return edges;
  }

  /** Each stretch between two realms is shaped from the same end for both, so they meet exactly. */
  #ringOf(realm: number, edges: number[]): Point[] {
    const { mesh } = this.drainage;
    const beyond = (edge: number): number => this.#realmByNode[mesh.neighbours[edge]] ?? OUTSIDE;
    const nodesOf = (
      edge: number,
    ): number[] => [Math.floor(edge / NEIGHBOURS), mesh.neighbours[edge]];
    const starts = [...edges.keys()].filter((at) =>
      beyond(edges[at]) !== beyond(edges.at(at - 1)!)
    );
    if (starts.length === 0) {
      const rank = (edge: number): number =>
        Math.min(...nodesOf(edge)) * mesh.count + Math.max(...nodesOf(edge));
      starts.push(edges.reduce((best, edge, at) => rank(edge) < rank(edges[best]) ? at : best, 0));
    }
    const cornerAt = (at: number): Point => {
      const edge = edges[at % edges.length], before = edges.at(at % edges.length - 1)!;
      return this.#middleOf([...nodesOf(edge), ...starts.length > 1 ? nodesOf(before) : []]);
    };
    return starts.flatMap((from, index) => {
      const to = starts[index + 1] ?? starts[0] + edges.length, other = beyond(edges[from]);
      const passed = [...edges, ...edges].slice(starts.length > 1 ? from : from + 1, to);
      const line = [
        cornerAt(from),
        ...passed.map((edge) => this.#middleOf(nodesOf(edge))),
        cornerAt(to),
      ];
      if (other === OUTSIDE) return cornersOnly(line).slice(0, -1);
      return (realm < other ? this.#shaped(line) : this.#shaped(line.reverse()).reverse()).slice(
        0,
        -1,
      );
    }).map(roundPoint);
  }

  /**
   * Where one of the nodes lies beyond the map, the middle of the others is moved onto its edge.
   */
  #middleOf(nodes: number[]): Point {
    const { mesh } = this.drainage, { columns, rows, size } = mesh;
    const inside = [...new Set(nodes)].filter((node) => node >= 0).sort((a, b) => a - b);
    let x = inside.reduce((sum, node) => sum + mesh.xs[node], 0) / inside.length;
    let y = inside.reduce((sum, node) => sum + mesh.ys[node], 0) / inside.length;
    if (!nodes.includes(OUTSIDE)) return [x, y];
    if (inside.every((node) => node % columns === 0)) x = 0;
    if (inside.every((node) => node % columns === columns - 1)) x = size.width;
    if (inside.every((node) => node < columns)) y = 0;
    if (inside.every((node) => node >= (rows - 1) * columns)) y = size.height;
    return [x, y];
  }

  /** A smooth border, which takes the very points of any river that it runs along. */
  #shaped(border: Point[]): Point[] {
    const { grain } = this.drainage, line = smoothed(border, 2), points = [line[0]];
    const banks = line.map((point) =>
      this.seats.some((seat) => distanceBetween(seat, point) < HOME * grain)
        ? undefined
        : this.#banks.nearest(point, SNAP * grain)
    );
    for (let at = 1; at < line.length - 1; at++) {
      const first = banks[at];
      let end = at;
      while (first && end + 2 < line.length && banks[end + 1]?.river === first.river) end++;
      if (!first || end - at < 3) {
        points.push(line[at]);
        continue;
      }
      const { points: course } = this.rivers[first.river],
        from = first.index,
        to = banks[end]!.index;
      points.push(between(line[at - 1], first.at, 0.6));
      points.push(...from < to ? course.slice(from, to + 1) : course.slice(to, from + 1).reverse());
      at = end;
    }
    return [...points, line.at(-1)!];
  }
}

function cornersOnly(line: Point[]): Point[] {
  const distinct = line.filter((point, at) => at === 0 || distanceBetween(point, line[at - 1]) > 0);
  return distinct.filter((point, at) =>
    at === 0 || at === distinct.length - 1 || turn(distinct[at - 1], point, distinct[at + 1]) !== 0
  );
}
