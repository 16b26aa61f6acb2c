// What passes between the pipeline and its workers: plain JSON data, free of the page's URL.
import type { Page } from "../entry/entry.ts";
import type { MapPageData, PageData } from "../pages/data.ts";
import type { Outcome } from "./cache.ts";
import type { Inherited } from "./cascade.ts";
import type { Digest } from "./digest.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Reads } from "./inputs.ts";

export interface Folders {
  /** The site's folder, as messages should name it. Nothing outside it is read. */
  root: string;
  /** The folder of the Markdown files, from `root`. */
  content: string;
}

/** Everything but the user's files that decides what comes of a Markdown file. */
export interface Brief {
  siteTitle: string;
  /** By name, as stored in the cache. */
  fonts: Record<string, Digest>;
  drafts: boolean;
}

export interface Job extends Folders, Brief {
  /** The Markdown file, from `content`. */
  source: string;
  inherited: Inherited;
  cacheFolder: string;
}

export interface MadeMap {
  data: Omit<MapPageData, keyof PageData>;
  fingerprint: Fingerprint;
  /** The map with all its Tiled layers, in the cache. */
  json: Digest;
}

/** A Markdown file with all its work done. */
export interface Made extends Outcome {
  /** The files beside the page by name, and those that it links to by path from "/". */
  files: Record<string, Digest>;
  page: Omit<Page, "file">;
  html: string;
  /** The file in `files`, or the Markdown file, that each link leads to. */
  fileByLink: Record<string, string>;
  /** The links that lead to no file in `files`. The site may yet have what they name. */
  looseLinks: string[];
  map?: MadeMap;
  warnings: string[];
  reads: Reads;
  /** What the steps behind this one keep in the cache. */
  steps: Digest[];
}

/** The costly steps, which are done only when the cache does not have them. */
export type Work = "map" | "pictures" | "card" | "downloads";

export type Result = { made: Made; work: Work[] } | { problem: string };

/** Threads take their own jobs, so that none waits for another that is busy. */
export interface Queue {
  jobs: readonly Job[];
  /** One shared number: how many of the jobs have been taken. */
  taken: Int32Array;
}

/** The end of one of a queue's jobs, or an error that ends the build. */
export type Done = { index: number; result: Result } | { error: unknown };
