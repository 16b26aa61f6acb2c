// Changes an entry's options in its text, and keeps its comments, its layout and its Markdown.
import { parseTOML } from "toml-eslint-parser";
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { OptionEdit } from "../../core/map.ts";
import { splitFrontMatter } from "../../entry/front-matter.ts";
import { readPageText } from "../../entry/page.ts";
import { applyEdits } from "../../entry/share.ts";
import { isMapping, type Mapping, pairsOf } from "../../formats/values.ts";
import { readYaml, writeYaml } from "../../formats/yaml/document.ts";
import { FILE } from "./workspace.ts";

/** The options of `edits` start from the top of the front matter. TOML and JSON become YAML. */
export function rewrite(text: string, edits: readonly OptionEdit[]): string {
  const { value: before, body } = readPageText(text, FILE);
  const { language, frontMatter } = splitFrontMatter(text);
  const plain = writeYaml(applyEdits(before, edits) ?? {}), after = valueOf(plain);
  const fresh = parse(plain), written = parse(language === "yaml" ? frontMatter : "");
  const comments = language === "toml"
    ? parseTOML(frontMatter).comments.map(({ value }) => value)
    : commentsIn(written);
  written.contents = merge(written.contents, before, after, fresh.contents!);
  try {
    const merged = withComments(written, comments);
    if (isSame(valueOf(merged), after)) return `---\n${merged}---\n${body}`;
  } catch {
    // An alias has lost its anchor.
  }
  return `---\n${withComments(parse(plain), comments)}---\n${body}`;
}

function parse(yaml: string): Document {
  return parseDocument(yaml, { schema: "failsafe" });
}

function valueOf(yaml: string): unknown {
  return readYaml(yaml, FILE, () => false).value;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A node for the value `after`. It keeps what has not changed of `written`; the rest is `fresh`. */
function merge(written: unknown, before: unknown, after: unknown, fresh: Node): Node {
  if (!isNode(written)) return fresh;
  if (isSame(before, after)) return written;
  if (isMap(written) && isMap(fresh) && isMapping(before)) {
    mergePairs(written, before, after as Mapping, fresh);
  } else if (isSeq(written) && isSeq(fresh) && Array.isArray(before)) {
    mergeItems(written, before, after as unknown[], fresh);
  } else {
    const { comment, commentBefore, spaceBefore } = written;
    return Object.assign(fresh, { comment, commentBefore, spaceBefore });
  }
  // Rows of symbols cannot stand within braces, and a growing list reads better without them.
  if (!fresh.flow) written.flow = false;
  return written;
}

function mergePairs(written: YAMLMap, before: Mapping, after: Mapping, fresh: YAMLMap): void {
  const pairOf = ({ items }: YAMLMap, name: string): Pair | undefined =>
    items.find(({ key }) => isScalar(key) && key.value === name);
  written.items = pairsOf(after).map(([name, value]) => {
    const [old, next] = [pairOf(written, name), pairOf(fresh, name)!];
    return old
      ? new Pair(old.key, merge(old.value, before[name], value, next.value as Node))
      : next;
  });
}

function mergeItems(written: YAMLSeq, before: unknown[], after: unknown[], fresh: YAMLSeq): void {
  const free = new Set(before.keys());
  written.items = after.map((item, index) => {
    const same = [...free].find((old) => isSame(before[old], item));
    const old = same ?? (before.length === after.length && free.has(index) ? index : -1);
    free.delete(old);
    return merge(written.items[old], before[old], item, fresh.items[index] as Node);
  });
}

function commentsIn(document: Document): string[] {
  const comments: (string | null | undefined)[] = [document.commentBefore, document.comment];
  visit(document, { Node: (_, node) => void comments.push(node.commentBefore, node.comment) });
  return comments.flatMap((comment) => comment?.split("\n") ?? []).filter((line) => line !== "");
}

/** The document's text. Those of `comments` whose options have gone are put at its end. */
function withComments(document: Document, comments: readonly string[]): string {
  // The library would set a last comment apart with a blank line.
  document.comment = null;
  const kept = commentsIn(document);
  const lost = comments.filter((line) =>
    !(kept.includes(line) && kept.splice(kept.indexOf(line), 1))
  );
  if (isCollection(document.contents)) document.contents.spaceBefore = false;
  const yaml = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  return yaml + lost.map((line) => `#${line}\n`).join("");
}
