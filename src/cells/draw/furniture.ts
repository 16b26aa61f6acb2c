// What cartographers call a map's furniture: its border, legend, scale bar and compass.
import type { PathBuilder } from "../../art/path.ts";
import { cosOfTurns, lerp, roundNumberAbove, sinOfTurns } from "../../core/math.ts";
import { label, type Labeller } from "../../draw/labels.ts";
import type { Layer, Shape } from "../../draw/scene.ts";
import type { Distance, View } from "../../draw/view.ts";
import { type Box, grow } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { formatCost, pluralOfLength } from "../cost.ts";
import type { MapCanvas } from "./canvas.ts";
import { runs } from "./curves.ts";
import type { SampledField } from "./field.ts";
import { legend, type LegendLine } from "./legend.ts";

/** These are in the canvas's units. */
const [MARGIN, LEAST_FOOTER_WIDTH, SCALE_WIDTH, SCALE_HEIGHT, COMPASS_SIZE] = [2, 44, 10, 1.6, 4.4];

/**
 * The margin, and a footer with the legend at its left and the scale at its right. The compass
 * joins them unless it has a `spot` at sea.
 */
export function furnish(
  canvas: MapCanvas,
  lines: readonly LegendLine[],
  view: View,
  spot?: Box,
): { bounds: Box; layers: Layer[] } {
  const { frame, theme, unit } = canvas;
  const roseSize = theme.compass && !spot ? COMPASS_SIZE * unit : 0;
  const scale = { width: theme.scaleBar ? SCALE_WIDTH * unit : 0, height: SCALE_HEIGHT * unit };
  const hasFooter = theme.legend || theme.scaleBar || roseSize > 0;
  const width = hasFooter ? Math.max(frame.width, LEAST_FOOTER_WIDTH * unit) : frame.width;
  const x = (frame.width - width) / 2, y = frame.height + MARGIN * unit;
  const roseX = x + width - roseSize, scaleX = roseX - scale.width;
  const keys = theme.legend ? legend(canvas, lines, { x, y, width: scaleX - x }) : undefined;
  const depth = Math.max(keys?.height ?? 0, scale.height, 0.85 * roseSize);
  const rose = spot ?? { x: roseX, y, width: roseSize, height: roseSize };
  const scaleBox = { ...scale, x: scaleX, y: y + (depth - scale.height) / 2 };
  const height = hasFooter ? y + depth - 0.5 * unit : frame.height;
  const hasMargin = hasFooter || theme.border;
  const bounds = hasMargin ? grow({ x, y: 0, width, height }, MARGIN * unit) : frame;
  const layers = [
    { name: "legend", shapes: keys?.shapes ?? [] },
    { name: "scale", shapes: theme.scaleBar ? scaleBar(canvas, scaleBox, view.scale) : [] },
    { name: "compass", shapes: theme.compass ? compass(canvas, rose) : [] },
  ].map((layer): Layer => ({ ...layer, furniture: true }));
  return { bounds, layers: hasMargin ? [borderLayer(canvas, bounds), ...layers] : layers };
}

/** Paper over whatever spills from the map into the margin, and then the ruled border. */
function borderLayer(canvas: MapCanvas, bounds: Box): Layer {
  const { frame, theme: { paper, ink, border }, unit } = canvas;
  const mat = canvas.finePath().box(grow(bounds, 2 * unit)).box(frame)
    .painted({ fill: paper, fillRule: "evenodd" });
  const band = 0.36 * unit, rule = { stroke: ink, sharp: true };
  const inner = canvas.finePath().box(frame).box(grow(frame, band));
  const outer = canvas.finePath().box(grow(frame, 0.75 * unit));
  const rules = [
    ...chequers(canvas, band).painted({ fill: ink }),
    ...inner.painted({ ...rule, strokeWidth: 0.06 * unit }),
    ...outer.painted({ ...rule, strokeWidth: 0.15 * unit }),
  ];
  return { name: "border", furniture: true, shapes: border ? [...mat, ...rules] : mat };
}

/** Bars of a round number of cells, dark and light in turn, to count along the map's edges by. */
function chequers(canvas: MapCanvas, band: number): PathBuilder {
  const { width, height } = canvas.frame, path = canvas.finePath();
  const length = roundNumberAbove(Math.max(1, 2 * canvas.unit));
  for (let x = 0; x < width; x += 2 * length) {
    const bar = { x, width: Math.min(length, width - x), height: band };
    path.box({ ...bar, y: -band }).box({ ...bar, y: height });
  }
  for (let y = 0; y < height; y += 2 * length) {
    const bar = { y, width: band, height: Math.min(length, height - y) };
    path.box({ ...bar, x: -band }).box({ ...bar, x: width });
  }
  return path;
}

