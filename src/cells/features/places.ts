// Places: towns and other named cells, where the author puts them or where people would settle.
import * as z from "zod";
import { type Path, PathBuilder } from "../../art/path.ts";
import { blame, InputError, type OptionPath } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { countOf } from "../../core/words.ts";
import { label, shorten } from "../../draw/labels.ts";
import type { Label } from "../../draw/scene.ts";
import { integer, isMapping, list, options, text } from "../../formats/values.ts";
import { type Box, grow } from "../../grid/box.ts";
import { contains, formatPoint, type Point } from "../../grid/grid.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { town } from "../draw/glyphs.ts";
import { type Mark, paintMarks, paintsFor } from "../draw/marks.ts";
import { sameName } from "../terrains.ts";
import { compassPoint, type End, type NamedCell, terrainsOfEnd } from "../travel/ends.ts";
import { checkOnLand, type Land, type Traveller } from "../travel/land.ts";
import { inventName } from "../travel/names.ts";
import { looksAround, Sites } from "../travel/sites.ts";
import type { Context, Drawing, DrawingTools, Feature, MapWith, OptionsOf } from "./feature.ts";
import { end, savedPoint, secretOption } from "./schemas.ts";

export interface Place extends NamedCell {
  /** Only the game master's map holds anything secret. */
  secret?: boolean;
}

export interface PlaceFields {
  places: Place[];
}

export type PlaceOptions = OptionsOf<typeof shape>;
export type PlacePlan = NonNullable<PlaceOptions["places"]>[number];

const placeOption = options({
  name: text().optional().describe("Without it, a name is made from the seed."),
  at: end().optional().describe(
    "A cell, a compass point or a terrain; without it, anywhere open.",
  ),
  count: integer(0, LIMITS.places).optional().describe("Scatter this many places."),
  seed: text().optional().describe("Words of your own, which choose other sites and names."),
  secret: secretOption,
}).refine(({ name, at, count }) => count === undefined || !(name || Array.isArray(at)), {
  path: ["count"],
  error: "scatters several places, so it cannot go with a name or a cell.",
}).refine(({ secret, name, seed, at }) => !secret || name || seed || Array.isArray(at), {
  path: ["secret"],
  error:
    "needs something that only you know, or anyone could find the place from the map's seed. " +
    "Add a `name`, or a `seed` of a few words.",
});

/** A bare number is a count, and other text is a name. */
function toPlace(value: unknown): unknown {
  if (isMapping(value) || Array.isArray(value)) return value;
  if (/^(false|no|off|none)$/i.test(String(value))) return { count: 0 };
  return /^([-+\d.]+|true|yes|on)$/i.test(String(value)) ? { count: value } : { name: value };
}

const shape = {
  places: list(z.preprocess(toPlace, placeOption)).optional()
    .describe("A number of towns to scatter, or a list of places, names and numbers."),
};

export const places: Feature<PlaceOptions, PlaceFields> = {
  shape,
  saved: {
    places: z.array(z.object({ name: z.string(), at: savedPoint, secret: z.boolean().optional() }))
      .max(LIMITS.places).default([]),
  },
  fits: (map) => ({ places: map.places.every(({ at }) => contains(map, at)) }),
  canonical: ({ places }) => ({ places: places.map(({ name, at }) => [name, at]) }),
  // With `places` gone altogether, a kind would scatter its usual ones.
  share: ({ places = [] }) =>
    places.length > 0 && places.every(({ secret }) => secret)
      ? [{ option: ["places"], value: 0 }]
      : undefined,
  generate(map, { places: plans = [] }, { seed, land, withSecrets }): PlaceFields {
    const shown = addPlaces(land, map.places, plans, seed, false);
    const hidden = withSecrets.places.filter(({ secret }) => secret);
    return { places: addPlaces(land, [...shown, ...hidden], plans, seed, true) };
  },
  covers: ({ places }) => ({ symbols: places.map(({ at }) => at) }),
  draw,
  report: ({ places }) => ({ shows: countOf(places.length, "place") }),
};

