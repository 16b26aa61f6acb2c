// What layouts are given: plain data. Every `url` is a path from the site's root, not yet
// percent-encoded, such as "/coasts/salt coast/".
import type { Report } from "../../core/map.ts";
import type { MazeStyle } from "../../draw/maze-style.ts";
import type { Box } from "../../grid/box.ts";
import type { DownloadFacts, PictureFacts, PictureFile } from "../../output/publish.ts";
import type { Settings } from "./settings.ts";

/** The folder of Wayloom's stylesheet, scripts and playground. */
export const ASSETS_URL = "/wayloom/";
export const PLAYGROUND_URL = `${ASSETS_URL}playground/`;

export const ARCHIVE_NAME = "recipe-files.zip";

export const PAGE_KIND = "page";

export interface SiteData {
  site: Settings;
  /** Where the listings are; false if there are none. */
  gallery: string | false;
}

export interface PageData extends SiteData {
  url: string;
  title: string;
  description?: string;
  tags: string[];
  date?: string;
  /** The author's Markdown, as HTML. */
  content: string;
  /** Absent if no map leads to the page, and it leads nowhere. */
  campaign?: CampaignData;
}

export interface CampaignData {
  /** From the page's own map. */
  links: MapLink[];
  whereabouts: Whereabouts[];
}

export interface MapLink {
  /** A place's page or the level below, the map of an area, or a room's heading on this page. */
  to: "page" | "map" | "heading";
  text: string;
  /** For a heading, `#` and its id. */
  url: string;
  /** The cells that it marks. */
  box: Box;
  room?: number;
}

/** Where a page lies on another page's map. */
export interface Whereabouts {
  url: string;
  title: string;
  /** The URL of that map's picture, and what it covers. */
  picture: string;
  bounds: Box;
  box: Box;
  /** The place's name there, unless the page is a map of an area. */
  place?: string;
}

/** All that a page needs of a map, so that an unchanged map need not be opened again. */
export interface MapSummary extends Report {
  kind: string;
  seed: string;
  width: number;
  height: number;
  /** The names on the public map, for the search. */
  names: string[];
  /** How a puzzle is drawn, so that playing it can match. Absent for a map of cells. */
  mazeStyle?: MazeStyle;
}

export interface MapPageData extends PageData {
  summary: MapSummary;
  pictures: PictureFacts;
  downloads: DownloadFacts[];
  sharedText: string;
  sharedFiles: string[];
  /** Whether those files are published with the recipe, as `ARCHIVE_NAME`. */
  hasArchive: boolean;
  /** Whether the map is the first part of an endless one. */
  isEndless: boolean;
}

/** What listings say of any page. An ordinary one has the kind `PAGE_KIND`. */
export interface PageCard {
  url: string;
  title: string;
  description?: string;
  tags: string[];
  date?: string;
  kind: string;
}

/** A map as listings show it. */
export interface MapCard extends PageCard {
  thumbnail: PictureFile;
  names: string[];
}

export interface Link {
  url: string;
  text: string;
}

export interface ListingData extends SiteData {
  url: string;
  title: string;
  /** The kind or tag that the listing is limited to. */
  filter: { kind?: string; tag?: string };
  cards: MapCard[];
  /** The ordinary pages of that kind or tag. */
  pageCards: PageCard[];
  /** The URL of each page of this listing. */
  pageUrls: string[];
  kinds: Link[];
  tags: Link[];
  /** The site's ordinary pages. */
  pages: Link[];
}

/** Whether a visitor has all that it takes to make the map again. */
export function canRemake({ sharedFiles, hasArchive }: MapPageData): boolean {
  return sharedFiles.length === 0 || hasArchive;
}
