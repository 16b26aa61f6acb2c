// Lays out a town on its site, in the order in which one grows: the market, the roads that meet
// there, the wall and the waterfront, the lanes, the houses along them, and the fields beyond.
import { clamp, hypot, lerp, turnsOf } from "../../../core/math.ts";
import { Random } from "../../../core/random.ts";
import { type Box, boxAround, cellsIn, encloses, grow } from "../../../grid/box.ts";
import { eachNeighbour, STEPS } from "../../../grid/directions.ts";
import { cellNear, cellsToFrame } from "../../../grid/fields.ts";
import { middleOf, type Point, pointOf } from "../../../grid/grid.ts";
import { hashAt, noiseAt } from "../../../grid/noise.ts";
import { distanceBetween } from "../../../grid/polyline.ts";
import { findPatches } from "../../../grid/regions.ts";
import {
  FIELD,
  GARDEN,
  HOUSE,
  isPaved,
  MARKET,
  ORCHARD,
  PIER,
  QUAY,
  STREET,
  TEMPLE,
  TownPlan,
  WALL,
  WATER,
} from "./plan.ts";
import { heading, type TownSite } from "./site.ts";

/** In cells: the largest block at the market and at the town's edge, and the largest field. */
const [INNER_BLOCK, OUTER_BLOCK, LARGEST_FIELD] = [30, 58, 62];
/** In cells: a block is not cut across a breadth of less than this. */
const LEAST_BREADTH = 6;
/** A pier gains this much distance from the shore with each cell, so none lies along a bank. */
const PIER_SLOPE = 0.48;
const PIER_GAP = 4.5, TEMPLE_GAP = 30, LEAST_FIELD = 10, ROAD_ATTEMPTS = 5;

/** The market, roads, wall and water come from `seed`, and all that lies between from `infillSeed`. */
export function layOutTown(
  site: TownSite,
  hasWall: boolean,
  seed: string,
  infillSeed: string,
): TownPlan {
  const layout = new TownLayout(site, hasWall), { plan } = layout;
  const frame = new Random(seed, "town roads"), infill = new Random(infillSeed, "town lanes");
  layout.addWaterAndMarket(frame);
  if (hasWall) layout.addWall();
  layout.addWaterfront();
  const roads = layout.addRoads(frame);
  layout.addPiers(frame);
  layout.addTemples();
  layout.addLanes(infill);
  plan.thinStreets((cell) => !roads.has(cell) && !plan.touches(cell, WATER));
  if (hasWall) layout.trimSpurs();
  plan.joinStreets((cell) => !site.isSea(cell) && plan.cells[cell] !== WALL);
  layout.addHouses(infill);
  layout.addFields(infill);
  return plan;
}

class TownLayout {
  readonly plan: TownPlan;

  constructor(readonly site: TownSite, readonly hasWall: boolean) {
    this.plan = new TownPlan(site.size);
  }

  addWaterAndMarket(random: Random): void {
    const { plan, site } = this, [cos, sin] = heading(random.fraction());
    const stretch = random.between(1.05, 1.3);
    plan.cells.forEach((_, cell) => {
      const [x, y] = this.#fromMarket(cell);
      const along = Math.abs(x * cos + y * sin) / stretch;
      const across = Math.abs(y * cos - x * sin) * stretch;
      const distance = Math.max(along, across, 0.62 * (along + across));
      if (distance <= Math.max(0.75, site.marketRadius)) plan.cells[cell] = MARKET;
      else if (site.isSea(cell) || site.isRiver[cell]) plan.cells[cell] = WATER;
    });
  }

