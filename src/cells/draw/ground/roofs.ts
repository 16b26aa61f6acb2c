import type { Path, PathBuilder } from "../../../art/path.ts";
import { mix } from "../../../art/color.ts";
import { type Box, grow } from "../../../grid/box.ts";
import { hashAt } from "../../../grid/noise.ts";
import type { MapCanvas } from "../canvas.ts";
import { boxesOf, Plot } from "./plot.ts";

const SLATE = "#6f6a66";
const SHADE = { fill: "#000000", opacity: 0.2 };

/** Buildings from above, in three tones and lit from the north-west. */
export function roofs(canvas: MapCanvas, item: number): Path[] {
  const { theme, pen, isInked, isFine } = canvas, fill = canvas.fills[item];
  const line = { stroke: canvas.lineOn(fill, 0.9), strokeWidth: 0.07 * pen, sharp: true };
  const boxes = (all: Box[]): PathBuilder =>
    all.reduce((path, box) => path.box(box), canvas.path());
  const blocks = boxesOf(canvas, item);
  if (!isFine) return boxes(blocks).painted({ fill, ...line });
  const houses = blocks.flatMap(housesIn).map((house) => grow(house, -0.07));
  const shadows = houses.map((house) => ({ ...house, x: house.x + 0.16, y: house.y + 0.18 }));
  const tones = isInked ? [fill] : [fill, mix(fill, theme.paper, 0.2), mix(fill, SLATE, 0.35)];
  const toneOf = (house: Box): number => Math.floor(chanceOf(house, 2) * tones.length);
  return [
    ...boxes(shadows).painted(isInked ? { fill: theme.ink } : SHADE),
    ...tones.flatMap((fill, tone) =>
      boxes(houses.filter((house) => toneOf(house) === tone)).painted({ fill, ...line })
    ),
    ...pitches(canvas, houses, line.stroke),
  ];
}

function chanceOf({ x, y }: Box, salt: number): number {
  return hashAt(2 * x, 2 * y, salt);
}

/** Halves a block, unevenly, until its parts are the size of houses. */
function housesIn(block: Box): Box[] {
  const { x, y, width, height } = block, length = Math.max(width, height);
  if (length < 3.2 + 2.5 * chanceOf(block, 1)) return [block];
  const cut = Math.round(2 * length * (0.4 + 0.2 * chanceOf(block, length))) / 2;
  const halves = width >= height
    ? [{ ...block, width: cut }, { ...block, x: x + cut, width: width - cut }]
    : [{ ...block, height: cut }, { ...block, y: y + cut, height: height - cut }];
  return halves.flatMap(housesIn);
}

/** The ridge of each roof, hipped or gabled, with its shaded slopes and its chimney. */
function pitches(canvas: MapCanvas, houses: readonly Box[], stroke: string): Path[] {
  const { theme, pen, isInked } = canvas;
  const slopes = canvas.path(), ridges = canvas.path(), chimneys = canvas.path();
  for (const house of houses) {
    const plot = new Plot(house, house.width + chanceOf(house, 3) - 0.5 > house.height);
    const hip = chanceOf(house, 4) < 0.4 ? 0 : 0.42 * plot.breadth / plot.length;
    slopes.polyline(plot.points(0, 1, hip, 0.5, 1 - hip, 0.5, 1, 0, 1, 1)).close();
    ridges.polyline(plot.points(0, 0, hip, 0.5, 0, 1));
    ridges.polyline(plot.points(1, 0, 1 - hip, 0.5, 1, 1));
    ridges.polyline(plot.points(hip, 0.5, 1 - hip, 0.5));
    const [[x, y]] = plot.points(0.25 + 0.5 * chanceOf(house, 5), 0.28);
    if (plot.breadth > 1) chimneys.box(grow({ x, y, width: 0, height: 0 }, 0.11));
  }
  return [
    ...isInked ? [] : slopes.painted(SHADE),
    ...ridges.painted({ stroke, strokeWidth: 0.035 * pen }),
    ...chimneys.painted({ fill: theme.paper, stroke, strokeWidth: 0.05 * pen, sharp: true }),
  ];
}
