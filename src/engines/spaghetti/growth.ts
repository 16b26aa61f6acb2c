// Where walls grow: which ends go on, where branches start, and how the last hollows are filled.
import { hypot } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Point } from "../../grid/grid.ts";
import { type Beads, CLEARANCE, END_BEADS, NONE } from "./beads.ts";
import { Grower, type GrowthSettings, type Tip } from "./tips.ts";

/** One pass of growth. Early passes take only long walls, and later ones fill in between. */
export interface Pass {
  /** A branch that is stopped short of this many beads is taken back. */
  leastBeads: number;
  /** The beads at the foot of each branch that bear no branches themselves. */
  stem: number;
  /** How strongly walls follow the grain. */
  grain: number;
  /** How many beads a root may slide back, to fill a lane from its start. */
  slide: number;
}

/** A bud is a place where a branch may start. Every so many beads has one on each side. */
const BUD_STEP = 3;
/** A lane is an empty circle this far out from a wall and this wide, in spacings. */
const LANE_OFFSET = 0.9, LANE_RADIUS = 0.8;
/** A branch leaves its wall at about 75°, and runs level with it this many spacings from there. */
const FORK_COSINE = 0.28, FORK_SINE = 0.96, ELBOW_CHORD = 1.5;
/** Any narrower, and an elbow inside a bend would brush its own wall. */
const NARROWEST_ELBOW = 1.5;
/** The sine of the least angle at which a contour counts as crossing a wall. */
const CROSSING = 0.5;
/** A first wall between close gates is this long, so that its group has enough buds. */
const FIRST_WALL_BEADS = 30;
/** The most beads of a wall in a blank part of a picture. */
const LONGEST_IN_PICTURE = 100;

/** With more buds than `MANY_BUDS`, all but one in `PATCH_STAY` come from the newest few. */
const MANY_BUDS = 400, NEWEST_BUDS = 100, PATCH_STAY = 50;

/** Right or left of a wall, or with or against the way that it grew. */
type Sign = number;

/** Starts a wall between gates that are too close for buds, or the solution would be one step. */
export function branchBetweenGates(beads: Beads, settings: GrowthSettings): void {
  const pastExit = beads.arcEnds[0];
  for (const [first, end] of [[0, pastExit], [pastExit, beads.arcEnds[1]]]) {
    if (end - first > 2 * (END_BEADS + BUD_STEP)) continue;
    const middle = (first + end) >> 1, [alongX, alongY] = beads.heading(middle - 1, middle + 1);
    const grower = new Grower(beads, settings, 0), tip = grower.tipAt(middle, -alongY, alongX);
    const enough = beads.count + FIRST_WALL_BEADS;
    while (beads.count < enough && grower.extend(tip));
  }
}

/** Grows walls until every free end is stopped and no wall has room for a branch. */
export class Growth {
  readonly #pass: Pass;
  readonly #elbowWidth: number;
  readonly #grower: Grower;
  readonly #tips: Tip[] = [];
  /** Places not yet tried for a branch: a bead, negated for its left side. Each is tried once. */
  readonly #budsOfGroup: number[][] = [[], []];
  readonly #sizeOfGroup = [0, 0];
  /** For each root, a bit for each side and way that a branch was tried. */
  readonly #tried: Uint8Array;

  constructor(readonly beads: Beads, readonly settings: GrowthSettings, pass: Pass) {
    // Growth that branches often is less particular about where a branch starts and how far it gets.
    const care = 1 - settings.branching;
    const leastBeads = END_BEADS + care * (pass.leastBeads - END_BEADS);
    this.#pass = { ...pass, leastBeads, slide: care * care * pass.slide };
    this.#elbowWidth = Math.max(settings.spacing, NARROWEST_ELBOW);
    this.#tried = new Uint8Array(beads.x.length);
    const grain = settings.isPicture ? Math.max(pass.grain, 1) : pass.grain;
    this.#grower = new Grower(beads, settings, grain);
  }

  run(): void {
    const tips = this.#tips, { random, branching } = this.settings;
    this.#wakeFreeEnds();
    for (let budded = this.#addBuds(1);; budded = this.#addBuds(budded)) {
      const buds = this.#budsOfSmallerGroup();
      if (buds.length > 0 && (tips.length === 0 || random.fraction() < branching)) {
        while (buds.length > 0 && !this.#sprout(this.#takeBud(buds)));
      } else if (tips.length > 0) {
        const tip = takeAny(tips, random), first = this.beads.count;
        if (this.#grower.extend(tip) && !this.#isLongEnough(tip, first)) tips.push(tip);
      } else return;
    }
  }

  /**
   * A wall has one gap, so one that went right round a picture's subject would shut the solution
   * out. Each is ended early, though less so along an edge. Its newest beads start at `first`.
   */
  #isLongEnough(tip: Tip, first: number): boolean {
    const { isPicture, grainAt, random } = this.settings;
    if (!isPicture) return false;
    const [grainX, grainY] = grainAt(tip.aimX, tip.aimY);
    tip.beadsLeft ??= LONGEST_IN_PICTURE * (1 + random.fraction()) / 2;
    tip.beadsLeft -= (this.beads.count - first) / hypot(grainX, grainY);
    return tip.beadsLeft <= 0;
  }

  /** A large maze grows a patch at a time, from its newest buds, which keeps the work in cache. */
  #takeBud(buds: number[]): number {
    const { random } = this.settings;
    const movesOn = buds.length <= MANY_BUDS || random.below(PATCH_STAY) === 0;
    return takeAny(buds, random, movesOn ? buds.length : NEWEST_BUDS);
  }

