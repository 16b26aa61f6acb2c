// Tiles as one picture of pixels, laid as Tiled lays them. One picture can show no seams.
import { type Bitmap, blankBitmap, overlayBitmap } from "../../art/bitmap.ts";
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import type { Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { isShown, pictureOf, type Tile, type TileArt, type TileLayer } from "../../art/tile-art.ts";
import { Painter } from "../../art/tile-painter.ts";

/** A tile ready to lay, and how far its top left lies from its cell's. */
interface Piece {
  bitmap: Bitmap;
  left: number;
  top: number;
}

/** `cell`, halved until the whole map has no more than `mostPixels`, or a cell is one pixel. */
export function cellWithin(map: Size, cell: Size, mostPixels: number): Size {
  let { width, height } = cell;
  while (width * height > Math.max(1, mostPixels / (map.width * map.height))) {
    [width, height] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  }
  return { width, height };
}

export function paintMosaic(ground: Ground, art: TileArt, cell: Size): Bitmap {
  const { width, height, cells, legend } = ground;
  const mosaic = blankBitmap({ width: width * cell.width, height: height * cell.height });
  const painter = new Painter(art, cell);
  checkOverlap(ground, painter);
  const isLeftward = art.order?.startsWith("left"), isUpward = art.order?.endsWith("up");
  art.layers.forEach((layer, index) => {
    if (!isShown(layer)) return;
    const pieceByItem: Piece[] = [];
    for (let row = 0; row < height; row++) {
      const y = isUpward ? height - 1 - row : row;
      for (let column = 0; column < width; column++) {
        const x = isLeftward ? width - 1 - column : column;
        const item = cells[y * width + x], tile = legend[item].tiles?.[index];
        if (!tile) continue;
        const { bitmap, left, top } = pieceByItem[item] ??= pieceOf(tile, layer, painter);
        overlayBitmap(mosaic, bitmap, x * cell.width + left, y * cell.height + top);
      }
    }
  });
  return mosaic;
}

function checkOverlap({ legend, cells }: Ground, painter: Painter): void {
  const pixelsByItem = legend.map(({ tiles = [] }) =>
    tiles.reduce((sum, tile) => {
      const picture = tile && pictureOf(painter.art, tile);
      if (!picture) return sum;
      const { width, height } = "paths" in picture ? painter.cell : painter.scaled(picture);
      return sum + width * height;
    }, 0)
  );
  if (cells.reduce((sum, item) => sum + pixelsByItem[item], 0) <= LIMITS.pixelsLaid) return;
  throw new InputError(
    "the tiles of this map overlap too many times to draw. Use tiles nearer to the size of its " +
      "cells, fewer layers, or `theme: pixel`.",
  );
}

/** A tile stands on the bottom left of its cell, so a large one reaches up and to the right. */
function pieceOf(tile: Tile, layer: TileLayer, painter: Painter): Piece {
  const bitmap = tinted(painter.bitmapOf(tile), layer);
  const [sheetX, sheetY] = painter.art.sheets[tile.sheet].offset ?? [0, 0];
  const [layerX, layerY] = layer.offset ?? [0, 0];
  const shift = painter.scaled({ width: sheetX + layerX, height: sheetY + layerY });
  return { bitmap, left: shift.width, top: shift.height + painter.cell.height - bitmap.height };
}

function tinted(bitmap: Bitmap, { tint = "#ffffffff", opacity = 1 }: TileLayer): Bitmap {
  const [alpha, ...rgb] = tint.slice(1).match(/../g)!.map((digits) => parseInt(digits, 16) / 255);
  const factors = [...rgb, alpha * opacity];
  if (factors.every((factor) => factor === 1)) return bitmap;
  return { ...bitmap, rgba: bitmap.rgba.map((value, at) => Math.round(value * factors[at % 4])) };
}
