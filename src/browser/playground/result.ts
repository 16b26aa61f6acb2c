// The picture of the present state. One that is out of date is marked so, and cannot be saved.
import type { Remote } from "comlink";
import { find, onClick, urlOfSvg } from "../dom.ts";
import type { Answer, Engines, ReadEntry } from "../worker/api.ts";
import type { Preview } from "../worker/preview.ts";
import { type RunningEngines, startEngines } from "../worker/start.ts";
import type { Workspace } from "../worker/workspace.ts";
import type { EntryEditor } from "./editor.ts";
import { withFonts } from "./fonts.ts";
import { workspaceOf } from "./history.ts";
import { revealProblem, showProblem } from "./problem.ts";

/** Work that is out of date is left to finish for this long, as a new worker is slow to start. */
const RESTART_AFTER_MS = 600;

export interface ShownMap extends ReadEntry, Preview {
  workspace: Required<Workspace>;
}

/** The event "outcome" follows each map or problem, and "phase" whatever may change `isCurrent`. */
export class Result extends EventTarget {
  readonly picture = find<HTMLImageElement>("#preview img");
  /** What the picture shows, even if it is out of date. */
  shown: ShownMap | undefined;
  /** The files that the entry needs, if it could be read. */
  usedFiles: string[] | undefined;
  #phase: "working" | "failed" | "current" = "working";
  #latest = 0;
  #mapWorker: RunningEngines | undefined;
  #making: Promise<unknown> | undefined;

  constructor(readonly editor: EntryEditor) {
    super();
    onClick("#stale", revealProblem);
    for (const type of ["busy", "idle"]) editor.addEventListener(type, () => this.#mark());
  }

  get isCurrent(): boolean {
    return this.#phase === "current" && this.editor.isIdle && !this.editor.state.painting;
  }

  /** Maps are made in a worker of their own, which can be stopped. */
  get mapWorker(): Remote<Engines> {
    return (this.#mapWorker ??= startEngines()).engines;
  }

  async update(): Promise<void> {
    const turn = ++this.#latest, isLatest = (): boolean => turn === this.#latest;
    this.#phase = "working";
    this.#mark();
    const outcome = await this.#make(isLatest).catch(({ message }): Answer<ShownMap> => {
      if (isLatest()) this.#stopMapWorker();
      return { problem: { message, remedy: "try again" } };
    });
    if (!outcome || !isLatest()) return;
    if (outcome.value) this.#display(outcome.value);
    else find("#status").textContent = "This entry makes no map.";
    this.#phase = outcome.value ? "current" : "failed";
    showProblem(outcome.problem, this.editor);
    this.#mark();
    this.dispatchEvent(new Event("outcome"));
  }

  async #make(isLatest: () => boolean): Promise<Answer<ShownMap> | undefined> {
    const workspace = await workspaceOf(this.editor.state);
    const { value: read, problem } = await this.editor.engines.read(workspace);
    if (!isLatest()) return undefined;
    this.usedFiles = read?.usedFiles;
    if (problem) return { problem };
    if (this.#making) {
      const timeout = new Promise((resolve) => setTimeout(resolve, RESTART_AFTER_MS));
      await Promise.race([this.#making, timeout]);
      if (!isLatest()) return undefined;
      if (this.#making !== undefined) this.#stopMapWorker();
    }
    const preview = this.mapWorker.preview(read.entry, workspace.text);
    this.#making = preview.catch(() => {}).then(() => this.#making = undefined);
    const made = await preview;
    if (made.problem) return made;
    return { value: { ...read, ...made.value, workspace, svg: await withFonts(made.value.svg) } };
  }

  #stopMapWorker(): void {
    this.#mapWorker?.stop();
    this.#mapWorker = this.#making = undefined;
  }

  #display(shown: ShownMap): void {
    const { svg, summary, warnings, hasCollapse } = this.shown = shown;
    URL.revokeObjectURL(this.picture.src);
    Object.assign(this.picture, { src: urlOfSvg(svg), alt: summary, hidden: false });
    find("#preview").querySelector("canvas")?.remove();
    find("#status").textContent = summary;
    find("#warnings").textContent = warnings.join("\n");
    find("#collapse").hidden = !hasCollapse;
  }

  #mark(): void {
    const hasFailed = this.#phase === "failed";
    find("#preview").ariaBusy = String(this.#phase === "working" || !this.editor.isIdle);
    find("#stale").hidden = !hasFailed || !this.shown;
    this.dispatchEvent(new Event("phase"));
  }
}
