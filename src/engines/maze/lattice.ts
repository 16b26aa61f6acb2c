import type { Point, Size } from "../../grid/grid.ts";
import type { Graph } from "./graph.ts";

/** A whole grid: its graph, and where its cells lie. A corridor is about one unit wide. */
export interface Lattice extends Graph {
  /** The shortest side of any cell. */
  narrowest: number;
  /** Corners are numbered from 0 up to this. */
  corners: number;
  /** The most sides that meet at a corner. */
  cornerSides: number;
  /** The picture's size, from the origin. */
  extent: Size;
  centreOf(cell: number): Point;
  /** Where a position that an author gives in cells lies in the picture. */
  placeOf(position: Point): Point;
  /**
   * Where a side starts; it ends where the next one starts, going clockwise. A cell with fewer
   * sides than the most has some that start and end at the same corner.
   */
  cornerOf(cell: number, side: number): number;
  pointOf(corner: number): Point;
  /** On a round grid, the ring about the picture's middle that a corner lies on. */
  radiusOf?(corner: number): number;
}

/** The radius of the side between two corners, or 0 if it is straight. */
export function arcRadius(lattice: Lattice, from: number, to: number): number {
  const radius = lattice.radiusOf?.(from) ?? 0;
  return radius === lattice.radiusOf?.(to) ? radius : 0;
}
