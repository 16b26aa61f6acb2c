// A layer's tile numbers, in each of Tiled's encodings.
import { Gunzip, strToU8, Unzlib } from "fflate";
import { decompress as decompressZstd } from "fzstd";
import type * as z from "zod";
import { InputError } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import type { layerSchema } from "./document.ts";

/** Deflate expands at most 1,032 times, so a piece this long stays within a few megabytes. */
const PIECE_BYTES = 4096;
/** Never part of the last tile number: it would be a tile past Tiled's own limit. */
const UNWRITTEN = 0xff;

type Layer = z.output<typeof layerSchema>;

/** Exactly `count` tile numbers, with their flags. Nothing larger is ever inflated. */
export function decodeTiles(data: string | unknown[], layer: Layer, count: number): Uint32Array {
  const isBase64 = typeof data === "string" && layer.encoding === "base64";
  const numbers = isBase64 ? fromBase64(data, layer, count) : fromList(data, layer);
  if (numbers.length === count) return numbers;
  const found = numbers.length > count ? "more" : "fewer";
  throw new InputError(
    `layer "${layer.name}" holds ${found} than the ${countOf(count, "tile")} that its size needs.`,
  );
}

function fromList(data: string | unknown[], { name }: Layer): Uint32Array {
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

function fromBase64(data: string, { name, compression }: Layer, count: number): Uint32Array {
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
  for (let at = 0; at < packed.length && length <= wanted; at += PIECE_BYTES) {
    inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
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
