// Searches all that a site publishes, as a curious visitor could.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { findProgram } from "./absent.ts";
import { snapshot } from "./sites.ts";

export const pdftotext = findProgram("pdftotext");

/** The text of each file and of everything packed in it, by a name such as "a.zip > b.yml". */
export function publishedTexts(folder: string) {
  const paths = Object.keys(snapshot(folder));
  return new Map(paths.flatMap((path) => textsOf(path, readFileSync(join(folder, path)))));
}

/** The names of the texts that hold `marker`, in any letter case, or that are named after it. */
export function findMarker(texts: Map<string, string>, marker: string) {
  const pattern = new RegExp(marker, "i");
  return [...texts].filter((pair) => pair.some((it) => pattern.test(it))).map(([name]) => name);
}

function textsOf(name: string, bytes: Uint8Array): [string, string][] {
  const text = latin1(bytes);
  const texts: [string, string][] = [[name, text.replaceAll("\0", "")]];
  if (text.startsWith("PK\x03\x04")) {
    const files = Object.entries(unzipSync(bytes));
    texts.push(...files.flatMap(([path, bytes]) => textsOf(`${name} > ${path}`, bytes)));
  }
  if (text.startsWith("%PDF")) {
    texts.push([`${name} > streams`, streamsOf(text)]);
    const words = pdftotext && execFileSync(pdftotext, ["-", "-"], { input: bytes }).toString();
    if (words) texts.push([`${name} > text`, words.replace(/\s/g, "")]);
  }
  return texts;
}

/** A PDF's objects, inflated, with their hexadecimal UTF-16 strings spelt out. */
function streamsOf(pdf: string) {
  const streams = [...pdf.matchAll(/>>\s*stream\r?\n(x.*?)endstream/gs)]
    .map(([, stream]) => latin1(inflateSync(Buffer.from(stream, "latin1"))));
  return [pdf, ...streams].join("\n")
    .replace(/<([\da-f]+)>/gi, (_, digits) => latin1(Buffer.from(digits, "hex")))
    .replaceAll("\0", "");
}

function latin1(bytes: Uint8Array) {
  return Buffer.from(bytes).toString("latin1");
}
