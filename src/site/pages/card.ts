import type { Card } from "./data.ts";
import { fileUrl, linkBetween } from "./links.ts";
import { type Markup, markup } from "./markup.ts";

/** Thumbnails are light, so only a long page's or a search's later ones wait to be scrolled to. */
const EAGER_CARDS = 30;

/** The items of a listing at `from`. The gallery's filter draws its results with this too. */
export function cardItems(cards: readonly Card[], from: string): Markup[] {
  return cards.map(({ url, title, description, kind, thumbnail }, index) =>
    markup`<li class="card">
      <div class="mat"><img src="${
      linkBetween(from, fileUrl(url, thumbnail.file))
    }" alt="" width="${thumbnail.width}" height="${thumbnail.height}" loading="${
      index < EAGER_CARDS ? "eager" : "lazy"
    }"></div>
      <h2><a href="${linkBetween(from, url)}">${title}</a></h2>
      <p><span class="eyebrow">${kind}</span> ${description}</p>
    </li>`
  );
}
