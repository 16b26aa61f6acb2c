// How other pages show a page, and how it links back to its listings. The search uses this too.
import type { MapCard, MapPageData, PageCard, PageData } from "./data.ts";
import { fileUrl, kindUrl, linkBetween, slugOf, tagUrl } from "./links.ts";
import { type Fragment, type Markup, markup } from "./markup.ts";

/** Thumbnails are small, so this many load at once. The rest load when they are scrolled to. */
const EAGER_CARDS = 30;

export function isMapCard(card: PageCard): card is MapCard {
  return "thumbnail" in card;
}

/** The maps of a listing at `from`. `found` is the name on a map that a search has matched. */
export function cardItems(
  cards: readonly (MapCard & { found?: string })[],
  from: string,
): Markup[] {
  return cards.map(({ url, title, description, kind, thumbnail, found }, index) =>
    markup`<li class="card">
      <div class="mat"><img src="${
      linkBetween(from, fileUrl(url, thumbnail.file))
    }" alt="" width="${thumbnail.width}" height="${thumbnail.height}" loading="${
      index < EAGER_CARDS ? "eager" : "lazy"
    }"></div>
      <h2><a href="${linkBetween(from, url)}">${title}</a></h2>
      <p><span class="eyebrow">${kind}</span> ${description}</p>
      ${found && markup`<p class="found">On this map: ${found}</p>`}</li>`
  );
}

/** The ordinary pages of a listing at `from`. */
export function pageItems(pages: readonly PageCard[], from: string): Markup[] {
  return pages.map(({ url, title, description }) =>
    markup`<li><h2><a href="${linkBetween(from, url)}">${title}</a></h2>${
      description && markup`<p>${description}</p>`
    }</li>\n`
  );
}

/** A page's kind and tags, each linked to its listing, and its date. */
export function chips({ url, gallery, tags, date }: PageData, kind?: string): Markup {
  const chip = (text: string, urlOf: typeof tagUrl): Markup =>
    gallery
      ? markup`<li><a href="${linkBetween(url, urlOf(gallery, text))}">${text}</a></li>`
      : markup`<li>${text}</li>`;
  const items = [
    kind && !tags.map(slugOf).includes(kind) && chip(kind, kindUrl),
    tags.map((tag) => chip(tag, tagUrl)),
    date && markup`<li><time datetime="${date}">${date.slice(0, 10)}</time></li>`,
  ];
  return markup`<ul class="chips">${items}</ul>`;
}

/**
 * A map as a figure for the page at `from`, which needs none of our CSS. Its picture links to `to`,
 * and `notes` follow its title.
 */
export function embed(
  page: Omit<MapPageData, "content">,
  from: string,
  to: string = page.url,
  notes?: Fragment,
): string {
  const { url, title, summary, pictures: { display } } = page;
  return markup`<figure class="wayloom-map">
    <a href="${linkBetween(from, to)}"><img src="${linkBetween(from, fileUrl(url, display.file))}"
      alt="${summary.summary}" width="${display.width}" height="${display.height}"
      style="max-width: 100%; height: auto"></a>
    <figcaption>${title}${notes}</figcaption>
  </figure>`.source;
}
