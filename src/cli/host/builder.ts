import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CacheError, type Outcome } from "../../site/build/cache.ts";
import { type Digest, digestOf, digestOfData } from "../../site/build/digest.ts";
import type { Reads } from "../../site/build/inputs.ts";
import type { Work } from "../../site/build/job.ts";
import { LOCK_NAME } from "../../site/build/lock.ts";
import {
  Pipeline,
  type PipelineOptions,
  type Run,
  type RunOptions,
} from "../../site/build/pipeline.ts";
import type { Composer } from "./composer.ts";
import { Destination } from "./destination.ts";
import { CONTENT, findSources } from "./sources.ts";
import { inTurn } from "./turn.ts";

export interface BuildOptions
  extends Omit<PipelineOptions, "content">, Omit<RunOptions, "isGuest"> {
  /** Without it, `_site` in the site's folder. */
  out?: string;
}

/** The `index`th of `count` parts, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface Summary {
  maps: number;
  work: Work[];
  warnings: string[];
}

/** What a whole build read and wrote. While both stand, there is nothing to do. */
interface Receipt extends Outcome {
  reads: Reads;
  manifest: Digest;
  summary: Summary;
}

/** The built-in host: finds a site's pages, runs the pipeline, and writes the files. */
export class Builder {
  /** As messages should name it. */
  readonly out: string;
  readonly realOut: string;
  readonly #pipeline: Pipeline;
  readonly #destination: Destination;
  #composer?: Composer;

  constructor(private readonly options: BuildOptions) {
    this.out = options.out ?? join(options.root, "_site");
    this.#pipeline = new Pipeline({ ...options, content: CONTENT });
    this.realOut = realPathOf(resolve(this.out));
    this.#destination = new Destination(this.realOut);
  }

  build(): Promise<Summary> {
    return inTurn(this.realOut, async () => {
      const { cache, inputs } = this.#pipeline;
      const { root, url, drafts } = this.options;
      const sources = findSources(root);
      const key = digestOfData("receipt", sources, url, drafts, root);
      const last = cache.recall<Receipt>(key);
      if (last && inputs.areStill(last.reads) && this.#destination.isIntact(last.manifest)) {
        return last.summary;
      }
      const { run, manifest } = await this.#publish(sources);
      const reads = { ...run.otherReads, [LOCK_NAME]: inputs.digestOf(LOCK_NAME) };
      let isConsistent = true;
      for (const made of run.madeBySource.values()) {
        isConsistent &&= inputs.areStill(made.reads);
        Object.assign(reads, made.reads);
      }
      const summary = this.#summarize(run);
      const receipt = {
        files: {},
        reads,
        manifest: digestOf(manifest),
        summary: { ...summary, work: [] },
      };
      // A file edited during the build may have reached some pages and not others.
      if (isConsistent) cache.remember<Receipt>(key, receipt);
      this.#pipeline.sweep();
      return summary;
    });
  }

  /** For a process that stays up: it keeps what it has learned, and writes only what has changed. */
  rebuild(): Promise<Summary> {
    return inTurn(this.realOut, async () => {
      const publish = () => this.#publish(findSources(this.options.root));
      // What the pipeline remembers is no use if the cache has been deleted or damaged since.
      const { run } = await publish().catch((error) => {
        if (!(error instanceof CacheError)) throw error;
        return publish();
      });
      return this.#summarize(run);
    });
  }

  /** Does one part of the work, into the cache alone. */
  async fillCache({ index, count }: Shard): Promise<Summary> {
    const sources = findSources(this.options.root).filter((_, at) => at % count === index - 1);
    return this.#summarize(await this.#pipeline.run(sources, this.options));
  }

  async #publish(sources: readonly string[]): Promise<{ run: Run; manifest: string }> {
    const run = await this.#pipeline.run(sources, this.options);
    const saveLock = this.#pipeline.checkLock(run);
    this.#composer ??= new (await import("./composer.ts")).Composer(this.#pipeline);
    const manifest = this.#destination.publish(this.#composer.compose(run));
    saveLock();
    return { run, manifest };
  }

  #summarize(run: Run): Summary {
    return {
      maps: run.madeBySource.values().filter((made) => made.map).toArray().length,
      work: run.work,
      warnings: this.#pipeline.warningsOf(run),
    };
  }
}

/** Follows symbolic links, even where the end of the path is yet to be made. */
function realPathOf(path: string): string {
  if (!existsSync(path)) return join(realPathOf(dirname(path)), basename(path));
  return realpathSync(path);
}
