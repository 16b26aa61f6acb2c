// Any map of cells as a Tiled map, with the pictures of its tilesets.
import { encode } from "fast-png";
import { type Bitmap, blankBitmap, overlayBitmap } from "../../art/bitmap.ts";
import type { Ground, Terrain } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { UPRIGHT } from "../../grid/orientation.ts";
import type { Sheet, TileArt } from "../../art/tile-art.ts";
import { CELL_OUTLINE } from "../../art/clip.ts";
import { Painter } from "../../art/rasterize.ts";
import { type Json, objectsIn, toTmx, TYPED_MEMBERS } from "./tmx.ts";
import { writeXml } from "../xml.ts";
import { type MapObjects, tiledLayers } from "./write-layers.ts";

const SQUARE_CELL = { width: 16, height: 16 };

export interface WrittenFile {
  name: string;
  bytes: Uint8Array;
}

/** The map's file, `name.tmx` or `name.tmj`, and then the pictures that must lie beside it. */
export function writeTiled(
  map: Ground & MapObjects,
  name: string,
  format: "tmx" | "tmj",
): WrittenFile[] {
  const ground = map.art ? map : { ...map, ...flatSquares(map.legend) };
  const art = ground.art!, pictures: WrittenFile[] = [];
  // A tileset holds each tile's own picture, whatever its animation starts with.
  const sheets = art.sheets.map(({ firstFrames: _, ...sheet }) => sheet);
  const painter = new Painter({ ...art, sheets });
  const save = (bitmap: Bitmap): Json => {
    const { width, height, rgba } = bitmap;
    const image = `${name}-tiles${pictures.length === 0 ? "" : `-${pictures.length + 1}`}.png`;
    pictures.push({ name: image, bytes: encode({ width, height, data: rgba }) });
    return { image, imagewidth: width, imageheight: height };
  };
  let nextGid = 1;
  const tilesets = art.sheets.map((sheet, index) => {
    const bitmaps = sheet.pictures.map((_, picture) =>
      painter.bitmapOf({ sheet: index, picture, orientation: UPRIGHT })
    );
    const firstgid = nextGid;
    nextGid += 1 + (sheet.ids ?? []).reduce((most, id) => Math.max(most, id), bitmaps.length - 1);
    return { ...tilesetOf(sheet, bitmaps, notesOf(ground, index), save), firstgid };
  });
  const document = {
    ...art.extras,
    version: "1.8",
    orientation: "orthogonal",
    renderorder: art.order ?? "right-down",
    width: map.width,
    height: map.height,
    tilewidth: art.cell.width,
    tileheight: art.cell.height,
    infinite: false,
    tilesets,
    ...tiledLayers(ground, art, tilesets.map(({ firstgid }) => firstgid)),
  };
  const text = format === "tmx"
    ? writeXml(toTmx("map", document))
    : `${JSON.stringify({ type: "map", ...document }, withoutMemberTypes)}\n`;
  return [{ name: `${name}.${format}`, bytes: new TextEncoder().encode(text) }, ...pictures];
}

function withoutMemberTypes(key: string, value: unknown): unknown {
  return key === TYPED_MEMBERS ? undefined : value;
}

/** A tile of one colour for each terrain. */
function flatSquares(legend: Terrain[]): Pick<Ground, "legend" | "art"> {
  const pictures = legend.map(({ color, opacity }) => ({
    paths: [{ type: "path" as const, d: CELL_OUTLINE, fill: color, opacity }],
  }));
  const sheet = { name: "Terrain", pictures, columns: Math.min(8, legend.length) };
  const art: TileArt = { cell: SQUARE_CELL, sheets: [sheet], layers: [{ name: "Terrain" }] };
  const tiled = legend.map((terrain, picture) => ({
    ...terrain,
    tiles: [{ sheet: 0, picture, orientation: UPRIGHT }],
  }));
  return { art, legend: tiled };
}

/** What each tile of a sheet is to say about itself, by id. */
function notesOf({ legend, art }: Ground, sheet: number): Map<unknown, Json> {
  const { extras } = art!.sheets[sheet];
  const notes = extras === undefined ? terrainNotes(legend, sheet) : objectsIn(extras.tiles);
  return new Map(notes.map((note) => [note.id, note]));
}

/** The name, cost and look of each tile that has only one, for a game and for Wayloom to read. */
function terrainNotes(legend: Terrain[], sheet: number): Json[] {
  const alone = legend.filter(({ tiles }) => tiles?.length === 1 && tiles[0]?.sheet === sheet);
  return [...groupBy(alone, ({ tiles }) => tiles![0]!.picture)].flatMap(([id, terrains]) => {
    const [{ name, family, look, cost }] = terrains;
    if (terrains.some((other) => other.cost !== cost)) return [];
    const properties = [
      { name: "name", type: "string", value: family ?? name },
      { name: "cost", type: cost === null ? "string" : "float", value: cost ?? "blocked" },
      ...look ? [{ name: "look", type: "string", value: look }] : [],
    ];
    return { id, properties };
  });
}

function tilesetOf(
  { name, columns, ids, offset, extras }: Sheet,
  bitmaps: Bitmap[],
  noteById: Map<unknown, Json>,
  save: (bitmap: Bitmap) => Json,
): Json {
  const [tilewidth, tileheight] = (["width", "height"] as const)
    .map((side) => bitmaps.reduce((most, bitmap) => Math.max(most, bitmap[side]), 1));
  const tileset = {
    ...extras,
    name,
    tilewidth,
    tileheight,
    margin: 0,
    spacing: 0,
    columns,
    ...offset && { tileoffset: { x: offset[0], y: offset[1] } },
  };
  if (columns === 0) {
    const tiles = bitmaps.map((bitmap, at) => {
      const id = ids?.[at] ?? at;
      return { ...noteById.get(id), id, ...save(bitmap) };
    });
    return { ...tileset, tilecount: tiles.length, tiles };
  }
  const rows = Math.ceil(bitmaps.length / columns);
  const sheet = blankBitmap({ width: columns * tilewidth, height: rows * tileheight });
  bitmaps.forEach((bitmap, at) => {
    overlayBitmap(sheet, bitmap, at % columns * tilewidth, Math.floor(at / columns) * tileheight);
  });
  return { ...tileset, tilecount: columns * rows, ...save(sheet), tiles: [...noteById.values()] };
}
