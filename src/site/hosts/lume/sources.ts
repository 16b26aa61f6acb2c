// Which of Lume's pages are Wayloom's, and what Lume knows of each.
import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import {
  asWritten,
  difference,
  hasMap,
  isGuestMap,
  isSwitchedOff,
  pack,
  settingsIn,
} from "../../../entry/cascade.ts";
import { isEntry, splitFrontMatter } from "../../../entry/front-matter.ts";
import { readPageText, titleFrom } from "../../../entry/page.ts";
import { emptyComments } from "../../../entry/prose.ts";
import { isPrivateMap } from "../../../entry/public-copy.ts";
import { textOf } from "../../../formats/file.ts";
import type { Mapping } from "../../../formats/values.ts";
import type { PageJob } from "../../build/build-page.ts";
import { MARKDOWN_EXTENSION, withoutComments } from "../../build/links.ts";
import { withoutSecretBlocks } from "../../build/secret-blocks.ts";
import { fileOpener } from "../../reader.ts";
import type { Data, LumePage, LumeSite } from "./types.ts";

const PROGRAM = /\.([jt]sx?|jsonc)$/i;
const TEXT_PAGE = /\.(md|markdown|mdx|vto|njk|ya?ml)$/i;

export class Sources {
  /** The files that Lume has looked at since the last build. A scoped update passes over some. */
  #visited = new Set<string>();
  /** Each file's settings as Lume loaded them, before any plugin changed them. */
  readonly #loaded = new WeakMap<object, Mapping>();

  constructor(
    private readonly site: LumeSite,
    readonly folder: string,
    readonly isGuest: boolean,
  ) {}

  /** A filter for `site.ignore` that ignores nothing. */
  visit(path: string): false {
    this.#visited.add(path);
    return false;
  }

