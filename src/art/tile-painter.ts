import { type Bitmap, blankBitmap, orientBitmap, overlayBitmap, resizeBitmap } from "./bitmap.ts";
import type { Terrain } from "./ground.ts";
import { colorOf } from "./color.ts";
import type { Size } from "../grid/grid.ts";
import { UPRIGHT } from "../grid/orientation.ts";
import { isShown, pictureOf, type Tile, type TileArt, unpackPixels } from "./tile-art.ts";
import { rasterize } from "./vector/raster.ts";

const ONE_PIXEL = { width: 1, height: 1 };

/** Turns tiles into pixels, for cells of one size, and each tile only once. */
export class Painter {
  readonly #bitmapByKey = new Map<string, Bitmap>();

  constructor(readonly art: TileArt, readonly cell: Size = art.cell) {}

  bitmapOf(tile: Tile): Bitmap {
    const key = `${tile.sheet} ${tile.picture} ${tile.orientation}`;
    if (!this.#bitmapByKey.has(key)) this.#bitmapByKey.set(key, this.#paint(tile));
    return this.#bitmapByKey.get(key)!;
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
export function swatchMaker(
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
