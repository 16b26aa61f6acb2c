// A map's page: its heading, the viewer, and a section for each kind of fact.
import type { Report } from "../../../core/map.ts";
import { roundTo } from "../../../core/math.ts";
import { listOf } from "../../../core/words.ts";
import { campaignSections, linked, mapLinks } from "../campaign.ts";
import { chips, embed } from "../card.ts";
import { ARCHIVE_NAME, canRemake, type MapPageData, PLAYGROUND_URL } from "../data.ts";
import { fileUrl, linkBetween, slugOf } from "../links.ts";
import { type Fragment, Markup, markup } from "../markup.ts";
import { shell } from "../shell.ts";

/** How to use each sort of viewer. The stylesheet shows the lines that fit the visitor's device. */
const HELP = {
  cells: {
    touch: "Tap a start, then an end. Further taps name cells. Pinch to zoom.",
    mouse: "Click a start, then an end. Scroll to zoom, and drag to move.",
    keys: "Arrows move, Enter chooses, Esc clears, + and − zoom.",
  },
  puzzle: {
    touch: "Drag the dot with a finger, or tap the trail to go back. Pinch to zoom.",
    mouse: "Drag the dot, or click the trail to go back.",
    keys: "Arrows move, Q E Z C slant, Backspace goes back, U undoes, + and − zoom.",
  },
  endless: {
    touch: "Drag the map to travel, and pinch to zoom.",
    mouse: "Drag the map to travel. Click it, and scroll to zoom.",
    keys: "Arrows move, + and − zoom.",
  },
};
/** A picture this much wider than it is tall is printed on its side. */
const LANDSCAPE = 1.15;

export default function mapLayout(page: MapPageData): string {
  const { url, summary, description = summary.summary } = page;
  const { background, bounds } = page.pictures;
  const legends = summary.tables.filter(({ title }) => title === "Legend");
  const tables = summary.tables.filter((table) => !legends.includes(table));
  return shell(
    {
      ...page,
      description,
      image: fileUrl(url, "card.png"),
      script: canScrollOn(page) ? "endless.js" : "map.js",
      paper: background,
      isLandscape: bounds.width > LANDSCAPE * bounds.height,
    },
    markup`<main class="map">
      ${heading(page)}
      ${viewer(page)}
      <div class="story">
        <div class="prose">${new Markup(page.content)}</div>
        ${campaignSections(page)}${tables.map((table) => tableSection(page, table))}${
      sourcesSection(page)
    }
      </div>
      <div class="facts">
        ${legends.map((table) => tableSection(page, table))}${figuresSection(page)}${
      downloadsSection(page)
    }
      </div>
      ${recipeSection(page)}
    </main>`,
  );
}

/** For an entry in someone else's layout: the map as a figure, with plain links under it. */
export function mapFigure(page: MapPageData): string {
  const { url, campaign: { links = [], whereabouts = [] } = {} } = page;
  const anchor = (to: string, text: string): Markup =>
    markup`<a href="${linkBetween(url, to)}">${text}</a>`;
  const line = (label: string, items: Markup[]): Fragment =>
    items.length > 0 &&
    markup`<br>${label}: ${items.map((item, index) => [index > 0 && "\u00a0· ", item])}`;
  const leads = links.filter(({ to }) => to !== "heading");
  // Several places on one map may lead here.
  const parents = new Map(whereabouts.map((it) => [it.url, it.title]));
  return embed(page, url, fileUrl(url, "map.svg"), [
    line("Lies on", [...parents].map(([to, title]) => anchor(to, title))),
    line("Leads to", leads.map((it) => anchor(it.url, it.text))),
    line("Downloads", downloadsOf(page).map((it) => downloadLink(page, it))),
  ]);
}

/** An endless map goes on past its edge only if the browser can make more of it. */
function canScrollOn(page: MapPageData): boolean {
  return page.isEndless && canRemake(page);
}