/** Whatever starts, stops or ends at a secret place would give it away, and so is secret too. */
export function secretIfAt<Item>({ places = [] }: PlaceOptions, item: Item, ends: End[]): Item {
  const isSecret = (end: End): boolean =>
    typeof end === "string" &&
    places.some(({ name, secret }) => secret && name && sameName(name, end));
  return ends.some(isSecret) ? { ...item, secret: true } : item;
}

/** Calls `find` for each item of the option `name`. Only a secret item may use a secret place. */
export function findEach<Plan extends Traveller & { secret?: boolean }, Found>(
  name: string,
  plans: readonly Plan[],
  { land, withSecrets }: Context<PlaceFields>,
  find: (land: Land, places: readonly Place[], plan: Plan, option: OptionPath) => Found,
): Found[] {
  return plans.map((plan, index) => {
    const option = [name, index];
    const places = withSecrets.places.filter(({ secret }) => plan.secret || !secret);
    const found = find(land.for(plan, option), places, plan, option);
    return plan.secret ? { ...found, secret: true } : found;
  });
}

/** Scattered places keep this far apart; where there is no room for more, there are fewer. */
const LEAST_GAP = 4;

/**
 * Adds the places that are secret, or those that are not, to `known`. The public ones are settled
 * first, as if there were no others, so that no gap among them hints at a secret.
 */
function addPlaces(
  land: Land,
  known: readonly Place[],
  plans: readonly PlacePlan[],
  seed: string,
  secret: boolean,
): Place[] {
  const chosen = [...plans.entries()].filter(([, plan]) => (plan.secret ?? false) === secret);
  const total = chosen.reduce((sum, [, { count = 1 }]) => sum + count, known.length);
  if (total > LIMITS.places) {
    throw new InputError(`a map can have at most ${LIMITS.places} places.`, { option: ["places"] });
  }
  const written = chosen.flatMap(([, { name }]) => name ?? []);
  const usualStreams = streamsOf(seed, "public");

  const fixed = chosen.map(([index, plan]) =>
    blame({ option: ["places", index, "at"] }, () => fixedPoint(land, plan))
  );
  const points = [...known.map(({ at }) => at), ...fixed.filter((point) => point !== undefined)];
  const places = [...known];
  let anywhere: Sites | undefined;
  const sitesFor = (at: PlacePlan["at"]): Sites =>
    typeof at === "string"
      ? new Sites(land, terrainsOfEnd(land, [], at))
      : anywhere ??= new Sites(land);

  chosen.forEach(([index, plan], order) =>
    blame({ option: ["places", index] }, () => {
      checkNameIsNew(plan.name, places);
      // Were a secret drawn from the map's seed alone, the recipe on the page would give it away.
      const hasOwnStreams = secret || plan.seed !== undefined;
      const streams = hasOwnStreams
        ? streamsOf(seed, `own ${[plan.name, plan.seed]}`)
        : usualStreams;
      const sites = fixed[order]
        ? [fixed[order]]
        : scatter(sitesFor(plan.at), plan, streams.sites, points, total);
      for (const at of sites) {
        const taken = [...written, ...places.map(({ name }) => name)];
        const name = plan.name ??
          inventName(streams.names, new Set(looksAround(land, at, 2)), taken);
        places.push({ name, at, ...(secret && { secret }) });
      }
    })
  );
  return places;
}

function streamsOf(seed: string, purpose: string): { sites: Random; names: Random } {
  return {
    sites: new Random(seed, `sites ${purpose}`),
    names: new Random(seed, `names ${purpose}`),
  };
}

function fixedPoint(land: Land, { name, at, count }: PlacePlan): Point | undefined {
  if (at === undefined) return undefined;
  if (typeof at !== "string") {
    return checkOnLand(land, [...at], `${name ?? "a place"} is at ${formatPoint(at)}`);
  }
  const point = compassPoint(land, at);
  if (point === undefined || count === undefined) return point;
  throw new InputError(`"${at}" is one cell, and cannot hold several places. Name a terrain.`);
}

/** Also adds the sites to `points`. */
function scatter(
  sites: Sites,
  { name, at, count }: PlacePlan,
  random: Random,
  points: Point[],
  total: number,
): Point[] {
  const before = points.length;
  for (let index = 0; index < (count ?? 1); index++) {
    const site = sites.choose(random, points, total, count === undefined ? 1 : LEAST_GAP);
    if (site !== undefined) points.push(site);
  }
  if (count !== undefined || points.length > before) return points.slice(before);
  throw new InputError(
    `this map has no free cell${at ? ` of ${at}` : ""} for ${name ?? "a place"}. ` +
      "Try another seed, or say where it is with `at`.",
  );
}

