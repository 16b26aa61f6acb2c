import type { Ground } from "../../core/cell-map.ts";
import type { Drawing, TileArt } from "../../core/tile-art.ts";
import type { Layer } from "../scene.ts";
import { cellWithin, paintMosaic } from "./mosaic.ts";
import { stampLayers } from "./stamps.ts";

/** Past this many paths, counting every use, an SVG is slow to open, so drawings become pixels. */
const MOST_PATHS = 150_000;
const MOST_PIXELS = 4096 * 4096;

/** The ground drawn with its own tiles, with cell [0, 0] at the origin. It must have art. */
export function tileLayers(ground: Ground): Layer[] {
  const art = ground.art!, { width, height } = ground;
  if (isAllDrawn(art) && pathCount(ground, art) <= MOST_PATHS) return stampLayers(ground, art);
  const bitmap = paintMosaic(ground, art, cellWithin(ground, art.cell, MOST_PIXELS));
  const box = { x: 0, y: 0, width, height };
  return [{ name: "tiles", shapes: [{ type: "image", box, bitmap }] }];
}

function isAllDrawn({ sheets, layers }: TileArt): boolean {
  return layers.length === 1 &&
    sheets.every(({ pictures }) => pictures.every((picture) => "paths" in picture));
}

/** Each cell also has up to two strips over its joins. */
function pathCount({ legend, cells }: Ground, { sheets }: TileArt): number {
  const countByItem = legend.map(({ tiles: [tile] = [] }) =>
    tile ? (sheets[tile.sheet].pictures[tile.picture] as Drawing).paths.length : 0
  );
  return cells.reduce((sum, item) => sum + countByItem[item] + 2, 0);
}
