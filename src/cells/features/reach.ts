// Reach: bands of equal travel cost from one cell, drawn as contours.
import * as z from "zod";
import type { Paint, Path } from "../../art/path.ts";
import type { OptionPath } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { roundNumberAbove } from "../../core/math.ts";
import { formatNumber } from "../../core/words.ts";
import { label, type Labeller } from "../../draw/labels.ts";
import type { Label } from "../../draw/scene.ts";
import { fromText, list, number, options, text } from "../../formats/values.ts";
import { contains, middleOf, type Point } from "../../grid/grid.ts";
import { padded, traceRings } from "../../grid/rings.ts";
import { formatCost } from "../cost.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { addLine, type Line, runs, smoothOutline } from "../draw/curves.ts";
import { type CostMap, tidy } from "../travel/cost-map.ts";
import { AN_END, endName, locateStops } from "../travel/ends.ts";
import type { Feature, OptionsOf, Table } from "./feature.ts";
import { findEach, type Place, type PlaceFields, type PlaceOptions, secretIfAt } from "./places.ts";
import { coversMap, end, savedIndexes, savedPoint, savedTotal, travellerShape } from "./schemas.ts";
import { rescaled, rescaling } from "./travel-times.ts";

export interface Reach {
  name: string;
  from: Point;
  /** The cost at the outer edge of each band, rising. */
  limits: number[];
  /** For each cell, the first band that holds it, or `limits.length` beyond them all. */
  bandByCell: number[];
  secret?: boolean;
}

export interface ReachFields {
  reach: Reach[];
}

type ReachOptions = OptionsOf<typeof shape> & PlaceOptions;
type ReachPlan = ReachOptions["reach"][number];

const amount = number(0, 1e15).refine((value) => value > 0, "must be above 0.");

const reachOption = options({
  name: text().optional().describe("Without it, the reach is named after its start."),
  from: end().describe(`Where travel starts: ${AN_END}.`),
  bands: list(amount).optional().describe("The cost at the outer edge of each band."),
  every: amount.optional().describe(
    "The cost between one contour and the next, in place of `bands`.",
  ),
  ...travellerShape,
}).refine(({ bands, every }) => bands === undefined || every === undefined, {
  path: ["every"],
  error: "cannot go with `bands`. Keep one of them.",
}).refine(({ bands = [0] }) => bands.length > 0 && bands.length <= LIMITS.bands, {
  path: ["bands"],
  error: `must list from 1 to ${LIMITS.bands} costs.`,
});

const shape = {
  reach: list(fromText((from) => ({ from }), reachOption)).default([])
    .describe("Bands of equal travel cost from a place, drawn as contours."),
};

export const reach: Feature<ReachOptions, ReachFields, PlaceFields> = {
  shape,
  saved: {
    reach: z.array(z.object({
      name: z.string(),
      from: savedPoint,
      limits: z.array(savedTotal).min(1).max(LIMITS.bands),
      bandByCell: savedIndexes,
      secret: z.boolean().optional(),
    })).default([]),
  },
  fits: (map) => ({
    reach: map.reach.every(({ from, limits, bandByCell }) =>
      contains(map, from) && coversMap(map, bandByCell, limits.length + 1)
    ),
  }),
  canonical: ({ reach }) => ({
    reach: reach.map(({ name, from, limits, bandByCell }) => [name, from, limits, bandByCell]),
  }),
  prepare: (plan) => ({ reach: plan.reach.map((item) => secretIfAt(plan, item, [item.from])) }),
  generate(map, plan, context): ReachFields {
    const ratio = rescaling(map, context.source);
    const saved = context.withSecrets.reach
      .map((it) => ({ ...it, limits: it.limits.map((limit) => rescaled(limit, ratio)) }));
    return { reach: [...saved, ...findEach("reach", plan.reach, context, findReach)] };
  },
  draw: ({ reach }, { canvas, labeller }) => ({
    layers: {
      areas: [{ name: "reach", shapes: reach.flatMap((it) => drawBands(canvas, it, labeller)) }],
    },
    legend: reach.map(({ name }) => ({ name, paint: contourPaint(canvas) })),
  }),
  report: ({ reach, unit }) => ({
    shows: "bands of equal travel time",
    tables: reach.map((it) => reachTable(it, unit)),
  }),
};

const USUAL_BANDS = 6;
/** Ten steps of 0.1 lie within a band of 1, whatever rounding made of them. */
const TOLERANCE = 1 + 1e-6;

function findReach(
  costMap: CostMap,
  places: readonly Place[],
  plan: ReachPlan,
  option: OptionPath,
): Reach {
  const [from] = locateStops(costMap, places, [
    { end: plan.from, role: "the reach starts at", option: [...option, "from"] },
  ]);
  const costs = costMap.router.costsFrom(from);
  const limits = plan.bands
    ? [...new Set(plan.bands)].sort((a, b) => a - b)
    : evenLimits(costs, plan.every);
  const bandByCell = new Array<number>(costs.length);
  for (let cell = 0; cell < costs.length; cell++) {
    let band = 0;
    while (band < limits.length && costs[cell] > limits[band] * TOLERANCE) band++;
    bandByCell[cell] = band;
  }
  return { name: plan.name ?? `From ${endName(plan.from)}`, from, limits, bandByCell };
}

