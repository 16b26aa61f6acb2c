// Checks the tile art of a saved map, which may have been edited or come from a stranger.
import * as z from "zod";
import { isPathData } from "../../art/flatten.ts";
import type { Ground } from "../../art/ground.ts";
import {
  type Picture,
  type Pixels,
  type Sheet,
  type Tile,
  type TileArt,
  unpackPixels,
} from "../../art/tile-art.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Size } from "../../grid/grid.ts";
import { DRAW_ORDERS } from "../tiled/document.ts";

const side = z.int().min(1).max(LIMITS.side);
const index = z.int().min(0);
const offset = z.tuple([z.number(), z.number()]).optional();
const color = z.string().regex(/^#[\da-f]{6}$/).optional();
const opacity = z.number().min(0).max(1).optional();
const extras = z.record(z.string(), z.unknown()).optional();

export const savedPath = z.object({
  type: z.literal("path"),
  d: z.string().refine(isPathData, "must be SVG path data."),
  fill: color,
  fillRule: z.enum(["nonzero", "evenodd"]).optional(),
  stroke: color,
  strokeWidth: z.number().min(0).optional(),
  opacity,
});

const picture = z.union([
  z.object({ width: side, height: side, pixels: z.string() }),
  z.object({ paths: z.array(savedPath) }),
]);

export const savedArt: z.ZodType<TileArt> = z.object({
  cell: z.object({ width: side, height: side }),
  sheets: z.array(z.object({
    name: z.string(),
    pictures: z.array(picture),
    columns: index,
    ids: z.array(index).optional(),
    firstFrames: z.array(index).optional(),
    extras,
    offset,
  })),
  layers: z.array(z.object({
    name: z.string(),
    groups: z.array(z.string()).optional(),
    opacity,
    hidden: z.boolean().optional(),
    offset,
    tint: z.string().regex(/^#[\da-f]{8}$/).optional(),
    extras,
  })),
  order: z.enum(DRAW_ORDERS).optional(),
  extras,
});

export const savedTiles: z.ZodType<(Tile | null)[]> = z.array(
  z.object({ sheet: index, picture: index, orientation: index.max(7) }).nullable(),
);

/** Whether the legend's tiles are all in the art, and its pictures are whole and within the limit. */
export function artFits({ legend, art }: Ground): boolean {
  if (art === undefined) return true;
  const isThere = (tile: Tile | null): boolean =>
    tile === null || tile.picture < art.sheets[tile.sheet]?.pictures.length;
  const sizeOf = (picture: Picture): Size => "paths" in picture ? art.cell : picture;
  const isEven = ({ pictures, columns }: Sheet): boolean =>
    columns === 0 || columns <= pictures.length &&
      new Set(pictures.map(sizeOf).map(({ width, height }) => `${width} ${height}`)).size === 1;
  const pictures = art.sheets.flatMap(({ pictures }) => pictures);
  const area = pictures.map(sizeOf).reduce((sum, { width, height }) => sum + width * height, 0);
  const hasFrames = ({ pictures, firstFrames = [] }: Sheet): boolean =>
    firstFrames.every((picture) => picture < pictures.length);
  const stacks = legend.map(({ tiles = [] }) => tiles);
  return stacks.every((tiles) => tiles.length <= art.layers.length && tiles.every(isThere)) &&
    art.sheets.every((sheet) => isEven(sheet) && hasFrames(sheet)) &&
    area <= LIMITS.pixels &&
    pictures.every((picture) => "paths" in picture || canUnpack(picture));
}

export function canUnpack(pixels: Pixels): boolean {
  try {
    return unpackPixels(pixels).width > 0;
  } catch {
    return false;
  }
}
