// YAML that loses nothing: every scalar is its source text, mappings remember their order, and
// whatever YAML would quietly drop or join is an error.
import {
  type Alias,
  Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type ParsedNode,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { InputError, type OptionPath } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import { isMapping, type Mapping, mappingOf, nameInMessage, pairsOf } from "../values.ts";
import { findLostComment } from "./lost-comments.ts";
import {
  FIRST_ROW,
  type Locator,
  type Position,
  positionKey,
  type Positions,
} from "./positions.ts";

export interface Yaml extends Locator {
  /** Text, lists and mappings; undefined for an empty document. */
  value: unknown;
}

/** Text copied from a web page may be indented with no-break spaces. */
const PASTED_SPACES = /^ *\u00a0[ \u00a0]*|(?<=[:,-])\u00a0/gm;
/** `date: #2026-01-01` is a value commented out, but after these keys a # starts a hashtag. */
const TAKES_HASHTAGS = /^(title|tags)$/;
const BRACES_HINT = "Put a space after each colon, and text that holds a comma in quotes.";
const QUOTE_HINT = "A key or value that starts with a symbol needs quotes, and indents are spaces.";

/** `isStrict` picks the top-level keys under which an empty or folded value is an error. */
export function readYaml(
  text: string,
  file: string,
  isStrict: (key: string) => boolean = () => true,
): Yaml {
  const source = text.replace(/\r\n?/g, "\n").replace(PASTED_SPACES, (it) => " ".repeat(it.length));
  const reader = new YamlReader(source, file, isStrict);
  return { value: reader.readDocument(), file, positions: reader.positions, root: [] };
}

class YamlReader {
  readonly positions: Positions = { [positionKey([])]: [1, 1] };
  readonly #lines = new LineCounter();
  readonly #document: Document.Parsed;
  #aliasesUsed = 0;

  constructor(
    readonly source: string,
    readonly file: string,
    readonly isStrict: (key: string) => boolean,
  ) {
    this.#document = parseDocument(source, {
      schema: "failsafe",
      lineCounter: this.#lines,
      prettyErrors: false,
      // The library's own search for repeated keys is quadratic.
      uniqueKeys: false,
    });
  }

  readDocument(): unknown {
    // Looked for first, since a bracket lost in a comment also causes a syntax error that says less.
    const lost = this.source.includes("#") && findLostComment(this.source);
    if (lost) this.#fail(lost.offset, lost.problem);
    const [error] = this.#document.errors;
    if (error) this.#fail(error.pos[0], explain(error));
    const { contents } = this.#document;
    return contents === null || isEmpty(contents) ? undefined : this.#read(contents, []);
  }

  #read(node: ParsedNode, path: OptionPath): unknown {
    if (isAlias(node)) return this.#read(this.#follow(node), path);
    if (node.tag?.startsWith("!")) {
      this.#fail(node.range[0], `YAML takes ${node.tag} for a tag. Put the text in quotes.`);
    }
    if (node.anchor !== undefined && !/^[\p{L}\p{N}_]/u.test(node.anchor)) {
      this.#fail(
        node.range[0],
        `YAML takes &${node.anchor} for an anchor. Put the text in quotes.`,
      );
    }
    if (isMap(node)) return this.#readMapping(node, path);
    if (!isSeq(node)) return this.#readScalar(node, path);
    return node.items.map((item, index) => {
      this.positions[positionKey([...path, index])] = this.#positionAt(item.range[0]);
      return this.#read(item, [...path, index]);
    });
  }

  #readMapping(node: YAMLMap.Parsed, path: OptionPath): Mapping {
    const merged: [string, unknown][] = [];
    const own = new Map<string, unknown>();
    for (const { key, value } of node.items) {
      const offset = key?.range[0] ?? node.range[0];
      if (!isScalar(key) || isEmpty(key)) this.#fail(offset, `this key is not text. ${QUOTE_HINT}`);
      const name = String(key.value);
      if (own.has(name)) this.#fail(offset, `"${name}" is written twice. Keep one.`);
      if (value === null) this.#fail(offset, `"${name}" has no value. ${BRACES_HINT}`);
      if (name === "<<" && key.type === "PLAIN" && !isScalar(value)) {
        const sources = [this.#read(value, path)].flat().reverse();
        if (!sources.every(isMapping)) this.#fail(offset, "<< can only merge mappings.");
        merged.push(...sources.flatMap(pairsOf));
      } else {
        this.positions[positionKey([...path, name])] = this.#positionAt(offset);
        own.set(name, this.#read(value, [...path, name]));
      }
    }
    return mappingOf(new Map([...merged, ...own]));
  }

  #readScalar(node: Scalar.Parsed, path: OptionPath): string | undefined {
    const [start, end] = node.range;
    const isStrict = path.length > 0 && this.isStrict(String(path[0]));
    if (isEmpty(node)) {
      const rest = this.source.slice(start);
      const isHashtag = TAKES_HASHTAGS.test(String(path[0])) && /^ *#[^\s#]/.test(rest);
      if (!isStrict && !isHashtag) return undefined;
      const hint = /^\s*#/.test(rest)
        ? "YAML takes what follows a # for a comment: put a value in quotes, and rows under a |."
        : "Give it one, or remove it.";
      this.#fail(start, `${nameInMessage(path)} has an empty value. ${hint}`);
    }
    if (node.type === "BLOCK_LITERAL") {
      const indent = /\n+( *)/.exec(this.source.slice(start, end))?.[1].length ?? 0;
      const [line] = this.#positionAt(start);
      this.positions[positionKey([...path, FIRST_ROW])] = [line + 1, indent + 1];
    } else if (isStrict && /[^\\]\n/.test(this.source.slice(start, end))) {
      const advice = "Put rows under a |, and other text on one line.";
      this.#fail(start, `YAML would fold the lines of ${nameInMessage(path)} into one. ${advice}`);
    }
    return String(node.value);
  }

  #follow(alias: Alias.Parsed): ParsedNode {
    if (++this.#aliasesUsed > LIMITS.yamlAliases) {
      const most = formatNumber(LIMITS.yamlAliases);
      this.#fail(alias.range[0], `aliases are used more than ${most} times, which is the limit.`);
    }
    return alias.resolve(this.#document) as ParsedNode | undefined ??
      this.#fail(alias.range[0], `YAML takes *${alias.source} for an alias. Put it in quotes.`);
  }

  #positionAt(offset: number): Position {
    const { line, col } = this.#lines.linePos(offset);
    return [line, col];
  }

  #fail(offset: number, problem: string): never {
    const [line, column] = this.#positionAt(offset);
    throw new InputError(problem, { file: this.file, line, column });
  }
}

