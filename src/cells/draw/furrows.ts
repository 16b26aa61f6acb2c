// The ploughed fields of open country.
import { mix } from "../../art/color.ts";
import { type Path, Segment } from "../../art/path.ts";
import type { Point } from "../../grid/grid.ts";
import { hashAt } from "../../grid/noise.ts";
import type { MapCanvas } from "./canvas.ts";

/** These are in cells, on a map of the usual size. */
const [PLOT_LENGTH, PLOT_BREADTH, FURROW_GAP, PLOT_MARGIN] = [3, 2.1, 0.3, 0.2];
/** The plots lie like bricks, turned a little from the cells: the cosine and the sine. */
const [TURN_X, TURN_Y] = [0.96, 0.28];
const CROPS = ["#6f8f3c", "#a8742c", "#fff6c8"];

/** A patchwork of ploughed plots over one terrain, each with its crop and the lie of its furrows. */
export function furrows(canvas: MapCanvas, item: number): Path[] {
  const { frame, markScale, theme, isInked } = canvas, fill = canvas.fills[item];
  const colors = isInked ? [theme.ink] : CROPS.map((crop) => mix(fill, crop, 0.45 * theme.tint));
  const paths = colors.map(() => canvas.path());
  const isField = (x: number, y: number): boolean =>
    [-PLOT_MARGIN, PLOT_MARGIN].every((dx) =>
      [-PLOT_MARGIN, PLOT_MARGIN].every((dy) => canvas.itemAt(x + dx, y + dy) === item)
    );
  for (const [column, row] of plotsOver(canvas, item)) {
    const path = paths[Math.floor(hashAt(column, row, 1) * paths.length)];
    for (const furrow of plough(column, row, markScale)) {
      path.segment(furrow.cutTo(frame).keep(isField));
    }
  }
  const strokeWidth = (isInked ? 0.03 * theme.lineWidth : 0.15) * markScale;
  return colors.flatMap((stroke, crop) => paths[crop].painted({ stroke, strokeWidth }));
}

/** The column and row of each plot that holds any of a terrain. */
function plotsOver(canvas: MapCanvas, item: number): Iterable<Point> {
  const { map, markScale } = canvas, plots = new Map<string, Point>();
  for (let y = markScale / 4; y < map.height; y += markScale / 2) {
    for (let x = markScale / 4; x < map.width; x += markScale / 2) {
      if (canvas.itemAt(x, y) !== item) continue;
      const row = Math.floor((y * TURN_X - x * TURN_Y) / markScale / PLOT_BREADTH);
      const column = Math.floor((x * TURN_X + y * TURN_Y) / markScale / PLOT_LENGTH - shiftOf(row));
      plots.set(`${column} ${row}`, [column, row]);
    }
  }
  return plots.values();
}

function shiftOf(row: number): number {
  return hashAt(0, row, 2);
}

function plough(column: number, row: number, scale: number): Segment[] {
  const left = (column + shiftOf(row)) * PLOT_LENGTH + PLOT_MARGIN,
    top = row * PLOT_BREADTH + PLOT_MARGIN;
  const length = PLOT_LENGTH - 2 * PLOT_MARGIN, breadth = PLOT_BREADTH - 2 * PLOT_MARGIN;
  const cos = scale * TURN_X, sin = scale * TURN_Y;
  const turned = (u: number, v: number): Point => [u * cos - v * sin, u * sin + v * cos];
  const isLengthwise = hashAt(column, row, 3) < 0.5;
  const gaps = Math.round((isLengthwise ? breadth : length) / FURROW_GAP);
  return Array.from(
    { length: gaps + 1 },
    (_, furrow) =>
      isLengthwise
        ? new Segment(...turned(left, top + breadth * furrow / gaps), ...turned(length, 0))
        : new Segment(...turned(left + length * furrow / gaps, top), ...turned(0, breadth)),
  );
}
