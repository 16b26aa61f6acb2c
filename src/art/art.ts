// What pictures are made of. Scenes use these, and so does the tile art that a map carries.

/** An outline, filled, stroked or both. Colours are `#rrggbb`; ends and joins are round. */
export interface Path {
  type: "path";
  /** SVG path data. */
  d: string;
  fill?: string;
  fillRule?: "nonzero" | "evenodd";
  stroke?: string;
  strokeWidth?: number;
  /** For square corners and ends in place of round ones. */
  sharp?: boolean;
  dash?: readonly number[];
  opacity?: number;
  /** No smoothing at the edges, so that squares of colour meet without a seam. */
  crisp?: boolean;
}

/** Four bytes a pixel (red, green, blue, alpha), row by row. */
export interface Bitmap {
  width: number;
  height: number;
  rgba: Uint8Array;
}
