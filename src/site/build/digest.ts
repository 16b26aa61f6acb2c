import { hash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The first 128 bits of a SHA-256, in hexadecimal. */
export type Digest = string;

/** Of a file that is missing or cannot be read. */
export const UNREADABLE: Digest = "";

export function isDigest(text: string): boolean {
  return /^[0-9a-f]{32}$/.test(text);
}

export function digestOf(content: string | Uint8Array): Digest {
  return hash("sha256", content).slice(0, 32);
}

/** One digest for several pieces of JSON data. */
export function digestOfData(...data: unknown[]): Digest {
  return digestOf(JSON.stringify(data));
}

export function digestOfFile(path: string): Digest {
  try {
    return digestOf(readFileSync(path));
  } catch {
    return UNREADABLE;
  }
}
