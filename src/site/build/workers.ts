// Builds pages on several threads.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Progress } from "../progress.ts";
import type { PageJob, PageResult } from "./build-page.ts";
import { Cache } from "./cache.ts";
import { WORKER_URL } from "./own-code.ts";

export interface WorkerOptions {
  /** The most threads to work on; without it, one for each core. */
  jobs?: number;
  /** Takes a line for each page that is built. */
  log?: (line: string) => void;
}

/** Threads take their own jobs, so that none waits for another that is busy. */
interface Queue {
  jobs: readonly PageJob[];
  cacheFolder: string;
  /** One shared number: how many of the jobs have been taken. */
  taken: Int32Array;
}

/** The end of one of a queue's jobs, or an error that ends the build. */
type Done = { index: number; result: PageResult } | { error: unknown };

/** A thread that has already loaded the engines does this many jobs before new ones could start. */
const FEW_JOBS = 4;

let hasLoadedEngines = false;

/**
 * Reports each job as it ends. This thread is one of the workers, which saves starting another, and
 * leaves it warm for the next edit.
 */
export async function buildPages(
  jobs: readonly PageJob[],
  cacheFolder: string,
  { jobs: mostThreads = availableParallelism(), log }: WorkerOptions,
  progress: Progress | undefined,
  report: (job: PageJob, result: PageResult) => void,
): Promise<void> {
  const isQuick = hasLoadedEngines && jobs.length <= FEW_JOBS;
  const threads = isQuick ? 1 : Math.min(mostThreads, jobs.length);
  const queue: Queue = { jobs, cacheFolder, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
  const left = new Set(jobs);

  function showProgress(): void {
    const [last] = left, count = `${jobs.length - left.size} of ${jobs.length} done`;
    progress?.(left.size === 1 ? `Building ${nameOf(last)}` : `Building pages, ${count}`);
  }

  function onDone(done: Done): void {
    try {
      if ("error" in done) throw done.error;
      const job = jobs[done.index];
      left.delete(job);
      log?.(`[${jobs.length - left.size}/${jobs.length}] ${nameOf(job)}`);
      report(job, done.result);
      if (left.size === 0) resolve();
      else showProgress();
    } catch (error) {
      Atomics.store(queue.taken, 0, jobs.length);
      reject(error);
    }
  }

  showProgress();
  // Lume has no clock, and one large map could otherwise keep it silent for many seconds.
  if (!progress) log?.(`Building ${jobs.length === 1 ? nameOf(jobs[0]) : `${jobs.length} pages`}`);
  const workers = Array.from({ length: threads - 1 }, () => {
    const worker = new Worker(WORKER_URL, { type: "module" });
    worker.onmessage = ({ data }) => onDone(data);
    worker.postMessage(queue);
    return worker;
  });
  const here = workThrough(queue, onDone);
  hasLoadedEngines = true;
  try {
    await Promise.all([here, finished]);
  } finally {
    for (const worker of workers) worker.terminate();
    await here;
  }
}

/** What each thread runs. */
export async function workThrough(queue: Queue, report: (done: Done) => void): Promise<void> {
  const { jobs, cacheFolder, taken } = queue;
  const { buildPage } = await import("./build-page.ts");
  const cache = new Cache(jobs[0].root, cacheFolder);
  for (let index; (index = Atomics.add(taken, 0, 1)) < jobs.length;) {
    const building = buildPage(jobs[index], cache);
    report(await building.then((result) => ({ index, result }), (error) => ({ error })));
    // Only a timer lets Deno hear from the other threads and the bundler between jobs.
    await setTimeout();
  }
}

function nameOf({ root, content, host, source }: PageJob): string {
  return join(root, content, host?.name ?? source);
}