/** A bar of a round length, as long as fits `box`. `scale` is what one cell measures. */
function scaleBar(canvas: MapCanvas, box: Box, scale?: Distance): Shape[] {
  const { theme: { ink }, unit } = canvas, perCell = scale?.length ?? 1;
  // Round numbers are at most 2.5 times apart, so this one cannot overshoot.
  const total = roundNumberAbove(box.width * perCell / 2.5);
  const width = total / perCell, height = 0.36 * unit;
  const bar = { x: box.x + (box.width - width) / 2, y: box.y + box.height - height, width, height };
  const parts = String(total).includes("2") ? 4 : 5, dark = canvas.finePath();
  for (let part = 0; part < parts; part += 2) {
    dark.box({ ...bar, x: bar.x + part * width / parts, width: width / parts });
  }
  const text = formatCost(total, pluralOfLength(scale?.unit ?? "cells"));
  const setting = { size: 1.05 * unit, anchor: "middle", face: "italic", fill: ink } as const;
  return [
    ...dark.painted({ fill: ink }),
    ...canvas.finePath().box(bar).painted({ stroke: ink, strokeWidth: 0.06 * unit, sharp: true }),
    label(text, bar.x + width / 2, bar.y - 0.45 * unit, setting),
  ];
}

/** The radius of a compass at sea, its letter included, in the canvas's units. */
const [LEAST_RADIUS, MOST_RADIUS] = [3.2, 5];
/** As a fraction of the map. Less water is lakes, which a compass would swamp. */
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
  const bestByQuarter = Array.from({ length: 4 }, () => ({ x: 0, y: 0, room: 0, score: 0 }));
  for (let y = unit; y < height; y += unit) {
    for (let x = unit; x < width; x += unit) {
      const room = Math.min(depths.valueAt(x, y), x, y, width - x, height - y) - 0.6 * unit;
      // Of places with room enough, those nearer a corner look more deliberate.
      const outwards = Math.abs(x / width - 0.5) + Math.abs(y / height - 0.5);
      const score = Math.min(room, 1.2 * MOST_RADIUS * unit) + unit * outwards;
      const quarter = Number(2 * x > width) + 2 * Number(2 * y > height);
      if (score > bestByQuarter[quarter].score) bestByQuarter[quarter] = { x, y, room, score };
    }
  }
  return bestByQuarter.filter(({ room }) => room >= LEAST_RADIUS * unit)
    .sort((a, b) => b.score - a.score)
    .map(({ x, y, room }) =>
      grow({ x, y, width: 0, height: 0 }, Math.min(room, MOST_RADIUS * unit))
    )
    .find((box) => labeller.isFree(box));
}

/** The point at a bearing and a distance from the middle of `box`. */
function bearing({ x, y, width }: Box, turns: number, distance: number): Point {
  const half = width / 2;
  return [x + half + distance * sinOfTurns(turns), y + half - distance * cosOfTurns(turns)];
}

/** A rose of eight points under an N, filling a square. */
function compass(canvas: MapCanvas, box: Box): Shape[] {
  const { paper, ink } = canvas.theme, radius = 0.35 * box.width;
  const at = (turns: number, fraction: number): Point => bearing(box, turns, fraction * radius);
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
  const path = canvas.path(), step = unit / 3;
  const isAtSea = (x: number, y: number): boolean =>
    x > -step && y > -step && x < width + step && y < height + step &&
    depths.valueAt(x, y) > 0.9 * unit;
  for (let rhumb = 0; rhumb < RHUMBS; rhumb++) {
    const start = (rhumb === 0 ? 0.54 : 0.26) * box.width;
    const [x, y] = bearing(box, rhumb / RHUMBS, start),
      [nextX, nextY] = bearing(box, rhumb / RHUMBS, start + step);
    const at = (count: number): Point => [lerp(x, nextX, count), lerp(y, nextY, count)];
    const isWet = (count: number): boolean => isAtSea(lerp(x, nextX, count), lerp(y, nextY, count));
    for (const [from, to] of runs((width + height) / step, isWet)) {
      if ((to - from) * step > unit) path.polyline([at(from), at(to - 1)]);
    }
  }
  return path.painted({ stroke: theme.ink, strokeWidth: 0.035 * unit, opacity: 0.22 });
}
