// Says what a slow command is doing. Making a map blocks its thread, so another thread, in
// progress-clock.ts, keeps the time and does the writing.

/** Takes the step that is starting, such as "Drawing page 3 of 28". */
export type Progress = (step: string) => void;

type OutputStream = "stdout" | "stderr";

/** What the clock's thread is told first. Each later message is a step. */
export interface ClockSettings {
  stream: OutputStream;
  isTerminal: boolean;
  /** One shared number, so that the clock writes nothing after the work has ended. */
  state: Int32Array;
}

/** The states of the clock. It starts at 0, with nothing shown. */
export const WRITING = 1, SHOWN = 2, ENDED = 3;
export const ERASE_LINE = "\r\x1b[K";

const CLOCK_URL = import.meta.resolve(
  import.meta.url.endsWith(".ts") ? "./progress-clock.ts" : "./progress-clock.js",
);

/** Whether a line can be rewritten there. */
export function isTerminal(stream: OutputStream): boolean {
  return Deno[stream].isTerminal() && !Deno.env.get("CI") && Deno.env.get("TERM") !== "dumb";
}

/** Runs `work`, and shows its latest step if it is slow. Print warnings and results afterwards. */
export async function withProgress<Result>(
  work: (progress: Progress) => Result | Promise<Result>,
  stream: OutputStream = "stdout",
): Promise<Result> {
  const state = new Int32Array(new SharedArrayBuffer(4));
  const settings: ClockSettings = { stream, isTerminal: isTerminal(stream), state };
  const clock = new Worker(CLOCK_URL, { type: "module" });
  clock.postMessage(settings);
  try {
    return await work((step) => clock.postMessage(step));
  } finally {
    const isShown = claim(state, ENDED) === SHOWN;
    clock.terminate();
    if (isShown && settings.isTerminal) {
      Deno[stream].writeSync(new TextEncoder().encode(ERASE_LINE));
    }
  }
}

/** Waits for a line that is being written, and sets `state` unless it has ended. Gives what it was. */
export function claim(state: Int32Array, next: number): number {
  while (true) {
    const was = Atomics.load(state, 0);
    if (was === ENDED) return was;
    if (was !== WRITING && Atomics.compareExchange(state, 0, was, next) === was) return was;
  }
}