  /** A wall at the town's edge, with a lane behind it. */
  addWall(): void {
    const { plan, site: { remoteness } } = this;
    const isOnEdge = (cell: number): boolean => {
      const [x, y] = pointOf(plan, cell);
      return remoteness[cell] < 1 && (
        cellsToFrame(plan, cell) === 0 ||
        STEPS.some(([dx, dy]) => remoteness[cellNear(plan, x + dx, y + dy)] >= 1)
      );
    };
    for (const cell of plan.cellsWhere((use, cell) => use === GARDEN && isOnEdge(cell))) {
      plan.cells[cell] = WALL;
    }
    const isBehindWall = (use: number, cell: number): boolean =>
      use === GARDEN && remoteness[cell] < 1 && plan.touches(cell, WALL);
    for (const cell of plan.cellsWhere(isBehindWall)) plan.pave(cell);
    // The tip of a sharp corner guards nothing.
    const isIdle = (cell: number): boolean =>
      [STREET, MARKET, WATER].every((use) => !plan.touches(cell, use));
    for (const cell of plan.cellsWhere((use, cell) => use === WALL && isIdle(cell))) {
      plan.cells[cell] = GARDEN;
    }
  }

  /** Quays along the sea, and streets along the river. */
  addWaterfront(): void {
    const { plan, site } = this;
    const banks = plan.cellsWhere((use, cell) =>
      (use === GARDEN || use === STREET) && site.remoteness[cell] < (this.hasWall ? 1 : 0.9) &&
      plan.touches(cell, WATER)
    );
    for (const cell of banks) {
      if (site.shore && site.shore[cell] < 2) plan.cells[cell] = QUAY;
      else plan.pave(cell);
    }
  }

