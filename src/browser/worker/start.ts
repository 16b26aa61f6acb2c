import { type Remote, wrap } from "comlink";
import { find } from "../dom.ts";
import type { Engines } from "./api.ts";
import type { Workspace, WorkspaceFiles } from "./workspace.ts";

export interface RunningEngines {
  engines: Remote<Engines>;
  stop(): void;
}

/**
 * The engines are a large script and may work for seconds, so they run in a worker. If it cannot be
 * loaded, every call is rejected.
 */
export function startEngines(): RunningEngines {
  const worker = new Worker(new URL("engines.js", import.meta.url), { type: "module" });
  const failure = new Promise((resolve) => worker.addEventListener("error", resolve));
  const fail = (): never => {
    throw new Error("The engines could not be loaded. Check your connection.");
  };
  const engines = new Proxy(wrap<Engines>(worker), {
    get: (remote, name) => (...values: unknown[]) =>
      Promise.race([Reflect.get(remote, name)(...values), failure.then(fail)]),
  });
  return { engines, stop: () => worker.terminate() };
}

export async function fetchArchive(engines: Remote<Engines>, url: string): Promise<WorkspaceFiles> {
  const response = await fetch(url);
  if (!response.ok) throw new Error("The map's files could not be loaded.");
  const { entryPath, bytesByPath } = await engines.readArchive(
    new Uint8Array(await response.arrayBuffer()),
  );
  return { entryPath, bytesByPath };
}

/** The recipe that a map's page shows, with its files. */
export async function pageWorkspace(engines: Remote<Engines>): Promise<Workspace> {
  const archive = document.querySelector<HTMLAnchorElement>("#archive");
  const files = archive && await fetchArchive(engines, archive.href);
  return { text: find("#recipe").textContent, ...files };
}