/** Bands of one width, as far as travel goes. */
function evenLimits(costs: Float64Array, every: number | undefined): number[] {
  const highest = costs.reduce((most, cost) => cost < Infinity && cost > most ? cost : most, 0) ||
    1;
  const width = every ?? roundNumberAbove(highest / USUAL_BANDS);
  const length = Math.min(LIMITS.bands, Math.ceil(highest / width / TOLERANCE));
  return Array.from({ length }, (_, band) => tidy((band + 1) * width));
}

/** What a cell is to one band. */
const [FURTHER, BLOCKED, REACHED] = [0, 1, 2];
const FEWEST_SIDES = 8;
/** Where along a contour its label is tried. */
const LABEL_POSITIONS = [0.5, 0.35, 0.65, 0.2, 0.8];

function contourPaint({ theme, pen, unit, isInked }: MapCanvas): Paint {
  // In one ink, a heavy contour would pass for a route.
  const weight = isInked ? 0.13 : 0.18;
  return { stroke: theme.reach, strokeWidth: Math.max(weight * pen, weight * unit / 2) };
}

/** A contour at the edge of each band, over a wide, faint line of its colour. */
function drawBands(canvas: MapCanvas, reach: Reach, labeller: Labeller): Path[] {
  const { theme, isInked, pen } = canvas, contours = canvas.path();
  reach.limits.forEach((limit, band) => {
    const frontiers = frontiersOf(canvas, reach, band);
    for (const frontier of frontiers) addLine(contours, frontier);
    labeller.set(labelsAlong(canvas, frontiers, limit));
  });
  const [x, y] = middleOf(reach.from), paint = contourPaint(canvas), width = paint.strokeWidth!;
  const ribbon = { stroke: theme.reach, strokeWidth: 5 * width, opacity: 0.16 };
  const casing = { stroke: theme.paper, strokeWidth: 1.9 * width };
  return [
    ...isInked ? [] : contours.painted(ribbon),
    ...contours.painted({ ...casing, opacity: isInked ? undefined : 0.8 }),
    ...contours.painted(paint),
    ...canvas.path().circle(x, y, 0.3 * pen).painted({ ...paint, fill: theme.paper }),
  ];
}

/** The parts of a band's outline where travel could have gone on. */
function frontiersOf({ map }: MapCanvas, { bandByCell }: Reach, band: number): Line[] {
  const others = map.legend.map(({ cost }) => cost === null ? BLOCKED : FURTHER);
  const grid = padded(map, (cell) => bandByCell[cell] <= band ? REACHED : others[map.cells[cell]]);
  const frontiers: Line[] = [];
  for (const ring of traceRings(grid, REACHED, REACHED)) {
    if (!ring.beyond.includes(FURTHER)) continue;
    const loop = smoothOutline(ring, { bays: 0.15, crags: 0 }), count = loop.xs.length;
    // A ring round a costly cell or two would only be clutter.
    if (ring.isHole && count <= FEWEST_SIDES) continue;
    // Starting where the frontier is broken keeps any stretch of it from being cut in two.
    const start = Math.max(0, ring.beyond.findIndex((other) => other !== FURTHER));
    const turned = (at: number): number => (start + at) % count;
    for (const [from, to] of runs(count + 1, (at) => ring.beyond[turned(at)] === FURTHER)) {
      // One more point at each end takes the line right up to whatever stopped it.
      const points = Array.from(
        { length: to - from + 2 },
        (_, at) => turned(count + from + at - 1),
      );
      frontiers.push({ xs: points.map((at) => loop.xs[at]), ys: points.map((at) => loop.ys[at]) });
    }
  }
  return frontiers;
}

function labelsAlong({ map, theme, unit }: MapCanvas, frontiers: Line[], limit: number): Label[] {
  const size = 1.2 * unit, halo = { color: theme.paper, width: 0.3 * size };
  const setting = { size, anchor: "middle", face: "bold", fill: theme.reach, halo } as const;
  const text = formatCost(limit, map.unit);
  const sorted = frontiers.toSorted((a, b) => b.xs.length - a.xs.length);
  const longest = sorted.slice(0, 3).filter(({ xs }) => xs.length > sorted[0].xs.length / 2);
  return longest.flatMap(({ xs, ys }) =>
    LABEL_POSITIONS.map((fraction) => Math.floor(fraction * xs.length))
      .map((at) => label(text, xs[at], ys[at] + 0.28 * size, setting))
  );
}

function reachTable({ name, limits, bandByCell }: Reach, unit: string | undefined): Table {
  const counts = new Int32Array(limits.length + 1);
  for (const band of bandByCell) counts[band]++;
  let within = 0;
  const rows = limits.map((limit, band) => {
    within += counts[band];
    return [formatCost(limit, unit), formatNumber(within)];
  });
  return { title: name, columns: ["Within", "Cells"], rows };
}
