// Chooses the cells where places stand, so that they stay put. The usual sites are one list, which
// depends only on the ground and the seed: a count takes the first so many. Any other place is
// sited by its own words. Chance is keyed by position, and never drawn in turn from a stream.
import type { Look } from "../../art/ground.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp, hypot } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { cellAt, type Point, pointOf, type Size } from "../../grid/grid.ts";
import { hashAt } from "../../grid/noise.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { isTown } from "../terrains.ts";
import type { CostMap } from "../travel/cost-map.ts";
import { isKnownKind } from "./kinds.ts";
import type { Survey } from "./survey.ts";
import { townSites } from "./town.ts";

export interface Site {
  at: Point;
  kind?: string;
}

/** What an item of `places` asks of its sites. */
export interface SiteRequest {
  /** The words that its chance is drawn from. */
  key: string;
  kind?: string;
  terrains?: ReadonlySet<number>;
  /** Without it there is one place, which is given a cell however crowded the map is. */
  count?: number;
  secret?: boolean;
}

interface Candidate extends Site {
  region: number;
  score: number;
}

const UNFIT_LOOKS: readonly (Look | undefined)[] = ["water", "bridge", "door", "wall", "rock"];
/** In spans, the room that each settlement is given; less only when more are asked for. */
const GAPS = [8, 5.6, 4, 0];
/** In cells. Where there is no room for more scattered places, there are fewer. */
const LEAST_GAP = 4;
/** In square spans: an island of this area is settled. */
const LARGE_ISLAND = 36;
/** How far chance may raise the score of a site, as a fraction of it. */
const CHANCE = 0.45;
/** In gaps. `auto` leaves out a site that lies nearer than this to a better one. */
const CLEAR_OF_RIVALS = 1.07;
/** The most settlements that a map gets unless it asks for more. */
const MOST_USUAL = 54;

export class Sites {
  /** The settlements that a count takes, in order. */
  readonly usual: Site[];
  /** How many of those suit the map. */
  readonly usualCount: number;
  readonly #gaps: number[];
  readonly #anywhere: Point[];
  /** How little each cell crowds the usual sites, from 0 to 1. */
  #roomByCell: Float32Array | undefined;

  constructor(
    readonly costMap: CostMap,
    readonly survey: Survey,
    readonly seed: string,
    readonly isIndoors: boolean,
    /** How many of the settlements are capitals; without it, as many as suit the map. */
    readonly capitals?: number,
  ) {
    // Names keep their size on paper, and so need more cells on a larger map than the spans give.
    const span = survey.span * clamp(0.68 + 0.32 * survey.span, 1, 1.4);
    this.#gaps = GAPS.map((gap) => Math.max(LEAST_GAP, gap * span));
    this.#anywhere = this.#pointsOn();
    ({ sites: this.usual, fitting: this.usualCount } = this.settlements(""));
  }

