// A map's tilesets: their pictures, cut from one sheet or collected from many files, and their notes.
import * as z from "zod";
import { type Bitmap, cropBitmap } from "../../art/bitmap.ts";
import { rgbOf } from "../../art/color.ts";
import { LOOKS, type Terrain } from "../../art/ground.ts";
import {
  idOf,
  isShown,
  packPixels,
  type Sheet,
  type Tile,
  type TileArt,
} from "../../art/tile-art.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import { MIRRORED, TRANSPOSED, UPSIDE_DOWN } from "../../grid/orientation.ts";
import { BitmapReader, openPicture } from "../bitmap.ts";
import { check, choice, cost, flag, text } from "../values.ts";
import {
  extrasOf,
  linkSchema,
  MOST_TILE_ID,
  ORIENTATION_SHIFT,
  TiledDocument,
  tileSchema,
  tilesetSchema,
} from "./document.ts";
import type { FoundLayer } from "./layers.ts";
import { type Json, objectsIn } from "./tmx.ts";

export interface FoundTile {
  tile: Tile;
  label: string;
  note: TileNote;
}

/** The tilesets of a map. Only those that it uses are opened. */
export class Tilesets {
  readonly sheets: Sheet[];
  readonly #used: (TiledTileset & { firstgid: number })[];

  constructor(readonly document: TiledDocument, parts: Json[], numbers: readonly number[]) {
    const links = parts.map((part) => ({ part, ...document.read(part, linkSchema) }))
      .sort((a, b) => a.firstgid - b.firstgid);
    const used = new Set([...new Set(numbers)].map((number) => links[indexFor(number, links)]));
    const bitmaps = new BitmapReader();
    this.#used = links.filter((link) => used.has(link)).map(({ part, firstgid }) => ({
      firstgid,
      ...readTiledTileset(...followLink(document, part), bitmaps),
    }));
    this.sheets = this.#used.map(({ sheet }) => sheet);
  }

  find(number: number, { part, layer }: FoundLayer): FoundTile {
    const sheet = indexFor(number, this.#used), tileset = this.#used[sheet];
    const id = (number & MOST_TILE_ID) - tileset?.firstgid;
    const picture = tileset?.pictureById.get(id) ?? this.document.fail(
      part,
      `layer "${layer.name}" uses tile number ${number & MOST_TILE_ID}, which no tileset has.`,
    );
    const tile = { sheet, picture, orientation: number >>> ORIENTATION_SHIFT };
    const note = tileset.noteOf(id);
    if (note.cost === undefined && blocks(objectsIn(layer.extras?.properties))) note.cost = null;
    return { tile, label: labelOf(tileset.sheet, tile), note };
  }
}

function indexFor(number: number, tilesets: readonly { firstgid: number }[]): number {
  return tilesets.findLastIndex(({ firstgid }) => firstgid <= (number & MOST_TILE_ID));
}

/** The tileset that a map holds or links to, and the document that it is in. */
export function followLink(map: TiledDocument, part: Json): [TiledDocument, Json] {
  const { source } = map.read(part, linkSchema);
  if (source === undefined) return [map, part];
  const document = new TiledDocument(map.at(part, () => map.file.open(source)));
  return [document, document.root];
}

const FLAG_LETTERS = Object.entries({ h: MIRRORED, v: UPSIDE_DOWN, d: TRANSPOSED });
const TILESET_EXTRAS = "class backgroundcolor objectalignment tilerendersize fillmode grid " +
  "properties transformations wangsets";
const TILE_EXTRAS = "id type class probability properties objectgroup animation";

/** Games use these names for their own ends too, so a `look` that is not ours is no error. */
const ownProperties = z.object({
  name: text().optional().catch(undefined),
  look: choice(LOOKS).optional().catch(undefined),
  cost: cost().optional(),
});

/** The properties by which game engines commonly know a tile, or a whole layer, to be in the way. */
const BLOCKING = ["collides", "solid"];

function blocks(properties: readonly { name?: unknown; value?: unknown }[]): boolean {
  return properties.some(({ name, value }) =>
    BLOCKING.includes(String(name).toLowerCase()) && flag().safeParse(value).data === true
  );
}

/** What a tile's class and custom properties say about the terrain that it shows. */
export interface TileNote extends Partial<Pick<Terrain, "family" | "look" | "cost">> {
  probability: number;
}

export interface TiledTileset {
  sheet: Sheet;
  pictureById: Map<number, number>;
  noteOf(id: number): TileNote;
}

type TilesetFields = z.output<typeof tilesetSchema>;
type TileFields = z.output<typeof tileSchema>;

