// One Markdown file's whole way through the pipeline. This is what each thread runs.
import { join, posix } from "node:path";
import { setTimeout } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import { isEntry } from "../entry/front-matter.ts";
import { pageOf, parsePage, readSource } from "../entry/page.ts";
import { parseEntry } from "../entry/parse.ts";
import { emptyComments } from "../entry/prose.ts";
import { publicCopy } from "../entry/public-copy.ts";
import { withKey } from "../entry/secret-key.ts";
import { Cache } from "./cache.ts";
import type { Done, Job, Made, Queue, Result } from "./job.ts";
import { defaultUrl, linksIn, MARKDOWN_EXTENSION, resolveLink, withoutComments } from "./links.ts";
import { makeMap } from "./make-map.ts";
import { Reader } from "./reader.ts";

export async function workThrough(
  { jobs, taken }: Queue,
  report: (done: Done) => void,
): Promise<void> {
  for (let index; (index = Atomics.add(taken, 0, 1)) < jobs.length;) {
    report(await make(jobs[index]).then((result) => ({ index, result }), (error) => ({ error })));
    // Only a timer lets Deno hear from the other threads and the bundler between jobs.
    await setTimeout();
  }
}

/** A problem with the user's files comes back as a value, so that a build can report them all. */
async function make(job: Job): Promise<Result> {
  try {
    return await makePage(job);
  } catch (error) {
    const file = join(job.root, job.content, job.source);
    if (error instanceof InputError) {
      return { problem: new InputError(error.problem, { file, ...error.origin }).message };
    }
    console.error(`The build stopped at ${file}.`);
    throw error;
  }
}

async function makePage(job: Job): Promise<Result> {
  const cache = new Cache(job.cacheFolder);
  const reader = new Reader(job);
  const { path, open, bytes } = reader.open(job.source);
  const text = textOf({ path, open, bytes });
  // A draft need not be finished, so only its front matter is read.
  const draft = isDraft(text, path, job), isLeftOut = draft && !job.drafts;
  const findBeside = (name: string): InputFile | undefined =>
    reader.find(posix.join(job.source, "..", name));
  const entry = isEntry(text) && !isLeftOut
    ? withKey(parseEntry(text, path, open), findBeside)
    : undefined;
  const page = entry ?? parsePage(text, path), { tags, date } = page;
  const title = withoutComments(page.title).trim(), body = emptyComments(page.body);
  const description = page.description && withoutComments(page.description).trim();
  const html = isLeftOut ? "" : await renderMarkdown(body);
  const { work = [], ...mapped } = entry
    ? await makeMap({ ...entry, title }, job, cache, reader)
    : {};
  const made: Made = {
    page: { title, description, tags, date, draft, body },
    html,
    fileByLink: {},
    looseLinks: [],
    reads: reader.reads,
    files: {},
    warnings: [],
    steps: [],
    ...mapped,
  };
  addLinkedFiles(made, job.source, cache, reader);
  return { made, work };
}

function isDraft(text: string, file: string, { inherited }: Job): boolean {
  const source = /draft/i.test(text) ? readSource(text, file) : undefined;
  return source?.value.draft === undefined ? inherited.draft ?? false : pageOf(source).draft;
}

async function renderMarkdown(body: string): Promise<string> {
  return body.trim() === "" ? "" : (await import("./markdown.ts")).markdown.render(body);
}

/** A file of the user's is published only if a page links to it, and never if it is hidden. */
function addLinkedFiles(made: Made, source: string, cache: Cache, reader: Reader): void {
  for (const link of linksIn(made.html)) {
    if (Object.hasOwn(made.files, posix.normalize(link))) continue;
    const found = MARKDOWN_EXTENSION.test(link) ? undefined : findLinked(link, source, reader);
    if (found && reader.isHidden(found.path)) {
      made.warnings.push(
        `this page links to ${link}, which is not published, since it lies under a name that ` +
          "starts with _ or a dot. Move or rename it to publish it.",
      );
    } else if (found) {
      Object.assign(made.files, cache.store({ [found.path]: publicCopy(found.file) }));
      made.fileByLink[link] = found.path;
    } else {
      const page = findLinkedPage(link, source, reader);
      if (page) made.fileByLink[link] = page;
      made.looseLinks.push(link);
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
