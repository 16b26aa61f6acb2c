// Rivers: lines that run from the high ground to the sea, a lake or the map's edge.
import * as z from "zod";
import { mix } from "../../art/color.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf } from "../../core/words.ts";
import type { Distance } from "../../draw/view.ts";
import { cellAt, cellUnder, contains, formatPoint, type Point, pointOf } from "../../grid/grid.ts";
import { between, distanceBetween, lengthOf } from "../../grid/polyline.ts";
import { formatDistance } from "../cost.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { shallowsOf } from "../draw/water.ts";
import { isWater } from "../lookup.ts";
import type { NameMaker } from "../names/mod.ts";
import { type Course, findCourses } from "../world/courses.ts";
import { drainageOf } from "../world/drainage.ts";
import { grainOf } from "../world/mesh.ts";
import type { Feature, FeatureDrawing, MapWith, OptionsOf, Table } from "./feature.ts";
import { howMany, liesOnMap, savedPosition } from "./schemas.ts";
import { TaperedStrokes } from "./strokes.ts";

export interface River extends Course {
  /** Only the greatest rivers have one. */
  name?: string;
}

export interface RiverFields {
  rivers: River[];
}

const shape = {
  rivers: howMany(LIMITS.rivers).optional().describe(
    "`auto`, `none`, or how many rivers, counting those that join others. " +
      "It is `auto` for the samples `islands` and `highlands`, and otherwise `none`.",
  ),
};

const savedLine = z.array(savedPosition).min(2);

export const rivers: Feature<OptionsOf<typeof shape>, RiverFields> = {
  shape,
  saved: {
    rivers: z.array(z.object({
      name: z.string().optional(),
      points: savedLine,
      widths: z.array(z.number().positive().max(LIMITS.side)),
      into: z.int().nonnegative().nullable(),
      delta: z.array(savedLine).optional(),
    })).max(LIMITS.rivers).optional(),
  },
  fits: (map) => ({
    rivers: (map.rivers ?? []).every(({ points, widths, into, delta = [] }, index) =>
      widths.length === points.length && (into ?? -1) < index &&
      [points, ...delta].every((line) => liesOnMap(map, line))
    ),
  }),
  canonical: ({ rivers }) => ({
    rivers: rivers.length > 0
      ? rivers.map(({ name, points, into }) => [name, points, into])
      : undefined,
  }),
  generate(map, { rivers: count = 0 }, { seed, names, wrap, isSaved }): RiverFields {
    if (count === 0 || map.rivers.length > 0) return { rivers: map.rivers };
    if (isSaved) {
      const problem = "a saved map stays as it is, and this one has no rivers. " +
        "Remove `rivers`, or ask for them in the entry that made the map.";
      throw new InputError(problem, { option: ["rivers"] });
    }
    checkHasRelief(map, count);
    const courses = findCourses(
      map,
      drainageOf(map, seed, wrap),
      count === "auto" ? undefined : count,
    );
    return { rivers: withNames(courses.slice(0, LIMITS.rivers), grainOf(map), names) };
  },
  covers: (map) => ({
    lines: [...riverCells(map).keys()].map((cell) => pointOf(map, cell)),
    courses: channelsOf(map.rivers),
    drawn: map.rivers.flatMap(({ points, widths, delta = [] }) => [
      { points, widths },
      ...delta.map((arm) => ({ points: arm, widths: [widths.at(-1)! / 2] })),
    ]),
  }),
  draw: ({ rivers }, { canvas }) => rivers.length > 0 ? draw(rivers, canvas) : { layers: {} },
  report: ({ rivers, scale }) => ({
    shows: countOf(rivers.length, "river"),
    tables: [tableOf(rivers, scale)],
  }),
};

/** The cells of land that hold a point of a river, each with the greatest width there. */
export function riverCells(map: MapWith<Partial<RiverFields>>): Map<number, number> {
  const widthByCell = new Map<number, number>();
  for (const { points, widths } of map.rivers ?? []) {
    points.forEach((point, at) => {
      if (!contains(map, point) || isWater(map, point)) return;
      const cell = cellAt(map, cellUnder(point));
      widthByCell.set(cell, Math.max(widths[at], widthByCell.get(cell) ?? 0));
    });
  }
  return widthByCell;
}

/** The line of every river, and of each arm of its delta. */
export function channelsOf(rivers: readonly River[]): Point[][] {
  return rivers.flatMap(({ points, delta = [] }) => [points, ...delta]);
}

function checkHasRelief({ legend }: MapWith<unknown>, count: number | "auto"): void {
  if (legend.some(({ look }) => look !== undefined)) return;
  throw new InputError(
    `rivers: ${count} needs to know what is water and what is high ground. ` +
      "Give the terrains a `look` in the legend, such as water, hills or mountain.",
    { option: ["rivers"] },
  );
}

