// The built-in host: finds a site's pages, runs the pipeline, and writes the files.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { countOf } from "../../../core/words.ts";
import type { Work } from "../../build/build-map.ts";
import { CacheError, type Outcome } from "../../build/cache.ts";
import { MARKDOWN_EXTENSION } from "../../build/links.ts";
import {
  type BuiltSite,
  describeWork,
  Pipeline,
  type PipelineOptions,
  type RunOptions,
} from "../../build/pipeline.ts";
import {
  type Digest,
  digestOfData,
  digestOfFile,
  isInside,
  isWritable,
  LOCK_NAME,
} from "../../disk.ts";
import { isTerminal, type Progress, withProgress } from "../../progress.ts";
import { Destination, withBuildMutex } from "./destination.ts";
import { requireNoSecretSiteWithin, requirePrivateFolder } from "./secret-site.ts";

const CONTENT = "content";

/** The names that Lume passes over too. */
const IGNORED = /^[._]|^node_modules$/;

export interface BuildOptions
  extends Omit<PipelineOptions, "content" | "log">, Pick<RunOptions, "url" | "drafts" | "secrets"> {
  /** Without it, `_site` in the site's folder. */
  out?: string;
  /** Prints nothing as it goes. */
  quiet?: boolean;
}

/** The `index`th of `count` parts, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface BuildSummary {
  maps: number;
  work: Work[];
  warnings: string[];
}

/** What a whole build read and wrote. If neither has changed, there is nothing to do. */
interface LastBuild extends Outcome {
  manifest: Digest;
  summary: BuildSummary;
}

export class SiteBuilder {
  /** The output folder as messages should name it, and its real path. */
  readonly out: string;
  readonly realOut: string;
  readonly #pipeline: Pipeline;
  readonly #destination: Destination;
  /** What the last rebuild read, unless it failed. */
  #rebuilt?: { sources: string; reads: BuiltSite["reads"] };
  #isQuiet: boolean;

  constructor(private readonly options: BuildOptions) {
    const usual = join(options.root, "_site");
    this.out = options.out ?? usual;
    this.#isQuiet = options.quiet ?? false;
    const log = (line: string): void => {
      if (!this.#isQuiet && !isTerminal("stdout")) console.log(line);
    };
    this.#pipeline = new Pipeline({ ...options, content: CONTENT, log });
    this.realOut = realPathOf(resolve(this.out));
    const content = realPathOf(resolve(this.#pipeline.contentFolder));
    if (isInside(content, this.realOut)) {
      const problem = "a site cannot be published among its own sources. Choose another folder.";
      throw new InputError(problem, { file: this.out });
    }
    if (options.secrets) requirePrivateFolder(this.realOut, realPathOf(resolve(usual)));
    this.#destination = new Destination(this.realOut);
  }

  build(): Promise<BuildSummary> {
    return this.#exclusively(async (sources) => {
      const { cache } = this.#pipeline;
      const { root, url, drafts, secrets, frozen } = this.options;
      const key = digestOfData("build", sources, root, url, drafts, secrets, frozen);
      const last = cache.recall<LastBuild>(key);
      if (last && this.#destination.isIntact(last.manifest)) return { ...last.summary, work: [] };
      if (!secrets) requireNoSecretSiteWithin(this.realOut);
      const summary = await this.#publish(sources, (built, manifest, summary) => {
        // If a file changed during the build, pages may disagree on it.
        if (!built.reads.every((reads) => cache.isCurrent(reads))) return;
        const reads = Object.fromEntries(built.reads.flatMap(Object.entries));
        reads[LOCK_NAME] = digestOfFile(join(root, LOCK_NAME));
        cache.remember<LastBuild>(key, { files: {}, reads, manifest, summary });
      });
      cache.sweep();
      return summary;
    });
  }

