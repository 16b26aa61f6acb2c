// What the countryside's tiles hold. Land is set at a tile's corners, so that woods, lakes and
// ranges can take any outline; roads and rivers cross the middles of its edges.
import type { Look } from "../../../../core/cell-map.ts";

/** Meadow, woods, lake, peaks and farmland. */
export type Land = "m" | "w" | "l" | "p" | "f";
/** Nothing, a road, and a river that flows in or out. */
export type Way = "." | "r" | "i" | "o";

export interface Plot {
  family: Family;
  /** Clockwise from the north-west. */
  corners: Land[];
  /** Clockwise from the north. */
  ways: Way[];
  weight: number;
}

export const FAMILIES = {
  meadow: { look: "plain", color: "#c9d68f", cost: 3 },
  fields: { look: "field", color: "#dfcb7c", cost: 4 },
  woods: { look: "forest", color: "#5f9150", cost: 6 },
  foothills: { look: "hills", color: "#bfbb84", cost: 8 },
  mountains: { look: "mountain", color: "#a0967f", cost: null },
  shore: { look: "sand", color: "#e6ddab", cost: 3 },
  lake: { look: "water", color: "#6aaecb", cost: null },
  river: { look: "water", color: "#8cc6d8", cost: null },
  road: { look: "road", color: "#e8d6a2", cost: 1 },
  bridge: { look: "bridge", color: "#b8ab92", cost: 1 },
  village: { look: "town", color: "#c65b3c", cost: 1 },
  castle: { look: "town", color: "#8b8a94", cost: 1 },
  windmill: { look: "field", color: "#e9d9a0", cost: 4 },
} satisfies Record<string, { look: Look; color: string; cost: number | null }>;

export type Family = keyof typeof FAMILIES;

/**
 * Each is laid all four ways round, with its weight for each; `versions` differ only in their
 * scenery. Roads and rivers weigh little, so that they seldom begin, but once begun they must go on.
 */
const LAYOUTS: [Family, corners: string, ways: string, weight: number, versions?: number][] = [
  ["meadow", "mmmm", "....", 1, 8],
  ["meadow", "wmmm", "....", 1, 2],
  ["woods", "wwmm", "....", 1, 2],
  ["woods", "wwwm", "....", 1],
  ["woods", "wmwm", "....", 1],
  ["woods", "wwww", "....", 1, 4],
  ["meadow", "fmmm", "....", 1],
  ["fields", "ffmm", "....", 1],
  ["fields", "fffm", "....", 1],
  ["fields", "ffff", "....", 1, 5],
  ["windmill", "ffmm", "....", 0.12],
  ["foothills", "pmmm", "....", 1],
  ["mountains", "ppmm", "....", 1],
  ["mountains", "pppm", "....", 1],
  ["mountains", "pppp", "....", 1, 4],
  ["shore", "lmmm", "....", 1, 2],
  ["lake", "llmm", "....", 1, 2],
  ["lake", "lllm", "....", 1, 2],
  ["lake", "llll", "....", 1, 8],

  ["road", "mmmm", "r.r.", 0.1, 2],
  ["road", "mmmm", "rr..", 0.08],
  ["road", "mmmm", "rrr.", 0.015],
  ["road", "wwmm", "r.r.", 0.1],
  ["road", "wwww", "r.r.", 0.04],
  ["road", "wwww", "rr..", 0.02],
  ["road", "mmmw", "rr..", 0.1],
  ["road", "mmmf", "rr..", 0.2],
  ["road", "ffmm", "r.r.", 0.2],
  ["road", "ffff", "r.r.", 0.1],
  ["village", "mmmm", "r.r.", 0.03],
  ["village", "mmmm", "rrr.", 0.03],
  ["village", "mmmm", "rrrr", 0.05],
  ["village", "mmmm", "r...", 0.0004],
  ["castle", "mmmm", "r...", 0.0004],

  ["river", "mmmm", "i.o.", 0.03, 2],
  ["river", "mmmm", "io..", 0.04],
  ["river", "mmmm", "oi..", 0.04],
  ["river", "mmmm", "ii.o", 0.005],
  ["river", "mmmm", "iio.", 0.005],
  ["river", "wwmm", "i.o.", 0.03],
  ["river", "wwmm", "o.i.", 0.03],
  ["river", "wwww", "i.o.", 0.01],
  ["river", "wwww", "io..", 0.01],
  ["river", "wwww", "oi..", 0.01],
  ["river", "ppmm", "..o.", 0.25],
  ["lake", "llmm", "..i.", 0.2],
  ["lake", "llmm", "..o.", 0.1],
  ["bridge", "mmmm", "iror", 0.3],
];

export function plots(): Plot[] {
  return LAYOUTS.flatMap(([family, corners, ways, weight, versions = 1]) => {
    const turns = new Set([0, 1, 2, 3].map((turn) => turned(corners, turn) + turned(ways, turn)));
    // A river that never flows north can never flow in a ring.
    const kept = [...turns].filter((letters) => letters[4] !== "o" && letters[6] !== "i");
    return kept.flatMap((letters) =>
      Array.from({ length: versions }, (): Plot => ({
        family,
        corners: [...letters.slice(0, 4)] as Land[],
        ways: [...letters.slice(4)] as Way[],
        weight: weight / versions,
      }))
    );
  });
}

function turned(letters: string, turns: number): string {
  return letters.slice(4 - turns) + letters.slice(0, 4 - turns);
}