  /** Removes what is private before other plugins can read it, and notes each page's settings. */
  load(pages: LumePage[]): { visited: Set<string>; warnings: string[] } {
    const visited = this.#visited;
    this.#visited = new Set();
    for (const page of pages.filter(({ src }) => src.entry)) {
      const { src: { entry, ext }, data } = page;
      if (typeof data.content !== "function" && this.isOurs(page)) {
        // Lume misses front matter that follows a blank line, and would print it.
        const text = MARKDOWN_EXTENSION.test(ext) && this.#textOf(entry!.path);
        if (text) data.content = splitFrontMatter(text).body;
        this.#clean(page);
      } else if (typeof data.content === "string" && MARKDOWN_EXTENSION.test(ext)) {
        // A campaign's notes lie on the site's own pages too.
        data.content = withoutSecretBlocks(data.content);
      }
      this.#loaded.set(entry!, settingsIn(data));
    }
    const kept = new Set([...pages, ...this.site.files].map(({ src }) => src.entry?.path ?? ""));
    const warnings = [...visited.difference(kept)].flatMap((path) => this.#checkLeftOut(path));
    // `site.add([".json"])` would copy what `keep` has saved, secrets and all.
    for (const files of [pages, this.site.files]) {
      for (const { src } of drop(files, (file) => this.#isPrivateMap(file))) {
        const file = join(this.folder, src.entry!.path);
        warnings.push(`${file}: warning: this saved map holds secrets, so it is not copied.`);
      }
    }
    return { visited: visited.union(kept), warnings };
  }

  isOurs({ src, data, isHTML }: LumePage): boolean {
    const above = settingsIn(this.folderData({ src }));
    const isMap = (this.isGuest ? isGuestMap : hasMap)(difference(settingsIn(data), above), above);
    const isMarkdown = MARKDOWN_EXTENSION.test(src.ext);
    return isHTML && (isMap || isMarkdown && (!this.isGuest || isEntry(`${data.content}`)));
  }

  /** A page as the pipeline takes it. It `isOneOfMany` if its file gives one for each language. */
  describe(page: LumePage, isOneOfMany: boolean): Required<Pick<PageJob, "source" | "host">> {
    this.#clean(page);
    const { src: { entry }, data } = page, source = entry?.path.slice(1) ?? "site.page";
    const now = settingsIn(data), loaded = entry && this.#loaded.get(entry) || now;
    const above = {
      ...settingsIn(this.folderData(page)),
      title: undefined,
      description: undefined,
    };
    const info = entry?.getInfo();
    // An undated page gets its file's date or the present, which differ from build to build.
    const isDated = info
      ? Number(data.date) !== Number(info.birthtime ?? info.mtime)
      : data.date < performance.timeOrigin;
    const date = isDated ? asWritten(data.date) : undefined;
    const host = {
      name: isOneOfMany || isGenerated(page) ? `${source}#${urlOf(page)}` : source,
      hasText: this.#hasText(source),
      loaded: pack({ value: difference(loaded, above), positions: {} }),
      changed: pack({ value: { ...difference(now, loaded), date }, positions: {} }),
      body: typeof data.content === "string" ? data.content : "",
      isGuest: this.isGuest,
    };
    return { source, host };
  }

  /** Whether the page names a layout itself, and does not only inherit one from `_data`. */
  hasOwnLayout({ src, data: { layout } }: LumePage): boolean {
    const { frontMatter } = splitFrontMatter(this.#textOf(src.entry?.path ?? ""), src.ext);
    return layout && (layout !== this.folderData({ src }).layout || /^layout\b/m.test(frontMatter));
  }

  folderData({ src }: Pick<LumePage, "src">): Data {
    return this.site.search.data(posix.dirname(src.entry?.path ?? "/")) ?? {};
  }

  /** Lume only logs a file that it cannot read. For an entry, this throws with the line, or warns. */
  #checkLeftOut(path: string): string[] {
    const file = join(this.folder, path), above = this.site.search.data(posix.dirname(path));
    if (!TEXT_PAGE.test(path) || !this.#hasText(path) || above?.draft || above?.url) return [];
    const text = readFileSync(file, "utf8");
    const isOurs = isEntry(text, path) || !this.isGuest && MARKDOWN_EXTENSION.test(path);
    if (!isOurs || /^draft: true/m.test(text)) return [];
    const { draft = "false", url } = readPageText(text, file).value;
    const advice = draft === "false" ? "Does it load this format?" : "Write `draft: false`.";
    return isSwitchedOff(draft) && !url ? [`${file}: warning: Lume left it out. ${advice}`] : [];
  }

  /** Gives a page a title, and cuts its comments and secrets before a feed or a search reads them. */
  #clean({ src, data }: LumePage): void {
    // The basename is the file's name less any date, or all that a generated page has.
    const isNamed = data.basename && (isGenerated({ src }) || src.path.endsWith(data.basename));
    const file = isNamed ? `${data.basename}.md` : this.folder + src.path + src.ext;
    data.title ??= titleFrom(file);
    data.content ??= "";
    if (typeof data.content === "string") {
      data.content = withoutSecretBlocks(emptyComments(data.content));
    }
    const clean = (text: unknown): string => withoutComments(`${text}`).trim();
    for (const key of ["title", "description", "tags"].filter((key) => /<!--/.test(data[key]))) {
      data[key] = Array.isArray(data[key]) ? data[key].map(clean) : clean(data[key]);
    }
  }

  #isPrivateMap({ src: { entry } }: Pick<LumePage, "src">): boolean {
    const isJson = entry !== undefined && /\.json$/i.test(entry.path) && this.#hasText(entry.path);
    return isJson && isPrivateMap(readFileSync(join(this.folder, entry.path)));
  }

  #hasText(path: string): boolean {
    const stats = statSync(join(this.folder, path), { throwIfNoEntry: false });
    return !PROGRAM.test(path) && stats?.isFile() === true;
  }

  #textOf(path: string): string {
    return this.#hasText(path) ? textOf(fileOpener(this.folder)(`./${path}`)) : "";
  }
}

function isGenerated({ src }: Pick<LumePage, "src">): boolean {
  return !src.entry || src.path.endsWith("]");
}

/** Removes items from one of Lume's own lists, and gives those that it removed. */
export function drop<Item>(items: Item[], isUnwanted: (item: Item) => boolean): Item[] {
  const dropped: Item[] = [];
  for (const item of items.splice(0)) (isUnwanted(item) ? dropped : items).push(item);
  return dropped;
}

/** Lume encodes some of its URLs and not others; this one is never encoded. */
export function urlOf({ outputPath }: Pick<LumePage, "outputPath">): string {
  return outputPath.replace(/\/index\.html$/, "/");
}
