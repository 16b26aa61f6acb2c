// Finds what leads where: a place to its page, an area to its map, and a room to its heading.
// It sees only the pages that are published, so nothing can lead to a draft.
import { posix } from "node:path";
import { groupBy } from "../../core/group.ts";
import type { Box } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import type { CampaignData, MapLink, MapPageData } from "../pages/data.ts";
import { fileUrl } from "../pages/links.ts";

/** What on a map may lead elsewhere. Pages are named by their files, from the content folder. */
export interface Anchors {
  places: { name: string; at: Point; page?: string }[];
  rooms: { number: number; at: Point }[];
  /** The maps that this one is made from, with the area that it shows, or the stairs down to it. */
  parents: ({ page: string } & ({ area: Box } | { stairs: Point }))[];
}

/** What a campaign reads of a built page. */
interface LinkedPage {
  source: string;
  page: { title: string };
  map?: { data: Pick<MapPageData, "pictures"> };
  anchors?: Anchors;
}

/** The URL of a page, or of a file's page in the language of another, unless it is not published. */
type UrlOf = (name: string, from?: string) => string | undefined;

export class Campaign {
  readonly #dataByUrl = new Map<string, CampaignData>();

  constructor(pageByName: ReadonlyMap<string, LinkedPage>, urlOf: UrlOf) {
    const pagesByTitle = groupBy(pageByName.values(), ({ page }) => keyOf(page.title));
    const nameByUrl = new Map([...pageByName.keys()].map((name) => [urlOf(name), name]));
    const join = (from: string, to: string, link: Omit<MapLink, "url">): void => {
      const { page: { title }, map } = pageByName.get(from)!, url = urlOf(from)!;
      if (url === to || !map) return;
      const { display, bounds } = map.data.pictures, picture = fileUrl(url, display.file);
      const place = link.to === "page" ? link.text : undefined;
      this.#dataAt(url).links.push({ ...link, url: to });
      this.#dataAt(to).whereabouts.push({ url, title, picture, bounds, box: link.box, place });
    };
    for (const [name, { source, page: { title }, anchors }] of pageByName) {
      for (const { name: text, at, page } of anchors?.places ?? []) {
        const file = page ?? nearest(pagesByTitle.get(keyOf(text)) ?? [], source);
        const url = file && urlOf(file, name);
        if (url) join(name, url, { to: "page", text, box: boxOf(at) });
      }
      for (const way of anchors?.parents ?? []) {
        const parent = nameByUrl.get(urlOf(way.page, name)), url = urlOf(name)!;
        if (parent === undefined) continue;
        if ("area" in way) join(parent, url, { to: "map", text: title, box: way.area });
        else join(parent, url, { to: "page", text: title, box: boxOf(way.stairs) });
      }
    }
  }

  /** Undefined for a page that nothing joins to another. */
  of(url: string): CampaignData | undefined {
    return this.#dataByUrl.get(url);
  }

  #dataAt(url: string): CampaignData {
    if (!this.#dataByUrl.has(url)) this.#dataByUrl.set(url, { links: [], whereabouts: [] });
    return this.#dataByUrl.get(url)!;
  }
}

function keyOf(title: string): string {
  return title.normalize().trim().toLowerCase().replaceAll("’", "'");
}

/** Of pages with one title, the one that is the fewest folders away. */
function nearest(pages: readonly LinkedPage[], from: string): string | undefined {
  const stepsTo = (file: string): number =>
    posix.relative(posix.dirname(`/${from}`), `/${file}`).split("/").length;
  return pages.map(({ source }) => source).sort((a, b) => stepsTo(a) - stepsTo(b))[0];
}

function boxOf([x, y]: Point): Box {
  return { x, y, width: 1, height: 1 };
}

const HEADING = /<(h[1-6])\b([^>]*)>(.*?)<\/\1>/gis;
/** "3", "3. Crypt" and "Room 3: Crypt", but not "3rd level" or "3.5". */
const ROOM_NUMBER = /^(?:(?:room|area) *)?#?(\d+)(?![\p{L}\d]|\.\d)/iu;

/** Gives an id to the first heading that starts with each room's number, and lists the links. */
export function linkRooms(
  html: string,
  rooms: Anchors["rooms"],
): { html: string; links: MapLink[] } {
  const waiting = new Map(rooms.map(({ number, at }) => [number, at])), links: MapLink[] = [];
  if (waiting.size === 0) return { html, links };
  const marked = html.replace(
    HEADING,
    (heading, tag: string, attributes: string, inner: string) => {
      const text = textOf(inner), number = Number(ROOM_NUMBER.exec(text)?.[1]);
      const at = waiting.get(number);
      if (at === undefined) return heading;
      waiting.delete(number);
      const id = /\sid=["']?([^"'\s]+)/i.exec(attributes)?.[1];
      links.push({
        to: "heading",
        text,
        url: `#${id ?? `room-${number}`}`,
        box: boxOf(at),
        room: number,
      });
      return id ? heading : `<${tag}${attributes} id="room-${number}">${inner}</${tag}>`;
    },
  );
  return { html: marked, links };
}

const CHARACTER_BY_ENTITY: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** Markdown writes only these four entities. */
function textOf(html: string): string {
  return html.replace(/<[^>]*>/g, "").trim()
    .replace(/&(amp|lt|gt|quot);/g, (_, name) => CHARACTER_BY_ENTITY[name]);
}
