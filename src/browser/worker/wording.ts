// What the playground's form says that the schemas do not.
import { featureShape } from "../../cells/features/options.ts";
import { MAZE_THEME } from "../../draw/maze-style.ts";
import { viewShape } from "../../entry/view.ts";
import type { Mapping } from "../../formats/values.ts";
import type { Kind } from "../../kinds/kind.ts";
import { type KindName, kindOf } from "../../kinds/mod.ts";
import { terrainShape } from "../../kinds/terrain/mod.ts";
import { builtInSample } from "../../kinds/terrain/samples.ts";

const LABELS: Record<string, string> = {
  n: "Pattern size",
  wrap: "Map wraps round",
  sampleWrap: "Sample wraps round",
  ground: "Side view",
  connect: "Join open ground",
  routes: "Route",
  diagonal: "Diagonal steps",
  unit: "Unit of cost",
  overlay: "Numbered grid",
  scale: "One cell measures",
  braid: "Loops",
};

/** Where the schema has no default, since a sample may bring its own. */
const USUAL: Mapping = {
  n: 2,
  symmetry: "rotate",
  sampleWrap: false,
  routeStyle: "line",
  subset: "all",
  roads: "automatic",
  size: "automatic",
  theme: "automatic",
};

const FINE_TUNING = [
  "n",
  "symmetry",
  "wrap",
  "sampleWrap",
  "ground",
  "border",
  "connect",
  "subset",
];
const FOR_CELLS_ONLY = ["overlay", "routeStyle", "scale"];

export const ROUTES: Mapping = Object.fromEntries(
  [["west", "east"], ["north", "south"], ["northwest", "southeast"], ["southwest", "northeast"]]
    .map(([from, to]) => [`${from} to ${to}`, [{ from, to }]]),
);

export function labelOf(name: string): string {
  return LABELS[name] ??
    name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();
}

export const GROUPS = ["Map", "Places and routes", "Drawing", "Fine tuning"] as const;

export function groupOf(name: string): typeof GROUPS[number] {
  if (name === "theme") return "Map";
  if (name in featureShape) return "Places and routes";
  if (name in viewShape) return "Drawing";
  return FINE_TUNING.includes(name) ? "Fine tuning" : "Map";
}

export function isOffered(name: string, { isPuzzle }: Kind): boolean {
  return name !== "source" && !(isPuzzle && FOR_CELLS_ONLY.includes(name));
}

/** What an option comes to when the entry leaves it out. */
export function usualOf(name: string, stated: unknown, kind: KindName, block: Mapping): unknown {
  if (stated !== undefined && typeof stated !== "object") return stated;
  if (name === "theme" && kindOf({ kind }).isPuzzle) return MAZE_THEME;
  const sample = kind === "terrain" ? terrainShape.sample.safeParse(block.sample).data : undefined;
  const { options, theme, places } = builtInSample(sample ?? "") ?? {};
  const brought: Mapping = { ...options, theme, places: block.routes ? undefined : places };
  return brought[name] ?? USUAL[name] ?? "none";
}
