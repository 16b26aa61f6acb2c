import type { View } from "../../draw/view.ts";
import type { Mapping } from "../../formats/values.ts";
import type { Positions } from "../../formats/yaml/positions.ts";
import type { Downloads } from "../../entry/downloads.ts";
import type { Recipe } from "../../kinds/mod.ts";

/** A Markdown file, as plain JSON data. */
export interface Page {
  /** As errors should name it. */
  file: string;
  /** The front matter's, or else made from the file's name. */
  title: string;
  description?: string;
  tags: string[];
  /** ISO 8601, in UTC. Only ever what the author wrote: never the file's own date. */
  date?: string;
  draft: boolean;
  /** The Markdown after the front matter. */
  body: string;
}

/** A page with a map. */
export interface Entry extends Page {
  recipe: Recipe;
  view: View;
  downloads: Downloads;
  /** What the author wrote that shapes the map, before any default: the seed and its options. */
  written: { seed?: string; kind: string; options: Mapping };
  /** The paths of the author's files that shape the map. */
  writtenFiles: string[];
  /** Those of them that are only a tileset's pictures. */
  artFiles: string[];
  /** Front matter that rebuilds this map elsewhere, with no secret in it. */
  sharedText: string;
  /** The files that `sharedText` still needs, by the names that it gives them. */
  sharedFiles: string[];
  /** The paths of those files and of the files that they name, if the author shares them. */
  archivedPaths: string[];
  /** What its files hold that the map leaves out, each after the file's path. */
  warnings: string[];
  /** Where each option was written, for errors that only generating finds. */
  positions: Positions;
}