  /** Roads from the market to the map's edge. The first heads straight across any river. */
  addRoads(random: Random): Set<number> {
    const { plan, site } = this, roads = new Set<number>();
    const count = Math.round(clamp(random.between(3.6, 5.4) + 1.2 * site.scale, 4, 9));
    for (let road = 0; road < count; road++) {
      let cells: number[] = [];
      // A road that a river stops is tried again, ever further from its own direction.
      for (let attempt = 0; attempt < ROAD_ATTEMPTS; attempt++) {
        const stray = random.between(-0.08, 0.08) * (attempt + (road > 0 ? 2.5 : 0));
        const turns = site.downhill + 0.25 + (road + stray) / count;
        const line = plan.cellsAlong(this.#roadLine(turns, random.bits()));
        cells = this.#untilWater(line);
        if (cells.length === line.length) break;
        const endsAtSea = site.isSea(line[cells.length]);
        // A road that leads nowhere does not leave the town.
        const out = cells.findIndex((cell) => site.remoteness[cell] > 0.85 && !site.isRiver[cell]);
        if (out >= 0) cells = this.#untilWater(cells.slice(0, out));
        if (endsAtSea) break;
      }
      for (const cell of cells) {
        plan.pave(cell);
        roads.add(cell);
      }
    }
    return roads;
  }

  addPiers(random: Random): void {
    const { plan, site } = this, roots: Point[] = [];
    const quays = plan.cellsWhere((use) => use === QUAY)
      .sort((a, b) => site.remoteness[a] - site.remoteness[b]);
    for (const quay of quays) {
      const [x, y] = pointOf(plan, quay);
      if (roots.length > 4 * site.scale * site.scale) break;
      if (roots.some((root) => distanceBetween(root, [x, y]) < PIER_GAP)) continue;
      const shoreAt = (dx: number, dy: number): number =>
        site.shore![cellNear(plan, x + dx, y + dy)];
      const seaward = turnsOf(shoreAt(-2, 0) - shoreAt(2, 0), shoreAt(0, -2) - shoreAt(0, 2));
      const [dx, dy] = heading(seaward), length = random.between(3, 4.6) * Math.sqrt(site.scale);
      const line = Array.from(
        { length: Math.round(2 * length) },
        (_, step): Point => middleOf([x + dx * step / 2, y + dy * step / 2]),
      );
      const cells = plan.cellsAlong(line).slice(1);
      const isClear = cells.every((cell, step) =>
        site.isSea(cell) && plan.cells[cell] === WATER && !plan.touches(cell, PIER) &&
        site.shore![cell] <= -PIER_SLOPE * step
      );
      if (!isClear) continue;
      for (const cell of cells) plan.cells[cell] = PIER;
      roots.push([x, y]);
    }
  }

  /** One as near the market as may be, and in a large town lesser ones along the roads. */
  addTemples(): void {
    const { plan, site } = this, sites: Point[] = [];
    const frame = { x: 1, y: 1, width: plan.width - 2, height: plan.height - 2 };
    const candidates = plan.cellsWhere((use, cell) => use === GARDEN && site.remoteness[cell] < 0.7)
      .sort((a, b) => hypot(...this.#fromMarket(a)) - hypot(...this.#fromMarket(b)));
    for (const middle of candidates.map((cell) => pointOf(plan, cell))) {
      if (sites.some((other) => distanceBetween(other, middle) < TEMPLE_GAP)) continue;
      // A temple lies east and west.
      const square = boxAround(middle, sites.length === 0 && site.scale >= 1.3 ? 2 : 1);
      const box = { ...square, x: square.x - 1, width: square.width + 2 };
      if (!encloses(frame, box) || !this.#isFreeFrontage(box)) continue;
      for (const cell of cellsIn(box, plan)) plan.cells[cell] = TEMPLE;
      sites.push(middle);
    }
  }

  /** Whether a box is all garden, and fronts a street or the market. */
  #isFreeFrontage(box: Box): boolean {
    const { plan } = this,
      usesIn = (box: Box): number[] => cellsIn(box, plan).map((cell) => plan.cells[cell]);
    if (usesIn(box).some((use) => use !== GARDEN)) return false;
    const built = usesIn(grow(box, 1)).filter((use) => use !== GARDEN);
    return built.length >= 3 && built.every((use) => use === STREET || use === MARKET);
  }

  addLanes(random: Random): void {
    const { plan, site: { remoteness } } = this;
    const largestAt = (cell: number): number =>
      Math.min(1, this.site.scale) * lerp(INNER_BLOCK, OUTER_BLOCK, Math.min(1, remoteness[cell]));
    for (const block of plan.blocks((cell) => remoteness[cell] < 1)) {
      this.#divide(block, largestAt, random, (cell) => plan.pave(cell));
    }
  }

  /** The lane behind the wall need not go into every corner. */
  trimSpurs(): void {
    const { plan } = this;
    for (const cell of plan.cellsWhere((use, cell) => use === STREET && plan.touches(cell, WALL))) {
      let ways = 0;
      eachNeighbour(plan, cell, (other) => ways += +isPaved(plan.cells[other]));
      if (ways === 1 && this.site.remoteness[cell] < 1) plan.cells[cell] = GARDEN;
    }
  }

  /** Close and deep in the middle, then with gaps, and at last only here and there along the roads. */
  addHouses(random: Random): void {
    const { plan, site: { remoteness, scale }, hasWall } = this, salt = random.bits();
    for (const depth of [1, 2]) {
      const houses = plan.cellsWhere((use, cell) => {
        const out = remoteness[cell];
        if (use !== GARDEN || out > 1.7) return false;
        const [x, y] = pointOf(plan, cell);
        const luck = 0.5 + 0.3 * noiseAt(x / 2.5, y / 2.5, salt) + 0.4 * (hashAt(x, y, salt) - 0.5);
        const inTown = (depth === 1 ? 2 : 1.6) - (hasWall ? 1.1 : 1.38) * out;
        const chance = out < 1 ? inTown : depth === 1 ? 0.68 - 0.75 * (out - 1) * scale : 0;
        return luck < chance && plan.depthAt(cell) === depth &&
          !(hasWall && plan.touches(cell, WALL)) && !plan.touches(cell, WATER);
      });
      for (const cell of houses) plan.cells[cell] = HOUSE;
    }
  }

  /** Gardens and orchards near the town, and fields further out, with a verge between them. */
  addFields(random: Random): void {
    const { plan, site: { remoteness, scale } } = this, salt = random.bits();
    const isFree = (cell: number): boolean =>
      [HOUSE, WALL, WATER].every((use) => !plan.touches(cell, use));
    const largest = LARGEST_FIELD * Math.max(0.7, scale);
    for (const block of plan.blocks((cell) => remoteness[cell] > (this.hasWall ? 1 : 0.85))) {
      for (const plot of this.#divide(block, () => largest, random)) {
        const cells = plot.filter(isFree), middle = plot[plot.length >> 1];
        const [x, y] = pointOf(plan, middle);
        const wildness = noiseAt(x / 14, y / 14, salt) + random.between(-0.7, 0.7);
        const isGrazed = wildness < -0.85 || random.fraction() > 0.6 + 3 * (remoteness[middle] - 1);
        const use = wildness > 0.7 ? ORCHARD : isGrazed ? GARDEN : FIELD;
        for (const cell of cells) plan.cells[cell] = use;
      }
    }
    const patches = findPatches(plan);
    for (const cell of plan.cellsWhere((use) => use === FIELD || use === ORCHARD)) {
      const { length } = patches.cellsOf(patches.regionByCell[cell]);
      if (length < LEAST_FIELD) plan.cells[cell] = GARDEN;
    }
  }

  #fromMarket(cell: number): Point {
    const { market } = this.site, [x, y] = middleOf(pointOf(this.plan, cell));
    return [x - market[0], y - market[1]];
  }

  #roadLine(turns: number, salt: number): Point[] {
    const { plan, site: { market, scale } } = this, [dx, dy] = heading(turns), unit = scale * scale;
    return Array.from({ length: 2 * (plan.width + plan.height) }, (_, step) => {
      const along = step / 2;
      const sway = Math.min(0.2 * along, 4 * unit) * noiseAt(along / 13 / unit, 0, salt);
      return [market[0] + along * dx - sway * dy, market[1] + along * dy + sway * dx];
    });
  }

  /** A road ends at the sea, and at a river that it would follow more than cross. */
  #untilWater(cells: number[]): number[] {
    const { plan, site } = this, longestBridge = 2 * site.riverWidth + 1;
    let dry = 0;
    for (const [step, cell] of cells.entries()) {
      if (site.isSea(cell) || step - dry > longestBridge) break;
      if (site.isRiver[cell] && plan.cells[cell] !== MARKET) continue;
      if (step > dry + 1 && site.bank[cell] === site.bank[cells[dry]]) break;
      dry = step;
    }
    return cells.slice(0, dry + 1);
  }

