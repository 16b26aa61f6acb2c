// A listing's search box. It searches every page of the listing, so it fetches the whole index.
import { countOf } from "../core/words.ts";
import { cardItems } from "../site/pages/card.ts";
import type { Card } from "../site/pages/data.ts";
import { slugOf } from "../site/pages/links.ts";
import { markup } from "../site/pages/markup.ts";
import { find } from "./dom.ts";

const { url = "", index = "", kind, tag } = find("search").dataset;
const box = find<HTMLInputElement>("search input");
const list = find(".cards");
const unfiltered = [...list.children];
let listed: Promise<Card[]> | undefined;

async function fetchListed(): Promise<Card[]> {
  const cards: Card[] = await (await fetch(index)).json();
  return cards.filter((card) =>
    (!kind || card.kind === kind) && (!tag || card.tags.map(slugOf).includes(tag))
  );
}

/** Without case or accents. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

function matches({ title, description, kind, tags }: Card, query: string): boolean {
  const text = folded([title, description, kind, ...tags].join(" "));
  return folded(query).split(/\s+/).every((word) => text.includes(word));
}

async function search(): Promise<void> {
  const cards = await (listed ??= fetchListed());
  const query = box.value.trim();
  const found = cards.filter((card) => matches(card, query));
  if (query === "") list.replaceChildren(...unfiltered);
  else list.innerHTML = markup`${cardItems(found, url)}`.source;
  find(".status").textContent = query && `${countOf(found.length, "map")} found.`;
  document.querySelector(".pagination")?.toggleAttribute("hidden", query !== "");
  history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : "./");
}

box.addEventListener("input", search);
box.value = new URLSearchParams(location.search).get("q") ?? "";
if (box.value !== "") search();
