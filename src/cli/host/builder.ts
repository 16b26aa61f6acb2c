import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { CacheError, type Outcome } from "../../site/build/cache.ts";
import { type Digest, digestOfData } from "../../site/build/digest.ts";
import { isWritable } from "../../site/build/disk.ts";
import type { Reads } from "../../site/build/inputs.ts";
import type { Work } from "../../site/build/job.ts";
import { isInside } from "../../site/entry/opener.ts";
import {
  Pipeline,
  type PipelineOptions,
  type Run,
  type RunOptions,
} from "../../site/build/pipeline.ts";
import type { Warning } from "../../site/build/cascade.ts";
import type { Composer } from "./composer.ts";
import { Destination } from "./destination.ts";
import { CONTENT, findSources } from "./sources.ts";
import { inTurn } from "./turn.ts";

export interface BuildOptions
  extends Omit<PipelineOptions, "content">, Omit<RunOptions, "hostData"> {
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
    const content = realPathOf(resolve(this.#pipeline.contentFolder));
    if (isInside(content, this.realOut)) {
      const problem = "a site cannot be published among its own sources. Choose another folder.";
      throw new InputError(problem, { file: this.out });
    }
    this.#destination = new Destination(this.realOut);
  }

  build(): Promise<Summary> {
    return this.#inTurn(async (sources) => {
      const { cache, inputs } = this.#pipeline;
      const { root, url, drafts } = this.options;
      const key = digestOfData("receipt", sources, root, url, drafts);
      const last = cache.recall<Receipt>(key);
      if (last && inputs.areStill(last.reads) && this.#destination.isIntact(last.manifest)) {
        return { ...last.summary, work: [] };
      }
      const summary = await this.#publish(sources, (run, manifest, summary) => {
        const reads = this.#pipeline.readsOf(run);
        if (reads) cache.remember<Receipt>(key, { files: {}, reads, manifest, summary });
      });
      this.#pipeline.sweep();
      return summary;
    });
  }

  /** For a process that stays up: it keeps what it has learned, and writes only what has changed. */
  rebuild(): Promise<Summary> {
    return this.#inTurn((sources) =>
      this.#publish(sources).catch((error) => {
        // The cache has been deleted or damaged since the last time, and the pipeline now knows.
        if (error instanceof CacheError) return this.#publish(sources);
        throw error;
      })
    );
  }

  /** Does one part of the work, into the cache alone. */
  async fillCache({ index, count }: Shard): Promise<Summary> {
    const sources = findSources(this.options.root).filter((_, at) => at % count === index - 1);
    return this.#summarize(await this.#pipeline.run(sources, this.options));
  }

  #inTurn(action: (sources: string[]) => Promise<Summary>): Promise<Summary> {
    return inTurn(this.realOut, () => {
      const sources = findSources(this.options.root);
      if (!isWritable(this.realOut)) {
        const problem = "this is no folder that you may write to. Choose another with --out.";
        throw new InputError(problem, { file: this.out });
      }
      this.#destination.clearStaging();
      return action(sources);
    });
  }

  async #publish(
    sources: readonly string[],
    onReady?: (run: Run, manifest: Digest, summary: Summary) => void,
  ): Promise<Summary> {
    const run = await this.#pipeline.run(sources, this.options);
    const saveLock = this.#pipeline.checkLock(run);
    this.#composer ??= new (await import("./composer.ts")).Composer(this.#pipeline);
    const { files, deadLinks } = this.#composer.compose(run);
    const summary = this.#summarize(run, deadLinks);
    this.#destination.publish(files, (manifest) => {
      summary.warnings.push(...saveLock());
      onReady?.(run, manifest, summary);
    });
    return summary;
  }

  #summarize(run: Run, deadLinks?: Warning[]): Summary {
    return {
      maps: run.madeBySource.values().filter((made) => made.map).toArray().length,
      work: run.work,
      warnings: this.#pipeline.warningsOf(run, deadLinks),
    };
  }
}

/** Follows symbolic links, even where the end of the path is yet to be made. */
function realPathOf(path: string): string {
  if (!existsSync(path)) return join(realPathOf(dirname(path)), basename(path));
  return realpathSync(path);
}
