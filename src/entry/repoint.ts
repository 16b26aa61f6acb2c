// Changes an entry's text to show a saved map. Only `map` is touched, and the old options stay, as
// comments or under another key, so that nothing the author wrote is lost.
import { parseTOML } from "toml-eslint-parser";
import {
  isAlias,
  isScalar,
  LineCounter,
  type ParsedNode,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import { flag, isMapping, type Mapping, mappingOf, pairsOf } from "../formats/values.ts";
import { writeYaml } from "../formats/yaml/document.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { readPageText } from "./page.ts";
import { isOutputOption } from "./schema.ts";

/** Holds the old options where they cannot become comments. */
const OLD_KEY = "madeWith";

/** The entry's text, with `savedName` as its source. It is drawn and downloaded as before. */
export function pointAtSavedMap(markdown: string, file: string, savedName: string): string {
  const old = readPageText(markdown, file).value.map;
  const kept = pairsOf(isMapping(old) ? old : {}).filter(([key]) => isOutputOption(key));
  const map = mappingOf([["kind", "file"], ["source", savedName], ...linksOf(old), ...kept]);

  const [, mark, text] = /^(\uFEFF?)(.*)$/s.exec(markdown)!;
  const lineEnd = /\r\n?/.exec(text)?.[0] ?? "\n", lines = text.split(/\r\n?|\n/);
  const { language, frontMatter } = splitFrontMatter(markdown, file);
  (language === "toml" ? repointToml : repointYaml)(lines, frontMatter, map);
  return mark + lines.join(lineEnd);
}

/** A saved map does not hold its places' pages, so the entry goes on naming them. */
function linksOf(old: unknown): [string, unknown][] {
  const places = [isMapping(old) ? old.places : []].flat().filter(isMapping)
    .filter(({ page, secret }) => page !== undefined && !flag().safeParse(secret).data)
    .map(({ was, name = was, page }) => ({ was: name, page }));
  return places.length > 0 ? [["places", places]] : [];
}

/** A table may be spread all over TOML, so its old parts are renamed, and the new one goes last. */
function repointToml(lines: string[], frontMatter: string, map: Mapping): void {
  for (const { key: { keys: [first] } } of parseTOML(frontMatter).body[0].body) {
    if ((first.type === "TOMLBare" ? first.name : first.value) !== "map") continue;
    const { line, column } = first.loc.start, text = lines[line - 1];
    lines[line - 1] = text.slice(0, column) + text.slice(column).replace("map", OLD_KEY);
  }
  lines.splice(frontMatter.split("\n").length - 1, 0, "[map]", ...pairsOf(map).map(tomlPair));
}

function tomlPair([key, value]: [string, unknown]): string {
  return `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${tomlValue(value)}`;
}

function tomlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  return isMapping(value)
    ? `{ ${pairsOf(value).map(tomlPair).join(", ")} }`
    : JSON.stringify(value);
}

/** JSON is YAML too. The lines of `frontMatter` are numbered as the file's `lines` are. */
function repointYaml(lines: string[], frontMatter: string, map: Mapping): void {
  const lineCounter = new LineCounter();
  const source = frontMatter.replaceAll("\u00a0", " ");
  const document = parseDocument(source, { schema: "failsafe", lineCounter });
  const top = document.contents as YAMLMap.Parsed<ParsedNode, ParsedNode | null>;
  const placeOf = (offset: number): [line: number, column: number] => {
    const { line, col } = lineCounter.linePos(offset);
    return [line - 1, col - 1];
  };
  const pair = top.items.find(({ key }) => isScalar(key) && key.value === "map");
  const { key } = pair ?? top.items[0], [line, column] = placeOf(key.range[0]);
  const head = lines[line].slice(0, column), tail = lines[line].slice(column);
  const renamed = pair ? tail.replace("map", OLD_KEY) : tail;
  if (top.flow) {
    const added = `${head}"map": ${JSON.stringify(map)},`;
    lines.splice(
      line,
      1,
      ...head.trim() === "" ? [added, head + renamed] : [`${added} ${renamed}`],
    );
    return;
  }

  const indent = " ".repeat(column);
  const block = writeYaml({ map }).trimEnd().split("\n").map((text) => indent + text);
  if (pair === undefined) {
    const [last] = placeOf(source.slice(0, top.range[1]).trimEnd().length - 1);
    lines.splice(last + 1, 0, ...block);
  } else if (pair.value && holdsAnchor(pair.value)) {
    lines.splice(line, 1, ...block, head + renamed);
  } else {
    const [last] = placeOf(source.slice(0, (pair.value ?? key).range[1]).trimEnd().length - 1);
    const comments = ["The map was made with:", ...lines.slice(line, last + 1)]
      .map((text) => `${indent}# ${text}`.trimEnd());
    lines.splice(line, last + 1 - line, ...block, ...comments);
  }
}

/** The rest of the front matter may refer to an anchor, so it cannot become a comment. */
function holdsAnchor(value: ParsedNode): boolean {
  let holds = false;
  visit(value, { Node: (_, node) => void (holds ||= !isAlias(node) && node.anchor !== undefined) });
  return holds;
}
