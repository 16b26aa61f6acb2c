import type { Point } from "../../../grid/grid.ts";
import { cosOfTurns, lerp, sinOfTurns } from "../../../core/math.ts";
import { type Box, grow } from "../../../grid/box.ts";
import type { Shape } from "../../../draw/scene.ts";
import { label } from "../../../draw/text.ts";
import { runs } from "../runs.ts";
import type { MapCanvas } from "../canvas.ts";
import type { SampledField } from "../trace/field.ts";
import type { Labeller } from "../labeller.ts";

/** The radius of a compass at sea, its letter included, in the canvas's units. */
const [LEAST_RADIUS, MOST_RADIUS] = [3.2, 5];
/** As a share of the map. Less water is lakes, which a compass would swamp. */
const LEAST_SEA = 0.2;
const RHUMBS = 16;
const TICKS = 32;

/** A square of open sea that no route crosses, if there is one large enough for a compass. */
export function compassSpot(
  canvas: MapCanvas,
  depths: SampledField,
  labeller: Labeller,
): Box | undefined {
  const { map: { width, height }, unit } = canvas;
  const sea = canvas.itemsThatLook("water").reduce((sum, item) => sum + canvas.counts[item], 0);
  if (sea < LEAST_SEA * width * height) return undefined;
  let best = { x: 0, y: 0, room: 0, score: 0 };
  for (let y = unit; y < height; y += unit / 2) {
    for (let x = unit; x < width; x += unit / 2) {
      const room = Math.min(depths.valueAt(x, y), x, y, width - x, height - y) - 0.6 * unit;
      // Of places with room enough, those nearer a corner look more deliberate.
      const outwards = Math.abs(x / width - 0.5) + Math.abs(y / height - 0.5);
      const score = Math.min(room, 1.2 * MOST_RADIUS * unit) + unit * outwards;
      if (score > best.score) best = { x, y, room, score };
    }
  }
  const { x, y, room } = best;
  const box = grow({ x, y, width: 0, height: 0 }, Math.min(room, MOST_RADIUS * unit));
  return room >= LEAST_RADIUS * unit && labeller.isFree(box) ? box : undefined;
}

/** The point at a bearing and a distance from the middle of `box`. */
function bearing({ x, y, width }: Box, turns: number, distance: number): Point {
  const half = width / 2;
  return [x + half + distance * sinOfTurns(turns), y + half - distance * cosOfTurns(turns)];
}

/** A rose of eight points under an N, filling a square. */
export function compass(canvas: MapCanvas, box: Box): Shape[] {
  const { paper, ink } = canvas.theme, radius = 0.35 * box.width;
  const at = (turns: number, share: number): Point => bearing(box, turns, share * radius);
  const middle = at(0, 0), line = { stroke: ink, strokeWidth: radius / 55 };
  const dial = canvas.finePath().circle(...middle, 0.62 * radius).circle(...middle, 0.7 * radius);
  for (let turns = 0; turns < 1; turns += 1 / TICKS) {
    dial.polyline([at(turns, 0.62), at(turns, 0.7)]);
  }
  const points = (first: number, length: number, waist: number): Shape[] =>
    [paper, ink].flatMap((fill, half) => {
      const halves = canvas.finePath();
      for (let turns = first; turns < 1; turns += 0.25) {
        halves.polyline([middle, at(turns, length), at(turns + (half - 0.5) / 4, waist)]).close();
      }
      return halves.painted({ fill, ...line });
    });
  return [
    ...dial.painted(line),
    ...points(0.125, 0.66, 0.17),
    ...points(0, 1, 0.2),
    label("N", ...at(0, 1.08), { size: radius / 2, anchor: "middle", face: "bold", fill: ink }),
  ];
}

/** The bearings that old sea charts rule from their compass. They pass behind the land. */
export function rhumbLines(canvas: MapCanvas, depths: SampledField, box: Box): Shape[] {
  const { frame: { width, height }, unit, theme, isInked } = canvas;
  if (isInked) return [];
  const path = canvas.path(), step = unit / 6;
  const isAtSea = ([x, y]: Point): boolean =>
    x > 0 && y > 0 && x < width && y < height && depths.valueAt(x, y) > 0.9 * unit;
  for (let rhumb = 0; rhumb < RHUMBS; rhumb++) {
    const start = (rhumb === 0 ? 0.54 : 0.26) * box.width;
    const [x, y] = bearing(box, rhumb / RHUMBS, start),
      [nextX, nextY] = bearing(box, rhumb / RHUMBS, start + step);
    const at = (count: number): Point => [lerp(x, nextX, count), lerp(y, nextY, count)];
    for (const [from, to] of runs((width + height) / step, (count) => isAtSea(at(count)))) {
      if ((to - from) * step > unit) path.polyline([at(from), at(to - 1)]);
    }
  }
  return path.painted({ stroke: theme.ink, strokeWidth: 0.035 * unit, opacity: 0.22 });
}