function heading(page: MapPageData): Markup {
  const { url, title, description } = page;
  const from = encodeURIComponent(linkBetween(PLAYGROUND_URL, url)).replaceAll("%2F", "/");
  const remix = `${linkBetween(url, PLAYGROUND_URL)}?from=${from}`;
  return markup`<header class="heading">
    <div>
      <h1>${title}</h1>
      ${description && markup`<p class="lede">${description}</p>`}
      ${chips(page, page.summary.kind)}
    </div>
    ${canRemake(page) && markup`<a class="button primary scripted" href="${remix}">Remix</a>`}
  </header>`;
}

/** The picture, with an empty SVG over it for the page's script to draw on, and its controls. */
function viewer(page: MapPageData): Markup {
  const { summary, pictures } = page;
  const { display, bounds: { x, y, width, height }, sourcePictures } = pictures;
  const { mazeStyle } = summary;
  // The page makes the map again from its recipe to show the collapse.
  const canCollapse = sourcePictures.length > 0 && canRemake(page);
  const mode = mazeStyle ? "puzzle" : canScrollOn(page) ? "endless" : "cells", help = HELP[mode];
  const buttons = {
    endless: markup`<button type="button" id="home">Back to the start</button>`,
    puzzle: markup`<button type="button" id="undo" disabled>Undo</button>
      <button type="button" id="restart">Start again</button>
      <button type="button" id="answer" aria-pressed="false">Answer</button>
      <button type="button" id="replay">Watch it grow</button>`,
    cells: markup`<button type="button" id="diagonal" aria-pressed="false">Diagonal steps</button>
      <button type="button" id="clear" disabled>Clear route</button>
      ${canCollapse && markup`<button type="button" id="collapse">Watch it collapse</button>`}`,
  };
  return markup`<figure class="viewer"${
    mazeStyle && markup` data-maze-style="${JSON.stringify(mazeStyle)}"`
  }>
    <div class="window" tabindex="0" role="application" aria-label="The map" aria-describedby="help">
      <div class="sheet">
        <img src="${
    fileLink(page, display.file)
  }" alt="${summary.summary}" width="${display.width}" height="${display.height}" draggable="false">
        <svg viewBox="${x} ${y} ${width} ${height}" aria-hidden="true"></svg>${mapLinks(page)}
      </div>
    </div>
    ${mazeStyle && solvedBanner()}
    <figcaption class="toolbar scripted">
      <span class="status" role="status">Loading…</span>
      <span class="buttons">${buttons[mode]}</span>
      <span class="buttons zoom">
        <button type="button" id="zoom-out" aria-label="Zoom out">−</button>
        <button type="button" id="zoom-in" aria-label="Zoom in">+</button>
      </span>
      <span class="notice" role="status"></span>
      <span id="help">
        <span class="for-touch">${help.touch}</span> <span class="for-mouse">${help.mouse}</span>
        <span class="for-keys">${help.keys}</span>
      </span>
    </figcaption>
  </figure>`;
}

function solvedBanner(): Markup {
  return markup`<div class="solved" hidden>
    <p class="stars" aria-hidden="true"><span>★</span><span>★</span><span>★</span></p>
    <p class="cheer">You did it!</p>
    <p class="result"></p>
    <p class="buttons">
      <button type="button" id="again" class="primary">Play again</button>
      <button type="button" id="admire">See my way</button>
    </p>
  </div>`;
}

