import type { Bitmap, Path } from "../core/art.ts";

/** A picture, ready for any output. Its unit is one cell, or one passage width in a maze. */
export interface Scene {
  /** The whole picture, with its margin, legend and scale. */
  bounds: Box;
  /** The map alone, as a virtual tabletop wants it. A map of cells has cell [0, 0] at the origin. */
  frame: Box;
  /** `#rrggbb`; absent where the picture is transparent. */
  background?: string;
  /** From the bottom up. */
  layers: Layer[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layer {
  /** Unique in the scene. It becomes the SVG group's id, and the layer's name in an editor. */
  name: string;
  shapes: Shape[];
  /** Set on what surrounds or adorns the map: its border, legend, compass and scale. */
  furniture?: boolean;
}

export type Shape = Path | Label | Image | Stamps;

/** One line of text, whose baseline passes through `x`, `y`. */
export interface Label {
  type: "label";
  text: string;
  x: number;
  y: number;
  size: number;
  anchor: "start" | "middle" | "end";
  face: "regular" | "italic" | "bold";
  fill: string;
  /** The width that was set aside for it. In a font too wide for that, it is set smaller. */
  room?: number;
  /** An outline behind the letters that keeps them legible over the map. */
  halo?: { color: string; width: number };
}

/** Pixels stretched over a box, with no smoothing. */
export interface Image {
  type: "image";
  box: Box;
  bitmap: Bitmap;
}

/** One drawing, repeated with its origin at each of many points. */
export interface Stamps {
  type: "stamps";
  art: Path[];
  /** x0, y0, x1, y1, … */
  at: number[];
}

/** The map with no margin and no furniture, for a thumbnail or a virtual tabletop. */
export function mapAlone(scene: Scene): Scene {
  return {
    ...scene,
    bounds: scene.frame,
    layers: scene.layers.filter((layer) => !layer.furniture),
  };
}

/** `box`, larger by `margin` on every side. */
export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function encloses(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && x + width <= outer.x + outer.width &&
    y >= outer.y && y + height <= outer.y + outer.height;
}
