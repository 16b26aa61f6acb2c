// The thread that progress.ts starts. It writes the latest step, and the seconds so far.
import { claim, type ClockSettings, ENDED, ERASE_LINE, SHOWN, WRITING } from "./progress.ts";

/** In milliseconds. A terminal has one line that is rewritten, but a log keeps every line. */
const ON_TERMINAL = { first: 500, every: 200 };
const IN_LOG = { first: 1_500, every: 10_000 };

let step = "Starting";

self.onmessage = ({ data }: MessageEvent<ClockSettings | string>) => {
  if (typeof data === "string") step = data;
  else setTimeout(tick, (data.isTerminal ? ON_TERMINAL : IN_LOG).first, data);
};

function tick(settings: ClockSettings): void {
  const { stream, isTerminal, state } = settings;
  // deno-lint-ignore wayloom/same-bytes -- the time goes into no file
  const line = `${step} (${Math.round(performance.now() / 1000)} s)`;
  // A line that wrapped could not be erased, so the terminal is told to cut it short instead.
  const text = isTerminal ? `${ERASE_LINE}\x1b[?7l${line}\x1b[?7h\r` : `${line}\n`;
  if (claim(state, WRITING) === ENDED) return;
  try {
    Deno[stream].writeSync(new TextEncoder().encode(text));
    setTimeout(tick, (isTerminal ? ON_TERMINAL : IN_LOG).every, settings);
  } catch {
    // A closed pipe or a full disk ends the reports, and is no reason to stop the work.
  } finally {
    Atomics.store(state, 0, SHOWN);
  }
}
