import assert from "node:assert/strict";
import { InputError } from "../../src/core/errors.ts";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { pageOf, readPageText } from "../../src/entry/page.ts";

/** Opens files from an object of names and contents. */
export function openerOf(files) {
  const open = (path) => {
    if (!(path in files)) throw new InputError(`cannot read ${path}: there is no such file.`);
    const content = files[path];
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    return { path, bytes, open };
  };
  return open;
}

/** The entry a.md with this front matter, whose first line is therefore line 2. */
export function entryOf(frontMatter, files = {}) {
  return parseEntry(`---\n${frontMatter}\n---\n`, "a.md", openerOf(files));
}

export function mapOf(frontMatter, files = {}, options = {}) {
  return generateEntry(entryOf(frontMatter, files), options);
}

export function assertRefused(frontMatter, message, files = {}) {
  assert.throws(() => mapOf(frontMatter, files), { name: "InputError", message });
}

/** Reads Markdown as an ordinary page. */
export function parsePage(markdown, file) {
  return pageOf(readPageText(markdown, file));
}
