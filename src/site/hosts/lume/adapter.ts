import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { InputError } from "../../../core/errors.ts";
import { isPrivateMap } from "../../../entry/public-copy.ts";
import { LOCK_NAME } from "../../build/lock.ts";
import {
  type BuiltSite,
  Pipeline,
  type PipelineOptions,
  type RunOptions,
} from "../../build/pipeline.ts";
import type { PlanOptions } from "../../build/plan.ts";
import { type Digest, isInside, portablePath, UNREADABLE } from "../../disk.ts";
import { LiveReload } from "../live-reload.ts";
import { isOurs, sourceOf, urlOf } from "./loading.ts";
import { LumePages } from "./pages.ts";
import type { Data, Engine, Page, Site } from "./types.ts";

type AdapterOptions = PlanOptions & Pick<PipelineOptions, "jobs" | "update" | "frozen">;

/** Carries a Lume site through the pipeline, build after build. */
export class Adapter {
  readonly engine: Engine = {
    render: (html, data) => this.#pages!.render(data!.page as Page, String(html)),
    deleteCache: () => {},
    addHelper: () => {},
  };
  readonly #live = new LiveReload();
  readonly #pipeline: Pipeline;
  readonly #badEmbeds: string[] = [];
  #pages?: LumePages;
  #saveLock?: () => string[];
  #bytesByDigest = new Map<Digest, Uint8Array>();

  constructor(private readonly site: Site, private readonly options: AdapterOptions) {
    const root = relative(process.cwd(), site.root()) || ".";
    const content = portablePath(root, site.src());
    const quiet = /^(warn|error|fatal)/i.test(process.env.LUME_LOGS ?? "");
    this.#pipeline = new Pipeline({ ...options, root, content, quiet });
    if (!isSwitchedOn("LUME_LIVE_RELOAD")) return;
    site.options.watcher.ignore.push((path) => path.includes(`/${LOCK_NAME}`));
    site.options.server.middlewares.push(this.#live.handle.bind(this.#live));
  }

  /** Makes the maps of the pages that Lume has loaded, and takes the drafts out of the list. */
  async prepare(pages: Page[]): Promise<void> {
    try {
      const sources = pages.filter(isOurs).map(sourceOf).sort();
      const built = await this.#pipeline.run(sources, this.#runOptions());
      this.#saveLock = this.#pipeline.checkLock(built);
      const files = this.#filesReadBy(built);
      this.#watchFilesOutside(files);
      this.#dropYamlPages(pages, files);
      this.#dropPrivateMaps(pages);
      this.#dropPrivateMaps(this.site.files);
      this.#pages = new LumePages(this.site, built, this.options);
      this.#pages.adopt(pages);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The listings and every file. Files that the last build had are not read again. */
  generate(): Data[] {
    const earlier = this.#bytesByDigest;
    const current = this.#bytesByDigest = new Map<Digest, Uint8Array>();
    try {
      return [...this.#pages!.generate((digest) => {
        const bytes = current.get(digest) ?? earlier.get(digest) ??
          this.#pipeline.cache.load(digest);
        current.set(digest, bytes);
        return bytes;
      })];
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The figure of an entry, for a page or for the page at a URL. */
  embed(entry: string, from: Page | string = "/"): string {
    const url = typeof from === "string" ? from : urlOf(from);
    try {
      return this.#pages!.embed(entry, url);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Lume would only log an error thrown here, and publish the page without its text.
      this.#badEmbeds.push(`the page at ${url} embeds a map, but ${error.problem}`);
      return "";
    }
  }

  /** Called once every page has rendered, and before any is written. */
  requireEmbeds(): void {
    const problems = this.#badEmbeds.splice(0);
    if (problems.length > 0) this.#fail(new InputError(problems.sort().join("\n")));
  }

  finish(kind: "build" | "dry run" | "update"): void {
    const warnings = this.#pages!.warnings();
    if (kind !== "dry run") warnings.push(...this.#saveLock!());
    for (const warning of warnings) console.warn(warning);
    if (kind === "build") this.#pipeline.cache.sweep();
    if (this.#live.hasProblems) this.#live.reload();
  }

  #runOptions(): RunOptions {
    const { location, server } = this.site.options;
    // Until it is told a location, Lume makes one up from its server's.
    const isMadeUp = ["localhost", server.hostname].includes(location.hostname);
    return {
      url: isMadeUp ? undefined : location.href.replace(/\/*$/, "/"),
      drafts: isSwitchedOn("LUME_DRAFTS"),
      hostData: this.options.isGuest ? this.site.source.data.get("/") : undefined,
      folderData: (folder) => this.site.source.data.get(folder),
    };
  }

  /** Stops the build, with the user's problems in open pages and no stack trace. */
  #fail(error: unknown): never {
    if (!(error instanceof InputError)) throw error;
    this.#live.reload(error.message);
    throw Object.assign(new Error(error.message), { stack: `Error: ${error.message}` });
  }

  #filesReadBy({ pageBySource }: BuiltSite): Set<string> {
    const reads = pageBySource.values().flatMap(({ reads }) => Object.entries(reads));
    const found = reads.filter(([, digest]) => digest !== UNREADABLE);
    return new Set(found.map(([path]) => join(this.site.root(), path)));
  }

  /** To Lume every YAML file is a page, even an entry's theme or tileset. */
  #dropYamlPages(pages: Page[], files: ReadonlySet<string>): void {
    for (const page of pages.splice(0)) {
      const path = page.src.entry?.path ?? "";
      if (!/\.ya?ml$/i.test(path) || !files.has(join(this.site.src(), path))) pages.push(page);
    }
  }

  /** `site.add([".json"])` would copy what `keep` has saved, secrets and all. */
  #dropPrivateMaps(files: Pick<Page, "src">[]): void {
    for (const file of files.splice(0)) {
      const path = join(this.#pipeline.contentFolder, file.src.entry?.path ?? "");
      if (/\.json$/i.test(path) && existsSync(path) && isPrivateMap(readFileSync(path))) {
        console.warn(`${path}: warning: this saved map holds secrets, so it is not copied.`);
      } else files.push(file);
    }
  }

  /** Lume watches only its source folder, and entries may name files beside it. */
  #watchFilesOutside(files: ReadonlySet<string>): void {
    const { watcher } = this.site.options;
    const folders = new Set(files.values().map((file) => dirname(file)));
    const outside = folders.values().filter((folder) => !isInside(this.site.src(), folder));
    watcher.include = [...new Set([...watcher.include, ...outside])];
  }
}

/** As Lume reads its environment variables. */
function isSwitchedOn(variable: string): boolean {
  return /^(true|1|on)$/i.test(process.env[variable] ?? "");
}
