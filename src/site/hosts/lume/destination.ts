import { digestOf } from "../../disk.ts";
import {
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  readManifest,
  staleFiles,
} from "../manifest.ts";
import type { Page, Site } from "./types.ts";

/**
 * Lume empties its destination before it reads a page. Put off until the site has rendered, that
 * leaves the previous site in place when an entry is broken. Where the folder is not emptied, this
 * removes what the `isOwn` pages have left behind, since Lume knows nothing of an entry's pictures.
 */
export function tidyDestination(site: Site, isOwn: (page: Page) => boolean): void {
  const { emptyDest } = site.options;
  site.options.emptyDest = false;
  let before: Manifest | undefined;
  let after: Manifest;

  site.addEventListener("beforeSave", async () => {
    if (emptyDest && !before) await site.clear();
    before ??= readManifest(site.dest());
    const pages = site.pages.filter(isOwn);
    after = new Map(pages.map((page) => [page.outputPath.slice(1), digestOf(page.content ?? "")]));
    if (emptyDest) return;
    (await site.getOrCreatePage(`/${MANIFEST_NAME}`)).content = formatManifest(after);
  });

  async function remove(): Promise<void> {
    const written = new Set([...site.pages, ...site.files].map(({ outputPath }) => outputPath));
    const stale = staleFiles(site.dest(), before!, after).map((path) => `/${path}`);
    // Through Lume's writer, which would otherwise skip a file that comes back unchanged.
    await site.writer.removeFiles(stale.filter((path) => !written.has(path)));
    before = after;
  }
  site.addEventListener("afterBuild", remove);
  site.addEventListener("afterUpdate", remove);
}
