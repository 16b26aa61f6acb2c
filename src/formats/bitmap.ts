// Any picture that an author may give, as pixels. The decoders are plain JavaScript, so a build and
// the playground get the same ones.
import { decode as decodeBmp } from "bmp-ts";
import { imageSize } from "image-size";
import jpeg from "jpeg-js";
import { type Bitmap, cropBitmap, orientBitmap } from "../art/bitmap.ts";
import { blame, InputError } from "../core/errors.ts";
import type { Size } from "../grid/grid.ts";
import { LIMITS } from "../core/limits.ts";
import { MIRRORED, TRANSPOSED, UPRIGHT, UPSIDE_DOWN } from "../grid/orientation.ts";
import { rasterize } from "../art/rasterize.ts";
import { formatNumber } from "../core/words.ts";
import { extensionOf, type InputFile } from "./file.ts";
import { decodePng, isPng, pngSize } from "./png.ts";
import { readSvg } from "./tileset/svg/read.ts";

/** Those that `readBitmap` reads, and those that it refuses with advice. */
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

interface Header extends Size {
  format: keyof typeof DECODERS;
  orientation?: number;
}

const DECODERS = {
  PNG: decodePng,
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

export function isPicture(file: InputFile): boolean {
  return isPng(file) || EXTENSIONS.split(" ").includes(extensionOf(file.path));
}

/** A PNG, JPEG, BMP or SVG as 8-bit RGBA. An SVG's longer side is drawn `svgSide` pixels long. */
export function readBitmap(file: InputFile, svgSide: number = 1024): Bitmap {
  return blame({ file: file.path }, () => {
    if (extensionOf(file.path) === "svg") return drawSvg(file, svgSide);
    const { format, width, height, orientation = 1 } = readHeader(file);
    if (width * height > LIMITS.pixels) {
      throw new InputError(
        `this picture is ${formatNumber(width)}×${formatNumber(height)}, and the limit is ` +
          `${formatNumber(LIMITS.pixels)} pixels. Use a smaller one.`,
      );
    }
    try {
      return orientBitmap(DECODERS[format](file), EXIF_ORIENTATIONS[orientation - 1] ?? UPRIGHT);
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
  if (isPng(file)) return { format: "PNG", ...pngSize(file) };
  try {
    const { type, ...size } = imageSize(file.bytes);
    if (type === "jpg" || type === "bmp") {
      return { format: type === "jpg" ? "JPEG" : "BMP", ...size };
    }
  } catch {
    // A file that the library does not know is refused like one that it knows and we do not.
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
