// Place names in the English manner: a first part, and an ending that suits the surroundings.
import type { Look } from "../../art/ground.ts";
import type { Random } from "../../core/random.ts";
import { sameName } from "../terrains.ts";

const BEGINNINGS = "Alder Amber Apple Ash Barrow Bell Birch Black Bracken Bram Briar Cinder Clay " +
  "Cold Copper Crane Crow Dun Elder Elm Ember Fallow Fern Flint Fox Gorse Grey Hart Hazel Heron " +
  "High Holly Iron Kestrel Lark Linden Long Marl Mill Nettle Oak Otter Pen Quill Raven Red Rook " +
  "Rowan Rush Sable Silver Sloe Stone Swan Tarn Teal Thistle Thorn Umber Wil Winter Wolf Wren Yew";

const USUAL_ENDINGS = "bury by combe cote den field ham ley stead stow thorpe ton well worth";

/** The first of these looks that is near a place names it. An underscore is a space. */
const ENDINGS_BY_LOOK: [Look, string][] = [
  ["floor", "_Cell _Chamber _Crypt _Gallery _Hall _Hollow _Stair _Vault _Well"],
  ["building", "_Corner _Court _Cross _Gate _Market _Row _Square _Yard"],
  ["water", "bay haven hithe mere mouth ness port quay strand wick"],
  ["mountain", "cliff crag fell gate scar tor"],
  ["marsh", "carr fen marsh mire moss"],
  ["hills", "bury dale down edge howe ridge"],
  ["forest", "glade grove holt hurst shaw wood"],
];

/** After this many tries, a name need only be new. There are more names than places. */
const STRICT_TRIES = 30;

/** A name that is not in `taken` and, while there are enough, begins unlike any that is. */
export function inventName(
  random: Random,
  looksNearby: ReadonlySet<Look | undefined>,
  taken: readonly string[],
): string {
  const fitting = ENDINGS_BY_LOOK.find(([look]) => looksNearby.has(look))?.[1] ?? USUAL_ENDINGS;
  const beginnings = BEGINNINGS.split(" "), endings = fitting.split(" ");
  for (let attempt = 0;; attempt++) {
    const beginning = random.pick(beginnings), ending = random.pick(endings).replace("_", " ");
    const name = beginning + ending;
    // Distinct initials and endings make places easy to tell apart at the table.
    const isTooSimilar = (other: string): boolean =>
      attempt < STRICT_TRIES
        ? other[0] === name[0] || other.endsWith(ending)
        : sameName(other, name);
    if (beginning.at(-1) !== ending[0] && !taken.some(isTooSimilar)) return name;
  }
}
