import { posix } from "node:path";
import process from "node:process";
import { Adapter } from "../src/site/hosts/lume/adapter.ts";
import { tidyDestination } from "../src/site/hosts/lume/destination.ts";
import { claimMarkdown, isOurs } from "../src/site/hosts/lume/loading.ts";
import { ENGINE } from "../src/site/hosts/lume/pages.ts";
import type { Page, Site } from "../src/site/hosts/lume/types.ts";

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
  const options = { ...defaults, ...userOptions };
  const isGuest = !options.standalone;
  const folder = options.gallery ?? (isGuest ? GUEST_GALLERY : undefined);
  const gallery = typeof folder === "string" ? posix.join("/", folder, "/") : folder;

  return (site) => {
    const adapter = new Adapter(site, { ...options, isGuest, gallery });
    claimMarkdown(site, isGuest);
    // A scoped update loads only some pages, and the other entries would seem to have been deleted.
    site.addEventListener("beforeUpdate", () => site.scopes.scopes.clear());
    site.addEventListener("beforeRender", ({ pages }) => adapter.prepare(pages));
    site.loadPages([`.${ENGINE}`], { engine: adapter.engine });
    site.filter("wayloom", function (entry, from) {
      return adapter.embed(entry, from ?? (this && this.data?.page) as Page | undefined);
    });
    site.page({
      url: "/wayloom/",
      // After the entries, whose URLs the listings need.
      renderOrder: 1,
      templateEngine: "js",
      *content() {
        yield* adapter.generate();
      },
    });
    tidyDestination(site, (page) => !isGuest || isOurs(page));
    site.addEventListener("afterRender", () => adapter.requireEmbeds());
    // Only the pages written, which are none, tell a dry run from a real one.
    site.addEventListener("afterBuild", ({ pages }) => {
      adapter.finish(pages.length > 0 ? "build" : "dry run");
    });
    site.addEventListener("afterUpdate", () => adapter.finish("update"));
  };
}

export default wayloom;
