// The picture of the present state. One that is out of date is marked so, and cannot be saved.
import type { Remote } from "comlink";
import { find, onClick } from "../dom.ts";
import type { Engines, Outcome, ReadDraft } from "../worker/api.ts";
import type { Draft } from "../worker/draft.ts";
import type { Preview } from "../worker/preview.ts";
import { type RunningEngines, startEngines } from "../worker/start.ts";
import type { Editor } from "./editor.ts";
import { draftOf } from "./history.ts";
import { withFonts } from "./lettering.ts";
import { revealProblem, showProblem } from "./problem.ts";

/** Work that is out of date is left to finish for this long, as a new worker is slow to start. */
const RESTART_AFTER_MS = 600;

export interface Shown extends ReadDraft, Preview {
  draft: Required<Draft>;
}

/** The event "outcome" follows each map or problem, and "phase" whatever may change `isCurrent`. */
export class Result extends EventTarget {
  readonly picture = find<HTMLImageElement>("#preview img");
  /** What the picture shows, even if it is out of date. */
  shown: Shown | undefined;
  /** The files that the entry needs, if it could be read. */
  usedFiles: string[] | undefined;
  #phase: "working" | "failed" | "current" = "working";
  #latest = 0;
  #maker: RunningEngines | undefined;
  #making: Promise<unknown> | undefined;

  constructor(readonly editor: Editor) {
    super();
    onClick("#stale", revealProblem);
    for (const type of ["busy", "idle"]) editor.addEventListener(type, () => this.#mark());
  }

  get isCurrent(): boolean {
    return this.#phase === "current" && this.editor.isIdle && !this.editor.state.painting;
  }

  /** Maps are made in a worker of their own, which can be stopped. */
  get maker(): Remote<Engines> {
    return (this.#maker ??= startEngines()).engines;
  }

  async update(): Promise<void> {
    const turn = ++this.#latest, isLatest = (): boolean => turn === this.#latest;
    this.#phase = "working";
    this.#mark();
    const outcome = await this.#make(isLatest).catch(({ message }): Outcome<Shown> => {
      if (isLatest()) this.#stopMaker();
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

  async #make(isLatest: () => boolean): Promise<Outcome<Shown> | undefined> {
    const draft = await draftOf(this.editor.state);
    const { value: read, problem } = await this.editor.engines.read(draft);
    if (!isLatest()) return undefined;
    this.usedFiles = read?.usedFiles;
    if (problem) return { problem };
    if (this.#making) {
      const patience = new Promise((resolve) => setTimeout(resolve, RESTART_AFTER_MS));
      await Promise.race([this.#making, patience]);
      if (!isLatest()) return undefined;
      if (this.#making !== undefined) this.#stopMaker();
    }
    const preview = this.maker.preview(read.entry, draft.text);
    this.#making = preview.catch(() => {}).then(() => this.#making = undefined);
    const made = await preview;
    if (made.problem) return made;
    return { value: { ...read, ...made.value, draft, svg: await withFonts(made.value.svg) } };
  }

  #stopMaker(): void {
    this.#maker?.stop();
    this.#maker = this.#making = undefined;
  }

  #display(shown: Shown): void {
    const { svg, summary, warnings, hasCollapse } = this.shown = shown;
    URL.revokeObjectURL(this.picture.src);
    const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    Object.assign(this.picture, { src, alt: summary, hidden: false });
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
