// A listing's search box. It searches every page of the listing, so it fetches the whole index.
import { countOf, listOf } from "../core/words.ts";
import { cardItems, isMapCard, pageItems } from "../site/pages/card.ts";
import type { PageCard } from "../site/pages/data.ts";
import { slugOf } from "../site/pages/links.ts";
import { markup } from "../site/pages/markup.ts";
import { find } from "./dom.ts";
import { fetchOk, untilLoaded } from "./retry.ts";
import { search } from "./search.ts";

const { url = "", index = "", kind, tag } = find("search").dataset;
const box = find<HTMLInputElement>("search input"), status = find(".status");
const mapList = find(".cards"), pageList = find(".page-cards");
const unfiltered = { maps: [...mapList.children], pages: [...pageList.children] };
let listed: Promise<PageCard[]> | undefined;

async function fetchListed(): Promise<PageCard[]> {
  const cards: PageCard[] = await (await fetchOk(index)).json();
  return cards.filter((card) =>
    (!kind || card.kind === kind) && (!tag || card.tags.map(slugOf).includes(tag))
  );
}

function showMatches(found: PageCard[]): void {
  const maps = found.filter(isMapCard), pages = found.filter((card) => !isMapCard(card));
  mapList.innerHTML = markup`${cardItems(maps, url)}`.source;
  pageList.innerHTML = markup`${pageItems(pages, url)}`.source;
  const counts = [
    ...maps.length > 0 ? [countOf(maps.length, "map")] : [],
    ...pages.length > 0 ? [countOf(pages.length, "page")] : [],
  ];
  status.textContent = `${counts.length > 0 ? listOf(counts, "and") : "Nothing"} found.`;
}

function showAll(): void {
  mapList.replaceChildren(...unfiltered.maps);
  pageList.replaceChildren(...unfiltered.pages);
  status.textContent = "";
}

async function update(): Promise<void> {
  const cards = await (listed ??= untilLoaded(status, "the search", fetchListed));
  const query = box.value.trim();
  if (query === "") showAll();
  else showMatches(search(cards, query));
  document.querySelector(".pagination")?.toggleAttribute("hidden", query !== "");
  history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : "./");
}

box.addEventListener("input", update);
// The visitor may have begun to type before this script arrived.
box.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (box.value !== "") update();
