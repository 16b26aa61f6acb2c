import { closest, distance } from "fastest-levenshtein";
import { listOf } from "./words.ts";

const MOST_LISTED = 24;

/** A sentence to follow the news that `word` is unknown: the nearest name, and else the choices. */
export function suggest(word: string, names: readonly string[]): string {
  if (names.length === 0) return "There are none to choose from.";
  const typed = word.toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = closest(typed, lowered);
  const question = `Did you mean "${names[lowered.indexOf(nearest)]}"?`;
  const isTypo = distance(typed, nearest) <= Math.max(2, typed.length / 3);
  if (isTypo || names.length > MOST_LISTED) return question;
  return `${question} The choices are ${listOf(names, "and")}.`;
}