  /**
   * Halves a block again and again, towards the market or round it, whichever is the shorter cut.
   * `onCut` takes every cell that a cut passes through, which makes a street that can be walked.
   * Without it, a cut takes only enough cells to part the halves.
   */
  #divide(
    block: number[],
    largestAt: (cell: number) => number,
    random: Random,
    onCut?: (cell: number) => void,
  ): number[][] {
    if (block.length === 0) return [];
    if (block.length < largestAt(block[block.length >> 1])) return [block];
    const points = block.map((cell) => this.#fromMarket(cell));
    const [midX, midY] = [0, 1].map((axis) =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length
    );
    const outward = turnsOf(midX, midY) + random.between(-0.025, 0.025);
    const [{ dx, dy, offsets, spread }] = [outward, outward + 0.25].map((turns) => {
      const [dx, dy] = heading(turns);
      const offsets = points.map(([x, y]) => (x - midX) * dx + (y - midY) * dy);
      const variance = offsets.reduce((sum, offset) => sum + offset * offset, 0) / offsets.length;
      // The breadth of an even strip with that variance.
      return { dx, dy, offsets, spread: Math.sqrt(12 * variance) };
    }).sort((a, b) => b.spread - a.spread);
    if (spread < LEAST_BREADTH) return [block];
    const cut = spread * random.between(-0.09, 0.09);
    const reach = (onCut ? Math.abs(dx) + Math.abs(dy) : Math.max(Math.abs(dx), Math.abs(dy))) / 2;
    const halves: number[][] = [[], []];
    block.forEach((cell, at) => {
      if (Math.abs(offsets[at] - cut) <= reach) onCut?.(cell);
      else halves[+(offsets[at] > cut)].push(cell);
    });
    return halves.flatMap((half) => this.#divide(half, largestAt, random, onCut));
  }
}