  /** Left to chance, one group often takes nearly all, and the solution just skirts the other. */
  #budsOfSmallerGroup(): number[] {
    const smaller = +(this.#sizeOfGroup[1] < this.#sizeOfGroup[0]);
    return this.#budsOfGroup[this.#budsOfGroup[smaller].length > 0 ? smaller : 1 - smaller];
  }

  /** Free ends from earlier passes grow on, if there is now room straight ahead. */
  #wakeFreeEnds(): void {
    const { beads } = this, { x, y, parent } = beads;
    for (let end = beads.outerCount; end < beads.count; end++) {
      if (beads.next[end] !== NONE) continue;
      if (!beads.admits(2 * x[end] - x[parent[end]], 2 * y[end] - y[parent[end]], end)) continue;
      this.#tips.push(this.#grower.tipAt(end, ...beads.heading(parent[end], end)));
    }
  }

  /** Adds buds to the beads from `first` on, and returns the bead at which to go on. */
  #addBuds(first: number): number {
    const { count, outerCount, group } = this.beads;
    let bead = first;
    for (; bead < count; bead += BUD_STEP) {
      const buds = this.#budsOfGroup[group[bead]];
      this.#sizeOfGroup[group[bead]]++;
      if (this.#hasLane(bead, 1)) buds.push(bead);
      // The outer wall has the floor on its right.
      if (bead >= outerCount && this.#hasLane(bead, -1)) buds.push(-bead);
    }
    return bead;
  }

  /** Whether there is room for another wall beside this bead. */
  #hasLane(bead: number, side: Sign): boolean {
    const { beads } = this, { x, y } = beads, parent = beads.parent[bead];
    if (parent === NONE) return false;
    const reach = side * LANE_OFFSET * this.settings.spacing / beads.distance(parent, bead);
    const laneX = x[bead] - (y[bead] - y[parent]) * reach;
    const laneY = y[bead] + (x[bead] - x[parent]) * reach;
    return beads.bins.isClear(laneX, laneY, LANE_RADIUS * this.settings.spacing);
  }

  #canBranch(bead: number, side: Sign): boolean {
    return this.#hasLane(bead, side) && this.beads.isMidway(bead, this.#pass.stem);
  }

  #sprout(bud: number): boolean {
    const bead = Math.abs(bud), side = Math.sign(bud);
    if (!this.#canBranch(bead, side)) return false;
    if (bead < this.beads.outerCount && this.#crossesGrain(bead) && this.#branchAcross(bead)) {
      return true;
    }
    const way = 2 * this.settings.random.below(2) - 1;
    return this.#branchAlong(this.#startOfLane(bead, side, way), side, way) ||
      this.#branchAlong(this.#startOfLane(bead, side, -way), side, -way);
  }

  /** Where the grain meets the outer wall, walls should too, and not frame the maze. */
  #crossesGrain(bead: number): boolean {
    const { x, y } = this.beads;
    const [uphillX, uphillY] = this.settings.grainAt(x[bead], y[bead]);
    const [alongX, alongY] = this.#tangentAt(bead);
    return Math.abs(uphillX * alongX + uphillY * alongY) > CROSSING;
  }

  #startOfLane(bead: number, side: Sign, way: Sign): number {
    for (let step = 0; step < this.#pass.slide; step++) {
      const behind = way > 0 ? this.beads.before(bead) : this.beads.next[bead];
      if (!this.#canBranch(behind, side)) break;
      bead = behind;
    }
    return bead;
  }

  /** A branch that curves into the lane beside its root's wall. */
  #branchAlong(bead: number, side: Sign, way: Sign): boolean {
    // Every bud of a lane slides to the same root, and what failed once would fail again.
    const trial = 1 << (side + 1 + (way + 1) / 2);
    if (this.#tried[bead] & trial) return false;
    this.#tried[bead] |= trial;

    const first = this.beads.count, abreast = this.#endOfElbow(bead, side, way);
    const [aimX, aimY] = this.#beside(abreast, side);
    if (!this.beads.bins.isClear(aimX, aimY, CLEARANCE)) return false;
    const [alongX, alongY] = this.#tangentAt(bead), [laneX, laneY] = this.#tangentAt(abreast);
    const headingX = way * alongX * FORK_COSINE - side * alongY * FORK_SINE;
    const headingY = way * alongY * FORK_COSINE + side * alongX * FORK_SINE;
    const tip = { bead, headingX, headingY, aimX, aimY };
    return this.#keepIfLong(tip, first, this.#grower.extendToward(tip, way * laneX, way * laneY));
  }

  /** The bead beside which a branch is in its lane: further on where the lane is inside a bend. */
  #endOfElbow(root: number, side: Sign, way: Sign): number {
    const { beads } = this, onward = way > 0 ? beads.next : beads.parent;
    let bead = onward[root];
    for (let step = 1; step < END_BEADS - 1; step++) {
      if (beads.distanceTo(root, ...this.#beside(bead, side)) > ELBOW_CHORD * this.#elbowWidth) {
        break;
      }
      bead = onward[bead];
    }
    return bead;
  }

  /** The middle of the lane beside a bead. */
  #beside(bead: number, side: Sign): Point {
    const [alongX, alongY] = this.#tangentAt(bead), reach = side * this.#elbowWidth;
    return [this.beads.x[bead] - alongY * reach, this.beads.y[bead] + alongX * reach];
  }

  /** A branch straight in from the outer wall. */
  #branchAcross(bead: number): boolean {
    const [alongX, alongY] = this.#tangentAt(bead);
    return this.#keepIfLong(this.#grower.tipAt(bead, -alongY, alongX), this.beads.count, true);
  }

  /** Grows the branch that began with bead `first` until it is long enough, or takes it back. */
  #keepIfLong(tip: Tip, first: number, isAlive: boolean): boolean {
    const { beads } = this, enough = first + this.#pass.leastBeads;
    while (isAlive && beads.count < enough) isAlive = this.#grower.extend(tip);
    if (beads.count < enough) beads.truncate(first);
    else if (isAlive) this.#tips.push(tip);
    return beads.count > first;
  }

  #tangentAt(bead: number): Point {
    return this.beads.heading(this.beads.parent[bead], this.beads.next[bead]);
  }
}

