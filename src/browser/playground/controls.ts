// Every control but the entry's own box, kept in step with the state.
import { playCollapse } from "../animation.ts";
import { find, onClick } from "../dom.ts";
import type { Editor } from "./editor.ts";
import { Fields } from "./fields.ts";
import { FileShelf, startDownloads } from "./files.ts";
import { draftOf } from "./history.ts";
import { MapTools } from "./map-tools.ts";
import { Painter } from "./painter.ts";
import type { Result } from "./result.ts";

export function startControls(editor: Editor, result: Result): void {
  const seedBox = find<HTMLInputElement>("#option-seed");
  const shelf = new FileShelf(editor, result), tools = new MapTools(editor, result);
  const fields = new Fields(editor, shelf);
  const painter = new Painter((sample) => editor.edit({ type: "paint", sample }));

  async function showState(): Promise<void> {
    // Until the state has caught up, it would take back what was just painted or chosen.
    if (!editor.isIdle) return;
    const { state, engines } = editor, draft = await draftOf(state);
    shelf.show(draft);
    const [form, sample] = await Promise.all([engines.form(draft), engines.sample(draft)]);
    if (state !== editor.state || !editor.isIdle) return;
    find<HTMLFieldSetElement>("#options").disabled = form.problem !== undefined;
    if (form.value) {
      const typed = seedBox.value.trim(), isCleared = typed === "" && seedBox.matches(":focus");
      if (!isCleared && typed !== form.value.seed.trim()) seedBox.value = form.value.seed;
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
  onClick(
    "#shuffle",
    () => editor.edit({ type: "seed", seed: `${Math.floor(Math.random() * 1e6)}` }),
  );
  onClick("#collapse", () => {
    result.maker.collapse(result.shown!.draft)
      .then(
        (collapse) => playCollapse(find("#preview"), collapse),
        (error) => editor.report(error),
      );
  });
  startDownloads(editor, result);
  tools.show();
  update();
}
