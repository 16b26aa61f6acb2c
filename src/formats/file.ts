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
}

/** The file's text: UTF-8, or the UTF-16 that its byte order mark names. The mark is dropped. */
export function textOf(file: InputFile): string {
  try {
    // Fatal, since replacing bad bytes would quietly turn different symbols into one.
    return new TextDecoder(getBOMEncoding(file.bytes) ?? "utf-8", { fatal: true }).decode(
      file.bytes,
    );
  } catch {
    throw new InputError("this file is not UTF-8 text. Save it as UTF-8.", { file: file.path });
  }
}

/** "png" for "Coast.PNG"; "" when there is none. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? "";
}
