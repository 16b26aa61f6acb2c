// Every control but the entry's own box, kept in step with the state.
import { playCollapse } from "../animation.ts";
import { find, onClick, setText } from "../dom.ts";
import type { EntryEditor } from "./editor.ts";
import { OptionFields } from "./fields.ts";
import { AddedFiles, startDownloads } from "./files.ts";
import { workspaceOf } from "./history.ts";
import { MapTools } from "./map-tools.ts";
import { SamplePainter } from "./painter.ts";
import type { Result } from "./result.ts";

export function startControls(editor: EntryEditor, result: Result): void {
  const seedBox = find<HTMLInputElement>("#option-seed");
  const files = new AddedFiles(editor, result), tools = new MapTools(editor, result);
  const fields = new OptionFields(editor, files);
  const painter = new SamplePainter((sample) => editor.edit({ type: "paint", sample }));

  async function showState(): Promise<void> {
    // While edits wait, the state is out of date, and showing it would undo what was just painted.
    if (!editor.isIdle) return;
    const { state, engines } = editor, workspace = await workspaceOf(state);
    files.show(workspace);
    const [form, sample] = await Promise.all([engines.form(workspace), engines.sample(workspace)]);
    if (state !== editor.state || !editor.isIdle) return;
    find<HTMLFieldSetElement>("#options").disabled = form.problem !== undefined;
    if (form.value) {
      const typed = seedBox.value.trim(), isCleared = typed === "" && seedBox.matches(":focus");
      if (!isCleared && typed !== form.value.seed.trim()) setText(seedBox, form.value.seed);
      fields.show(form.value.fields);
    }
    if (state.painting || !sample.problem) painter.show(state.painting ?? sample.value);
  }

  const update = (): void => void showState().catch((error) => editor.report(error));
  for (const type of ["change", "idle"]) editor.addEventListener(type, update);
  result.addEventListener("outcome", () => tools.show());
  seedBox.addEventListener("input", () => {
    if (seedBox.value.trim() !== "") editor.edit({ type: "seed", seed: seedBox.value }, seedBox);
  });
  seedBox.addEventListener("blur", update);
  onClick("#shuffle", () => {
    editor.edit({ type: "seed", seed: `${Math.floor(Math.random() * 1e6)}` });
  });
  onClick("#collapse", () => {
    result.mapWorker.collapse(result.shown!.workspace)
      .then((collapse) => playCollapse(find("#preview"), collapse))
      .catch((error) => editor.report(error));
  });
  startDownloads(editor, result);
  tools.show();
  update();
}
