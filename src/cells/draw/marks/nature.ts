// Each of these draws a different glyph every time it is called. Light falls from the north-west.
import type { Point } from "../../../grid/grid.ts";
import { cosOfTurns, lerp, sinOfTurns } from "../../../core/math.ts";
import type { Random } from "../../../core/random.ts";
import { curved, type Glyph, straight, type Stroke } from "./glyph.ts";

function along([fromX, fromY]: Point, [toX, toY]: Point, share: number): Point {
  return [lerp(fromX, toX, share), lerp(fromY, toY, share)];
}

/** A side of a mountain, from the peak down: steep at first, then a shoulder, then the foot. */
function flank(random: Random, [x, y]: Point, way: number): Point[] {
  const drop = random.between(0.3, 0.55), out = drop * random.between(0.66, 0.84);
  const at = (across: number, down: number): Point => [lerp(x, way / 2, across), y * (1 - down)];
  return [
    at(out * 0.45, drop * random.between(0.32, 0.5)),
    at(out, drop),
    at(out + random.between(0.1, 0.17), drop + random.between(-0.07, 0.04)),
    at(random.between(0.76, 0.82), random.between(0.8, 0.87)),
    at(1.04, 1),
  ];
}

export function mountain(random: Random): Glyph {
  const height = random.between(0.56, 0.76);
  const peak: Point = [random.between(-0.07, 0.07), -height];
  const west = flank(random, peak, -1), east = flank(random, peak, 1);
  const spine = [0.24, 0.42, 0.64, 0.82, 1.1].map((down, turn): Point => [
    peak[0] + 0.1 * down + (turn % 2 === 0 ? -1 : 1) * random.between(0.025, 0.07),
    -height * (1 - down),
  ]);
  const skyline = [...west.toReversed(), peak, ...east].flat();
  const foot = [0.25, 0.06], [cragX, cragY] = west[2];
  const gullies = [0, 1, 2].flatMap((at) =>
    [0.3, 0.7].map((share) => {
      const [x, y] = along(spine[at], spine[at + 1], share);
      const reach = 0.5 * (east[at + 1][0] - x);
      return straight("hatch", x + 0.02, y, x + reach, y + 1.1 * reach);
    })
  );
  return [
    straight("mass", ...skyline, ...foot, ...spine[4], -0.25, 0.05),
    straight("shade", ...peak, ...east.flat(), ...foot, ...spine.toReversed().flat()),
    ...gullies,
    straight("detail", ...peak, ...spine.slice(0, 4).flat()),
    straight("detail", cragX, cragY, cragX + 0.04, cragY + 0.1, cragX, cragY + 0.19),
    straight("line", ...skyline),
    snowcap(peak, west[1], spine[1], east[1]),
  ];
}

function snowcap(peak: Point, west: Point, middle: Point, east: Point): Stroke {
  const notch = (side: Point): Point => along(along(side, middle, 0.45), peak, 0.3);
  return straight("snow", ...[peak, west, notch(west), middle, notch(east), east].flat());
}

export function lowMountain(random: Random): Glyph {
  return mountain(random).filter(({ coat }) => coat !== "snow");
}

export function hill(random: Random): Glyph {
  const top = -random.between(0.26, 0.36), x = random.between(-0.08, 0.04);
  const west = [-0.5, 0, x - 0.22, top, x, top], east = [x + 0.24, top, 0.5, 0];
  return [
    curved("mass", ...west, ...east, 0, 0.08, -0.5, 0),
    curved("shade", x, top, ...east, 0.3, 0.04, 0.1, 0.03, x + 0.24, top / 2, x, top),
    straight("hatch", x + 0.12, top * 0.66, x + 0.2, top * 0.2),
    straight("hatch", x + 0.24, top * 0.48, x + 0.32, top * 0.06),
    curved("line", ...west, ...east),
  ];
}

export function broadleaf(random: Random): Glyph {
  const lobes = 6 + random.below(3), middle = -0.62, tall = random.between(0.92, 1.1);
  const at = (lobe: number, radius: number): Point => {
    const turns = 0.25 + lobe / lobes;
    return [radius * cosOfTurns(turns), middle + tall * radius * sinOfTurns(turns)];
  };
  const crown = [...at(0, 0.4)];
  for (let lobe = 1; lobe <= lobes; lobe++) {
    crown.push(...at(lobe - 0.5, random.between(0.56, 0.64)), ...at(lobe, 0.4));
  }
  const crescent = [
    ...at(0.12 * lobes, 0.45),
    ...at(-0.11 * lobes, 0.8),
    ...at(-0.33 * lobes, 0.45),
  ];
  return [
    curved("body", ...crown),
    curved("shade", ...crescent, 0.14, middle + 0.22, ...at(0.12 * lobes, 0.45)),
    straight("hatch", 0.1, middle + 0.22, 0.26, middle + 0.08),
    straight("line", 0, middle + 0.4, 0, 0.04),
  ];
}

export function conifer(random: Random): Glyph {
  const top = -random.between(1.2, 1.42), lean = random.between(-0.04, 0.04);
  const tiers: Point[] = [[0.25, top * 0.54], [0.15, top * 0.54], [0.42, -0.18]];
  const east = tiers.flat(), west = tiers.toReversed().flatMap(([x, y]) => [-x, y]);
  return [
    straight("body", lean, top, ...east, ...west),
    straight("shade", lean, top, ...east, 0.04, -0.18),
    straight("hatch", 0.06, top * 0.4, 0.16, -0.24),
    straight("line", 0, -0.18, 0, 0.04),
  ];
}

/** Blades that fan out from the origin. */
function blades(random: Random, count: number): Glyph {
  return Array.from({ length: count }, (_, blade) => {
    const x = blade - (count - 1) / 2, length = random.between(0.36, 0.5);
    return straight("detail", 0.12 * x, 0, 0.24 * x, -length * (1 - 0.22 * Math.abs(x)));
  });
}

export function tuft(random: Random): Glyph {
  return blades(random, 3);
}

export function reeds(random: Random): Glyph {
  const x = random.between(-0.2, 0.2);
  return [
    ...blades(random, 3 + random.below(2)),
    straight("detail", -0.5, 0.06, 0.5, 0.06),
    straight("detail", x - 0.22, 0.22, x + 0.22, 0.22),
  ];
}

export function grains(random: Random): Glyph {
  return [-0.35, 0, 0.35].map((x) => {
    const y = random.between(-0.6, 0.1);
    return straight("detail", x, y, x + 0.05, y);
  });
}

export function drift(random: Random): Glyph {
  const crest = random.between(-0.15, 0.1);
  return [curved("detail", -0.5, 0, crest - 0.15, -0.04, crest, -0.2, crest + 0.2, -0.02, 0.5, 0)];
}

export function wave(random: Random): Glyph {
  const troughs = 2 + random.below(2), points = [-0.5, -0.08];
  for (let trough = 1; trough <= troughs; trough++) {
    points.push((trough - 0.5) / troughs - 0.5, 0.1, trough / troughs - 0.5, -0.08);
  }
  return [curved("detail", ...points)];
}