/** Removes one of the `newest` items, at random. */
function takeAny<Item>(items: Item[], random: Random, newest: number = items.length): Item {
  const index = items.length - newest + random.below(newest), item = items[index];
  items[index] = items[items.length - 1];
  items.pop();
  return item;
}

/** The radius of the widest empty circle allowed: 1.75, less the error in fitting curves. */
export const WIDEST_HOLLOW = 1.7;
/** A hollow counts as filled by a wall this near its centre; any further leaves another. */
const FILLED = 1.2;
/** How far from a hollow's centre a wall may start out for it. */
const ROOT_REACH = 3.5;
/** The cosine of the sharpest turn that a free end makes toward a hollow. */
const SHARPEST_TURN_TO_HOLLOW = 0.7;

/** Grows a wall toward each low spot that growth left, from the nearest wall that can reach it. */
export function fillHollows(
  beads: Beads,
  settings: GrowthSettings,
  centres: readonly Point[],
): void {
  const grower = new Grower(beads, settings, 0);
  for (const centre of centres) {
    if (isFilled(beads, centre)) continue;
    const roots = [...beads.within(...centre, ROOT_REACH)]
      .sort((a, b) => beads.distanceTo(a, ...centre) - beads.distanceTo(b, ...centre));
    const reaches = (root: number, leastBeads: number): boolean =>
      reachFrom(grower, root, centre, leastBeads);
    // From best to worst: a longer wall, a sound branch, a thorn.
    if (roots.some((root) => pointsAt(beads, root, centre) && reaches(root, 1))) continue;
    if (roots.some((root) => beads.isMidway(root, 1) && reaches(root, END_BEADS - 1))) continue;
    roots.some((root) =>
      beads.parent[root] !== NONE && beads.next[root] !== NONE && reaches(root, 1)
    );
  }
}

function isFilled(beads: Beads, centre: Point): boolean {
  return !beads.bins.isClear(...centre, FILLED);
}

function pointsAt(beads: Beads, bead: number, [x, y]: Point): boolean {
  if (bead < beads.outerCount || beads.next[bead] !== NONE) return false;
  const [headingX, headingY] = beads.heading(beads.parent[bead], bead);
  const ahead = (x - beads.x[bead]) * headingX + (y - beads.y[bead]) * headingY;
  return ahead > SHARPEST_TURN_TO_HOLLOW * beads.distanceTo(bead, x, y);
}

function reachFrom(grower: Grower, root: number, centre: Point, leastBeads: number): boolean {
  const { beads } = grower;
  const first = beads.count, [aimX, aimY] = centre, distance = beads.distanceTo(root, aimX, aimY);
  const [headingX, headingY] = beads.next[root] === NONE
    ? beads.heading(beads.parent[root], root)
    : [(aimX - beads.x[root]) / distance, (aimY - beads.y[root]) / distance];
  const tip = { bead: root, headingX, headingY, aimX, aimY };
  let isAlive = grower.extendToward(tip, headingX, headingY);
  while (isAlive) isAlive = grower.extend(tip);
  if (beads.count - first < leastBeads || !isFilled(beads, centre)) beads.truncate(first);
  return beads.count > first;
}
