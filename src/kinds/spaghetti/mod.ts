import { countOf, formatNumber } from "../../core/words.ts";
import { drawSpaghetti } from "../../draw/spaghetti/mod.ts";
import { growSpaghetti } from "../../engines/spaghetti/mod.ts";
import { type Kind, MAP_FORMAT, type Report } from "../kind.ts";
import { sharePuzzle } from "../puzzle/options.ts";
import { ratingFigures } from "../puzzle/report.ts";
import { prepareSpaghetti, type SpaghettiRecipe, spaghettiShape } from "./options.ts";
import { savedSpaghetti, type SpaghettiMap } from "./saved.ts";

export const spaghetti: Kind<typeof spaghettiShape, SpaghettiRecipe, SpaghettiMap> = {
  summary: "A maze of long, curving walls that grow like the ridges of a fingerprint.",
  needsSeed: true,
  isPuzzle: true,
  shape: spaghettiShape,
  saved: savedSpaghetti,
  prepare: prepareSpaghetti,
  generate: (recipe) => ({ format: MAP_FORMAT, kind: "spaghetti", ...growSpaghetti(recipe) }),
  draw: drawSpaghetti,
  report: reportSpaghetti,
  canonical: ({ width, height, walls, gates, solution }) => ({
    ground: { width, height, walls: walls.map(({ curve }) => curve.join()).sort(), gates },
    overlay: { solution },
  }),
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
