// The full names of seas, ranges, woods and their kin, such as "The Gulf of Ulir".
import { Random } from "../../core/random.ts";
import type { LandmarkKind } from "../world/landmarks.ts";
import type { NameMaker } from "./mod.ts";

/** `*` is a made-up name, and `+` an epithet. */
const FORMS: Record<LandmarkKind, string> = {
  sea: "Sea of *, Sea of *, The * Sea, The * Deep, The * Ocean, The * Main, The + Sea",
  gulf: "Gulf of *, * Bay, Bay of *, * Firth, * Bight, + Bay",
  strait: "* Sound, * Strait, Strait of *, * Narrows, + Sound",
  lake: "Lake *, Lake *, * Mere, * Water, + Mere",
  range: "* Mountains, * Mountains, The * Range, * Peaks, * Heights, The + Peaks",
  wood: "* Forest, Forest of *, * Wood, * Weald, The + Wood",
  waste: "The * Waste, * Barrens, Plains of *, The * Flats, The + Waste",
  marsh: "* Marshes, * Fens, * Mire, The + Fens",
};

const AT_SEA =
  "Amber Ashen Beggar’s Brindled Cormorant Drowned Fickle Glass Gull Halcyon Herring " +
  "Kraken Lantern Leaden Mackerel Opal Otter Pale Pearl Petrel Pewter Pilgrim Restless Sable " +
  "Seal Selkie Sleeping Sullen Tern Tolling Wandering Widow’s Wrack";
const ON_LAND = "Adder Antler Anvil Bitter Briar Broken Cinder Crooked Ember Flint Gallows Gaunt " +
  "Goshawk Harrow Hermit’s Hoar Hollow Hungry Jackdaw Kestrel Lynx Mourning Nameless Ragged Rook " +
  "Russet Shrike Silent Tattered Thorn Umber Vesper Wyvern";

/** A name of which no word, but for those of its form, is in `taken`. */
export function titleOf(
  kind: LandmarkKind,
  key: string,
  names: NameMaker,
  taken: readonly string[],
): string {
  const random = new Random(names.seed, `title ${kind} ${key}`), forms = FORMS[kind].split(", ");
  const isSalt = kind === "sea" || kind === "gulf" || kind === "strait";
  const isUsed = (form: string): boolean => {
    const word = form.replace(/The |[*+]| of/g, "").trim();
    return taken.some((name) => name.split(" ").includes(word));
  };
  // Two seas are not both a Deep, while there is another word for one.
  const form = random.shuffle(forms).find((form) => !isUsed(form)) ?? forms[0];
  const epithet = random.pick((isSalt ? AT_SEA : ON_LAND).split(" "));
  const isFresh = !taken.some((name) => name.includes(epithet));
  if (form.includes("+") && isFresh) return form.replace("+", epithet);
  return form.replace(/[*+]/, names.word(`${kind} ${key}`, taken));
}
