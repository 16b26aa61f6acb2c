import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Cache } from "../../site/build/cache.ts";
import { type Digest, digestOf } from "../../site/build/digest.ts";
import type { Made } from "../../site/build/job.ts";
import { outputPath } from "../../site/build/links.ts";
import type { Run } from "../../site/build/pipeline.ts";
import { Plan, renderPage } from "../../site/build/plan.ts";

export interface SiteFile {
  /** From the top of the site. */
  path: string;
  digest: Digest;
  /** The Markdown file that it comes from, if any. */
  source?: string;
  read(): string | Uint8Array;
}

/** Lays a run out as files. It remembers each page, so that after one edit it renders only a few. */
export class Composer {
  #siteData = "";
  #filesByMade = new WeakMap<Made, SiteFile[]>();
  #listingByUrl = new Map<string, { data: string; file: SiteFile }>();

  /** `content` is the content folder, as messages should name it. */
  constructor(private readonly cache: Cache, private readonly content: string) {}

  compose(run: Run): SiteFile[] {
    const plan = new Plan(run);
    const siteData = JSON.stringify(plan.siteData);
    if (siteData !== this.#siteData) this.#filesByMade = new WeakMap();
    this.#siteData = siteData;
    return this.#distinct([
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
    return { path: outputPath(url), digest, read: () => this.cache.load(digest) };
  }

  /** Letter case does not tell two paths apart, since on Windows and macOS it would not. */
  #distinct(files: readonly SiteFile[]): SiteFile[] {
    const fileByPath = new Map<string, SiteFile>();
    for (const file of files) {
      const key = file.path.toLowerCase();
      const rival = fileByPath.get(key);
      if (!rival) fileByPath.set(key, file);
      else if (rival.path !== file.path || rival.digest !== file.digest) throw this.#clash(file, rival);
    }
    return [...fileByPath.values()];
  }

  #clash({ path, source = "" }: SiteFile, rival: SiteFile): InputError {
    const other = rival.source ? join(this.content, rival.source) : "the gallery";
    return new InputError(`this page and ${other} would both publish ${path}. Rename it.`, {
      file: join(this.content, source),
    });
  }
}

function rendered(url: string, text: string): SiteFile {
  return { path: outputPath(url), digest: digestOf(text), read: () => text };
}
