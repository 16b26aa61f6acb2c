// Places: towns and other named cells, where the author puts them or where people would settle.
import * as z from "zod";
import type { OptionPath } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { choice, integer, isMapping, list, mustBe, options, text } from "../../formats/values.ts";
import { contains, formatPoint } from "../../grid/grid.ts";
import { terrainAt } from "../lookup.ts";
import { drawPlaces } from "../places/draw.ts";
import { KNOWN_KINDS, type Place } from "../places/kinds.ts";
import { type PlacePlan, settle } from "../places/settle.ts";
import { sameName } from "../terrains.ts";
import { CostMap, nearestOpen, type Traveller } from "../travel/cost-map.ts";
import type { End } from "../travel/ends.ts";
import type { Context, Feature, OptionsOf } from "./feature.ts";
import type { RiverFields } from "./rivers.ts";
import { end, savedPoint, secretOption } from "./schemas.ts";

export type { Place, PlacePlan };

export interface PlaceFields {
  places: Place[];
}

export type PlaceOptions = OptionsOf<typeof shape>;

const kindOption = text().refine((kind) => kind.trim() !== "", "must be a word, such as town.")
  .transform((kind) => KNOWN_KINDS.find((known) => sameName(known, kind)) ?? kind.trim());

const countOption = z.union(
  [integer(0, LIMITS.places), choice(["auto"])],
  mustBe(`a whole number from 0 to ${formatNumber(LIMITS.places)}, or auto`),
);

