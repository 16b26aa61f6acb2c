import { posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { type Claim, distinctFiles } from "../build/claims.ts";
import type { Digest } from "../build/digest.ts";
import type { Made } from "../build/job.ts";
import { outputPath } from "../build/links.ts";
import type { Pipeline, Run } from "../build/pipeline.ts";
import { asFolder, type LayoutName, Plan, type PlanOptions, renderPage } from "../build/plan.ts";
import { embed } from "../pages/embed.ts";
import { isOurs, sourceOf, urlOf } from "./loading.ts";
import type { Data, Page, Site } from "./types.ts";

/** The template engine that follows Markdown on Wayloom's pages. */
export const ENGINE = "wayloom";

/** One run of the pipeline, as Lume's pages. */
export class Edition {
  readonly #layoutByName = new Map<string, string>();
  #plan?: Plan;

  constructor(
    private readonly site: Site,
    private readonly pipeline: Pipeline,
    private readonly run: Run,
    private readonly options: PlanOptions,
  ) {
    const folder = posix.join("/", site.options.includes, "wayloom/");
    for (const path of site.fs.entries.keys().filter((path) => path.startsWith(folder))) {
      this.#layoutByName.set(posix.parse(path).name, `wayloom/${path.slice(folder.length)}`);
    }
  }

  /** Gives a page what Wayloom's reader found, which Lume's YAML would get wrong. */
  adopt({ data }: Page, { page, map }: Made): void {
    data.content = page.body;
    data.title = page.title;
    if (page.date) data.date = new Date(page.date);
    if (map) Object.assign(data, { seed: map.data.summary.seed, url: asFolder(String(data.url)) });
    const engines = String(data.templateEngine ?? "md").split(",");
    data.templateEngine = [...engines, ENGINE];
  }

  /** Finishes a page from its rendered Markdown, or readies it for a layout of the user's. */
  render(page: Page, html: string): string {
    const source = sourceOf(page);
    const planned = this.plan.pageOf(source, html);
    const { content } = planned.data;
    page.data.wayloom = planned.data;
    if (!page.data.layout) {
      page.data.layout = this.#layoutFor(planned.layout);
      return page.data.layout ? content : renderPage(planned);
    }
    // The site's own layout knows nothing of maps, so the map goes into the text.
    return planned.layout === "map" ? `${this.embed(source, planned.url)}\n${content}` : content;
  }

  /** The figure for the entry with this source path or URL, on the page at `from`. */
  embed(name: string, from: string): string {
    const sources = [...this.run.madeBySource].filter(([, made]) => made.map).map(([source]) =>
      source
    );
    const source = this.run.madeBySource.get(name)?.map
      ? name
      : sources.find((source) => `/${source}` === name || this.plan.urlOf(source) === name);
    if (source === undefined) {
      throw new InputError(`there is no map "${name}". ${suggest(name, sources)}`);
    }
    return embed(this.plan.mapDataOf(source)!, from);
  }

  /** The listings and every file, as data for Lume's pages. `load` gives a file's content. */
  *generate(load: (digest: Digest) => Uint8Array): Generator<Data> {
    if (this.options.isGuest && this.run.madeBySource.size === 0) return;
    const theirs = [...this.site.pages.filter((page) => !isOurs(page)), ...this.site.files];
    const taken = new Set(theirs.map((page) => page.outputPath.slice(1)));
    for (const { path, data } of this.#claims(load)) {
      if (!data || taken.has(path)) continue;
      // Nothing that the site's `_data` says of its own pages applies to these.
      yield {
        url: `/${path}`,
        layout: undefined,
        templateEngine: [],
        unlisted: true,
        wayloom: {},
        ...data,
      };
    }
  }

  /** Made when first needed, since other plugins may change URLs until rendering starts. */
  private get plan(): Plan {
    return this.#plan ??= new Plan(this.run, {
      ...this.options,
      urlBySource: new Map(
        this.site.pages.filter((page) => isOurs(page) && page.src.entry).map((
          page,
        ) => [sourceOf(page), urlOf(page)]),
      ),
    });
  }

  #claims(load: (digest: Digest) => Uint8Array): (Claim & { data?: Data })[] {
    const { plan } = this;
    const stored = ([url, digest]: [string, Digest]): Claim & { data: Data } => (
      { path: outputPath(url), digest, data: { content: load(digest) } }
    );
    const generated = plan.generatedPages().map((page) => {
      const layout = this.#layoutFor(page.layout);
      const data = { layout, wayloom: page.data, content: layout ? "" : renderPage(page) };
      return { path: outputPath(page.url), digest: page.url, data };
    });
    return distinctFiles(this.pipeline.contentFolder, [
      ...generated,
      ...plan.indexes().map(([url, content]) => ({
        path: outputPath(url),
        digest: url,
        data: { content },
      })),
      ...plan.assets().map(stored),
      ...[...this.run.madeBySource.keys()].flatMap((source) => [
        { path: outputPath(plan.urlOf(source)), digest: source, source },
        ...plan.filesOf(source).map((file) => ({ ...stored(file), source })),
      ]),
    ]);
  }

  /** The user's file of that name in `_includes/wayloom/`, in any template language. */
  #layoutFor(name: LayoutName): string | undefined {
    return this.#layoutByName.get(name);
  }
}
