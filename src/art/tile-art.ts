// The art that a map carries, as plain JSON data, so that `map.json` alone can draw it again.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Point, Size } from "../grid/grid.ts";
import type { Bitmap } from "./bitmap.ts";
import type { Path } from "./path.ts";

export interface TileArt {
  /** Pixels in a cell: the tiles' own, or for drawings those that a game file gets. */
  cell: Size;
  sheets: Sheet[];
  /** From the bottom up. A terrain has a tile, or none, on each. */
  layers: TileLayer[];
  /** Tiled's name for the order in which tiles that overlap are drawn; "right-down" if absent. */
  order?: `${"right" | "left"}-${"down" | "up"}`;
  /** What only Tiled reads, in its JSON form. */
  extras?: Record<string, unknown>;
}

/** What Tiled calls a tileset. */
export interface Sheet {
  name: string;
  pictures: Picture[];
  /** How many pictures lie in a row; 0 for a collection, whose pictures may differ in size. */
  columns: number;
  /** The number that Tiled gives each picture, where that is not its index. */
  ids?: number[];
  /** The picture that is drawn for each, where some start an animation with another's. */
  firstFrames?: number[];
  /** Pixels by which every picture is shifted from the bottom left of its cell. */
  offset?: Point;
  /** Marks a sheet that is whole, as Tiled had it: its properties, animations and Wang sets. */
  extras?: Record<string, unknown>;
}

export interface TileLayer {
  name: string;
  /** The names of the groups that hold it, outermost first. */
  groups?: string[];
  opacity?: number;
  hidden?: boolean;
  /** In pixels. */
  offset?: Point;
  /** `#aarrggbb` or `#rrggbb`, by which every pixel is multiplied. */
  tint?: string;
  /** What only Tiled reads, in its JSON form. */
  extras?: Record<string, unknown>;
}

/** One picture of one sheet, in one of eight orientations. */
export interface Tile {
  sheet: number;
  picture: number;
  /** See `orientation.ts`. */
  orientation: number;
}

export type Picture = Pixels | Drawing;

export interface Pixels extends Size {
  /** A bitmap's bytes, deflated, in Base64. */
  pixels: string;
}

/** Paths that stay within the square from [0, 0] to [1, 1], from the bottom up. */
export interface Drawing {
  paths: Path[];
}

/** A sheet that is about square. */
export function sheetOf(name: string, pictures: Picture[]): Sheet {
  return { name, pictures, columns: Math.ceil(Math.sqrt(pictures.length)) };
}

/** The picture that a tile shows, before it is turned. */
export function pictureOf({ sheets }: TileArt, { sheet, picture }: Tile): Picture {
  const { pictures, firstFrames } = sheets[sheet];
  return pictures[firstFrames?.[picture] ?? picture];
}

/** The number that Tiled gives a picture. */
export function idOf({ ids }: Sheet, picture: number): number {
  return ids?.[picture] ?? picture;
}

export function isShown({ hidden, opacity }: TileLayer): boolean {
  return !hidden && opacity !== 0;
}

export function packPixels({ width, height, rgba }: Bitmap): Pixels {
  return { width, height, pixels: btoa(strFromU8(deflateSync(rgba), true)) };
}

export function unpackPixels({ width, height, pixels }: Pixels): Bitmap {
  const rgba = new Uint8Array(4 * width * height);
  inflateSync(strToU8(atob(pixels), true), { out: rgba });
  return { width, height, rgba };
}
