// Tile art as pixels, with no native code, so that it has the same bytes everywhere.
import { clamp } from "../core/math.ts";
import type { Size } from "../grid/grid.ts";
import { UPRIGHT } from "../grid/orientation.ts";
import {
  type Bitmap,
  blankBitmap,
  blendPixel,
  orientBitmap,
  overlayBitmap,
  resizeBitmap,
} from "./bitmap.ts";
import { colorOf, rgbOf } from "./color.ts";
import { type Area, areasOf } from "./flatten.ts";
import type { Terrain } from "./ground.ts";
import type { Path } from "./path.ts";
import {
  isShown,
  pictureOf,
  type Tile,
  type TileArt,
  type TileLayer,
  unpackPixels,
} from "./tile-art.ts";

const ONE_PIXEL = { width: 1, height: 1 };

/** A tile as it is drawn, and how far its top left lies from its cell's, in pixels. */
export interface Sprite {
  bitmap: Bitmap;
  left: number;
  top: number;
}

/** Turns tiles into pixels, for cells of one size, and each tile only once. */
export class Painter {
  readonly #bitmapByKey = new Map<string, Bitmap>();

  constructor(readonly art: TileArt, readonly cell: Size = art.cell) {}

  bitmapOf(tile: Tile): Bitmap {
    const key = `${tile.sheet} ${tile.picture} ${tile.orientation}`;
    if (!this.#bitmapByKey.has(key)) this.#bitmapByKey.set(key, this.#paint(tile));
    return this.#bitmapByKey.get(key)!;
  }

  /** A tile stands on the bottom left of its cell, so a large one reaches up and to the right. */
  spriteOf(tile: Tile, layer: TileLayer): Sprite {
    const bitmap = this.bitmapOf(tile);
    const [sheetX, sheetY] = this.art.sheets[tile.sheet].offset ?? [0, 0];
    const [layerX, layerY] = layer.offset ?? [0, 0];
    const shift = this.scaled({ width: sheetX + layerX, height: sheetY + layerY });
    return { bitmap, left: shift.width, top: shift.height + this.cell.height - bitmap.height };
  }

  /** A size or an offset in the art's own pixels, in the painter's. */
  scaled({ width, height }: Size): Size {
    return {
      width: Math.round(width * this.cell.width / this.art.cell.width),
      height: Math.round(height * this.cell.height / this.art.cell.height),
    };
  }

  #paint(tile: Tile): Bitmap {
    if (tile.orientation !== UPRIGHT) {
      return orientBitmap(this.bitmapOf({ ...tile, orientation: UPRIGHT }), tile.orientation);
    }
    const picture = pictureOf(this.art, tile);
    if ("paths" in picture) return rasterize(picture.paths, this.cell.width);
    const { width, height } = this.scaled(picture);
    return resizeBitmap(unpackPixels(picture), { width: width || 1, height: height || 1 });
  }
}

/** Gives the one colour that stands for a stack of tiles, in legends and in other themes. */
export function tileColorer(
  art: TileArt,
): (tiles: readonly (Tile | null)[]) => Pick<Terrain, "color" | "opacity"> {
  const painter = new Painter(art, { width: 8, height: 8 });
  return (tiles) => {
    const pixel = blankBitmap(ONE_PIXEL);
    tiles.forEach((tile, layer) => {
      if (tile === null || !isShown(art.layers[layer])) return;
      overlayBitmap(pixel, resizeBitmap(painter.bitmapOf(tile), ONE_PIXEL), 0, 0);
    });
    return pixel.rgba[3] === 0 ? { color: "#ffffff", opacity: 0 } : { color: colorOf(pixel.rgba) };
  };
}

/** Each row of pixels is sampled along this many lines; along a line, coverage is exact. */
const LINES_PER_ROW = 4;

/** Where an edge crosses a line, and 1 or -1 for the way that it runs. */
type EdgeCrossing = [x: number, winding: number];

/** Paints the square from [0, 0] to [1, 1], `side` pixels wide, the same on every machine. */
export function rasterize(paths: readonly Path[], side: number): Bitmap {
  const bitmap = blankBitmap({ width: side, height: side });
  const coverByPixel = new Float32Array(side * side);
  for (const path of paths) {
    for (const area of areasOf(path, 0.05 / side)) paintArea(bitmap, area, coverByPixel);
  }
  return bitmap;
}

/** `coverByPixel` is scratch space, and is left as zeros. */
function paintArea({ width: side, rgba }: Bitmap, area: Area, coverByPixel: Float32Array): void {
  let first = Infinity, end = 0;
  forEachSpan(area, side * LINES_PER_ROW, side * LINES_PER_ROW, (line, left, right) => {
    const rowStart = Math.floor(line / LINES_PER_ROW) * side;
    for (let x = Math.floor(left * side); x < right * side; x++) {
      coverByPixel[rowStart + x] += Math.min(right * side, x + 1) - Math.max(left * side, x);
    }
    first = Math.min(first, rowStart);
    end = rowStart + side;
  });
  const [red, green, blue] = rgbOf(area.paint.fill);
  const alphaPerLine = 255 * (area.paint.opacity ?? 1) / LINES_PER_ROW;
  for (let pixel = first; pixel < end; pixel++) {
    blendPixel(rgba, 4 * pixel, red, green, blue, Math.round(alphaPerLine * coverByPixel[pixel]));
    coverByPixel[pixel] = 0;
  }
}

/** Visits what an area covers of the first `count` of the lines that evenly cross the unit square. */
export function forEachSpan(
  { rings, paint }: Area,
  linesPerUnit: number,
  count: number,
  visit: (line: number, left: number, right: number) => void,
): void {
  const crossingsByLine: EdgeCrossing[][] = [];
  for (const ring of rings) {
    ring.forEach((to, at) => {
      const from = ring.at(at - 1)!, y0 = from[1], y1 = to[1];
      const first = Math.max(0, Math.ceil(Math.min(y0, y1) * linesPerUnit - 0.5));
      const end = Math.min(count, Math.ceil(Math.max(y0, y1) * linesPerUnit - 0.5));
      for (let line = first; line < end; line++) {
        const x = from[0] + (to[0] - from[0]) * ((line + 0.5) / linesPerUnit - y0) / (y1 - y0);
        (crossingsByLine[line] ??= []).push([clamp(x, 0, 1), y1 > y0 ? 1 : -1]);
      }
    });
  }
  const windingBits = paint.fillRule === "evenodd" ? 1 : -1;
  crossingsByLine.forEach((crossings, line) => {
    let winding = 0, left = 0;
    for (const [right, turn] of crossings.sort((a, b) => a[0] - b[0])) {
      if (winding & windingBits) visit(line, left, right);
      winding += turn;
      left = right;
    }
  });
}
