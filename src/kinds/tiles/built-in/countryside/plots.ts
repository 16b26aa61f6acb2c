// What the countryside's tiles hold. Land is set at a tile's corners, so that woods, lakes and
// ranges can take any outline; roads and rivers cross the middles of its edges.
import type { Look } from "../../../../art/ground.ts";
import { NORTH, SOUTH } from "../../../../grid/directions.ts";

/** Meadow, woods, lake, peaks and farmland. */
export type Land = "m" | "w" | "l" | "p" | "f";
/** Nothing, a road, and a river that flows in or out. */
export type Crossing = "." | "r" | "i" | "o";

export interface Plot {
  family: Family;
  /** Clockwise from the north-west. */
  corners: Land[];
  /** Clockwise from the north. */
  ways: Crossing[];
  weight: number;
}

export const FAMILIES = {
  meadow: { look: "plain", color: "#c9d68f", cost: 3 },
  pasture: { look: "plain", color: "#d3dc9f", cost: 3 },
  copse: { look: "plain", color: "#a9c478", cost: 4 },
  hills: { look: "hills", color: "#c3cb86", cost: 5 },
  fields: { look: "field", color: "#dfcb7c", cost: 4 },
  woods: { look: "forest", color: "#5f9150", cost: 6 },
  foothills: { look: "hills", color: "#bfbb84", cost: 8 },
  mountains: { look: "mountain", color: "#a0967f", cost: null },
  shore: { look: "sand", color: "#e6ddab", cost: 3 },
  lake: { look: "water", color: "#6aaecb", cost: null },
  boat: { look: "water", color: "#74b4cf", cost: null },
  river: { look: "water", color: "#8cc6d8", cost: null },
  road: { look: "road", color: "#e8d6a2", cost: 1 },
  bridge: { look: "bridge", color: "#b8ab92", cost: 1 },
  village: { look: "town", color: "#c65b3c", cost: 1 },
  castle: { look: "town", color: "#8b8a94", cost: 1 },
  windmill: { look: "field", color: "#e9d9a0", cost: 4 },
} satisfies Record<string, { look: Look; color: string; cost: number | null }>;

export type Family = keyof typeof FAMILIES;

/** Each is laid all four ways round, with its weight for each; `versions` differ only in scenery. */
const LAYOUTS: [Family, corners: string, ways: string, weight: number, versions?: number][] = [
  ["meadow", "mmmm", "....", 0.75, 6],
  ["pasture", "mmmm", "....", 0.05, 2],
  ["copse", "mmmm", "....", 0.13, 4],
  ["hills", "mmmm", "....", 0.13, 3],
  ["meadow", "wmmm", "....", 1, 2],
  ["woods", "wwmm", "....", 1, 2],
  ["woods", "wwwm", "....", 1],
  ["woods", "wmwm", "....", 1],
  ["woods", "wwww", "....", 1, 4],
  ["meadow", "fmmm", "....", 1],
  ["fields", "ffmm", "....", 1, 2],
  ["fields", "fffm", "....", 1],
  ["fields", "ffff", "....", 1, 6],
  ["windmill", "ffmm", "....", 0.12],
  ["foothills", "pmmm", "....", 1],
  ["mountains", "ppmm", "....", 1],
  ["mountains", "pppm", "....", 1],
  ["mountains", "pppp", "....", 1, 6],
  ["shore", "lmmm", "....", 1, 2],
  ["lake", "llmm", "....", 1, 2],
  ["lake", "lllm", "....", 1, 2],
  ["lake", "llll", "....", 1, 6],
  ["boat", "llll", "....", 0.03],

  ["road", "mmmm", "r.r.", 1, 3],
  ["road", "mmmm", "rr..", 1],
  ["road", "mmmm", "rrr.", 0.1],
  ["road", "wwmm", "r.r.", 1],
  ["road", "wwww", "r.r.", 1],
  ["road", "wwww", "rr..", 1],
  ["road", "mmmw", "rr..", 1],
  ["road", "wwmw", "rr..", 1],
  ["road", "mmmf", "rr..", 1],
  ["road", "ffmm", "r.r.", 1],
  ["road", "ffff", "r.r.", 1],
  ["road", "ffff", "rr..", 1],
  ["village", "mmmm", "r.r.", 0.16, 2],
  ["village", "mmmm", "rrr.", 1],
  ["village", "mmmm", "rrrr", 0.5],
  ["village", "mmmm", "r...", 0.004],
  ["castle", "mmmm", "r...", 0.0015],

  ["river", "mmmm", "i.o.", 0.5, 3],
  ["river", "mmmm", "io..", 0.5],
  ["river", "mmmm", "oi..", 0.5],
  ["river", "mmmm", "ii.o", 0.05],
  ["river", "mmmm", "iio.", 0.05],
  ["river", "wwmm", "i.o.", 0.5],
  ["river", "wwmm", "o.i.", 0.5],
  ["river", "mmmw", "io..", 0.5],
  ["river", "mmmw", "oi..", 0.5],
  ["river", "wwww", "i.o.", 0.5],
  ["river", "wwww", "io..", 0.5],
  ["river", "wwww", "oi..", 0.5],
  ["river", "ppmm", "..o.", 1],
  ["lake", "llmm", "..i.", 1],
  ["lake", "llmm", "..o.", 0.5],
  ["bridge", "mmmm", "iror", 4],
];

export function plots(): Plot[] {
  return LAYOUTS.flatMap(([family, corners, ways, weight, versions = 1]) => {
    const turns = new Set([0, 1, 2, 3].map((turn) => turned(corners, turn) + turned(ways, turn)));
    return [...turns].flatMap((letters) => {
      const corners = [...letters.slice(0, 4)] as Land[],
        ways = [...letters.slice(4)] as Crossing[];
      // A river that never flows north can never flow in a ring.
      if (ways[NORTH] === "o" || ways[SOUTH] === "i") return [];
      return Array.from(
        { length: versions },
        () => ({ family, corners, ways, weight: weight / versions }),
      );
    });
  });
}

function turned(letters: string, turns: number): string {
  return letters.slice(4 - turns) + letters.slice(0, 4 - turns);
}
