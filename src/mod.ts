/** Wayloom as a library: read an entry, generate its map, and draw it. @module */
export { InputError } from "./core/errors.ts";
export { draw, generate, type Recipe, type WayloomMap } from "./kinds/mod.ts";
export { readEntry } from "./site/entry/disk.ts";
export type { Entry } from "./site/entry/entry.ts";
