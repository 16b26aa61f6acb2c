/** Wayloom as a library: read an entry, generate its map, and draw or export it. @module */
export * from "./engines.ts";
export { makeContactSheet } from "./output/contact-sheet.ts";
export { exportMap, type ExportSettings } from "./output/export.ts";
export { type BookSettings, makeBook } from "./output/book/mod.ts";
export { publishMap } from "./output/publish.ts";
export { readEntry } from "./site/read-entry.ts";
export type { Entry } from "./entry/entry.ts";
