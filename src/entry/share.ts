// The recipe that a page shows, from which a visitor can make the same map.
import type { OptionPath } from "../core/errors.ts";
import type { OptionEdit } from "../core/map.ts";
import type { FileLog } from "../formats/file.ts";
import { isMapping, type Mapping, mappingOf, pairsOf } from "../formats/values.ts";
import { writeYaml } from "../formats/yaml/document.ts";

export interface SharedRecipe {
  /** Front matter that rebuilds this map elsewhere, with no secret in it. */
  sharedText: string;
  /** The files that `sharedText` still needs, by the names that it gives them. */
  sharedFiles: string[];
  /** The paths of those files and of the files that they name, if the author shares them. */
  archivedPaths: string[];
}

/** A saved map with secrets is shared as the page's own map.json, which the entry never opened. */
const PUBLISHED_MAP = /^(\.\/)?map\.json$/;

/** The recipe as a page shows it. It is written afresh, as the author's comments may be private. */
export function sharedRecipeOf(
  { seed, block, shareFiles }: { seed?: string; block: Mapping; shareFiles: boolean },
  edits: readonly OptionEdit[],
  log: FileLog,
  parents: Record<string, SharedRecipe & { file: string }>,
): SharedRecipe {
  const map = applyEdits(block, [...edits, { option: ["downloads"] }]);
  const texts = new Set(textsIn(map));
  const needed = log.names().filter((name) => texts.has(name));
  const published = [...texts].filter((text) => PUBLISHED_MAP.test(text));
  const parentNames = Object.keys(parents).filter((name) => texts.has(name));
  const parentPaths = parentNames.flatMap((it) => [parents[it].file, ...parents[it].archivedPaths]);
  return {
    // A getter, so that a browser can draw a map without loading the YAML writer.
    get sharedText(): string {
      return `---\n${writeYaml({ seed, map })}---\n`;
    },
    sharedFiles: [...new Set([...needed, ...published, ...parentNames])],
    archivedPaths: shareFiles ? [...log.paths(needed), ...parentPaths] : [],
  };
}

/** An edited copy of `value`; undefined if the edits leave it empty. */
export function applyEdits(value: unknown, edits: readonly OptionEdit[]): unknown {
  if (edits.length === 0) return value;
  const whole = edits.findIndex(({ option }) => option.length === 0);
  if (whole !== -1) {
    const { value: given, isDefault } = edits[whole];
    return applyEdits(isDefault ? value ?? given : given, edits.toSpliced(whole, 1));
  }
  const edited = (item: unknown, step: OptionPath[number]): unknown =>
    applyEdits(
      item,
      edits.filter(({ option }) => option[0] === step)
        .map((edit) => ({ ...edit, option: edit.option.slice(1) })),
    );
  if (typeof edits[0].option[0] === "number") {
    // A list of one item may have been written without its brackets.
    const items = [value].flat().map(edited).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  const written = new Map(isMapping(value) ? pairsOf(value) : []);
  const keys = new Set([...written.keys(), ...edits.map(({ option }) => String(option[0]))]);
  const pairs = [...keys].map((key) => [key, edited(written.get(key), key)] as const)
    .filter(([, item]) => item !== undefined);
  return pairs.length > 0 ? mappingOf(pairs) : undefined;
}

function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isMapping(value) ? pairsOf(value).flatMap(([, item]) => textsIn(item)) : [String(value)];
}