/** In grains. */
const SHORTEST_NAMED = 11;
/** On a map of the usual size; a large one has up to six times as many. More would crowd it. */
const MOST_NAMED = 3;
/** A river is named after the square, this many grains wide, in which it ends. */
const NAMING_SQUARE = 4;

function withNames(courses: Course[], grain: number, names: NameMaker): River[] {
  const taken: string[] = [];
  return courses.map((course, index) => {
    const isShort = index > 0 && lengthOf(course.points) < SHORTEST_NAMED * grain;
    if (isShort || taken.length >= Math.min(MOST_NAMED * grain * grain, 6 * MOST_NAMED)) {
      return course;
    }
    const square = course.points.at(-1)!.map((value) => Math.floor(value / grain / NAMING_SQUARE));
    const name = names.word(`river ${square}`, taken);
    taken.push(name);
    return { name, ...course };
  });
}

const MOST_ROWS = 12;

function tableOf(rivers: River[], scale: Distance = { length: 1, unit: "cells" }): Table {
  const rows = rivers.filter(({ name }) => name !== undefined)
    .map((river) => ({ ...river, length: Math.round(lengthOf(river.points)) }))
    .sort((a, b) => b.length - a.length).slice(0, MOST_ROWS)
    .map(({ name, length, into, points }) => [
      name!,
      formatDistance(length, scale),
      into === null ? formatPoint(cellUnder(points.at(-1)!)) : rivers[into].name ?? "a stream",
    ]);
  return { title: "Longest rivers", columns: ["River", "Length", "Ends at"], rows };
}

const RIVER_BLUE = "#3a97d4", DEEP_BLUE = "#17557f";

/** The colours of a river's banks and name, of its water, and of that water as it meets the sea. */
export function riverColors(canvas: MapCanvas): Record<"bank" | "water" | "mouth", string> {
  const { theme, isInked, fills } = canvas;
  const sea = fills[canvas.itemsThatLook("water")[0]] ?? theme.colors.water;
  const flat = sea ?? (isInked ? theme.paper : RIVER_BLUE);
  if (isInked) return { bank: theme.ink, water: flat, mouth: flat };
  if (!canvas.isDrawn) return { bank: mix(flat, DEEP_BLUE, 0.5), water: flat, mouth: flat };
  const water = mix(flat, RIVER_BLUE, 0.42 * theme.tint);
  return {
    bank: mix(mix(water, DEEP_BLUE, 0.85), canvas.dark, 0.25),
    water,
    mouth: mix(shallowsOf(canvas, flat), water, 0.2),
  };
}

/** All the banks, and then all the water over them, so that rivers open into one another. */
function draw(rivers: River[], canvas: MapCanvas): FeatureDrawing {
  const { bank, water, mouth } = riverColors(canvas);
  const edge = (canvas.isInked ? 0.065 : 0.05) * canvas.pen;
  const channels = new TaperedStrokes(canvas), mouths = new TaperedStrokes(canvas);
  const isWet = (point: Point): boolean => isWater(canvas.map, point);
  const add = (points: Point[], widths: number[]): void => {
    // The banks stop at the shore, and the mouth runs on to cover the line of the coast.
    const last = points.length - 1, ashore = [...points];
    if (isWet(points[0])) ashore[0] = between(points[0], points[1], 0.7);
    if (isWet(points[last])) ashore[last] = between(points[last], points[last - 1], 0.7);
    channels.add(ashore, widths);
    for (const end of [0, last].filter((end) => isWet(points[end]) && widths[end] >= 2 * edge)) {
      const beyond = between(ashore[end], points[end], 0.75);
      mouths.add([ashore[end], beyond], [widths[end], widths[end]]);
    }
  };
  for (const { points, widths, delta = [] } of rivers) {
    // A spring tapers to a point.
    const taperAt = (at: number): number =>
      Math.min(1, 0.4 + distanceBetween(points[0], points[at]) / canvas.pen / 4);
    add(points, isWet(points[0]) ? widths : widths.map((width, at) => width * taperAt(at)));
    for (const arm of delta) add(arm, arm.map(() => 0.5 * widths.at(-1)!));
  }
  const stroke = canvas.isInked ? bank : mix(bank, water, 0.5);
  const shapes = [
    ...channels.painted(bank, (width) => width + 2 * edge * Math.min(1, width / edge / 2.5)),
    ...mouths.painted(mouth, (width) => width + 2 * edge),
    // A brook is too narrow to show any water between its banks.
    ...channels.painted(water, (width) => width < 1.4 * edge ? 0 : width - edge / 2),
  ];
  return {
    layers: { ground: [{ name: "rivers", shapes }] },
    legend: [{ name: "river", paint: { stroke, strokeWidth: 3 * edge } }],
  };
}
