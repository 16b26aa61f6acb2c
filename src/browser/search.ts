// Which pages a search finds. It forgives letter case, accents, punctuation and English plurals.
import { singularOf } from "../cells/cost.ts";
import { isMapCard } from "../site/pages/card.ts";
import type { PageCard } from "../site/pages/data.ts";

/** The cards that hold every word, those with them all in the title first. */
export function search<Card extends PageCard>(
  cards: readonly Card[],
  query: string,
): (Card & { found?: string })[] {
  const words = wordsOf(query);
  const matches = cards.flatMap((card) => {
    const { title, description = "", kind, tags } = card;
    const own = searchable([title, description, kind, ...tags].join(" "));
    const missing = words.filter((word) => !holds(own, word));
    if (missing.length === 0) return [card];
    const found = (isMapCard(card) ? card.names : [])
      .find((name) => missing.every((word) => holds(searchable(name), word)));
    return found === undefined ? [] : [{ ...card, found }];
  });
  const rankOf = ({ title }: Card): number =>
    words.every((word) => holds(searchable(title), word)) ? 0 : 1;
  return matches.sort((a, b) => rankOf(a) - rankOf(b));
}

function holds(text: string, word: string): boolean {
  return text.includes(word) || text.includes(singularOf(word));
}

/** Each word with its singular, and "hex-crawl" as "hexcrawl" too. */
function searchable(text: string): string {
  const words = wordsOf(text), joined = wordsOf(text.replace(/\p{Dash}/gu, ""));
  return [...words, ...words.map(singularOf), ...joined].join(" ");
}

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'‘’ʼ`]/g, "");
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
