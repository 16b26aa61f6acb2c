import type { MapPageData } from "./data.ts";
import { fileUrl, linkBetween } from "./links.ts";
import { markup } from "./markup.ts";

/** A map as a figure that links to its page, for the page at `from`. It needs none of our CSS. */
export function embed(page: Omit<MapPageData, "content">, from: string): string {
  const { url, title, summary, pictures: { display } } = page;
  return markup`<figure class="wayloom-map">
    <a href="${linkBetween(from, url)}"><img src="${linkBetween(from, fileUrl(url, display.file))}"
      alt="${summary.summary}" width="${display.width}" height="${display.height}"
      style="max-width: 100%; height: auto"></a>
    <figcaption>${title}</figcaption>
  </figure>`.source;
}
