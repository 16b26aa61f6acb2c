// The small drawing of each kind of place, as glyphs from the back to the front. Each is about 1
// wide and stands a little below the origin, so that roads end behind it. Light is from the west.
import type { Random } from "../../core/random.ts";
import { type Glyph, house, placed, straight, type Stroke } from "../draw/glyphs.ts";

/** A dark opening with a pointed top, whose sill is at `x`, `y`. */
function arch(x: number, y: number, half: number, height: number): Stroke {
  const top = y - height, spring = top + 1.2 * half;
  const points = [x - half, y, x - half, spring, x - 0.6 * half, top + 0.4 * half, x, top];
  return straight(
    "snow",
    ...points,
    x + 0.6 * half,
    top + 0.4 * half,
    x + half,
    spring,
    x + half,
    y,
  );
}

/** The top of a wall from `left` to `right`, with `count` merlons that rise to `top`. */
function battlements(left: number, right: number, top: number, count: number): number[] {
  const step = (right - left) / (2 * count - 1), notch = top + Math.min(step, 0.06);
  return Array.from({ length: 2 * count - 1 }, (_, part) => {
    const y = part % 2 === 0 ? top : notch;
    return [left + part * step, y, left + (part + 1) * step, y];
  }).flat();
}

function pennant(x: number, y: number): Glyph {
  return [
    straight("roof", x, y - 0.16, x + 0.15, y - 0.12, x, y - 0.08),
    straight("line", x, y, x, y - 0.16),
  ];
}

/** A round tower under a conical roof. */
function turret(x: number, foot: number, half: number, height: number): Glyph {
  const top = foot - height, tip = top - 2.5 * half;
  return [
    straight("body", x - half, foot, x - half, top, x + half, top, x + half, foot),
    arch(x - 0.1 * half, top + 0.15, 0.02, 0.09),
    straight("roof", x - 1.3 * half, top, x, tip, x + 1.3 * half, top),
    straight("shade", x + 0.4 * half, foot, x + 0.4 * half, top, x + half, top, x + half, foot),
  ];
}

export function capital(): Glyph[] {
  return [
    [...turret(0, 0.1, 0.12, 0.52), ...pennant(0, -0.72)],
    turret(-0.21, 0.1, 0.07, 0.34).concat(turret(0.21, 0.1, 0.07, 0.34)),
    [
      straight("body", -0.33, 0.26, ...battlements(-0.33, 0.33, -0.06, 6), 0.33, 0.26),
      arch(0, 0.26, 0.07, 0.2),
    ],
    turret(-0.37, 0.28, 0.09, 0.36).concat(turret(0.37, 0.28, 0.09, 0.36)),
  ];
}

/** A spire among houses. */
export function town(random: Random): Glyph[] {
  const way = random.pick([-1, 1]), height = random.between(0.46, 0.54);
  return [
    turret(-0.05 * way, 0.06, 0.1, height),
    placed(house(random), 0.25 * way, 0.08, 0.44),
    placed(house(random), -0.28 * way, 0.16, 0.42),
    placed(house(random), 0.08 * way, 0.27, 0.46),
  ];
}

export function village(random: Random): Glyph[] {
  const way = random.pick([-1, 1]);
  return [
    placed(house(random), 0.2 * way, 0.08, 0.52),
    placed(house(random), -0.16 * way, 0.27, 0.58),
  ];
}

/** A banded lighthouse and houses on a quay. */
export function port(random: Random): Glyph[] {
  const lighthouse = [
    straight("body", -0.14, 0, -0.08, -0.6, 0.08, -0.6, 0.14, 0),
    straight("body", -0.06, -0.6, -0.06, -0.72, 0.06, -0.72, 0.06, -0.6),
    straight("roof", -0.115, -0.26, -0.1, -0.41, 0.1, -0.41, 0.115, -0.26),
    straight("roof", -0.1, -0.72, 0, -0.84, 0.1, -0.72),
    straight("shade", 0.05, 0, 0.03, -0.6, 0.08, -0.6, 0.14, 0),
    straight("line", -0.13, -0.6, 0.13, -0.6),
    ...[-1, 1].flatMap((way) => [
      straight("line", 0.15 * way, -0.7, 0.24 * way, -0.74),
      straight("line", 0.17 * way, -0.64, 0.26 * way, -0.62),
    ]),
  ];
  const way = random.pick([-1, 1]);
  return [
    placed(house(random), -0.06 * way, 0.04, 0.42),
    placed(lighthouse, 0.27 * way, 0.22, 1),
    placed(house(random), -0.2 * way, 0.24, 0.46),
    [straight("body", -0.48, 0.22, 0.48, 0.22, 0.48, 0.29, -0.48, 0.29)],
  ];
}

export function watchtower(): Glyph[] {
  const crown = [-0.13, -0.36, -0.19, -0.43, ...battlements(-0.19, 0.19, -0.6, 3), 0.19, -0.43];
  return [pennant(0, -0.64).concat(straight("line", 0, -0.64, 0, -0.55)), [
    straight("body", -0.17, 0.26, ...crown, 0.13, -0.36, 0.17, 0.26),
    arch(-0.02, 0.26, 0.05, 0.18),
    arch(-0.02, -0.14, 0.025, 0.13),
    straight("shade", 0.07, 0.26, 0.05, -0.36, 0.13, -0.36, 0.17, 0.26),
    straight("line", -0.13, -0.36, 0.13, -0.36),
    straight("line", -0.3, 0.26, 0.3, 0.26),
  ]];
}

/** A broken tower, a stump of wall and a column. */
export function ruin(random: Random): Glyph[] {
  const top = -random.between(0.38, 0.48);
  const breach = [-0.42, top, -0.32, top, -0.3, top + 0.1, -0.21, top + 0.06, -0.13, top + 0.26];
  const wall = [-0.13, -0.06, 0.02, -0.08, 0.05, 0.04, 0.15, 0.06, 0.18, 0.24];
  return [[
    straight("body", -0.44, 0.24, ...breach, ...wall),
    straight("body", 0.29, 0.24, 0.3, -0.24, 0.36, -0.17, 0.42, -0.2, 0.43, 0.24),
    arch(-0.3, -0.06, 0.035, 0.15),
    arch(-0.06, 0.24, 0.055, 0.19),
    straight("shade", -0.2, 0.24, -0.21, top + 0.06, -0.13, top + 0.26, -0.13, 0.24),
    straight("line", -0.54, 0.24, 0.54, 0.24),
  ]];
}

/** A dark mouth in a crag. */
export function cave(random: Random): Glyph[] {
  const top = -random.between(0.32, 0.4);
  const west = [-0.52, 0.24, -0.4, -0.04, -0.28, -0.1, -0.18, top + 0.06];
  const east = [0.04, top, 0.22, top + 0.12, 0.3, -0.08, 0.42, -0.02, 0.52, 0.24];
  return [[
    straight("body", ...west, ...east),
    arch(-0.05, 0.24, 0.17, 0.36),
    straight("shade", ...east, 0.24, 0.24, 0.16, -0.1),
    straight("hatch", 0.26, 0.02, 0.34, 0.18),
  ]];
}
