// Realms: the land that each capital rules, and the borders between them.
import * as z from "zod";
import { mix } from "../../art/color.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { cellUnder, contains, middleOf, type Point } from "../../grid/grid.ts";
import { between, distanceBetween, normalAt, smoothed } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { runs } from "../draw/curves.ts";
import { isWater } from "../lookup.ts";
import { type Drainage, drainageOf, MOUNTAINS } from "../world/drainage.ts";
import { isWithin, landWithin, type RealmOutline, traceOutlines } from "../world/outlines.ts";
import { Territories } from "../world/territories.ts";
import { LAND } from "../world/waters.ts";
import type { Feature, FeatureDrawing, MapWith, OptionsOf, Table } from "./feature.ts";
import type { PlaceFields } from "./places.ts";
import type { RiverFields } from "./rivers.ts";
import { howMany, liesOnMap, savedPoint, savedPosition } from "./schemas.ts";
import { addStroke } from "./strokes.ts";

export interface Realm {
  name: string;
  /** The cell that it is ruled from. */
  at: Point;
  /** The place there, if there is one. */
  capital?: string;
  /** Rings with the realm on their right. They run on over water, which no realm holds. */
  outline: RealmOutline;
  /** On a map within another, its index on the first of them, so that it keeps its colour. */
  tint?: number;
}

export interface RealmFields {
  realms: Realm[];
}

type Seat = Pick<Realm, "at" | "capital">;
type RealmMap = MapWith<RealmFields & RiverFields & PlaceFields>;

const shape = {
  realms: howMany(LIMITS.realms).optional().describe(
    "`auto` for a realm round each capital, `none`, or how many. " +
      "It is `auto` for the samples `islands` and `highlands`, and otherwise `none`.",
  ),
};

export const realms: Feature<OptionsOf<typeof shape>, RealmFields, RiverFields & PlaceFields> = {
  shape,
  saved: {
    realms: z.array(z.object({
      name: z.string(),
      at: savedPoint,
      capital: z.string().optional(),
      outline: z.array(z.array(savedPosition).min(3)),
      tint: z.int().nonnegative().optional(),
    })).max(LIMITS.realms).optional(),
  },
  fits: (map) => ({
    realms: (map.realms ?? []).every(({ at, outline }) =>
      contains(map, at) && outline.every((ring) => liesOnMap(map, ring))
    ),
  }),
  canonical: ({ realms }) => ({
    realms: realms.length > 0
      ? realms.map(({ name, at, outline }) => [name, at, outline])
      : undefined,
  }),
  generate(map, { realms: count = 0 }, { seed, names, wrap }): RealmFields {
    if (count === 0 || map.realms.length > 0) return { realms: map.realms };
    const capitals = seatsOf(map, "capital");
    if (count === "auto" && capitals.length < 2) return { realms: [] };
    const drainage = drainageOf(map, seed, wrap);
    const seats = chooseSeats(
      map,
      drainage,
      count === "auto" ? Math.min(capitals.length, LIMITS.realms) : count,
    );
    if (count !== "auto" && seats.length < count) {
      const problem =
        `this map has room for ${countOf(seats.length, "realm")}, and not ${count}. ` +
        "Ask for fewer, or make the map larger.";
      throw new InputError(problem, { option: ["realms"] });
    }
    const middles = seats.map(({ at }) => middleOf(at));
    const outlines = traceOutlines(new Territories(drainage, map.rivers, middles));
    const taken: string[] = [];
    return {
      realms: seats.map((seat, index) => {
        const name = names.realm(`${seat.at}`, taken);
        taken.push(name);
        return { name, ...seat, outline: outlines[index] };
      }),
    };
  },
  // Names keep off a border, but it runs over trees and peaks.
  covers: (map, canvas) => ({
    drawn: map.realms.flatMap((realm) => bordersOf(map, realm))
      .map((points) => ({ points, widths: [2 * BAND * penOf(canvas)] })),
  }),
  draw: (map, { canvas }) => map.realms.length > 1 ? draw(map, canvas) : { layers: {} },
  report: (map) => ({ shows: countOf(map.realms.length, "realm"), tables: [tableOf(map)] }),
};

function seatsOf({ places }: RealmMap, ...kinds: (string | undefined)[]): Seat[] {
  return places.filter((place) => kinds.includes(place.kind))
    .map(({ name, at }) => ({ at, capital: name }));
}

/** In grains: two seats must lie this far apart for each to have land of its own. */
const LEAST_GAP = 3.5;

/** The capitals, then other settlements, and then open country, each as remote as can be. */
function chooseSeats(map: RealmMap, drainage: Drainage, count: number): Seat[] {
  const { mesh, order, waters, levels, grain } = drainage, seats: Seat[] = [];
  const gapOf = ({ at }: Seat): number =>
    seats.reduce((least, seat) => Math.min(least, distanceBetween(seat.at, at)), Infinity);
  for (const seat of seatsOf(map, "capital")) {
    if (seats.length < count && gapOf(seat) >= LEAST_GAP * grain) seats.push(seat);
  }
  // Well-watered lowland lies inland, and never on an islet.
  const country = (): Seat[] =>
    order.filter((node) =>
      waters[node] === LAND && levels[node] < MOUNTAINS && drainage.flows[node] > 4
    )
      .map((node) => ({ at: cellUnder(mesh.pointOf(node)) }));
  const towns = (): Seat[] => seatsOf(map, "town", "port", undefined);
  for (const find of [towns, () => seatsOf(map, "village"), country]) {
    const choices = seats.length < count ? find() : [];
    while (choices.length > 0 && seats.length < count) {
      const gaps = choices.map(gapOf), widest = gaps.reduce((a, b) => Math.max(a, b));
      if (widest < LEAST_GAP * grain) break;
      seats.push(choices[gaps.indexOf(widest)]);
    }
  }
  return seats;
}

