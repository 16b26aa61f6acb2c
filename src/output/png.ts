// What resvg does not write in a PNG: a palette, and a size on paper.
import { Buffer } from "node:buffer";
// deno-lint-ignore wayloom/same-bytes -- a checksum, unlike compression, has only one right answer
import { crc32 } from "node:zlib";
import { zlibSync } from "fflate";
import type { IndexedBitmap } from "./palette.ts";

const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;
/** Eight bits a pixel, from a palette, with the usual compression and filters and no interlacing. */
const INDEXED_FORMAT = [8, 3, 0, 0, 0];
const UNIT_IS_METRE = 1;
const METRES_PER_INCH = 0.0254;

/** fast-png can write this too, but copies the pixels a byte at a time, which doubles the cost. */
export function toIndexedPng({ width, height, palette, indexes }: IndexedBitmap): Uint8Array {
  // Each row starts with the number of its filter, and 0 is none.
  const rows = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) {
    rows.set(indexes.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  }
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Uint8Array.of(...bigEndian(width), ...bigEndian(height), ...INDEXED_FORMAT)),
    chunk("PLTE", Uint8Array.from(palette.flat())),
    chunk("IDAT", zlibSync(rows, { level: 3, mem: 4 })),
    chunk("IEND", new Uint8Array()),
  ]);
}

/** Tells a printer how large the picture is. */
export function withDpi(png: Uint8Array, dpi: number): Uint8Array {
  const perMetre = bigEndian(Math.round(dpi / METRES_PER_INCH));
  const size = chunk("pHYs", Uint8Array.of(...perMetre, ...perMetre, UNIT_IS_METRE));
  return Buffer.concat([png.subarray(0, HEADER_BYTES), size, png.subarray(HEADER_BYTES)]);
}

function chunk(name: string, data: Uint8Array): Uint8Array {
  const named = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([bigEndian(data.length), named, bigEndian(crc32(named))]);
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
}