function isEmpty(node: ParsedNode): boolean {
  return isScalar(node) && node.type === "PLAIN" && node.source === "";
}

function explain({ code, message }: YAMLError): string {
  const hint = code === "BLOCK_AS_IMPLICIT_KEY"
    ? 'Put a value that holds ": " in quotes, and check the indents.'
    : QUOTE_HINT;
  return `this is not valid YAML (${message}).\n${hint}`;
}

const WORDS = /^[\p{L}\p{N}][\p{L}\p{N} .\/%×-]*$/u;

/** Writes data as an author would, so that `readYaml` gives back the same text in the same order. */
export function writeYaml(value: unknown): string {
  const document = new Document(asText(value), {
    schema: "failsafe",
    aliasDuplicateObjects: false,
  });
  visit(document, {
    Scalar(_, scalar): void {
      const text = String(scalar.value);
      if (text.includes("\n")) scalar.type = "BLOCK_LITERAL";
      else if (!WORDS.test(text)) scalar.type = "QUOTE_DOUBLE";
    },
    Collection(_, collection, ancestors): void {
      const depth = ancestors.filter(isCollection).length;
      const isLeaf = collection.items.every(isScalar);
      collection.flow = (depth > 2 || isLeaf) && !JSON.stringify(collection).includes("\\n");
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (!isMapping(value)) return String(value);
  const pairs = pairsOf(value).filter(([, item]) => item !== undefined);
  return new Map(pairs.map(([key, item]) => [key, asText(item)]));
}
