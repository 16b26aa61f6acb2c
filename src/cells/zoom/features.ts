// A parent's rivers, places, roads, realms and names, on the map that shows one area of it.
import type { Ground, Terrain } from "../../art/ground.ts";
import { clamp, roundTo } from "../../core/math.ts";
import { Router } from "../../engines/route/mod.ts";
import { boxAround, cellsIn, clipBox } from "../../grid/box.ts";
import { cellNear } from "../../grid/fields.ts";
import { cellAt, cellUnder, middleOf, type Point, pointOf } from "../../grid/grid.ts";
import { distanceBetween, smoothed, spaceEvenly } from "../../grid/polyline.ts";
import { withEveryList } from "../cell-map.ts";
import { runs } from "../draw/curves.ts";
import { labelOn, madeLabels } from "../features/labels.ts";
import type { FeatureFields } from "../features/mod.ts";
import type { Place } from "../features/places.ts";
import type { Realm } from "../features/realms.ts";
import { channelsOf, type River } from "../features/rivers.ts";
import type { Road } from "../features/roads.ts";
import type { MapLabel } from "../world/label-layout.ts";
import { landWithin } from "../world/outlines.ts";
import type { Footing } from "./ground.ts";
import { stepsTo, type Vertex, type Zoom } from "./lines.ts";

export type Inherited = Pick<FeatureFields, "rivers" | "places" | "roads" | "realms" | "labels">;

/** What a map takes from its parent. */
export type ParentMap = Ground & Inherited;

/** Where the finer coast must leave land or water, so that nothing is drowned or left dry. */
export function footingsOf(parent: ParentMap, zoom: Zoom): Footing[] {
  const along = (line: Point[]): Footing[] =>
    zoom.line(line).map(({ at, from }) => ({ at, isWet: isWet(parent, line[from]) }));
  const sites = parent.places
    .map(({ at }) => ({ at: middleOf(zoom.cell(at)), isWet: isWet(parent, at) }));
  const roads = parent.roads.flatMap((road) => zoom.line(courseOf(road)))
    .map(({ at }) => ({ at, isWet: false }));
  const rivers = channelsOf(parent.rivers).flatMap(along).sort((a, b) => +a.isWet - +b.isWet);
  return [...necksOf(parent, zoom), ...rivers, ...roads, ...sites].filter(({ at }) =>
    zoom.holds(at)
  );
}

/** A cell's neighbours in turn round it. The even ones share a side with it. */
const RING: Point[] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/** A line through each isthmus and strait that is one cell wide, which a rough coast could close. */
function necksOf(parent: Ground, zoom: Zoom): Footing[] {
  return cellsIn(zoom.area, parent).flatMap((cell) => {
    const [x, y] = pointOf(parent, cell), wet = isWet(parent, [x, y]);
    const isAlike = RING.map(([dx, dy]) => isWet(parent, [x + dx, y + dy]) === wet);
    const sides = [0, 2, 4, 6].filter((way) => isAlike[way]);
    const arms = sides.filter((way) => !isAlike[way + 1] || !isAlike[(way + 2) % 8]);
    if (arms.length < 2) return [];
    const ends = sides.map((way): Point => [x + RING[way][0], y + RING[way][1]]);
    const [middle, ...others] = [[x, y] as Point, ...ends].map((at) => zoom.position(middleOf(at)));
    return others.flatMap((end) => spaceEvenly([middle, end], 1)).map((at) => ({ at, isWet: wet }));
  });
}

/** `ground` is the finished ground of the zoomed map. */
export function zoomFeatures(parent: ParentMap, zoom: Zoom, ground: Ground): Inherited {
  const features = {
    rivers: zoomRivers(parent, zoom, ground),
    places: zoomPlaces(parent, zoom, ground),
    roads: zoomRoads(parent, zoom, ground),
    realms: zoomRealms(parent, zoom, ground),
  };
  return { ...features, labels: zoomLabels(parent, zoom, { ...ground, ...features }) };
}

