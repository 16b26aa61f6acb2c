// Turns a plan into a bias on the solver's weights: each terrain is favoured where it belongs.
import type { Look, Terrain } from "../../art/ground.ts";
import { type Bias, bias, type Constraint } from "../../engines/wfc/mod.ts";
import type { Extent, Grid } from "../../grid/grid.ts";
import { itemsWhere } from "../terrains.ts";
import { type Landform, type Relief, reliefOf, SHORE } from "./relief.ts";

const LEVEL_BY_LOOK: Partial<Record<Look, number>> = {
  water: 1,
  sand: 0.3,
  marsh: 0.42,
  field: 0.45,
  steppe: 0.55,
  plain: 0.58,
  floor: 0.7,
  market: 0.7,
  forest: 0.62,
  road: 0.55,
  hills: 0.84,
  building: 0.66,
  mountain: 0.93,
  snow: 1,
};

/** At a half, walls and open ground would be equally likely. */
const INDOORS = 0.51;

/** The map to be made, and the terrains that it may hold. */
export interface BlankMap extends Extent {
  legend: readonly Terrain[];
}

/**
 * Plans a map's large forms from its seed and its `shape`, and biases the solver towards that plan.
 * A bias binds nothing: pins and the model's own rules come first.
 */
export type Planner = (area: BlankMap, seed: string, landform?: Landform) => Constraint[];

/** The usual planner. A `sample` shows how high the terrains without a look lie. */
export function followRelief(
  area: BlankMap,
  seed: string,
  landform?: Landform,
  sample?: Grid,
): Constraint[] {
  if (landform === undefined) return [];
  const { legend } = area, relief = reliefOf(landform, area, seed);
  const biases = reliefBiases(relief, legend, sample).map(bias);
  return seasOf(legend).length > 0 ? [...biases, anchorsOf(relief)] : biases;
}

export function reliefBiases(relief: Relief, legend: readonly Terrain[], sample?: Grid): Bias[] {
  const seas = seasOf(legend);
  // The shape says where the sea lies, and the land keeps the sample's own mix. With no sea, the
  // heights are all that shows of it.
  const leavesOpen = [...legend.keys()].filter((item) => seas.length > 0 && !seas.includes(item));
  return biasesOf(relief, legend, seas, sample).map((it) => ({ ...it, leavesOpen }));
}

function biasesOf(
  { land, elevation, cover }: Relief,
  legend: readonly Terrain[],
  seas: readonly number[],
  sample?: Grid,
): Bias[] {
  const inland = levelsInland(legend.length, seas, sample);
  const shore = {
    field: land,
    levels: legend.map((_, item) => seas.includes(item) ? 0 : 1),
    tolerance: 0.28,
  };
  // Walls part the rooms as well as surrounding them. Were they shunned on land, every wall there
  // would be riddled with doors, so the land is all but left to the sample.
  if (legend[seas[0]]?.look === "wall" && legend.some(({ look }) => look === "door")) {
    return [{ ...shore, field: land.map((value) => Math.min(value, INDOORS)) }];
  }
  const heights = {
    field: elevation,
    levels: legend.map(({ look }, item) =>
      seas.includes(item)
        ? SHORE * (seas.indexOf(item) + 1) / (seas.length + 0.5)
        : (look && LEVEL_BY_LOOK[look]) ?? inland[item]
    ),
    tolerance: 0.15,
  };
  const woods = {
    field: cover,
    levels: legend.map(({ look }) => look === "forest" ? 0.8 : look === "plain" ? 0.2 : 0.5),
    tolerance: 0.3,
  };
  return [shore, heights, woods].filter(({ levels }) => new Set(levels).size > 1);
}

/** For terrains with no level by their look: the more terrains lie between one and the sea, the higher. */
function levelsInland(items: number, seas: readonly number[], sample: Grid | undefined): number[] {
  const neighbours = Array.from({ length: items }, () => new Set<number>());
  const { width = 0, cells = [] } = sample ?? {};
  for (let cell = 0; cell < cells.length; cell++) {
    for (const other of [cell % width > 0 ? cell - 1 : cell, cell >= width ? cell - width : cell]) {
      neighbours[cells[cell]].add(cells[other]);
      neighbours[cells[other]].add(cells[cell]);
    }
  }
  const stepsByItem = new Map(seas.map((item) => [item, 0]));
  for (const [item, steps] of stepsByItem) {
    for (const next of neighbours[item]) {
      if (!stepsByItem.has(next)) stepsByItem.set(next, steps + 1);
    }
  }
  const most = Math.max(1, ...stepsByItem.values());
  return neighbours.map((_, item) =>
    SHORE + (1 - SHORE) * ((stepsByItem.get(item) ?? most) - 0.5) / most
  );
}

/** What surrounds the land, from deep to shallow in the legend's order. */
function seasOf(legend: readonly Terrain[]): number[] {
  const looking = (...looks: Look[]): number[] =>
    itemsWhere(legend, ({ look }) => look !== undefined && looks.includes(look));
  // A town with no water needs no sea: its fields lie low, and its houses high.
  const lastResorts = looking("building").length > 0
    ? []
    : [looking("wall"), itemsWhere(legend, ({ cost }) => cost === null), [0]];
  return [looking("rock"), looking("water"), ...lastResorts].find(({ length }) => length > 0) ?? [];
}

/**
 * Windows of 3 and more draw long lines, which would carry the land far out to sea before any bias
 * took effect. So the summit, and then a scattering of cells at sea, are decided first.
 */
function anchorsOf({ land }: Relief): Constraint {
  return ({ width, height }, { n }) => {
    if (n < 3) return {};
    const anchors = [land.indexOf(land.reduce((most, value) => Math.max(most, value)))];
    for (let y = 0; y < height; y += n + 1) {
      for (let x = 0; x < width; x += n + 1) {
        if (land[y * width + x] <= 0) anchors.push(y * width + x);
      }
    }
    return { anchors };
  };
}
