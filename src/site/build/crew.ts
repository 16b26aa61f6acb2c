import { wrap } from "comlink";
import type { Job, Result } from "./job.ts";
import type { make } from "./make.ts";
import { WORKER_URL } from "./own-code.ts";

/** A thread that has already loaded the engines does this many jobs before new ones could start. */
const FEW_JOBS = 4;

let makeHere: typeof make | undefined;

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
  const count = makeHere && jobs.length <= FEW_JOBS ? 1 : Math.min(most, jobs.length);
  const hands = count === 1 ? [thisThread()] : Array.from({ length: count }, hireWorker);
  const queue = jobs.values();
  try {
    await Promise.all(hands.map(async (hand) => {
      for (const job of queue) report(job, await hand.make(job));
    }));
  } finally {
    for (const hand of hands) hand.dismiss();
  }
}

function thisThread(): Hand {
  return {
    async make(job): Promise<Result> {
      makeHere ??= (await import("./make.ts")).make;
      return makeHere(job);
    },
    dismiss: () => {},
  };
}

function hireWorker(): Hand {
  const worker = new Worker(WORKER_URL, { type: "module" });
  return { make: wrap<typeof make>(worker), dismiss: () => worker.terminate() };
}