function zoomRivers(parent: ParentMap, zoom: Zoom, ground: Ground): River[] {
  // A river's width is a symbol, and would look like a strait if it grew as much as the map.
  const rivers: River[] = [], widening = Math.sqrt(zoom.factor);
  const pointsOf = (stretch: Vertex[]): Point[] => stretch.map(({ at }) => at);
  const stretchesOf = (line: Point[]): Vertex[][] => {
    const zoomed = zoom.line(line), end = zoomed.at(-1)!;
    if (isWet(parent, line.at(-1)!) && zoom.holds(end.at) && !isWet(ground, end.at)) {
      // A quay or a bridge has taken the mouth's old place.
      const water = cellsNear(
        cellUnder(end.at),
        2 * zoom.factor,
        ground,
        (it) => it.look === "water",
      );
      const mouth = middleOf(nearestTo(cellUnder(end.at), water, ground) ?? cellUnder(end.at));
      zoomed.push(...stepsTo(end.at, mouth).map((at) => ({ ...end, at })));
    }
    return zoom.clip(zoomed).flatMap((stretch) => onLand(stretch, ground));
  };
  for (const { name, points, widths, into, delta = [] } of parent.rivers) {
    const stretches = stretchesOf(points), earlier = [...rivers];
    const [longest] = stretches.toSorted((a, b) => b.length - a.length);
    for (const stretch of stretches) {
      const end = stretch.at(-1)!.at, isLast = stretch === stretches.at(-1);
      const joined = into !== null && isLast
        ? earlier.findIndex((it) => it.points.some((at) => distanceBetween(at, end) < 0.5))
        : -1;
      const arms = isLast ? delta.flatMap(stretchesOf).map(pointsOf) : [];
      rivers.push({
        ...name !== undefined && stretch === longest && { name },
        points: pointsOf(stretch),
        widths: stretch.map(({ from }) => roundTo(widths[from] * widening, 1000)),
        into: joined < 0 ? null : joined,
        ...arms.length > 0 && { delta: arms },
      });
    }
  }
  return rivers;
}

/** A channel from its last point in the water that it leaves, to its first in that which it meets. */
function onLand(stretch: Vertex[], ground: Ground): Vertex[][] {
  const isDry = ({ at }: Vertex): boolean => !isWet(ground, at);
  const first = stretch.findIndex(isDry), last = stretch.findLastIndex(isDry);
  const kept = stretch.slice(Math.max(0, first - 1), last + 2);
  return first < 0 || kept.length < 3 ? [] : [kept];
}

function zoomPlaces(parent: ParentMap, zoom: Zoom, ground: Ground): Place[] {
  return parent.places.filter(({ at }) => zoom.holds(zoom.cell(at))).map((place) => {
    const middle = zoom.cell(place.at), old = parent.legend[parent.cells[cellAt(parent, place.at)]];
    // A glade or a copse may now lie at the very middle, or the solver may have moved the shore.
    const alike = cellsNear(
      middle,
      (zoom.factor - 1) >> 1,
      ground,
      ({ name }) => name === old.name,
    );
    const open = cellsNear(middle, zoom.factor, ground, ({ cost }) => !cost === !old.cost);
    return { ...place, at: nearestTo(middle, alike.length > 0 ? alike : open, ground) ?? middle };
  });
}

/** Against a cell of the old course, so that a road leaves it only to pass what is blocked. */
const OFF_COURSE_COST = 12;