function tableOf(map: RealmMap): Table {
  const rows = map.realms.map(({ name, capital = "none", outline }) => [
    name,
    capital,
    formatNumber(map.places.filter(({ at }) => isWithin(outline, middleOf(at))).length),
    formatNumber(landWithin(map, outline).length),
  ]);
  return { title: "Realms", columns: ["Realm", "Capital", "Places", "Cells of land"], rows };
}

const TINTS = [
  "#b5342c",
  "#2b4ba8",
  "#8d2f96",
  "#c26a10",
  "#17766b",
  "#c23a78",
  "#7a4a21",
  "#56611a",
  "#1d7fa8",
  "#4a3a78",
  "#8a7410",
  "#6e1f2c",
];

/** The colour of a realm's side of its borders, and of its name. */
export function realmColor({ isInked, theme }: MapCanvas, realm: number): string {
  return isInked ? theme.routes.at(-1)! : TINTS[realm % TINTS.length];
}

/** The stretches of a realm's outline that part its land from another's. */
function bordersOf(map: MapWith<unknown>, { outline }: Realm): Point[][] {
  const isInland = (at: Point): boolean =>
    at[0] > 0 && at[1] > 0 && at[0] < map.width && at[1] < map.height && !isWater(map, at);
  const lastInland = (inland: Point, beyond: Point): Point =>
    [0.99, 0.75, 0.5, 0.25].map((fraction) => between(inland, beyond, fraction)).find(isInland) ??
      inland;
  return outline.flatMap((ring) => {
    // Starting off the land keeps any stretch from being cut in two.
    const start = Math.max(0, ring.findIndex((point) => !isInland(point)));
    const loop = [...ring.slice(start), ...ring.slice(0, start + 1)];
    return [...runs(loop.length, (at) => isInland(loop[at]))]
      .map(([from, to]) => [
        ...from > 0 ? [lastInland(loop[from], loop[from - 1])] : [],
        ...loop.slice(from, to),
        ...to < loop.length ? [lastInland(loop[to - 1], loop[to])] : [],
      ]).filter((border) => border.length > 3);
  });
}

/** In pens: the width of the band of colour on each side of a border. */
const BAND = 0.38;

/** A border must show on the largest map, so it grows finer more slowly than other lines. */
function penOf({ pen, unit }: MapCanvas): number {
  return Math.max(pen, 0.5 * unit);
}

/** A dotted line between two bands of colour. It lies over the peaks, and beside a river. */
function draw(map: RealmMap, canvas: MapCanvas): FeatureDrawing {
  const { theme, isInked } = canvas, pen = penOf(canvas), band = BAND * pen;
  const widthByPoint = new Map<number, number>();
  for (const { points, widths } of map.rivers) {
    points.forEach((point, at) => widthByPoint.set(keyOf(point), widths[at]));
  }
  const dots = canvas.path(), isDotted = new Set<number>();
  const bands = map.realms.flatMap((realm, index) => {
    const path = canvas.path();
    for (const border of bordersOf(map, realm)) {
      const keys = border.map(keyOf), riverWidths = keys.map((key) => widthByPoint.get(key));
      const bankAt = (at: number): number => riverWidths[at] ? riverWidths[at] / 2 + 0.05 * pen : 0;
      addStroke(path, shifted(border, (at) => bankAt(at) + band / 2), canvas);
      // The realm on the other side has the same points, and the dots are drawn only once.
      const aside = shifted(
        border,
        (at) => bankAt(at) && bankAt(at) + (isInked ? 0.42 : 0.2) * pen,
      );
      for (const [from, to] of runs(border.length, (at) => !isDotted.has(keys[at]))) {
        if (to - from < 2) continue;
        addStroke(dots, aside.slice(from, to), canvas);
      }
      for (const key of keys) isDotted.add(key);
    }
    return isInked ? [] : path.painted({
      stroke: realmColor(canvas, realm.tint ?? index),
      strokeWidth: band,
      opacity: 0.42,
    });
  });
  const stroke = isInked ? realmColor(canvas, 0) : mix(theme.ink, TINTS[0], 0.3);
  const dash = (isInked ? [0.8, 0.36, 0.01, 0.36, 0.01, 0.36] : [0.01, 0.3]).map((length) =>
    length * pen
  );
  const paint = { stroke, strokeWidth: (isInked ? 0.19 : 0.14) * pen, dash };
  const casing = {
    stroke: theme.paper,
    strokeWidth: (isInked ? 0.7 : 0.2) * pen,
    opacity: isInked ? undefined : 0.55,
  };
  const line = dots.painted(paint);
  return {
    layers: { areas: [{ name: "realms", shapes: [...bands, ...dots.painted(casing), ...line] }] },
    legend: line.length > 0 ? [{ name: "border", paint }] : [],
  };
}

/** One number for a position, which `map.json` holds to a hundredth of a cell. */
function keyOf(point: Point): number {
  return Math.round(100 * point[1]) * 100 * (LIMITS.side + 1) + Math.round(100 * point[0]);
}

/**
 * A line moved to its right, square to its general course, since a tight bend would make a loop.
 */
function shifted(line: Point[], distanceAt: (at: number) => number): Point[] {
  const course = smoothed(line, 3);
  const moved = line.map((point, at): Point => {
    const right = normalAt(course, at), distance = distanceAt(at);
    return [point[0] + distance * right[0], point[1] + distance * right[1]];
  });
  return smoothed(moved, 1);
}
