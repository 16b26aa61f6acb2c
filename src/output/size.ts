// How many pixels a picture gets, and how a picture is fitted into a space.
import type { Scene } from "../draw/scene.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";

const LEAST_SIDE = 960;
/** For a map with a legend and fine marks: enough for an A4 page at 150 dpi. */
const LEAST_FURNISHED_SIDE = 1600;
/** Pixels to a unit at which a maze's walls and a theme's marks can be made out. */
const LEGIBLE_SCALE = 8;
/** Pixels to a passage below which a maze is only a grey texture. */
const LEAST_PASSAGE = 4;
/** A PNG grows for the sake of its detail only while a phone still opens it at once. */
const COMFORTABLE_PIXELS = 9_000_000;
/** Pixel art is spoilt by shrinking, so it may be larger. */
const MOST_PIXELS = 25_000_000;

/**
 * Pixels to a unit in `map.png`: those of the scene's own pixel art, or else `tileWidth`, doubled or
 * halved until the picture is of a useful size.
 */
export function usualScale(scene: Scene, tileWidth: number = 1): number {
  const { width, height } = scene.bounds;
  const pixelsAt = (scale: number): number => width * height * scale * scale;
  const native = nativeScale(scene);
  let scale = native ?? tileWidth;
  while (pixelsAt(scale) > (native ? MOST_PIXELS : COMFORTABLE_PIXELS) && scale > 1) {
    scale = Math.floor(scale / 2);
  }
  while (
    pixelsAt(2 * scale) <= COMFORTABLE_PIXELS &&
    (scale < LEGIBLE_SCALE || Math.max(width, height) * scale < LEAST_SIDE)
  ) scale *= 2;
  // A long map's margin, or a maze of wide cells, can be too large at one pixel a unit.
  while (pixelsAt(scale) > MOST_PIXELS) scale /= 2;
  if (native || !scene.layers.some(({ furniture }) => furniture)) return scale;
  return Math.max(scale, Math.ceil(LEAST_FURNISHED_SIDE / Math.max(width, height)));
}

/** `scale`, doubled until a maze's walls stand apart or the picture can grow no more. */
export function withWallsApart({ bounds: { width, height } }: Scene, scale: number): number {
  while (scale < LEAST_PASSAGE && 4 * width * height * scale * scale <= MOST_PIXELS) scale *= 2;
  return scale;
}

function nativeScale({ layers }: Scene): number | undefined {
  const image = layers.flatMap(({ shapes }) => shapes).find((shape) => shape.type === "image");
  return image && Math.ceil(image.bitmap.width / image.box.width);
}

/** The scene with its margin widened to whole pixels, so that the map's cells fall on them. */
export function onPixels(scene: Scene, scale: number): Scene {
  const { bounds, frame } = scene;
  // The allowance keeps rounding error from costing a whole pixel.
  const whole = (length: number): number => Math.ceil(length * scale - 1e-6) / scale;
  const x = frame.x - whole(frame.x - bounds.x), y = frame.y - whole(frame.y - bounds.y);
  const width = whole(bounds.x + bounds.width - x), height = whole(bounds.y + bounds.height - y);
  return { ...scene, bounds: { x, y, width, height } };
}

/** The largest scale at which `shape` fits within `room`. */
export function scaleToFit(shape: Size, room: Size): number {
  return Math.min(room.width / shape.width, room.height / shape.height);
}

/** The largest box of `shape`'s proportions within `room`, at its centre. */
export function fitWithin(shape: Size, room: Box): Box {
  const scale = scaleToFit(shape, room);
  const width = shape.width * scale, height = shape.height * scale;
  return {
    x: room.x + (room.width - width) / 2,
    y: room.y + (room.height - height) / 2,
    width,
    height,
  };
}
