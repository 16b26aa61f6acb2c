import { clamp } from "../../../core/math.ts";
import { noiseAt } from "../noise.ts";
import type { Curve } from "./curve.ts";
import { OUT_X, OUT_Y, type Ring } from "./rings.ts";

/**
 * How far an outline may stray from the side of a cell. It is under a half, so the middle of every
 * cell stays on its own ground, and so does the way from there to a like neighbour.
 */
export const LEEWAY = 0.3;
const RELAXATIONS = 8;
/** A ring of so few sides is an islet or a pond, which relaxing would wear away. */
const FEW_SIDES = 8;

/** The corners of a ring, on a grid whose first cell lies at `origin`. */
export function squareOutline({ columns, rows, sides }: Ring, origin: number): Curve {
  const curve: Curve = { xs: [], ys: [], sharp: [] };
  for (let at = 0, before = sides[sides.length - 1]; at < sides.length; before = sides[at++]) {
    const side = sides[at];
    if (side === before) continue;
    curve.xs.push(origin + columns[at] + (side === 1 || side === 2 ? 1 : 0));
    curve.ys.push(origin + rows[at] + (side >= 2 ? 1 : 0));
    curve.sharp.push(true);
  }
  return curve;
}

/**
 * A flowing line for a ring of a padded grid. Each side gives one point, which slides between the
 * middles of the cells that the side parts:
 *
 *     inside   +------[--o--]------+   outside
 *                     LEEWAY       ^ where a higher label will cover it
 *
 * Tucking a region under those painted after it is what leaves no gap between them.
 */
export function smoothOutline(ring: Ring, roughness: number): Curve {
  const { label, columns, rows, sides, beyond } = ring;
  const sharp = beyond.map((other) => other > label);
  const middleXs = sides.map((side, at) => columns[at] - 0.5 + OUT_X[side] / 2);
  const middleYs = sides.map((side, at) => rows[at] - 0.5 + OUT_Y[side] / 2);
  const curve = { xs: [...middleXs], ys: [...middleYs], sharp };
  const slides = sides.map(() => 0);
  const slide = (at: number, distance: number): void => {
    slides[at] = sharp[at] ? 0.5 : clamp(slides[at] + distance, -LEEWAY, LEEWAY);
    curve.xs[at] = middleXs[at] + OUT_X[sides[at]] * slides[at];
    curve.ys[at] = middleYs[at] + OUT_Y[sides[at]] * slides[at];
  };
  const isSmall = sides.length <= FEW_SIDES;
  for (let pass = 0; pass < (isSmall ? 0 : RELAXATIONS); pass++) {
    for (let at = 0; at < sides.length; at++) {
      if (sharp[at]) continue;
      const side = sides[at];
      slide(at, (OUT_X[side] + OUT_Y[side]) * kinkAt(side & 1 ? curve.xs : curve.ys, at));
    }
  }
  const swell = isSmall ? (ring.isHole ? -0.12 : 0.12) : 0;
  sides.forEach((side, at) => {
    const wobble = sharp[at] ? 0 : roughness * wobbleAt(middleXs[at], middleYs[at], side & 1);
    slide(at, swell + (OUT_X[side] + OUT_Y[side]) * wobble);
  });
  return curve;
}

/**
 * How far a point is from the curve through its neighbours. Their plain mean would straighten a
 * staircase too, but would shrink every island as it did.
 */
function kinkAt(values: number[], at: number): number {
  const count = values.length;
  const near = values[(at + 1) % count] + values[(at + count - 1) % count];
  const far = values[(at + 2) % count] + values[(at + count - 2) % count];
  return 0.62 * near - 0.12 * far - values[at];
}

function wobbleAt(x: number, y: number, axis: number): number {
  return noiseAt(x / 2.3, y / 2.3, axis) + 0.7 * noiseAt(x / 0.9, y / 0.9, axis + 2);
}
