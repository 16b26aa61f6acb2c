// Several Tiled maps as one sample. They lie one below another, and share the tilesets, layers and
// terrains that they have in common.
import type { Ground, Terrain } from "../../art/ground.ts";
import type { Tile, TileArt, TileLayer } from "../../art/tile-art.ts";
import { InputError } from "../../core/errors.ts";
import type { Box } from "../../grid/box.ts";
import { cellAt, pointOf } from "../../grid/grid.ts";
import type { InputFile } from "../file.ts";
import { checkGridSize } from "../symbols.ts";
import { readTiledGround } from "./read.ts";

export function joinTiledMaps(files: readonly InputFile[]): Ground {
  const grounds = files.map(readTiledGround), first = grounds[0].art!;
  const art: TileArt = { ...first, sheets: [], layers: [...first.layers] };
  const sheetByKey = new Map<string, number>();
  grounds.forEach((ground, index) => checkCell(ground.art!, first, files[index], files[0]));
  const layersByGround = grounds.map((ground) => matchLayers(ground.art!.layers, art.layers));

  const size = {
    width: Math.max(...grounds.map(({ width }) => width)),
    height: grounds.reduce((sum, { height }) => sum + height, 0),
  };
  checkGridSize(size);
  const cells = new Array<number>(size.width * size.height).fill(0);
  const legend: Terrain[] = [], itemByKey = new Map<string, number>(), parts: Box[] = [];
  let top = 0;
  grounds.forEach((ground, index) => {
    const sheets = ground.art!.sheets.map((sheet) =>
      indexIn(art.sheets, sheetByKey, sheet, [sheet.name, sheet.pictures, sheet.ids])
    );
    const items = ground.legend.map((terrain) => {
      const tiles = art.layers.map((layer): Tile | null => {
        const tile = terrain.tiles![layersByGround[index].indexOf(layer)];
        return tile ? { ...tile, sheet: sheets[tile.sheet] } : null;
      });
      return indexIn(legend, itemByKey, { ...terrain, tiles }, tiles);
    });
    const { width, height } = ground;
    ground.cells.forEach((item, cell) => {
      const [x, y] = pointOf(ground, cell);
      cells[cellAt(size, [x, top + y])] = items[item];
    });
    parts.push({ x: 0, y: top, width, height });
    top += height;
  });
  return { ...size, cells, legend, art, parts };
}

/** Where a list holds the item with this key. It is added if it is new. */
function indexIn<Item>(list: Item[], byKey: Map<string, number>, item: Item, key: unknown): number {
  const text = JSON.stringify(key);
  if (!byKey.has(text)) byKey.set(text, list.push(item) - 1);
  return byKey.get(text)!;
}

/**
 * Matches each of a map's layers to a joint one: that of the same name, or else the next in order if
 * no other layer has its name. A layer with no match is added to `joint`, above the one before it.
 */
function matchLayers(own: readonly TileLayer[], joint: TileLayer[]): TileLayer[] {
  const nameOf = ({ groups = [], name }: TileLayer): string => JSON.stringify([groups, name]);
  const matches: TileLayer[] = [];
  for (const layer of own) {
    const next = matches.length === 0 ? 0 : joint.indexOf(matches.at(-1)!) + 1;
    // A hidden layer's tiles must not come to lie on one that shows.
    const isFree = (other: TileLayer): boolean =>
      !matches.includes(other) && other.hidden === layer.hidden;
    const named = joint.find((other) => isFree(other) && nameOf(other) === nameOf(layer));
    const placed = joint.slice(next, next + 1)
      .find((other) => isFree(other) && own.every((it) => nameOf(it) !== nameOf(other)));
    if (!named && !placed) joint.splice(next, 0, layer);
    matches.push(named ?? placed ?? layer);
  }
  return matches;
}

function checkCell({ cell }: TileArt, first: TileArt, file: InputFile, other: InputFile): void {
  if (cell.width === first.cell.width && cell.height === first.cell.height) return;
  throw new InputError(
    `this map's tiles are ${cell.width}×${cell.height} pixels, and those of ${other.path} are ` +
      `${first.cell.width}×${first.cell.height}. The maps of one sample need tiles of one size.`,
    { file: file.path },
  );
}
