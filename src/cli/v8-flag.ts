/**
 * Deno must start with this, since no program can set it later. Without it, V8 15.0 now and then
 * gives several objects from one literal the same box for a number, and a seed gets another map.
 * See "The same bytes everywhere" in docs/architecture.md.
 */
export const V8_FLAG = "--v8-flags=--no-maglev-escape-analysis";
