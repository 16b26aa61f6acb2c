// The shape `rooms`: plans a dungeon, and biases the solver towards that plan. The plan gives the
// rooms and the ways between them; the sample gives every window of the finished map.
import type { Ground } from "../../../art/ground.ts";
import { Random } from "../../../core/random.ts";
import { type Constraint, type Model, reroll } from "../../../engines/wfc/mod.ts";
import { type Box, boxAround, encloses, overlapOf, overlaps } from "../../../grid/box.ts";
import { ahead, COMPASS, type Compass, eachNeighbour } from "../../../grid/directions.ts";
import { cellAt, type Grid, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import type { PreparedReroll } from "../reroll.ts";
import { CorridorDigger } from "./corridors.ts";
import { type CellChange, dungeonPartsOf, Floorplan } from "./floorplan.ts";
import { addRooms, clearRooms } from "./rooms.ts";

/** A plan needs its doors and corners every way round. No sample has them all in larger windows. */
export const DUNGEON_LEARNING = { n: 3, symmetry: "all" } as const;

/** The entrance starts as a straight corridor of this many cells. */
const LOBBY = 3;
/** A plan with a flaw is made again. On a large map one room is not missed. */
const TRIES = 12, MOST_CELLS_TO_RETRY = 128 * 128;

/** An area that a new plan changes less than this is left to the solver, which reshapes its rooms. */
const LEAST_CHANGE = 0.13;
/** A shorter map has no space for an entrance and a room. */
const LEAST_LENGTH = 12;

export function suitsDungeon({ width, height }: Size): boolean {
  return Math.max(width, height) >= LEAST_LENGTH;
}

/** The cell in the map's edge where it is entered from a compass point. */
export function gateAt(point: Compass, { width, height }: Size): Point {
  const [across, down] = COMPASS[point];
  // A corner has no way in, so the gate lies a little way along the western or eastern edge.
  const y = across === 0.5 ? down : 0.5 + 0.75 * (down - 0.5);
  return [Math.floor(across * (width - 1)), Math.round(y * (height - 1))];
}

/** Where the stairs come down if the author does not say: just inside one of the edges. */
export function usualEntrance({ width, height }: Size, seed: string): Point {
  const random = new Random(seed, "entrance"), along = random.between(0.25, 0.75);
  const [x, y] = [Math.floor(along * width), Math.floor(along * height)];
  const sites: Point[] = [[x, 1], [width - 2, y], [x, height - 2], [1, y]];
  return random.pick(sites);
}

/** The plan of a whole map, and then each reroll with a new plan for its area. */
export function planDungeon(
  sample: Ground,
  seed: string,
  entrance: Point,
  rerolls: readonly PreparedReroll[] = [],
): Constraint[] {
  const parts = dungeonPartsOf(sample);
  /** The first plan that `draw` is content with, or else the last. */
  const planOf = (
    start: Size,
    model: Model,
    purpose: string,
    draw: (plan: Floorplan, random: Random) => boolean,
  ): Floorplan => {
    const random = new Random(seed, purpose);
    for (let tries = start.width * start.height > MOST_CELLS_TO_RETRY ? 1 : TRIES;; tries--) {
      const plan = new Floorplan(start, parts, model);
      if (draw(plan, random) || tries === 1) return plan;
    }
  };
  const whole: Constraint = (size, model) =>
    planOf(size, model, "dungeon", (plan, random) => layOut(plan, entrance, random)).follow();
  const edits = rerolls.map((request) => {
    const draw = (plan: Floorplan, random: Random): boolean =>
      layOutAgain(plan, request.area, entrance, random);
    const guide = (map: Grid): Constraint[] => [(_, model) => {
      const plan = planOf(map, model, `reroll ${request.seed}`, draw),
        { width, height } = request.area;
      const changed = plan.cells.filter((item, cell) => item !== map.cells[cell]).length;
      return changed < LEAST_CHANGE * width * height ? {} : plan.follow();
    }];
    return reroll({ ...request, guide });
  });
  return [whole, ...edits];
}

/** False if some room could not be joined to the rest, or the stairs down have no place. */
function layOut(plan: Floorplan, entrance: Point, random: Random): boolean {
  const [x, y] = entrance, { width, height, bounds } = plan;
  const roomBySide = [y / height, 1 - (x + 1) / width, 1 - (y + 1) / height, x / width];
  const inwards = roomBySide.indexOf(Math.min(...roomBySide)) ^ 2;
  const lobby = Array.from({ length: LOBBY }, (_, steps) => ahead(entrance, inwards, steps));
  plan.bounds = { x: 0, y: 0, width, height };
  const hasLobby = plan.draw(lobby.map((at): CellChange => [at, plan.parts.corridor]));
  plan.bounds = bounds;
  addRooms(plan, random);
  const digger = new CorridorDigger(plan, new Set(lobby.map((at) => cellAt(plan, at))), random);
  if (hasLobby) digger.extend(lobby.at(-1)!);
  digger.joinRooms();
  digger.addLoops();
  const isWhole = fillStrays(plan, entrance);
  return digger.addStairwell(cellAt(plan, entrance)) && isWhole;
}

/** Fills in all but the largest piece, and that of the entrance. False if there were several. */
function fillStrays(plan: Floorplan, entrance: Point): boolean {
  const { wall } = plan.parts, pieces = plan.regionsOf((item) => item !== wall);
  const kept = [pieces.largest, pieces.regionByCell[cellAt(plan, entrance)]];
  pieces.regionByCell.forEach((piece, cell) => {
    if (piece >= 0 && !kept.includes(piece)) plan.cells[cell] = wall;
  });
  return pieces.count <= 1;
}

/**
 * Clears the rooms in an area, builds others, and joins up whatever was cut off.
 * False if something could not be joined.
 */
function layOutAgain(plan: Floorplan, area: Box, entrance: Point, random: Random): boolean {
  const { cells, parts } = plan;
  const bounds = plan.bounds = overlapOf(plan.bounds, withoutRim(area, plan));
  const lobby = boxAround(entrance, LOBBY - 1), deadEnds = new Set(deadEndsOf(plan));
  clearRooms(plan, withoutRim(area, plan));
  const mayFill = (cell: number): boolean => {
    const box = boxAround(pointOf(plan, cell), 0);
    return encloses(bounds, box) && !overlaps(lobby, box);
  };
  for (let ends; (ends = deadEndsOf(plan).filter(mayFill)).length > 0;) {
    for (const cell of ends) cells[cell] = parts.wall;
  }
  const loose = deadEndsOf(plan).filter((cell) => !deadEnds.has(cell));
  addRooms(plan, random);
  const digger = new CorridorDigger(plan, new Set([cellAt(plan, entrance), ...deadEnds]), random);
  const stuck = loose.filter((cell) => !digger.extend(pointOf(plan, cell)));
  digger.joinRooms();
  digger.addLoops();
  if ([...deadEnds].some(mayFill)) digger.addStairwell(cellAt(plan, entrance));
  return stuck.length === 0 && plan.regionsOf((item) => item !== parts.wall).count === 1;
}

/** The rim of an area shares its windows with the cells outside, and so cannot change. */
function withoutRim({ x, y, width, height }: Box, map: Floorplan): Box {
  const rim = map.model.n - 1;
  const left = x > 0 ? x + rim : 0, right = x + width - (x + width < map.width ? rim : 0);
  const top = y > 0 ? y + rim : 0, bottom = y + height - (y + height < map.height ? rim : 0);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The open cells that lead on to one cell at most. */
function deadEndsOf(plan: Floorplan): number[] {
  const { cells, parts } = plan;
  return [...cells.keys()].filter((cell) => {
    if (cells[cell] === parts.wall) return false;
    let ways = 0;
    eachNeighbour(plan, cell, (other) => ways += Number(cells[other] !== parts.wall));
    return ways <= 1;
  });
}
