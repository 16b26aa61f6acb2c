// From a site's sources to its built pages, for either host.
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import { type Digest, digestOfData } from "../disk.ts";
import type { Settings } from "../pages/settings.ts";
import type { Progress } from "../progress.ts";
import { type Folders, Reader, type Reads } from "../reader.ts";
import type { Work } from "./build-map.ts";
import type { BuiltPage, PageJob } from "./build-page.ts";
import { Cache, usualCacheFolder } from "./cache.ts";
import type { CascadeOptions } from "./folder-data.ts";
import type { CurrentMap, LockOptions } from "./lock.ts";
import { digestOfOwnCode } from "./own-code.ts";
import type { WorkerOptions } from "./workers.ts";

export interface PipelineOptions extends Folders, LockOptions, WorkerOptions {
  /** Where to keep the cache instead of `_cache/wayloom` in the site's folder. */
  cacheFolder?: string;
}

/** A file's path from the content folder, with what Lume knows of its page, if Lume is the host. */
export type PageSource = string | Pick<PageJob, "source" | "host">;

export interface RunOptions extends Pick<CascadeOptions, "folderData" | "isGuest"> {
  /** Replaces the `url` in the site's settings. */
  url?: string;
  drafts?: boolean;
  /** Makes the game master's site. */
  secrets?: boolean;
  progress?: Progress;
}

export interface BuiltSite {
  site: Settings;
  /** Whether it is the game master's site. */
  secrets: boolean;
  /** As messages should name it. */
  contentFolder: string;
  /** By their files' paths or their host's names for them. A guest has only maps. */
  pageBySource: Map<string, BuiltPage>;
  /** The drafts that are not among those pages. */
  leftOut: Set<string>;
  /** The stylesheet and scripts. */
  assets: Record<string, Digest>;
  /** What the settings and each page read, drafts included. */
  reads: Reads[];
  /** The lines to print, whether or not the pages came from the cache. */
  warnings: string[];
  work: Work[];
}

/** Such as "1 generated, 2 drawn". */
export function describeWork(work: readonly Work[]): string {
  const count = (step: Work): number => work.filter((done) => done === step).length;
  return `${count("map")} generated, ${count("pictures")} drawn`;
}

/** It can run again and again, and then redoes only what has changed. */
export class Pipeline {
  readonly cache: Cache;
  /** As messages should name it. */
  readonly contentFolder: string;

  constructor(private readonly options: PipelineOptions) {
    const { root, content, cacheFolder = usualCacheFolder(root) } = options;
    this.cache = new Cache(root, join(cacheFolder, digestOfOwnCode()));
    this.contentFolder = join(root, content);
  }

