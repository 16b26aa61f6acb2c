// The tiles of a Tiled map that no picture shows, because opaque tiles of higher layers lie on them.
import type { Ground, Terrain } from "../../art/ground.ts";
import { Painter, type Sprite, tileColorer } from "../../art/rasterize.ts";
import { isShown, type TileArt } from "../../art/tile-art.ts";
import { familyOf, stackName } from "./tileset.ts";

/** The tile that a legend item has on one layer. */
interface Piece extends Sprite {
  item: number;
  layer: number;
  /** False on a layer that is not wholly opaque. */
  canCover: boolean;
}

/** What is drawn on a cell: one piece that reaches in from another cell, and then the rest. */
interface Pile {
  piece?: Piece;
  rest?: Pile;
  /** The legend item of the cell itself. */
  item: number;
  /** The piles that are this one and one more piece. */
  next: Map<Piece, Pile>;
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
  const piecesByItem = ground.legend.map((terrain, item) => piecesOf(terrain, item, painter));
  const piles = pilesOf(ground, piecesByItem, art);
  const hasOverhang = piles.some(({ piece }) => piece);
  const distinct = new Set(piles);
  // Without its neighbours, there is no telling whether a terrain that lies nowhere would show.
  if (!hasOverhang) ground.legend.forEach((_, item) => distinct.add({ item, next: new Map() }));

  const legend: Terrain[] = [], sources: number[] = [];
  const indexByKey = new Map<string, number>(), indexByPile = new Map<Pile, number>();
  for (const pile of [...distinct].sort((a, b) => a.item - b.item)) {
    const own = piecesByItem[pile.item], pieces = [...own];
    for (let part = pile; part.piece; part = part.rest!) pieces.push(part.piece);
    const covered = own.filter((piece) => isCovered(piece, pieces)).map(({ layer }) => layer);
    // A cell with no tile left is named and coloured after the large tile that lies on it.
    const isBare = covered.length > 0 && covered.length === own.length;
    const topmost = isBare ? pieces.reduce((a, b) => b.layer > a.layer ? b : a) : undefined;
    const key = `${pile.item} ${covered} ${topmost?.item} ${topmost?.layer}`;
    if (!indexByKey.has(key)) {
      indexByKey.set(key, sources.push(pile.item) - 1);
      legend.push(without(ground.legend[pile.item], covered, topmost));
    }
    indexByPile.set(pile, indexByKey.get(key)!);
  }
  return { legend, sources, cells: piles.map((pile) => indexByPile.get(pile)!) };

  function without(terrain: Terrain, covered: number[], topmost?: Piece): Terrain {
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

function piecesOf({ tiles = [] }: Terrain, item: number, painter: Painter): Piece[] {
  const { layers } = painter.art;
  return tiles.flatMap((tile, layer) => {
    if (tile === null || !isShown(layers[layer])) return [];
    const { opacity = 1, tint = "#ff" } = layers[layer];
    const canCover = opacity === 1 && tint.startsWith("#ff");
    return { item, layer, ...painter.spriteOf(tile, layers[layer]), canCover };
  });
}

/** The pile on each cell. Cells that are drawn alike share one, so that each is judged once. */
function pilesOf(ground: Ground, piecesByItem: Piece[][], { cell }: TileArt): Pile[] {
  const { width, height, cells } = ground;
  const bare = piecesByItem.map((_, item): Pile => ({ item, next: new Map() }));
  const piles = cells.map((item) => bare[item]);
  const overhangsByItem = piecesByItem.map((pieces) =>
    pieces.filter(({ canCover, layer }) => canCover && layer > 0).flatMap((piece) => {
      const { left, top, bitmap } = piece;
      return cellsAlong(top, bitmap.height, cell.height, height).flatMap((dy) =>
        cellsAlong(left, bitmap.width, cell.width, width).filter((dx) => dx || dy).map((dx) => {
          const moved = { ...piece, left: left - dx * cell.width, top: top - dy * cell.height };
          return { dx, dy, piece: moved };
        })
      );
    })
  );
  cells.forEach((item, from) => {
    for (const { dx, dy, piece } of overhangsByItem[item]) {
      const x = from % width + dx, y = Math.floor(from / width) + dy;
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      const rest = piles[y * width + x];
      if (!rest.next.has(piece)) {
        rest.next.set(piece, { piece, rest, item: rest.item, next: new Map() });
      }
      piles[y * width + x] = rest.next.get(piece)!;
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
function isCovered(piece: Piece, pieces: Piece[]): boolean {
  const above = pieces.filter(({ layer, canCover }) => canCover && layer > piece.layer);
  if (above.length === 0) return false;
  for (let y = piece.top; y < piece.top + piece.bitmap.height; y++) {
    for (let x = piece.left; x < piece.left + piece.bitmap.width; x++) {
      if (alphaAt(piece, x, y) > 0 && !above.some((it) => alphaAt(it, x, y) === 255)) return false;
    }
  }
  return true;
}

function alphaAt({ bitmap, left, top }: Sprite, x: number, y: number): number {
  const { width, height, rgba } = bitmap;
  const isInside = x >= left && y >= top && x < left + width && y < top + height;
  return isInside ? rgba[4 * ((y - top) * width + x - left) + 3] : 0;
}