function checkNameIsNew(name: string | undefined, places: readonly Place[]): void {
  if (name === undefined || !places.some((place) => sameName(place.name, name))) return;
  throw new InputError(`there is already a place called "${name}". Give this one another name.`);
}

/** A name that finds no room is tried smaller before it is left out. */
const LETTER_SIZES = [1.35, 1.1, 0.9];
/** Around a mark, in the order that map-makers prefer: -1, 0 or 1, across and down. */
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
const ANCHORS = ["end", "middle", "start"] as const;

interface PlaceSymbol {
  paths: Path[];
  box: Box;
}

/** Marks each place, and has `labeller` name it. */
function draw(
  { places, width, height }: MapWith<PlaceFields>,
  { canvas, labeller }: DrawingTools,
): Drawing {
  const { theme, unit } = canvas;
  // Among many places, each must be smaller.
  const crowding = 14 * unit * Math.sqrt(places.length / (width * height));
  const scale = unit / clamp(crowding, 1 / Math.sqrt(canvas.detailScale), 2.2);
  const mark = canvas.isOverland ? townAt : pinAt;
  const symbols = places.map((place) => (place.secret ? pinAt : mark)(canvas, place, scale));
  for (const { box } of symbols) labeller.reserve(box);
  (theme.labels ? places : []).forEach((place, index) => {
    const { box } = symbols[index];
    LETTER_SIZES.some((size) => labeller.set(namesAround(canvas, place, box, size * scale)));
  });
  return {
    layers: { symbols: [{ name: "places", shapes: symbols.flatMap(({ paths }) => paths) }] },
  };
}

function townAt(canvas: MapCanvas, { name, at }: Place, scale: number): PlaceSymbol {
  const width = Math.max(2.3 * scale, Math.min(1, 4 * scale));
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const paints = paintsFor(canvas, "town", canvas.theme.paper, width / 2);
  const marks = town(new Random(name, "town"))
    .map((glyph, level): Mark => ({ glyph, x, y, width, paints, level }));
  const box = grow({ x, y: y - 0.27 * width, width: 0, height: 0 }, 0.56 * width);
  return { paths: paintMarks(marks, () => new PathBuilder()), box };
}

/** A ringed dot, or for a secret place a cross. */
function pinAt(
  { theme: { paper, ink } }: MapCanvas,
  { at, secret }: Place,
  scale: number,
): PlaceSymbol {
  const radius = Math.max(0.44 * scale, Math.min(0.25, scale)), arm = 0.42 * radius;
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const line = { stroke: ink, strokeWidth: radius / 4 };
  const ring = new PathBuilder().circle(x, y, radius).painted({ fill: paper, ...line });
  const middle = secret
    ? new PathBuilder().polyline([[x - arm, y - arm], [x + arm, y + arm]])
      .polyline([[x - arm, y + arm], [x + arm, y - arm]]).painted(line)
    : new PathBuilder().circle(x, y, arm).painted({ fill: ink });
  return { paths: [...ring, ...middle], box: grow({ x, y, width: 0, height: 0 }, 1.2 * radius) };
}

function namesAround({ theme }: MapCanvas, place: Place, box: Box, size: number): Label[] {
  const face = place.secret ? "italic" : "bold", gap = 0.14 * size;
  const halo = { color: theme.paper, width: 0.24 * size };
  const baselines = [
    box.y - 0.25 * size - gap,
    box.y + 0.6 * box.height + 0.28 * size,
    box.y + box.height + 0.8 * size + gap,
  ];
  return SIDES.map(([across, down]) => {
    // Above or below a mark, a name may begin over it, which also suits the map's very edge.
    const x = box.x + box.width / 2 + (down === 0 ? across * (box.width / 2 + gap) : 0);
    const setting = { size, anchor: ANCHORS[across + 1], face, fill: theme.ink, halo } as const;
    return label(shorten(place.name), x, baselines[down + 1], setting);
  });
}
