// Runs the pipeline within Lume's build. The public methods stand in the order that Lume calls them.
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { InputError } from "../../../core/errors.ts";
import {
  type BuiltSite,
  describeWork,
  type PageSource,
  Pipeline,
  type PipelineOptions,
} from "../../build/pipeline.ts";
import { Plan, type PlanOptions } from "../../build/plan.ts";
import { type Digest, isInside, LOCK_NAME, portablePath } from "../../disk.ts";
import { withGallery } from "../../pages/indexes.ts";
import { LiveReload } from "../live-reload.ts";
import { LumeFolder } from "../manifest.ts";
import { LumePages } from "./pages.ts";
import { drop, Sources, urlOf } from "./sources.ts";
import type { Data, LumePage, LumeSite } from "./types.ts";

type AdapterOptions = PlanOptions & Pick<PipelineOptions, "jobs" | "update" | "frozen">;

const PREFIX = "[wayloom plugin] ";

export class Adapter {
  readonly sources: Sources;
  pages!: LumePages;
  log: Pick<Console, "info" | "warn"> = console;
  readonly #live = new LiveReload();
  readonly #pipeline: Pipeline;
  readonly #destination: LumeFolder;
  /** Wayloom's pages, by their names in the pipeline. They last from one build to the next. */
  readonly #entries = new Map<string, { page: LumePage; source: PageSource }>();
  #built?: BuiltSite;
  #loadedPages: LumePage[] = [];
  #addedFiles: LumePage[] = [];
  #bytesByDigest = new Map<Digest, Uint8Array>();
  #badEmbeds: string[] = [];
  #saveLock = (): string[] => [];

