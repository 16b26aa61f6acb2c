// Files that go in and out of the playground. None leaves the browser but as a download.
import { countOf } from "../../core/words.ts";
import { create, find, onClick } from "../dom.ts";
import type { Workspace } from "../worker/workspace.ts";
import type { EntryEditor } from "./editor.ts";
import { type State, storeFiles, workspaceOf } from "./history.ts";
import type { Result, ShownMap } from "./result.ts";

/** An option that is waiting for the visitor to choose a file. */
interface FileRequest {
  option: string;
  extensions: string[];
  control: HTMLElement;
}

/** The list of added files, and the ways to add one. */
export class AddedFiles {
  readonly #picker = find<HTMLInputElement>("#files");
  #request: FileRequest | undefined;
  #bytesByPath: Record<string, Uint8Array> = {};

  constructor(readonly editor: EntryEditor, readonly result: Result) {
    const picker = this.#picker;
    picker.addEventListener("change", () => this.#add([...picker.files!]));
    picker.addEventListener("cancel", () => this.#add([]));
    addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.#add([...event.dataTransfer!.files]);
    });
    result.addEventListener("outcome", () => this.#list());
  }

  askFor(request: FileRequest): void {
    this.#request = request;
    this.#picker.accept = request.extensions.map((extension) => `.${extension}`).join();
    this.#picker.click();
  }

  show({ bytesByPath }: Required<Workspace>): void {
    this.#bytesByPath = bytesByPath;
    this.#list();
  }

  #add(files: File[]): void {
    const { editor } = this, request = this.#request;
    // Unless it is emptied, the picker would ignore the same file when it is chosen again.
    Object.assign(this.#picker, { value: "", accept: "" });
    this.#request = undefined;
    if (files.length === 0) return;
    editor.enqueue(async () => editor.history.change(await this.#stateWith(files)));
    if (!request) return;
    const value = files[0].name.normalize();
    editor.edit({ type: "option", name: request.option, value }, request.control);
  }

  async #stateWith(added: File[]): Promise<Partial<State>> {
    const changes: Partial<State> = {}, bytesByPath: Record<string, Uint8Array> = {};
    const { files } = this.editor.state;
    for (const file of added) {
      const name = file.name.normalize(), bytes = new Uint8Array(await file.arrayBuffer());
      if (/\.zip$/i.test(name)) {
        const { bytesByPath: held, ...entry } = await this.editor.engines.readArchive(bytes);
        Object.assign(bytesByPath, held);
        if (entry.text !== undefined) Object.assign(changes, entry, { painting: undefined });
      } else {
        const namesakes = Object.keys(files).filter((path) => baseName(path) === name);
        bytesByPath[namesakes.length === 1 ? namesakes[0] : name] = bytes;
      }
    }
    return { ...changes, files: { ...files, ...await storeFiles(bytesByPath) } };
  }

  #list(): void {
    const { editor } = this, used = this.result.usedFiles;
    find("#file-list").replaceChildren(
      ...Object.entries(this.#bytesByPath).map(([path, bytes]) => {
        const remove = (): void => {
          const { [path]: _, ...files } = editor.state.files;
          editor.history.change({ files });
        };
        const size = `${Math.ceil(bytes.length / 1000)} kB`;
        return create(
          "li",
          {},
          create("span", {}, path),
          create("small", {}, used?.includes(path) === false ? `${size}, not in use` : size),
          create("button", {
            type: "button",
            ariaLabel: `Remove ${path}`,
            onclick: () => editor.enqueue(remove),
          }, "×"),
        );
      }),
    );
    const count = new Set(used).size;
    find("#needs-files").textContent = count === 0
      ? ""
      : `This entry needs ${countOf(count, "file")}, ` +
        "which a copy or a link does not hold. “Download entry” gives a zip of everything.";
  }
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

function baseName(path: string): string {
  return path.split("/").at(-1)!;
}

export function startDownloads(editor: EntryEditor, result: Result): void {
  const buttons = document.querySelectorAll<HTMLButtonElement>(".needs-map");
  const enable = (): void => buttons.forEach((button) => button.disabled = !result.isCurrent);
  result.addEventListener("phase", enable);
  enable();
  const offer = (selector: string, make: () => Promise<[extension: string, BlobPart]>): void =>
    onClick(selector, () =>
      make().then(([extension, content]) => {
        const download = baseName(editor.state.entryPath).replace(/\.\w+$/, `.${extension}`);
        const href = URL.createObjectURL(new Blob([content]));
        create("a", { download, href }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      }).catch((error) => editor.report(error)));
  offer("#save-svg", () => Promise.resolve(["svg", result.shown!.svg]));
  offer("#save-png", async () => ["png", await pngOf(result.picture, result.shown!)]);
  offer(
    "#save-json",
    async () => ["json", await result.mapWorker.json(result.shown!.entry) as BlobPart],
  );
  offer("#save-entry", async () => {
    const workspace = await workspaceOf(editor.state);
    if (result.shown!.usedFiles.length === 0) return ["md", workspace.text];
    return ["zip", await editor.engines.writeArchive(workspace) as BlobPart];
  });
}

async function pngOf(picture: HTMLImageElement, { bounds, pngScale }: ShownMap): Promise<Blob> {
  await picture.decode();
  const [width, height] = [bounds.width, bounds.height].map((side) => side * pngScale);
  const canvas = new OffscreenCanvas(Math.ceil(width), Math.ceil(height));
  canvas.getContext("2d")!.drawImage(picture, 0, 0, width, height);
  return canvas.convertToBlob();
}
