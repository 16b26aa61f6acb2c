import type { HostData, Warning } from "./cascade.ts";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import type { Settings } from "../pages/settings.ts";
import { Cache, type Outcome, usualCacheFolder } from "./cache.ts";
import { type Digest, digestOfData } from "./digest.ts";
import { Inputs, type Reads } from "./inputs.ts";
import type { Folders, Made, Work } from "./job.ts";
import { checkLock, type CurrentMap, LOCK_NAME, type LockOptions, saveLock } from "./lock.ts";
import { Maker } from "./maker.ts";
import { digestOfOwnCode } from "./own-code.ts";
import { Reader } from "./reader.ts";

const ASSETS_KEY = digestOfData("assets");

export interface PipelineOptions extends Folders, LockOptions {
  /** Where to keep the cache instead of `_cache/wayloom` in the site's folder. */
  cacheFolder?: string;
  /** The most threads to work on; without it, one for each core. */
  jobs?: number;
  /** Prints nothing as it goes. */
  quiet?: boolean;
}

export interface RunOptions {
  /** Replaces the `url` in the site's settings. */
  url?: string;
  drafts?: boolean;
  /** In someone else's site: its data, from which to take the settings. */
  hostData?: Record<string, unknown>;
  /** Under Lume, which can run a `_data.ts`. */
  folderData?: HostData;
}

/** What came of a site's Markdown files. */
export interface Run {
  site: Settings;
  /** In the order of the sources, without the drafts that were left out. */
  madeBySource: Map<string, Made>;
  /** The stylesheet and scripts. */
  assets: Record<string, Digest>;
  /** What the settings were read from, and the drafts that were left out. */
  otherReads: Reads;
  /** About `_data` files. */
  dataWarnings: Warning[];
  /** One item for each costly step that the cache did not have. */
  work: Work[];
}

/** Turns Markdown files into maps and their files, for either host. It can run again and again. */
export class Pipeline {
  readonly cache: Cache;
  readonly inputs: Inputs;
  /** As messages should name it. */
  readonly contentFolder: string;
  readonly #maker: Maker;
  #assets?: Outcome;
  /** A frozen lock has served, but the next build that may write it must do so. */
  #isLockBehind = false;

  constructor(private readonly options: PipelineOptions) {
    const { root, content, jobs, quiet, cacheFolder = usualCacheFolder(root) } = options;
    this.cache = new Cache(join(cacheFolder, digestOfOwnCode()));
    this.inputs = new Inputs(root);
    this.contentFolder = join(root, content);
    this.#maker = new Maker({ root, content }, this.cache, this.inputs, { jobs, quiet });
  }

  /** `sources` are paths from the content folder. Throws one error that lists every problem. */
  async run(
    sources: readonly string[],
    { url, drafts = false, hostData, folderData }: RunOptions,
  ): Promise<Run> {
    const reader = new Reader(this.options);
    const { borrowSettings, readSettings } = await import("./settings.ts");
    const { site, fonts } = hostData ? borrowSettings(hostData, reader) : readSettings(reader);
    const cascade = new (await import("./cascade.ts")).Cascade(reader, folderData);
    const brief = { siteTitle: site.title, fonts: this.cache.store(fonts), drafts };
    const [{ work, problems }, assets] = await Promise.all([
      this.#maker.refresh(sources, brief, cascade),
      this.#loadAssets(),
    ]);
    requireNone(problems);
    const madeBySource = new Map<string, Made>();
    for (const source of sources) {
      const made = this.#maker.madeOf(source);
      if (drafts || !made.page.draft) madeBySource.set(source, made);
      else Object.assign(reader.reads, made.reads);
    }
    site.url = url ?? site.url;
    return {
      site,
      madeBySource,
      assets,
      otherReads: reader.reads,
      dataWarnings: cascade.warnings,
      work,
    };
  }

  /** Throws if the lock forbids these maps. What it returns records them, and gives any warning. */
  checkLock({ madeBySource }: Run): () => string[] {
    const { root, content } = this.options;
    const folder = content && `${content}/`;
    const maps = new Map<string, CurrentMap>();
    for (const [source, { map, page }] of madeBySource) {
      if (!map || page.draft) continue;
      const json = (): string => new TextDecoder().decode(this.load(map.json));
      // macOS may spell an accent in a file's name as two characters.
      maps.set((folder + source).normalize(), { ...map.fingerprint, json });
    }
    const text = checkLock(root, maps, this.options);
    this.#isLockBehind = text !== undefined && this.options.frozen === true;
    return () => text === undefined || this.#isLockBehind ? [] : saveLock(root, text);
  }

  /** All that a run read, and the lock. Nothing if a file has changed, as pages may disagree. */
  readsOf({ madeBySource, otherReads }: Run): Reads | undefined {
    if (this.#isLockBehind) return undefined;
    const all = [otherReads, ...madeBySource.values().map((made) => made.reads)];
    if (!all.every((reads) => this.inputs.areStill(reads))) return undefined;
    const pairs = all.flatMap((reads) => Object.entries(reads));
    return { ...Object.fromEntries(pairs), [LOCK_NAME]: this.inputs.digestOf(LOCK_NAME) };
  }

  /** Clears the cache of what has not been needed for a while. */
  sweep(): void {
    const assets = Object.values(this.#assets!.files);
    this.cache.sweep(new Set([...this.#maker.used(), ASSETS_KEY, ...assets]));
  }

  /** The content of one of a run's files. If the cache has lost it, the next run makes it again. */
  load(digest: Digest): Uint8Array {
    try {
      return this.cache.load(digest);
    } catch (error) {
      this.#maker.forget();
      this.#assets = undefined;
      throw error;
    }
  }

  /** The lines to print about a run's maps, whether or not they came from the cache. */
  warningsOf({ madeBySource, dataWarnings }: Run, others: readonly Warning[] = []): string[] {
    const own = [...madeBySource]
      .flatMap(([source, { warnings }]) => warnings.map((text) => ({ source, text })));
    return [...dataWarnings, ...own, ...others]
      .map(({ source, text }) => `${join(this.contentFolder, source)}: warning: ${text}`);
  }

  async #loadAssets(): Promise<Outcome["files"]> {
    this.#assets ??= this.cache.recall(ASSETS_KEY) ?? this.cache.remember(ASSETS_KEY, {
      files: this.cache.store(await (await import("../pages/assets.ts")).bundleAssets()),
    });
    return this.#assets.files;
  }
}

function requireNone(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const verdict = `Found ${countOf(problems.length, "problem")}, so nothing was published.`;
  throw new InputError([...problems, verdict].join("\n\n"));
}
