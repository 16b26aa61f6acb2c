// A Tiled map's tile layers: taken out of their groups, decoded, and laid on one grid.
import { Gunzip, strToU8, Unzlib } from "fflate";
import { decompress as decompressZstd } from "fzstd";
import type * as z from "zod";
import { isShown, type TileLayer } from "../../art/tile-art.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import type { Box } from "../../grid/box.ts";
import { checkGridSize } from "../symbols.ts";
import { INFLATE_PIECE_BYTES } from "../zip.ts";
import { chunkSchema, extrasOf, layerSchema, type TiledDocument } from "./document.ts";
import { type Json, objectsIn } from "./tmx.ts";

const LAYER_EXTRAS = "class locked mode parallaxx parallaxy properties";

export interface FoundLayer {
  part: Json;
  layer: TileLayer;
}

export interface Chunk extends Box {
  numbers: Uint32Array;
}

/** A group's opacity, offset, tint and visibility pass to the layers within it. */
export function findLayers(
  document: TiledDocument,
  parts: Json[],
  outer: Omit<TileLayer, "name"> = {},
): FoundLayer[] {
  return parts.flatMap((part) => {
    if (part.type !== "tilelayer" && part.type !== "group") {
      if (!outer.hidden) warnOfLoss(document, part);
      return [];
    }
    const own = document.read(part, layerSchema);
    const { groups = [], opacity: outerOpacity = 1, offset: [x, y] = [0, 0] } = outer;
    const settings = { ...outer };
    if (!own.visible) settings.hidden = true;
    if (own.opacity < 1) settings.opacity = outerOpacity * own.opacity;
    if (own.offsetx || own.offsety) settings.offset = [x + own.offsetx, y + own.offsety];
    if (own.tintcolor) settings.tint = multiplyTints(own.tintcolor, outer.tint ?? "#ffffff");
    if (own.mode !== "normal" && isShown({ name: own.name, ...settings })) {
      document.fail(
        part,
        `layer "${own.name}" has the blend mode "${own.mode}", which cannot be drawn. In Tiled, ` +
          "set its mode to Normal, or hide it.",
      );
    }
    const { extras } = extrasOf(part, LAYER_EXTRAS);
    if (own.type === "tilelayer") {
      if (extras) settings.extras = { ...outer.extras, ...extras };
      return [{ part, layer: { name: own.name, ...settings } }];
    }
    // Groups are not kept, so each layer carries its groups' extras, under their depths.
    if (extras) settings.extras = { ...outer.extras, [groupKey(groups.length)]: extras };
    if (groups.length === LIMITS.nesting) {
      document.fail(part, `groups are nested more than ${LIMITS.nesting} deep.`);
    }
    return findLayers(document, own.layers, { ...settings, groups: [...groups, own.name] });
  });
}

/** Where a layer's `extras` hold those of the group that lies `depth` groups deep around it. */
export function groupKey(depth: number): string {
  return `group:${depth}`;
}

function warnOfLoss({ file }: TiledDocument, { name = "", visible, objects, image }: Json): void {
  if (visible === false || objectsIn(objects).length === 0 && !image) return;
  file.warn?.(
    `the ${image ? "image" : "object"} layer ${JSON.stringify(name)} is left out, as only tile ` +
      "layers are read. Hide it in Tiled if that is as it should be.",
  );
}

function multiplyTints(...tints: [string, string]): string {
  const [first, second] = tints.map((tint) => tint.slice(1).padStart(8, "f").match(/../g)!);
  const products = first.map((digits, at) => parseInt(digits, 16) * parseInt(second[at], 16) / 255);
  return `#${products.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/** Each layer's tile numbers, in the rectangles that they were saved in. */
export function readChunks(
  document: TiledDocument,
  layers: FoundLayer[],
  isInfinite: boolean,
): Chunk[][] {
  // Every size is added up before any data is inflated.
  let bytes = 0;
  const pending = layers.map(({ part }) => {
    const layer = document.read(part, layerSchema);
    const isWhole = layer.chunks.length === 0 && !isInfinite;
    return (isWhole ? [part] : layer.chunks).map((piece) => {
      const { data, ...area } = document.read(piece, chunkSchema);
      bytes += 4 * area.width * area.height;
      if (bytes > LIMITS.inflatedBytes) {
        const most = formatNumber(LIMITS.inflatedBytes);
        const problem = `this map's layers inflate to over ${most} bytes, which is the limit.`;
        document.fail(piece, problem);
      }
      return { piece, layer, data, area };
    });
  });
  return pending.map((pieces) =>
    pieces.map(({ piece, layer, data, area }) => ({
      ...area,
      numbers: document.at(piece, () => decodeTiles(data, layer, area.width * area.height)),
    }))
  );
}

