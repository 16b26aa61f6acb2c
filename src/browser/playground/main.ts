// The playground. The entry's text is its only state: each control edits the text, and everything
// on the page is drawn from it again.
import type { OptionEdit } from "../../core/map.ts";
import { splitFrontMatter } from "../../entry/front-matter.ts";
import { copyOnClick, find, onClick } from "../dom.ts";
import type { Draft } from "../worker/api.ts";
import { startEngines } from "../worker/start.ts";
import { showForm } from "./fields.ts";
import { Painter } from "./painter.ts";
import { Result } from "./result.ts";

const FIRST_SEED = 7;
/** These options name the terrains and cells of one sample or tileset, and would not fit another. */
const GROUND_OPTIONS = "legend subset shape border pins shares connect places routes reach".split(
  " ",
);

/** Browsers refuse much longer addresses. */
const LONGEST_FRAGMENT = 500_000;

interface LinkedEntry {
  text?: string;
  /** The URL of the zip of the files that the entry names. */
  archive?: string;
}

const entryBox = find<HTMLTextAreaElement>("#entry");
const seedBox = find<HTMLInputElement>("#seed");
const picker = find<HTMLInputElement>("#files");
// The controls have a worker of their own, so that they stay quick while a large map is made.
const { engines } = startEngines();
const result = new Result();
const painter = new Painter((sample) => revise((draft) => engines.paint(draft, sample)));
let draft: Draft = { text: "" };
let revisions = Promise.resolve();

entryBox.addEventListener("input", () => show({ text: entryBox.value }));
seedBox.addEventListener("input", () => edit({ option: ["seed"], value: seedBox.value }));
onClick("#shuffle", () => edit({ option: ["seed"], value: Math.floor(Math.random() * 1e6) }));
copyOnClick("#copy", entryBox);
picker.addEventListener("change", () => addFiles(picker.files!));
addEventListener("hashchange", showLinkedEntry);
showLinkedEntry();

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
  const stale = name === "sample" || name === "tileset" ? GROUND_OPTIONS : [];
  edit({ option: ["map", name], value }, ...stale.map((key) => ({ option: ["map", key] })));
}

async function showLinkedEntry(): Promise<void> {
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

/**
 * The address holds the page being remixed in `?from=`, and the entry as it now stands after the #.
 * Anyone can write such a link, so neither is trusted.
 */
async function readAddress(): Promise<LinkedEntry> {
  const remixed = await readRemixedPage().catch((): LinkedEntry => ({}));
  // URLSearchParams forgives a damaged link, where decodeURIComponent would throw.
  const written = new URLSearchParams(`=${location.hash.slice(1)}`).get("")!;
  // Markdown could carry a stranger's script into the site of whoever copies the entry.
  const parts = splitFrontMatter(written);
  const frontMatter = parts.frontMatter.replace(/^\n+|\n+$/g, "");
  const fence = parts.language === "yaml" ? "---" : `---${parts.language}`;
  return frontMatter === "" ? remixed : { ...remixed, text: `${fence}\n${frontMatter}\n---\n` };
}

function writeAddress(text: string): void {
  const fragment = encodeURIComponent(text.toWellFormed());
  history.replaceState(null, "", `#${fragment.length > LONGEST_FRAGMENT ? "" : fragment}`);
}

async function readRemixedPage(): Promise<LinkedEntry> {
  const from = new URLSearchParams(location.search).get("from");
  if (from === null) return {};
  const response = await fetch(from, { mode: "same-origin" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const link = page.querySelector("#archive")?.getAttribute("href");
  return {
    text: page.querySelector("#recipe")?.textContent,
    archive: link ? new URL(link, response.url).href : undefined,
  };
}
