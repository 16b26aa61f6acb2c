import type { Ground } from "../art/ground.ts";
import type { Point } from "../grid/grid.ts";

/** A stretch between two places or junctions. Roads meet only at their ends. */
export interface Road {
  name: string;
  cost: number;
  steps: Point[];
  /** Set where diagonal steps were allowed. */
  diagonal?: boolean;
}

/** The cheapest way through the stops that an author asked for. */
export interface Route extends Road {
  /** On a route with waypoints: every stop, ends included, and its index in `steps`. */
  stops?: { name: string; step: number }[];
  secret?: boolean;
  /** The cost of each legend item on this route, where it differs from the legend's. */
  costs?: (number | null)[];
}

export interface Place {
  name: string;
  at: Point;
  /** Only the game master's map holds anything secret. */
  secret?: boolean;
}

/** Bands of equal travel cost from one cell. */
export interface Reach {
  name: string;
  from: Point;
  /** The cost at the outer edge of each band, rising. */
  limits: number[];
  /** For each cell, the first band that holds it, or `limits.length` beyond them all. */
  bandByCell: number[];
  secret?: boolean;
}

/** What is laid over the ground, and never changes it. */
export interface Travel {
  routes: Route[];
  roads: Road[];
  places: Place[];
  reach: Reach[];
  /** From each place that is not secret to each other, by road if there are roads. */
  travelTimes?: (number | null)[][];
  /** What a cost of 1 is called, in the plural: "hours". */
  unit?: string;
}

/** What the `terrain`, `tiles` and `file` kinds have in common. */
export interface CellMap extends Ground, Travel {
  /** The theme that suits the map, for an entry that names none. */
  usualTheme: string;
}

export function holdsSecrets({ places, routes, reach }: Travel): boolean {
  return [...places, ...routes, ...reach].some(({ secret }) => secret);
}
