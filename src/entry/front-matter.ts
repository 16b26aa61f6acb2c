// Finds a Markdown file's front matter. What is missed here would be printed on the page, drafts
// and secrets included, so settings that lie outside the fences are an error.
import { InputError } from "../core/errors.ts";
import type { Language } from "./data.ts";
import { proseLines } from "./prose.ts";

export interface MarkdownParts {
  language: Language;
  /** With a blank line for each line above it, so that its line numbers are the file's. */
  frontMatter: string;
  body: string;
  /** The line of the file on which the body starts. */
  bodyLine: number;
  isClosed: boolean;
}

interface Fences {
  language: Language;
  opening: RegExp;
  closing: RegExp;
}

/** The fences that Lume reads. */
const FENCES = [
  fences("yaml", "---|---yaml|= yaml =", "---|= yaml ="),
  fences("toml", "\\+\\+\\+|---toml|= toml =", "---|\\+\\+\\+|= toml ="),
  fences("json", "---json|= json =", "---|= json ="),
];

function fences(language: Language, opening: string, closing: string): Fences {
  return {
    language,
    opening: new RegExp(`^\\s*(${opening})[ \\t]*\\n`, "i"),
    closing: new RegExp(`^(${closing})[ \\t]*$\\n?`, "im"),
  };
}

const BARE_SETTINGS = /^\s*seed:/i;
const STARTS_WITH_KEY = /^\s*(#.*\n\s*)*(\{|["']?[\w-]+["']? *[:=])/;

/** To Lume, a file of data is a page that is all front matter. */
const DATA_PAGE = /\.(ya?ml|toml|json)$/i;

export function splitFrontMatter(text: string, file = ""): MarkdownParts {
  const clean = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const none: MarkdownParts = {
    language: "yaml",
    frontMatter: "",
    body: clean,
    bodyLine: 1,
    isClosed: true,
  };
  const extension = DATA_PAGE.exec(file)?.[1].toLowerCase().replace("yml", "yaml");
  if (extension) return { ...none, language: extension as Language, frontMatter: clean, body: "" };
  const fence = FENCES.find(({ opening }) => opening.test(clean));
  // A file that holds only `seed: 7` is an entry, fences or not.
  if (!fence) return BARE_SETTINGS.test(clean) ? { ...none, frontMatter: clean, body: "" } : none;
  const [opening] = fence.opening.exec(clean)!;
  const rest = clean.slice(opening.length);
  const closing = fence.closing.exec(rest);
  const isHorizontalRule = !closing && opening.trim() === "---" && !STARTS_WITH_KEY.test(rest);
  if (isHorizontalRule) return none;
  const frontMatter = opening.replace(/[^\n]/g, "") + rest.slice(0, closing?.index);
  return {
    language: fence.language,
    frontMatter,
    body: closing ? rest.slice(closing.index + closing[0].length) : "",
    bodyLine: frontMatter.split("\n").length + 1,
    isClosed: closing !== null,
  };
}

/** Refuses front matter that has no end, or that lies among the page's text. */
export function requireFenced(parts: MarkdownParts, file: string): void {
  if (!parts.isClosed) {
    const problem = "the front matter never ends. Add a line of --- after it.";
    throw new InputError(problem, { file, line: 1 });
  }
  const [stray] = straySettings(parts.body);
  if (stray === undefined) return;
  throw new InputError(
    "this looks like front matter, but it would be printed on the page. Put it at the very top " +
      "of the file, between two lines of --- (for JSON, the first is ---json). " +
      "To show it on the page, put it in a code block.",
    { file, line: parts.bodyLine + stray.index },
  );
}

/** Lines that can only be settings, and never prose. */
const SURE_SETTING = new RegExp(
  [
    /^ *"?draft"? *[:=] *"?(true|yes|on)"?,? *(#.*)?$/,
    /(^|[{,]) *"?secret"? *[:=] *(true|yes|on) *($|[,}#])/,
    /^(map *[:=] *\{.*[:=]|\[map\] *$)/,
    /(^|[{,])\s*"(seed|map|draft)" *:/,
  ].map(({ source }) => source).join("|"),
  "i",
);
/** These could be prose, unless their paragraph has something like a fence. */
const LIKELY_SETTING = /^ *(seed|map|draft|title) *[:=]/;
const LIKE_A_FENCE = /^\s*([-+=–—]{2,}|[–—]) *(ya?ml|toml|json)?\s*$/i;
const INDENTED_KEY = /^\s+[\w-]+:/;

function straySettings(body: string): { line: string; index: number }[] {
  const lines = proseLines(body);
  const strays = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && lines[end].trim() !== "") end++;
    const hasFence = lines.slice(start, end).some((line) => LIKE_A_FENCE.test(line));
    for (let index = start; index < end; index++) {
      const line = lines[index];
      const opensMap = line.trimEnd() === "map:" && INDENTED_KEY.test(lines[index + 1] ?? "");
      if (opensMap || SURE_SETTING.test(line) || hasFence && LIKELY_SETTING.test(line)) {
        strays.push({ line, index });
      }
    }
  }
  return strays;
}

const TOML_ENTRY_KEY = /^\s*\[*["']?(seed|map)["']? *[=.\]]/im;

/** Whether a Markdown file is meant as a map. It never throws, whatever the file holds. */
export function isEntry(markdown: string, file?: string): boolean {
  const { language, frontMatter, body } = splitFrontMatter(markdown, file);
  if (straySettings(body).some(({ line }) => /\b(seed|map|secret)\b/i.test(line))) return true;
  if (language === "toml") {
    // Below a table's header, a key is that table's.
    const [top, ...tables] = frontMatter.split(/^(?=\s*\[)/m);
    return [top, ...tables.map((table) => table.trimStart().split("\n", 1)[0])]
      .some((text) => TOML_ENTRY_KEY.test(text));
  }
  const indent = /^ *(?=[^\s#])/m.exec(frontMatter)?.[0] ?? "";
  const keyStart = frontMatter.trimStart().startsWith("{") ? "[{,]\\s*" : `^${indent}`;
  return new RegExp(`${keyStart}["']?(seed|map)["']? *:`, "im").test(frontMatter);
}
