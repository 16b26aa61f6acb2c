import { type MapPageData, PLAYGROUND_URL } from "../data.ts";
import { kindUrl, linkBetween, tagUrl } from "../links.ts";
import { Markup, markup } from "../markup.ts";
import {
  downloadsSection,
  exhibitsSection,
  figuresSection,
  recipeSection,
  tableSection,
} from "../parts/sections.ts";
import { shell } from "../parts/shell.ts";
import { viewer } from "../parts/viewer.ts";

export default function mapLayout(page: MapPageData): string {
  const { url, summary, description = summary.summary } = page;
  const legends = summary.tables.filter(({ colors }) => colors);
  const tables = summary.tables.filter(({ colors }) => !colors);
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
      <div class="columns">
        <div class="story">
          <div class="prose">${new Markup(page.content)}</div>
          ${tables.map(tableSection)}${exhibitsSection(page)}${recipeSection(page)}
        </div>
        <div class="facts">
          ${legends.map(tableSection)}${figuresSection(page)}${downloadsSection(page)}
        </div>
      </div>
    </main>`,
  );
}

function heading(page: MapPageData): Markup {
  const { url, gallery, title, description, tags, date, summary: { kind }, sharedText } = page;
  const chip = (text: string, urlOf: typeof tagUrl): Markup =>
    gallery
      ? markup`<li><a href="${linkBetween(url, urlOf(gallery, text))}">${text}</a></li>`
      : markup`<li>${text}</li>`;
  const playground = linkBetween(url, PLAYGROUND_URL);
  return markup`<header class="heading">
    <div>
      <h1>${title}</h1>
      ${description && markup`<p class="lede">${description}</p>`}
      <ul class="chips">${chip(kind, kindUrl)}${tags.map((tag) => chip(tag, tagUrl))}${
    date && markup`<li><time datetime="${date}">${date.slice(0, 10)}</time></li>`
  }</ul>
    </div>
    <a class="button primary scripted" href="${playground}#${
    encodeURIComponent(sharedText)
  }">Remix</a>
  </header>`;
}
