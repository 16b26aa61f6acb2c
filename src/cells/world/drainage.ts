// Where rain runs. Heights come from the terrains' looks, and are then worn into valleys: each
// round sends the rain downhill, and makes the land flatter wherever more of it flows. The smooth
// heights of `elevationOf`, which shade the picture, have no valleys for streams to gather in.
import type { Ground, Look } from "../../art/ground.ts";
import { hashAt, noiseAt } from "../../grid/noise.ts";
import { grainOf, Mesh, NEIGHBOURS, saltOf } from "./mesh.ts";
import { LAKE, LAND, SEA, watersOf } from "./waters.ts";

interface Soil {
  /** Lowland, hills or mountains. No river runs up onto a higher level. */
  level: number;
  /** How steeply the land rises away from its streams. */
  slope: number;
  rain: number;
}

const PLAIN: Soil = { level: 0, slope: 1, rain: 0.9 };
const BUILT: Soil = { level: 3, slope: 20, rain: 0 };
const SOIL_BY_LOOK: Partial<Record<Look, Soil>> = {
  water: { level: 0, slope: 0.01, rain: 1 },
  marsh: { level: 0, slope: 0.35, rain: 1.1 },
  sand: { level: 0, slope: 1, rain: 0.1 },
  steppe: { level: 0, slope: 1, rain: 0.4 },
  forest: { level: 0, slope: 1.15, rain: 1.25 },
  hills: { level: 1, slope: 3.5, rain: 1.4 },
  mountain: { level: 2, slope: 10, rain: 2 },
  snow: { level: 2, slope: 12, rain: 2 },
  rock: BUILT,
  wall: BUILT,
  building: BUILT,
};

export const MOUNTAINS = 2;
/** Between nodes, in grains. */
const SPACING = 0.8;
const ROUNDS = 3;
/** In grains: land rises towards the map's edge from this far in, or rivers would run along it. */
const RIM = 3.5;
/** Far more than the land rises within one level. */
const LEVEL_HEIGHT = 10_000;
/** What the flood has done with a node. */
const UNSEEN = 0, QUEUED = 1, TAKEN = 2;

const drainageByCells = new WeakMap<object, { key: string; drainage: Drainage }>();

/** Rivers and realms both ask for it, so it is worked out once for each ground. */
export function drainageOf(ground: Ground, seed: string, wrap: boolean): Drainage {
  const key = `${seed} ${wrap} ${ground.width} ${ground.legend.map(({ look }) => look)}`;
  if (drainageByCells.get(ground.cells)?.key !== key) {
    const drainage = new Drainage(ground, saltOf(seed, "rivers"), wrap);
    drainageByCells.set(ground.cells, { key, drainage });
  }
  return drainageByCells.get(ground.cells)!.drainage;
}

export class Drainage {
  readonly mesh: Mesh;
  readonly grain: number;
  /** For each node: `LAND`, `LAKE` or `SEA`, and the level of its ground. */
  readonly waters: Uint8Array;
  readonly levels: Uint8Array;
  /** For a node of water, one of the cells that make it so. */
  readonly waterCells: Int32Array;
  /** The next node on the way down; -1 in the sea, and where water leaves the map. */
  readonly downhill: Int32Array;
  /** The rain that passes each node, in square grains of open country. */
  readonly flows: Float32Array;
  /** Every node that drains, after the one that it drains into. */
  order: number[] = [];
  readonly #slopes: Float32Array;
  readonly #rains: Float32Array;
  readonly #heights: Float64Array;

  /** On a map that wraps, no water leaves by the edge, so copies of the map still fit together. */
  constructor(ground: Ground, readonly salt: number, wrap: boolean) {
    this.grain = grainOf(ground);
    const { count } = this.mesh = new Mesh(ground, SPACING * this.grain, salt);
    this.waters = new Uint8Array(count);
    this.levels = new Uint8Array(count);
    this.waterCells = new Int32Array(count);
    this.downhill = new Int32Array(count);
    this.flows = new Float32Array(count);
    this.#slopes = new Float32Array(count);
    this.#rains = new Float32Array(count);
    this.#heights = new Float64Array(count).fill(Infinity);
    this.#findWaters(ground);
    this.#readSoils(ground);
    const outlets = this.#findOutlets(wrap), rises = new Float64Array(count);
    for (let node = 0; node < count; node++) rises[node] = this.#slopes[node] / this.grain / 3;
    this.mesh.spread(this.#heights, rises);
    for (let round = 0; round < ROUNDS; round++) {
      if (round > 0) this.#erode();
      this.#flood(outlets);
      this.#gatherRain();
    }
  }

  /** Whether a node's water runs on, and does not have to climb out of a hollow. */
  runsOn(node: number): boolean {
    const next = this.downhill[node];
    return next >= 0 && this.levels[next] <= this.levels[node];
  }

  #findWaters(ground: Ground): void {
    const { mesh, waters, waterCells } = this, waterByCell = watersOf(ground);
    const wet = (node: number, cell: number): void => {
      if (waterByCell[cell] <= waters[node]) return;
      waters[node] = waterByCell[cell];
      waterCells[node] = cell;
    };
    for (let node = 0; node < mesh.count; node++) wet(node, mesh.cellOf(node));
    // A channel that is narrower than the mesh must still stop a river.
    for (let y = 0, cell = 0; y < ground.height; y++) {
      for (let x = 0; x < ground.width; x++, cell++) {
        if (waterByCell[cell] !== LAND) wet(mesh.nodeAt(x + 0.5, y + 0.5), cell);
      }
    }
  }

