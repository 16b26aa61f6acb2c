import type { Grid, Point } from "./grid.ts";
import type { Tile, TileArt } from "./tile-art.ts";

/** What a theme is told about a terrain, so that it never has to guess from a name. */
export const LOOKS = [
  "plain",
  "water",
  "sand",
  "marsh",
  "field",
  "forest",
  "hills",
  "mountain",
  "snow",
  "town",
  "building",
  "road",
  "bridge",
  "wall",
  "rock",
  "floor",
  "door",
] as const;

export type Look = typeof LOOKS[number];

/** One item of a legend. */
export interface Terrain {
  symbol?: string;
  name: string;
  /** `#rrggbb`. */
  color: string;
  /** From 0 to 1, where a picture's colour was not opaque. */
  opacity?: number;
  look?: Look;
  /** The cost of entering a cell; `null` is blocked. */
  cost: number | null;
  /** Sides that no step may cross: 1 north, 2 east, 4 south, 8 west. */
  walls?: number;
  /** The name that a tile shares with its other orientations. */
  family?: string;
  /** Its tile on each layer of the ground's art. */
  tiles?: (Tile | null)[];
}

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

/** The ground alone: `cells` are indexes into `legend`. */
export interface Ground extends Grid<number[]> {
  legend: Terrain[];
  art?: TileArt;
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
