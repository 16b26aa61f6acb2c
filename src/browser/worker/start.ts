import { type Remote, wrap } from "comlink";
import { find } from "../dom.ts";
import type { Draft, Engines } from "./api.ts";

export interface RunningEngines {
  engines: Remote<Engines>;
  stop(): void;
}

/** The engines are a large script and may work for seconds, so they run in a worker. */
export function startEngines(): RunningEngines {
  const worker = new Worker(new URL("engines.js", import.meta.url), { type: "module" });
  return { engines: wrap<Engines>(worker), stop: () => worker.terminate() };
}

/** The recipe that a map's page shows, with its files. */
export async function shownDraft(engines: Remote<Engines>): Promise<Draft> {
  const archive = document.querySelector<HTMLAnchorElement>("#archive");
  const files = archive && await engines.fetchArchive(archive.href);
  return { text: find("#recipe").textContent, ...files };
}
