import { isMapping, type Mapping, mappingOf, pairsOf } from "../../formats/values.ts";
import { writeYaml } from "../../formats/yaml/mod.ts";
import { positionKey } from "../../formats/yaml/positions.ts";
import { downloadsShape } from "../../entry/downloads.ts";
import { viewShape } from "../../entry/view.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { readSource, type Source } from "./page.ts";

const ALIAS = /[\s[,]\*[\p{L}\p{N}_]/u;
const DOCUMENT_END = /^\.\.\.\s*$/m;

/** Lines of the file, from 0, and what is to stand in their place. */
interface Replacement {
  start: number;
  end: number;
  value: Mapping;
}

/**
 * An entry's text, changed to show a saved map. How it is drawn stays as it was, and the old options
 * stay as comments, so that nothing the author wrote is lost.
 */
export function pointAtSavedMap(markdown: string, file: string, savedName: string): string {
  const source = readSource(markdown, file), old = source.value.map;
  const kept = pairsOf(isMapping(old) ? old : {})
    .filter(([key]) => key in viewShape || key in downloadsShape);
  const map = mappingOf([["kind", "file"], ["source", savedName], ...kept]);
  const { start, end, value } = replacementOf(source, splitFrontMatter(markdown).frontMatter, map);

  const [, mark, text] = /^(\uFEFF?)(.*)$/s.exec(markdown)!;
  const lineEnd = /\r\n?/.exec(text)?.[0] ?? "\n", lines = text.split(/\r\n?|\n/);
  const before = lines.slice(start, end).map((line) => `# ${line}`.trimEnd());
  const block = [
    ...writeYaml(value).trimEnd().split("\n"),
    ...before.length > 0 ? ["# The map was made with:", ...before] : [],
  ];
  return mark + lines.toSpliced(start, end - start, ...block).join(lineEnd);
}

/** The `map` block alone, unless braces, indents or aliases tie it to the rest of the front matter. */
function replacementOf({ value, positions }: Source, text: string, map: Mapping): Replacement {
  const keys = Object.keys(value);
  const last = text.split(DOCUMENT_END)[0].trimEnd().split("\n").length;
  if (ALIAS.test(text) || keys.some((key) => positions[positionKey([key])]?.[1] !== 1)) {
    const start = text.split("\n").findIndex((line) => line.trim() !== "");
    return { start, end: last, value: mappingOf([...pairsOf(value), ["map", map]]) };
  }
  const lineOf = (key: string): number => positions[positionKey([key])][0] - 1;
  const start = keys.includes("map") ? lineOf("map") : last;
  const end = Math.min(last, ...keys.map(lineOf).filter((line) => line > start));
  return { start, end, value: { map } };
}
