// The entries that the manual shows. Tests build them all, and `deno task docs` draws their pictures.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Entry, parseEntry } from "../src/entry/entry.ts";
import { fileOpener } from "../src/site/reader.ts";

export const ROOT: string = dirname(import.meta.dirname!);

/** A YAML block that starts with `---`, and the picture that follows it, if one does. */
const EXAMPLE = /^```yaml\n(---\n[^]*?)^```\n(?:\s*!\[[^\]]*\]\(([^)]+)\))?/gm;

export interface Example {
  /** The page and line, such as "docs/routes.md:12". */
  place: string;
  text: string;
  /** The path of its picture, from the project's folder. */
  picture?: string;
}

export function manualPages(): string[] {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", ...pages.sort().map((name) => `docs/${name}`)];
}

export function examplesOf(page: string): Example[] {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  return [...markdown.matchAll(EXAMPLE)].map(({ 1: text, 2: picture, index }) => ({
    place: `${page}:${markdown.slice(0, index).split("\n").length}`,
    text,
    picture: picture && join(dirname(page), picture),
  }));
}

/** The files that an example names are those of the gallery. */
export function entryOf({ place, text }: Example): Entry {
  return parseEntry(text, place, fileOpener(join(ROOT, "content")));
}
