// The option `within`: a map that shows one area of another entry's map, on a larger scale.
import type * as z from "zod";
import type { Ground, Look } from "../../art/ground.ts";
import {
  type CellMap,
  type FeaturePlan,
  withEveryList,
  withFeatures,
} from "../../cells/cell-map.ts";
import { formatDistance } from "../../cells/cost.ts";
import { prepareFeatures } from "../../cells/features/options.ts";
import { channelsOf } from "../../cells/features/rivers.ts";
import { languageOf } from "../../cells/names/mod.ts";
import { constraintsOf, prepareSteering, type Steering } from "../../cells/steering/mod.ts";
import { planned } from "../../cells/steering/reroll.ts";
import { followPlan, WORLD_LEARNING } from "../../cells/steering/world/mod.ts";
import { cellRange } from "../../cells/terrains.ts";
import type { TravelRule } from "../../cells/travel/cost-map.ts";
import { anchorsOf, type ParentMap, zoomFeatures } from "../../cells/zoom/features.ts";
import { planZoom, sampleFor, zoomSample } from "../../cells/zoom/ground.ts";
import { Zoom } from "../../cells/zoom/lines.ts";
import { inheritable } from "../../cells/zoom/secrets.ts";
import { blame, InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { type BaseMap, type GenerateOptions, MAP_FORMAT } from "../../core/map.ts";
import { formatNumber } from "../../core/words.ts";
import type { Constraint, Learning } from "../../engines/wfc/mod.ts";
import { area, integer, options, text } from "../../formats/values.ts";
import { type Box, clipBox, crop, encloses, grow } from "../../grid/box.ts";
import { contains, type Size } from "../../grid/grid.ts";
import type { CellRecipe } from "../cell-kind.ts";
import type { EntryContext, Parent } from "../kind.ts";
import { type SampleStats, solveSample } from "./solve.ts";

export const withinOption = options({
  entry: text().describe("The path from this entry to the parent's."),
  area: area().describe("The parent's cells to show: `[x, y, width, height]`."),
  zoom: integer(2, 16).default(4).describe("Each of those cells becomes this many across."),
}).optional().describe(
  "Show an area of another entry's map, its parent, in more detail, with the same " +
    "towns, rivers, roads and names.",
);

export interface Within {
  area: Box;
  zoom: number;
  /** Its public map. */
  parent: ParentMap;
  /** The parent's, for cells of this map's size. */
  rule: TravelRule;
  /** That of the parent's names. */
  language: number[];
}

interface WithinRecipe extends CellRecipe, Size, Learning {
  kind: "terrain";
  within: Within;
  sample: Ground;
  looser: Learning[];
  wrap: boolean;
  steering: Steering;
  usualTheme: string;
}

type ChildOptions = Parameters<typeof prepareSteering>[0] & FeaturePlan & {
  within?: z.output<typeof withinOption>;
};

/** The parent decides all these. */
const DECIDED = "sample legend size n symmetry sampleWrap ground wrap shape border shares endless"
  .split(" ");
/** A folder may give these to its other maps. */
const UNSTEERED = { shape: "none", border: "none", shares: new Map(), endless: false };
/** Rooms and streets are made of single cells, which do not bear enlarging. */
const BUILT: readonly (Look | undefined)[] = ["road", "bridge", "wall", "rock", "floor", "door"];
const MOST_TERRAINS = 64;

export function prepareWithin(written: ChildOptions, context: EntryContext): WithinRecipe {
  const { entry, area, zoom: factor } = written.within!, { seed } = context;
  for (const key of DECIDED.filter((key) => context.isWritten?.(key))) {
    context.warn?.(`"${key}" does nothing beside "within", since the parent decides it.`);
  }
  const zoom = new Zoom(area, factor, seed), { width, height } = zoom;
  if (Math.max(width, height) > LIMITS.side || width * height > LIMITS.cells) {
    const problem = `this map would be ${width}×${height}, which is over the limit of ` +
      `${formatNumber(LIMITS.cells)} cells, or ${formatNumber(LIMITS.side)} along a side. ` +
      "Choose a smaller area or zoom.";
    throw new InputError(problem, { option: ["within"] });
  }
  const [map, secrets] = blame({ option: ["within", "entry"] }, () => {
    const parent = context.parent!(entry);
    return [withEveryList(countryOf(parent, entry)), parent.secrets()] as const;
  });
  if (!encloses({ x: 0, y: 0, width: map.width, height: map.height }, area)) {
    const problem = `this area runs off the map in ${entry}, whose cells run ${cellRange(map)}.`;
    throw new InputError(problem, { option: ["within", "area"] });
  }
  const rule = zoomRule(map, factor), { scale } = context;
  if (scale && rule.scale && formatDistance(1, scale) !== formatDistance(1, rule.scale)) {
    const problem = `by the scale of ${entry}, a cell of this map is ` +
      `${formatDistance(1, rule.scale)}. Remove "scale", or change it there.`;
    throw new InputError(problem, { option: ["scale"] });
  }
  const { legend, cells, rivers, places, roads, realms, labels, usualTheme } = map;
  const parent = { width: map.width, height: map.height, legend, cells };
  const isShown = (name: string): boolean =>
    places.some((place) => place.name === name && contains(zoom, zoom.cell(place.at)));
  const lanes = written.lanes ?? map.lanes.some(({ from, to }) => isShown(from) && isShown(to));
  return {
    kind: "terrain",
    ...{ seed, width, height, usualTheme },
    within: {
      area,
      zoom: factor,
      parent: { ...parent, rivers, places, roads, realms, labels },
      rule,
      language: map.language ?? languageOf(map.seed),
    },
    sample: zoomSample(parent, zoom),
    ...{ ...WORLD_LEARNING, sampleWrap: false, ground: false, looser: [], wrap: false },
    steering: prepareSteering({ ...written, ...UNSTEERED }, { width, height, legend }, context),
    travel: prepareFeatures({ ...written, lanes }, secrets && inheritable(secrets, written)),
  };
}

function countryOf(parent: Parent, entry: string): BaseMap & CellMap {
  const map = parent.generate() as BaseMap & Partial<CellMap>;
  const { legend, cells, art } = map;
  const isCountry = legend && !art && legend.length <= MOST_TERRAINS &&
    !cells!.some((item) => BUILT.includes(legend[item].look));
  if (isCountry) return map as BaseMap & CellMap;
  throw new InputError(
    `only open country can be shown in more detail, in at most ${MOST_TERRAINS} terrains, and ` +
      `${entry} is not that. To lead from a map to a town or a dungeon, give a place a "page".`,
  );
}

/** A journey takes as long on either map. */
function zoomRule(
  { costScale = 1, diagonal, unit, scale, pace }: TravelRule,
  zoom: number,
): TravelRule {
  return {
    costScale: costScale / zoom,
    ...diagonal && { diagonal },
    ...unit !== undefined && { unit },
    ...scale && { scale: { ...scale, length: scale.length / zoom } },
    ...pace && { pace },
  };
}

export function generateWithin(
  recipe: WithinRecipe,
  options: GenerateOptions,
): BaseMap & CellMap & { kind: "terrain"; stats: SampleStats } {
  const { kind, seed, width, height, sample, steering, travel, usualTheme, within } = recipe;
  const { parent } = within, zoom = new Zoom(within.area, within.zoom, seed);
  const anchors = anchorsOf(parent, zoom);
  const own = planZoom(parent, zoom, anchors, seed);
  // A reroll asks for the plan of another seed.
  const plan = (other: string): Constraint[] =>
    followPlan(other === seed ? own : planZoom(parent, zoom, anchors, other));
  const constraints = [...planned(plan, seed, steering), ...constraintsOf(steering, zoom)];
  const settings = { width, height, seed, wrap: false, constraints, watch: options.watch };
  const { cells, stats } = blame(
    { option: ["within"] },
    () => solveSample(sampleFor(own, sample), [recipe], settings, true),
  );
  const ground = { legend: sample.legend, width, height, cells };
  const inherited = zoomFeatures(wantedOf(parent, travel), zoom, ground, travel.parentSecrets);
  const source = { ...ground, ...within.rule, ...inherited, language: within.language };
  const map = withFeatures(source, travel, seed, { ...options, isSaved: false });
  return { format: MAP_FORMAT, kind, seed, stats, usualTheme, ...map };
}

/** Less what the entry switches off. */
function wantedOf(parent: ParentMap, { rivers, roads, realms, labels }: FeaturePlan): ParentMap {
  return {
    ...parent,
    ...rivers === 0 && { rivers: [] },
    ...roads === false && { roads: [] },
    ...realms === 0 && { realms: [] },
    ...labels?.includes("none") && { labels: [] },
  };
}

/** The ground is made from what lies within these many cells of the area. */
const GROUND_MARGIN = 16, FEATURE_MARGIN = 4;

/**
 * For the lock: all that the ground takes from the parent. Renaming a place changes none of it.
 * It holds nothing that zooming works out, or a release that zooms otherwise would pass for an edit.
 */
export function groundFromParent({ area, zoom, parent }: Within): string {
  const terrains = parent.legend.map((it) => [it.symbol ?? it.name, it.look, !it.cost]);
  const { width, cells } = crop(parent, clipBox(grow(area, GROUND_MARGIN), parent));
  const near = grow(area, FEATURE_MARGIN);
  const lines = [
    ...channelsOf(parent.rivers),
    ...parent.roads.map(({ steps }) => steps),
    parent.places.map(({ at }) => at),
  ].map((line) => line.filter(([x, y]) => encloses(near, { x, y, width: 0, height: 0 })));
  const held = lines.filter((line) => line.length > 0);
  return JSON.stringify([area, zoom, terrains, width, Array.from(cells), held]);
}
