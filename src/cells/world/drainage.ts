// Where rain runs. Heights come from the terrains' looks, and are then worn into valleys: each
// round sends the rain downhill, and makes the land flatter wherever more of it flows. The smooth
// heights of `elevationOf`, which shade the picture, have no valleys for streams to gather in.
import type { Ground, Look } from "../../art/ground.ts";
import { cellsBySide } from "../../grid/directions.ts";
import { hashAt, noiseAt } from "../../grid/noise.ts";
import { findRegions } from "../../grid/regions.ts";
import { grainOf, Mesh, NEIGHBOURS, NodeQueue, saltOf } from "./mesh.ts";

export const [LAND, LAKE, SEA] = [0, 1, 2];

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
/** In grains. */
const RIM = 3.5;
/** Far more than the land rises within one level. */
const LEVEL_HEIGHT = 10_000;
/** Water that covers this much of a map is a sea. Where it meets the edge, far less is enough. */
const SEA_SHARE = 0.08, EDGE_SEA_SHARE = 0.015;

/** For each cell, whether it is `LAND`, `LAKE` or `SEA`. */
export function findWaters(ground: Ground): Uint8Array {
  const regions = findRegions(ground, ground.legend.map(({ look }) => look === "water"));
  const atEdge = new Set(cellsBySide(ground).flat().map((cell) => regions.regionByCell[cell]));
  const waters = new Uint8Array(ground.cells.length);
  for (let region = 0; region < regions.count; region++) {
    const least = (atEdge.has(region) ? EDGE_SEA_SHARE : SEA_SHARE) * waters.length;
    const water = regions.sizeOf(region) >= least ? SEA : LAKE;
    for (const cell of regions.cellsOf(region)) waters[cell] = water;
  }
  return waters;
}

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
    this.#survey(ground, salt);
    const outlets = this.#findOutlets(salt, wrap);
    this.mesh.spread(this.#heights, (_, node) => this.#slopes[node] / this.grain / 3);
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

  #survey(ground: Ground, salt: number): void {
    const { mesh, grain, waters, waterCells } = this, { width, height, cells, legend } = ground;
    const soils = legend.map(({ look = "plain" }) => SOIL_BY_LOOK[look] ?? PLAIN);
    const waterByCell = findWaters(ground);
    const wet = (node: number, cell: number): void => {
      if (waterByCell[cell] <= waters[node]) return;
      waters[node] = waterByCell[cell];
      waterCells[node] = cell;
    };
    for (let node = 0; node < mesh.count; node++) wet(node, mesh.cellOf(node));
    // A channel that is narrower than the mesh must still stop a river.
    for (let cell = 0; cell < cells.length; cell++) {
      if (waterByCell[cell]) {
        wet(mesh.nodeAt(cell % width + 0.5, (cell - cell % width) / width + 0.5), cell);
      }
    }
    for (let node = 0; node < mesh.count; node++) {
      if (waters[node] === SEA) continue;
      const { level, slope, rain } =
        soils[cells[waters[node] ? waterCells[node] : mesh.cellOf(node)]];
      const x = mesh.xs[node] / grain, y = mesh.ys[node] / grain;
      const swell = 1 + 0.55 * noiseAt(x / 6, y / 6, salt + 2) +
        0.3 * noiseAt(x / 2.2, y / 2.2, salt + 3);
      // Land rises towards the map's edge, or rivers would run along it.
      const rim = Math.max(1, RIM - Math.min(x, y, width / grain - x, height / grain - y));
      this.levels[node] = level;
      this.#slopes[node] = slope * rim * rim * swell * swell *
        (0.7 + 0.6 * hashAt(node, 0, salt + 4));
      this.#rains[node] = rain * SPACING * SPACING;
    }
  }

  /** The nodes where water ends, whose heights it sets. */
  #findOutlets(salt: number, wrap: boolean): number[] {
    const { mesh, grain, waters } = this, heights = this.#heights;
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
    const { downhill, waters, levels, mesh: { neighbours, lengths, count } } = this;
    const heights = this.#heights.map((height, node) => height + LEVEL_HEIGHT * levels[node]);
    const [QUEUED, TAKEN] = [1, 2], states = new Uint8Array(count), queue = new NodeQueue();
    const order: number[] = this.order = [];
    const take = (node: number): void => {
      let steepest = 0;
      states[node] = TAKEN;
      for (let edge = NEIGHBOURS * node; edge < NEIGHBOURS * (node + 1); edge++) {
        const other = neighbours[edge];
        if (other < 0) continue;
        if (states[other] === 0) {
          states[other] = QUEUED;
          downhill[other] = node;
          // A lake is level, so all of it is taken at once, and it has one outflow.
          const isLevel = waters[node] === LAKE && waters[other] === LAKE;
          queue.push(other, isLevel ? order.length - count : heights[other]);
        } else if (states[other] === TAKEN && waters[node] === LAND && downhill[node] >= 0) {
          const slope = (heights[node] - heights[other]) / lengths[edge];
          if (slope > steepest) [steepest, downhill[node]] = [slope, other];
        }
      }
    };
    downhill.fill(-1);
    for (const node of outlets) states[node] = QUEUED;
    for (const node of outlets) {
      if (waters[node] === SEA) take(node);
      else queue.push(node, heights[node]);
    }
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      order.push(node);
      take(node);
    }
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
