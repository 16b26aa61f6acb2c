// A spaghetti maze: grow the walls, steer the solution, relax the walls, fill the hollows and solve.
// docs/architecture.md explains each step. These words are used throughout the folder:
//
//   bead    one of the evenly spaced points that a wall is made of
//   group   all the walls that hang from one of the two arcs into which the gates cut the outer wall
//   grain   the direction across which walls run: the slope of the speckle, or of a picture
//   whorl   walls that circle a peak of the speckle
//   thorn   a branch too short to look like a wall
//   hollow  a space too wide to look like a passage
import { InputError } from "../../core/errors.ts";
import { clamp, roundTo } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { distanceBetween, lengthOf } from "../../grid/polyline.ts";
import { rateMaze, type Rating } from "../difficulty.ts";
import { aimsOf, missOf } from "./aims.ts";
import { Beads, END_BEADS, NONE } from "./beads.ts";
import { type Border, planBorder } from "./border.ts";
import { STEM_BEADS } from "./bridges.ts";
import { Corridors } from "./corridors.ts";
import { fitWalls, type Wall } from "./curves.ts";
import { branchBetweenGates, fillHollows, Growth, type Pass, WIDEST_HOLLOW } from "./growth.ts";
import { spiralInto } from "./peaks.ts";
import { type Grain, PictureField } from "./picture.ts";
import { WallPieces } from "./pieces.ts";
import { planSpaghetti, type SpaghettiOptions, type SpaghettiPlan } from "./plan.ts";
import { relax } from "./relax.ts";
import { borderFractionOf, smoothSolution } from "./solution.ts";
import { steerSolution } from "./steering.ts";
import { type GrowthSettings, speckleOf, uphillAt } from "./tips.ts";
import { type BeadWidths, widthsOf } from "./widths.ts";

export interface SpaghettiMaze extends Size {
  seed: string;
  /** With `featureSize`, this brings back the speckle. */
  speckleSeed: string;
  featureSize: number;
  /** In the order that they grew: the outer wall first, and each wall after its root. */
  walls: Wall[];
  gates: [Point, Point];
  solution: Point[];
  stats: Rating & {
    /** How many of `walls` are the outer wall. */
    outerWalls: number;
    freeEnds: number;
    thorns: number;
    /** How much of the solution runs within 2 of the outer wall. */
    borderShare: number;
  };
}

/** One try at a maze. */
interface Attempt {
  speckleSeed: string;
  beads: Beads;
  widths?: BeadWidths;
  solution: Point[];
  wrongTurnDepths: number[];
  waste: number;
  isFilled: boolean;
  freeEnds: number;
  thorns: number;
  borderShare: number;
}

const LONG_WALLS: Pass = { leastBeads: 12, stem: STEM_BEADS, grain: 3, slide: 40 };
const SHORT_WALLS: Pass = { leastBeads: 7, stem: STEM_BEADS, grain: 1.5, slide: 10 };
/** These fill in after steering, so they need no stems. */
const LAST_WALLS: Pass = { leastBeads: END_BEADS, stem: 2, grain: 0.2, slide: 0 };

/** The fraction of free ends that may be thorns: a little less than the manual promises. */
const MOST_THORNS = 0.14;
/** How far the solution's length may miss on the first try. */
const LENGTH_TOLERANCE = 0.24;
/** Tries are fewer in a large maze: they may cover about this area in all. */
const AREA_BUDGET = 150_000, LEAST_TRIES = 3, MOST_TRIES = 30;
/** Fewer are spent on a maze whose only fault is how much effort it wastes. */
const WASTE_AREA_BUDGET = 30_000, MOST_TRIES_FOR_WASTE = 8;
/** These are not counted as free ends, since they would only lower the fraction of thorns. */
const GATE_POSTS = 4;
/** A free end nearer than 2 to its junction is a thorn; this is that, with a margin. */
const THORN_LENGTH = 2.05;
const FILL_ROUNDS = 8;

/** Grows a maze and solves it. A try that misses a promise or its difficulty is grown again. */
export function growSpaghetti(options: SpaghettiOptions): SpaghettiMaze {
  const plan = planSpaghetti(options);
  const border = planBorder(plan.outline, plan, plan.gates);
  const picture = plan.picture && new PictureField(plan.picture);
  const usualTries = clamp(AREA_BUDGET / border.area, LEAST_TRIES, MOST_TRIES);
  const triesForWaste = Math.min(WASTE_AREA_BUDGET / border.area, MOST_TRIES_FOR_WASTE);
  // One thorn can spoil a tiny maze, but its tries are cheap, so no seed need be refused.
  const mostTries = Math.max(2 * MOST_TRIES, AREA_BUDGET / border.area);
  let best: Attempt | undefined, leastMiss = Infinity;
  for (let tries = 0; tries < (best === undefined ? mostTries : usualTries); tries++) {
    const settings = settingsOf(plan, tries, picture);
    const aims = aimsOf(plan, border, settings.speckle, picture);
    // Walls that spiral into a picture mar it, so they are used only once other tries have missed.
    const spirals = picture === undefined || tries >= LEAST_TRIES - 1 && leastMiss >= 1;
    const pieces = growWalls(plan, border, settings, spirals ? aims.peaks : []);
    if (!pieces.isTied) continue;
    const length = steerSolution(pieces, aims, settings.random);
    // Some lengths cannot be had in some outlines, so each try asks for less.
    const tolerance = LENGTH_TOLERANCE + tries / usualTries;
    if (Math.abs(length - aims.length) > tolerance * Math.max(length, aims.length)) continue;

    const beads = pieces.regrow(plan);
    new Growth(beads, settings, LAST_WALLS).run();
    relax(beads, settings.spacing, picture && settings.grainAt);
    const attempt = solve(beads, border, settings, picture);
    const miss = isSound(attempt) ? missOf(attempt, plan.difficulty, border, aims) : Infinity;
    if (miss < leastMiss) [best, leastMiss] = [attempt, miss];
    if (miss === 0 || leastMiss < 1 && tries + 1 >= triesForWaste) break;
  }
  if (best !== undefined) return finish(plan, best, border);
  throw new InputError(
    "walls cannot fill this outline without thorns. Raise the size, or lower the spacing.",
    { option: ["size"] },
  );
}

