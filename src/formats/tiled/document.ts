// What we read of a Tiled map or tileset. Other keys pass through, to be written out again.
import * as z from "zod";
import { blame, InputError, type Origin } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { type InputFile, textOf } from "../file.ts";
import { parseJson } from "../json.ts";
import { check, choice, color, flag, integer, isMapping, mustBe, number, text } from "../values.ts";
import { type ReadTag, readXml } from "../xml.ts";
import { fromTmx, type Json, objectsIn, TYPED_MEMBERS } from "./tmx.ts";

/** Tiled keeps the top four bits of a tile's number for flags. */
export const MOST_TILE_ID = 0x0fffffff;

/** In a Tiled layer, the orientation is the top three bits of a tile's number. */
export const ORIENTATION_SHIFT = 29;

export const DRAW_ORDERS = ["right-down", "right-up", "left-down", "left-up"] as const;

const side = integer(1, LIMITS.side);
const shift = number(-1e9, 1e9).default(0);
const position = integer(-1e9, 1e9);
const parts = z.array(z.custom<Json>(isMapping, mustBe("an object")), mustBe("a list")).default([]);
const properties = z.array(z.looseObject({ name: text(), value: z.unknown() }), mustBe("a list"))
  .default([]);

export const mapSchema = z.object({
  orientation: text().default("orthogonal"),
  renderorder: choice(DRAW_ORDERS).optional(),
  infinite: flag().default(false),
  width: integer(0, 1e9),
  height: integer(0, 1e9),
  tilewidth: side,
  tileheight: side,
  tilesets: parts,
  layers: parts,
});

export const layerSchema = z.object({
  type: text(),
  name: text().default(""),
  visible: flag().default(true),
  opacity: number(0, 1).default(1),
  offsetx: shift,
  offsety: shift,
  tintcolor: z.string().regex(/^#([\da-f]{2}){3,4}$/i, mustBe("a colour")).optional(),
  mode: text().default("normal"),
  encoding: choice(["csv", "base64"]).default("csv"),
  compression: choice(["", "zlib", "gzip", "zstd"]).default(""),
  layers: parts,
  chunks: parts,
});

export const chunkSchema = z.object({
  x: position.default(0),
  y: position.default(0),
  width: integer(0, LIMITS.side),
  height: integer(0, LIMITS.side),
  data: z.custom<string | unknown[]>((data) => typeof data === "string" || Array.isArray(data), {
    error: "must be a list of tile numbers, or those in Base64.",
  }),
});

export const linkSchema = z.object({
  firstgid: integer(1, MOST_TILE_ID),
  source: text().optional(),
});

export const tilesetSchema = z.object({
  name: text().default(""),
  tilewidth: integer(0, LIMITS.side),
  tileheight: integer(0, LIMITS.side),
  margin: integer(0, LIMITS.side).default(0),
  spacing: integer(0, LIMITS.side).default(0),
  image: text().optional(),
  transparentcolor: color().optional(),
  tileoffset: z.object({ x: shift, y: shift }).optional(),
  grid: z.object({ orientation: text().default("orthogonal") }).optional(),
  transformations: z.record(z.string(), z.unknown()).default({}),
  tiles: parts,
  wangsets: parts,
});

export const tileSchema = z.object({
  id: integer(0, MOST_TILE_ID),
  image: text().optional(),
  x: integer(0, LIMITS.side).default(0),
  y: integer(0, LIMITS.side).default(0),
  width: side.optional(),
  height: side.optional(),
  type: text().optional(),
  class: text().optional(),
  probability: number(0, 1e9).default(1),
  properties,
  animation: z.array(z.object({ tileid: integer(0, MOST_TILE_ID) }), mustBe("a list")).default([]),
});

export const wangSetSchema = z.object({
  name: text().default(""),
  type: choice(["corner", "edge", "mixed"]).default("mixed"),
  colors: z.array(z.object({ name: text().default(""), probability: number(0, 1e9).default(1) }))
    .default([]),
  wangtiles: parts,
});

export const wangTileSchema = z.object({
  tileid: integer(0, MOST_TILE_ID),
  wangid: z.array(integer(0, 255), mustBe("eight numbers, as Tiled has saved it since version 1.5"))
    .length(8, mustBe("eight numbers")),
});

/** A file of Tiled's in either spelling, which can say where each of its parts was written. */
export class TiledDocument {
  readonly root: Json;
  readonly #origins = new Map<unknown, Origin>();

  constructor(readonly file: InputFile, xml?: ReadTag) {
    const source = textOf(file);
    const root = /^\s*</.test(source)
      ? fromTmx(xml ?? readXml(file, "map", "tileset"), this.#origins)
      : blame({ file: file.path }, () => parseJson(source));
    if (!isMapping(root)) throw new InputError("this is not a Tiled file.", { file: file.path });
    if (file.relocate) relocateFiles(root, file.relocate);
    this.root = root;
  }

  /** Runs `action`, and blames `part` for any problem. */
  at<Result>(part: Json, action: () => Result): Result {
    return blame(this.#origins.get(part) ?? { file: this.file.path }, action);
  }

  read<Output>(part: Json, schema: z.ZodType<Output>): Output {
    return this.at(part, () => check(schema, part));
  }

  fail(part: Json, problem: string): never {
    return this.at(part, () => {
      throw new InputError(problem);
    });
  }
}

/** A property of the type `file` is a path from the document that holds it. */
function relocateFiles(part: unknown, relocate: (path: string) => string): void {
  if (typeof part !== "object" || part === null) return;
  const json = part as Json;
  if (json.type === "file" && typeof json.value === "string") json.value = relocate(json.value);
  // A class's `value` holds the lists of its typed members, which must move only once.
  const members = objectsIn(json[TYPED_MEMBERS]);
  for (const item of members.length > 0 ? members : Object.values(json)) {
    relocateFiles(item, relocate);
  }
  if (members.length > 0) {
    json.value = Object.fromEntries(members.map(({ name, value }) => [name, value]));
  }
}

/** Those of `keys` that `part` has, to keep for Tiled. */
export function extrasOf(part: Json, keys: string): { extras?: Json } {
  const kept = keys.split(" ").filter((key) => part[key] !== undefined);
  return kept.length === 0
    ? {}
    : { extras: Object.fromEntries(kept.map((key) => [key, part[key]])) };
}
