import { availableParallelism } from "node:os";
import { join, posix } from "node:path";
import type { Cache } from "./cache.ts";
import type { Cascade } from "./cascade.ts";
import { type Digest, digestOfData } from "./digest.ts";
import type { Inputs } from "./inputs.ts";
import type { Brief, Folders, Job, Made, Work } from "./job.ts";
import { startProgress } from "./progress.ts";

export interface Refreshed {
  /** One item for each costly step that the cache did not have. */
  work: Work[];
  /** In the order of the sources. */
  problems: string[];
}

interface Known {
  made: Made;
  key: Digest;
  briefKey: Digest;
}

/** Stands for the brief and for what one page inherits. */
function settingsKey(briefKey: Digest, { inherited }: Pick<Job, "inherited">): Digest {
  return briefKey + JSON.stringify(inherited);
}

/** Keeps what came of each Markdown file current: from memory, else the cache, else anew. */
export class Maker {
  readonly #knownBySource = new Map<string, Known>();

  constructor(
    private readonly folders: Folders,
    private readonly cache: Cache,
    private readonly inputs: Inputs,
    private readonly options: { jobs?: number; quiet?: boolean },
  ) {}

  async refresh(sources: readonly string[], brief: Brief, cascade: Cascade): Promise<Refreshed> {
    const briefKey = digestOfData(brief, this.folders.content);
    const jobs = sources.map((source) => ({ source, inherited: cascade.inheritedBy(source) }))
      .filter((page) => !this.#recall(page.source, settingsKey(briefKey, page)))
      .map((page) => ({ ...brief, ...this.folders, ...page, cacheFolder: this.cache.folder }));
    return jobs.length === 0 ? { work: [], problems: [] } : await this.#make(jobs, briefKey);
  }

  /** Of a source that `refresh` had no problem with. */
  madeOf(source: string): Made {
    return this.#knownBySource.get(source)!.made;
  }

  /** Everything in the cache that the sources need, or that would save work after an edit. */
  used(): Digest[] {
    return [...this.#knownBySource.values()]
      .flatMap(({ key, made }) => [key, ...made.steps, ...Object.values(made.files)]);
  }

  forget(): void {
    this.#knownBySource.clear();
  }

  #recall(source: string, briefKey: Digest): boolean {
    const known = this.#knownBySource.get(source);
    if (known?.briefKey === briefKey && this.inputs.areStill(known.made.reads)) return true;
    const key = this.#keyOf(source, briefKey);
    const made = this.cache.recall<Made>(key);
    if (!made || !this.inputs.areStill(made.reads)) return false;
    this.#knownBySource.set(source, { made, key, briefKey });
    return true;
  }

  /** The key only finds a candidate: its `reads` decide whether it still stands. */
  #keyOf(source: string, briefKey: Digest): Digest {
    const path = posix.join(this.folders.content, source);
    return digestOfData(briefKey, source, this.inputs.digestOf(path));
  }

  async #make(jobs: readonly Job[], sharedKey: Digest): Promise<Refreshed> {
    const { runJobs } = await import("./crew.ts");
    const { jobs: threads = availableParallelism(), quiet } = this.options;
    const progress = quiet ? undefined : await startProgress(jobs.length);
    const work: Work[] = [];
    const problemByJob = new Map<Job, string>();
    await runJobs(jobs, threads, (job, result) => {
      progress?.step(join(job.root, job.content, job.source));
      if ("problem" in result) return void problemByJob.set(job, result.problem);
      const briefKey = settingsKey(sharedKey, job), key = this.#keyOf(job.source, briefKey);
      this.cache.remember(key, result.made);
      this.#knownBySource.set(job.source, { made: result.made, key, briefKey });
      work.push(...result.work);
    }).finally(progress?.stop);
    return { work, problems: jobs.flatMap((job) => problemByJob.get(job) ?? []) };
  }
}
