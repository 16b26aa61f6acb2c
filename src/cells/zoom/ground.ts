// Plans the ground of a map that shows one area of its parent: the parent's terrains, with finer
// edges and with small patches like those that the parent has.
import type { Ground } from "../../art/ground.ts";
import { Random } from "../../core/random.ts";
import { PatternIndex } from "../../engines/wfc/draft.ts";
import { learnModel } from "../../engines/wfc/mod.ts";
import { boxAround, cellsIn, clipBox, crop, grow } from "../../grid/box.ts";
import { cellNear, fieldOf } from "../../grid/fields.ts";
import { cellUnder, type Point, pointOf } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import { WORLD_LEARNING } from "../steering/world/mod.ts";
import { WorldPlan } from "../steering/world/plan.ts";
import { SampleSurvey } from "../steering/world/sample.ts";
import { saltOf } from "../world/mesh.ts";
import type { Zoom } from "./lines.ts";

/** The parent is learned from this many cells round the area too, so as to have every join. */
const SAMPLE_MARGIN = 16;
/** At most this much of the plan is land where the parent has water, or water where it has land. */
const MOST_CHANGED = 0.021;
/** The fraction of the plan's windows that may be on the coast and not in the sample. */
const MOST_UNKNOWN = 0.002;
/**
 * How far noise moves a coast and any other edge, against the step from one terrain to the next.
 */
const COAST_ROUGHNESS = 0.9, ROUGHNESS = 0.85;
/** In the parent's cells: how far the edges inland are bent. */
const WARP = 0.55;

/** A position on a line, which must be wet or dry as it is on the parent. Later ones win. */
export interface Anchor {
  at: Point;
  isWet: boolean;
}

/** The part of the parent that is learned from. */
function surroundingsOf(parent: Ground, { area }: Zoom): Ground {
  const { width, height, cells } = crop(parent, clipBox(grow(area, SAMPLE_MARGIN), parent));
  return { legend: parent.legend, width, height, cells: Array.from(cells) };
}

/**
 * At twice its size the parent has all its old joins, and also a solid window of every terrain. A
 * beach that was one cell wide now needs one.
 */
export function zoomSample(parent: Ground, zoom: Zoom): Ground {
  const near = surroundingsOf(parent, zoom), width = 2 * near.width, height = 2 * near.height;
  const cells = Array.from({ length: width * height }, (_, cell) => {
    const [x, y] = pointOf({ width, height }, cell);
    return near.cells[cellNear(near, x >> 1, y >> 1)];
  });
  return { ...near, width, height, cells };
}

/**
 * A small parent, such as one drawn by hand, may lack the joins that its finer coast needs, and the
 * solver would stray from it. The plan is then its own sample.
 */
export function sampleFor(plan: WorldPlan, sample: Ground): Ground {
  const { cells, extent: { width, height }, survey: { waters } } = plan;
  const known = new PatternIndex(learnModel(sample, WORLD_LEARNING));
  const grid = { width, height, cells };
  const isUnknown = (cell: number): boolean =>
    [0, 1, width, width + 1].some((offset) => waters.includes(cells[cell + offset])) &&
    known.patternAt(grid, ...pointOf(grid, cell)) < 0;
  const corners = cellsIn({ x: 0, y: 0, width: width - 1, height: height - 1 }, grid);
  const isEnough = corners.filter(isUnknown).length <= MOST_UNKNOWN * cells.length;
  return isEnough ? sample : { ...sample, width, height, cells: Array.from(cells) };
}

