// What a place is called when its author does not say.
import type { Ground } from "../../art/ground.ts";
import { Random } from "../../core/random.ts";
import type { Point } from "../../grid/grid.ts";
import type { NameMaker, Setting } from "../names/mod.ts";
import { isTown, sameName } from "../terrains.ts";
import { isKnownKind } from "./kinds.ts";
import { townNameForm } from "./town.ts";

/** The forms of a name, where an asterisk stands for a made-up word. */
const FORMS: Record<string, string[]> = {
  ruin: ["Old *", "Ruins of *", "* Barrows", "Fallen *", "* Stones"],
  tower: ["* Tower", "* Watch", "* Spire", "* Keep"],
  cave: ["* Cave", "* Hollow", "* Deep", "* Caverns"],
};
const UNDERGROUND = "Cell Chamber Crypt Gallery Hall Hollow Stair Vault Well";
const IN_TOWN = "Corner Court Cross Gate Market Row Square Yard";

export interface Unnamed {
  /**
   * The name is drawn from this, such as the place's cell, so that it depends on no other place.
   */
  key: string;
  at: Point;
  kind?: string;
  /** Absent indoors. */
  setting?: Setting;
  isOneOfMany: boolean;
}

export class PlaceNames {
  constructor(readonly maker: NameMaker, readonly ground: Ground) {}

  /** A name that is not `taken`, and is not easily confused with those of its `siblings`. */
  nameOf(place: Unnamed, siblings: readonly string[], taken: readonly string[]): string {
    for (let attempt = 0;; attempt++) {
      const name = this.#invent(place, siblings, attempt);
      if (![...siblings, ...taken].some((other) => sameName(other, name))) return name;
    }
  }

  #invent(place: Unnamed, siblings: readonly string[], attempt: number): string {
    const { kind, setting, isOneOfMany } = place, key = `${place.key} ${attempt}`;
    if (kind !== undefined && !isKnownKind(kind)) {
      const title = kind.replace(/^./u, (letter) => letter.toUpperCase());
      return isOneOfMany || attempt > 0 ? `${title} ${siblings.length + attempt + 1}` : title;
    }
    const random = new Random(this.maker.seed, `place ${key}`);
    const forms = kind === undefined && isTown(this.ground)
      ? [townNameForm(this.ground, place.at, random, attempt > 0)]
      : kind === undefined
      ? this.#indoorForms()
      : FORMS[kind] as string[] | undefined;
    if (forms === undefined) return this.maker.town(key, setting, siblings);
    return random.pick(forms).replace("*", this.maker.word(key, siblings));
  }

  #indoorForms(): string[] {
    const isBuilt = this.ground.legend.some(({ look }) => look === "building");
    return (isBuilt ? IN_TOWN : UNDERGROUND).split(" ").map((ending) => `* ${ending}`);
  }
}
