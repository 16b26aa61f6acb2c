import type * as z from "zod";
import { blame } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { MAP_FORMAT, type Report } from "../../core/map.ts";
import { countOf, formatNumber, formatPercent } from "../../core/words.ts";
import { DIFFICULTIES } from "../../engines/difficulty.ts";
import type { Wall } from "../../engines/spaghetti/curves.ts";
import { growSpaghetti } from "../../engines/spaghetti/mod.ts";
import {
  type GrowthParameters,
  planSpaghetti,
  RANGES,
  SPAGHETTI_DEFAULTS,
  type SpaghettiPlan,
} from "../../engines/spaghetti/plan.ts";
import { choice, mustBe, number, size, text } from "../../formats/values.ts";
import { drawSpaghetti } from "../../puzzles/draw-spaghetti.ts";
import {
  gatePictureShape,
  gatePicturesOf,
  readGatePictures,
  withoutGatePictures,
} from "../../puzzles/gate-pictures.ts";
import {
  gatesOption,
  inlineOutline,
  outlineOption,
  ratingFigures,
  readOutline,
  sizeOfText,
} from "../../puzzles/kind.ts";
import { bridged } from "../../puzzles/mask.ts";
import type { GatePictures } from "../../puzzles/scene.ts";
import { jsonCodec } from "../codec.ts";
import type { EntryContext, Kind } from "../kind.ts";
import { readDarkness } from "./picture.ts";
import { savedSpaghetti, type SpaghettiMap } from "./saved.ts";

export interface SpaghettiRecipe extends SpaghettiPlan, GatePictures {
  kind: "spaghetti";
}

const USUAL_SIZE = { width: 60, height: 45 };
/** In passages: how high a capital is by default, and how wide a bridge between two pieces is. */
const LETTER_HEIGHT = 36, BRIDGE_WIDTH = 4;

const spaghettiShape = {
  picture: text().optional().describe(
    "A PNG, JPEG or SVG for the maze to show. Walls follow its edges, and thicken where it is dark.",
  ),
  size: size(LIMITS.spaghettiLeastSide, LIMITS.side, LIMITS.spaghettiArea).optional().describe(
    "Width and height, in widths of the narrowest passage. Without it, the maze is 60x45, " +
      "or is sized to suit its word or `picture`.",
  ),
  outline: outlineOption,
  gates: gatesOption.describe(
    "The way in and the way out: compass points, positions, or `centre` for a room in the middle. " +
      "Any other gate opens at the nearest place on the outline. They default to opposite corners.",
  ),
  difficulty: choice(DIFFICULTIES).default(SPAGHETTI_DEFAULTS.difficulty).describe(
    "How much of a solver's effort the maze wastes.",
  ),
  ...gatePictureShape,
  featureSize: parameter("featureSize").describe(
    "About how wide one whorl is. Small features curl the walls, and large ones comb them.",
  ),
  wallLength: parameter("wallLength").describe(
    "How far a wall grows, on average, before it can turn. Longer is straighter.",
  ),
  branching: parameter("branching").describe(
    "How often a wall branches. More gives shorter walls and more forks.",
  ),
  spacing: parameter("spacing").describe("How far apart the walls usually run."),
};

/** A number whose refusal gives the reason for its range. */
function parameter(name: keyof GrowthParameters): z.ZodType<number> {
  const [least, most, reason] = RANGES[name];
  return number(least, most, mustBe(`a number from ${least} to ${most} (${reason})`))
    .default(SPAGHETTI_DEFAULTS[name]);
}

function prepareSpaghetti(
  options: z.output<z.ZodObject<typeof spaghettiShape>>,
  { seed, open }: EntryContext,
): SpaghettiRecipe {
  const { picture, gates, difficulty, featureSize, wallLength, branching, spacing } = options;
  const pictured = picture === undefined
    ? undefined
    : blame({ option: ["picture"] }, () => readDarkness(open(picture), options.size));
  const wanted = pictured ?? options.size;
  const given = readOutline(options.outline, wanted ?? USUAL_SIZE, open);
  const size = wanted ?? sizeOfText(given, LETTER_HEIGHT) ?? USUAL_SIZE;
  const outline = bridged(given, size, BRIDGE_WIDTH);
  const growth = { featureSize, wallLength, branching, spacing };
  const plan = planSpaghetti({ seed, ...size, outline, gates, difficulty, ...growth });
  return { kind: "spaghetti", ...plan, ...readGatePictures(options, open) };
}

export const spaghetti: Kind<typeof spaghettiShape, SpaghettiRecipe, SpaghettiMap> = {
  summary: "A maze of long, curving walls that grow like the ridges of a fingerprint.",
  needsSeed: true,
  isPuzzle: true,
  shape: spaghettiShape,
  codec: jsonCodec(savedSpaghetti),
  prepare: prepareSpaghetti,
  generate: (recipe) => ({
    format: MAP_FORMAT,
    kind: "spaghetti",
    ...growSpaghetti(recipe),
    ...gatePicturesOf(recipe),
  }),
  draw: drawSpaghetti,
  report: reportSpaghetti,
  canonical: ({ width, height, walls, gates, solution }) => ({
    ground: { width, height, walls: walls.map(canonicalWall).sort(), gates },
    overlay: { solution },
  }),
  groundOptions: withoutGatePictures,
  publicEdits: inlineOutline,
};

function canonicalWall({ curve, widths = [], lightWidths = [] }: Wall): string {
  return [...curve, ...widths, ...lightWidths].join();
}

const UNIT = "passage width";

function reportSpaghetti({ width, height, stats }: SpaghettiMap): Report {
  return {
    summary: `A maze of curving walls, with a solution ${
      countOf(Math.round(stats.solutionLength), UNIT)
    } long that passes ${countOf(stats.choices, "wrong turn")}.`,
    figures: [
      { label: "Size", value: `${formatNumber(width)} × ${countOf(height, UNIT)}` },
      ...ratingFigures(stats, UNIT),
      { label: "Solution along the border", value: formatPercent(stats.borderShare) },
      { label: "Free ends of walls", value: formatNumber(stats.freeEnds) },
    ],
    tables: [],
  };
}
