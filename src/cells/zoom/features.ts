// A parent's rivers, places, roads, realms and names, on the map that shows one area of it.
import type { Ground, Terrain } from "../../art/ground.ts";
import { clamp, roundTo } from "../../core/math.ts";
import { Router } from "../../engines/route/mod.ts";
import { cellsIn, cellsNear } from "../../grid/box.ts";
import { cellAt, cellUnder, contains, middleOf, type Point, pointOf } from "../../grid/grid.ts";
import { distanceBetween, smoothed, spaceEvenly } from "../../grid/polyline.ts";
import type { Secrets } from "../cell-map.ts";
import { runs } from "../draw/curves.ts";
import { labelOn, realmLabels, riverLabels } from "../features/labels.ts";
import type { FeatureFields } from "../features/mod.ts";
import type { Place } from "../features/places.ts";
import type { Realm } from "../features/realms.ts";
import { channelsOf, type River } from "../features/rivers.ts";
import type { Road } from "../features/roads.ts";
import { isWater, nearestOf, terrainAt } from "../lookup.ts";
import type { MapLabel } from "../world/label-layout.ts";
import { LandmarkFinder } from "../world/landmarks.ts";
import { landWithin } from "../world/outlines.ts";
import type { Anchor } from "./ground.ts";
import { stepsTo, type Vertex, type Zoom } from "./lines.ts";

export type Inherited = Pick<FeatureFields, "rivers" | "places" | "roads" | "realms" | "labels">;

/** What a map takes from its parent. */
export type ParentMap = Ground & Inherited;

/** Where the finer coast must leave land or water, so that nothing is drowned or left dry. */
export function anchorsOf(parent: ParentMap, zoom: Zoom): Anchor[] {
  const along = (line: Point[]): Anchor[] =>
    zoom.line(line).map(({ at, from }) => ({ at, isWet: isWater(parent, line[from]) }));
  const sites = parent.places
    .map(({ at }) => ({ at: middleOf(zoom.cell(at)), isWet: isWater(parent, at) }));
  const roads = parent.roads.flatMap((road) => zoom.line(courseOf(road)))
    .map(({ at }) => ({ at, isWet: false }));
  const rivers = channelsOf(parent.rivers).flatMap(along).sort((a, b) => +a.isWet - +b.isWet);
  return [...necksOf(parent, zoom), ...rivers, ...roads, ...sites].filter(({ at }) =>
    contains(zoom, at)
  );
}

/** A cell's neighbours in turn round it. The even ones share a side with it. */
const RING: Point[] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/**
 * A line through each isthmus and strait that is one cell wide, which a rough coast could close.
 */
function necksOf(parent: Ground, zoom: Zoom): Anchor[] {
  return cellsIn(zoom.area, parent).flatMap((cell) => {
    const [x, y] = pointOf(parent, cell), wet = isWater(parent, [x, y]);
    const isAlike = RING.map(([dx, dy]) => isWater(parent, [x + dx, y + dy]) === wet);
    const sides = [0, 2, 4, 6].filter((way) => isAlike[way]);
    const arms = sides.filter((way) => !isAlike[way + 1] || !isAlike[(way + 2) % 8]);
    if (arms.length < 2) return [];
    const ends = sides.map((way): Point => [x + RING[way][0], y + RING[way][1]]);
    const [middle, ...others] = [[x, y] as Point, ...ends].map((at) => zoom.position(middleOf(at)));
    return others.flatMap((end) => spaceEvenly([middle, end], 1)).map((at) => ({ at, isWet: wet }));
  });
}

/**
 * `ground` is the finished ground of the zoomed map. The parent's `secrets` are carried apart, so
 * that nothing public depends on them.
 */
export function zoomFeatures(
  parent: ParentMap,
  zoom: Zoom,
  ground: Ground,
  secrets: Secrets = { places: [], labels: [] },
): Inherited {
  const rivers = zoomRivers(parent, zoom, ground), realms = zoomRealms(parent, zoom, ground);
  const places = zoomPlaces(parent, zoom, ground);
  const labels = zoomLabels(parent, zoom, { ...ground, rivers, realms });
  return {
    rivers,
    places: [...places, ...zoomPlaces({ ...parent, ...secrets }, zoom, ground)],
    roads: zoomRoads(parent, zoom, ground, places),
    realms,
    labels: [...labels, ...secrets.labels.flatMap((label) => movedLabel(label, zoom))],
  };
}

