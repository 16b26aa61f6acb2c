// The gallery as other programs read it.
import { compareText } from "../../core/words.ts";
import type { MapCard } from "./data.ts";
import { addressOf, fileUrl, linkBetween } from "./links.ts";
import { type Gallery, inGalleryOrder, inTitleOrder } from "./listings.ts";
import { markup } from "./markup.ts";

const FEED_LENGTH = 50;
/** Atom demands a date, and the build's own would make every build differ. */
const NO_DATE = "1970-01-01T00:00:00.000Z";

/** What the gallery's filter searches, as `maps.json`. */
export function searchIndex({ cards, pages }: Gallery): string {
  return JSON.stringify([...inGalleryOrder(cards), ...inTitleOrder(pages)]);
}

/** An Atom feed, as `feed.xml`. Its links are relative until the site has a `url`. */
export function feed({ site, gallery, cards }: Gallery): string {
  const linkTo = (url: string): string => addressOf(site, url) ?? linkBetween(gallery, url);
  const idOf = (url: string): string => addressOf(site, url) ?? `wayloom:${linkBetween("/", url)}`;
  const newest = inGalleryOrder(cards).slice(0, FEED_LENGTH);
  const entryOf = ({ url, title, description, tags, date = NO_DATE }: MapCard) =>
    markup`<entry>
      <id>${idOf(url)}</id>
      <title>${title}</title>
      <updated>${date}</updated>
      <link href="${linkTo(url)}"/>
      <link rel="enclosure" type="image/png" href="${linkTo(fileUrl(url, "card.png"))}"/>
      <summary>${description ?? title}</summary>
      ${tags.map((tag) => markup`<category term="${tag}"/>`)}</entry>
    `;
  return markup`<?xml version="1.0" encoding="utf-8"?>
    <feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${site.language}">
      <id>${idOf(gallery)}</id>
      <title>${site.title}</title>
      <author><name>${site.author ?? site.title}</name></author>
      <updated>${newest.find((card) => card.date)?.date ?? NO_DATE}</updated>
      <link href="${linkTo(gallery)}"/>
      <link rel="self" href="${linkTo(`${gallery}feed.xml`)}"/>
      ${newest.map(entryOf)}</feed>
  `.source;
}

/** `sitemap.xml`; undefined until the site has a `url`, as the format allows no relative link. */
export function sitemap({ site, gallery, cards, pages }: Gallery): string | undefined {
  if (addressOf(site, gallery) === undefined) return undefined;
  const urls = [gallery, ...[...cards, ...pages].map(({ url }) => url)].sort(compareText);
  const items = urls.map((url) => markup`<url><loc>${addressOf(site, url)}</loc></url>\n`);
  return markup`<?xml version="1.0" encoding="utf-8"?>
    <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
      ${items}</urlset>
  `.source;
}

/** Someone else's sitemap, with the gallery in it. `location` is that site's address. */
export function withGallery(sitemap: string, gallery: string, location: URL): string {
  const address = new URL(linkBetween("/", gallery), location.href.replace(/\/*$/, "/")).href;
  return sitemap.replace(
    "</urlset>",
    (end) => markup`<url><loc>${address}</loc></url>`.source + end,
  );
}
