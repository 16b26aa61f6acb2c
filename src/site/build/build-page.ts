// One Markdown file's whole way through the build. What goes in and what comes out are plain JSON
// data, free of the page's URL, so that any thread can do it for either host.
import { join, posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import { parseEntry } from "../../entry/entry.ts";
import { isEntry } from "../../entry/front-matter.ts";
import { type Page, pageOf, parsePage, readSource } from "../../entry/page.ts";
import { emptyComments } from "../../entry/prose.ts";
import { publicCopy } from "../../entry/public-copy.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import type { Digest } from "../disk.ts";
import { withKey } from "../read-entry.ts";
import { type Folders, Reader, type Reads } from "../reader.ts";
import { buildMap, type BuiltMap, type MapSettings, type Work } from "./build-map.ts";
import type { Cache, Outcome } from "./cache.ts";
import type { Inherited } from "./folder-data.ts";
import {
  defaultUrl,
  linksIn,
  linksInCss,
  MARKDOWN_EXTENSION,
  resolveLink,
  withoutComments,
} from "./links.ts";

export interface PageJob extends Folders, MapSettings {
  /** The Markdown file, from `content`. */
  source: string;
  inherited: Inherited;
  drafts: boolean;
}

export interface BuiltPage extends Outcome {
  /** The files beside the page by name, and those that it links to by path from "/". */
  files: Record<string, Digest>;
  page: Omit<Page, "file">;
  html: string;
  /** The file in `files`, or the Markdown file, that each link leads to. */
  fileByLink: Record<string, string>;
  /** The links that lead to no file in `files`. The site may yet have what they name. */
  looseLinks: string[];
  map?: BuiltMap;
  warnings: string[];
  reads: Reads;
}

/** A problem with the user's files comes back as a value, so that a build can report them all. */
export type PageResult = { built: BuiltPage; work: Work[] } | { problem: string };

export async function buildPage(job: PageJob, cache: Cache): Promise<PageResult> {
  try {
    return await build(job, cache);
  } catch (error) {
    const file = join(job.root, job.content, job.source);
    if (error instanceof InputError) {
      return { problem: new InputError(error.problem, { file, ...error.origin }).message };
    }
    console.error(`The build stopped at ${file}.`);
    throw error;
  }
}

async function build(job: PageJob, cache: Cache): Promise<PageResult> {
  const reader = new Reader(job);
  const file = reader.open(job.source), text = textOf(file);
  // A draft need not be finished, so only its front matter is read.
  const draft = isDraft(text, file.path, job), isLeftOut = draft && !job.drafts;
  const findBeside = (name: string): InputFile | undefined =>
    reader.find(posix.join(job.source, "..", name));
  const entry = isEntry(text) && !isLeftOut
    ? withKey(parseEntry(text, file.path, file.open), findBeside)
    : undefined;
  const page = entry ?? parsePage(text, file.path), { date } = page;
  const tags = [...new Set(page.tags.map((tag) => withoutComments(tag).trim()))].filter(Boolean);
  const title = withoutComments(page.title).trim(), body = emptyComments(page.body);
  const description = page.description && withoutComments(page.description).trim();
  const { work = [], ...mapped } = entry
    ? await buildMap({ ...entry, title, tags }, job, cache, reader.log)
    : {};
  const built: BuiltPage = {
    page: { title, description, tags, date, draft, body },
    html: isLeftOut ? "" : await renderMarkdown(body),
    fileByLink: {},
    looseLinks: [],
    reads: {},
    files: {},
    warnings: [],
    ...mapped,
  };
  addLinkedFiles(built, job.source, cache, reader);
  return { built: { ...built, reads: reader.reads() }, work };
}

function isDraft(text: string, file: string, { inherited }: PageJob): boolean {
  const source = /draft/i.test(text) ? readSource(text, file) : undefined;
  return source?.value.draft === undefined ? inherited.draft ?? false : pageOf(source).draft;
}

async function renderMarkdown(body: string): Promise<string> {
  return body.trim() === "" ? "" : (await import("./markdown.ts")).markdown.render(body);
}

/** A file of the user's is published only if a page links to it, and never if it is hidden. */
function addLinkedFiles(built: BuiltPage, source: string, cache: Cache, reader: Reader): void {
  const links = new Set(linksIn(built.html));
  for (const link of links) {
    if (Object.hasOwn(built.files, posix.normalize(link))) continue;
    const found = MARKDOWN_EXTENSION.test(link) ? undefined : findLinked(link, source, reader);
    if (found && reader.isHidden(found.path)) {
      built.warnings.push(
        `this page links to ${link}, which is not published, since it lies under a name that ` +
          "starts with _ or a dot. Move or rename it to publish it.",
      );
    } else if (found) {
      Object.assign(built.files, cache.store({ [found.path]: publicCopy(found.file) }));
      built.fileByLink[link] = found.path;
      const css = /\.css$/i.test(link) ? new TextDecoder().decode(found.file.bytes) : "";
      for (const further of linksInCss(css, found.path)) links.add(further);
    } else {
      const page = findLinkedPage(link, source, reader);
      if (page) built.fileByLink[link] = page;
      built.looseLinks.push(link);
    }
  }
}

/** Editors follow a link from the Markdown file, and browsers from the page. */
function pathsOf(link: string, source: string): string[] {
  return [`/${source}`, defaultUrl(source)].flatMap((from) => resolveLink(link, from) ?? []);
}

function findLinked(
  link: string,
  source: string,
  reader: Reader,
): { path: string; file: InputFile } | undefined {
  for (const path of pathsOf(link, source)) {
    const file = reader.find(`.${path}`);
    if (file) return { path, file };
  }
}

/** The Markdown file that `[the coast](coast)` means. One that a browser would find comes first. */
function findLinkedPage(link: string, source: string, reader: Reader): string | undefined {
  if (link.startsWith("/") || /^[./]*$/.test(link) || MARKDOWN_EXTENSION.test(link)) return;
  return pathsOf(link, source).reverse().map((path) => path.replace(/\/$/, ""))
    .flatMap((stem) => [`${stem}.md`, `${stem}.markdown`, `${stem}/index.md`])
    .find((path) => reader.find(`.${path}`));
}
