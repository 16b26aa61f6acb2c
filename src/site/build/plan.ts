// From what the pipeline made to the pages and files of a site. The hosts differ only in how they
// find the sources and write the result.
import { join, posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import type { Digest } from "../disk.ts";
import { NOT_FOUND_URL } from "../pages/any-depth.ts";
import { embed } from "../pages/card.ts";
import {
  ASSETS_URL,
  type ListingData,
  type MapPageData,
  type PageData,
  PLAYGROUND_URL,
  type SiteData,
} from "../pages/data.ts";
import { feed, searchIndex, sitemap } from "../pages/indexes.ts";
import listing from "../pages/layouts/listing.ts";
import map from "../pages/layouts/map.ts";
import notFound from "../pages/layouts/not-found.ts";
import page from "../pages/layouts/page.ts";
import playground from "../pages/layouts/playground.ts";
import { fileUrl, linkBetween } from "../pages/links.ts";
import { cardOf, type Gallery, pageCardOf, planListings } from "../pages/listings.ts";
import type { BuiltPage } from "./build-page.ts";
import { Campaign, linkRooms } from "./campaign.ts";
import {
  defaultUrl,
  MARKDOWN_EXTENSION,
  outputPath,
  relink,
  resolveLink,
  withoutComments,
} from "./links.ts";
import type { BuiltSite } from "./pipeline.ts";

/** Where the listings go when the author has written a home page. */
const MOVED_GALLERY_URL = "/gallery/";

const LAYOUTS = { map, page, listing, playground, "not-found": notFound };

type LayoutName = keyof typeof LAYOUTS;

export interface PlannedPage {
  url: string;
  layout: LayoutName;
  data: SiteData | PageData | MapPageData | ListingData;
}

/** A file that the site is to have. */
export interface SiteFile {
  /** From the top of the site. */
  path: string;
  digest: Digest;
  /** The page that it comes from, unless it is the gallery's. */
  source?: string;
}

export interface PlanOptions {
  /** In someone else's site, which has its own home page, sitemap and 404 page. */
  isGuest?: boolean;
  gallery?: string | false;
  /** Where the host publishes a source, for a link from another, which may have a language. */
  urlOf?: (source: string, from?: string) => string | undefined;
}

export function renderPage({ layout, data }: PlannedPage): string {
  return (LAYOUTS[layout] as (data: PlannedPage["data"]) => string)(data);
}

/** Gives each page and file its URL, rewrites the links, and adds the listings. */
export class Plan {
  readonly siteData: SiteData;
  /** All that the listings and indexes are made from. */
  readonly gallery: Gallery | undefined;
  readonly campaign: Campaign;
  readonly #urls: Set<string>;

  constructor(private readonly built: BuiltSite, private readonly options: PlanOptions = {}) {
    const sources = [...built.pageBySource.keys()];
    this.#urls = new Set(sources.map((source) => this.urlOf(source)));
    this.campaign = new Campaign(
      built.pageBySource,
      (name, from) => this.#publishedUrlOf(name, from),
    );
    const { gallery = this.#urls.has("/") ? MOVED_GALLERY_URL : "/" } = options;
    this.siteData = { site: built.site, gallery };
    if (gallery === false) return;
    this.gallery = { site: built.site, gallery, cards: [], pages: [] };
    for (const [source, { map }] of built.pageBySource) {
      const url = this.urlOf(source);
      if (map) this.gallery.cards.push(cardOf(this.#mapDataOf(source)!));
      else if (url !== NOT_FOUND_URL) this.gallery.pages.push(pageCardOf(this.#headOf(source)));
    }
  }

  urlOf(source: string, from?: string): string {
    return this.options.urlOf?.(source, from) ?? defaultUrl(source);
  }

  #mapDataOf(source: string): Omit<MapPageData, "content"> | undefined {
    const map = this.built.pageBySource.get(source)?.map;
    return map && { ...this.#headOf(source), ...map.data };
  }

  /** A source's own page, around its rendered Markdown. */
  pageOf(source: string, html: string, language?: unknown): PlannedPage & { data: PageData } {
    const mapData = this.#mapDataOf(source);
    const data = { ...mapData ?? this.#headOf(source), ...this.#contentOf(source, html) };
    if (typeof language === "string") data.site = { ...data.site, language };
    return { url: data.url, layout: mapData ? "map" : "page", data };
  }

  /** The figure of the map with this source path or URL, for the page at `from`. */
  embed(name: string, from: string): string {
    const { pageBySource } = this.built, sources = (): string[] => [...pageBySource.keys()];
    const at = (url: string): string | undefined => sources().find((it) => this.urlOf(it) === url);
    // A file may give a page for each language, under other names.
    const source = pageBySource.has(name)
      ? name
      : at(name) ?? at(this.urlOf(name.replace(/^\//, ""), at(from)));
    const mapData = source && this.#mapDataOf(source);
    if (mapData) return embed(mapData, from);
    const names = sources().filter((source) => this.#builtOf(source).map);
    throw new InputError(`there is no map "${name}". ${suggest(name, names)}`);
  }

  /** Every file that lies ready in the cache. It throws if two things want one path. */
  storedFiles(): SiteFile[] {
    const sources = [...this.built.pageBySource.keys()];
    const pages = sources.map((source) => ({
      path: outputPath(this.urlOf(source)),
      digest: source,
      source,
    }));
    const files = [...this.assets(), ...sources.flatMap((source) => this.filesOf(source))];
    const unrendered = new Set<SiteFile>(pages);
    return distinctFiles(this.built.contentFolder, [...pages, ...files]).filter((file) =>
      !unrendered.has(file)
    );
  }

  /** A source's pictures and downloads, and the files that it links to. */
  filesOf(source: string): SiteFile[] {
    const url = this.urlOf(source);
    return Object.entries(this.#builtOf(source).files).map(([name, digest]) => (
      { path: outputPath(name.startsWith("/") ? name : fileUrl(url, name)), digest, source }
    ));
  }

  assets(): SiteFile[] {
    return Object.entries(this.built.assets)
      .map(([name, digest]) => ({ path: outputPath(ASSETS_URL + name), digest }));
  }

  get needsNotFound(): boolean {
    return !this.options.isGuest && !this.#urls.has(NOT_FOUND_URL);
  }

  /** The pages that no source stands for. */
  generatedPages(): PlannedPage[] {
    const listings = this.gallery ? planListings(this.gallery) : [];
    const pages = listings.map((data): PlannedPage => ({ url: data.url, layout: "listing", data }));
    pages.push({ url: PLAYGROUND_URL, layout: "playground", data: this.siteData });
    if (this.needsNotFound) {
      pages.push({ url: NOT_FOUND_URL, layout: "not-found", data: this.siteData });
    }
    return pages;
  }

  /** The search index, the feed and the sitemap. */
  indexes(): [url: string, text: string][] {
    if (!this.gallery) return [];
    const { gallery } = this.gallery;
    const { isGuest } = this.options;
    const textByUrl = {
      [`${gallery}maps.json`]: searchIndex(this.gallery),
      [`${gallery}feed.xml`]: isGuest && gallery === "/" ? undefined : feed(this.gallery),
      "/sitemap.xml": isGuest ? undefined : sitemap(this.gallery),
    };
    return Object.entries(textByUrl).flatMap(([url, text]) => text ? [[url, text]] : []);
  }

  /** Warns of each link to a file or page that is not among the site's paths. */
  deadLinks(listPaths: () => string[]): string[] {
    const warnings: string[] = [];
    let paths: Set<string> | undefined;
    for (const [source, { looseLinks }] of this.built.pageBySource) {
      for (const link of looseLinks.filter((link) => !this.#isLeftToHost(link))) {
        const url = this.#targetOf(link, source) ?? resolveLink(link, this.urlOf(source));
        paths ??= new Set(listPaths());
        if (url && (paths.has(outputPath(url)) || paths.has(outputPath(`${url}/`)))) continue;
        const file = join(this.built.contentFolder, source);
        warnings.push(`${file}: warning: this page links to ${link}, which is not in the site.`);
      }
    }
    return warnings;
  }

  #builtOf(source: string): BuiltPage {
    return this.built.pageBySource.get(source)!;
  }

  #headOf(source: string): Omit<PageData, "content"> {
    const { title, description, tags, date } = this.#builtOf(source).page, url = this.urlOf(source);
    // No listing has the 404 page, so its tags would lead nowhere.
    const listedTags = url === NOT_FOUND_URL ? [] : tags;
    return { ...this.siteData, url, title, description, tags: listedTags, date };
  }

  #publishedUrlOf(name: string, from?: string): string | undefined {
    const { pageBySource, leftOut } = this.built;
    if (pageBySource.has(name)) return this.urlOf(name, from);
    const isLeftOut = [...leftOut].some((it) => it === name || it.startsWith(`${name}#`));
    return isLeftOut ? undefined : this.options.urlOf?.(name, from);
  }

  #contentOf(source: string, html: string): Pick<PageData, "content" | "campaign"> {
    const rooms = linkRooms(this.#relink(html, source), this.#builtOf(source).anchors?.rooms ?? []);
    const { links = [], whereabouts = [] } = this.campaign.of(this.urlOf(source)) ?? {};
    const campaign = { links: [...links, ...rooms.links], whereabouts };
    return {
      content: rooms.html,
      ...campaign.links.length + whereabouts.length > 0 && { campaign },
    };
  }

  #relink(html: string, source: string): string {
    return relink(withoutComments(html), (link) => {
      const target = this.#targetOf(link, source);
      return target && linkBetween(this.urlOf(source), target);
    });
  }

  /** The URL that a link stands for, unless it is to be left as written. */
  #targetOf(link: string, source: string): string | undefined {
    const { fileByLink, files, source: file } = this.#builtOf(source);
    const ownFile = posix.normalize(link);
    if (Object.hasOwn(files, ownFile) && !link.startsWith("/")) {
      return fileUrl(this.urlOf(source), ownFile);
    }
    const isFound = Object.hasOwn(fileByLink, link);
    const path = isFound ? fileByLink[link] : resolveLink(link, `/${file}`);
    const isPage = path &&
      (MARKDOWN_EXTENSION.test(path) || isFound && !Object.hasOwn(files, path));
    if (isPage) return this.urlOf(path.slice(1), source);
    if (isFound) return path;
    return this.#isLeftToHost(link) || !link.startsWith("/") ? undefined : path;
  }

  /** In someone else's site, a link from the top, or such as `~/a.md(lang=gl)`, is the host's. */
  #isLeftToHost(link: string): boolean {
    return this.options.isGuest === true && /^\/|^~.*[^\w]$/.test(link);
  }
}

/** Drops repeats of one file, and refuses different files that want one path. */
export function distinctFiles<File extends SiteFile>(
  contentFolder: string,
  files: readonly File[],
): File[] {
  const fileByPath = new Map<string, File>();
  for (const file of files) {
    // On Windows and macOS, letter case does not tell two paths apart.
    const key = file.path.toLowerCase();
    const rival = fileByPath.get(key);
    if (!rival) fileByPath.set(key, file);
    else if (rival.path !== file.path || rival.digest !== file.digest) {
      const [mine, theirs = "the gallery"] = [file, rival]
        .flatMap(({ source }) => source === undefined ? [] : [join(contentFolder, source)]);
      const problem = `this page and ${theirs} would both publish ${file.path}. Rename one.`;
      throw new InputError(problem, { file: mine });
    }
  }
  return [...fileByPath.values()];
}
