import * as z from "zod";
import type { CellMap, Ground } from "../../core/cell-map.ts";
import { blame } from "../../core/errors.ts";
import type { Size } from "../../core/grid.ts";
import { formatNumber } from "../../core/words.ts";
import { drawCellMap } from "../../draw/cells/mod.ts";
import { collapse, type Learning, learnModel } from "../../engines/wfc/mod.ts";
import { canonicalCells, steeredOptionsOf } from "../ground/canonical.ts";
import { isFileName, writeGround } from "../ground/mod.ts";
import {
  type BaseMap,
  type BaseRecipe,
  type EntryContext,
  type GenerateOptions,
  type Kind,
  MAP_FORMAT,
  type OptionEdit,
  type Report,
} from "../kind.ts";
import { constraintsOf, prepareSteering, shareSteering, type Steering } from "../steering/mod.ts";
import { evenWeights } from "../tiles/even-weights.ts";
import {
  cellMapReport,
  planTravel,
  prepareTravel,
  savedCellMap,
  shareTravel,
  type TravelPlan,
} from "../travel/mod.ts";
import { exhibitsOf } from "./exhibits.ts";
import { type TerrainOptions, terrainShape } from "./options.ts";
import { builtInSample, readSample } from "./sample.ts";

const TEXT_THEME = "atlas";

export interface TerrainRecipe extends BaseRecipe, Size, Learning {
  kind: "terrain";
  sample: Ground;
  /** The name of the sample's file, or of the built-in sample; absent for rows in the entry. */
  sampleName?: string;
  wrap: boolean;
  steering: Steering;
  travel: TravelPlan;
  usualTheme: string;
}

export interface TerrainMap extends BaseMap, CellMap {
  kind: "terrain";
  stats: { patterns: number };
}

export const terrain: Kind<typeof terrainShape, TerrainRecipe, TerrainMap> = {
  summary: "A map learned from a small sample, by overlapping Wave Function Collapse.",
  needsSeed: true,
  isPuzzle: false,
  shape: terrainShape,
  saved: savedCellMap("terrain", { stats: z.looseObject({ patterns: z.int() }) }),
  prepare,
  generate,
  draw: drawCellMap,
  report,
  canonical: canonicalCells,
  groundOptions: (written, { steering, sample, sampleName = "" }) =>
    steeredOptionsOf(written, steering, sample.legend, !builtInSample(sampleName)),
  exhibits: exhibitsOf,
  share,
};

function prepare(written: TerrainOptions, { seed, open }: EntryContext): TerrainRecipe {
  const builtIn = builtInSample(written.sample);
  const options = { ...builtIn?.options, ...written };
  const sample = readSample(options.sample, options.legend, open);
  // Turning a window of tiles would not turn the tiles' pictures with it.
  const { n = 2, symmetry = sample.art ? "none" : "rotate", sampleWrap = false } = options;
  const { size, wrap, ground } = options;
  const steering = prepareSteering(options, { ...size, legend: sample.legend }, open);
  return {
    kind: "terrain",
    seed,
    ...size,
    ...{ sample, n, symmetry, sampleWrap, wrap, ground },
    ...isFileName(options.sample) && { sampleName: options.sample },
    steering: written.border === undefined ? withBorderGivingWay(steering, size, wrap) : steering,
    travel: prepareTravel(options, builtIn?.places),
    usualTheme: builtIn?.theme ?? themeSuiting(sample),
  };
}

function themeSuiting({ art, legend }: Ground): string {
  if (art) return "tiles";
  return legend.some(({ symbol, look }) => symbol ?? look) ? TEXT_THEME : "pixel";
}

/** A built-in sample's border yields to `wrap`, and to a pin or a connection on the edge. */
function withBorderGivingWay(steering: Steering, { width, height }: Size, wrap: boolean): Steering {
  const { border: _, ...unbordered } = steering;
  const wanted = [...steering.pins.map(({ at }) => at), ...steering.connection?.points ?? []];
  const isOnEdge = wanted.some(([x, y]) => x % (width - 1) === 0 || y % (height - 1) === 0);
  return wrap || isOnEdge ? unbordered : steering;
}

function generate(recipe: TerrainRecipe, options: GenerateOptions): TerrainMap {
  const { kind, seed, width, height, wrap, sample, usualTheme } = recipe;
  const constraints = constraintsOf(
    recipe.steering,
    { ...sample, width, height, wrap },
    seed,
    sample,
  );
  if (sample.art) constraints.push(evenWeights(sample));
  const { patterns, cells } = blame({ option: ["sample"] }, () => {
    const model = learnModel(sample, recipe);
    const cells = collapse(model, { width, height, wrap, seed, constraints, watch: options.watch });
    return { patterns: model.weights.length, cells };
  });
  const ground = { ...sample, width, height, cells };
  const travel = planTravel(ground, recipe.travel, seed, options);
  return { format: MAP_FORMAT, kind, seed, stats: { patterns }, usualTheme, ...ground, ...travel };
}

function report(map: TerrainMap): Report {
  return cellMapReport(map, [{
    label: "Patterns learned",
    value: formatNumber(map.stats.patterns),
  }]);
}

function share(recipe: TerrainRecipe): OptionEdit[] {
  const { sample, sampleName, steering, travel } = recipe;
  const isFile = sampleName !== undefined && !builtInSample(sampleName);
  return [
    ...isFile && writeSample(recipe, sample) || [],
    ...shareSteering(steering),
    ...shareTravel(travel),
  ];
}

/** Edits that write `sample` into the entry, with whatever its old sample implied. */
export function writeSample(recipe: TerrainRecipe, sample: Ground): OptionEdit[] | undefined {
  const inline = writeGround(sample);
  if (inline === undefined) return undefined;
  const builtIn = builtInSample(recipe.sampleName ?? "");
  const theme = recipe.usualTheme === TEXT_THEME ? undefined : recipe.usualTheme;
  const implied = Object.entries({
    ...builtIn?.options,
    places: builtIn?.places,
    theme,
    ...!recipe.steering.border && { border: undefined },
  });
  return [
    ...implied.map(([key, value]) => ({ option: [key], value, isDefault: true })),
    { option: ["sample"], value: inline.rows },
    { option: ["legend"], value: inline.legend },
  ];
}
