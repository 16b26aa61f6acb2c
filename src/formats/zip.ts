import { zipSync } from "fflate";

/** The same files always give the same bytes. */
export function writeZip(files: Record<string, Uint8Array>): Uint8Array {
  // A zip holds local time, so a date made in local time is the same in every zone.
  return zipSync(files, { mtime: "2000-01-01T12:00:00" });
}
