// The playground. The entry's text is its only state: each control edits the text, and everything
// on the page is drawn from it again.
import type { OptionEdit } from "../../core/map.ts";
import { copyOnClick, find, onClick } from "../dom.ts";
import type { Draft } from "../worker/api.ts";
import { startEngines } from "../worker/start.ts";
import { readAddress, writeAddress } from "./address.ts";
import { showForm } from "./fields.ts";
import { Painter } from "./painter.ts";
import { Result } from "./result.ts";

const FIRST_SEED = 7;
/** These speak of the terrains and cells of one sample or tileset, and would not fit another. */
const OF_THE_GROUND = "legend subset shape border pins shares connect places routes reach".split(
  " ",
);

const entryBox = find<HTMLTextAreaElement>("#entry");
const seedBox = find<HTMLInputElement>("#seed");
const picker = find<HTMLInputElement>("#files");
// The controls have a worker of their own, so that they stay quick while a large map is made.
const { engines } = startEngines();
const result = new Result();
const painter = new Painter((sample) => revise((draft) => engines.paint(draft, sample)));
let draft: Draft = { text: "" };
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
  writeAddress(shown.text);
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

function setOption(name: string, value: unknown): void {
  if (name === "kind") {
    // One kind's options mean nothing to another, and a map from a file may have had no seed.
    const seed = { option: ["seed"], value: FIRST_SEED, isDefault: true };
    return edit(seed, { option: ["map"], value: value && { kind: value } });
  }
  const stale = name === "sample" || name === "tileset" ? OF_THE_GROUND : [];
  edit({ option: ["map", name], value }, ...stale.map((key) => ({ option: ["map", key] })));
}

async function showAddressed(): Promise<void> {
  const { text = `---\nseed: ${FIRST_SEED}\n---\n`, archive } = await readAddress();
  show({ text, ...archive && await engines.fetchArchive(archive) });
}

async function addFiles(files: Iterable<File>): Promise<void> {
  const bytesByPath = { ...draft.bytesByPath };
  for (const file of files) {
    bytesByPath[file.name.normalize()] = new Uint8Array(await file.arrayBuffer());
  }
  show({ bytesByPath });
}

entryBox.addEventListener("input", () => show({ text: entryBox.value }));
seedBox.addEventListener("input", () => edit({ option: ["seed"], value: seedBox.value }));
onClick("#shuffle", () => edit({ option: ["seed"], value: Math.floor(Math.random() * 1e6) }));
copyOnClick("#copy", entryBox);
picker.addEventListener("change", () => addFiles(picker.files!));
addEventListener("hashchange", showAddressed);
showAddressed();
