import { ORIENTATION_SHIFT } from "../../grid/orientation.ts";
import type { Sheet, Tile } from "../../art/tile-art.ts";
import { BitmapReader } from "../tileset/pictures.ts";
import { linkSchema, MOST_TILE_ID, TiledDocument } from "./document.ts";
import type { FoundLayer } from "./layers.ts";
import { labelOf, type ReadSheet, readSheet, type TileNote } from "./sheet.ts";
import type { Json } from "./tmx.ts";

export interface FoundTile {
  tile: Tile;
  label: string;
  note: TileNote;
}

/** The tilesets of a map. Only those that it uses are opened. */
export class Tilesets {
  readonly sheets: Sheet[];
  readonly #used: (ReadSheet & { firstgid: number })[];

  constructor(readonly document: TiledDocument, parts: Json[], numbers: readonly number[]) {
    const links = parts.map((part) => ({ part, ...document.read(part, linkSchema) }))
      .sort((a, b) => a.firstgid - b.firstgid);
    const used = new Set([...new Set(numbers)].map((number) => links[indexFor(number, links)]));
    const bitmaps = new BitmapReader();
    this.#used = links.filter((link) => used.has(link)).map(({ part, firstgid }) => ({
      firstgid,
      ...readSheet(...followLink(document, part), bitmaps),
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
    return { tile, label: labelOf(tileset.sheet, tile), note: tileset.noteOf(id) };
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
