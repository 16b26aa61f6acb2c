/**
 * The paints of a mark, in the order that they go on. `mass` hides what stands behind, and `body`
 * is a mass with an outline. `shade` is a wash, for which an inked theme has `hatch`.
 */
export const COATS = ["mass", "body", "snow", "roof", "shade", "hatch", "detail", "line"] as const;

export type Coat = typeof COATS[number];

export interface Stroke {
  coat: Coat;
  /** x, y, x, y… For a curve: its start, then a control point and an end for each piece. */
  points: number[];
  isCurved?: boolean;
}

/** A small drawing, about 1 wide, that stands on the origin. Up is negative. */
export type Glyph = Stroke[];

export function straight(coat: Coat, ...points: number[]): Stroke {
  return { coat, points };
}

export function curved(coat: Coat, ...points: number[]): Stroke {
  return { coat, points, isCurved: true };
}

/** `glyph`, scaled and then moved. */
export function placed(glyph: Glyph, x: number, y: number, scale: number): Glyph {
  return glyph.map((stroke) => ({
    ...stroke,
    points: stroke.points.map((value, at) => value * scale + (at % 2 === 0 ? x : y)),
  }));
}
