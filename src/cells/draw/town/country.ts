// The country round a town, from above: hedged and ploughed fields, orchards, and garden trees.
import { mix } from "../../../art/color.ts";
import type { Path, PathBuilder } from "../../../art/path.ts";
import { cosOfTurns, sinOfTurns } from "../../../core/math.ts";
import { OUTWARD } from "../../../grid/directions.ts";
import { type Point, pointOf } from "../../../grid/grid.ts";
import { hashAt, noiseAt } from "../../../grid/noise.ts";
import { areaWithin, between, distanceBetween, smoothed, turn } from "../../../grid/polyline.ts";
import { findRegions } from "../../../grid/regions.ts";
import { cornersOf, traceRings } from "../../../grid/rings.ts";
import type { MapCanvas } from "../canvas.ts";
import { addRing } from "./houses.ts";
import { segmentsOf } from "./network.ts";

const CROPS = ["#8fa850", "#b98a45", "#fff3c0", "#e3c35c"];
/** In cells. */
const [FURROW_GAP, TREE_GAP, TREE_RADIUS] = [0.42, 1.25, 0.46];

/** Each patch of a terrain, as its outline and any holes in it, with the staircases straightened. */
export function plotsOf({ map }: MapCanvas, item: number): Point[][][] {
  const patches = findRegions(map, map.legend.map((_, other) => other === item));
  const plots = Array.from({ length: patches.count }, (): Point[][] => []);
  const isOnFrame = ([x, y]: Point): boolean => x % map.width === 0 || y % map.height === 0;
  for (const ring of traceRings({ ...map, cells: patches.regionByCell }, 0, patches.count)) {
    const corners = cornersOf(ring), loop = [...corners, corners[0]];
    const eased = smoothed(loop, corners.length > 8 ? 1 : 0)
      .map((point, at) => isOnFrame(loop[at]) ? loop[at] : point);
    plots[ring.label].push(straightened(eased, corners.length > 8 ? 0.62 : 0));
  }
  return plots;
}

/** Douglas and Peucker's method, which keeps a plot's corners where `simplify` would cut them off. */
function straightened(line: Point[], tolerance: number): Point[] {
  const first = line[0], last = line.at(-1)!, span = distanceBetween(first, last);
  const gaps = line.map((point) =>
    span > 0 ? Math.abs(turn(first, last, point)) / span : distanceBetween(first, point)
  );
  const widest = gaps.reduce((a, b) => Math.max(a, b)), at = gaps.indexOf(widest);
  if (widest <= tolerance) return [first, last];
  return [
    ...straightened(line.slice(0, at + 1), tolerance),
    ...straightened(line.slice(at), tolerance).slice(1),
  ];
}

/** Lines across a plot, `gap` apart, that run the way of its longest side. */
function rowsAcross(plot: Point[][], gap: number): [Point, Point][] {
  const sides = plot.flatMap(segmentsOf), crossingsByRow = new Map<number, Point[]>();
  const [a, b] = sides.reduce((best, side) =>
    distanceBetween(...side) > distanceBetween(...best) ? side : best
  );
  const rowAt = (point: Point): number => turn(a, b, point) / distanceBetween(a, b) / gap - 0.55;
  for (const [from, to] of sides) {
    const start = rowAt(from), end = rowAt(to);
    for (let row = Math.ceil(Math.min(start, end)); row < Math.max(start, end); row++) {
      const crossing = between(from, to, (row - start) / (end - start));
      crossingsByRow.set(row, [...crossingsByRow.get(row) ?? [], crossing]);
    }
  }
  const along = ([x, y]: Point): number => x * (b[0] - a[0]) + y * (b[1] - a[1]);
  return [...crossingsByRow.values()].flatMap((crossings) =>
    segmentsOf(crossings.sort((p, q) => along(p) - along(q))).filter((_, at) => at % 2 === 0)
  );
}

