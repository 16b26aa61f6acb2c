import type { Canvas, Flaw } from "./constraint.ts";

/** A flaw must shrink to this much of its best size so far for a round to count as a help. */
const PROGRESS = 0.95;
/** The rounds in a row that may fail to help with one flaw. */
const PATIENCE = 60;
/** Stops constraints that keep undoing each other's work. */
const MOST_ROUNDS = 300;

/** Has each constraint mend the picture in turn, until none of them finds a flaw in it. */
export function mend(canvas: Canvas, inspectors: ((canvas: Canvas) => Flaw | undefined)[]): void {
  const records = inspectors.map((inspect) => ({ inspect, best: Infinity, effort: 0 }));
  for (let round = 0, isFlawless = false; !isFlawless; round++) {
    isFlawless = true;
    for (const record of records) {
      const flaw = record.inspect(canvas);
      if (!flaw) {
        record.best = Infinity;
        continue;
      }
      isFlawless = false;
      if (flaw.size <= record.best * PROGRESS) [record.best, record.effort] = [flaw.size, 0];
      else record.effort++;
      if (record.effort > (flaw.patience ?? PATIENCE) || round > MOST_ROUNDS) throw flaw.explain();
      flaw.mend(record.effort);
    }
  }
}
