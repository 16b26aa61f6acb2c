import type { Done, Job, Queue, Result } from "./job.ts";
import { WORKER_URL } from "./own-code.ts";

/** A thread that has already loaded the engines does this many jobs before new ones could start. */
const FEW_JOBS = 4;

let hasLoadedEngines = false;

/**
 * Does the jobs on at most `most` threads, and reports each as it ends. This thread is one of them,
 * which saves starting another, and leaves it warm for the next edit.
 */
export async function runJobs(
  jobs: readonly Job[],
  most: number,
  report: (job: Job, result: Result) => void,
): Promise<void> {
  const threads = hasLoadedEngines && jobs.length <= FEW_JOBS ? 1 : Math.min(most, jobs.length);
  const queue: Queue = { jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
  let left = jobs.length;

  function hear(done: Done): void {
    try {
      if ("error" in done) throw done.error;
      report(jobs[done.index], done.result);
      if (--left === 0) resolve();
    } catch (error) {
      Atomics.store(queue.taken, 0, jobs.length);
      reject(error);
    }
  }

  const workers = Array.from({ length: threads - 1 }, () => hire(queue, hear));
  const here = import("./make.ts").then(({ workThrough }) => workThrough(queue, hear));
  hasLoadedEngines = true;
  try {
    await Promise.all([here, finished]);
  } finally {
    for (const worker of workers) worker.terminate();
    await here;
  }
}

function hire(queue: Queue, hear: (done: Done) => void): Worker {
  const worker = new Worker(WORKER_URL, { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.postMessage(queue);
  return worker;
}
