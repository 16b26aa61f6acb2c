import { type Remote, wrap } from "comlink";
import type { Engines } from "./api.ts";

export interface RunningEngines {
  engines: Remote<Engines>;
  stop(): void;
}

/** The engines are a large script and may work for seconds, so they run in a worker. */
export function startEngines(): RunningEngines {
  const worker = new Worker(new URL("engines.js", import.meta.url), { type: "module" });
  return { engines: wrap<Engines>(worker), stop: () => worker.terminate() };
}
