import type { Ground } from "../../art/ground.ts";
import type { Size } from "../../grid/grid.ts";
import { clamp } from "../../core/math.ts";
import { type Drawing, pictureOf, type TileArt } from "../../art/tile-art.ts";
import type { Layer } from "../scene.ts";
import { cellWithin, paintMosaic } from "./mosaic.ts";
import { stampLayers } from "./stamps.ts";

/** Past this many paths, counting every use, SVG renderers crawl or refuse, so drawings become pixels. */
const MOST_PATHS = 400_000;
/** Pixel art gets more room, since it is wanted at its own size for as long as that can be. */
const MOST_PIXELS = 4096 * 4096, MOST_DRAWN_PIXELS = 4096 * 2048;

/** The ground drawn with its own tiles, with cell [0, 0] at the origin. It must have art. */
export function tileLayers(ground: Ground): Layer[] {
  const art = ground.art!, { width, height } = ground;
  const isDrawn = isAllDrawn(art);
  if (isDrawn && pathCount(ground, art) <= MOST_PATHS) return stampLayers(ground, art);
  const cell = isDrawn ? drawnCell(ground, art) : cellWithin(ground, art.cell, MOST_PIXELS);
  const bitmap = paintMosaic(ground, art, cell);
  const box = { x: 0, y: 0, width, height };
  return [{ name: "tiles", shapes: [{ type: "image", box, bitmap }] }];
}

/** A drawing is as sharp at any size, so it takes all the room there is. */
function drawnCell({ cells }: Ground, { cell }: TileArt): Size {
  const side = clamp(Math.floor(Math.sqrt(MOST_DRAWN_PIXELS / cells.length)), 1, cell.width);
  return { width: side, height: side };
}

function isAllDrawn({ sheets, layers }: TileArt): boolean {
  return layers.length === 1 &&
    sheets.every(({ pictures }) => pictures.every((picture) => "paths" in picture));
}

/** Each cell also has up to two strips over its joins. */
function pathCount({ legend, cells }: Ground, art: TileArt): number {
  const countByItem = legend.map(({ tiles: [tile] = [] }) =>
    tile ? (pictureOf(art, tile) as Drawing).paths.length : 0
  );
  return cells.reduce((sum, item) => sum + countByItem[item] + 2, 0);
}