  #readSoils({ width, height, cells, legend }: Ground): void {
    const { mesh, grain, salt, waters, waterCells } = this;
    const soils = legend.map(({ look = "plain" }) => SOIL_BY_LOOK[look] ?? PLAIN);
    for (let node = 0; node < mesh.count; node++) {
      if (waters[node] === SEA) continue;
      const { level, slope, rain } =
        soils[cells[waters[node] ? waterCells[node] : mesh.cellOf(node)]];
      const x = mesh.xs[node] / grain, y = mesh.ys[node] / grain;
      const swell = 1 + 0.55 * noiseAt(x / 6, y / 6, salt + 2) +
        0.3 * noiseAt(x / 2.2, y / 2.2, salt + 3);
      const rim = Math.max(1, RIM - Math.min(x, y, width / grain - x, height / grain - y));
      this.levels[node] = level;
      this.#slopes[node] = slope * rim * rim * swell * swell *
        (0.7 + 0.6 * hashAt(node, 0, salt + 4));
      this.#rains[node] = rain * SPACING * SPACING;
    }
  }

  /** The nodes where water ends, whose heights it sets. */
  #findOutlets(wrap: boolean): number[] {
    const { mesh, grain, salt, waters } = this, heights = this.#heights;
    const end = waters.includes(SEA) ? SEA : wrap ? LAKE : undefined;
    const outlets: number[] = [];
    for (let node = 0; node < mesh.count; node++) {
      // A lake on the seam carries on at the other side, and its outflow may lie there.
      const isOnSeam = wrap && waters[node] === LAKE && mesh.isOnEdge(node);
      if (waters[node] === end || isOnSeam) heights[node] = 0;
      else if (!wrap && mesh.isOnEdge(node)) {
        // The edge is low in only a few places, which gather large rivers.
        const rise = 1 + noiseAt(mesh.xs[node] / grain / 16, mesh.ys[node] / grain / 16, salt + 5);
        heights[node] = (end === SEA ? 1 : 0) + 4 * rise * rise;
      } else continue;
      outlets.push(node);
    }
    return outlets;
  }

  /**
   * Priority flood: takes the nodes from the lowest up, and sends each down its steepest slope to
   * one that is already taken. So all water finds an outlet, and no way has a loop.
   */
  #flood(outlets: readonly number[]): void {
    const { downhill, waters, mesh: { neighbours, lengths, count } } = this;
    const states = new Uint8Array(count), queue = new NodeQueue(count);
    const order: number[] = this.order = [];
    downhill.fill(-1);
    for (const node of outlets) states[node] = QUEUED;
    const take = (node: number): void => {
      const mayTurn = waters[node] === LAND && downhill[node] >= 0, height = this.#heightOf(node);
      let steepest = 0;
      states[node] = TAKEN;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        const other = neighbours[edge];
        if (other < 0) continue;
        if (states[other] === UNSEEN) {
          states[other] = QUEUED;
          downhill[other] = node;
          // A lake is level, so all of it is taken at once, and it has one outflow.
          const isLevel = waters[node] === LAKE && waters[other] === LAKE;
          queue.push(other, isLevel ? order.length - count : this.#heightOf(other));
        } else if (mayTurn && states[other] === TAKEN) {
          const slope = (height - this.#heightOf(other)) / lengths[edge];
          if (!(slope > steepest)) continue;
          steepest = slope;
          downhill[node] = other;
        }
      }
    };
    for (const node of outlets) {
      if (waters[node] === SEA) take(node);
      else queue.push(node, this.#heightOf(node));
    }
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      order.push(node);
      take(node);
    }
  }

  #heightOf(node: number): number {
    return this.#heights[node] + LEVEL_HEIGHT * this.levels[node];
  }

  #gatherRain(): void {
    const { flows, order, downhill } = this;
    flows.set(this.#rains);
    for (let at = order.length - 1; at >= 0; at--) {
      if (this.runsOn(order[at])) flows[downhill[order[at]]] += flows[order[at]];
    }
  }

  /** The stream power law: a slope falls with the square root of the flow down it. */
  #erode(): void {
    const { downhill, flows } = this, heights = this.#heights;
    for (const node of this.order) {
      if (downhill[node] < 0) continue;
      heights[node] = heights[downhill[node]] +
        SPACING * this.#slopes[node] / Math.sqrt(flows[node] + 1);
    }
  }
}

/** A binary heap, which gives up the node with the lowest key first. */
class NodeQueue {
  readonly #nodes: Int32Array;
  readonly #keys: Float64Array;
  #count = 0;

  constructor(capacity: number) {
    this.#nodes = new Int32Array(capacity);
    this.#keys = new Float64Array(capacity);
  }

  push(node: number, key: number): void {
    const nodes = this.#nodes, keys = this.#keys;
    let at = this.#count++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      nodes[at] = nodes[parent];
      keys[at] = keys[parent];
      at = parent;
    }
    nodes[at] = node;
    keys[at] = key;
  }

  /** -1 once it is empty. */
  pop(): number {
    if (this.#count === 0) return -1;
    const nodes = this.#nodes, keys = this.#keys, count = --this.#count;
    const first = nodes[0], node = nodes[count], key = keys[count];
    let at = 0;
    for (let child = 1; child < count; child = 2 * at + 1) {
      // The vacated slot still holds `key`, so it can stand in for a missing second child.
      child += Number(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      nodes[at] = nodes[child];
      keys[at] = keys[child];
      at = child;
    }
    nodes[at] = node;
    keys[at] = key;
    return first;
  }
}