function zoomRoads(parent: ParentMap, zoom: Zoom, ground: Ground): Road[] {
  const { width, height, legend } = ground, places = zoomPlaces(parent, zoom, ground);
  const isOpen = (at: Point): boolean => legend[ground.cells[cellAt(ground, at)]].cost !== null;
  const siteByCell = new Map(
    parent.places.map(({ name, at }) => [`${at}`, places.find((place) => place.name === name)?.at]),
  );
  const courses = parent.roads.flatMap((road) => {
    const [start, end] = [road.steps[0], road.steps.at(-1)].map((at) => siteByCell.get(`${at}`));
    const line = zoom.line(courseOf(road)).map(({ at }) => cellUnder(at));
    const cells = [...start ? [start] : [], ...line, ...end ? [end] : []];
    return [...runs(cells.length, (index) => zoom.holds(cells[index]))]
      .map(([from, to]) => ({ road, cells: cells.slice(from, to).filter(isOpen) }));
  }).filter(({ cells }) => cells.length > 1);
  if (courses.length === 0) return [];
  const cells = Uint8Array.from(ground.cells, (item) => legend[item].cost === null ? 0 : 1);
  for (const at of courses.flatMap((course) => course.cells)) cells[cellAt(ground, at)] = 2;
  const router = new Router(
    { width, height, cells, legend: [null, OFF_COURSE_COST, 1].map((cost) => ({ cost })) },
    { diagonal: parent.roads.some(({ diagonal }) => diagonal) },
  );
  return courses.flatMap(({ road, cells }) => {
    const steps = router.find(cells[0], cells.at(-1)!)?.steps ?? [];
    return steps.length > 1 ? [{ ...road, steps }] : [];
  });
}

/** With its staircases eased out, since each step would become a long straight. */
function courseOf({ steps }: Road): Point[] {
  return smoothed(steps.map(middleOf), 2);
}

function zoomRealms(parent: ParentMap, zoom: Zoom, ground: Ground): Realm[] {
  return parent.realms.flatMap((realm, index) => {
    const outline = realm.outline.map((ring) => zoom.ring(ring)).filter((ring) => ring.length > 2);
    // Its capital may lie off the map.
    const at = nearestTo(zoom.cell(realm.at), landWithin(ground, outline), ground);
    return at ? [{ ...realm, at, outline, tint: realm.tint ?? index }] : [];
  });
}

function zoomLabels(parent: ParentMap, zoom: Zoom, map: Omit<ParentMap, "labels">): MapLabel[] {
  const isLaidAnew = ({ kind, text }: MapLabel): boolean =>
    kind === "realm" && parent.realms.some(({ name }) => name === text) ||
    kind === "river" && parent.rivers.some(({ name }) => `River ${name}` === text);
  const world = withEveryList(map), anew = parent.labels.filter(isLaidAnew);
  const made = anew.length === 0
    ? []
    : madeLabels(world, "").filter(({ kind, text }) =>
      anew.some((label) => label.kind === kind && label.text === text)
    );
  const moved = parent.labels.filter((label) => !isLaidAnew(label)).flatMap((label) => {
    const line = label.line.map((at) => zoom.position(at));
    const [longest] = [...runs(line.length, (index) => zoom.holds(line[index]))]
      .map((run) => line.slice(...run)).sort((a, b) => b.length - a.length);
    if (longest === undefined) return [];
    const spread = clamp(label.spread * zoom.factor, 0, Math.min(zoom.width, zoom.height) / 2);
    return [{ ...label, ...labelOn(world, label.text, label.kind, { line: longest, spread }) }];
  });
  return [...made, ...moved];
}

function cellsNear(
  at: Point,
  radius: number,
  ground: Ground,
  isWanted: (terrain: Terrain) => boolean,
): number[] {
  return cellsIn(clipBox(boxAround(at, radius), ground), ground)
    .filter((cell) => isWanted(ground.legend[ground.cells[cell]]));
}

function nearestTo(target: Point, cells: readonly number[], ground: Ground): Point | undefined {
  let nearest: Point | undefined, least = Infinity;
  for (const cell of cells) {
    const at = pointOf(ground, cell), distance = distanceBetween(at, target);
    if (distance < least) [nearest, least] = [at, distance];
  }
  return nearest;
}

function isWet(ground: Ground, at: Point): boolean {
  return ground.legend[ground.cells[cellNear(ground, ...cellUnder(at))]].look === "water";
}
