import { playCollapse } from "../animation.ts";
import { create, find, onClick } from "../dom.ts";
import type { Draft, Preview } from "../worker/api.ts";
import { startEngines } from "../worker/start.ts";

/** Work that is out of date is left to finish for this long, as a new worker is slow to start. */
const RESTART_AFTER_MS = 400;
const PNG_SIDE = 2400;

/** The picture of the latest draft, with its downloads. */
export class Result {
  readonly #sheet = find("#preview");
  readonly #picture = new Image();
  #worker = startEngines();
  #latest: Draft | undefined;
  /** The draft that the picture shows. */
  #shown: Draft | undefined;
  #restartTimer: ReturnType<typeof setTimeout> | undefined;
  #isWorking = false;

  constructor() {
    const whenShown = (selector: string, action: (draft: Draft) => Promise<void> | void): void =>
      onClick(selector, () => this.#shown && action(this.#shown));
    whenShown("#save-svg", () => save("map.svg", this.#picture.src));
    whenShown("#save-png", async () => save("map.png", await pngOf(this.#picture)));
    whenShown("#save-json", async (draft) => {
      save("map.json", urlOf(await this.#worker.engines.json(draft), "application/json"));
    });
    whenShown("#collapse", async (draft) => {
      await playCollapse(this.#sheet, await this.#worker.engines.collapse(draft));
    });
  }

  show(draft: Draft): void {
    this.#latest = draft;
    if (!this.#isWorking) this.#work(draft);
    else this.#restartTimer ??= setTimeout(() => this.#startAgain(), RESTART_AFTER_MS);
  }

  #startAgain(): void {
    this.#worker.stop();
    this.#worker = startEngines();
    this.#work(this.#latest!);
  }

  async #work(draft: Draft): Promise<void> {
    this.#setWorking(true);
    find("#status").textContent = "Making the map…";
    const outcome = await this.#worker.engines.preview(draft).catch((error: Error) => error);
    this.#setWorking(false);
    if (draft !== this.#latest) return this.#work(this.#latest!);
    const hasFailed = outcome instanceof Error;
    const problem = { hidden: !hasFailed, textContent: hasFailed ? outcome.message : "" };
    Object.assign(find("#problem"), problem);
    find("#status").textContent = hasFailed ? "This entry makes no map." : outcome.summary;
    if (!hasFailed) this.#display(draft, outcome);
  }

  #setWorking(isWorking: boolean): void {
    this.#isWorking = isWorking;
    this.#sheet.ariaBusy = String(isWorking);
    clearTimeout(this.#restartTimer);
    this.#restartTimer = undefined;
  }

  #display(draft: Draft, { svg, summary, hasCollapse }: Preview): void {
    this.#shown = draft;
    URL.revokeObjectURL(this.#picture.src);
    Object.assign(this.#picture, { src: urlOf(svg, "image/svg+xml"), alt: summary });
    this.#sheet.replaceChildren(this.#picture);
    find("#collapse").hidden = !hasCollapse;
  }
}

function urlOf(text: string, type: string): string {
  return URL.createObjectURL(new Blob([text], { type }));
}

async function pngOf(picture: HTMLImageElement): Promise<string> {
  await picture.decode();
  const { naturalWidth: width, naturalHeight: height } = picture;
  const scale = Math.max(1, Math.floor(PNG_SIDE / Math.max(width, height)));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")!.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return URL.createObjectURL(await canvas.convertToBlob());
}

function save(download: string, href: string): void {
  create("a", { download, href }).click();
}