/**
 * Each try has a speckle of its own, since no solution can wind through a field of closed whorls.
 * So has each difficulty, or a seed's three mazes would look alike.
 */
function settingsOf(plan: SpaghettiPlan, tries: number, picture?: PictureField): GrowthSettings {
  const speckleSeed = `${plan.seed}, ${plan.difficulty}, try ${tries + 1}`;
  const random = new Random(speckleSeed, "spaghetti walls");
  const speckle = speckleOf({ ...plan, speckleSeed });
  const uphill: Grain = (x, y) => uphillAt(speckle, x, y);
  return {
    ...plan,
    speckleSeed,
    speckle,
    grainAt: picture?.grainOver(uphill) ?? uphill,
    random,
    isPicture: picture !== undefined,
  };
}

function growWalls(
  size: Size,
  { arcs, hasRoom }: Border,
  settings: GrowthSettings,
  peaks: readonly Point[],
): WallPieces {
  const beads = new Beads(size);
  beads.addArcs(arcs);
  branchBetweenGates(beads, settings);
  for (const peak of peaks) spiralInto(beads, settings, peak);
  new Growth(beads, settings, LONG_WALLS).run();
  new Growth(beads, settings, SHORT_WALLS).run();
  return new WallPieces(beads, hasRoom ? 1 : 2, settings.random);
}

/** Mapping the corridors shows the hollows too, which are filled before the solution is drawn. */
function solve(
  beads: Beads,
  { gates }: Border,
  settings: GrowthSettings,
  picture?: PictureField,
): Attempt {
  let corridors = mapCorridors(beads), hollows = corridors.hollows(WIDEST_HOLLOW);
  for (let round = 0; round < FILL_ROUNDS && hollows.length > 0; round++) {
    fillHollows(beads, settings, hollows);
    corridors = mapCorridors(beads);
    hollows = corridors.hollows(WIDEST_HOLLOW);
  }
  const middleLine = corridors.wayThrough().map((node) => corridors.pointOf(node));
  const widths = picture && widthsOf(beads, picture.darkness, settings.spacing);
  const solution = smoothSolution(beads, [gates[0], ...middleLine, gates[1]], widths);
  return {
    speckleSeed: settings.speckleSeed,
    beads,
    widths,
    solution,
    wrongTurnDepths: corridors.wrongTurnDepths(),
    waste: corridors.waste(),
    isFilled: hollows.length === 0,
    ...countEnds(beads),
    borderShare: borderFractionOf(beads, solution),
  };
}

function mapCorridors({ x, y, count, arcEnds }: Beads): Corridors {
  const coordinates = new Float64Array(2 * count);
  for (let bead = 0; bead < count; bead++) {
    coordinates[2 * bead] = x[bead];
    coordinates[2 * bead + 1] = y[bead];
  }
  return new Corridors(coordinates, arcEnds);
}

/** Counts the free ends, the four at the gates included, and the thorns among them. */
function countEnds(beads: Beads): { freeEnds: number; thorns: number } {
  const { parent, next, branches } = beads;
  const joined = new Set([...beads.joins].flat());
  let freeEnds = 0, thorns = 0;
  for (let end = 0; end < beads.count; end++) {
    if (next[end] !== NONE && parent[end] !== NONE || joined.has(end)) continue;
    const inward = next[end] === NONE ? parent : next;
    let junction = end;
    while (!branches[junction] && inward[junction] !== NONE) junction = inward[junction];
    freeEnds++;
    if (beads.distance(end, junction) < THORN_LENGTH) thorns++;
  }
  return { freeEnds, thorns };
}

function isSound({ isFilled, thorns, freeEnds }: Attempt): boolean {
  return isFilled && thorns <= MOST_THORNS * (freeEnds - GATE_POSTS);
}

function finish(plan: SpaghettiPlan, attempt: Attempt, border: Border): SpaghettiMaze {
  const { speckleSeed, beads, solution, wrongTurnDepths, freeEnds, thorns, borderShare } = attempt;
  const { walls, outerWalls } = fitWalls(beads, attempt.widths);
  const span = distanceBetween(...border.gates);
  const { seed, width, height, featureSize } = plan;
  return {
    seed,
    width,
    height,
    speckleSeed,
    featureSize,
    walls,
    gates: [[...solution[0]], [...solution.at(-1)!]],
    solution,
    stats: {
      ...rateMaze({ length: lengthOf(solution), span, wrongTurnDepths }),
      outerWalls,
      freeEnds,
      thorns,
      borderShare: roundTo(borderShare, 100),
      waste: attempt.waste,
    },
  };
}
