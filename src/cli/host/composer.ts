import { type Claim, distinctFiles } from "../../site/build/claims.ts";
import { type Digest, digestOf } from "../../site/build/digest.ts";
import type { Made } from "../../site/build/job.ts";
import { outputPath } from "../../site/build/links.ts";
import type { Pipeline, Run } from "../../site/build/pipeline.ts";
import { Plan, renderPage } from "../../site/build/plan.ts";

export interface SiteFile extends Claim {
  read(): string | Uint8Array;
}

/** Lays a run out as files. It remembers each page, so that after one edit it renders only a few. */
export class Composer {
  #siteData = "";
  #filesByMade = new WeakMap<Made, SiteFile[]>();
  #listingByUrl = new Map<string, { data: string; file: SiteFile }>();

  constructor(private readonly pipeline: Pipeline) {}

  compose(run: Run): SiteFile[] {
    const plan = new Plan(run);
    const siteData = JSON.stringify(plan.siteData);
    if (siteData !== this.#siteData) this.#filesByMade = new WeakMap();
    this.#siteData = siteData;
    return distinctFiles(this.pipeline.contentFolder, [
      ...this.#generatedPages(plan),
      ...plan.indexes().map(([url, text]) => rendered(url, text)),
      ...plan.assets().map(([url, digest]) => this.#stored(url, digest)),
      ...[...run.madeBySource].flatMap(([source, made]) => this.#filesOf(source, made, plan)),
    ]);
  }

  #filesOf(source: string, made: Made, plan: Plan): SiteFile[] {
    if (!this.#filesByMade.has(made)) {
      const page = plan.pageOf(source, made.html);
      const files = [
        rendered(page.url, renderPage(page)),
        ...plan.filesOf(source).map(([url, digest]) => this.#stored(url, digest)),
      ];
      this.#filesByMade.set(made, files.map((file) => ({ ...file, source })));
    }
    return this.#filesByMade.get(made)!;
  }

  #generatedPages(plan: Plan): SiteFile[] {
    return plan.generatedPages().map((page) => {
      const data = JSON.stringify(page.data);
      if (this.#listingByUrl.get(page.url)?.data !== data) {
        this.#listingByUrl.set(page.url, { data, file: rendered(page.url, renderPage(page)) });
      }
      return this.#listingByUrl.get(page.url)!.file;
    });
  }

  #stored(url: string, digest: Digest): SiteFile {
    return { path: outputPath(url), digest, read: () => this.pipeline.load(digest) };
  }
}

function rendered(url: string, text: string): SiteFile {
  return { path: outputPath(url), digest: digestOf(text), read: () => text };
}
