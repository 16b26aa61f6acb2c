import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { PNG } from "pngjs";
import { generateEntry } from "../../src/entry/entry.ts";
import { findProgram } from "./absent.ts";
import { entryOf } from "./entries.ts";

export const popplerIsAbsent = !["pdftoppm", "pdftotext", "pdffonts", "pdfinfo"].every(findProgram);

/** What `publishMap`, `exportMap` and `makeBook` take, from an entry's front matter. */
export function subjectOf(frontMatter: string, files = {}) {
  const entry = entryOf(frontMatter, files);
  return { ...entry, map: generateEntry(entry), sourcePictures: [], fonts: [] };
}

export function decodePng(bytes: Uint8Array) {
  return PNG.sync.read(Buffer.from(bytes));
}

export function colorAt({ width, data }: PNG, x: number, y: number) {
  return `#${data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3)}`;
}

/** The share of pixels that differ plainly, which the smoothing of edges does not. */
export function shareUnlike(a: PNG, b: PNG) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 96)) {
      count++;
    }
  }
  return count / (a.width * a.height);
}

/** A program's output for `input`. It must have no complaint. */
export function pipe(input: Uint8Array | string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, { input, maxBuffer: 1 << 28 });
  assert.deepEqual([status, stderr.toString()], [0, ""]);
  return stdout;
}

export function pageTexts(pdf: Uint8Array) {
  return pipe(pdf, "pdftotext", "-layout", "-", "-").toString().split("\f").slice(0, -1);
}

export function pagePicture(pdf: Uint8Array, page: number, dpi: number) {
  const pages = ["-f", `${page}`, "-l", `${page}`];
  return decodePng(pipe(pdf, "pdftoppm", "-png", "-r", `${dpi}`, ...pages, "-"));
}

/** How many pixels are far from grey, as only a maze's answer is in the ink theme. */
export function colouredPixels({ data }: PNG) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (Math.abs(data[at] - data[at + 1]) > 60) count++;
  return count;
}
