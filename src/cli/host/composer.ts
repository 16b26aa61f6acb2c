import { type Claim, distinctFiles } from "../../site/build/claims.ts";
import { digestOf } from "../../site/build/digest.ts";
import type { Made } from "../../site/build/job.ts";
import { outputPath } from "../../site/build/links.ts";
import type { Pipeline, Run } from "../../site/build/pipeline.ts";
import type { Warning } from "../../site/build/cascade.ts";
import { Plan, renderPage } from "../../site/build/plan.ts";

export interface SiteFile extends Claim {
  read(): string | Uint8Array;
}

/** Lays a run out as files. It remembers each page, so that after one edit it renders only a few. */
export class Composer {
  #siteData = "";
  #filesByMade = new WeakMap<Made, SiteFile[]>();
  #gallery?: { data: string; files: SiteFile[] };
  #listingByUrl = new Map<string, { data: string; file: SiteFile }>();

  constructor(private readonly pipeline: Pipeline) {}

  compose(run: Run): { files: SiteFile[]; deadLinks: Warning[] } {
    const plan = new Plan(run);
    const siteData = JSON.stringify(plan.siteData);
    if (siteData !== this.#siteData) this.#filesByMade = new WeakMap();
    this.#siteData = siteData;
    const files = [
      ...this.#galleryFiles(plan),
      ...plan.assets().map((claim) => this.#stored(claim)),
    ];
    for (const [source, made] of run.madeBySource) files.push(...this.#filesOf(source, made, plan));
    return {
      files: distinctFiles(this.pipeline.contentFolder, files),
      deadLinks: plan.deadLinks(() => files.map(({ path }) => path)),
    };
  }

  #filesOf(source: string, made: Made, plan: Plan): SiteFile[] {
    if (!this.#filesByMade.has(made)) {
      const page = plan.pageOf(source, made.html);
      this.#filesByMade.set(made, [
        { ...rendered(page.url, renderPage(page)), source },
        ...plan.filesOf(source).map((claim) => this.#stored(claim)),
      ]);
    }
    return this.#filesByMade.get(made)!;
  }

  #galleryFiles(plan: Plan): SiteFile[] {
    const data = JSON.stringify(plan.gallery);
    if (this.#gallery?.data !== data) {
      const indexes = plan.indexes().map(([url, text]) => rendered(url, text));
      this.#gallery = { data, files: [...this.#generatedPages(plan), ...indexes] };
    }
    return this.#gallery.files;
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

  #stored(claim: Claim): SiteFile {
    return { ...claim, read: () => this.pipeline.load(claim.digest) };
  }
}

function rendered(url: string, text: string): SiteFile {
  return { path: outputPath(url), digest: digestOf(text), read: () => text };
}
