import type { Path } from "../../../art/art.ts";
import type { Look } from "../../../art/ground.ts";
import type { Sheet } from "../sheet.ts";
import { boxesOf, Plot } from "./plot.ts";

/** Plots for a terrain that is crossed between two others: water for bridges, walls for doors. */
function crossings(sheet: Sheet, item: number, flanks: readonly (Look | undefined)[]): Plot[] {
  const flanked = (x: number, y: number): number => flanks.includes(sheet.lookAt(x, y)) ? 1 : 0;
  return boxesOf(sheet, item).map((box) => {
    const { x, y, width, height } = box;
    const aboveAndBelow = flanked(x + width / 2, y - 1) + flanked(x + width / 2, y + height);
    const beside = flanked(x - 1, y + height / 2) + flanked(x + width, y + height / 2);
    return new Plot(box, aboveAndBelow === beside ? width > height : aboveAndBelow > beside);
  });
}

export function doors(sheet: Sheet, item: number): Path[] {
  const jambs = sheet.path(), leaves = sheet.path();
  for (const plot of crossings(sheet, item, ["wall", "rock", "building"])) {
    const near = 0.5 - 0.17 / plot.length, far = 1 - near;
    const left = 0.16 / plot.breadth, right = 1 - left;
    jambs.polyline(plot.points(0.5, -left, 0.5, 1 + left));
    leaves.polyline(plot.points(near, left, far, left, far, right, near, right)).close();
  }
  const { theme: { ink }, fills, pen } = sheet;
  return [
    ...jambs.painted({ stroke: ink, strokeWidth: 0.15 * pen }),
    ...leaves.painted({ fill: fills[item], stroke: ink, strokeWidth: 0.08 * pen, sharp: true }),
  ];
}

export function bridges(sheet: Sheet, item: number): Path[] {
  const decks = sheet.path(), planks = sheet.path(), rails = sheet.path();
  for (const plot of crossings(sheet, item, ["water"])) {
    const start = -0.35 / plot.length, end = 1 - start;
    const left = 0.08 / plot.breadth, right = 1 - left;
    decks.polyline(plot.points(start, left, end, left, end, right, start, right)).close();
    rails.polyline(plot.points(start, left, end, left));
    rails.polyline(plot.points(start, right, end, right));
    const count = sheet.isFine ? 4 * plot.length + 2 : 1;
    for (let plank = 0; plank <= count; plank++) {
      const along = start + (end - start) * plank / count;
      planks.polyline(plot.points(along, left, along, right));
    }
  }
  const fill = sheet.fills[item];
  return [
    ...decks.painted({ fill }),
    ...planks.painted({ stroke: sheet.lineOn(fill, 0.5), strokeWidth: 0.035 * sheet.pen }),
    ...rails.painted({ stroke: sheet.lineOn(fill, 0.9), strokeWidth: 0.11 * sheet.pen }),
  ];
}
