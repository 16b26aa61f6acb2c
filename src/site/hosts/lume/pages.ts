import { posix } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { suggest } from "../../../core/suggest.ts";
import type { BuiltPage } from "../../build/build-page.ts";
import { outputPath } from "../../build/links.ts";
import type { BuiltSite } from "../../build/pipeline.ts";
import {
  asFolder,
  distinctFiles,
  Plan,
  type PlanOptions,
  renderPage,
  type SiteFile,
} from "../../build/plan.ts";
import type { Digest } from "../../disk.ts";
import { embed } from "../../pages/embed.ts";
import { isOurs, type Mark, sourceOf, urlOf } from "./loading.ts";
import type { Data, Page, Site } from "./types.ts";

/** The template engine that follows Markdown on Wayloom's pages. */
export const ENGINE = "wayloom";

/** What the site's `_data` says of its own pages does not apply to Wayloom's. */
const GENERATED: Data = { layout: undefined, templateEngine: [], unlisted: true, wayloom: {} };

/** A built site, as Lume's pages. */
export class LumePages {
  /** The user's own layouts in `_includes/wayloom/`, in any template language. */
  readonly #layoutByName = new Map<string, string>();
  #pages: readonly Page[] = [];
  #settledPlan?: Plan;

  constructor(
    private readonly site: Site,
    private readonly built: BuiltSite,
    private readonly options: PlanOptions,
  ) {
    const folder = posix.join("/", site.options.includes, "wayloom/");
    for (const path of site.fs.entries.keys().filter((path) => path.startsWith(folder))) {
      this.#layoutByName.set(posix.parse(path).name, `wayloom/${path.slice(folder.length)}`);
    }
  }

  /** Takes the drafts out of the pages that Lume has loaded, and corrects the rest. */
  adopt(pages: Page[]): void {
    for (const page of pages.splice(0)) {
      const built = isOurs(page) ? this.built.pageBySource.get(sourceOf(page)) : undefined;
      if (built) correct(page.data, built);
      if (built || !isOurs(page)) pages.push(page);
    }
    this.#pages = pages;
  }

  /** Finishes a page from its rendered Markdown, or readies it for a layout of the user's. */
  render(page: Page, html: string): string {
    const source = sourceOf(page);
    const planned = this.#plan.pageOf(source, html);
    const { content } = planned.data;
    const { hasOwnLayout } = page.data.wayloom as Mark;
    page.data.wayloom = planned.data;
    if (!hasOwnLayout && this.#layoutByName.has(planned.layout)) {
      page.data.layout = this.#layoutByName.get(planned.layout);
      return content;
    }
    if (!page.data.layout) return renderPage(planned);
    // The site's own layout knows nothing of maps, so the map goes into the text.
    return planned.layout === "map" ? `${this.embed(source, planned.url)}\n${content}` : content;
  }

  /** The figure for the entry with this source path or URL, on the page at `from`. */
  embed(name: string, from: string): string {
    const sources = this.built.pageBySource.keys();
    const source = name.startsWith("/")
      ? sources.find((at) => this.#plan.urlOf(at) === name)
      : name;
    const mapData = this.#plan.mapDataOf(source ?? name.slice(1));
    if (mapData) return embed(mapData, from);
    const names = [...this.built.pageBySource].flatMap(([source, { map }]) => map ? [source] : []);
    throw new InputError(`there is no map "${name}". ${suggest(name, names)}`);
  }

  /** The listings and every file, as data for Lume's pages. `load` gives a file's content. */
  *generate(load: (digest: Digest) => Uint8Array): Generator<Data> {
    if (this.options.isGuest && this.built.pageBySource.size === 0) return;
    const theirs = [...this.site.pages.filter((page) => !isOurs(page)), ...this.site.files];
    const taken = new Set(theirs.map((page) => page.outputPath.slice(1)));
    for (const { path, data } of this.#files(load)) {
      if (!data || taken.has(path)) continue;
      yield { ...GENERATED, url: `/${path}`, ...data };
    }
  }

  /** The lines to print, once every file of the site is known. */
  warnings(): string[] {
    const listPaths = (): string[] =>
      [...this.site.pages, ...this.site.files].map((page) => page.outputPath.slice(1));
    return [...this.built.warnings, ...this.#plan.deadLinks(listPaths)];
  }

  /** BuiltPage when first needed, since other plugins may change URLs until rendering starts. */
  get #plan(): Plan {
    if (this.#settledPlan) return this.#settledPlan;
    const fromFiles = this.#pages.filter((page) => page.src.entry);
    const urlBySource = new Map(fromFiles.map((page) => [sourceOf(page), urlOf(page)]));
    return this.#settledPlan = new Plan(this.built, { ...this.options, urlBySource });
  }

  #files(load: (digest: Digest) => Uint8Array): (SiteFile & { data?: Data })[] {
    const plan = this.#plan;
    const stored = (file: SiteFile): SiteFile & { data: Data } => (
      { ...file, data: { content: load(file.digest) } }
    );
    return distinctFiles(this.built.contentFolder, [
      ...plan.generatedPages().map((page) => {
        const layout = this.#layoutByName.get(page.layout);
        const content = layout ? "" : renderPage(page);
        const title = "title" in page.data ? page.data.title : page.data.site.title;
        return { ...unrendered(page.url), data: { layout, content, title, wayloom: page.data } };
      }),
      ...plan.indexes().map(([url, content]) => ({ ...unrendered(url), data: { content } })),
      ...plan.assets().map(stored),
      ...[...this.built.pageBySource.keys()].flatMap((source) => [
        unrendered(plan.urlOf(source), source),
        ...plan.filesOf(source).map(stored),
      ]),
    ]);
  }
}

/** Gives a page what Wayloom's reader found, which Lume's YAML would get wrong. */
function correct(data: Data, { page, map }: BuiltPage): void {
  data.content = page.body;
  data.title = page.title;
  if (page.description !== undefined) data.description = page.description;
  if (page.date) data.date = new Date(page.date);
  if (map) Object.assign(data, { seed: map.data.summary.seed, url: asFolder(String(data.url)) });
  data.templateEngine = [...String(data.templateEngine ?? "md").split(","), ENGINE];
}

/** A page that Lume has yet to render, and which can be shared with no other. */
function unrendered(url: string, source?: string): SiteFile {
  return { path: outputPath(url), digest: source ?? url, source };
}
