// What a page needs to know about a map's files, as plain JSON data.
import type { Box } from "../grid/box.ts";

export interface Picture {
  /** Beside the page. */
  file: string;
  /** In pixels. */
  width: number;
  height: number;
  bytes: number;
}

export interface PictureFacts {
  /** What `png`, `display` and `solution` cover, in the scene's units. */
  bounds: Box;
  /** The map alone, in the same units. */
  frame: Box;
  background?: string;
  png: Picture;
  /** What the page shows: `map.svg`, or `map.png` where the SVG is too heavy to open at once. */
  display: Picture;
  thumbnail: Picture;
  solution?: Picture;
  exhibits: (Picture & { caption: string })[];
}

export interface DownloadFacts {
  file: string;
  /** For its link: "PNG, 70 pixels a cell". */
  label: string;
  bytes: number;
}

/** Files by name. */
export type Files = Record<string, Uint8Array>;
