import { Buffer } from "node:buffer";
import type { Entry } from "../entry/entry.ts";
import { type Digest, digestOf, digestOfData } from "./digest.ts";

/** What an author wrote that shapes a map, and the map that came of it. */
export interface Fingerprint {
  written: Digest;
  map: Digest;
}

/** Git rewrites line ends on Windows, and that must not make the lock stale. */
export function digestOfWritten(entry: Entry, read: (path: string) => Uint8Array): Digest {
  const files = entry.writtenFiles.map((path) => Buffer.from(read(path)).toString("latin1"));
  return digestOfData(entry.written, files.map((text) => digestOf(text.replaceAll("\r\n", "\n"))));
}
