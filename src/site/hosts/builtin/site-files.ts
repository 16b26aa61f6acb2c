// Every file of a built site. After one edit, only a few pages are rendered again.
import type { Cache } from "../../build/cache.ts";
import { outputPath } from "../../build/links.ts";
import type { BuiltSite } from "../../build/pipeline.ts";
import { distinctFiles, Plan, renderPage, type SiteFile } from "../../build/plan.ts";
import { digestOf } from "../../disk.ts";
import type { ReadableFile } from "./destination.ts";
import { SECRET_SITE_FILES } from "./secret-site.ts";

export function siteFiles(
  built: BuiltSite,
  cache: Cache,
): { files: ReadableFile[]; deadLinks: string[] } {
  const plan = new Plan(built), siteData = JSON.stringify(plan.siteData);
  const stored = (file: SiteFile): ReadableFile => (
    { ...file, read: () => cache.load(file.digest) }
  );
  const gallery = cache.memo("gallery", [JSON.stringify(plan.gallery), plan.needsNotFound], () => [
    ...plan.generatedPages().map((page) =>
      cache.memo(
        `listing ${page.url}`,
        [JSON.stringify(page.data)],
        () => rendered(page.url, renderPage(page)),
      )
    ),
    ...plan.indexes().map(([url, text]) => rendered(url, text)),
  ]);
  const campaignOf = (source: string): string =>
    JSON.stringify(plan.campaign.of(plan.urlOf(source)));
  const pages = [...built.pageBySource].flatMap(([source, builtPage]) =>
    cache.memo(`page ${source}`, [builtPage, campaignOf(source), siteData], () => {
      const page = plan.pageOf(source, builtPage.html);
      const html = { ...rendered(page.url, renderPage(page)), source };
      return [html, ...plan.filesOf(source).map(stored)];
    })
  );
  const marks = Object.entries(built.secrets ? SECRET_SITE_FILES : {})
    .map(([url, text]) => rendered(url, text));
  const files = [...marks, ...gallery, ...plan.assets().map(stored), ...pages];
  return {
    files: distinctFiles(built.contentFolder, files),
    deadLinks: plan.deadLinks(() => files.map(({ path }) => path)),
  };
}

function rendered(url: string, text: string): ReadableFile {
  return { path: outputPath(url), digest: digestOf(text), read: () => text };
}
