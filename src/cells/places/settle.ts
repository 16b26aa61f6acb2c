// Turns the items of `places` into places, with their cells, kinds and names.
import { blame, InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { suggest } from "../../core/suggest.ts";
import { formatPoint, type Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { NameMaker } from "../names/mod.ts";
import { sameName } from "../terrains.ts";
import { checkOnMap, type CostMap } from "../travel/cost-map.ts";
import { compassPoint, type End, locateStops, terrainsOfEnd } from "../travel/ends.ts";
import type { Course } from "../world/courses.ts";
import { isSettlement, type Place, UNINHABITED } from "./kinds.ts";
import { PlaceNames } from "./names.ts";
import { type Site, Sites } from "./sites.ts";
import { isIndoors, Survey } from "./survey.ts";

/** One item of `places`, as written. */
export interface PlacePlan {
  name?: string;
  kind?: string;
  at?: End;
  count?: number | "auto";
  was?: string;
  farthestFrom?: End;
  seed?: string;
  secret?: boolean;
  /** Only the site reads this. It is in no map, since the page may be a draft. */
  page?: string;
}

type Item = PlacePlan & { index: number };

/** `auto` adds a ruin, a tower or a cave for this many settlements. */
const SETTLEMENTS_PER_UNINHABITED = 6;

/**
 * The places of a map: those that it was `saved` with, and those of `plans`. The public ones are
 * settled first, as if there were no others, so that no gap among them hints at a secret.
 */
export function settle(
  costMap: CostMap,
  rivers: readonly Course[],
  saved: readonly Place[],
  plans: readonly PlacePlan[],
  names: NameMaker,
  capitals?: number,
): Place[] {
  const items = plans.map((plan, index): Item => ({ ...plan, index }));
  const settler = new Settler(costMap, rivers, names, capitals);
  for (const isSecret of [false, true]) {
    const isNow = ({ secret = false }: { secret?: boolean }): boolean => secret === isSecret;
    settler.add(saved.filter(isNow), items.filter(isNow));
  }
  return settler.places;
}

class Settler {
  readonly places: Place[] = [];
  readonly #names: PlaceNames;
  /** The places that later ones keep away from. The author's may lie anywhere, and repel none. */
  readonly #neighbours: Site[] = [];
  readonly #keys: string[] = [];
  #written: string[] = [];
  #usualTaken = 0;
  #knownSites: Sites | undefined;
  #knownIndoors: boolean | undefined;

  constructor(
    readonly costMap: CostMap,
    readonly rivers: readonly Course[],
    readonly nameMaker: NameMaker,
    readonly capitals?: number,
  ) {
    this.#names = new PlaceNames(nameMaker, costMap.ground);
  }

  /** Each step may depend on those before it, so what moves most readily comes last. */
  add(saved: readonly Place[], items: readonly Item[]): void {
    const first = this.places.length, added = items.filter(({ was }) => was === undefined);
    const edits = items.filter(({ was }) => was !== undefined);
    const total = added.reduce((sum, { count = 1 }) => sum + (Number(count) || 0), saved.length);
    if (first + total > LIMITS.places) throw tooMany();
    this.places.push(...saved.map((place) => ({ ...place })));
    this.#neighbours.push(...first > 0 ? this.places : saved);
    this.#written = added.flatMap(({ name }) => name ?? []);

    const placesByItem = new Map<Item, Place[]>();
    const settleAll = (chosen: Item[]): void =>
      chosen.forEach((item) => {
        const places = blame({ option: ["places", item.index] }, () => this.#placesOf(item));
        placesByItem.set(item, places);
        this.places.push(...places);
      });
    const isRelative = ({ farthestFrom }: Item): boolean => farthestFrom !== undefined;
    settleAll(added.filter(isUsual));
    settleAll(added.filter((item) => !isUsual(item) && !isRelative(item)));
    this.#edit(edits);
    settleAll(added.filter(isRelative));
    if (this.places.length > LIMITS.places) throw tooMany();
    const inWrittenOrder = added.flatMap((item) => placesByItem.get(item)!);
    this.places.splice(first + saved.length, Infinity, ...inWrittenOrder);
  }

  get #isIndoors(): boolean {
    return this.#knownIndoors ??= isIndoors(this.costMap.ground);
  }

  get #sites(): Sites {
    const { costMap, rivers, nameMaker: { seed } } = this;
    return this.#knownSites ??= new Sites(
      costMap,
      new Survey(costMap.ground, rivers),
      seed,
      this.#isIndoors,
      this.capitals,
    );
  }

  #placesOf(item: Item): Place[] {
    const { name, secret } = item, places: Place[] = [];
    if (name !== undefined) checkNameIsNew(name, this.places);
    for (const site of this.#sitesOf(item)) {
      const at = site.at, kind = item.kind ?? site.kind ?? (this.#isIndoors ? undefined : "town");
      const place = { name: name ?? this.#nameOf(item, { at, kind }, places), at };
      places.push({ ...place, ...kind && { kind }, ...secret && { secret } });
    }
    return places;
  }

  #nameOf({ seed = "", count }: Item, { at, kind }: Site, siblings: readonly Place[]): string {
    const setting = this.#isIndoors ? undefined : this.#sites.survey.settingOf(at);
    return this.#names.nameOf(
      { key: `${at} ${seed}`, at, kind, setting, isOneOfMany: count !== undefined },
      siblings.map(({ name }) => name),
      [...this.#written, ...this.places.map(({ name }) => name)],
    );
  }

  #sitesOf(item: Item): Site[] {
    const { name, kind, at, count, seed, farthestFrom } = item, { costMap } = this;
    if (count === 0) return [];
    const point = blame({ option: ["places", item.index, "at"] }, () => fixedPoint(costMap, item));
    if (point) return [{ at: point }];
    if (isUsual(item)) return this.#usualSites(item);
    const terrains = typeof at === "string" ? terrainsOfEnd(costMap, [], at) : undefined;
    const sites = farthestFrom === undefined
      ? this.#scatter([name, name ? "" : kind, at, seed].join(), item, terrains)
      : this.#sites.farthestFrom(this.#startOf(item, farthestFrom), this.places, terrains);
    if (count !== undefined || sites.length > 0) return sites;
    throw new InputError(
      `this map has no free cell${at ? ` of ${at}` : ""} for ${name ?? "a place"}. ` +
        "Try another seed, or say where it is with `at`.",
    );
  }

  #usualSites({ count, seed }: Item): Site[] {
    const sites = this.#sites;
    const list = seed === undefined ? sites.usual : sites.settlements(seed).sites;
    const others = this.places.filter((place) => !sites.usual.some(({ at }) => at === place.at));
    const gap = 4 * Math.max(1, sites.survey.span);
    const free = list.filter(({ at }) =>
      (seed === undefined ? others : this.places)
        .every((other) => distanceBetween(at, other.at) >= gap)
    );
    const start = seed === undefined ? this.#usualTaken : 0;
    const chosen = free.slice(start, start + (count === "auto" ? sites.usualCount : count!));
    if (seed === undefined) this.#usualTaken += chosen.length;
    else this.#neighbours.push(...chosen);
    if (count !== "auto" || this.#isIndoors) return chosen;
    const total = Math.floor(sites.usualCount / SETTLEMENTS_PER_UNINHABITED);
    return chosen.concat(UNINHABITED.flatMap((kind, rank) => {
      const count = Math.ceil((total - rank) / UNINHABITED.length);
      return this.#scatter(`auto ${kind} ${seed ?? ""}`, { kind, count }, undefined, chosen)
        .map(({ at }) => ({ at, kind }));
    }));
  }

  #scatter(
    words: string,
    { kind, count, secret }: PlacePlan,
    terrains?: ReadonlySet<number>,
    taken: readonly Site[] = this.places,
  ): Site[] {
    // Two items that are written alike must not ask for the same cells.
    const key = `${words} ${this.#keys.filter((other) => other === words).length}`;
    this.#keys.push(words);
    const usual = Math.ceil(this.#sites.usualCount / (isSettlement({ kind }) ? 2 : 4));
    const request = { key, kind, terrains, secret, count: count === "auto" ? usual : count };
    const sites = this.#sites.choose(request, this.#neighbours, taken);
    this.#neighbours.push(...sites);
    return sites;
  }

  #startOf({ name = "a place", index }: Item, end: End): Point {
    const option = ["places", index, "farthestFrom"];
    const role = `${name} is measured from`;
    return locateStops(this.costMap, this.places, [{ end, role, option }])[0];
  }

  /** Every `was` means a name as it first stood, so two places may trade names. */
  #edit(edits: readonly Item[]): void {
    const names = this.places.map(({ name }) => name), edited: number[] = [];
    for (const item of edits) {
      const { was, name, kind, at, index } = item;
      const found = blame(
        { option: ["places", index, "was"] },
        () => indexToEdit(was!, names, edited),
      );
      const place = this.places[found];
      const [site = place] = at === undefined
        ? []
        : blame({ option: ["places", index] }, () => this.#sitesOf({ ...place, ...item }));
      Object.assign(place, { name: name ?? place.name, at: site.at }, kind && { kind });
      edited.push(found);
    }
    edits.forEach(({ index }, order) => {
      const place = this.places[edited[order]], others = this.places.filter((it) => it !== place);
      blame({ option: ["places", index] }, () => checkNameIsNew(place.name, others));
    });
  }
}