export function planZoom(parent: Ground, zoom: Zoom, anchors: Anchor[], seed: string): WorldPlan {
  const survey = new SampleSurvey(surroundingsOf(parent, zoom));
  const isWet = parent.legend.map(({ look }) => look === "water");
  const salt = saltOf(seed, "zoom"), shore = shoreOf(parent, zoom, isWet, anchors, salt);
  const plan = new WorldPlan(zoom, survey, shore), { cells } = plan;
  for (let cell = 0; cell < cells.length; cell++) {
    const [x, y] = onParent(zoom, cell);
    const bent: Point = [x + WARP * roughAt(x, y, salt + 1), y + WARP * roughAt(x, y, salt + 2)];
    const isFitting = (item: number): boolean => isWet[item] !== shore[cell] > 0;
    let most = 0;
    for (const at of [bent, [x, y] as Point]) {
      for (const [item, weight] of weightsAt(parent, at)) {
        const score = weight * (1.5 + ROUGHNESS * roughAt(x, y, salt + 3 + item));
        if (isFitting(item) && score > most) [cells[cell], most] = [item, score];
      }
      if (most > 0) break;
    }
  }
  plan.joinCorners();
  plan.sieve(() => 0);
  // The parent has already said where every islet and pond is.
  const before = cells.slice();
  plan.scatterInclusions(new Random(seed, "inclusions"));
  before.forEach((item, cell) => {
    if (isWet[item] !== isWet[cells[cell]]) cells[cell] = item;
  });
  plan.separate();
  plan.joinCorners();
  plan.sieve(() => 0);
  return plan;
}

/** Positive on the land. It is the parent's coast, rounded and roughened as far as it may be. */
function shoreOf(
  parent: Ground,
  zoom: Zoom,
  isWet: readonly boolean[],
  anchors: readonly Anchor[],
  salt: number,
): Float32Array {
  const sideOf = (item: number): number => isWet[item] ? -1 : 1;
  const sides = fieldOf(
    zoom,
    (cell) => sideOf(parent.cells[cellNear(parent, ...onParent(zoom, cell))]),
  );
  const shore = fieldOf(zoom, (cell) => {
    const [x, y] = onParent(zoom, cell);
    let level = 0;
    for (const [item, weight] of weightsAt(parent, [x, y])) level += weight * sideOf(item);
    const crags = roughAt(x, y, salt) + roughAt(1.7 * x, 1.7 * y, salt - 1) / 2;
    // The noise fades out, so that it makes no specks away from the coast.
    return level + COAST_ROUGHNESS * (1 - level * level) * crags;
  });
  // On an intricate coast only the boldest changes are made, which are those that round a corner.
  const changes = shore.map((level, cell) => -level * sides[cell]).filter((it) => it > 0).sort();
  const pull = changes[changes.length - 1 - Math.floor(MOST_CHANGED * shore.length)] ?? 0;
  sides.forEach((side, cell) => shore[cell] += side * (pull + 1e-6));
  for (const { at, isWet } of anchors) {
    // A window is two cells wide, so the solver can keep nothing narrower.
    const box = { ...boxAround(cellUnder([at[0] + 0.5, at[1] + 0.5]), 1), width: 2, height: 2 };
    for (const cell of cellsIn(clipBox(box, zoom), zoom)) shore[cell] = isWet ? -1 : 1;
  }
  return shore;
}

/** Where the middle of a cell lies on the parent. */
function onParent(zoom: Zoom, cell: number): Point {
  const { area, factor } = zoom, [x, y] = pointOf(zoom, cell);
  return [area.x + (x + 0.5) / factor, area.y + (y + 0.5) / factor];
}

/** The terrains of the four cells round a position, each with its bilinear weight. */
function weightsAt(parent: Ground, [x, y]: Point): Map<number, number> {
  const [left, top] = cellUnder([x - 0.5, y - 0.5]), weights = new Map<number, number>();
  for (const column of [left, left + 1]) {
    for (const row of [top, top + 1]) {
      const item = parent.cells[cellNear(parent, column, row)];
      const weight = (1 - Math.abs(column + 0.5 - x)) * (1 - Math.abs(row + 0.5 - y));
      weights.set(item, (weights.get(item) ?? 0) + weight);
    }
  }
  return weights;
}

/** Noise of about the size of a parent's cell and finer, from -1.5 to 1.5. */
function roughAt(x: number, y: number, salt: number): number {
  return noiseAt(0.9 * x, 0.9 * y, salt) + noiseAt(2.1 * x, 2.1 * y, ~salt) / 2;
}
