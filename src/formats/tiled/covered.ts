// The tiles of a Tiled map that no picture shows, because opaque tiles of higher layers lie on them.
import type { Ground, Terrain } from "../../art/ground.ts";
import { Painter, type Sprite, tileColorer } from "../../art/rasterize.ts";
import { isShown, type TileArt } from "../../art/tile-art.ts";
import { cellAt, contains, type Point, pointOf } from "../../grid/grid.ts";
import { familyOf, stackName } from "./tileset.ts";

/** The tile that a legend item has on one layer. */
interface LaidTile extends Sprite {
  item: number;
  layer: number;
  /** False on a layer that is not wholly opaque. */
  canCover: boolean;
}

/** What is drawn on a cell: its own tiles, and a linked list of those that reach in from others. */
interface Pile {
  laid?: LaidTile;
  rest?: Pile;
  /** The legend item of the cell itself. */
  item: number;
  /** The piles that are this one and one more tile. */
  next: Map<LaidTile, Pile>;
}

export interface Uncovered extends Pick<Ground, "legend" | "cells"> {
  /** For each item of the new legend, the item of the old one that it comes from. */
  sources: number[];
}

/**
 * The ground without its covered tiles, and with no name or colour that they gave. Costs and looks
 * stay. A terrain that a large neighbour covers only here and there becomes two.
 */
export function withoutCoveredTiles(ground: Ground, art: TileArt): Uncovered {
  const painter = new Painter(art), swatchOf = tileColorer(art);
  const tilesByItem = ground.legend.map((terrain, item) => laidTilesOf(terrain, item, painter));
  const piles = pilesOf(ground, tilesByItem, art);
  const hasOverhang = piles.some(({ laid }) => laid);
  const distinct = new Set(piles);
  // Without its neighbours, there is no telling whether a terrain that lies nowhere would show.
  if (!hasOverhang) ground.legend.forEach((_, item) => distinct.add({ item, next: new Map() }));

  const legend: Terrain[] = [], sources: number[] = [];
  const indexByKey = new Map<string, number>(), indexByPile = new Map<Pile, number>();
  for (const pile of [...distinct].sort((a, b) => a.item - b.item)) {
    const own = tilesByItem[pile.item], onCell = [...own];
    for (let part = pile; part.laid; part = part.rest!) onCell.push(part.laid);
    const covered = own.filter((laid) => isCovered(laid, onCell)).map(({ layer }) => layer);
    // A cell with no tile left is named and coloured after the large tile that lies on it.
    const isBare = covered.length > 0 && covered.length === own.length;
    const topmost = isBare ? onCell.reduce((a, b) => b.layer > a.layer ? b : a) : undefined;
    const key = `${pile.item} ${covered} ${topmost?.item} ${topmost?.layer}`;
    if (!indexByKey.has(key)) {
      indexByKey.set(key, sources.push(pile.item) - 1);
      legend.push(without(ground.legend[pile.item], covered, topmost));
    }
    indexByPile.set(pile, indexByKey.get(key)!);
  }
  return { legend, sources, cells: piles.map((pile) => indexByPile.get(pile)!) };

  function without(terrain: Terrain, covered: number[], topmost?: LaidTile): Terrain {
    if (covered.length === 0) return terrain;
    const { name, color, opacity: _, family, tiles: all = [], ...rest } = terrain;
    const tiles = all.map((tile, layer) => covered.includes(layer) ? null : tile);
    const seen = topmost
      ? ground.legend[topmost.item].tiles!.map((tile, layer) =>
        layer === topmost.layer ? tile : null
      )
      : tiles.map((tile, layer) => isShown(art.layers[layer]) ? tile : null);
    const seenFamily = seen.flatMap((tile) => tile && familyOf(art, tile) || []).at(-1);
    // The author's legend may have named or coloured the terrain, or a covered tile by its class.
    const isOwnName = family === seenFamily && !name.startsWith(stackName(art, all));
    const isOwnColor = family === seenFamily && color !== swatchOf(all).color;
    return {
      name: isOwnName ? name : stackName(art, seen),
      ...isOwnColor ? { color } : swatchOf(seen),
      ...rest,
      ...seenFamily && { family: seenFamily },
      tiles,
    };
  }
}

function laidTilesOf({ tiles = [] }: Terrain, item: number, painter: Painter): LaidTile[] {
  const { layers } = painter.art;
  return tiles.flatMap((tile, layer) => {
    if (tile === null || !isShown(layers[layer])) return [];
    const { opacity = 1, tint = "#ff" } = layers[layer];
    const canCover = opacity === 1 && tint.startsWith("#ff");
    return { item, layer, ...painter.spriteOf(tile, layers[layer]), canCover };
  });
}

/** The pile on each cell. Cells that are drawn alike share one, so that each is judged once. */
function pilesOf(ground: Ground, tilesByItem: LaidTile[][], { cell }: TileArt): Pile[] {
  const { width, height, cells } = ground;
  const bare = tilesByItem.map((_, item): Pile => ({ item, next: new Map() }));
  const piles = cells.map((item) => bare[item]);
  const overhangsByItem = tilesByItem.map((onCell) =>
    onCell.filter(({ canCover, layer }) => canCover && layer > 0).flatMap((laid) => {
      const { left, top, bitmap } = laid;
      return cellsAlong(top, bitmap.height, cell.height, height).flatMap((dy) =>
        cellsAlong(left, bitmap.width, cell.width, width).filter((dx) => dx || dy).map((dx) => {
          const moved = { ...laid, left: left - dx * cell.width, top: top - dy * cell.height };
          return { dx, dy, laid: moved };
        })
      );
    })
  );
  cells.forEach((item, from) => {
    for (const { dx, dy, laid } of overhangsByItem[item]) {
      const [x, y] = pointOf(ground, from), to: Point = [x + dx, y + dy];
      if (!contains(ground, to)) continue;
      const rest = piles[cellAt(ground, to)];
      if (!rest.next.has(laid)) {
        rest.next.set(laid, { laid, rest, item: rest.item, next: new Map() });
      }
      piles[cellAt(ground, to)] = rest.next.get(laid)!;
    }
  });
  return piles;
}

/** The cells that a run of pixels touches, counted from its own, and no more than `most` away. */
function cellsAlong(start: number, pixels: number, side: number, most: number): number[] {
  const first = Math.max(-most, Math.floor(start / side));
  const end = Math.min(most, Math.ceil((start + pixels) / side));
  return Array.from({ length: end - first }, (_, at) => first + at);
}

/** A blank tile has nothing to show, so it is covered by any tile above it. */
function isCovered(laid: LaidTile, onCell: LaidTile[]): boolean {
  const above = onCell.filter(({ layer, canCover }) => canCover && layer > laid.layer);
  if (above.length === 0) return false;
  for (let y = laid.top; y < laid.top + laid.bitmap.height; y++) {
    for (let x = laid.left; x < laid.left + laid.bitmap.width; x++) {
      if (alphaAt(laid, x, y) > 0 && !above.some((it) => alphaAt(it, x, y) === 255)) return false;
    }
  }
  return true;
}

function alphaAt({ bitmap, left, top }: Sprite, x: number, y: number): number {
  const { width, height, rgba } = bitmap;
  const isInside = x >= left && y >= top && x < left + width && y < top + height;
  return isInside ? rgba[4 * ((y - top) * width + x - left) + 3] : 0;
}
