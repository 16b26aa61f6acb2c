// Any map of cells as a Tiled map, with the pictures of its tilesets.
import { encode } from "fast-png";
import { type Bitmap, blankBitmap, overlayBitmap } from "../../art/bitmap.ts";
import { CELL_OUTLINE } from "../../art/clip.ts";
import type { Ground, Terrain } from "../../art/ground.ts";
import { Painter } from "../../art/rasterize.ts";
import { idOf, type Sheet, type TileArt } from "../../art/tile-art.ts";
import { groupBy } from "../../core/group.ts";
import { middleOf, type Point } from "../../grid/grid.ts";
import { UPRIGHT } from "../../grid/orientation.ts";
import { writeXml } from "../xml.ts";
import { ORIENTATION_SHIFT } from "./document.ts";
import { groupKey } from "./layers.ts";
import { type Json, objectsIn, toTmx, TYPED_MEMBERS } from "./tmx.ts";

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

/** A name, cost and look for each tile whose terrains agree on the cost, for a game or Wayloom to read. */
function terrainNotes(legend: Terrain[], sheet: number): Json[] {
  const alone = legend.filter(({ tiles }) => tiles?.length === 1 && tiles[0]?.sheet === sheet);
  return [...groupBy(alone, ({ tiles }) => tiles![0]!.picture)].flatMap(([id, terrains]) => {
    const [{ name, family, look, cost }] = terrains;
    if (terrains.some((other) => other.cost !== cost)) return [];
    const properties = [
      { name: "name", type: "string", value: family ?? name },
      { name: "cost", type: cost === null ? "string" : "float", value: cost ?? "blocked" },
      ...cost === null ? [{ name: "collides", type: "bool", value: true }] : [],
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

const SHOWN = { x: 0, y: 0, opacity: 1, visible: true };

interface NamedLine {
  name: string;
  cost: number;
  steps: Point[];
}

/** What becomes Tiled's object layers. */
export interface MapObjects {
  routes?: NamedLine[];
  roads?: NamedLine[];
  places?: { name: string; at: Point; kind?: string }[];
}

/** The tile layers within their groups, and then any routes and places. */
function tiledLayers(map: Ground & MapObjects, art: TileArt, firstGids: number[]): Json {
  const layers: Json[] = [];
  let nextlayerid = 1, nextobjectid = 1;
  art.layers.forEach(({ groups = [], extras = {} }, index) => {
    const siblings = groups.reduce((outer, name, depth) => {
      const last = outer.at(-1);
      if (last?.type !== "group" || last.name !== name) {
        const [own] = objectsIn(extras[groupKey(depth)]);
        outer.push({ ...own, id: nextlayerid++, type: "group", name, ...SHOWN, layers: [] });
      }
      return outer.at(-1)!.layers as Json[];
    }, layers);
    const layer = tileLayer(map, art, index, firstGids);
    for (const depth of groups.keys()) delete layer[groupKey(depth)];
    siblings.push({ ...layer, id: nextlayerid++ });
  });
  for (const [name, found] of Object.entries(objectsOf(map, art))) {
    if (found.length === 0) continue;
    const objects = found.map((object) => ({ id: nextobjectid++, ...object }));
    // A designer moves the places about, but the routes would only lie over the level.
    layers.push({
      id: nextlayerid++,
      type: "objectgroup",
      name,
      ...SHOWN,
      visible: name === "Places",
      objects,
    });
  }
  return { nextlayerid, nextobjectid, layers };
}

function tileLayer(ground: Ground, art: TileArt, index: number, firstGids: number[]): Json {
  const { name, opacity = 1, hidden, offset, tint, extras } = art.layers[index];
  const numberByItem = ground.legend.map(({ tiles }) => {
    const tile = tiles?.[index];
    if (!tile) return 0;
    const id = idOf(art.sheets[tile.sheet], tile.picture);
    return (tile.orientation << ORIENTATION_SHIFT | firstGids[tile.sheet] + id) >>> 0;
  });
  return {
    ...extras,
    type: "tilelayer",
    name,
    width: ground.width,
    height: ground.height,
    ...SHOWN,
    opacity,
    visible: !hidden,
    ...offset && { offsetx: offset[0], offsety: offset[1] },
    ...tint && { tintcolor: tint },
    encoding: "csv",
    data: ground.cells.map((item) => numberByItem[item]),
  };
}

function objectsOf(
  { routes = [], roads = [], places = [] }: MapObjects,
  { cell }: TileArt,
): Record<string, Json[]> {
  const centreOf = (at: Point): Json => {
    const [x, y] = middleOf(at);
    return { x: x * cell.width, y: y * cell.height };
  };
  const object = { x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true };
  const lineOf = ({ name, cost, steps }: NamedLine): Json => ({
    name,
    ...object,
    properties: [{ name: "cost", type: "float", value: cost }],
    polyline: steps.map(centreOf),
  });
  return {
    Routes: routes.map(lineOf),
    Roads: roads.map(lineOf),
    Places: places.map(({ name, at, kind = "place" }) => (
      // Tiled's files call an object's class its type.
      { name, type: kind, ...object, ...centreOf(at), point: true }
    )),
  };
}
