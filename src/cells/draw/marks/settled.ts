// Glyphs for what people have made.
import type { Random } from "../../../core/random.ts";
import { type Glyph, placed, straight } from "./glyph.ts";

/** A gable end, with the long side in shade. */
export function house(random: Random): Glyph {
  const eaves = -random.between(0.36, 0.5), ridge = eaves - 0.34, end = random.between(0.36, 0.52);
  return [
    straight("body", -0.46, 0, -0.46, eaves, -0.22, ridge, 0.02, eaves, end, eaves, end, 0),
    straight("roof", -0.22, ridge, end - 0.2, ridge, end + 0.06, eaves, 0.02, eaves),
    straight("shade", 0.02, 0, 0.02, eaves, end, eaves, end, 0),
    straight("hatch", 0.02, 0, 0.02, eaves),
    straight("line", -0.22, 0, -0.22, -0.2),
  ];
}

function tower(random: Random): Glyph {
  const top = -random.between(0.95, 1.15), tip = top - 0.55;
  return [
    straight("body", -0.22, 0, -0.2, top, 0.2, top, 0.22, 0),
    straight("roof", -0.3, top, 0, tip, 0.3, top),
    straight("shade", 0.06, 0, 0.06, top, 0.2, top, 0.22, 0),
    straight("line", -0.04, top + 0.2, -0.04, top + 0.34),
    straight("line", 0, tip, 0, tip - 0.26, 0.2, tip - 0.19, 0, tip - 0.13),
  ];
}

/** A tower among houses, from the back to the front. */
export function town(random: Random): Glyph[] {
  const way = random.below(2) === 0 ? -1 : 1;
  return [
    placed(tower(random), -0.06 * way, 0.04, 0.5),
    placed(house(random), 0.27 * way, 0.08, 0.46),
    placed(house(random), -0.3 * way, 0.16, 0.44),
    placed(house(random), 0.08 * way, 0.27, 0.48),
  ];
}
