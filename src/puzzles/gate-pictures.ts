// The pictures that stand at a maze's gates: their options, reading them, and checking saved ones.
import * as z from "zod";
import { resizeBitmap } from "../art/bitmap.ts";
import { packPixels } from "../art/tile-art.ts";
import { blame } from "../core/errors.ts";
import { readBitmap } from "../formats/bitmap.ts";
import { extensionOf, type InputFile, type OpenFile } from "../formats/file.ts";
import { readSvg } from "../formats/svg/read.ts";
import { canUnpack, savedPath } from "../formats/tileset/saved.ts";
import { type Mapping, text } from "../formats/values.ts";
import type { GatePicture, GatePictures } from "./scene.ts";

/** A picture's longer side is cut down to this, which prints 1¾ inches at 300 to the inch. */
const MOST_PIXELS = 512;

export const gatePictureShape = {
  start: text().optional().describe("A picture (SVG, PNG or JPEG) to stand at the way in."),
  finish: text().optional().describe("A picture to stand at the way out."),
};

/** The result has a key only for a picture that the entry names. */
export function readGatePictures(
  names: { start?: string; finish?: string },
  open: OpenFile,
): GatePictures {
  const pictures: GatePictures = {};
  for (const gate of ["start", "finish"] as const) {
    const name = names[gate];
    if (name !== undefined) {
      pictures[gate] = blame({ option: [gate] }, () => readPicture(open(name)));
    }
  }
  return pictures;
}

/** An SVG as its paths, or else pixels, with at most `mostPixels` along the longer side. */
export function readPicture(file: InputFile, mostPixels: number = MOST_PIXELS): GatePicture {
  if (extensionOf(file.path) === "svg") return readSvg(file);
  const bitmap = readBitmap(file);
  const scale = Math.min(1, mostPixels / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) =>
    Math.max(1, Math.round(side * scale))
  );
  return packPixels(resizeBitmap(bitmap, { width, height }));
}

/** The pictures of a recipe, to go into its map. */
export function gatePicturesOf({ start, finish }: GatePictures): GatePictures {
  return { ...start && { start }, ...finish && { finish } };
}

/** The options that shape the maze, for the lock. A gate's picture moves no wall. */
export function withoutGatePictures({ start: _, finish: __, ...others }: Mapping): Mapping {
  return others;
}

const pixelSide = z.int().min(1).max(MOST_PIXELS), pageSide = z.number().positive().max(1);
const savedPicture = z.union([
  z.object({ width: pixelSide, height: pixelSide, pixels: z.string() })
    .refine(canUnpack, { message: "must be whole.", when: ({ issues }) => issues.length === 0 }),
  z.object({ width: pageSide, height: pageSide, paths: z.array(savedPath) }),
]).optional();

export const savedGatePictures = { start: savedPicture, finish: savedPicture };
