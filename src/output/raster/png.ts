import { Buffer } from "node:buffer";
import { encode } from "fast-png";
import { gzipSync } from "fflate";
import type { Bitmap } from "../../art/bitmap.ts";
import { fewerColors } from "./palette.ts";

/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;
const UNIT_IS_METRE = 1;
const METRES_PER_INCH = 0.0254;

/** A small file of an opaque picture, in at most 256 colours. */
export function toLightPng(bitmap: Bitmap): Uint8Array {
  const { indexes, ...picture } = fewerColors(bitmap);
  return encode({ ...picture, data: indexes, channels: 1 }, { zlib: { level: 1, mem: 2 } });
}

/** Tells a printer how large the picture is, in a chunk that neither resvg nor fast-png writes. */
export function withDpi(png: Uint8Array, dpi: number): Uint8Array {
  const perMetre = bigEndian(Math.round(dpi / METRES_PER_INCH));
  const data = Uint8Array.of(...perMetre, ...perMetre, UNIT_IS_METRE);
  const named = Buffer.concat([Buffer.from("pHYs"), data]);
  // A gzip stream ends with the same checksum, low byte first, and then its length.
  const checksum = gzipSync(named).slice(-8, -4).reverse();
  const chunk = [bigEndian(data.length), named, checksum];
  return Buffer.concat([png.subarray(0, HEADER_BYTES), ...chunk, png.subarray(HEADER_BYTES)]);
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
}
