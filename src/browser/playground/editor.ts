// Every control changes the state through this. Changes wait in a queue, so that each starts from
// what the last one left, and none is lost however quickly they come.
import type { Remote } from "comlink";
import type { Engines } from "../worker/api.ts";
import type { Edit } from "../worker/editing.ts";
import { startEngines } from "../worker/start.ts";
import { type State, StateHistory, workspaceOf } from "./history.ts";

export class EntryEditor extends EventTarget {
  readonly history = new StateHistory((isKnown) => this.#tell(isKnown ? "change" : "address"));
  /** The control that made the last change, beside which its problem belongs. */
  source: HTMLElement | undefined;
  /** This worker reads and edits entries but makes no map, so that the controls stay quick. */
  #worker = startEngines();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor() {
    super();
    addEventListener("popstate", () => this.source = undefined);
  }

  get engines(): Remote<Engines> {
    return this.#worker.engines;
  }

  get state(): State {
    return this.history.state;
  }

  /** Whether the state has caught up with the controls. The event "idle" says when it does. */
  get isIdle(): boolean {
    return this.#waiting === 0;
  }

  /** Starts a new worker, since the old one would not ask again for a script that failed to load. */
  restart(): void {
    this.#worker = startEngines();
    this.#tell("change");
  }

  /** Tells of a failure that is no fault of the entry's. */
  report({ message }: Error): void {
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }

  enqueue(action: () => void | Promise<void>, source?: HTMLElement): void {
    if (this.#waiting++ === 0) this.#tell("busy");
    this.#queue = this.#queue.then(() => (this.source = source, action()))
      .catch((error) => this.report(error))
      .then(() => void (--this.#waiting === 0 && this.#tell("idle")));
  }

  edit(edit: Edit, source?: HTMLElement): void {
    this.enqueue(async () => {
      const text = await this.#textAfter(edit).catch((error) => {
        if (edit.type !== "paint") throw error;
      });
      if (text === undefined) {
        if (edit.type === "paint") this.history.change({ painting: edit.sample });
      } else if (text !== this.state.text) {
        const changes = { text, ...edit.type === "paint" && { painting: undefined } };
        this.history.change(changes, edit.type === "seed" && source ? "seed" : undefined);
      }
    }, source);
  }

  /** Typing skips the queue, or the box would jump back. */
  type(text: string, box: HTMLElement): void {
    this.source = box;
    this.history.change({ text }, "entry");
    if (!this.state.painting) return;
    this.enqueue(async () => {
      const { painting } = this.state;
      const text = painting && await this.#textAfter({ type: "paint", sample: painting });
      if (text) this.history.amend({ text, painting: undefined });
    }, box);
  }

  /** Undefined if the entry is too broken to take the edit. */
  async #textAfter(edit: Edit): Promise<string | undefined> {
    const { state } = this, { value } = await this.engines.edit(await workspaceOf(state), edit);
    return state === this.state ? value : this.#textAfter(edit);
  }

  #tell(type: "change" | "address" | "busy" | "idle"): void {
    this.dispatchEvent(new Event(type));
  }
}
