// A map is published, but a Tiled sample may hold bought art, hidden layers and its author's notes.
import type { Ground, Terrain } from "../art/ground.ts";
import { isShown, pictureOf, sheetOf, type Tile, type TileArt } from "../art/tile-art.ts";
import { groupBy } from "../core/group.ts";
import { type Uncovered, withoutCoveredTiles } from "../formats/tiled/covered.ts";
import { type CellMap, withEveryList } from "./cell-map.ts";
import { FEATURES } from "./features/mod.ts";

/** A sample, a tileset or a map. */
export type Tiles = Pick<Ground, "legend" | "art">;

/** Whether some tiles are whole as Tiled had them, and so may hold more than a picture shows. */
export function isFromTiled(tiles: Tiles): tiles is Required<Tiles> {
  return tiles.art?.sheets.every(({ extras }) => extras) ?? false;
}

/**
 * The map with no more of its Tiled sources than its pictures show. It draws the same, and routes
 * on it cost the same.
 */
export function withShownTiles<Shown extends CellMap>(map: Shown): Shown {
  if (!isFromTiled(map) || map.art.layers.length < 2) return withShownLayers(map);
  const { sources, ...uncovered } = uncover(map, map.art);
  return withShownLayers({ ...withItems(map, sources), ...uncovered });
}

/**
 * The same, but for covered tiles, which stay. A `wayloom.lock` of format 1 knows a map by this.
 */
export function withShownLayers<Shown extends CellMap>(map: Shown): Shown {
  return isFromTiled(map) ? withoutDuplicates({ ...map, ...withoutHiddenLayers(map) }) : map;
}

/**
 * The same for what maps are made from. Terrains that now look alike stay apart, since a sample
 * with fewer would give other maps.
 */
export function withShownLegend<Shown extends Tiles>(tiles: Shown): Shown {
  if (!isFromTiled(tiles)) return tiles;
  const empty = { width: 0, height: 0, cells: [], legend: tiles.legend };
  return { ...tiles, ...withoutHiddenLayers(uncover(empty, tiles.art)) };
}

function uncover(ground: Ground, art: TileArt): Uncovered & { art: TileArt } {
  const uncovered = withoutCoveredTiles(ground, art);
  const holdsTile = (terrains: Terrain[], layer: number): boolean =>
    terrains.some(({ tiles }) => tiles?.[layer]);
  // Even the name of a layer that is wholly covered may tell what lies there.
  const layers = art.layers.map((layer, at) =>
    holdsTile(ground.legend, at) && !holdsTile(uncovered.legend, at)
      ? { ...layer, hidden: true }
      : layer
  );
  return { ...uncovered, art: { ...art, layers } };
}

function withoutHiddenLayers({ legend, art }: Required<Tiles>): Tiles {
  return withUsedPictures(legend.map((terrain) => withoutHiddenTiles(terrain, art)), art);
}

function withoutHiddenTiles(terrain: Terrain, { layers }: TileArt): Terrain {
  if (terrain.tiles === undefined) return terrain;
  const hidesTile = terrain.tiles.some((tile, layer) => tile && !isShown(layers[layer]));
  const { family: _, ...anonymous } = terrain;
  const tiles = terrain.tiles.filter((_, layer) => isShown(layers[layer]));
  return { ...hidesTile ? anonymous : terrain, tiles };
}

function withUsedPictures(legend: Terrain[], art: TileArt): Tiles {
  const used = legend.flatMap(({ tiles = [] }) => tiles.filter((tile) => tile !== null))
    .sort((a, b) => a.sheet - b.sheet || a.picture - b.picture);
  const keyOf = ({ sheet, picture }: Tile): string => `${sheet} ${picture}`;
  const placeByKey = new Map<string, Omit<Tile, "orientation">>();
  const sheets = Array.from(groupBy(used, ({ sheet }) => sheet), ([from, tiles], sheet) => {
    const { name, columns, offset } = art.sheets[from];
    const distinct = [...groupBy(tiles, keyOf).values()].map(([tile]) => tile);
    distinct.forEach((tile, picture) => placeByKey.set(keyOf(tile), { sheet, picture }));
    const packed = sheetOf(name, distinct.map((tile) => pictureOf(art, tile)));
    return { ...packed, ...columns === 0 && { columns }, ...offset && { offset } };
  });
  const moved = (tile: Tile | null): Tile | null =>
    tile && { ...tile, ...placeByKey.get(keyOf(tile)) };
  const layers = art.layers.filter(isShown).map(({ extras: _, ...layer }) => layer);
  return {
    legend: legend.map((item) => item.tiles ? { ...item, tiles: item.tiles.map(moved) } : item),
    art: { cell: art.cell, sheets, layers, ...art.order && { order: art.order } },
  };
}

/** Terrains that only a hidden tile told apart become one, or `cells` would say where it lies. */
function withoutDuplicates<Shown extends CellMap>(map: Shown): Shown {
  const full = withEveryList(map);
  const lists = FEATURES.flatMap(({ byTerrain }) => byTerrain?.lists(full) ?? []);
  const itemsByKey = groupBy(map.legend.keys(), (item) => {
    const { name, family: _, ...seen } = map.legend[item];
    return JSON.stringify([seen, lists.map((list) => list[item]), seen.tiles ? "" : name]);
  });
  const groups = [...itemsByKey.values()];
  const mergedByItem: number[] = [];
  groups.forEach((items, merged) => items.forEach((item) => mergedByItem[item] = merged));
  // The one with nothing hidden has no number after its name.
  const lengthOf = (item: number): number => map.legend[item].name.length;
  const kept = groups.map((items) => items.sort((a, b) => lengthOf(a) - lengthOf(b))[0]);
  return { ...withItems(map, kept), cells: map.cells.map((item) => mergedByItem[item]) };
}

/** The map with these items of its legend, and its features to match. */
function withItems<Shown extends CellMap>(map: Shown, kept: number[]): Shown {
  const full = withEveryList(map);
  const changes = FEATURES.map(({ byTerrain }) => byTerrain?.keeping(full, kept));
  return Object.assign({ ...map, legend: kept.map((item) => map.legend[item]) }, ...changes);
}
