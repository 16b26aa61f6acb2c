// One Markdown file's whole way through the pipeline. This is what each thread runs.
import { join, posix } from "node:path";
import { setTimeout } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import { isEntry } from "../entry/front-matter.ts";
import { parsePage } from "../entry/page.ts";
import { parseEntry } from "../entry/parse.ts";
import { Cache } from "./cache.ts";
import type { Done, Job, Made, Queue, Result } from "./job.ts";
import { defaultUrl, linksIn, MARKDOWN_EXTENSION, resolveLink } from "./links.ts";
import { makeMap } from "./make-map.ts";
import { Reader } from "./reader.ts";

const FILE_NAME = /\.[a-z]\w*$/i;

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
  const isLeftOut = !job.drafts && text.includes("draft") && parsePage(text, path).draft;
  const entry = isEntry(text) && !isLeftOut ? parseEntry(text, path, open) : undefined;
  const { title, description, tags, date, draft, body } = entry ?? parsePage(text, path);
  const html = isLeftOut ? "" : await renderMarkdown(body);
  const { work = [], ...mapped } = entry ? await makeMap(entry, job, cache, reader) : {};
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

async function renderMarkdown(body: string): Promise<string> {
  return body.trim() === "" ? "" : (await import("./markdown.ts")).markdown.render(body);
}

/** A file of the user's is published only if a page links to it. */
function addLinkedFiles(made: Made, source: string, cache: Cache, reader: Reader): void {
  for (const link of linksIn(made.html)) {
    if (Object.hasOwn(made.files, posix.normalize(link))) continue;
    const found = MARKDOWN_EXTENSION.test(link) ? undefined : findLinked(link, source, reader);
    if (found) {
      Object.assign(made.files, cache.store({ [found.path]: found.bytes }));
      made.fileByLink[link] = found.path;
    } else if (FILE_NAME.test(link)) made.looseLinks.push(link);
  }
}

/** Editors follow a link from the Markdown file, and browsers from the page. */
function findLinked(link: string, source: string, reader: Reader): InputFile | undefined {
  for (const from of [`/${source}`, defaultUrl(source)]) {
    const path = resolveLink(link, from);
    const file = path && reader.find(`.${path}`);
    if (file) return { ...file, path };
  }
}