export function readTiledTileset(
  document: TiledDocument,
  part: Json,
  bitmaps: BitmapReader,
): TiledTileset {
  const settings = document.read(part, tilesetSchema);
  const { name, image, tileoffset, tiles } = settings;
  const open = (path: string): Bitmap =>
    bitmaps.read(openPicture(document.file, path, `tileset "${name}"`));
  if (image === undefined) checkPictureCount(tiles.length);
  const described = tiles.map((part) => ({ part, ...document.read(part, tileSchema) }));
  const pictures = image === undefined
    ? readCollection(document, described, open, bitmaps)
    : document.at(part, () => cutSheet(open(image), settings));
  const sheet: Sheet = { name, ...pictures };
  if (tileoffset) sheet.offset = [Math.round(tileoffset.x), Math.round(tileoffset.y)];
  const noted = tiles.map((tile) => extrasOf(tile, TILE_EXTRAS).extras ?? {});
  sheet.extras = { ...extrasOf(part, TILESET_EXTRAS).extras, tiles: noted };

  const tileById = new Map(described.map((tile) => [tile.id, tile]));
  const pictureById = new Map(sheet.pictures.map((_, picture) => [idOf(sheet, picture), picture]));
  const firstFrames = sheet.pictures.map((_, picture) => {
    const frame = tileById.get(idOf(sheet, picture))?.animation[0];
    return (frame && pictureById.get(frame.tileid)) ?? picture;
  });
  if (firstFrames.some((first, picture) => first !== picture)) sheet.firstFrames = firstFrames;
  const noteOf = (id: number): TileNote => {
    const tile = tileById.get(id);
    return tile ? document.at(tile.part, () => readNote(tile)) : { probability: 1 };
  };
  return { sheet, pictureById, noteOf };
}

/** "Desert 29", with Tiled's letters for any flips: "Desert 29 hd". */
export function labelOf(sheet: Sheet, { picture, orientation }: Omit<Tile, "sheet">): string {
  const flips = FLAG_LETTERS.map(([letter, flag]) => orientation & flag ? letter : "");
  return `${sheet.name} ${idOf(sheet, picture)} ${flips.join("")}`.trim();
}

/** A stack is named after its tiles on the layers that show: "sand + palm". */
export function stackName(art: TileArt, tiles: readonly (Tile | null)[]): string {
  const shown = tiles.flatMap((tile, layer) => tile && isShown(art.layers[layer]) ? tile : []);
  const names = shown.map((tile) => familyOf(art, tile) ?? labelOf(art.sheets[tile.sheet], tile));
  return names.join(" + ") || "empty";
}

/** The name or class that a tile has in Tiled. */
export function familyOf({ sheets }: TileArt, { sheet, picture }: Tile): string | undefined {
  const id = idOf(sheets[sheet], picture);
  const part = objectsIn(sheets[sheet].extras?.tiles).findLast((tile) => tile.id === id);
  return part && readNote(check(tileSchema, part)).family;
}

function readNote(tile: TileFields): TileNote {
  const values = Object.fromEntries(tile.properties.map((it) => [it.name.toLowerCase(), it.value]));
  const { name, ...own } = check(ownProperties, values);
  if (own.cost === undefined && blocks(tile.properties)) own.cost = null;
  return { ...own, family: name || tile.class || tile.type, probability: tile.probability };
}

function cutSheet(picture: Bitmap, settings: TilesetFields): Pick<Sheet, "pictures" | "columns"> {
  const { name, tilewidth: width, tileheight: height, margin, spacing } = settings;
  const [columns, rows] = [[picture.width, width], [picture.height, height]]
    .map(([whole, part]) => part && Math.floor((whole - margin + spacing) / (part + spacing)));
  if (columns < 1 || rows < 1) {
    throw new InputError(
      `the picture of tileset "${name}" holds no whole ${width}×${height} tile.`,
    );
  }
  checkPictureCount(columns * rows);
  const pictures = Array.from({ length: columns * rows }, (_, at) => {
    const left = margin + at % columns * (width + spacing);
    const top = margin + Math.floor(at / columns) * (height + spacing);
    const tile = cropBitmap(picture, [left, top], { width, height });
    if (settings.transparentcolor) clearColor(tile, settings.transparentcolor);
    return packPixels(tile);
  });
  return { pictures, columns };
}

function clearColor({ rgba }: Bitmap, color: string): void {
  const [red, green, blue] = rgbOf(color);
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at] === red && rgba[at + 1] === green && rgba[at + 2] === blue) {
      rgba.fill(0, at, at + 4);
    }
  }
}

function readCollection(
  document: TiledDocument,
  tiles: (TileFields & { part: Json })[],
  open: (path: string) => Bitmap,
  bitmaps: BitmapReader,
): Pick<Sheet, "pictures" | "columns" | "ids"> {
  const found = tiles.flatMap(({ part, id, image, x, y, ...size }) =>
    document.at(part, () => {
      if (image === undefined) return [];
      const whole = open(image);
      const { width = whole.width, height = whole.height } = size;
      if (x + width > whole.width || y + height > whole.height) {
        throw new InputError(`tile ${id} reaches past the edge of "${image}".`);
      }
      bitmaps.count({ width, height });
      return { id, picture: packPixels(cropBitmap(whole, [x, y], { width, height })) };
    })
  );
  return {
    pictures: found.map(({ picture }) => picture),
    columns: 0,
    ids: found.map(({ id }) => id),
  };
}

function checkPictureCount(count: number): void {
  if (count <= LIMITS.tiledTiles) return;
  throw new InputError(
    `this tileset has ${formatNumber(count)} tiles, and the limit is ` +
      `${formatNumber(LIMITS.tiledTiles)}.`,
  );
}
