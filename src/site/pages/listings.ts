import { compareText } from "../../core/words.ts";
import { isMapCard } from "./card.ts";
import {
  type Link,
  type ListingData,
  type MapCard,
  type MapPageData,
  PAGE_KIND,
  type PageCard,
  type PageData,
  type SiteData,
} from "./data.ts";
import { kindUrl, slugOf, tagUrl } from "./links.ts";

const MOST_TAG_LINKS = 30;

export interface Gallery extends SiteData {
  gallery: string;
  cards: MapCard[];
  /** The site's ordinary pages. */
  pages: PageCard[];
}

export function cardOf(page: Omit<MapPageData, "content">): MapCard {
  const { summary: { kind, names }, pictures: { thumbnail } } = page;
  return { ...pageCardOf(page), kind, thumbnail, names };
}

export function pageCardOf(page: Omit<PageData, "content">): PageCard {
  const { url, title, description, tags, date } = page;
  return { url, title, description, tags, date, kind: PAGE_KIND };
}

/** Newest first, with undated maps before all: they are usually the ones just added. */
export function inGalleryOrder(cards: readonly MapCard[]): MapCard[] {
  const dateOf = (card: MapCard): string => card.date ?? "undated";
  return cards.toSorted((a, b) => compareText(dateOf(b), dateOf(a)) || compareNames(a.url, b.url));
}

export function inTitleOrder(pages: readonly PageCard[]): PageCard[] {
  return pages.toSorted((a, b) => compareNames(a.title, b.title) || compareText(a.url, b.url));
}

/** As a reader orders them: whatever the letter case, and with 2 before 10. */
function compareNames(a: string, b: string): number {
  const keyOf = (name: string): string =>
    name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return compareText(keyOf(a), keyOf(b)) || compareText(a, b);
}

/** Every page of the index, and of the listing of each kind and tag. */
export function planListings({ site, gallery, cards, pages }: Gallery): ListingData[] {
  const maps = inGalleryOrder(cards), titled = inTitleOrder(pages);
  const ordered: PageCard[] = [...maps, ...titled];
  const byKind = [...Map.groupBy(ordered, (card) => card.kind)].map(([kind, cards]) => (
    { url: kindUrl(gallery, kind), text: kind, filter: { kind }, cards }
  ));
  const byTag = groupByTag(ordered).map(({ tag, cards }) => (
    { url: tagUrl(gallery, tag), text: tag, filter: { tag: slugOf(tag) }, cards }
  ));
  const commonTags = byTag.toSorted((a, b) => b.cards.length - a.cards.length);
  const common = {
    site,
    gallery,
    kinds: asLinks(byKind),
    tags: asLinks(commonTags.slice(0, MOST_TAG_LINKS)),
    pages: titled.map(({ url, title }) => ({ url, text: title })),
  };
  const index = { url: gallery, text: site.title, filter: {}, cards: maps as PageCard[] };
  return [index, ...byKind, ...byTag].flatMap(({ url, text, filter, cards: all }) => {
    const cards = all.filter(isMapCard);
    const length = Math.max(1, Math.ceil(cards.length / site.perPage));
    const pageUrls = Array.from({ length }, (_, page) => page ? `${url}page/${page + 1}/` : url);
    return pageUrls.map((url, page) => {
      const shown = cards.slice(page * site.perPage, (page + 1) * site.perPage);
      const pageCards = page === 0 ? all.filter((card) => !isMapCard(card)) : [];
      return { ...common, url, title: text, filter, cards: shown, pageCards, pageUrls };
    });
  });
}

/** Tags that differ only in letter case are one tag, spelt as it first comes. */
function groupByTag(cards: readonly PageCard[]): { tag: string; cards: PageCard[] }[] {
  const groups = new Map<string, { tag: string; cards: PageCard[] }>();
  for (const card of cards) {
    for (const tag of card.tags) {
      const slug = slugOf(tag);
      const group = groups.get(slug) ?? { tag, cards: [] };
      if (group.cards.at(-1) !== card) group.cards.push(card);
      groups.set(slug, group);
    }
  }
  return [...groups.values()];
}

function asLinks(items: readonly Link[]): Link[] {
  return items.map(({ url, text }) => ({ url, text })).sort((a, b) => compareNames(a.url, b.url));
}
