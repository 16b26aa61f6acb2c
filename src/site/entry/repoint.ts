import { isMapping, mappingOf, pairsOf } from "../../formats/values.ts";
import { writeYaml } from "../../formats/yaml/mod.ts";
import { positionOf } from "../../formats/yaml/positions.ts";
import { downloadsShape } from "../../kinds/downloads.ts";
import { viewShape } from "../../kinds/view.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { readSource } from "./page.ts";

/**
 * An entry's text, changed to show a saved map. How it is drawn stays as it was, and the old options
 * stay as comments, so that nothing the author wrote is lost.
 */
export function pointAtSavedMap(markdown: string, file: string, source: string): string {
  const { value, positions } = readSource(markdown, file);
  const lineOf = (key: string): number => positionOf(positions, [key])[0] - 1;
  const frontMatterEnd = splitFrontMatter(markdown).frontMatter.trimEnd().split("\n").length;
  const start = isMapping(value.map) ? lineOf("map") : frontMatterEnd;
  const end = Math.min(
    frontMatterEnd,
    ...Object.keys(value).map(lineOf).filter((it) => it > start),
  );

  const kept = pairsOf(isMapping(value.map) ? value.map : {})
    .filter(([key]) => key in viewShape || key in downloadsShape);
  const map = mappingOf([["kind", "file"], ["source", source], ...kept]);
  const lines = markdown.split(/\r?\n/);
  const before = lines.slice(start, end).map((line) => `# ${line}`.trimEnd());
  const block = [
    ...before.length > 0 ? ["# The map was made with:", ...before] : [],
    ...writeYaml({ map }).trimEnd().split("\n"),
  ];
  return lines.toSpliced(start, end - start, ...block).join(
    markdown.includes("\r\n") ? "\r\n" : "\n",
  );
}