/** Whether an item is a bare number of settlements. */
function isUsual({ count, kind, at, secret }: PlacePlan): boolean {
  return count !== undefined && kind === undefined && at === undefined && !secret;
}

function indexToEdit(was: string, names: readonly string[], edited: readonly number[]): number {
  const found = names.findIndex((name) => sameName(name, was));
  if (edited.includes(found)) throw new InputError(`another item already changes "${was}".`);
  if (found >= 0) return found;
  const hint = names.length > 0
    ? suggest(was, names)
    : "Keep the number, or `auto`, that scattered it in the list.";
  throw new InputError(`there is no place called "${was}" to change. ${hint}`);
}

function fixedPoint(
  costMap: CostMap,
  { name, at, count, farthestFrom }: PlacePlan,
): Point | undefined {
  if (at === undefined) return undefined;
  if (typeof at !== "string") {
    return checkOnMap(costMap, [...at], `${name ?? "a place"} is at ${formatPoint(at)}`);
  }
  const point = compassPoint(costMap, at);
  if (point === undefined || count === undefined && farthestFrom === undefined) return point;
  throw new InputError(`"${at}" is one cell, which leaves nothing to choose. Name a terrain.`);
}

function checkNameIsNew(name: string, places: readonly Place[]): void {
  if (!places.some((place) => sameName(place.name, name))) return;
  throw new InputError(`there is already a place called "${name}". Give this one another name.`);
}

function tooMany(): InputError {
  return new InputError(`a map can have at most ${LIMITS.places} places.`, { option: ["places"] });
}
