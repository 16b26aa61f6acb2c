import { compareText, listOf } from "../../core/words.ts";
import type { FontFile } from "./fonts.ts";
import type { Typesetter } from "./typesetter.ts";

const MOST_NAMED = 8;

/**
 * The fonts of one file or set of files, and the characters that they lacked. A picture with no text
 * never pays for loading them.
 */
export class Lettering {
  readonly #missing = new Set<string>();
  #typesetter?: Typesetter;

  constructor(readonly fonts: readonly FontFile[] = []) {}

  async typesetter(): Promise<Typesetter> {
    const { Typesetter } = await import("./typesetter.ts");
    return this.#typesetter ??= new Typesetter(this.fonts, this.#missing);
  }

  /** What the author should hear about the text set so far. */
  warnings(): string[] {
    if (this.#missing.size === 0) return [];
    const names = [...this.#missing].sort(compareText).map((character) => {
      const digits = character.codePointAt(0)!.toString(16).toUpperCase();
      return `"${character}" (U+${digits.padStart(4, "0")})`;
    });
    const unnamed = names.splice(MOST_NAMED).length;
    if (unnamed > 0) names.push(`${unnamed} more`);
    return [
      `no font has ${listOf(names, "or")}, so a cross is drawn instead. ` +
      "Add a font to `fonts` in the site's settings, or give --font.",
    ];
  }
}
