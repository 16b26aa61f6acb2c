// The playground. The entry's text is its only state: each control edits the text, and everything
// on the page is drawn from it again.
import type { OptionEdit } from "../../kinds/kind.ts";
import { copyOnClick, find, onClick } from "../dom.ts";
import type { Draft } from "../worker/api.ts";
import { startEngines } from "../worker/start.ts";
import { showForm } from "./fields.ts";
import { Painter } from "./painter.ts";
import { Result } from "./result.ts";

const FIRST_ENTRY = "---\nseed: 7\n---\n";

const entryBox = find<HTMLTextAreaElement>("#entry");
const seedBox = find<HTMLInputElement>("#seed");
const picker = find<HTMLInputElement>("#files");
// The controls have a worker of their own, so that they stay quick while a large map is made.
const { engines } = startEngines();
const result = new Result();
const painter = new Painter((sample) => revise((draft) => engines.paint(draft, sample)));
let draft: Draft = { text: "", files: {} };
let revisions = Promise.resolve();

async function show(changes: Partial<Draft>): Promise<void> {
  const shown = draft = { ...draft, ...changes };
  if (entryBox.value !== shown.text) entryBox.value = shown.text;
  result.show(shown);
  // What is wrong with an entry is told beside the picture; the controls wait for a better one.
  const [form, sample] = await Promise.allSettled([engines.form(shown), engines.sample(shown)]);
  if (shown !== draft) return;
  if (form.status === "fulfilled") showForm(form.value, setOption);
  if (sample.status === "fulfilled") painter.show(sample.value);
  history.replaceState(null, "", `#${encodeURIComponent(shown.text)}`);
}

/** Revisions take turns, so that each starts from the text that the last one left. */
function revise(textFrom: (draft: Draft) => Promise<string>): void {
  revisions = revisions.then(async () => {
    show({ text: await textFrom(draft).catch(() => draft.text) });
  });
}

function edit(...edits: OptionEdit[]): void {
  revise((draft) => engines.edit(draft, edits));
}

function setOption(name: string, value: string | undefined): void {
  // One kind's options mean nothing to another, nor one sample's legend to another sample.
  if (name === "kind") edit({ option: ["map"], value: value && { kind: value } });
  else if (name === "sample") edit({ option: ["map", name], value }, { option: ["map", "legend"] });
  else edit({ option: ["map", name], value });
}

function showAddressed(): void {
  // URLSearchParams forgives a damaged link, where decodeURIComponent would throw.
  show({ text: new URLSearchParams(`=${location.hash.slice(1)}`).get("") || FIRST_ENTRY });
}

entryBox.addEventListener("input", () => show({ text: entryBox.value }));
seedBox.addEventListener("input", () => edit({ option: ["seed"], value: seedBox.value }));
onClick("#shuffle", () => edit({ option: ["seed"], value: Math.floor(Math.random() * 1e6) }));
copyOnClick("#copy", () => draft.text);
picker.addEventListener("change", async () => {
  const added = [...picker.files!].map(async (file) => [file.name, await file.bytes()]);
  show({ files: { ...draft.files, ...Object.fromEntries(await Promise.all(added)) } });
});
addEventListener("hashchange", showAddressed);
showAddressed();
