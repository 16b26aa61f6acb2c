import { posix } from "node:path";
import process from "node:process";
import { Adapter } from "../src/site/lume/adapter.ts";
import { ENGINE } from "../src/site/lume/edition.ts";
import { claimMarkdown, isOurs, urlOf } from "../src/site/lume/loading.ts";
import { removeStaleFiles } from "../src/site/lume/stale-files.ts";
import type { Data, Page, Site } from "../src/site/lume/types.ts";

export interface Options {
  /**
   * The site is Wayloom's own: every Markdown page gets its layouts, and there is a sitemap and a
   * 404 page. Otherwise the plugin is a guest, and touches only the entries.
   */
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

const GUEST_GALLERY = "/maps/";

/** Publishes each Markdown page that has a `seed` as a map. */
export function wayloom(userOptions: Options = {}): (site: Site) => void {
  const { standalone, gallery = standalone ? undefined : GUEST_GALLERY, ...options } = {
    ...defaults,
    ...userOptions,
  };
  const isGuest = !standalone;
  const galleryUrl = typeof gallery === "string" ? posix.join("/", gallery, "/") : gallery;

  return (site) => {
    const adapter = new Adapter(site, { ...options, isGuest, gallery: galleryUrl });
    const keepsDest = !site.options.emptyDest;
    claimMarkdown(site, isGuest);

    site.addEventListener(
      "beforeRender",
      ({ pages }) => adapter.prepare(pages).catch((error) => adapter.fail(error)),
    );

    site.loadPages([`.${ENGINE}`], {
      engine: {
        render: (html, data) => adapter.edition.render(data!.page as Page, String(html)),
        deleteCache: () => {},
        addHelper: () => {},
      },
    });

    site.page({
      url: "/wayloom/",
      renderOrder: 1,
      templateEngine: "js",
      *content(): Generator<Data> {
        try {
          yield* adapter.generate();
        } catch (error) {
          adapter.fail(error);
        }
      },
    });

    site.filter("wayloom", function (entry, from) {
      const page = (this as { data?: Data } | undefined)?.data?.page as Page | undefined;
      return adapter.edition.embed(entry, from ?? (page ? urlOf(page) : "/"));
    });

    // Lume empties its destination before it reads a page. Put off until the site has rendered,
    // that leaves the previous site in place when an entry is broken.
    site.options.emptyDest = false;
    let isCleared = keepsDest;
    site.addEventListener("beforeSave", async () => {
      if (!isCleared) await site.clear();
      isCleared = true;
    });
    removeStaleFiles(site, (page) => !isGuest || isOurs(page), keepsDest);

    site.addEventListener("afterBuild", () => {
      adapter.finish();
      adapter.sweep();
    });
    site.addEventListener("afterUpdate", () => adapter.finish());
    site.options.server.middlewares.push(adapter.live.handle.bind(adapter.live));
  };
}

export default wayloom;
