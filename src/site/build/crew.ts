import { setImmediate } from "node:timers/promises";
import { wrap } from "comlink";
import type { Job, Result } from "./job.ts";
import type { make } from "./make.ts";
import { WORKER_URL } from "./own-code.ts";

/** A worker is not worth its start-up for fewer jobs than this. */
const JOBS_PER_WORKER = 4;

interface Hand {
  make(job: Job): Promise<Result>;
  dismiss(): void;
}

/** Does the jobs on at most `most` threads, and reports each as it ends. */
export async function runJobs(
  jobs: readonly Job[],
  most: number,
  report: (job: Job, result: Result) => void,
): Promise<void> {
  const count = Math.min(most, Math.ceil(jobs.length / JOBS_PER_WORKER));
  const hands = count === 1 ? [await thisThread()] : Array.from({ length: count }, hireWorker);
  const queue = [...jobs].reverse();
  try {
    await Promise.all(hands.map(async (hand) => {
      for (let job; (job = queue.pop());) report(job, await hand.make(job));
    }));
  } finally {
    for (const hand of hands) hand.dismiss();
  }
}

async function thisThread(): Promise<Hand> {
  const { make } = await import("./make.ts");
  // Native pictures are freed only between turns of the event loop.
  return { make: (job) => setImmediate(job).then(make), dismiss: () => {} };
}

function hireWorker(): Hand {
  const worker = new Worker(WORKER_URL, { type: "module" });
  return { make: wrap<typeof make>(worker), dismiss: () => worker.terminate() };
}
