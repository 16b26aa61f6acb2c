import type { Ground, Terrain } from "../../art/ground.ts";
import { drawPlain } from "../../cells/draw/mod.ts";
import { blame } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import { type Learning, learnModel, type Model } from "../../engines/wfc/mod.ts";
import { partsOf } from "../../grid/box.ts";
import { cellAt } from "../../grid/grid.ts";
import type { SourcePicture } from "../kind.ts";
import type { SampleStats } from "./solve.ts";

/** The sheet of patterns is at most this many cells each way. */
const SHEET = { width: 60, height: 36 };
const GAP: Terrain = { name: "gap", color: "#ffffff", opacity: 0, cost: null };

/** The sample, and the patterns that were learned from it. */
export function sourcePictures(
  recipe: Learning & { sample: Ground },
  map?: { stats: SampleStats },
): SourcePicture[] {
  const { sample } = recipe, learning = { ...recipe, ...map?.stats.learning }, { n } = learning;
  const model = blame({ option: ["sample"] }, () => learnModel(sample, learning));
  const { weights } = model, columns = Math.floor(SHEET.width / (n + 1));
  const shown = [...weights.keys()].sort((a, b) => weights[b] - weights[a])
    .slice(0, columns * Math.floor(SHEET.height / (n + 1)));
  const which = shown.length < weights.length ? `The ${shown.length} commonest of its` : "Its";
  const parts = partsOf(sample).map(({ width, height, cells }, index) => ({
    name: index === 0 ? "sample" : `sample.${index + 1}`,
    caption: `The ${width}×${height} ${sample.parts ? `map ${index + 1} of the ` : ""}sample.`,
    scene: drawPlain({ ...sample, width, height, cells: Array.from(cells) }),
  }));
  return [...parts, {
    name: "patterns",
    caption: `${which} ${countOf(weights.length, "pattern")}. ` +
      `Every ${n}×${n} window of the map is one of them` +
      `${map?.stats.loosened ? ", except where it is steered" : ""}.`,
    scene: drawPlain(sheetOf(shown, Math.min(columns, shown.length), model, sample)),
  }];
}

function sheetOf(
  patterns: number[],
  columns: number,
  { n, windows }: Model,
  sample: Ground,
): Ground {
  const pitch = n + 1, rows = Math.ceil(patterns.length / columns);
  const size = { width: columns * pitch - 1, height: rows * pitch - 1 };
  const cells = new Array<number>(size.width * size.height).fill(sample.legend.length);
  patterns.forEach((pattern, index) => {
    const left = index % columns * pitch, top = Math.floor(index / columns) * pitch;
    windows.subarray(pattern * n * n, (pattern + 1) * n * n).forEach((item, place) => {
      cells[cellAt(size, [left + place % n, top + Math.floor(place / n)])] = item;
    });
  });
  return { ...sample, ...size, cells, legend: [...sample.legend, GAP] };
}
