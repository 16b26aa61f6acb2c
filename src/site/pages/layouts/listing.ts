import { cardItems, pageItems } from "../card.ts";
import { type Link, type ListingData, PAGE_KIND } from "../data.ts";
import { fileUrl, kindUrl, linkBetween } from "../links.ts";
import { type Fragment, type Markup, markup } from "../markup.ts";
import { shell } from "../shell.ts";

/** Pages this near the current one are linked, besides the first and the last. */
const NEARBY_PAGES = 2;
/** With more ordinary pages than this, the header links to their listing instead. */
const MOST_HEADER_LINKS = 4;

export default function listingLayout(listing: ListingData): string {
  const { site, url, cards, pageCards, filter, pageUrls, pages } = listing;
  const gallery = listing.gallery || "/";
  const isIndex = pageUrls[0] === gallery;
  const description = isIndex ? site.description : undefined;
  const headerLinks = pages.length > MOST_HEADER_LINKS
    ? [{ url: kindUrl(gallery, PAGE_KIND), text: "Pages" }]
    : pages;
  const navigation = headerLinks.map((link) => anchor(listing, link));
  const title = filter.kind === PAGE_KIND ? "Pages" : listing.title;
  const image = cards[0] && fileUrl(cards[0].url, "card.png");
  return shell(
    { ...listing, title, description, navigation, image, script: "gallery.js" },
    markup`<main class="listing">
      <header class="heading">
        <div>
          <h1>${title}</h1>
          ${description && markup`<p class="lede">${description}</p>`}
        </div>
        <search class="scripted" data-url="${url}" data-index="${
      linkBetween(url, `${gallery}maps.json`)
    }" data-kind="${filter.kind}" data-tag="${filter.tag}">
          <input type="search" name="q" placeholder="Search titles, tags and places" aria-label="Search">
        </search>
      </header>
      ${filters(listing, "Kinds", [{ url: gallery, text: "all" }, ...listing.kinds])}
      ${filters(listing, "Tags", listing.tags)}
      <p class="status" role="status">${
      cards.length + pageCards.length === 0 &&
      "No maps yet. Add a Markdown file with a seed to the content folder."
    }</p>
      <ul class="cards">${cardItems(cards, url)}</ul>
      ${pagination(listing)}
      <ul class="page-cards">${pageItems(pageCards, url)}</ul>
    </main>`,
  );
}

function anchor(listing: ListingData, { url, text }: Link, current: string = listing.url): Markup {
  const mark = url === current && markup` aria-current="page"`;
  return markup`<a href="${linkBetween(listing.url, url)}"${mark}>${text}</a>`;
}

function filters(listing: ListingData, label: string, links: readonly Link[]): Fragment {
  const items = links.map((link) => markup`<li>${anchor(listing, link, listing.pageUrls[0])}</li>`);
  return links.length > 0 &&
    markup`<nav class="filter" aria-label="${label}">
      <span class="eyebrow">${label}</span><ul class="chips">${items}</ul>
    </nav>`;
}

function pagination(listing: ListingData): Fragment {
  const { pageUrls } = listing;
  const current = pageUrls.indexOf(listing.url);
  const items = pageUrls.map((url, page) => {
    const distance = Math.abs(page - current);
    const isLinked = distance <= NEARBY_PAGES || page === 0 || page === pageUrls.length - 1;
    if (isLinked) return markup`<li>${anchor(listing, { url, text: String(page + 1) })}</li>`;
    return distance === NEARBY_PAGES + 1 && markup`<li>…</li>`;
  });
  return pageUrls.length > 1 &&
    markup`<nav class="pagination" aria-label="Pages"><ul class="chips">${items}</ul></nav>`;
}
