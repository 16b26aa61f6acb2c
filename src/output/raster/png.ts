// resvg writes only full colour with no resolution, and fast-png copies a picture a byte at a time,
// which costs half as much again as compressing it. So these few chunks are put together here.
import { Buffer } from "node:buffer";
import { zlibSync } from "fflate";
import type { Bitmap } from "../../core/art.ts";
import { fewerColors, type Indexed } from "./palette.ts";

const SIGNATURE = Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10);
/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;
/** Eight bits, a palette, deflate, filters by row, no interlace. */
const INDEXED = [8, 3, 0, 0, 0];
const UNIT_IS_METRE = 1;
const METRES_PER_INCH = 0.0254;

/** A small file of an opaque picture, in at most 256 colours. */
export function toLightPng(bitmap: Bitmap): Uint8Array {
  return toIndexedPng(fewerColors(bitmap));
}

export function toIndexedPng({ width, height, palette, indexes }: Indexed): Uint8Array {
  // Each row follows a zero, which says that it is not filtered.
  const rows = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) {
    rows.set(indexes.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  }
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", [...bytesOf(width), ...bytesOf(height), ...INDEXED]),
    chunk("PLTE", palette.flat()),
    chunk("IDAT", zlibSync(rows, { level: 1, mem: 4 })),
    chunk("IEND", []),
  ]);
}

/** Tells a printer how large the picture is. */
export function withDpi(png: Uint8Array, dpi: number): Uint8Array {
  const pixelsPerMetre = bytesOf(Math.round(dpi / METRES_PER_INCH));
  const resolution = chunk("pHYs", [...pixelsPerMetre, ...pixelsPerMetre, UNIT_IS_METRE]);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), resolution, png.subarray(HEADER_BYTES)]);
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bytesOf(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  bytes.set(bytesOf(crc32(bytes.subarray(4, -4))), bytes.length - 4);
  return bytes;
}

function bytesOf(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => value >>> shift & 255);
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++) {
    crc ^= bytes[at];
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc;
}
