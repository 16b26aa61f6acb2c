import type { Grid } from "../../grid/grid.ts";
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Extent, Field } from "./fields.ts";

export const LANDFORMS = ["island", "archipelago", "coast", "inland", "caverns"] as const;

/** A landform by name, or a silhouette whose ones are land. */
export type Landform = typeof LANDFORMS[number] | Grid<number[]>;

const CHAMBER_CELLS = 7;

/** A field that is above 0 on land. */
export function landformField(landform: Landform, site: Site): Field {
  if (typeof landform === "string") return FIELD_BY_LANDFORM[landform](site);
  return silhouetteField(landform, site);
}

interface Site extends Extent {
  /** The side of a square as large as the map. */
  span: number;
  noise(featureSize: number): Field;
  random: Random;
}

const FIELD_BY_LANDFORM: Record<typeof LANDFORMS[number], (site: Site) => Field> = {
  island(site): Field {
    const lobes = site.noise(site.span / 3.5);
    return framed(site, 0.4, (x, y, u, v) => 0.72 - 0.95 * (u * u + v * v) + 0.3 * lobes(x, y));
  },
  archipelago(site): Field {
    const isles = site.noise(site.span / 6.3);
    return framedUnlessWrapping(site, 0.3, (x, y) => 0.32 * isles(x, y) + 0.04);
  },
  coast({ width, height, wrap, span, noise, random }): Field {
    const bays = noise(span / 3), facing = random.fraction();
    // A slope would end in a cliff where the map wraps, so there the sea is a strait.
    if (wrap) return (x, y) => 0.25 + 0.6 * cosOfTurns(x / width + facing) + 0.22 * bays(x, y);
    const east = cosOfTurns(facing), south = sinOfTurns(facing);
    return (x, y) =>
      0.4 + 1.8 * (east * (x / width - 0.5) + south * (y / height - 0.5)) + 0.22 * bays(x, y);
  },
  inland({ span, noise }): Field {
    const basins = noise(span / 3);
    return (x, y) => 0.42 + 0.3 * Math.min(basins(x, y), 1);
  },
  caverns(site): Field {
    const chambers = site.noise(CHAMBER_CELLS), veins = site.noise(1.5 * CHAMBER_CELLS);
    return framedUnlessWrapping(
      site,
      0.15,
      (x, y) => Math.max(chambers(x, y) - 0.4, 0.4 - 1.5 * Math.abs(veins(x, y))),
    );
  },
};

function framedUnlessWrapping(site: Site, margin: number, field: Field): Field {
  return site.wrap ? field : framed(site, margin, field);
}

/** Sinks a field within `margin` of the map's edge. `u` and `v` run from -1 to 1 across the map. */
function framed(
  { width, height }: Extent,
  margin: number,
  field: (x: number, y: number, u: number, v: number) => number,
): Field {
  const intoMargin = (at: number): number => Math.max(0, (Math.abs(at) - 1) / margin + 1);
  return (x, y) => {
    const u = 2 * (x + 0.5) / width - 1, v = 2 * (y + 0.5) / height - 1;
    const outward = hypot(intoMargin(u), intoMargin(v));
    return Math.min(field(x, y, u, v), 0.5) - 1.1 * outward * outward * outward;
  };
}

/** The silhouette, stretched over the map and softened, so that the land rises from its edge. */
function silhouetteField({ width, height, cells }: Grid<number[]>, size: Extent): Field {
  const within = (at: number, length: number): number =>
    size.wrap ? (at % length + length) % length : clamp(at, 0, length - 1);
  const landAt = (x: number, y: number): number =>
    cells[
      within(Math.floor(y * height / size.height), height) * width +
      within(Math.floor(x * width / size.width), width)
    ];
  const reach = Math.max(3, Math.min(size.width, size.height) / 14);
  const around = Array.from({ length: 8 }, (_, eighth) => {
    return [reach * cosOfTurns(eighth / 8), reach * sinOfTurns(eighth / 8)];
  });
  return (x, y) => {
    const nearby = around.reduce((sum, [dx, dy]) => sum + landAt(x + dx, y + dy), 0) / 8;
    return 0.3 * (landAt(x + 0.5, y + 0.5) - 0.5) + 0.28 * (nearby - 0.5);
  };
}
