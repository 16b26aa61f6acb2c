import process from "node:process";

/** Hears how a build is getting on. */
export interface Progress {
  step(source: string): void;
  stop(): void;
}

/** A bar on a terminal, and a line for each page anywhere else, such as in a CI log. */
export async function startProgress(total: number): Promise<Progress> {
  if (!process.stdout.isTTY || process.env.CI || total === 1) {
    let done = 0;
    return { step: (source) => console.log(`[${++done}/${total}] ${source}`), stop: () => {} };
  }
  const { SingleBar, Presets } = await import("cli-progress");
  const format = "{bar} {value}/{total} {source}";
  const bar = new SingleBar({
    format,
    stream: process.stdout,
    clearOnComplete: true,
    linewrap: true,
  }, Presets.rect);
  bar.start(total, 0, { source: "" });
  return { step: (source) => bar.increment({ source }), stop: () => bar.stop() };
}
