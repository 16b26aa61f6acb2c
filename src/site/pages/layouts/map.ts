import { canRemake, type MapPageData, PLAYGROUND_URL } from "../data.ts";
import { kindUrl, linkBetween, slugOf, tagUrl } from "../links.ts";
import { Markup, markup } from "../markup.ts";
import {
  downloadsSection,
  figuresSection,
  recipeSection,
  sourcesSection,
  tableSection,
} from "../parts/sections.ts";
import { shell } from "../parts/shell.ts";
import { viewer } from "../parts/viewer.ts";

export default function mapLayout(page: MapPageData): string {
  const { url, summary, description = summary.summary } = page;
  const legends = summary.tables.filter(({ title }) => title === "Legend");
  const tables = summary.tables.filter((table) => !legends.includes(table));
  return shell(
    {
      ...page,
      description,
      preview: `${url}card.png`,
      script: "map.js",
      paper: page.pictures.background,
    },
    markup`<main class="map">
      ${heading(page)}
      ${viewer(page)}
      <div class="story">
        <div class="prose">${new Markup(page.content)}</div>
        ${tables.map(tableSection)}${sourcesSection(page)}
      </div>
      <div class="facts">
        ${legends.map(tableSection)}${figuresSection(page)}${downloadsSection(page)}
      </div>
      ${recipeSection(page)}
    </main>`,
  );
}

function heading(page: MapPageData): Markup {
  const { url, title, description } = page;
  const from = encodeURIComponent(linkBetween(PLAYGROUND_URL, url)).replaceAll("%2F", "/");
  const remix = `${linkBetween(url, PLAYGROUND_URL)}?from=${from}`;
  return markup`<header class="heading">
    <div>
      <h1>${title}</h1>
      ${description && markup`<p class="lede">${description}</p>`}
      ${chips(page)}
    </div>
    ${canRemake(page) && markup`<a class="button primary scripted" href="${remix}">Remix</a>`}
  </header>`;
}

function chips({ url, gallery, tags, date, summary: { kind } }: MapPageData): Markup {
  const chip = (text: string, urlOf: typeof tagUrl): Markup =>
    gallery
      ? markup`<li><a href="${linkBetween(url, urlOf(gallery, text))}">${text}</a></li>`
      : markup`<li>${text}</li>`;
  const items = [
    !tags.map(slugOf).includes(kind) && chip(kind, kindUrl),
    tags.map((tag) => chip(tag, tagUrl)),
    date && markup`<li><time datetime="${date}">${date.slice(0, 10)}</time></li>`,
  ];
  return markup`<ul class="chips">${items}</ul>`;
}
