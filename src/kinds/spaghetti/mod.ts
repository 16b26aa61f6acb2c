import { countOf, formatNumber } from "../../core/words.ts";
import { drawSpaghetti } from "../../puzzles/draw/spaghetti/mod.ts";
import { growSpaghetti } from "../../engines/spaghetti/mod.ts";
import type { Kind } from "../kind.ts";
import { MAP_FORMAT, type Report } from "../../core/map.ts";
import { sharePuzzle } from "../../puzzles/options.ts";
import { ratingFigures } from "../../puzzles/report.ts";
import { prepareSpaghetti, type SpaghettiRecipe, spaghettiShape } from "./options.ts";
import { savedSpaghetti, type SpaghettiMap } from "./saved.ts";
import { jsonCodec } from "../codec.ts";

export const spaghetti: Kind<typeof spaghettiShape, SpaghettiRecipe, SpaghettiMap> = {
  summary: "A maze of long, curving walls that grow like the ridges of a fingerprint.",
  needsSeed: true,
  isPuzzle: true,
  shape: spaghettiShape,
  codec: jsonCodec(savedSpaghetti),
  prepare: prepareSpaghetti,
  generate: (recipe) => ({ format: MAP_FORMAT, kind: "spaghetti", ...growSpaghetti(recipe) }),
  draw: drawSpaghetti,
  report: reportSpaghetti,
  share: sharePuzzle,
};

const UNIT = "passage width";

function reportSpaghetti({ width, height, stats }: SpaghettiMap): Report {
  return {
    summary: `A maze of curving walls, with a solution ${
      countOf(Math.round(stats.solutionLength), UNIT)
    } long that passes ${countOf(stats.choices, "wrong turn")}.`,
    figures: [
      { label: "Size", value: `${formatNumber(width)} × ${countOf(height, UNIT)}` },
      ...ratingFigures(stats, UNIT),
      { label: "Solution along the border", value: `${Math.round(100 * stats.borderShare)}%` },
      { label: "Free ends of walls", value: formatNumber(stats.freeEnds) },
    ],
    tables: [],
  };
}
