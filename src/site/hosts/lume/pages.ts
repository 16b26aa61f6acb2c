// Wayloom's pages as Lume renders them in one build: entries, embedded figures and listings.
import { posix } from "node:path";
import { outputPath, rootLinks, withoutRepeatedMetas } from "../../build/links.ts";
import { type Plan, type PlannedPage, renderPage } from "../../build/plan.ts";
import type { MapPageData } from "../../pages/data.ts";
import { mapFigure } from "../../pages/layouts/map.ts";
import { fileUrl } from "../../pages/links.ts";
import { type Sources, urlOf } from "./sources.ts";
import type { Data, LumePage, LumeSite } from "./types.ts";

const LISTING = Symbol("listing");

export class LumePages {
  plan!: Plan;
  readonly listings: LumePage[] = [];
  readonly #nameByPage = new Map<LumePage, string>();
  /** Those that have no layout in Lume, and so get Wayloom's whole page. */
  readonly #wholePages = new Map<LumePage, PlannedPage>();
  readonly #rootedHtml: { url: string; rooted: string; relative: string }[] = [];
  /** The files in `_includes/wayloom/`, in any template language, by the layouts they replace. */
  readonly #ownLayouts = new Map<string, string>();

  constructor(private readonly site: LumeSite, private readonly sources: Sources) {
    const folder = posix.join("/", site.options.includes, "wayloom/");
    for (const path of site.fs.entries.keys().filter((path) => path.startsWith(folder))) {
      this.#ownLayouts.set(posix.parse(path).name, `wayloom/${path.slice(folder.length)}`);
    }
  }

  /** Gives a page its title, layout, data and card, from what the pipeline built under `name`. */
  claim(page: LumePage, name: string): void {
    const { data, src } = page, { layout, data: wayloom } = this.plan.pageOf(name, "");
    this.#nameByPage.set(page, name);
    const own = this.#ownLayouts.get(layout);
    if (own && !this.sources.hasOwnLayout(page)) Object.assign(data, { layout: own, wayloom });
    data.wayloom ??= wayloom;
    data.title = wayloom.title;
    const usual = src.ext.slice(1) || (typeof data.content === "function" ? "js" : "");
    data.templateEngine = `${data.templateEngine ?? usual},wayloom`.split(",").filter(Boolean);
    const hasImage = data.image || data.metas?.image !== this.sources.folderData(page).metas?.image;
    if (layout !== "map" || !data.metas || hasImage) return;
    data.metas = { ...data.metas, image: encodeURI(fileUrl(wayloom.url, "card.png")) };
  }

  /** Runs after the page's own template engine, and gives the page's `children`. */
  render(html: string, { page }: Data): string {
    const name = this.#nameByPage.get(page)!, url = this.plan.urlOf(name);
    const planned = this.plan.pageOf(name, this.#withRelativeLinks(html, url), page.data.lang);
    const { content } = planned.data, { layout } = page.data;
    if (page.data.wayloom?.url === url) page.data.wayloom = planned.data;
    if (!layout) this.#wholePages.set(page, planned);
    // The site's own layout knows nothing of maps, so the map goes into the text.
    const needsFigure = planned.layout === "map" && layout !== (this.#ownLayouts.get("map") ?? "");
    const figure = needsFigure ? `${mapFigure(planned.data as MapPageData)}\n` : "";
    // Lume drops a page that is empty.
    return this.rooted(figure + content, url) || "\n";
  }

  /** Makes links start from the top, since any page may print this HTML. `finish` undoes it. */
  rooted(relative: string, url: string): string {
    const rooted = rootLinks(relative, url, this.site.options.location.pathname);
    if (rooted !== relative) this.#rootedHtml.unshift({ url, rooted, relative });
    return rooted;
  }

  /** Once Lume has rendered every page, and before its processors see them. */
  finish(): void {
    for (const page of this.site.pages) {
      const whole = this.#wholePages.get(page);
      if (whole) page.content = renderPage(whole);
      else if (typeof page.content === "string") {
        page.content = this.#withRelativeLinks(page.content, urlOf(page));
      }
    }
  }

  /** Lume's `metas` adds its tags to those in Wayloom's own head. Of two alike, the site's stays. */
  dropRepeatedMetas(): void {
    for (const page of [...this.#wholePages.keys(), ...this.listings]) {
      if (page.data.metas && typeof page.content === "string") {
        page.content = withoutRepeatedMetas(page.content);
      }
    }
  }

  /** The listings, the playground and the 404 page, wherever the site has no page of its own. */
  generate(taken: ReadonlySet<string>): Data[] {
    const pages = this.plan.generatedPages().filter(({ url }) => !taken.has(outputPath(url)));
    return pages.map((page) => {
      const { url, data: wayloom } = page, layout = this.#ownLayouts.get(page.layout);
      const title = "title" in wayloom ? wayloom.title : wayloom.site.title;
      const content = layout ? "" : renderPage(page);
      return { url, title, layout, content, wayloom, templateEngine: [], [LISTING]: url };
    });
  }

  /** Says whether `generate` made the page, and if so undoes what other plugins did to its URL. */
  claimListing(page: LumePage): boolean {
    const { data } = page;
    if (data[LISTING] === undefined) return false;
    Object.assign(data, { url: encodeURI(data[LISTING]), lang: data.wayloom.site.language });
    // Lume's search, and so its menus and feeds, pass over whatever is not HTML.
    this.listings.push(Object.defineProperty(page, "isHTML", { value: false }));
    return true;
  }

  #withRelativeLinks(html: string, url: string): string {
    return this.#rootedHtml.filter((it) => it.url === url)
      .reduce((html, { rooted, relative }) => html.replaceAll(rooted, () => relative), html);
  }
}
