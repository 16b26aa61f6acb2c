/** Wayloom as a library: read an entry, generate its map, and draw or export it. @module */
export * from "./engines.ts";
export { draw, generate, type Recipe, type WayloomMap } from "./kinds/mod.ts";
export { exportMap } from "./output/export.ts";
export { readEntry } from "./site/entry/disk.ts";
export type { Entry } from "./site/entry/entry.ts";
