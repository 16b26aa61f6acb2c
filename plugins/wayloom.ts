import { posix } from "node:path";
import process from "node:process";
import { withoutSecretBlocks } from "../src/site/build/secret-blocks.ts";
import { Adapter } from "../src/site/hosts/lume/adapter.ts";
import type { Data, LumeSite } from "../src/site/hosts/lume/types.ts";
import type { ListingData, MapPageData } from "../src/site/pages/data.ts";

export interface Options {
  /** The site is Wayloom's own: all Markdown gets its layouts, and it has a sitemap and 404 page. */
  standalone?: boolean;
  /** The URL of the listings, or false for none. Without it: "/maps/", or "/" when standalone. */
  gallery?: string | false;
  /** Fail if wayloom.lock is out of date. */
  frozen?: boolean;
  /** Accept maps that differ from those in wayloom.lock. */
  update?: boolean;
  /** The most threads to work on; without it, one for each core. */
  jobs?: number;
}

// Lume passes over whatever follows `--`, as in `lume -- --frozen`.
export const defaults: Options = {
  standalone: false,
  frozen: process.argv.includes("--frozen"),
  update: process.argv.includes("--update"),
};

/** Publishes each page that has a `seed` as a map. */
export function wayloom(userOptions: Options = {}): (site: LumeSite) => void {
  const options = { ...defaults, ...userOptions }, isGuest = !options.standalone;
  const folder = options.gallery ?? (isGuest ? "/maps/" : undefined);
  const gallery = typeof folder === "string" ? posix.join("/", folder, "/") : folder;

  return (site) => {
    const adapter = new Adapter(site, { ...options, isGuest, gallery });
    const on = (type: string, step: (event: Data) => unknown): unknown =>
      site.addEventListener(type, (event) => adapter.reporting(() => step(event)));

    // No file has this extension: it names a template engine, which runs after each entry's own.
    const render = (html: unknown, data: Data): string => adapter.pages.render(`${html}`, data);
    site.loadPages([".wayloom"], { engine: { render, deleteCache() {}, addHelper() {} } });
    site.filter("wayloom", function (entry, from) {
      return adapter.embed(entry, from ?? (this && this.data?.page.outputPath) ?? "/");
    });
    // Markdown that a template includes, or passes to the `md` filter, belongs to no page.
    site.hooks.markdownIt((markdown) =>
      markdown.core.ruler.after("normalize", "secrets", (state) => {
        state.src = withoutSecretBlocks(state.src);
      })
    );
    function* listings(): Generator<Data> {
      yield* adapter.listings();
    }
    // That generator runs after the entries, and the site's `_data` cannot change it.
    const fixed = { renderOrder: Infinity, templateEngine: "js", lang: undefined, draft: false };
    site.page({ url: "/wayloom/", ...fixed, content: listings });
    site.process(() => adapter.reporting(() => adapter.addFiles()));
    // Added now, these come after every other plugin's, so that URLs and languages are settled.
    site.addEventListener("beforeBuild", async () => {
      site.ignore((path) => adapter.sources.visit(path));
      site.preprocess((_, pages) => adapter.reporting(() => adapter.makeMaps(pages)));
      adapter.log = await lumeLog().catch(() => console);
    }, { once: true });
    on("beforeRender", ({ pages }) => adapter.beforeRender(pages));
    on("afterRender", () => adapter.afterRender());
    on("beforeSave", () => adapter.beforeSave());
    // Lume does not say that a run is dry, but such a run writes no pages.
    on("afterBuild", ({ pages }) => adapter.afterBuild({ isDryRun: pages.length === 0 }));
    on("afterUpdate", () => adapter.afterBuild({ isDryRun: false }));
  };
}

/** Found through the site's import map, since Lume is not on npm. */
async function lumeLog(): Promise<Console> {
  return (await import(import.meta.resolve("lume/core/utils/log.ts"))).log;
}

export default wayloom;

declare global {
  namespace Lume {
    export interface GlobalData {
      /** Makes the page a map. */
      seed?: string | number;
      /** The map's options, or false for no map. */
      map?: Record<string, unknown> | boolean;
      /** What Wayloom made, on a map's page and on a listing. */
      wayloom?: Partial<MapPageData & ListingData>;
    }
    export interface Helpers {
      /** A figure of the map with this path or URL, for the page at `from`. */
      wayloom: (entry: string, from?: string) => string;
    }
  }
}
