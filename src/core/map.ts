// What every kind of map has in common.
import type { OptionPath } from "./errors.ts";

/** The version of `map.json`. */
export const MAP_FORMAT = 1;

/** Reads as its `map.json` does. Its kind's codec writes that file, and opens it again. */
export interface BaseMap {
  format: typeof MAP_FORMAT;
  kind: string;
  seed: string;
  width: number;
  height: number;
  stats: Record<string, unknown>;
}

export interface GenerateOptions {
  /** Include the places marked `secret`, and whatever leads to them. */
  secrets?: boolean;
  /**
   * Keep Tiled tilesets whole, with hidden layers and properties, as `secrets` also does. `watch`
   * counts by this map's legend.
   */
  editable?: boolean;
  /** Hears of each cell as it settles, and again with -1 if a repair takes it back. */
  watch?: (cell: number, legendIndex: number) => void;
}

/** What a page says about a map, as plain text. */
export interface Report {
  /** A sentence that can stand in for the picture. */
  summary: string;
  figures: { label: string; value: string }[];
  /** A table with a colour for each row is the map's legend. */
  tables: { title: string; columns: string[]; rows: string[][]; colors?: string[] }[];
}

/** Sets an option to `value`, or without one removes it. */
export interface OptionEdit {
  option: OptionPath;
  value?: unknown;
  /** Leaves the option alone if the author wrote it. */
  isDefault?: boolean;
}

/**
 * What an author sees as the map, as JSON data in one fixed form, for the lock to hash. The order of
 * each part's keys counts for nothing, and nor does a key that is undefined or an empty list.
 */
export interface CanonicalMap {
  ground: Record<string, unknown>;
  /** What lies over the ground. */
  overlay: Record<string, unknown>;
}