  /** A well-spread list of settlements for `key`. The first `fitting` of them suit the map. */
  settlements(key: string): { sites: Site[]; fitting: number } {
    if (isTown(this.costMap.ground)) return townSites(this.costMap.ground, `${this.seed} ${key}`);
    const candidates = this.#ranked(
      this.#anywhere,
      key,
      !this.isIndoors,
      (at, luck) => this.#appeal(at) * (1 + CHANCE * luck),
    );
    const firsts = this.#bestOfIslands(candidates), chosen: Candidate[] = [];
    let fitting = 0;
    for (const gap of this.#gaps) {
      if (chosen.length >= LIMITS.places) break;
      const isFirst = chosen.length === 0, spacing = new Spacing(this.costMap.ground, gap, chosen);
      const added = isFirst ? firsts.map((site) => spacing.add(site)) : [];
      for (const site of candidates) if (spacing.allows(site)) added.push(spacing.add(site));
      const ranked = this.#byIsolation(added, firsts, chosen);
      if (isFirst) {
        fitting = ranked.filter(({ isolation }) => isolation > CLEAR_OF_RIVALS * gap).length;
      }
      for (const { site } of ranked.slice(0, LIMITS.places - chosen.length)) chosen.push(site);
    }
    fitting = Math.min(fitting, MOST_USUAL);
    const sites = this.isIndoors
      ? chosen.map(({ at }) => ({ at }))
      : this.#withKinds(chosen, fitting);
    return { sites, fitting };
  }

  /** Sites that lie between the usual ones, apart from `neighbours`, and on no cell of `taken`. */
  choose(request: SiteRequest, neighbours: readonly Site[], taken: readonly Site[]): Site[] {
    const { key, kind, terrains, count, secret } = request, { ground } = this.costMap;
    if (count === 0) return [];
    const isOnAnyIsland = count !== undefined && !terrains && isKnownKind(kind) && !this.isIndoors;
    const points = terrains ? this.#pointsOn(terrains) : this.#anywhere;
    const takenCells = new Set(taken.map(({ at }) => cellAt(ground, at)));
    const roomByCell = this.#room();
    // A lottery, in which a site's odds go by its merit: barely so for a secret, lest it be
    // guessed.
    const scoreOf = (at: Point, luck: number): number => {
      const merit = this.#appeal(at, kind) * roomByCell[cellAt(ground, at)];
      return (secret ? merit : merit * merit * merit * merit * merit * merit) / (1 - luck);
    };
    const candidates = this.#ranked(points, key, isOnAnyIsland, scoreOf)
      .filter(({ at }) => !takenCells.has(cellAt(ground, at)));
    // Chests may share a room, but the marks and names of towns need space.
    const isCompact = count === undefined || kind !== undefined && !isKnownKind(kind);
    const chosen: Site[] = [];
    for (const gap of [1.5 * this.#gaps[0], ...this.#gaps, ...isCompact ? [2, 1] : []]) {
      const apart = new Spacing(this.costMap.ground, Math.min(gap, this.#gaps[2]), neighbours);
      const spacing = new Spacing(this.costMap.ground, gap, chosen);
      for (const site of candidates) {
        if (chosen.length === (count ?? 1)) return chosen;
        if (apart.allows(site) && spacing.allows(site)) chosen.push(spacing.add({ at: site.at }));
      }
    }
    return chosen;
  }

  /** The free cell that takes longest to reach from `from`, on `terrains` if they are given. */
  farthestFrom(from: Point, taken: readonly Site[], terrains?: ReadonlySet<number>): Site[] {
    const { costMap } = this,
      costs = costMap.router.costsFrom(from),
      isFit = this.#fitness(terrains);
    for (const { at } of taken) costs[cellAt(costMap.ground, at)] = Infinity;
    const at = costMap.bestCell((cell) =>
      isFit[costMap.ground.cells[cell]] && costs[cell] < Infinity ? -costs[cell] : Infinity
    );
    return at ? [{ at }] : [];
  }

  #appeal(at: Point, kind?: string): number {
    return this.isIndoors ? 1 : this.survey.appeal(at, kind);
  }

  #fitness(terrains?: ReadonlySet<number>): boolean[] {
    return this.costMap.ground.legend.map(({ look, cost }, item) =>
      terrains?.has(item) ?? (cost !== null && !UNFIT_LOOKS.includes(look))
    );
  }

  /** One fit cell from each square of about a span, which is as fine as a site need be chosen. */
  #pointsOn(terrains?: ReadonlySet<number>): Point[] {
    const { ground } = this.costMap,
      { width, height, cells } = ground,
      isFit = this.#fitness(terrains);
    const side = Math.max(1, Math.round(1.25 * this.survey.span)), points: Point[] = [];
    for (let top = 0; top < height; top += side) {
      for (let left = 0; left < width; left += side) {
        let best = -1, highest = -1;
        for (let y = top; y < Math.min(height, top + side); y++) {
          for (let x = left; x < Math.min(width, left + side); x++) {
            const luck = isFit[cells[y * width + x]] ? hashAt(x, y, 0) : -1;
            if (luck <= highest) continue;
            best = y * width + x;
            highest = luck;
          }
        }
        if (best >= 0) points.push(pointOf(ground, best));
      }
    }
    return points;
  }

  /** The best first. They keep to the largest region, or to large islands, if any lie there. */
  #ranked(
    points: readonly Point[],
    key: string,
    isOnAnyIsland: boolean,
    scoreOf: (at: Point, luck: number) => number,
  ): Candidate[] {
    const { costMap, survey } = this, regions = costMap.router.regions();
    const salt = new Random(this.seed, `sites ${key}`).bits();
    const all = points.map((at): Candidate => ({
      at,
      region: regions.regionByCell[cellAt(costMap.ground, at)],
      score: scoreOf(at, hashAt(at[0], at[1], salt)),
    }));
    const least = isOnAnyIsland ? LARGE_ISLAND * survey.span * survey.span : Infinity;
    const wanted = all.filter(({ region }) =>
      region >= 0 && (region === regions.largest || regions.sizeOf(region) >= least)
    );
    return (wanted.length > 0 ? wanted : all).sort((a, b) => b.score - a.score);
  }

  /**
   * The best site on each island, and on its coast if there are several, so that ships can call.
   */
  #bestOfIslands(candidates: readonly Candidate[]): Candidate[] {
    const firsts = new Map<number, Candidate>();
    for (const site of candidates) if (!firsts.has(site.region)) firsts.set(site.region, site);
    if (firsts.size === 1) return [...firsts.values()];
    const harbours = candidates.filter(({ at }) => this.survey.isCoastal(at));
    for (const site of harbours.reverse()) firsts.set(site.region, site);
    return [...firsts.values()];
  }

  /**
   * Orders sites by how far each lies from a better one, as summits are ranked. However many are
   * then taken, they are spread out, and yet no site's cell depends on any that is far away.
   */
  #byIsolation(
    sites: readonly Candidate[],
    firsts: readonly Candidate[],
    earlier: readonly Candidate[],
  ): { site: Candidate; isolation: number }[] {
    const regions = this.costMap.router.regions(), better = [...earlier];
    return sites.map((site) => {
      let isolation = 2 * this.#gaps[0] + Math.sqrt(regions.sizeOf(site.region));
      for (const { at, region } of firsts.includes(site) ? [] : better) {
        if (region === site.region) isolation = Math.min(isolation, distanceBetween(at, site.at));
      }
      better.push(site);
      return { site, isolation };
    }).sort((a, b) => b.isolation - a.isolation);
  }

  /** A kind follows from a site's rank in the list, so that a higher count changes none. */
  #withKinds(sites: readonly Candidate[], fitting: number): Site[] {
    const regions = this.costMap.router.regions(), capitals: Candidate[] = [];
    const suitable = Math.round(clamp(fitting / 3.5, 1, 3.2 * this.survey.span));
    const wanted = Math.min(this.capitals ?? suitable, sites.length);
    // A capital wants room for a realm: distance from the others, on good land and plenty of it.
    const claim = ({ at, region, score }: Candidate): number => {
      const room = Math.min(4 * this.#gaps[0], ...capitals.map((it) => distanceBetween(at, it.at)));
      return room * room * regions.sizeOf(region) * score;
    };
    if (wanted > 0) capitals.push(sites[0]);
    for (let rank = 1; rank < wanted; rank++) {
      // Capitals come now and then in the list, so that a low count is not all capitals.
      const end = Math.max(rank + 1, Math.min(4 * rank + 3, fitting));
      const rivals = sites.slice(0, end).filter((site) => !capitals.includes(site))
        .slice(-2 * rank - 3);
      capitals.push(rivals.reduce((a, b) => claim(b) > claim(a) ? b : a));
    }
    const settled = new Set<number>();
    let towns = 0, ports = 0;
    return sites.map((site) => {
      const { at, region } = site, isFirstOnIsland = !settled.has(region);
      settled.add(region);
      if (capitals.includes(site)) return { at, kind: "capital" };
      if (towns + ports >= 0.28 * fitting && !isFirstOnIsland) return { at, kind: "village" };
      const isPort = this.survey.isCoastal(at) && (isFirstOnIsland || ports <= towns + 1);
      if (isPort) ports++;
      else towns++;
      return { at, kind: isPort ? "port" : "town" };
    });
  }

  #room(): Float32Array {
    if (this.#roomByCell) return this.#roomByCell;
    const { ground } = this.costMap, room = new Float32Array(ground.cells.length).fill(1);
    this.usual.forEach(({ at }, rank) => {
      // The later sites are seldom asked for, and are only kept clear of other marks.
      const radius = rank < 1.5 * this.usualCount ? 0.8 * this.#gaps[0] : LEAST_GAP / 2;
      eachCellWithin(ground, at, radius, (cell, distance) => {
        const share = distance / radius;
        room[cell] = Math.min(room[cell], 0.001 + share * share * share);
      });
    });
    return this.#roomByCell = room;
  }
}

/** Keeps sites at least `gap` apart. */
class Spacing {
  readonly #isNear: Uint8Array;

  constructor(readonly size: Size, readonly gap: number, sites: readonly Site[]) {
    this.#isNear = new Uint8Array(size.width * size.height);
    for (const site of sites) this.add(site);
  }

  allows({ at }: Site): boolean {
    return this.#isNear[cellAt(this.size, at)] === 0;
  }

  add<Added extends Site>(site: Added): Added {
    eachCellWithin(this.size, site.at, this.gap, (cell) => this.#isNear[cell] = 1);
    return site;
  }
}

function eachCellWithin(
  { width, height }: Size,
  middle: Point,
  radius: number,
  visit: (cell: number, distance: number) => void,
): void {
  const middleX = middle[0], middleY = middle[1], reach = Math.floor(radius);
  for (let y = Math.max(0, middleY - reach); y <= Math.min(height - 1, middleY + reach); y++) {
    for (let x = Math.max(0, middleX - reach); x <= Math.min(width - 1, middleX + reach); x++) {
      const distance = hypot(x - middleX, y - middleY);
      if (distance < radius) visit(y * width + x, distance);
    }
  }
}
