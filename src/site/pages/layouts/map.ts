// A map's page: its heading, the viewer, and a section for each kind of fact.
import type { Report } from "../../../core/map.ts";
import { roundTo } from "../../../core/math.ts";
import { listOf } from "../../../core/words.ts";
import { atlasSections, linked, mapLinks } from "../atlas.ts";
import { ARCHIVE_NAME, canRemake, type MapPageData, PLAYGROUND_URL } from "../data.ts";
import { fileUrl, kindUrl, linkBetween, slugOf, tagUrl } from "../links.ts";
import { type Content, Markup, markup } from "../markup.ts";
import { shell } from "../shell.ts";

export default function mapLayout(page: MapPageData): string {
  const { url, summary, description = summary.summary } = page;
  const legends = summary.tables.filter(({ title }) => title === "Legend");
  const tables = summary.tables.filter((table) => !legends.includes(table));
  return shell(
    {
      ...page,
      description,
      preview: fileUrl(url, "card.png"),
      script: goesOn(page) ? "endless.js" : "map.js",
      paper: page.pictures.background,
    },
    markup`<main class="map">
      ${heading(page)}
      ${viewer(page)}
      <div class="story">
        <div class="prose">${new Markup(page.content)}</div>
        ${atlasSections(page)}${tables.map((table) => tableSection(page, table))}${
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

function goesOn(page: MapPageData): boolean {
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

/** The picture, with an empty SVG over it for the page's script to draw on, and its controls. */
function viewer(page: MapPageData): Markup {
  const { summary, pictures } = page;
  const { display, bounds: { x, y, width, height }, sourcePictures } = pictures;
  const { mazeStyle } = summary;
  // The page makes the map again from its recipe to show the collapse.
  const canCollapse = sourcePictures.length > 0 && canRemake(page);
  const endlessButtons = markup`<button type="button" id="home">Back to the start</button>`;
  const puzzleButtons =
    markup`<button type="button" id="answer" aria-pressed="false">Answer</button>
    <button type="button" id="restart">Start again</button>
    <button type="button" id="replay">Watch it grow</button>`;
  const cellButtons =
    markup`<button type="button" id="diagonal" aria-pressed="false">Diagonal steps</button>
    <button type="button" id="clear" disabled>Clear route</button>
    ${canCollapse && markup`<button type="button" id="collapse">Watch it collapse</button>`}`;
  return markup`<figure class="viewer"${
    mazeStyle && markup` data-maze-style="${JSON.stringify(mazeStyle)}"`
  }>
    <div class="window" tabindex="0" role="application" aria-label="The map. Use the arrow keys.">
      <div class="sheet">
        <img src="${
    fileLink(page, display.file)
  }" alt="${summary.summary}" width="${display.width}" height="${display.height}" draggable="false">
        <svg viewBox="${x} ${y} ${width} ${height}" aria-hidden="true"></svg>${mapLinks(page)}
      </div>
    </div>
    <figcaption class="toolbar scripted">
      <span class="status" role="status">Loading…</span>
      <span class="buttons">${
    mazeStyle ? puzzleButtons : goesOn(page) ? endlessButtons : cellButtons
  }</span>
      <span class="buttons zoom">
        <button type="button" id="zoom-out" aria-label="Zoom out">−</button>
        <button type="button" id="zoom-in" aria-label="Zoom in">+</button>
      </span>
    </figcaption>
  </figure>`;
}

function figuresSection({ summary }: MapPageData): Markup {
  const figures = [{ label: "Seed", value: summary.seed }, ...summary.figures];
  const rows = figures.filter(({ value }) => value !== "")
    .map(({ label, value }) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return section("Figures", markup`<dl class="rows">${rows}</dl>`);
}

function downloadsSection(page: MapPageData): Markup {
  const { pictures, downloads } = page;
  const { png, solution } = pictures;
  const files: { file: string; label: string; bytes?: number }[] = [
    { file: "map.svg", label: "SVG" },
    { ...png, label: `PNG, ${png.width}×${png.height}` },
    ...solution ? [{ ...solution, label: "The answer, SVG" }] : [],
    ...downloads,
    { file: "map.json", label: "Data, JSON" },
  ];
  const items = files.map(({ file, label, bytes }) =>
    markup`<li><a href="${fileLink(page, file)}" download>${label}</a>${
      bytes !== undefined && markup` <span>${formatBytes(bytes)}</span>`
    }</li>`
  );
  return section("Downloads", markup`<ul class="rows">${items}</ul>`);
}

function tableSection(
  page: MapPageData,
  { title, columns, rows, colors }: Report["tables"][number],
): Markup {
  const headOf = (column: string): Markup =>
    column === "" ? markup`<td></td>` : markup`<th scope="col">${linked(page, column)}</th>`;
  const rowOf = ([head, ...cells]: string[], index: number): Markup =>
    markup`<tr><th scope="row">${colors && swatch(colors[index])}${linked(page, head)}</th>
      ${cells.map((cell) => markup`<td>${linked(page, cell)}</td>`)}</tr>\n`;
  return section(
    title,
    markup`<div class="scroller" tabindex="0"><table>
      <thead><tr>${columns.map(headOf)}</tr></thead>
      <tbody>${rows.map(rowOf)}</tbody>
    </table></div>`,
  );
}

function sourcesSection(page: MapPageData): Content {
  const { sourcePictures } = page.pictures;
  const figures = sourcePictures.map(({ file, caption, width, height }) =>
    markup`<figure class="exhibit">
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
    markup`<a id="archive" class="button" href="${
      fileLink(page, ARCHIVE_NAME)
    }" download>Download with its files</a>`;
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

function section(heading: string, content: Content): Markup {
  return markup`<section><h2>${heading}</h2>${content}</section>\n`;
}

function swatch(color: string): Markup {
  return markup`<svg class="swatch" viewBox="0 0 1 1" aria-hidden="true">
    <path fill="${color}" d="M0 0h1v1H0z"/></svg>`;
}

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${roundTo(bytes / 1e6, 10)} MB`;
}