/** Calls `visit` with the position and the number of every tile that is there. */
export function forEachTile(
  chunks: readonly Chunk[],
  visit: (x: number, y: number, number: number) => void,
): void {
  for (const { x: left, y: top, width, height, numbers } of chunks) {
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        if (numbers[at] !== 0) visit(left + x, top + y, numbers[at]);
      }
    }
  }
}

/** An infinite map is as large as the smallest rectangle that holds its tiles. */
export function paintedArea(chunks: readonly Chunk[]): Box {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  forEachTile(chunks, (x, y) => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  });
  if (left === Infinity) throw new InputError("this infinite map is empty. Paint some tiles.");
  const area = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  checkGridSize(area, "Look for a stray tile far from the rest.");
  return area;
}

/** Marks the bytes that were not inflated. No tile's number is made of four of these. */
const UNWRITTEN = 0xff;

type LayerFields = z.output<typeof layerSchema>;

/** Exactly `count` tile numbers, with their flags. Nothing larger is ever inflated. */
function decodeTiles(data: string | unknown[], layer: LayerFields, count: number): Uint32Array {
  const isBase64 = typeof data === "string" && layer.encoding === "base64";
  const numbers = isBase64 ? fromBase64(data, layer, count) : fromList(data, layer);
  if (numbers.length === count) return numbers;
  const found = numbers.length > count ? "more" : "fewer";
  throw new InputError(
    `layer "${layer.name}" holds ${found} than the ${countOf(count, "tile")} that its size needs.`,
  );
}

function fromList(data: string | unknown[], { name }: LayerFields): Uint32Array {
  const items = typeof data === "string" ? data.match(/[^\s,]+/g) ?? [] : data;
  const numbers = new Uint32Array(items.length);
  items.forEach((item, at) => {
    const value = typeof item === "object" ? NaN : Number(item);
    numbers[at] = value;
    if (numbers[at] === value) return;
    const shown = JSON.stringify(item).slice(0, 40);
    throw new InputError(`layer "${name}" holds ${shown}, which is not a tile's number.`);
  });
  return numbers;
}

function fromBase64(data: string, { name, compression }: LayerFields, count: number): Uint32Array {
  let bytes: Uint8Array;
  try {
    bytes = strToU8(atob(data), true);
    if (compression === "zstd") bytes = unzstd(bytes, 4 * count);
    else if (compression !== "") bytes = inflate(bytes, compression, 4 * count);
  } catch (error) {
    throw new InputError(`the data of layer "${name}" is damaged (${(error as Error).message}).`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(bytes.length >> 2).map((_, at) => view.getUint32(4 * at, true));
}

/** Stops one number past the `wanted` bytes, which is enough to tell that there are too many. */
function inflate(packed: Uint8Array, compression: "zlib" | "gzip", wanted: number): Uint8Array {
  const bytes = new Uint8Array(wanted + 4);
  let length = 0;
  const inflater = new (compression === "zlib" ? Unzlib : Gunzip)((piece: Uint8Array) => {
    const kept = piece.subarray(0, bytes.length - length);
    bytes.set(kept, length);
    length += kept.length;
  });
  for (let at = 0; at < packed.length && length <= wanted; at += INFLATE_PIECE_BYTES) {
    inflater.push(
      packed.subarray(at, at + INFLATE_PIECE_BYTES),
      at + INFLATE_PIECE_BYTES >= packed.length,
    );
  }
  return bytes.subarray(0, length);
}

/** Given a buffer, fzstd allocates nothing, but neither does it say how much it wrote. */
function unzstd(packed: Uint8Array, wanted: number): Uint8Array {
  const bytes = new Uint8Array(wanted + 4).fill(UNWRITTEN);
  decompressZstd(packed, bytes);
  const lastNumber = bytes.findLastIndex((byte) => byte !== UNWRITTEN) >> 2;
  return bytes.subarray(0, 4 * (lastNumber + 1));
}
