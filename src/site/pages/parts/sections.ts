// The sections of a map's page. Each is empty where the map has nothing for it.
import type { Report } from "../../../core/map.ts";
import { roundTo } from "../../../core/math.ts";
import { listOf } from "../../../core/words.ts";
import { ARCHIVE_NAME, type MapPageData } from "../data.ts";
import { type Content, type Markup, markup } from "../markup.ts";

export function figuresSection({ summary }: MapPageData): Markup {
  const figures = [{ label: "Seed", value: summary.seed }, ...summary.figures];
  const rows = figures.filter(({ value }) => value !== "")
    .map(({ label, value }) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return section("Figures", markup`<dl class="rows">${rows}</dl>`);
}

export function downloadsSection({ pictures, downloads }: MapPageData): Markup {
  const { png, solution } = pictures;
  const files: { file: string; label: string; bytes?: number }[] = [
    { file: "map.svg", label: "SVG" },
    { ...png, label: `PNG, ${png.width}×${png.height}` },
    ...solution ? [{ ...solution, label: "The answer, SVG" }] : [],
    ...downloads,
    { file: "map.json", label: "Data, JSON" },
  ];
  const items = files.map(({ file, label, bytes }) =>
    markup`<li><a href="${encodeURIComponent(file)}" download>${label}</a>${
      bytes !== undefined && markup` <span>${formatBytes(bytes)}</span>`
    }</li>`
  );
  return section("Downloads", markup`<ul class="rows">${items}</ul>`);
}

export function tableSection({ title, columns, rows, colors }: Report["tables"][number]): Markup {
  const headOf = (column: string): Markup =>
    column === "" ? markup`<td></td>` : markup`<th scope="col">${column}</th>`;
  const rowOf = ([head, ...cells]: string[], index: number): Markup =>
    markup`<tr><th scope="row">${colors && swatch(colors[index])}${head}</th>
      ${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  return section(
    title,
    markup`<div class="scroller" tabindex="0"><table>
      <thead><tr>${columns.map(headOf)}</tr></thead>
      <tbody>${rows.map(rowOf)}</tbody>
    </table></div>`,
  );
}

export function sourcesSection({ pictures: { sourcePictures } }: MapPageData): Content {
  const figures = sourcePictures.map(({ file, caption, width, height }) =>
    markup`<figure class="exhibit">
      <img src="${file}" alt="" width="${width}" height="${height}" loading="lazy">
      <figcaption>${caption}</figcaption>
    </figure>`
  );
  return sourcePictures.length > 0 && section("Made from", figures);
}

export function recipeSection({ sharedText, sharedFiles, hasArchive }: MapPageData): Markup {
  const needs = sharedFiles.length > 0 && `, with ${listOf(sharedFiles, "and")} beside it,`;
  const archive = hasArchive &&
    markup`<a id="archive" class="button" href="${ARCHIVE_NAME}" download>Download with its files</a>`;
  return section(
    "Recipe",
    markup`<p>Save this as a Markdown file in any Wayloom site${needs} to get the very same map.</p>
      <pre id="recipe" tabindex="0"><code>${sharedText}</code></pre>
      <p class="buttons"><button type="button" id="copy" class="scripted">Copy</button>${archive}</p>`,
  );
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
