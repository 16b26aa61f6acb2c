import type { Bitmap } from "../art/bitmap.ts";
import type { Path } from "../art/path.ts";
import type { Box } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";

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

export interface Layer {
  /** Unique in the scene. It becomes the SVG group's id, and the layer's name in an editor. */
  name: string;
  shapes: Shape[];
  /** Set on what surrounds or adorns the map: its border, legend, compass and scale. */
  furniture?: boolean;
  /** Set on squares of the author's own colours, which a picture must keep exactly. */
  isPixelArt?: boolean;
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
  /** Sets the letters along an arc, whose middle is at `x`, `y`. */
  arc?: Arc;
}

export interface Arc {
  /** The unit vector along the baseline, at its middle. */
  heading: Point;
  /** One over the radius: positive for an arch, negative for a bowl, and 0 for a straight line. */
  bend: number;
  /** Added between letters, in ems. */
  spacing: number;
  /** Shows the text in capitals, while a search still finds it as it was written. */
  capitals?: boolean;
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
