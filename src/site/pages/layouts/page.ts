import { campaignSections } from "../campaign.ts";
import { chips } from "../card.ts";
import type { PageData } from "../data.ts";
import { Markup, markup } from "../markup.ts";
import { shell } from "../shell.ts";

export default function pageLayout(page: PageData): string {
  const hasOwnHeading = page.content.trimStart().startsWith("<h1");
  return shell(
    page,
    markup`<main class="prose page">
      ${!hasOwnHeading && markup`<h1>${page.title}</h1>`}
      ${new Markup(page.content)}${page.tags.length > 0 && chips(page)}${
      campaignSections(page)
    }</main>`,
  );
}