const placeOption = options({
  name: text().optional().describe("Without it, a name is made from the seed."),
  kind: kindOption.optional().describe(
    `${KNOWN_KINDS.map((kind) => `\`${kind}\``).join(", ")}, or any word of your own.`,
  ),
  at: end().optional().describe(
    "A cell, a compass point or a terrain. Without it, a suitable cell is chosen.",
  ),
  farthestFrom: end().optional().describe(
    "Put it in the cell that takes longest to reach from here.",
  ),
  count: countOption.optional().describe(
    "Scatter this many places, or with `auto` as many as suit.",
  ),
  was: text().optional().describe("The place that this item renames, moves or gives another kind."),
  seed: text().optional().describe("Any text. Each seed gives other positions and names."),
  page: text().optional().describe(
    "The file of the page that it links to. Without it, the page whose title is its name.",
  ),
  secret: secretOption,
}).superRefine((plan, context) => {
  const [key, message] = faultIn(plan) ?? [];
  if (key) context.addIssue({ code: "custom", path: [key], message });
});

function faultIn(plan: PlacePlan): [key: keyof PlacePlan, message: string] | undefined {
  const { name, at, count, was, farthestFrom, seed, secret } = plan, isAtCell = Array.isArray(at);
  if (count !== undefined && (name || isAtCell || was || farthestFrom)) {
    return [
      "count",
      "scatters several places, so it cannot go with a name, a cell, `was` or `farthestFrom`.",
    ];
  }
  if (farthestFrom && (isAtCell || was)) {
    return [
      "farthestFrom",
      "chooses the cell of a new place, so it cannot go with a cell or `was`.",
    ];
  }
  if (plan.page !== undefined && !name && !was) {
    return ["page", "is for one place, so it needs a `name`, or `was`."];
  }
  if (secret && was) {
    return ["secret", "cannot go with `was`: the gap would show. Add a secret place of your own."];
  }
  if (secret && !(name || seed || isAtCell)) {
    return [
      "secret",
      "needs something that only you know, or anyone could find the place from the map's seed. " +
      "Add a `name`, or a `seed` of a few words.",
    ];
  }
}

/** A bare number is a count, and other text is a name. */
function toPlace(value: unknown): unknown {
  if (isMapping(value) || Array.isArray(value)) return value;
  if (/^(false|no|off|none)$/i.test(String(value))) return { count: 0 };
  return /^([-+\d.]+|auto|true|yes|on)$/i.test(String(value)) ? { count: value } : { name: value };
}

const shape = {
  places: list(z.preprocess(toPlace, placeOption)).optional()
    .describe("A number of towns to scatter, `auto`, or a list of places, names and numbers."),
};

export const places: Feature<
  PlaceOptions & { realms?: number | "auto" },
  PlaceFields,
  RiverFields
> = {
  shape,
  saved: {
    places: z.array(z.object({
      name: z.string(),
      at: savedPoint,
      kind: z.string().optional(),
      secret: z.boolean().optional(),
    })).max(LIMITS.places).default([]),
    language: z.array(z.int()).length(4).optional(),
  },
  fits: (map) => ({ places: map.places.every(({ at }) => contains(map, at)) }),
  canonical: ({ places }) => ({
    places: places.map(({ name, at, kind }) => kind ? [name, at, kind] : [name, at]),
  }),
  prepare(written): Partial<PlaceOptions> {
    const { places } = written;
    if (places === undefined) return {};
    // Each sees the marks on those before it, so a secret is passed along a chain.
    const marked = [...places];
    marked.forEach((plan, at) =>
      marked[at] = secretIfAt({ ...written, places: marked }, plan, [plan.farthestFrom])
    );
    return { places: marked };
  },
  // With `places` gone altogether, a kind would scatter its usual ones.
  publicEdits: ({ places = [] }) =>
    places.length > 0 && places.every(({ secret }) => secret)
      ? [{ option: ["places"], value: 0 }]
      // A page's file is in no other site, and may be a draft.
      : places.flatMap(({ secret, page }, index) =>
        secret ? { option: ["places", index] } : page ? { option: ["places", index, "page"] } : []
      ),
  generate(
    { rivers },
    { places: plans = [], realms },
    { names, costMap, withSecrets },
  ): PlaceFields {
    if (plans.length === 0) return { places: withSecrets.places };
    // Each realm has a capital, and the author's own count towards them.
    const written = plans.filter(({ kind, secret }) => kind === "capital" && !secret).length;
    const capitals = typeof realms === "number" && realms > 0 ? realms - written : undefined;
    return { places: settle(costMap, rivers, withSecrets.places, plans, names, capitals) };
  },
  covers: ({ places }) => ({ symbols: places.map(({ at }) => at) }),
  draw: ({ places }, tools) => ({
    layers: { symbols: [{ name: "places", shapes: drawPlaces(places, tools) }] },
  }),
  report: ({ places }) => ({
    shows: countOf(places.length, "place"),
    // The tables of travel leave these out.
    tables: [{
      title: "Secret places",
      columns: ["Place", "Kind", "Cell"],
      rows: places.filter(({ secret }) => secret)
        .map(({ name, kind = "", at }) => [name, kind, formatPoint(at)]),
    }],
  }),
  warnings: (map) =>
    map.places.filter(({ at }) => terrainAt(map, at).cost === null).map(({ name, at }) =>
      `${name} is at ${formatPoint(at)}, which is ${terrainAt(map, at).name} (blocked), so no ` +
      `road or route can reach it. ${nearestOpen(new CostMap(map, false), at)}`
    ),
};

/** Whatever starts, stops or ends at a secret place would give it away, and so is secret too. */
export function secretIfAt<Item>(
  { places = [], parentSecrets }: PlaceOptions & { parentSecrets?: PlaceFields },
  item: Item,
  ends: (End | undefined)[],
): Item {
  const known = [...places, ...parentSecrets?.places ?? []];
  const isSecret = (end?: End): boolean =>
    typeof end === "string" &&
    known.some(({ name, secret }) => secret && name && sameName(name, end));
  return ends.some(isSecret) ? { ...item, secret: true } : item;
}

/** Calls `find` for each item of the option `name`. Only a secret item may use a secret place. */
export function findEach<Plan extends Traveller & { secret?: boolean }, Found>(
  name: string,
  plans: readonly Plan[],
  { costMap, withSecrets }: Context<PlaceFields>,
  find: (costMap: CostMap, places: readonly Place[], plan: Plan, option: OptionPath) => Found,
): Found[] {
  return plans.map((plan, index) => {
    const option = [name, index];
    const places = withSecrets.places.filter(({ secret }) => plan.secret || !secret);
    const found = find(costMap.for(plan, option), places, plan, option);
    return plan.secret ? { ...found, secret: true } : found;
  });
}

/** Whether a saved map's places are still all that there are, and stand where they stood. */
export function hasSameSites(places: readonly Place[], saved: readonly Place[]): boolean {
  return places.length === saved.length &&
    places.every(({ at }, index) => String(at) === String(saved[index].at));
}

/** What a place of the saved map is called now. */
export function newNameOf(name: string, places: readonly Place[], saved: readonly Place[]): string {
  return places[saved.findIndex((place) => place.name === name)]?.name ?? name;
}
