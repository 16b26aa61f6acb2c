import { zipSync } from "fflate";

/** Deflate expands at most 1,032 times, so a piece this long inflates to a few megabytes at most. */
export const INFLATE_PIECE_BYTES = 4096;

/** The same files always give the same bytes. */
export function writeZip(files: Record<string, Uint8Array>): Uint8Array {
  // A zip holds local time, so a date made in local time is the same in every zone.
  return zipSync(files, { mtime: "2000-01-01T12:00:00" });
}
