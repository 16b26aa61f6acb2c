import type { Look } from "../../../art/ground.ts";
import { Random } from "../../../core/random.ts";
import type { Glyph } from "./glyph.ts";
import * as nature from "./nature.ts";
import { house } from "./settled.ts";

/** The marks of one look. Lengths are in cells, on a map of the usual size. */
export interface Species {
  /** Where its ground is narrowest, and where it is deepest. */
  widths: [least: number, most: number];
  /** How tall a mark may be, and how far it keeps the next one off; these are in its own widths. */
  height: number;
  spacing: [across: number, down: number];
  /** How far within its ground a mark must stand. */
  inset: number;
  /** One kind of glyph or two. Of two, the second grows in patches, or stands `onHighGround`. */
  kinds: ((random: Random) => Glyph)[];
  onHighGround?: boolean;
}

/** In the order in which they claim their ground. */
export const SPECIES: Partial<Record<Look, Species>> = {
  mountain: {
    widths: [2.1, 5.2],
    height: 0.8,
    spacing: [0.54, 0.3],
    inset: 0.3,
    kinds: [nature.lowMountain, nature.mountain],
    onHighGround: true,
  },
  town: { widths: [0.85, 0.95], height: 0.9, spacing: [1, 0.75], inset: 0.3, kinds: [house] },
  hills: {
    widths: [1.5, 2.3],
    height: 0.4,
    spacing: [1.02, 0.56],
    inset: 0.3,
    kinds: [nature.hill],
  },
  forest: {
    widths: [0.9, 1.08],
    height: 1.45,
    spacing: [0.76, 0.68],
    inset: 0.15,
    kinds: [nature.broadleaf, nature.conifer],
  },
  marsh: { widths: [0.8, 0.9], height: 0, spacing: [1.6, 1.05], inset: 0.3, kinds: [nature.reeds] },
  snow: { widths: [1, 1.3], height: 0, spacing: [1.6, 0.9], inset: 0.45, kinds: [nature.drift] },
  sand: { widths: [0.6, 0.7], height: 0, spacing: [1.9, 1.6], inset: 0.45, kinds: [nature.grains] },
  plain: { widths: [0.5, 0.6], height: 0, spacing: [4.6, 3.2], inset: 0.6, kinds: [nature.tuft] },
  water: { widths: [1.1, 1.4], height: 0, spacing: [4.5, 2.8], inset: 2.4, kinds: [nature.wave] },
};

const VARIANTS = 16;

/** For each of a species' kinds, enough glyphs that no two alike are noticed. */
export function glyphsOf({ kinds }: Species): Glyph[][] {
  const random = new Random("", "glyphs");
  return kinds.map((draw) => Array.from({ length: VARIANTS }, () => draw(random)));
}
