// Checks a saved map of cells, so that whatever passes can be drawn, reported and routed on.
import * as z from "zod";
import type { CellMap } from "../cell-map.ts";
import { LOOKS } from "../../art/ground.ts";
import { contains, type Point } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { artFits, savedArt, savedTiles } from "../../formats/tileset/saved.ts";
import { type BaseMap, MAP_FORMAT } from "../../core/map.ts";

/** The schema of a `map.json` of this kind; `more` checks the kind's own fields, such as `stats`. */
export function savedCellMap<Map extends CellMap & BaseMap>(
  kind: Map["kind"],
  more: z.ZodRawShape = {},
): z.ZodType<Map> {
  return z.lazy(() =>
    z.object({ ...cellMapShape(), kind: z.literal(kind), ...more }).superRefine((map, context) => {
      const misfit = misfitOf(map as unknown as CellMap);
      if (misfit === undefined) return;
      context.addIssue({ code: "custom", path: [misfit], message: "does not fit the map" });
    }) as unknown as z.ZodType<Map>
  );
}

function cellMapShape(): z.ZodRawShape {
  const name = z.string(), secret = z.boolean().optional();
  const side = z.int().min(1).max(LIMITS.side), point = z.tuple([z.int(), z.int()]);
  const cost = z.number().positive().max(1e9).nullable(), total = z.number().nonnegative();
  // Millions of cells pass through a plain loop far faster than through a schema each.
  const indexes = z.custom<number[]>(Array.isArray, "must be a list of numbers");
  const steps = z.array(point).min(1);
  const road = z.object({ name, cost: total, steps, diagonal: z.boolean().optional() });
  return {
    format: z.literal(MAP_FORMAT),
    seed: z.string(),
    width: side,
    height: side,
    stats: z.record(z.string(), z.unknown()),
    usualTheme: z.string().default("atlas"),
    legend: z.array(z.object({
      symbol: z.string().optional(),
      name,
      color: z.string().regex(/^#[\da-f]{6}$/i),
      opacity: z.number().min(0).max(1).optional(),
      look: z.enum(LOOKS).optional(),
      cost,
      walls: z.int().min(0).max(15).optional(),
      family: name.optional(),
      tiles: savedTiles.optional(),
    })),
    art: savedArt.optional(),
    cells: indexes,
    routes: z.array(road.extend({
      stops: z.array(z.object({ name, step: z.int().nonnegative() })).optional(),
      costs: z.array(cost).optional(),
      secret,
    })).default([]),
    roads: z.array(road).default([]),
    places: z.array(z.object({ name, at: point, secret })).max(LIMITS.places).default([]),
    reach: z.array(z.object({
      name,
      from: point,
      limits: z.array(total).min(1).max(LIMITS.bands),
      bandByCell: indexes,
      secret,
    })).default([]),
    travelTimes: z.array(z.array(total.nullable())).optional(),
    unit: z.string().optional(),
  };
}

/** The first field that disagrees with the map's size or its legend. */
function misfitOf(map: CellMap): string | undefined {
  const area = map.width * map.height, shown = map.places.filter(({ secret }) => !secret).length;
  const coversMap = (indexes: number[], limit: number): boolean =>
    indexes.length === area &&
    indexes.every((index) => Number.isInteger(index) && index >= 0 && index < limit);
  const isWalk = (steps: Point[]): boolean =>
    steps.every(([x, y], index) => {
      const [lastX, lastY] = steps[Math.max(0, index - 1)];
      return contains(map, [x, y]) && Math.abs(x - lastX) <= 1 && Math.abs(y - lastY) <= 1;
    });
  const fits = {
    cells: area <= LIMITS.cells && coversMap(map.cells, map.legend.length),
    art: artFits(map),
    routes: map.routes.every(({ steps, stops = [], costs = map.legend }) =>
      stops.every(({ step }) => step < steps.length) &&
      costs.length === map.legend.length && isWalk(steps)
    ),
    roads: map.roads.every(({ steps }) => isWalk(steps)),
    places: map.places.every(({ at }) => contains(map, at)),
    reach: map.reach.every(({ from, limits, bandByCell }) =>
      contains(map, from) && coversMap(bandByCell, limits.length + 1)
    ),
    travelTimes: map.travelTimes === undefined ||
      [map.travelTimes, ...map.travelTimes].every(({ length }) => length === shown),
  };
  return Object.entries(fits).find(([, isFit]) => !isFit)?.[0];
}
