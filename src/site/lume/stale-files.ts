import { digestOf } from "../build/digest.ts";
import {
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  readManifest,
  staleFiles,
} from "../build/manifest.ts";
import type { Page, Site } from "./types.ts";

/** Removes what `isOwn` pages left behind: Lume knows nothing of a deleted entry's pictures. */
export function removeStaleFiles(
  site: Site,
  isOwn: (page: Page) => boolean,
  keepsDest: boolean,
): void {
  let before: Manifest | undefined;
  let after: Manifest;

  site.addEventListener("beforeSave", async () => {
    before ??= readManifest(site.dest());
    const pages = site.pages.filter(isOwn);
    after = new Map(pages.map((page) => [page.outputPath.slice(1), digestOf(page.content ?? "")]));
    if (!keepsDest) return;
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
