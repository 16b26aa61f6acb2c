// The options that lay places, routes and reach over a ground, and the plan that they become.
import * as z from "zod";
import type { Point } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import {
  cost,
  flag,
  fromText,
  integer,
  isMapping,
  list,
  mapping,
  mustBe,
  number,
  options,
  point,
  text,
} from "../../formats/values.ts";
import type { OptionEdit } from "../../core/map.ts";
import { sameName } from "./terrains.ts";

/** A cell, or the name of a place, a compass point or a terrain. */
export type End = Point | string;

const WHOLE = /^\s*-?\d+\s*$/;
const AN_END = "a cell such as [3, 4], a place, a compass point or a terrain";

/** Text such as `3,4` as a cell; other text is a name. */
export function endOfText(text: string): End {
  const [, x, y] = /^[[(]?\s*(-?\d+)\s*[, ]\s*(-?\d+)\s*[\])]?$/.exec(text) ?? [];
  return x === undefined ? text : [Number(x), Number(y)];
}

function end(): z.ZodType<End> {
  return fromText(endOfText, z.union([point(), text()], mustBe(AN_END)));
}

/** `via: [3, 4]` is one cell, and `via: [mill, ford]` two stops. */
function ends(): z.ZodType<End[]> {
  const isCell = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 2 && value.every((part) => WHOLE.test(String(part)));
  return z.preprocess((value) => isCell(value) ? [value] : value, list(end()));
}

const secret = flag().optional().describe("Show it only on the game master's map.");

const travellerShape = {
  diagonal: flag().optional().describe("Allow diagonal steps; without it, as for the whole map."),
  costs: mapping(cost()).transform((costs) => [...costs]).optional().describe(
    "Costs that replace the legend's, by terrain; `others` stands for all that are not named.",
  ),
  secret,
};

const routeOptions = options({
  name: text().optional().describe("Without it, the route is named after its ends."),
  from: end().describe(`Where it starts: ${AN_END}.`),
  to: end().describe("Where it ends."),
  via: ends().default([]).describe("Stops on the way, in order."),
  ...travellerShape,
});

const placeOptions = options({
  name: text().optional().describe("Without it, a name is made from the seed."),
  at: end().optional().describe("A cell, a compass point or a terrain; without it, anywhere open."),
  count: integer(0, LIMITS.places).optional().describe("Scatter this many places."),
  seed: text().optional().describe("Words of your own, which choose other sites and names."),
  secret,
}).refine(({ name, at, count }) => count === undefined || !(name || Array.isArray(at)), {
  path: ["count"],
  error: "scatters several places, so it cannot go with a name or a cell.",
}).refine(({ secret, name, seed, at }) => !secret || name || seed || Array.isArray(at), {
  path: ["secret"],
  error:
    "needs something that only you know, or anyone could find the place from the map's seed. " +
    "Add a `name`, or a `seed` of a few words.",
});

function toPlace(value: unknown): unknown {
  if (isMapping(value) || Array.isArray(value)) return value;
  if (/^(false|no|off|none)$/i.test(String(value))) return { count: 0 };
  return /^([-+\d.]+|true|yes|on)$/i.test(String(value)) ? { count: value } : { name: value };
}

const amount = number(0, 1e15).refine((value) => value > 0, "must be above 0.");

const reachOptions = options({
  name: text().optional().describe("Without it, the reach is named after its start."),
  from: end().describe(`Where travel starts: ${AN_END}.`),
  bands: list(amount).optional().describe("The cost at the outer edge of each band."),
  every: amount.optional().describe("The width of each band, in place of `bands`."),
  ...travellerShape,
}).refine(({ bands, every }) => bands === undefined || every === undefined, {
  path: ["every"],
  error: "cannot go with `bands`. Keep one of them.",
}).refine(({ bands = [0] }) => bands.length > 0 && bands.length <= LIMITS.bands, {
  path: ["bands"],
  error: `must list from 1 to ${LIMITS.bands} costs.`,
});

export const travelShape = {
  places: list(z.preprocess(toPlace, placeOptions)).optional()
    .describe("A number of towns to scatter, or a list of places, names and numbers."),
  roads: flag().optional()
    .describe("Join the places with roads. It is on when `places` scatters a number of them."),
  routes: list(routeOptions).default([]).describe("Cheapest routes to find and draw."),
  reach: list(fromText((from) => ({ from }), reachOptions)).default([])
    .describe("Bands of equal travel cost from a place, drawn as contours."),
  diagonal: flag().default(false).describe("Allow diagonal steps on routes, roads and reach."),
  unit: text().optional().describe("What a cost of 1 is called, in the plural: hours."),
};

export type PlacePlan = z.output<typeof placeOptions>;
export type RoutePlan = z.output<typeof routeOptions>;
export type ReachPlan = z.output<typeof reachOptions>;
export type Traveller = Pick<RoutePlan, keyof typeof travellerShape>;

type TravelOptions = z.output<z.ZodObject<typeof travelShape>>;

/** Plain data for a recipe. Each list keeps its written order, by which errors find their line. */
export type TravelPlan = TravelOptions & { places: PlacePlan[] };

/** `usualPlaces` are scattered when the author does not mention `places`. */
export function prepareTravel(options: TravelOptions, usualPlaces: number = 0): TravelPlan {
  const { places = usualPlaces > 0 ? [{ count: usualPlaces }] : [], roads, unit, diagonal } =
    options;
  const secretNames = places.flatMap(({ name, secret }) => secret && name ? [name] : []);
  return {
    places,
    routes: options.routes.map((route) => hideIfNear(secretNames, route, [route.to, ...route.via])),
    reach: options.reach.map((reach) => hideIfNear(secretNames, reach, [])),
    diagonal,
    ...(roads === undefined ? {} : { roads }),
    ...(unit === undefined ? {} : { unit }),
  };
}

/** Whatever starts, stops or ends at a secret place would give it away. */
function hideIfNear<Plan extends { from: End }>(names: string[], plan: Plan, others: End[]): Plan {
  const isSecret = (end: End): boolean =>
    typeof end === "string" && names.some((name) => sameName(name, end));
  return [plan.from, ...others].some(isSecret) ? { ...plan, secret: true } : plan;
}

/** Edits that take every secret out of the entry, and leave its public map just as it is. */
export function shareTravel(plan: TravelPlan): OptionEdit[] {
  return (["places", "routes", "reach"] as const).flatMap((key): OptionEdit[] => {
    const edits = plan[key].flatMap(({ secret }, index) =>
      secret ? [{ option: [key, index] }] : []
    );
    // With `places` gone altogether, a kind would scatter its usual ones.
    const isEmptied = key === "places" && edits.length > 0 && edits.length === plan[key].length;
    return isEmptied ? [{ option: [key], value: 0 }] : edits;
  });
}
