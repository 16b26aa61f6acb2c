import { compareText } from "../../core/words.ts";
import type { Card, Link, ListingData, MapPageData, SiteData } from "./data.ts";
import { kindUrl, slugOf, tagUrl } from "./links.ts";

const MOST_TAG_LINKS = 30;

export interface Gallery extends SiteData {
  gallery: string;
  cards: Card[];
  /** The site's ordinary pages. */
  pages: Link[];
}

export function cardOf(page: Omit<MapPageData, "content">): Card {
  const { url, title, description, tags, date, summary: { kind }, pictures: { thumbnail } } = page;
  return { url, title, description, tags, date, kind, thumbnail };
}

/** Newest first, with undated maps before all: they are usually the ones just added. */
export function inGalleryOrder(cards: readonly Card[]): Card[] {
  const dateOf = (card: Card): string => card.date ?? "undated";
  return cards.toSorted((a, b) => compareText(dateOf(b), dateOf(a)) || compareText(a.url, b.url));
}

/** Every page of the index, and of the listing of each kind and tag. */
export function planListings({ site, gallery, cards, pages }: Gallery): ListingData[] {
  const ordered = inGalleryOrder(cards);
  const byKind = [...Map.groupBy(ordered, (card) => card.kind)].map(([kind, cards]) => (
    { url: kindUrl(gallery, kind), text: kind, filter: { kind }, cards }
  ));
  const byTag = groupByTag(ordered).map(({ tag, cards }) => (
    { url: tagUrl(gallery, tag), text: tag, filter: { tag: slugOf(tag) }, cards }
  ));
  const commonTags = byTag.toSorted((a, b) => b.cards.length - a.cards.length);
  const shared = {
    site,
    gallery,
    kinds: asLinks(byKind),
    tags: asLinks(commonTags.slice(0, MOST_TAG_LINKS)),
    pages: asLinks(pages),
  };
  const index = { url: gallery, text: site.title, filter: {}, cards: ordered };
  return [index, ...byKind, ...byTag].flatMap(({ url, text, filter, cards }) => {
    const length = Math.max(1, Math.ceil(cards.length / site.perPage));
    const pageUrls = Array.from({ length }, (_, page) => page ? `${url}page/${page + 1}/` : url);
    return pageUrls.map((url, page) => {
      const shown = cards.slice(page * site.perPage, (page + 1) * site.perPage);
      return { ...shared, url, title: text, filter, cards: shown, pageUrls };
    });
  });
}

/** Tags that differ only in letter case are one tag, spelt as it first comes. */
function groupByTag(cards: readonly Card[]): { tag: string; cards: Card[] }[] {
  const groups = new Map<string, { tag: string; cards: Card[] }>();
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
  return items.map(({ url, text }) => ({ url, text })).sort((a, b) => compareText(a.url, b.url));
}
