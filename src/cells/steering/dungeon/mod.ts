// The shape `rooms`: plans a dungeon, and biases the solver towards that plan. The plan gives the
// rooms and the ways between them; the sample gives every window of the finished map.
import type { Ground } from "../../../art/ground.ts";
import { Random } from "../../../core/random.ts";
import { type Constraint, type Model, reroll } from "../../../engines/wfc/mod.ts";
import {
  type Box,
  boxAround,
  boxOfCells,
  encloses,
  grow,
  overlapOf,
  overlaps,
} from "../../../grid/box.ts";
import { ahead, COMPASS, type Compass, eachNeighbour } from "../../../grid/directions.ts";
import { cellAt, type Grid, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { findRegions } from "../../../grid/regions.ts";
import type { Reroll } from "../reroll.ts";
import { Digger } from "./corridors.ts";
import { type Change, Floorplan, partsOf } from "./floorplan.ts";
import { addRooms } from "./rooms.ts";

/** A plan needs its doors and corners every way round. No sample has them all in larger windows. */
export const DUNGEON_LEARNING = { n: 3, symmetry: "all" } as const;

/** The entrance starts as a straight corridor of this many cells. */
const LOBBY = 3;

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
  rerolls: readonly Reroll[] = [],
): Constraint[] {
  const parts = partsOf(sample);
  let plan: Floorplan | undefined;
  const whole: Constraint = (size, model) => {
    if (plan?.model !== model) {
      plan = new Floorplan(size, parts, model);
      layOut(plan, entrance, new Random(seed, "dungeon"));
    }
    return plan.follow()(size, model);
  };
  const edits = rerolls.map((request) => {
    const guide = (map: Grid<number[]>): Constraint[] => [(size, model: Model) => {
      const part = new Floorplan(map, parts, model);
      layOutAgain(part, request.area, entrance, new Random(seed, `reroll ${request.seed}`));
      return part.follow()(size, model);
    }];
    return reroll({ ...request, guide });
  });
  return [whole, ...edits];
}

function layOut(plan: Floorplan, entrance: Point, random: Random): void {
  const [x, y] = entrance, { width, height, bounds } = plan;
  const roomBySide = [y / height, 1 - (x + 1) / width, 1 - (y + 1) / height, x / width];
  const inwards = roomBySide.indexOf(Math.min(...roomBySide)) ^ 2;
  const lobby = Array.from({ length: LOBBY }, (_, steps) => ahead(entrance, inwards, steps));
  plan.bounds = { x: 0, y: 0, width, height };
  const hasLobby = plan.draw(lobby.map((at): Change => [at, plan.parts.corridor]));
  plan.bounds = bounds;
  addRooms(plan, random);
  const digger = new Digger(plan, new Set(lobby.map((at) => cellAt(plan, at))), random);
  if (hasLobby) digger.extend(lobby.at(-1)!);
  digger.joinRooms();
  digger.addLoops();
  digger.addStairwell(cellAt(plan, entrance));
}

/** Clears the rooms that lie wholly in an area, builds others, and joins up whatever was cut off. */
function layOutAgain(plan: Floorplan, area: Box, entrance: Point, random: Random): void {
  const { cells, parts } = plan, changeable = withoutRim(area, plan, plan.model.n - 1);
  const bounds = plan.bounds = overlapOf(plan.bounds, changeable);
  const lobby = boxAround(entrance, LOBBY - 1), deadEnds = new Set(deadEndsOf(plan));
  const isRoom = Array.from(
    { length: plan.model.shares.length },
    (_, item) => ![parts.wall, parts.corridor, parts.door].includes(item),
  );
  const rooms = findRegions(plan, isRoom);
  for (const room of rooms.bySize().map((room) => rooms.cellsOf(room))) {
    if (!encloses(changeable, grow(boxOfCells(plan, room), 1))) continue;
    for (const cell of room) {
      cells[cell] = parts.wall;
      eachNeighbour(
        plan,
        cell,
        (it) => cells[it] = cells[it] === parts.door ? parts.wall : cells[it],
      );
    }
  }
  const mayFill = (cell: number): boolean => {
    const box = boxAround(pointOf(plan, cell), 0);
    return encloses(bounds, box) && !overlaps(lobby, box);
  };
  for (let ends; (ends = deadEndsOf(plan).filter(mayFill)).length > 0;) {
    for (const cell of ends) cells[cell] = parts.wall;
  }
  const loose = deadEndsOf(plan).filter((cell) => !deadEnds.has(cell));
  addRooms(plan, random);
  const digger = new Digger(plan, new Set([cellAt(plan, entrance), ...deadEnds]), random);
  for (const cell of loose) digger.extend(pointOf(plan, cell));
  digger.joinRooms();
  digger.addLoops();
  if ([...deadEnds].some(mayFill)) digger.addStairwell(cellAt(plan, entrance));
}

/** The rim of an area shares its windows with the cells outside, and so cannot change. */
function withoutRim({ x, y, width, height }: Box, map: Size, rim: number): Box {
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
