/** One contender's whole job. It returns false when it fails to finish, and may time itself. */
export type Job = (round: number) => Outcome | Promise<Outcome>;
export type Outcome = void | boolean | { milliseconds: number; finished: boolean };

export interface Timing {
  /** Time spent per finished job, failed attempts included; Infinity if none finished. */
  milliseconds: number;
  finishedShare: number;
}

/** Times the jobs in turn, round after round, so that a busy machine slows them all alike. */
export async function race<Name extends string>(
  jobs: Record<Name, Job>,
  rounds: number,
): Promise<Record<Name, Timing>> {
  const tallies = Object.entries<Job>(jobs).map(([name, job]) => ({
    name,
    job,
    spent: 0,
    done: 0,
  }));
  for (let round = 0; round < rounds; round++) {
    for (const tally of tallies) {
      const start = performance.now();
      const outcome = await tally.job(round);
      const { milliseconds, finished } = typeof outcome === "object"
        ? outcome
        : { milliseconds: performance.now() - start, finished: outcome !== false };
      tally.spent += milliseconds;
      if (finished) tally.done++;
    }
  }
  return Object.fromEntries(tallies.map(({ name, spent, done }) => [
    name,
    { milliseconds: spent / done, finishedShare: done / rounds },
  ])) as Record<Name, Timing>;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Prints a measured figure beside its target. */
export function verdict(
  what: string,
  measured: number,
  target: { atLeast: number } | { atMost: number },
): void {
  const [met, wanted] = "atLeast" in target
    ? [measured >= target.atLeast, `at least ${target.atLeast}`]
    : [measured <= target.atMost, `at most ${target.atMost}`];
  console.log(`${met ? "met   " : "MISSED"}  ${what}: ${measured.toFixed(2)} (${wanted})`);
}
