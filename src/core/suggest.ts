import { distance } from "fastest-levenshtein";
import { formatNumber, listOf } from "./words.ts";

const MOST_LISTED = 32;

/** A sentence to follow a message that `word` is unknown: a name that is close, or the choices. */
export function suggest(word: string, names: readonly string[]): string {
  if (names.length === 0) return "There are none to choose from.";
  const typed = word.toLowerCase();
  const editsTo = (name: string): number => distance(typed, name.toLowerCase());
  const [meant] = names.filter((name) => isClose(typed, name.toLowerCase()))
    .sort((a, b) => editsTo(a) - editsTo(b));
  if (meant !== undefined) return `Did you mean "${meant}"?`;
  const listed = names.slice(0, MOST_LISTED), others = names.length - listed.length;
  if (others > 0) listed.push(`${formatNumber(others)} more`);
  return `The choices are ${listOf(listed, "and")}.`;
}

/** One wrong letter in three, two letters swapped, or one word that starts the other. */
function isClose(typed: string, name: string): boolean {
  const [shorter, longer] = [typed, name].sort((a, b) => a.length - b.length);
  return distance(typed, name) <= shorter.length / 3 ||
    longer.length > 1 && isOneTypo(typed, name) ||
    shorter.length >= 3 && longer.startsWith(shorter);
}

/** Whether two words differ at most by one letter, or by two that are swapped. */
export function isOneTypo(typed: string, name: string): boolean {
  const lettersOf = (word: string): string => [...word].sort().join("");
  return distance(typed, name) <= (lettersOf(typed) === lettersOf(name) ? 2 : 1);
}
