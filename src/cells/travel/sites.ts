// Where people would settle.
import type { Look } from "../../art/ground.ts";
import { hypot } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import { contains, type Point, pointOf } from "../../grid/grid.ts";
import type { Land } from "./land.ts";

const CANDIDATES = 120;
const UNFIT_LOOKS: readonly (Look | undefined)[] = ["water", "bridge", "door", "wall", "rock"];
const APPEAL_BY_LOOK: Partial<Record<Look, number>> = {
  mountain: 0.5,
  snow: 0.5,
  marsh: 0.6,
  forest: 0.8,
  hills: 0.85,
};

/** The cells among which a place may lie. */
export class Sites {
  readonly #cells: Int32Array;
  /** Those drawn as towns are few, and would seldom be picked from among the rest. */
  readonly #towns: Int32Array;

  /** Sites are on `terrains` if given, and within the largest open region if that can be. */
  constructor(readonly land: Land, terrains?: ReadonlySet<number>) {
    const { cells, legend } = land.ground;
    const isFit = legend.map(({ look }, item) =>
      terrains?.has(item) ?? !UNFIT_LOOKS.includes(look)
    );
    const isMainSite = (cell: number): boolean =>
      isFit[cells[cell]] && land.isInLargestRegion(cell);
    const isSite = (cell: number): boolean =>
      isFit[cells[cell]] && (terrains !== undefined || land.isOpen(cell));
    const main = cellsWhere(cells.length, isMainSite);
    this.#cells = main.length > 0 ? main : cellsWhere(cells.length, isSite);
    this.#towns = this.#cells.filter((cell) => legend[cells[cell]].look === "town");
  }

  /**
   * The best of some random sites, at least `gap` from `others`. Past the spacing that `total`
   * places would have if spread evenly, more room counts for nothing, and the land's appeal decides.
   */
  choose(random: Random, others: readonly Point[], total: number, gap: number): Point | undefined {
    const { width, height } = this.land.ground;
    const spacing = 1.1 * Math.sqrt(this.#cells.length / total);
    let best: Point | undefined, bestScore = 0;
    for (let index = 0; index < CANDIDATES && this.#cells.length > 0; index++) {
      const pool = index % 2 === 0 && this.#towns.length > 0 ? this.#towns : this.#cells;
      const site = pointOf(this.land.ground, random.pick(pool)), [x, y] = site;
      const room = others.reduce((least, [a, b]) => Math.min(least, hypot(x - a, y - b)), Infinity);
      const margin = 0.5 + Math.min(x, y, width - 1 - x, height - 1 - y);
      const score = room < gap ? 0 : Math.min(room, 4 * margin, spacing) * this.#appeal(site);
      if (score > bestScore) best = site, bestScore = score;
    }
    return best;
  }

  #appeal(site: Point): number {
    const { look = "plain" } = this.land.terrainAt(site), around = looksAround(this.land, site, 1);
    if (look === "town") return 1.5 + around.filter((other) => other === look).length / 18;
    const isHarbour = looksAround(this.land, site, 2).includes("water");
    return (APPEAL_BY_LOOK[look] ?? 1) * (isHarbour ? 1.08 : 1);
  }
}

export function looksAround(land: Land, [x, y]: Point, radius: number): (Look | undefined)[] {
  const looks: (Look | undefined)[] = [];
  for (let down = -radius; down <= radius; down++) {
    for (let across = -radius; across <= radius; across++) {
      const point: Point = [x + across, y + down];
      if (contains(land.ground, point)) looks.push(land.terrainAt(point).look);
    }
  }
  return looks;
}

function cellsWhere(count: number, test: (cell: number) => boolean): Int32Array {
  const cells = new Int32Array(count);
  let length = 0;
  for (let cell = 0; cell < count; cell++) if (test(cell)) cells[length++] = cell;
  return cells.subarray(0, length);
}