export function fields(canvas: MapCanvas, item: number, pen: number): Path[] {
  const { theme, isInked, isFine } = canvas, fill = canvas.fills[item];
  const colors = isInked ? [fill] : CROPS.map((crop) => mix(fill, crop, 0.36 * theme.tint));
  const crops = colors.map((color) => ({ color, ground: canvas.path(), furrows: canvas.path() }));
  for (const plot of plotsOf(canvas, item)) {
    const { ground, furrows } = crops[Math.floor(luckAt(plot[0][0], 1) * crops.length)];
    for (const ring of plot) addRing(ground, ring);
    if (theme.marks === 0 || !isFine || areaWithin(plot[0]) === 0) continue;
    for (const [from, to] of rowsAcross(plot, FURROW_GAP * pen)) {
      const headland = 0.2 / distanceBetween(from, to);
      if (headland > 0.3) continue;
      furrows.polyline([between(from, to, headland), between(to, from, headland)]);
    }
  }
  return crops.flatMap(({ color, ground, furrows }) => [
    ...ground.painted({
      fill: color,
      stroke: canvas.lineOn(color, 0.38),
      strokeWidth: (isInked ? 0.03 : 0.05) * pen,
    }),
    ...furrows.painted({
      stroke: canvas.lineOn(color, 0.17),
      strokeWidth: (isInked ? 0.014 : 0.06) * pen,
    }),
  ]);
}

/** The grass beneath an orchard. */
export function orchardGround(canvas: MapCanvas, item: number, grass: string): Path[] {
  return plotsOf(canvas, item).flat().reduce(addRing, canvas.path())
    .painted({ fill: mix(grass, canvas.fills[item], canvas.isInked ? 0 : 0.3) });
}

/** Orchards in rows, and a few trees in the gardens and along the verges. */
export function trees(canvas: MapCanvas, pen: number): Path[] {
  const { map, theme, isInked, isFine } = canvas, orchards = canvas.itemsThatLook("forest");
  if (theme.marks === 0) return [];
  const gap = TREE_GAP * (isFine ? 1 : 2), lobes = isFine ? 7 : 5;
  const inRows = (item: number): Point[] =>
    plotsOf(canvas, item).flatMap((plot) => rowsAcross(plot, gap)).flatMap(([from, to]) => {
      const count = Math.floor(distanceBetween(from, to) / gap + 0.25);
      return Array.from({ length: count }, (_, tree) => between(from, to, (tree + 0.5) / count));
    });
  const wild = map.cells.flatMap((item, cell): Point[] => {
    if (map.legend[item].look !== "plain" || !isFine) return [];
    const [x, y] = pointOf(map, cell), chance = 0.13 + 0.3 * noiseAt(x / 4, y / 4, 3);
    if (hashAt(x, y, 6) > chance * theme.marks) return [];
    const isClear = OUTWARD.every(([dx, dy]) =>
      ["plain", "field", "forest", "building"].includes(canvas.lookAt(x + dx, y + dy)!)
    );
    return isClear ? [[x + 0.35 + 0.3 * hashAt(x, y, 7), y + 0.35 + 0.3 * hashAt(x, y, 8)]] : [];
  });
  const leaf = map.legend.findIndex(({ look }) => look === "forest");
  const groves = [
    ...orchards.map((item) => ({ item, sites: inRows(item) })),
    ...leaf < 0 ? [] : [{ item: leaf, sites: wild }],
  ];
  return groves.flatMap(({ item, sites }) => {
    const [shadows, crowns] = [canvas.path(), canvas.path()], fill = canvas.fills[item];
    for (const [x, y] of sites) {
      const radius = TREE_RADIUS * gap / TREE_GAP * (0.8 + 0.35 * luckAt([x, y], 2));
      if (!isInked && isFine) addCrown(shadows, [x + 0.13, y + 0.15], radius, lobes);
      addCrown(crowns, [x, y], radius, lobes);
    }
    return [
      ...shadows.painted({ fill: "#000000", opacity: 0.14 }),
      ...crowns.painted({ fill, stroke: canvas.lineOn(fill, 0.6), strokeWidth: 0.04 * pen }),
    ];
  });
}

function addCrown(path: PathBuilder, [x, y]: Point, radius: number, lobes: number): void {
  const first = luckAt([x, y], 3);
  const at = (lobe: number, reach: number): Point => [
    x + reach * radius * cosOfTurns(first + lobe / lobes),
    y + reach * radius * sinOfTurns(first + lobe / lobes),
  ];
  path.moveTo(...at(0, 0.85));
  for (let lobe = 1; lobe <= lobes; lobe++) path.quadTo(...at(lobe - 0.5, 1.3), ...at(lobe, 0.85));
  path.close();
}

function luckAt([x, y]: Point, salt: number): number {
  return hashAt(Math.round(4 * x), Math.round(4 * y), salt);
}
