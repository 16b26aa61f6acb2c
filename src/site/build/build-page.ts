// One Markdown file's whole way through the build. What goes in and what comes out are plain JSON
// data, free of the page's URL, so that any thread can do it for either host.
import { join, posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import {
  hasMap,
  inherit,
  isGuestMap,
  mergeLayers,
  type PackedLayer,
  type SettingsLayer,
  unpack,
} from "../../entry/cascade.ts";
import { entryOf } from "../../entry/entry.ts";
import { isEntry } from "../../entry/front-matter.ts";
import { type Page, pageOf, type PageText, readPageText } from "../../entry/page.ts";
import { emptyComments } from "../../entry/prose.ts";
import { publicCopy } from "../../entry/public-copy.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import type { Digest } from "../disk.ts";
import { withKey, withOwnKey } from "../read-entry.ts";
import { type Folders, Reader, type Reads } from "../reader.ts";
import { anchorsOf, requirePublicParents } from "./anchors.ts";
import { buildMap, type BuiltMap, type MapSettings, type Work } from "./build-map.ts";
import type { Cache, Outcome } from "./cache.ts";
import type { Anchors } from "./campaign.ts";
import { Cascade } from "./folder-data.ts";
import {
  defaultUrl,
  linksIn,
  linksInCss,
  MARKDOWN_EXTENSION,
  resolveLink,
  withoutComments,
} from "./links.ts";

export interface PageJob extends Folders, MapSettings {
  /** The page's file, from `content`. */
  source: string;
  inherited: PackedLayer;
  drafts: boolean;
  host?: HostPage;
}

/** What Lume knows of a page, besides its file. */
export interface HostPage {
  /** Tells apart the pages that one file gives. Messages and the lock use it. */
  name: string;
  /** False for a program, and for a file that is not in the site's folder. */
  hasText: boolean;
  /** Its settings as Lume loaded them. Its own text, which is read exactly, outranks these. */
  loaded: PackedLayer;
  /** What generators and plugins have changed since, which outranks the text. */
  changed: PackedLayer;
  body: string;
  isGuest: boolean;
}

export interface BuiltPage extends Outcome {
  source: string;
  /** The files beside the page by name, and those that it links to by path from "/". */
  files: Record<string, Digest>;
  page: Omit<Page, "file">;
  html: string;
  /** The file in `files`, or the Markdown file, that each link leads to. */
  fileByLink: Record<string, string>;
  /** The links that lead to no file in `files`. The site may yet have what they name. */
  looseLinks: string[];
  map?: BuiltMap;
  anchors?: Anchors;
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
      const origin = { file, ...error.origin };
      const hasNoLines = job.host?.hasText === false && origin.file === file;
      const place = hasNoLines ? { file: join(job.root, job.content, job.host!.name) } : origin;
      return { problem: new InputError(error.problem, place).message };
    }
    console.error(`The build stopped at ${file}.`);
    throw error;
  }
}

async function build(job: PageJob, cache: Cache): Promise<PageResult> {
  const reader = new Reader(job);
  const inherited = unpack(job.inherited), folder = posix.dirname(job.source);
  const open = reader.openerIn(folder);
  const text = job.host?.hasText === false ? "" : textOf(reader.open(job.source));
  const own = ownSettings(text, job);
  const merged = { ...own, ...inherit(own, inherited) };
  // A draft need not be finished, so its map's options are not checked.
  const draft = merged.value.draft !== undefined && pageOf(merged).draft;
  const isLeftOut = draft && !job.drafts;
  const isMap = job.host?.isGuest ? isGuestMap : hasMap;
  const inheritedBy = (file: string): SettingsLayer => {
    const source = reader.sourceOf(file);
    return posix.dirname(source) === folder ? inherited : new Cascade(reader).inheritedBy(source);
  };
  const written = !isLeftOut && isMap(own.value, inherited.value)
    ? entryOf(own, open, inheritedBy)
    : undefined;
  // This makes the key, which is then read like any file, so that the cache knows of it.
  if (written && job.secrets) withOwnKey(written);
  const entry = written && withKey(written, (name) => reader.find(posix.join(folder, name)));
  if (entry && !job.drafts) requirePublicParents(entry, reader);
  const page = entry ?? pageOf(merged), { date } = page;
  const tags = [...new Set(page.tags.map((tag) => withoutComments(tag).trim()))].filter(Boolean);
  const title = withoutComments(page.title).trim(), body = await shownText(page.body, job);
  const description = page.description && withoutComments(page.description).trim();
  const { work = [], ...mapped } = entry
    ? await buildMap({ ...entry, title, tags }, job, cache, reader.log)
    : {};
  const built: BuiltPage = {
    source: job.source,
    page: { title, description, tags, date, draft, body },
    html: isLeftOut ? "" : MARKDOWN_EXTENSION.test(job.source) ? await renderMarkdown(body) : body,
    fileByLink: {},
    looseLinks: [],
    reads: {},
    files: {},
    warnings: [],
    ...mapped,
  };
  if (entry) built.anchors = anchorsOf(entry, built.map!, reader);
  addLinkedFiles(built, job, cache, reader);
  return { built: { ...built, reads: reader.reads() }, work };
}

/** The page's front matter, with what its host knows of it. */
function ownSettings(text: string, { root, content, source, host }: PageJob): PageText {
  const written = readPageText(text, join(root, content, source));
  if (!host) return written;
  const changed = unpack(host.changed);
  const value = { ...unpack(host.loaded).value, ...written.value };
  // Only Lume can work these out. It then gives the date, if the file is in Git.
  if (/^git /i.test(String(value.date))) delete value.date;
  if (changed.value.tags) delete value.tags;
  return { ...written, ...mergeLayers({ ...written, value }, changed), body: host.body };
}

/** The text without its comments, and with its secrets only for the game master. */
async function shownText(body: string, { secrets }: PageJob): Promise<string> {
  if (body.trim() === "") return body;
  const { withMarkedSecretBlocks, withoutSecretBlocks } = await import("./secret-blocks.ts");
  return (secrets ? withMarkedSecretBlocks : withoutSecretBlocks)(emptyComments(body));
}

async function renderMarkdown(body: string): Promise<string> {
  return body.trim() === "" ? "" : (await import("./markdown.ts")).markdown.render(body);
}

/** A file of the user's is published only if a page links to it, and never if it is hidden. */
function addLinkedFiles(built: BuiltPage, job: PageJob, cache: Cache, reader: Reader): void {
  const { source } = job, links = new Set(linksIn(built.html));
  for (const link of links) {
    if (Object.hasOwn(built.files, posix.normalize(link))) continue;
    const found = MARKDOWN_EXTENSION.test(link) ? undefined : findLinked(link, source, reader);
    if (found && reader.isHidden(found.path)) {
      built.warnings.push(
        `this page links to ${link}, which is not published, since it lies under a name that ` +
          "starts with _ or a dot. Move or rename it to publish it.",
      );
    } else if (found && job.host && isLumePage(found.file)) {
      built.fileByLink[link] = found.path;
      built.looseLinks.push(link);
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

/** A link to it means its page. The file itself may be a draft, or hold secrets. */
function isLumePage(file: InputFile): boolean {
  return /\.(vto|njk|mdx|page\.\w+)$/i.test(file.path) ||
    /\.ya?ml$/i.test(file.path) &&
      (isEntry(textOf(file), file.path) || /^content *:/m.test(textOf(file)));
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
