import { Unzlib } from "fflate";
import pngjs from "pngjs";
import type { Bitmap } from "../art/bitmap.ts";
import { InputError } from "../core/errors.ts";
import type { Size } from "../grid/grid.ts";
import type { InputFile } from "./file.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The signature and the IHDR chunk. */
const HEADER_BYTES = 33;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** Deflate expands at most 1,032 times, so a piece this long stays within a few megabytes. */
const INFLATE_PIECE_BYTES = 4096;

export function isPng({ bytes }: InputFile): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** The size that the header states, which costs nothing to learn. */
export function pngSize(file: InputFile): Size {
  if (!isPng(file) || file.bytes.length < HEADER_BYTES) {
    throw new InputError("this is not a PNG file. Save it again as PNG.", { file: file.path });
  }
  const view = viewOf(file.bytes);
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

/** A PNG of any colour type, depth and interlace as 8-bit RGBA, with no gamma applied. */
export function decodePng(file: InputFile): Bitmap {
  const size = pngSize(file), end = checkChunks(file.bytes, size);
  // deno-lint-ignore no-node-globals
  const { data } = pngjs.PNG.sync.read(Buffer.from(file.bytes.subarray(0, end)));
  return { ...size, rgba: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

/**
 * Returns where the picture ends, since some editors leave bytes after it. The pixel data is
 * measured first: pngjs inflates an interlaced picture without bound, and pads a short one.
 */
function checkChunks(bytes: Uint8Array, size: Size): number {
  if (size.width * size.height === 0) throw new Error("it has no pixels");
  const wanted = filteredBytes(bytes, size);
  let inflated = 0;
  const inflater = new Unzlib((piece) => {
    inflated += piece.length;
    if (inflated > 4 * wanted) throw new Error("it holds more pixels than its header says");
  });
  const view = viewOf(bytes);
  for (let start = SIGNATURE.length; start + CHUNK_FRAME_BYTES <= bytes.length;) {
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    const data = bytes.subarray(start + 8, start + 8 + view.getUint32(start));
    if (type === "IHDR" && start !== SIGNATURE.length) throw new Error("it has a stray header");
    start += CHUNK_FRAME_BYTES + data.length;
    if (type === "IEND" && inflated >= wanted) return start;
    for (let at = 0; type === "IDAT" && at < data.length; at += INFLATE_PIECE_BYTES) {
      inflater.push(data.subarray(at, at + INFLATE_PIECE_BYTES));
    }
  }
  throw new Error("it ends early");
}

/** The inflated length of a picture that is not interlaced; interlacing adds a little to it. */
function filteredBytes(bytes: Uint8Array, { width, height }: Size): number {
  const [depth, colorType] = bytes.subarray(24, 26);
  const bitsPerPixel = depth * (CHANNELS_BY_COLOR_TYPE[colorType] ?? 0);
  return (Math.ceil(width * bitsPerPixel / 8) + 1) * height;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