  /** For a process that stays up: it keeps what it has learned, and writes only what has changed. */
  rebuild(): Promise<BuildSummary> {
    this.#rebuilt = undefined;
    return this.#exclusively(async (sources) => {
      let reads: BuiltSite["reads"] = [];
      const publish = (): Promise<BuildSummary> =>
        this.#publish(sources, (built) => reads = built.reads);
      const summary = await publish().catch((error) => {
        // The cache was deleted or damaged since the last build. A second run refills it.
        if (error instanceof CacheError) return publish();
        throw error;
      }).catch((error) => {
        // Any change now starts another rebuild, and a new line in a log within the site is one.
        if (!isTerminal("stdout")) this.#isQuiet = true;
        throw error;
      });
      this.#isQuiet = this.options.quiet ?? false;
      this.#rebuilt = { sources: JSON.stringify(sources), reads };
      return summary;
    });
  }

  /** Whether the last rebuild succeeded, and no page or file that it read has changed since. */
  isUpToDate(): boolean {
    return this.#rebuilt?.sources === JSON.stringify(findSources(this.options.root)) &&
      this.#rebuilt.reads.every((reads) => this.#pipeline.cache.isCurrent(reads));
  }

  /** Builds one shard of the pages into the cache, and publishes nothing. */
  async fillCache({ index, count }: Shard): Promise<BuildSummary> {
    const sources = findSources(this.options.root).filter((_, at) => at % count === index - 1);
    const run = (progress?: Progress): Promise<BuiltSite> =>
      this.#pipeline.run(sources, { ...this.options, progress });
    return summarize(await this.#withProgress(run));
  }

  #withProgress<Result>(work: (progress?: Progress) => Promise<Result>): Promise<Result> {
    return this.#isQuiet ? work() : withProgress(work);
  }

  #exclusively(action: (sources: string[]) => Promise<BuildSummary>): Promise<BuildSummary> {
    return withBuildMutex(this.realOut, () => {
      const sources = findSources(this.options.root);
      if (!isWritable(this.realOut)) {
        const problem = "this is not a folder that you may write to. Choose another with --out.";
        throw new InputError(problem, { file: this.out });
      }
      this.#destination.clearStaging();
      return action(sources);
    });
  }

  #publish(
    sources: readonly string[],
    onReady?: (built: BuiltSite, manifest: Digest, summary: BuildSummary) => void,
  ): Promise<BuildSummary> {
    return this.#withProgress(async (progress) => {
      const built = await this.#pipeline.run(sources, { ...this.options, progress });
      progress?.(`Writing ${this.out}`);
      const saveLock = await this.#pipeline.checkLock(built);
      const { siteFiles } = await import("./site-files.ts");
      const { files, deadLinks } = siteFiles(built, this.#pipeline.cache);
      const summary = summarize(built, deadLinks);
      this.#destination.publish(files, (manifest) => {
        summary.warnings.push(...saveLock());
        onReady?.(built, manifest, summary);
      });
      return summary;
    });
  }
}

function summarize(
  { pageBySource, work, warnings }: BuiltSite,
  deadLinks: string[] = [],
): BuildSummary {
  const maps = [...pageBySource.values()].filter(({ map }) => map).length;
  return { maps, work, warnings: [...warnings, ...deadLinks] };
}

/** Prints a build's warnings, and then a line such as "Built 3 maps into _site (1 generated, …)". */
export function report({ maps, work, warnings }: BuildSummary, place: string): void {
  for (const warning of warnings) console.warn(warning);
  console.log(`Built ${countOf(maps, "map")} into ${place} (${describeWork(work)}).`);
}

/** Follows symbolic links, even where the end of the path is yet to be made. */
function realPathOf(path: string): string {
  if (!existsSync(path)) return join(realPathOf(dirname(path)), basename(path));
  return realpathSync(path);
}

/** The site's Markdown files, by sorted path from `content/`. */
export function findSources(root: string): string[] {
  const content = join(root, CONTENT);
  if (!existsSync(content)) {
    throw new InputError(`there is no such folder. ${adviceOn(root)}`, { file: content });
  }
  const realRoot = realpathSync(root);

  function* walk(prefix: string, ancestors: readonly string[]): Generator<string> {
    const folder = realpathSync(join(content, prefix));
    if (ancestors.includes(folder)) return;
    if (!isInside(realRoot, folder)) {
      const problem = "this link leads outside the site's folder. Copy what it names in instead.";
      throw new InputError(problem, { file: join(content, prefix) });
    }
    for (const item of readdirSync(folder, { withFileTypes: true })) {
      if (IGNORED.test(item.name)) continue;
      const target = item.isSymbolicLink()
        ? statSync(join(folder, item.name), { throwIfNoEntry: false })
        : item;
      if (target?.isDirectory()) yield* walk(`${prefix}${item.name}/`, [...ancestors, folder]);
      else if (MARKDOWN_EXTENSION.test(item.name)) yield prefix + item.name;
    }
  }

  return [...walk("", [])].sort();
}

/** What someone who named a folder with no `content/` probably wants. */
function adviceOn(root: string): string {
  if (MARKDOWN_EXTENSION.test(root)) return `To draw one entry: wayloom render ${root} -o map.png`;
  if (basename(resolve(root)) === CONTENT) return `Name the folder above: ${join(root, "..")}`;
  return `To start a site here, run: wayloom init ${root}`;
}