  /** Throws one error that lists every problem. */
  async run(
    sources: readonly PageSource[],
    { url, drafts = false, secrets = false, folderData, isGuest, progress }: RunOptions,
  ): Promise<BuiltSite> {
    const { contentFolder, options: { root, content } } = this;
    const reader = new Reader({ root, content });
    const { readGuestSettings, Cascade, readSettings } = await import("./folder-data.ts");
    const { pack } = await import("../../entry/cascade.ts");
    const { site, fonts } = isGuest
      ? readGuestSettings(folderData?.("/") ?? {}, reader)
      : readSettings(reader);
    const cascade = new Cascade(reader, { folderData, isGuest });
    const shared = {
      root,
      content,
      drafts,
      secrets,
      siteTitle: site.title,
      fonts: this.cache.store(fonts),
    };
    const jobs = sources.map((source) => typeof source === "string" ? { source } : source)
      .map((page): PageJob => (
        { ...shared, ...page, inherited: pack(cascade.inheritedBy(page.source)) }
      ));
    await cascade.requireScriptsToRun();
    const [{ pages, work }, assets] = await Promise.all([
      this.#build(jobs, progress),
      this.#assets(),
    ]);
    if (secrets) {
      // Two threads may each have made a folder's key. The page whose key was replaced is redone.
      for (const [name, page] of (await this.#build(jobs, progress)).pages) pages.set(name, page);
    }
    const leftOut = new Set(pages.keys().filter((name) => !drafts && pages.get(name)!.page.draft));
    const published = [...pages].filter(([name, { map }]) =>
      !leftOut.has(name) && (map || !isGuest)
    );
    const warnings = published.flatMap(([source, { warnings }]) =>
      warnings.map((text) => `${join(contentFolder, source)}: warning: ${text}`)
    );
    return {
      site: secrets
        ? { ...site, title: `${site.title} (game master)`, url }
        : { ...site, url: url ?? site.url },
      secrets,
      contentFolder,
      pageBySource: new Map(published),
      leftOut,
      assets,
      reads: [reader.reads(), ...pages.values().map(({ reads }) => reads)],
      warnings: [...cascade.warnings, ...warnings],
      work,
    };
  }

  /** Throws if the lock forbids these maps. What it returns records them, and gives any warning. */
  async checkLock({ pageBySource }: BuiltSite): Promise<() => string[]> {
    const { checkLock, saveLock } = await import("./lock.ts");
    const { root, frozen } = this.options;
    const text = checkLock(root, this.#mapsToLock(pageBySource), this.options);
    return () => text === undefined || frozen ? [] : saveLock(root, text);
  }

  #mapsToLock(pageByName: ReadonlyMap<string, BuiltPage | undefined>): Map<string, CurrentMap> {
    const maps = new Map<string, CurrentMap>();
    for (const [name, built] of pageByName) {
      if (!built?.map || built.page.draft) continue;
      const { fingerprint, json: digest } = built.map;
      const json = (): string => new TextDecoder().decode(this.cache.load(digest));
      maps.set(this.#nameInLock(name), { ...fingerprint, json });
    }
    return maps;
  }

  #nameInLock(name: string): string {
    const { content } = this.options;
    // macOS may spell an accent in a file's name as two characters.
    return (content ? `${content}/${name}` : name).normalize();
  }

  async #build(
    jobs: PageJob[],
    progress?: Progress,
  ): Promise<{ pages: Map<string, BuiltPage>; work: Work[] }> {
    const { cache } = this;
    // The key only finds a candidate: the files that it read decide whether it still stands.
    const keyOf = (job: PageJob): Digest =>
      digestOfData("page", { ...job, root: undefined, inherited: job.inherited.yaml });
    const nameOf = ({ source, host }: PageJob): string => host?.name ?? source;
    const pages = new Map(jobs.map((job) => [nameOf(job), cache.recall<BuiltPage>(keyOf(job))]));
    const missing = jobs.filter((job) => !pages.get(nameOf(job)));
    const work: Work[] = [], problemByJob = new Map<PageJob, string>();
    if (missing.length > 0) {
      const { buildPages } = await import("./workers.ts");
      await buildPages(missing, cache.folder, this.options, progress, (job, result) => {
        if ("problem" in result) return void problemByJob.set(job, result.problem);
        pages.set(nameOf(job), cache.remember(keyOf(job), result.built));
        work.push(...result.work);
      });
    }
    if (problemByJob.size === 0) return { pages: pages as Map<string, BuiltPage>, work };
    // A parent's mistake also stops each map that is made from it, which adds a line to say so.
    const all = [...new Set(missing.flatMap((job) => problemByJob.get(job) ?? []))];
    const problems = all.filter((problem) => !all.some((it) => problem.startsWith(`${it}\n`)));
    const verdict = `Found ${countOf(problems.length, "problem")}, so nothing was published.`;
    const { refusalBesideFailures } = await import("./lock.ts");
    const failed = [...problemByJob.keys()].map((job) => this.#nameInLock(nameOf(job)));
    const { options } = this;
    const refusal = refusalBesideFailures(options.root, this.#mapsToLock(pages), failed, options);
    throw new InputError([...problems, ...refusal, verdict].join("\n\n"));
  }

  async #assets(): Promise<BuiltSite["assets"]> {
    const { cache } = this, key = digestOfData("assets");
    const known = cache.recall(key);
    if (known) return known.files;
    const { bundleAssets } = await import("../pages/assets.ts");
    return cache.remember(key, { files: cache.store(await bundleAssets()) }).files;
  }
}
