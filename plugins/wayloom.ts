import { posix } from "node:path";
import process from "node:process";
import { withoutSecretBlocks } from "../src/site/build/secret-blocks.ts";
import { Adapter } from "../src/site/hosts/lume/adapter.ts";
import type { Data, Site } from "../src/site/hosts/lume/types.ts";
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
export function wayloom(userOptions: Options = {}): (site: Site) => void {
  const options = { ...defaults, ...userOptions }, isGuest = !options.standalone;
  const folder = options.gallery ?? (isGuest ? "/maps/" : undefined);
  const gallery = typeof folder === "string" ? posix.join("/", folder, "/") : folder;

  return (site) => {
    const adapter = new Adapter(site, { ...options, isGuest, gallery });
    const on = (type: string, step: (event: Data) => unknown): unknown =>
      site.addEventListener(type, (event) => adapter.attempt(() => step(event)));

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
    site.page({
      url: "/wayloom/",
      // After the entries, and whatever the site's `_data` says of its own pages.
      ...{ renderOrder: Infinity, templateEngine: "js", lang: undefined, draft: false },
      *content() {
        yield* adapter.generate();
      },
    });
    site.process(() => adapter.attempt(() => adapter.addFiles()));
    // These come after every other plugin's, so that URLs and languages are settled.
    site.addEventListener("beforeBuild", async () => {
      site.ignore((path) => adapter.sources.visit(path));
      site.preprocess((_, pages) => adapter.attempt(() => adapter.build(pages)));
      adapter.log = await lumeLog().catch(() => console);
    }, { once: true });
    on("beforeRender", ({ pages }) => adapter.start(pages));
    on("afterRender", () => adapter.check());
    on("beforeSave", () => adapter.seal());
    // Only the pages written, which are none, tell a dry run from a real one.
    on("afterBuild", ({ pages }) => adapter.finish(pages.length === 0));
    on("afterUpdate", () => adapter.finish(false));
  };
}

/** By the site's import map, since Lume is not on npm. */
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
