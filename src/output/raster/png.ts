import { encode } from "fast-png";
import type { Bitmap } from "../../core/art.ts";
import { toIndexed } from "./palette.ts";

const INCHES_PER_METRE = 1 / 0.0254;
/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;

/** A small file of an opaque picture, in at most 256 colours. */
export function toLightPng(bitmap: Bitmap): Uint8Array {
  const { palette, indexes } = toIndexed(bitmap);
  const { width, height } = bitmap;
  return encode({ width, height, data: indexes, channels: 1, palette }, { zlib: { level: 1 } });
}

/** Adds the pHYs chunk that tells a printer the picture's size; no encoder of ours can. */
export function withDpi(png: Uint8Array, dpi: number): Uint8Array {
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  const pixelsPerMetre = Math.round(dpi * INCHES_PER_METRE);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  view.setUint32(8, pixelsPerMetre);
  view.setUint32(12, pixelsPerMetre);
  view.setUint8(16, 1);
  view.setUint32(17, crc32(chunk.subarray(4, 17)));
  const result = new Uint8Array(png.length + chunk.length);
  result.set(png.subarray(0, HEADER_BYTES));
  result.set(chunk, HEADER_BYTES);
  result.set(png.subarray(HEADER_BYTES), HEADER_BYTES + chunk.length);
  return result;
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
