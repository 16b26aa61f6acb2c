// What joins a campaign's pages: the links on a map, and the figure that shows where a page lies.
import { clamp, roundTo } from "../../core/math.ts";
import { shorten, textWidth } from "../../draw/labels.ts";
import type { Box } from "../../grid/box.ts";
import type { CampaignData, MapLink, MapPageData, PageData, Whereabouts } from "./data.ts";
import { linkBetween } from "./links.ts";
import { type Fragment, type Markup, markup } from "./markup.ts";

const NO_LINKS: CampaignData = { links: [], whereabouts: [] };

/** As fractions of the picture's longer side. */
const RING_RADIUS = 1 / 68, TITLE_SIZE = 1 / 62;
/** A locator is a small view of a parent map. It shows at least this fraction of the map's width. */
const LOCATOR_FRACTION = 0.55, LOCATOR_ASPECT = 3 / 2;

/** Lies over the picture, in the same units. Areas go first, so that the places in them are on top. */
export function mapLinks(
  { url, pictures: { bounds }, campaign = NO_LINKS }: MapPageData,
): Fragment {
  const links = campaign.links.toSorted((a, b) => b.box.width - a.box.width);
  // Panzoom leaves alone a press on anything of this class.
  const anchors = links.map((link) =>
    markup`<a class="panzoom-exclude to-${link.to}" href="${hrefOf(url, link)}">
      <title>${link.text}</title>${markOf(link.box, link.to === "map", bounds)}${
      link.to === "map" && titleOf(link, bounds)
    }</a>`
  );
  return links.length > 0 &&
    markup`<svg class="links" viewBox="${viewBoxOf(bounds)}">${anchors}</svg>`;
}

/**
 * A table's text, as a link if it names a place that has a page, or is a room's number.
 * `headsRowIn` is the table's title, if the text is the first of its row.
 */
export function linked(
  { url, campaign = NO_LINKS }: PageData,
  text: string,
  headsRowIn?: string,
): Fragment {
  const link = campaign.links.find((it) =>
    headsRowIn === "Rooms" ? `${it.room}` === text : it.to === "page" && it.text === text
  );
  return link ? markup`<a href="${hrefOf(url, link)}">${text}</a>` : text;
}

/** Follows a page's text: where it lies on other maps, and what its own map leads to. */
export function campaignSections({ url, campaign = NO_LINKS }: PageData): Fragment {
  const { whereabouts } = campaign, links = campaign.links.filter(({ to }) => to !== "heading");
  const items = links.map((link) =>
    markup`<li><a href="${hrefOf(url, link)}">${link.text}</a></li>`
  );
  return [
    whereabouts.length > 0 &&
    markup`<section class="whereabouts"><h2>Where it lies</h2>${
      whereabouts.map((it) => locator(url, it))
    }</section>\n`,
    links.length > 0 &&
    markup`<section class="leads"><h2>Leads to</h2><ul class="chips">${items}</ul></section>\n`,
  ];
}

function locator(from: string, { url, title, picture, bounds, box, place }: Whereabouts): Markup {
  const href = linkBetween(from, url), map = markup`<a href="${href}">${title}</a>`;
  const { x, y, width, height } = bounds;
  return markup`<figure>
    <a href="${href}" aria-label="${title}"><svg viewBox="${viewBoxOf(viewRound(box, bounds))}">
      <image href="${
    linkBetween(from, picture)
  }" x="${x}" y="${y}" width="${width}" height="${height}"/>
      ${markOf(box, place === undefined, bounds)}</svg></a>
    <figcaption>${place === undefined ? "Part of" : `${place}, on`} ${map}</figcaption>
  </figure>`;
}

function viewRound(box: Box, bounds: Box): Box {
  const wanted = Math.max(
    LOCATOR_FRACTION * bounds.width,
    2 * box.width,
    2 * LOCATOR_ASPECT * box.height,
  );
  const width = Math.min(wanted, bounds.width);
  const height = Math.min(wanted / LOCATOR_ASPECT, bounds.height);
  const start = (middle: number, side: number, least: number, room: number): number =>
    least + clamp(middle - side / 2 - least, 0, room - side);
  return {
    x: start(box.x + box.width / 2, width, bounds.x, bounds.width),
    y: start(box.y + box.height / 2, height, bounds.y, bounds.height),
    width,
    height,
  };
}

/**
 * An area's outline or a ring round a cell, over a pale casing that lifts it off any ground. A ring
 * also has an unseen target, which is wide enough for a finger.
 */
function markOf({ x, y, width, height }: Box, isArea: boolean, bounds: Box): Markup[] {
  const radius = rounded(Math.max(0.7, RING_RADIUS * longerSide(bounds)));
  return [...isArea ? [] : ["target"], "casing", "line"].map((part) =>
    isArea
      ? markup`<rect class="${part}" x="${x}" y="${y}" width="${width}" height="${height}"/>`
      : markup`<circle class="${part}" cx="${x + width / 2}" cy="${y + height / 2}" r="${radius}"/>`
  );
}

/** A tab in the area's top left corner. */
function titleOf({ text, box }: MapLink, bounds: Box): Markup {
  const size = rounded(TITLE_SIZE * longerSide(bounds)), name = shorten(text);
  const width = rounded(textWidth(name, size) + size);
  const x = rounded(Math.min(box.x, bounds.x + bounds.width - width)), { y } = box;
  return markup`<rect class="tab" x="${x}" y="${y}" width="${width}" height="${
    rounded(1.5 * size)
  }"/>
    <text x="${rounded(x + width / 2)}" y="${
    rounded(y + 1.08 * size)
  }" font-size="${size}">${name}</text>`;
}

function hrefOf(from: string, { url, to }: MapLink): string {
  return to === "heading" ? url : linkBetween(from, url);
}

function viewBoxOf({ x, y, width, height }: Box): string {
  return [x, y, width, height].map(rounded).join(" ");
}

function longerSide({ width, height }: Box): number {
  return Math.max(width, height);
}

function rounded(value: number): number {
  return roundTo(value, 1000);
}
