import { readFileSync } from "node:fs";
import { isEntry } from "../../../entry/front-matter.ts";
import type { Data, Page, Site } from "./types.ts";

/** What a claimed page has under `wayloom` until it is rendered. */
export interface Mark {
  /** In its front matter, and not from `_data`. */
  hasOwnLayout?: boolean;
}

/**
 * Marks the Markdown files that are Wayloom's: the entries, or in a site of its own every one.
 * Lume would drop a file whose YAML it cannot read, and crash on a bad date. Such a file must
 * reach Wayloom's reader, which names the line and fails the build.
 */
export function claimMarkdown(site: Site, isGuest: boolean): void {
  for (const format of [".md", ".markdown"].map((extension) => site.formats.get(extension))) {
    const load = format?.loader;
    if (!load) continue;
    format.loader = async (path) => {
      const isRemote = path.includes("://");
      if (isRemote || isGuest && !isEntry(readFileSync(path, "utf8"))) return await load(path);
      const { date: _date, draft, ...data } = await load(path).catch((): Data => ({}));
      const mark: Mark = { hasOwnLayout: Boolean(data.layout) };
      // To Lume, `draft: no` is text, and so true. Wayloom's reader has the last word on such text.
      return { ...data, ...(draft !== undefined && { draft: draft === true }), wayloom: mark };
    };
  }
}

/** Whether Wayloom has claimed or generated a page. */
export function isOurs(page: Page): boolean {
  return page.data.wayloom !== undefined;
}

/** The path of a page's Markdown file, from the site's source folder. */
export function sourceOf(page: Page): string {
  return page.src.entry!.path.slice(1);
}

/** Lume encodes some of its URLs and not others; this one is never encoded. */
export function urlOf(page: Page): string {
  return page.outputPath.replace(/\/index\.html$/, "/");
}
