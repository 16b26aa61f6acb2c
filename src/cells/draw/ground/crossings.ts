import type { Path } from "../../../art/path.ts";
import type { Look } from "../../../art/ground.ts";
import type { MapCanvas } from "../canvas.ts";
import { boxesOf, Plot } from "./plot.ts";

/** Plots for a terrain that is crossed between two others: water for bridges, walls for doors. */
function crossings(canvas: MapCanvas, item: number, flanks: readonly (Look | undefined)[]): Plot[] {
  const flanked = (x: number, y: number): number => flanks.includes(canvas.lookAt(x, y)) ? 1 : 0;
  return boxesOf(canvas, item).map((box) => {
    const { x, y, width, height } = box;
    const aboveAndBelow = flanked(x + width / 2, y - 1) + flanked(x + width / 2, y + height);
    const beside = flanked(x - 1, y + height / 2) + flanked(x + width, y + height / 2);
    return new Plot(box, aboveAndBelow === beside ? width > height : aboveAndBelow > beside);
  });
}

export function doors(canvas: MapCanvas, item: number): Path[] {
  const jambs = canvas.path(), leaves = canvas.path();
  for (const plot of crossings(canvas, item, ["wall", "rock", "building"])) {
    const near = 0.5 - 0.17 / plot.length, far = 1 - near;
    const left = 0.16 / plot.breadth, right = 1 - left;
    jambs.polyline(plot.points(0.5, -left, 0.5, 1 + left));
    leaves.polyline(plot.points(near, left, far, left, far, right, near, right)).close();
  }
  const { theme: { ink }, fills, pen } = canvas;
  return [
    ...jambs.painted({ stroke: ink, strokeWidth: 0.15 * pen }),
    ...leaves.painted({ fill: fills[item], stroke: ink, strokeWidth: 0.08 * pen, sharp: true }),
  ];
}

export function bridges(canvas: MapCanvas, item: number): Path[] {
  const decks = canvas.path(), planks = canvas.path(), rails = canvas.path();
  for (const plot of crossings(canvas, item, ["water"])) {
    const start = -0.35 / plot.length, end = 1 - start;
    const left = 0.08 / plot.breadth, right = 1 - left;
    decks.polyline(plot.points(start, left, end, left, end, right, start, right)).close();
    rails.polyline(plot.points(start, left, end, left));
    rails.polyline(plot.points(start, right, end, right));
    const count = canvas.isFine ? 4 * plot.length + 2 : 1;
    for (let plank = 0; plank <= count; plank++) {
      const along = start + (end - start) * plank / count;
      planks.polyline(plot.points(along, left, along, right));
    }
  }
  const fill = canvas.fills[item];
  return [
    ...decks.painted({ fill }),
    ...planks.painted({ stroke: canvas.lineOn(fill, 0.5), strokeWidth: 0.035 * canvas.pen }),
    ...rails.painted({ stroke: canvas.lineOn(fill, 0.9), strokeWidth: 0.11 * canvas.pen }),
  ];
}
