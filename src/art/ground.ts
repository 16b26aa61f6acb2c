// A grid of terrains, with their colours and tile art: what other tools' files hold.
import type { Box } from "../grid/box.ts";
import type { Grid } from "../grid/grid.ts";
import type { Tile, TileArt } from "./tile-art.ts";

/** What a theme is told about a terrain, so that it never has to guess from a name. */
export const LOOKS = [
  "plain",
  "water",
  "sand",
  "steppe",
  "marsh",
  "field",
  "forest",
  "hills",
  "mountain",
  "snow",
  "town",
  "building",
  "road",
  "market",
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

/** The ground alone: `cells` are indexes into `legend`. */
export interface Ground extends Grid<number[]> {
  legend: Terrain[];
  art?: TileArt;
  /** In a sample that was joined from several maps, where each lies. The rest is only padding. */
  parts?: Box[];
}
