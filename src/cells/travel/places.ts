import type { Place } from "../cell-map.ts";
import { blame, InputError } from "../../core/errors.ts";
import { formatPoint, type Point } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { Random } from "../../core/random.ts";
import { compassPoint, terrainsOfEnd } from "./ends.ts";
import { checkOnMap } from "./explain.ts";
import type { Land } from "./land.ts";
import { inventName } from "./names.ts";
import type { PlacePlan } from "./options.ts";
import { looksAround, Sites } from "./sites.ts";
import { sameName } from "./terrains.ts";

/** Scattered places keep this far apart; where there is no room for more, there are fewer. */
const LEAST_GAP = 4;

/**
 * Adds the places that are secret, or those that are not, to `known`. The public ones are settled
 * first and in ignorance of the others, so that no gap among them hints at a secret.
 */
export function addPlaces(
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
      const isOwn = secret || plan.seed !== undefined;
      const streams = isOwn ? streamsOf(seed, `own ${[plan.name, plan.seed]}`) : usualStreams;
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
    return checkOnMap(land, [...at], `${name ?? "a place"} is at ${formatPoint(at)}`);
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
