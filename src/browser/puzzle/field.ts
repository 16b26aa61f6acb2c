import type { Point } from "../../grid/grid.ts";

/**
 * A maze of either kind as waypoints down the middle of its passages, about one unit apart. A player
 * moves only from one to the next, which is why walls cannot be crossed, nor scraped against.
 */
export interface Field {
  entrance: number;
  exit: number;
  /** The waypoints from the entrance to the exit. */
  solution: readonly number[];
  pointOf(waypoint: number): Point;
  waysFrom(waypoint: number): number[];
  /** SVG path data from the entrance's gate through these waypoints, and out if they reach the exit. */
  pathOf(trail: readonly number[]): string;
  growth: Growth;
}

/** Brush strokes that uncover the picture in the order that the maze was made. */
export interface Growth {
  strokes: number;
  /** The brush is this much wider than a wall. */
  spread: number;
  cap: CanvasLineCap;
  trace(path: CanvasPath, stroke: number): void;
}
