// The playground's state, and its past. Every change is a step that knows the one before it. The
// browser's history records the steps that were visited, so Back, Forward and reload work too.
import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { Ground } from "../../art/ground.ts";
import { tryStorage } from "../dom.ts";
import type { Workspace } from "../worker/workspace.ts";
import { hashOf } from "./address.ts";

export interface State {
  text: string;
  /** Where the entry lies among its files. Downloads are named after it. */
  entryPath: string;
  /** The key under which each file is stored, by its path. */
  files: Record<string, string>;
  /** A painting that waits until the entry's YAML is valid again. */
  painting?: Ground;
}

interface Step extends State {
  id: string;
  /** The steps that undo and redo lead to. */
  previous?: string;
  next?: string;
}

const PREFIX = "wayloom-step-", LAST_STEP = "wayloom-last-step";
/** A pause in typing this long starts a new step. */
const PAUSE_MS = 1200;
const KEEP_FILES_MS = 30 * 24 * 60 * 60 * 1000;

const fileStore = createStore("wayloom-playground", "files");
const bytesByKey = new Map<string, Uint8Array>();

export class StateHistory {
  readonly #stepById = new Map<string, Step>();
  #step: Step | undefined;
  #lastTyping: { source?: string; time: number } = { time: 0 };

  /** `onArrival` hears of each change. It is not `isKnown` if the visitor has typed a new address. */
  constructor(readonly onArrival: (isKnown: boolean) => void) {
    addEventListener("popstate", () => onArrival(this.restore()));
  }

  get state(): State {
    return this.#step!;
  }

  get canUndo(): boolean {
    return this.#find(this.#step?.previous) !== undefined;
  }

  get canRedo(): boolean {
    return this.#find(this.#step?.next) !== undefined;
  }

  /** Takes up the step that the browser's history holds, if it holds one. */
  restore(): boolean {
    if (!history.state?.id) return false;
    this.#lastTyping.source = undefined;
    this.#keep(this.#step = this.#find(history.state.id) ?? history.state as Step);
    return true;
  }

  /** Starts from a new address. Undo leads back to whatever this tab was last working on. */
  start(state: State): void {
    const previous = this.#step?.id ?? tryStorage(() => sessionStorage.getItem(LAST_STEP)) ??
      undefined;
    this.#visit({ ...state, id: newKey(), previous }, "replaceState");
    forgetOldFiles().catch(() => {});
  }

  /** Keystrokes in quick succession, in the box that `typedIn` names, make one step. */
  change(changes: Partial<State>, typedIn?: string): void {
    const step = this.#step!, time = performance.now(), last = this.#lastTyping;
    if (typedIn && last.source === typedIn && time - last.time < PAUSE_MS) this.amend(changes);
    else {
      const id = newKey();
      this.#keep({ ...step, next: id });
      this.#visit({ ...step, ...changes, id, previous: step.id, next: undefined }, "pushState");
    }
    this.#lastTyping = { source: typedIn, time };
  }

  /** Changes the present step, and makes no new one. */
  amend(changes: Partial<State>): void {
    this.#visit({ ...this.#step!, ...changes }, "replaceState");
  }

  undo(): void {
    const previous = this.#find(this.#step?.previous);
    if (previous) this.#visit({ ...previous, next: this.#step!.id }, "pushState");
  }

  redo(): void {
    const next = this.#find(this.#step?.next);
    if (next) this.#visit(next, "pushState");
  }

  #visit(step: Step, how: "pushState" | "replaceState"): void {
    this.#lastTyping.source = undefined;
    this.#keep(this.#step = step);
    tryStorage(() => history[how](step, "", hashOf(step.text)));
    this.onArrival(true);
  }

  #find(id = ""): Step | undefined {
    return this.#stepById.get(id) ??
      tryStorage(() => JSON.parse(sessionStorage.getItem(PREFIX + id)!)) ?? undefined;
  }

  #keep(step: Step): void {
    this.#stepById.set(step.id, step);
    const save = (): boolean => {
      sessionStorage.setItem(PREFIX + step.id, JSON.stringify(step));
      sessionStorage.setItem(LAST_STEP, step.id);
      return true;
    };
    if (tryStorage(save)) return;
    // The storage is full, so the older half of the steps make way.
    tryStorage(() => {
      const all = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX)).sort();
      for (const key of all.slice(0, all.length / 2)) sessionStorage.removeItem(key);
      save();
    });
  }
}

/** It starts with the time, so that the oldest can be found. */
function newKey(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** Stores files in the browser, and gives them as a state names them. */
export async function storeFiles(bytesByPath: Record<string, Uint8Array>): Promise<State["files"]> {
  const pairs = Object.entries(bytesByPath).map(async ([path, bytes]) => {
    const key = newKey();
    bytesByKey.set(key, bytes);
    await tryStorage(() => set(key, bytes, fileStore).catch(() => {}));
    return [path, key];
  });
  return Object.fromEntries(await Promise.all(pairs));
}

/** The state with its files' bytes. A file that the browser has thrown away is left out. */
export async function workspaceOf({ text, entryPath, files }: State): Promise<Required<Workspace>> {
  const pairs = await Promise.all(
    Object.entries(files).map(async ([path, key]) => {
      const bytes = bytesByKey.get(key) ??
        await tryStorage(() => get(key, fileStore).catch(() => {}));
      if (bytes) bytesByKey.set(key, bytes);
      return bytes ? [[path, bytes]] : [];
    }),
  );
  return { text, entryPath, bytesByPath: Object.fromEntries(pairs.flat()) };
}

async function forgetOldFiles(): Promise<void> {
  const isOld = (key: string): boolean => Date.now() - parseInt(key) > KEEP_FILES_MS;
  await delMany((await keys<string>(fileStore)).filter(isOld), fileStore);
}
