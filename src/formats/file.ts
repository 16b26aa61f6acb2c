import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { InputError } from "../core/errors.ts";

/** Opens a file by the name that a user wrote, or throws an `InputError` that says why not. */
export type OpenFile = (name: string) => InputFile;

/** A file of the user's. Readers get files only this way, so that the host decides what is in reach. */
export interface InputFile {
  /** As errors should name it. */
  path: string;
  bytes: Uint8Array;
  /** Opens a file that this one names, relative to its folder. */
  open: OpenFile;
  /** Tells the author of something in this file that is left out. */
  warn?(warning: string): void;
  /** For a copy that is bound for another folder: a path that this file holds, as seen from there. */
  relocate?(path: string): string;
}

/** The file's text: UTF-8, or the UTF-16 that its byte order mark names. The mark is dropped. */
export function textOf(file: InputFile): string {
  const encoding = getBOMEncoding(file.bytes) ?? "utf-8";
  try {
    // Fatal, since replacing bad bytes would quietly turn different symbols into one.
    return new TextDecoder(encoding, { fatal: true }).decode(file.bytes);
  } catch {
    throw new InputError("this file is not UTF-8 text. Save it as UTF-8.", { file: file.path });
  }
}

/** "png" for "Coast.PNG"; "" when there is none. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

/** A record of the files that were opened, and of what their readers had to say. */
export class FileLog {
  readonly warnings: Set<string> = new Set();
  readonly bytesByPath: Map<string, Uint8Array> = new Map();
  /** `name` is the one that was first asked for, which may have led here by way of other files. */
  readonly #openings: { name: string; path: string }[] = [];

  /** Opens as `open` does, and records each file and whatever is opened from it. */
  recording(open: OpenFile, through?: string): OpenFile {
    return (opened) => {
      const file = open(opened), name = through ?? opened;
      this.#openings.push({ name, path: file.path });
      this.bytesByPath.set(file.path, file.bytes);
      const warn = (text: string): void => void this.warnings.add(`${file.path}: ${text}`);
      return { ...file, warn, open: this.recording(file.open, name) };
    };
  }

  /** The names that were asked for. */
  names(): string[] {
    return [...new Set(this.#openings.map(({ name }) => name))];
  }

  /** The paths that those names led to, in the order that they were first opened. */
  paths(names: readonly string[] = this.names()): string[] {
    const openings = this.#openings.filter(({ name }) => names.includes(name));
    return [...new Set(openings.map(({ path }) => path))];
  }
}