function zoomRivers(parent: ParentMap, zoom: Zoom, ground: Ground): River[] {
  // A river's width is a symbol, and would look like a strait if it grew as much as the map.
  const rivers: River[] = [], widening = Math.sqrt(zoom.factor);
  const pointsOf = (stretch: Vertex[]): Point[] => stretch.map(({ at }) => at);
  const stretchesOf = (line: Point[]): Vertex[][] => {
    const zoomed = zoom.line(line), end = zoomed.at(-1)!;
    if (isWater(parent, line.at(-1)!) && contains(zoom, end.at) && !isWater(ground, end.at)) {
      // A quay or a bridge has taken the mouth's old place.
      const cell = cellUnder(end.at),
        water = cellsNear(ground, cell, 2 * zoom.factor)
          .filter((near) => isWater(ground, pointOf(ground, near)));
      const mouth = middleOf(nearestOf(ground, water, cell) ?? cell);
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

/**
 * A channel from its last point in the water that it leaves, to its first in that which it meets.
 */
function onLand(stretch: Vertex[], ground: Ground): Vertex[][] {
  const isDry = ({ at }: Vertex): boolean => !isWater(ground, at);
  const first = stretch.findIndex(isDry), last = stretch.findLastIndex(isDry);
  const kept = stretch.slice(Math.max(0, first - 1), last + 2);
  return first < 0 || kept.length < 3 ? [] : [kept];
}

function zoomPlaces(parent: ParentMap, zoom: Zoom, ground: Ground): Place[] {
  return parent.places.filter(({ at }) => contains(zoom, zoom.cell(at))).map((place) => {
    const middle = zoom.cell(place.at), old = terrainAt(parent, place.at);
    const terrainOf = (cell: number): Terrain => ground.legend[ground.cells[cell]];
    // A glade or a copse may now lie at the very middle, or the solver may have moved the shore.
    const alike = cellsNear(ground, middle, (zoom.factor - 1) >> 1)
      .filter((cell) => terrainOf(cell).name === old.name);
    const asOpen = cellsNear(ground, middle, zoom.factor)
      .filter((cell) => !terrainOf(cell).cost === !old.cost);
    return { ...place, at: nearestOf(ground, alike.length > 0 ? alike : asOpen, middle) ?? middle };
  });
}

/** Against a cell of the old course, so that a road leaves it only to pass what is blocked. */
const OFF_COURSE_COST = 12;

function zoomRoads(parent: ParentMap, zoom: Zoom, ground: Ground, places: Place[]): Road[] {
  const { width, height, legend } = ground;
  const isOpen = (at: Point): boolean => terrainAt(ground, at).cost !== null;
  const siteByCell = new Map(
    parent.places.map(({ name, at }) => [`${at}`, places.find((place) => place.name === name)?.at]),
  );
  const courses = parent.roads.flatMap((road) => {
    const [start, end] = [road.steps[0], road.steps.at(-1)].map((at) => siteByCell.get(`${at}`));
    const line = zoom.line(courseOf(road)).map(({ at }) => cellUnder(at));
    const cells = [...start ? [start] : [], ...line, ...end ? [end] : []];
    return [...runs(cells.length, (index) => contains(zoom, cells[index]))]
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
    const at = nearestOf(ground, landWithin(ground, outline), zoom.cell(realm.at));
    return at ? [{ ...realm, at, outline, tint: realm.tint ?? index }] : [];
  });
}

/** The names of realms and rivers are laid anew along them. The rest move with the ground. */
function zoomLabels(
  parent: ParentMap,
  zoom: Zoom,
  map: Ground & Pick<Inherited, "rivers" | "realms">,
): MapLabel[] {
  const isLaidAnew = ({ kind, text }: MapLabel): boolean =>
    kind === "realm" && parent.realms.some(({ name }) => name === text) ||
    kind === "river" && parent.rivers.some(({ name }) => `River ${name}` === text);
  const anew = [...realmLabels(map, new LandmarkFinder(map)), ...riverLabels(map)]
    .filter(({ kind, text }) => parent.labels.some((it) => it.kind === kind && it.text === text));
  const others = parent.labels.filter((label) => !isLaidAnew(label));
  return [...anew, ...others.flatMap((label) => movedLabel(label, zoom))];
}

/** On the longest stretch of its line that lies on the map, if any does. */
function movedLabel(label: MapLabel, zoom: Zoom): MapLabel[] {
  const line = label.line.map((at) => zoom.position(at));
  const [longest] = [...runs(line.length, (index) => contains(zoom, line[index]))]
    .map((run) => line.slice(...run)).sort((a, b) => b.length - a.length);
  if (longest === undefined) return [];
  const spread = clamp(label.spread * zoom.factor, 0, Math.min(zoom.width, zoom.height) / 2);
  return [{ ...label, ...labelOn(zoom, label.text, label.kind, { line: longest, spread }) }];
}
