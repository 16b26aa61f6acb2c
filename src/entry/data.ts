// Front matter and `_data` files, in the three languages that Lume reads. Each gives what the YAML
// reader gives: scalars as text, mappings in their written order, and the line of every key.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { InputError, type OptionPath } from "../core/errors.ts";
import { mappingOf } from "../formats/values.ts";
import { readYaml, type Yaml } from "../formats/yaml/document.ts";
import { positionKey, type Positions } from "../formats/yaml/positions.ts";

export type Language = "yaml" | "toml" | "json";

/** `isStrict` is as for `readYaml`. */
export function readData(
  language: Language,
  text: string,
  file: string,
  isStrict: (key: string) => boolean,
): Yaml {
  if (language === "toml") return readToml(text, file);
  // All JSON is YAML, but YAML would take a `// comment` for a part of the next key.
  const data = readYaml(text, file, isStrict);
  if (language === "json" && text.trim() !== "") requireJson(text, file);
  return data;
}

function requireJson(text: string, file: string): void {
  try {
    JSON.parse(text);
  } catch (error) {
    const line = Number(/\(line (\d+)/.exec((error as Error).message)?.[1] ?? 1);
    const advice = "Put keys and text in double quotes, with no comment and no last comma.";
    throw new InputError(`this is not valid JSON. ${advice}`, { file, line });
  }
}

/** A table, or an array by its indexes, while it is being filled. */
type Branch = Map<string | number, Branch | string>;

function readToml(text: string, file: string): Yaml {
  const positions: Positions = { [positionKey([])]: [1, 1] };
  const root: Branch = new Map();
  const arrays = new Set<Branch>();

  function put(path: OptionPath, { loc }: AST.TOMLNode, value: Branch | string): void {
    let branch = root;
    for (const [depth, key] of path.entries()) {
      positions[positionKey(path.slice(0, depth + 1))] ??= [loc.start.line, loc.start.column + 1];
      if (typeof key === "number") arrays.add(branch);
      if (!branch.has(key)) branch.set(key, depth === path.length - 1 ? value : new Map());
      branch = branch.get(key) as Branch;
    }
  }

  function visit(
    node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode,
    path: OptionPath,
  ): void {
    if (node.type === "TOMLKeyValue") {
      const keys = node.key.keys.map((key) => key.type === "TOMLBare" ? key.name : key.value);
      positions[positionKey([...path, ...keys])] = [node.loc.start.line, node.loc.start.column + 1];
      visit(node.value, [...path, ...keys]);
    } else if (node.type === "TOMLValue") {
      const typed = "number" in node ? node.number : text.slice(...node.range);
      put(path, node, node.kind === "string" ? node.value : typed);
    } else if (node.type === "TOMLArray") {
      const array: Branch = new Map();
      arrays.add(array);
      put(path, node, array);
      node.elements.forEach((item, index) => visit(item, [...path, index]));
    } else {
      const table = node.type === "TOMLTable" ? node.resolvedKey : path;
      put(table, node, new Map());
      for (const pair of node.body) visit(pair, table);
    }
  }

  function valueOf(branch: Branch | string): unknown {
    if (typeof branch === "string") return branch;
    if (arrays.has(branch)) return [...branch.values()].map(valueOf);
    return mappingOf([...branch].map(([key, item]) => [String(key), valueOf(item)]));
  }

  for (const node of parseToml(text, file).body) visit(node, []);
  return { value: valueOf(root), file, positions, root: [] };
}

function parseToml(text: string, file: string): AST.TOMLTopLevelTable {
  try {
    return parseTOML(text).body[0];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const place = { file, line: error.lineNumber, column: error.column + 1 };
    throw new InputError(`this is not valid TOML (${error.message}).`, place);
  }
}