function figuresSection({ summary }: MapPageData): Markup {
  const figures = [{ label: "Seed", value: summary.seed }, ...summary.figures];
  const rows = figures.filter(({ value }) => value !== "")
    .map(({ label, value }) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return section("Figures", markup`<dl class="rows">${rows}</dl>`);
}

interface OfferedFile {
  file: string;
  label: string;
  bytes?: number;
}

function downloadsOf({ pictures: { png, solution }, downloads }: MapPageData): OfferedFile[] {
  return [
    { file: "map.svg", label: "SVG" },
    { ...png, label: `PNG, ${png.width}×${png.height}` },
    ...solution ? [{ ...solution, label: "The answer, SVG" }] : [],
    ...downloads,
    { file: "map.json", label: "Data, JSON" },
  ];
}

function downloadLink(page: MapPageData, { file, label }: OfferedFile): Markup {
  return markup`<a href="${fileLink(page, file)}" download="${savedName(page, file)}">${label}</a>`;
}

function downloadsSection(page: MapPageData): Markup {
  const items = downloadsOf(page).map((offered) => {
    const size = offered.bytes !== undefined && markup` <span>${formatBytes(offered.bytes)}</span>`;
    return markup`<li>${downloadLink(page, offered)}${size}</li>`;
  });
  return section("Downloads", markup`<ul class="rows">${items}</ul>`);
}

function tableSection(
  page: MapPageData,
  { title, columns, rows, colors }: Report["tables"][number],
): Markup {
  const headOf = (column: string): Markup =>
    column === "" ? markup`<td></td>` : markup`<th scope="col">${linked(page, column)}</th>`;
  const rowOf = ([head, ...cells]: string[], index: number): Markup =>
    markup`<tr><th scope="row">${colors && swatch(colors[index])}${linked(page, head, title)}</th>
      ${cells.map((cell) => markup`<td>${linked(page, cell)}</td>`)}</tr>\n`;
  return section(
    title,
    markup`<div class="scroller" tabindex="0"><table>
      <thead><tr>${columns.map(headOf)}</tr></thead>
      <tbody>${rows.map(rowOf)}</tbody>
    </table></div>`,
  );
}

function sourcesSection(page: MapPageData): Fragment {
  const { sourcePictures } = page.pictures;
  const figures = sourcePictures.map(({ file, caption, width, height }) =>
    markup`<figure class="source-picture">
      <img src="${fileLink(page, file)}" alt="" width="${width}" height="${height}" loading="lazy">
      <figcaption>${caption}</figcaption>
    </figure>`
  );
  return sourcePictures.length > 0 && section("Made from", figures);
}

function recipeSection(page: MapPageData): Markup {
  const { sharedText, sharedFiles, hasArchive } = page;
  const needs = sharedFiles.length > 0 && `, with ${listOf(sharedFiles, "and")} beside it,`;
  const archive = hasArchive &&
    markup`<a id="archive" class="button" href="${fileLink(page, ARCHIVE_NAME)}" download="${
      savedName(page, ARCHIVE_NAME)
    }">Download with its files</a>`;
  return section(
    "Recipe",
    markup`<p>Save this as a Markdown file in any Wayloom site${needs} to get the very same map.</p>
      <pre id="recipe" tabindex="0"><code>${sharedText}</code></pre>
      <p class="buttons"><button type="button" id="copy" class="scripted">Copy</button>${archive}</p>`,
  );
}

function fileLink({ url }: MapPageData, name: string): string {
  return linkBetween(url, fileUrl(url, name));
}

/** At /coast/, map.png is saved as coast.png, and solution.svg as coast-solution.svg. */
function savedName({ url, title }: MapPageData, file: string): string {
  const entry = fileUrl(url, "").split("/").at(-2) || slugOf(title);
  const rest = file.replace(/^map(?=[.-])/, "");
  if (rest !== file) return entry + rest;
  return file.startsWith(entry) ? file : `${entry}-${file}`;
}

function section(heading: string, content: Fragment): Markup {
  return markup`<section><h2>${heading}</h2>${content}</section>\n`;
}

function swatch(color: string): Markup {
  return markup`<svg class="swatch" viewBox="0 0 1 1" aria-hidden="true">
    <path fill="${color}" d="M0 0h1v1H0z"/></svg>`;
}

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${roundTo(bytes / 1e6, 10)} MB`;
}