  constructor(private readonly site: LumeSite, private readonly options: AdapterOptions) {
    const root = relative(process.cwd(), site.root()) || ".";
    const content = portablePath(root, site.src());
    const log = (line: string): void => this.log.info(PREFIX + line);
    this.#pipeline = new Pipeline({ ...options, root, content, log });
    this.sources = new Sources(site, this.#pipeline.contentFolder, options.isGuest!);
    this.#destination = new LumeFolder(site.dest(), options.isGuest ? "wayloom" : "");
    if (!isSwitchedOn("LUME_LIVE_RELOAD")) return;
    site.options.watcher.ignore.push((path) => path.includes(`/${LOCK_NAME}`));
    site.options.server.middlewares.push(this.#live.handle.bind(this.#live));
  }

  /** Runs a step of the build. An `InputError` shows in open pages, and has no stack trace. */
  async reporting(step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#live.reload(error.message);
      throw Object.assign(new Error(error.message), { stack: `Error: ${error.message}` });
    }
  }

  beforeRender(pages: LumePage[]): void {
    const { site, sources } = this;
    this.pages = new LumePages(site, sources);
    [this.#built, this.#loadedPages, this.#badEmbeds] = [undefined, pages, []];
    const { visited, warnings } = sources.load(pages);
    this.#warn(warnings);
    // An entry that a scoped update has passed over stays as it was.
    for (const [name, { page: { src: { entry } } }] of this.#entries) {
      if (!entry || visited.has(entry.path) || !site.fs.entries.has(entry.path)) {
        this.#entries.delete(name);
      }
    }
  }

  /** Makes the maps among some pages. Lume calls it for each `renderOrder`, and for generators. */
  async makeMaps(pages: LumePage[]): Promise<void> {
    const { site, sources } = this;
    const ours = pages.filter((page) => !this.pages.claimListing(page) && sources.isOurs(page));
    const nameByPage = new Map<LumePage, string>();
    for (const siblings of Map.groupBy(ours, ({ src }) => src.entry).values()) {
      for (const page of siblings) {
        const source = sources.describe(page, siblings.length > 1);
        this.#entries.set(source.host.name, { page, source });
        nameByPage.set(page, source.host.name);
      }
    }
    if (ours.length > 0 || !this.#built) await this.#runPipeline();
    const { pageBySource, leftOut, reads } = this.#built!;
    for (const [page, name] of nameByPage) if (pageBySource.has(name)) this.pages.claim(page, name);
    drop(pages, (page) => {
      // Lume would publish a draft that a generator yields.
      if (nameByPage.has(page)) return leftOut.has(nameByPage.get(page)!);
      // To Lume every YAML file is a page, even an entry's theme or tileset.
      if (!/^\.ya?ml$/i.test(page.src.ext) || page.data.content) return false;
      const path = portablePath(site.root(), site.src() + page.src.entry?.path);
      return reads.some((read) => read[path]);
    });
  }

  /** Errors wait for `afterRender`: Lume would only log one here, and publish an empty page. */
  embed(entry: string, from: string): string {
    const url = urlOf({ outputPath: from });
    try {
      return this.pages.rooted(this.pages.plan.embed(entry, url), url);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#badEmbeds.push(`the page at ${url} embeds a map, but ${error.problem}`);
      return "";
    }
  }

  listings(): Data[] {
    return this.#isIdle ? [] : this.pages.generate(this.#paths());
  }

  async afterRender(): Promise<void> {
    if (this.#badEmbeds.length > 0) throw new InputError(this.#badEmbeds.sort().join("\n"));
    this.#saveLock = await this.#pipeline.checkLock(this.#built!);
    this.pages.finish();
  }

  /** The pictures, downloads and scripts. Those that the last build had are not read again. */
  async addFiles(): Promise<void> {
    const earlier = this.#bytesByDigest, current = this.#bytesByDigest = new Map();
    const taken = this.#paths();
    this.#addedFiles = [];
    for (const { path, digest, source } of this.#isIdle ? [] : this.pages.plan.storedFiles()) {
      const bytes = current.get(digest) ?? earlier.get(digest) ?? this.#pipeline.cache.load(digest);
      current.set(digest, bytes);
      // The scripts and the stylesheet are finished, and no processor need bundle them again.
      if (!taken.has(path)) (await this.#add(path, bytes)).isCopy = !source;
    }
  }

  /** Adds the indexes and the manifest. The site's processors may have made a feed or a sitemap. */
  async beforeSave(): Promise<void> {
    const { site, pages: { plan, listings } } = this, taken = this.#paths();
    for (const [url, text] of this.#isIdle ? [] : plan.indexes()) {
      if (!taken.has(url.slice(1))) await this.#add(url.slice(1), text);
    }
    const sitemap = site.pages.find(({ outputPath }) => /\/sitemap\.xml$/.test(outputPath));
    const gallery = listings.map(urlOf).find((url) => url === plan.siteData.gallery);
    if (gallery && typeof sitemap?.content === "string" && !this.#addedFiles.includes(sitemap)) {
      sitemap.content = withGallery(sitemap.content, gallery, site.options.location);
    }
    this.pages.dropRepeatedMetas();
    const entries = this.#built!.pageBySource.keys().map((name) => this.#entries.get(name)!.page);
    const own = [...entries, ...listings, ...this.#addedFiles].filter(({ content }) => content);
    const contentByPath = new Map(own.map((page) => [page.outputPath.slice(1), page.content!]));
    const manifest = this.#destination.plan(contentByPath, this.#paths());
    if (manifest) await this.#add(this.#destination.manifestPath, manifest);
  }

  afterBuild({ isDryRun }: { isDryRun: boolean }): void {
    this.#warn([...this.#built!.warnings, ...this.pages.plan.deadLinks(() => [...this.#paths()])]);
    if (isDryRun) return;
    this.#warn(this.#saveLock());
    this.#destination.tidy();
    if (this.#live.hasProblems) this.#live.reload();
    if (!isSwitchedOn("LUME_LIVE_RELOAD")) this.#pipeline.cache.sweep();
  }

  async #runPipeline(): Promise<void> {
    const { site, options } = this, { location, server, watcher } = site.options;
    // Until it is told a location, Lume makes one up from its server's.
    const isMadeUp = ["localhost", server.hostname].includes(location.hostname);
    const sources = [...this.#entries.keys()].sort().map((name) => this.#entries.get(name)!.source);
    const built = this.#built = await this.#pipeline.run(sources, {
      url: isMadeUp ? undefined : location.href.replace(/\/*$/, "/"),
      drafts: isSwitchedOn("LUME_DRAFTS"),
      isGuest: options.isGuest,
      folderData: (folder) => site.search.data(folder),
    });
    if (built.work.length > 0) this.log.info(PREFIX + describeWork(built.work));
    this.pages.plan = new Plan(built, { ...options, urlOf: (to, from) => this.#urlOf(to, from) });
    // Lume watches only its source folder, and entries may name files beside it.
    const outside = built.reads.flatMap(Object.entries).filter(([, digest]) => digest)
      .map(([path]) => dirname(join(site.root(), path))).filter((at) => !isInside(site.src(), at));
    watcher.include = [...new Set([...watcher.include, ...outside])];
  }

  /** The URL of an entry or of any file's page, in the language of the page `from` if it has one. */
  #urlOf(name: string, from = ""): string | undefined {
    const entry = this.#entries.get(name);
    if (entry) return urlOf(entry.page);
    const all = [...this.#entries.values().map(({ page }) => page), ...this.site.pages];
    const pages = [...all, ...this.#loadedPages].filter(({ src }) =>
      src.entry?.path === `/${name}`
    );
    const language = this.#entries.get(from)?.page.data.lang;
    const page = pages.find(({ data }) => data.lang === language) ?? pages[0];
    return page && urlOf(page);
  }

  /** A guest with no maps adds nothing. */
  get #isIdle(): boolean {
    return this.sources.isGuest && this.#built!.pageBySource.size === 0;
  }

  #paths(): Set<string> {
    const { pages, files } = this.site;
    return new Set([...pages, ...files].map(({ outputPath }) => outputPath.slice(1)));
  }

  async #add(path: string, content: LumePage["content"]): Promise<LumePage> {
    const page = Object.assign(await this.site.getOrCreatePage(encodeURI(`/${path}`)), { content });
    this.#addedFiles.push(page);
    return page;
  }

  #warn(warnings: readonly string[]): void {
    for (const warning of warnings) this.log.warn(PREFIX + warning);
  }
}

/** As Lume reads its environment variables. */
function isSwitchedOn(variable: string): boolean {
  return /^(true|1|on)$/i.test(process.env[variable] ?? "");
}
