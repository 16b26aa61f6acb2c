// Any picture that an author may give, as pixels. The decoders are plain JavaScript, so a build and
// the playground get the same ones.
import { decode as decodeBmp } from "bmp-ts";
import { Unzlib } from "fflate";
import { imageSize } from "image-size";
import jpeg from "jpeg-js";
import pngjs from "pngjs";
import { type Bitmap, cropBitmap, orientBitmap } from "../art/bitmap.ts";
import { rasterize } from "../art/rasterize.ts";
import { blame, InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import type { Size } from "../grid/grid.ts";
import { MIRRORED, TRANSPOSED, UPRIGHT, UPSIDE_DOWN } from "../grid/orientation.ts";
import { extensionOf, type InputFile } from "./file.ts";
import { readSvg } from "./svg/read.ts";
import { INFLATE_PIECE_BYTES } from "./zip.ts";

/** The pictures that `readBitmap` reads, and those that it refuses with advice. */
const EXTENSIONS = "png jpg jpeg bmp svg gif webp tif tiff heic avif psd ase aseprite pdf";

/** What sets a photograph upright, for each of Exif's orientations from 1 to 8. */
const EXIF_ORIENTATIONS = [
  UPRIGHT,
  MIRRORED,
  MIRRORED | UPSIDE_DOWN,
  UPSIDE_DOWN,
  TRANSPOSED,
  TRANSPOSED | MIRRORED,
  TRANSPOSED | MIRRORED | UPSIDE_DOWN,
  TRANSPOSED | UPSIDE_DOWN,
];

const FORMAT_BY_TYPE: Record<string, Header["format"]> = { png: "PNG", jpg: "JPEG", bmp: "BMP" };

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** A PNG chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];

interface Header extends Size {
  format: keyof typeof DECODERS;
  orientation?: number;
}

const DECODERS = {
  /** Of any colour type, depth and interlace, with no gamma applied. */
  PNG({ bytes }: InputFile, { width, height }: Size): Bitmap {
    const end = checkChunks(bytes, { width, height });
    // deno-lint-ignore no-node-globals
    const { data } = pngjs.PNG.sync.read(Buffer.from(bytes.subarray(0, end)));
    return { width, height, rgba: new Uint8Array(data.buffer, data.byteOffset, data.length) };
  },
  JPEG({ bytes }: InputFile): Bitmap {
    const { width, height, data } = jpeg.decode(bytes, {
      useTArray: true,
      maxMemoryUsageInMB: 2048,
    });
    return { width, height, rgba: data };
  },
  BMP({ bytes }: InputFile): Bitmap {
    // deno-lint-ignore no-node-globals
    const { width, height, bitPP, data } = decodeBmp(Buffer.from(bytes), { toRGBA: true });
    // Where a BMP has no opacity, the library leaves it at 0.
    const hasOpacity = bitPP === 16 || bitPP === 32;
    const rgba = new Uint8Array(data);
    for (let at = 3; !hasOpacity && at < rgba.length; at += 4) rgba[at] = 255;
    return { width, height, rgba };
  },
};

/** The playground reads its entry again at every edit, and a photograph takes seconds to decode. */
const bitmapByBytes = new WeakMap<Uint8Array, Bitmap>();

export function isPicture(file: InputFile): boolean {
  return isPng(file) || EXTENSIONS.split(" ").includes(extensionOf(file.path));
}

/** A PNG, JPEG, BMP or SVG as 8-bit RGBA. An SVG's longer side is drawn `svgSide` pixels long. */
export function readBitmap(file: InputFile, svgSide: number = 1024): Bitmap {
  return blame({ file: file.path }, () => {
    if (extensionOf(file.path) === "svg") return drawSvg(file, svgSide);
    if (bitmapByBytes.has(file.bytes)) return bitmapByBytes.get(file.bytes)!;
    const { format, width, height, orientation = 1 } = readHeader(file);
    if (width * height > LIMITS.pixels) {
      throw new InputError(
        `this picture is ${formatNumber(width)}×${formatNumber(height)}, and the limit is ` +
          `${formatNumber(LIMITS.pixels)} pixels. Use a smaller one.`,
      );
    }
    try {
      const bitmap = DECODERS[format](file, { width, height });
      const upright = orientBitmap(bitmap, EXIF_ORIENTATIONS[orientation - 1] ?? UPRIGHT);
      bitmapByBytes.set(file.bytes, upright);
      return upright;
    } catch (error) {
      const cause = (error as Error).message;
      throw new InputError(
        `this ${format} is damaged (${cause}). Save it again from its original.`,
      );
    }
  });
}

/** The format and size of a PNG, JPEG or BMP, whatever its name says. No pixel is read. */
export function readHeader(file: InputFile): Header {
  try {
    const { type, ...size } = imageSize(file.bytes);
    const format = FORMAT_BY_TYPE[type!];
    if (format) return { format, ...size };
  } catch {
    // An unknown format gets the same advice as one that is known but not read.
  }
  throw new InputError("this is not a PNG, JPEG or BMP picture. Save it as a PNG.", {
    file: file.path,
  });
}

function drawSvg(file: InputFile, side: number): Bitmap {
  const { paths, width, height } = readSvg(file);
  const [across, down] = [width, height].map((part) => Math.max(1, Math.floor(part * side)));
  return cropBitmap(rasterize(paths, side), [0, 0], { width: across, height: down });
}

/** Opens a picture; a failure says what wanted it, such as `tile "bend"`. */
export function openPicture(beside: InputFile, name: string, owner: string): InputFile {
  try {
    return beside.open(name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${owner} needs the picture "${name}", but ${error.problem}`);
  }
}

/** Reads the pictures of one map or tileset, which share the limit on pixels. */
export class BitmapReader {
  readonly #bitmapByPath = new Map<string, Bitmap>();
  #pixels = 0;

  read(file: InputFile): Bitmap {
    if (!this.#bitmapByPath.has(file.path)) {
      this.count(readHeader(file));
      this.#bitmapByPath.set(file.path, readBitmap(file));
    }
    return this.#bitmapByPath.get(file.path)!;
  }

  /** Counts a picture's pixels against the limit. */
  count({ width, height }: Size): void {
    this.#pixels += width * height;
    if (this.#pixels <= LIMITS.pixels) return;
    throw new InputError(
      `the tiles' pictures hold more than ${formatNumber(LIMITS.pixels)} pixels, which is the ` +
        "limit. Use smaller ones.",
    );
  }
}

export function isPng({ bytes }: InputFile): boolean {
  return PNG_SIGNATURE.every((byte, index) => bytes[index] === byte);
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
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = PNG_SIGNATURE.length; start + CHUNK_FRAME_BYTES <= bytes.length;) {
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    const data = bytes.subarray(start + 8, start + 8 + view.getUint32(start));
    if (type === "IHDR" && start !== PNG_SIGNATURE.length) throw new Error("it has a stray header");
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
