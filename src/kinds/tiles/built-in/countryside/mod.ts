import type { Planner } from "../../../../cells/steering/weight-bias.ts";
import { Random } from "../../../../core/random.ts";
import type { Pair } from "../../../../engines/wfc/mod.ts";
import { type LabelledTile, labelledTileset } from "../../../../formats/tileset/labelled.ts";
import { type Edges, findSubset, type Tileset } from "../../../../formats/tileset/tileset.ts";
import { drawGround } from "./ground.ts";
import { endlessPlan, followPlan } from "./plan.ts";
import { FAMILIES, type Plot, plots } from "./plots.ts";
import { drawScenery } from "./scenery.ts";

const LABEL_BY_WAY = { ".": "", r: "road", i: "in/out", o: "out/in" };

const SUBSETS = new Map<string, (plot: Plot) => boolean>([
  ["wilderness", ({ corners, ways }) => !corners.includes("f") && !ways.includes("r")],
  ["lowlands", ({ corners }) => !corners.includes("p")],
]);

export function countryside(
  subset?: string,
): Tileset & { planner: Planner; guide: ReturnType<typeof endlessPlan> } {
  const chosen = subset === undefined ? plots() : plots().filter(findSubset(SUBSETS, subset));
  const countByFamily = new Map<string, number>();
  const tiles = chosen.map((plot): LabelledTile => {
    const { family, weight } = plot, number = countByFamily.get(family) ?? 0;
    countByFamily.set(family, number + 1);
    const name = `${family} ${number}`, random = new Random(name, "countryside");
    const ground = drawGround(plot, random);
    const paths = [...ground.paths, ...drawScenery(plot, ground.courses, random)];
    return { name, family, ...FAMILIES[family], weight, edges: edgesOf(plot), picture: { paths } };
  });
  const roads = tiles.flatMap(({ edges }) => edges.filter((edge) => edge.includes("road")));
  const tileset = labelledTileset("countryside", tiles, { roads: [...new Set(roads)] });
  // Two joined tiles with ways that leave on the same side would make a hairpin or a tiny ring.
  const isOpen = (...sides: number[]) => ([a, b]: Pair): boolean =>
    !sides.some((side) =>
      chosen[a].ways[side] !== "." && chosen[a].ways[side] === chosen[b].ways[side]
    );
  return {
    ...tileset,
    planner: (area, seed, landform) => [followPlan(chosen, area, seed, landform)],
    guide: endlessPlan(chosen),
    right: tileset.right.filter(isOpen(0, 2)),
    down: tileset.down.filter(isOpen(1, 3)),
  };
}

function edgesOf({ corners, ways }: Plot): Edges {
  return ways.map((way, side) =>
    `${corners[side]}/${LABEL_BY_WAY[way]}/${corners[(side + 1) % 4]}`
  ) as Edges;
}
