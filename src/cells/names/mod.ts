// Makes up names. All those of one map sound alike, and each depends only on the seed and its key.
import { Random } from "../../core/random.ts";
import { chooseDialect, type Dialect, type Setting } from "./languages.ts";
import { isUnfit } from "./unfit.ts";

export type { Setting };

const ENDING_BY_SETTING: Record<Setting, keyof Dialect> = {
  mouth: "mouth",
  river: "river",
  coast: "coast",
  lake: "coast",
  forest: "forest",
  hills: "hills",
  mountain: "hills",
  marsh: "marsh",
  plain: "plain",
};

/** In letters. A longer name is hard to fit on a map. */
const LONGEST = 10;
const SHORTEST = 4;
/** Two names that share this many first letters are easily confused. */
const CONFUSING = 4;
/** After this many tries, a name need only be new. */
const STRICT_TRIES = 40;

/** What chooses a map's dialect. Its children save this and not its seed, as it may be a draft. */
export function languageOf(seed: string): number[] {
  return new Random(seed, "dialect").state;
}

/**
 * A `key` says what is being named, such as its cell, so that naming one thing never renames
 * another. `taken` only forces another try where two names would clash.
 */
export class NameMaker {
  #chosen: Dialect | undefined;

  /** A map within another has its parent's `language`. */
  constructor(readonly seed: string, readonly language?: readonly number[]) {}

  get #dialect(): Dialect {
    return this.#chosen ??= chooseDialect(Random.resume(this.language ?? languageOf(this.seed)));
  }

  /** A bare proper name, for a river or for "the Gulf of" something. */
  word(key: string, taken: Iterable<string> = []): string {
    return this.#make(`word ${key}`, taken, (random) => this.#longWord(random));
  }

  /** Most towns end in their dialect's word for what they stand by. */
  town(key: string, near: Setting = "plain", taken: Iterable<string> = []): string {
    return this.#make(`town ${key}`, taken, (random) => {
      const chance = random.fraction();
      if (chance < 0.15) return this.#longWord(random);
      const endings = this.#dialect[chance < 0.4 ? "plain" : ENDING_BY_SETTING[near]];
      return this.#compound(random, random.pick(endings));
    });
  }

  realm(key: string, taken: Iterable<string> = []): string {
    return this.#make(
      `realm ${key}`,
      taken,
      (random) => this.#compound(random, random.pick(this.#dialect.realm)),
    );
  }

  #make(key: string, taken: Iterable<string>, invent: (random: Random) => string): string {
    const random = new Random(this.seed, `name ${key}`);
    const words = [...taken].flatMap((name) => name.toLowerCase().split(" "));
    for (let attempt = 0;; attempt++) {
      const name = invent(random);
      if (name.length < SHORTEST || name.length > LONGEST || isUnfit(name)) continue;
      const start = attempt < STRICT_TRIES ? name.slice(0, CONFUSING) : undefined;
      if (words.some((word) => start ? word.startsWith(start) : word === name)) continue;
      return name[0].toUpperCase() + name.slice(1);
    }
  }

  #longWord(random: Random): string {
    const { middles, tails } = this.#dialect;
    return this.#syllable(random) + random.pick(middles) + random.pick(tails);
  }

  #compound(random: Random, ending: string): string {
    const { middles, codas } = this.#dialect;
    if (/^[aeiouy]/.test(ending)) return this.#syllable(random) + random.pick(middles) + ending;
    const stem = random.fraction() < 0.45
      ? this.#longWord(random)
      : this.#syllable(random) + random.pick(codas);
    // The empty name is too short, and so is tried again.
    return isUnfit(stem) || stem.at(-1) === ending[0] ? "" : stem + ending;
  }

  #syllable(random: Random): string {
    const { onsets, vowels } = this.#dialect;
    return (random.fraction() < 0.14 ? "" : random.pick(onsets)) + random.pick(vowels);
  }
}
