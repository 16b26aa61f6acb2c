// Fills a dungeon's plan with rooms: it cuts the sheet into plots, and gives each a room with an
// outline and, if it is large enough, pillars or a pool.
import type { Random } from "../../../core/random.ts";
import {
  type Box,
  boxAround,
  boxOfCells,
  cellsIn,
  encloses,
  grow,
  overlaps,
  stepsFrom,
} from "../../../grid/box.ts";
import { ahead, eachNeighbour, OUTWARD } from "../../../grid/directions.ts";
import { pointOf } from "../../../grid/grid.ts";
import type { CellChange, DungeonParts, Floorplan } from "./floorplan.ts";

/** A plot's side holds a room and one wall. Plots between the last two are sometimes cut again. */
const LEAST_PLOT = 6, USUAL_PLOT = 12, LARGEST_PLOT = 16;
/** What a room leaves of its plot's width or height, for corridors and for solid rock. */
const MARGINS = [0, 0, 1, 2, 2, 3];
const LEAST_SIDE = 3, TRIES = 30;
/** One plot in so many stays solid, so that a secret room would have somewhere to be. */
const SOLID_EVERY = 8;

/** A cell of a room, by how far it lies from the nearer side and end, and from the top left. */
interface Spot {
  side: number;
  end: number;
  x: number;
  y: number;
}

interface RoomStyle {
  /** The least breadth and length that it suits. */
  least: [number, number];
  odds: number;
  /** What lies at each spot of a room of that breadth and length; plain floor, if it does not say. */
  design(
    breadth: number,
    length: number,
    random: Random,
  ): (spot: Spot) => keyof DungeonParts | false;
}

const isOdd = (count: number): boolean => count % 2 === 1;

const STYLES: Record<string, RoomStyle> = {
  plain: { least: [3, 3], odds: 2, design: () => () => false },
  cross: {
    least: [5, 5],
    odds: 1,
    design: (breadth) => ({ side, end }) => Math.max(side, end) < (breadth > 6 ? 2 : 1) && "wall",
  },
  ell: {
    least: [7, 7],
    odds: 1.5,
    design(breadth, length, random): ReturnType<RoomStyle["design"]> {
      const [isLeft, isTop] = [random.below(2), random.below(2)];
      return ({ x, y }) =>
        (isLeft ? x : length - 1 - x) < length >> 1 &&
        (isTop ? y : breadth - 1 - y) < breadth >> 1 && "wall";
    },
  },
  octagon: {
    least: [7, 7],
    odds: 3,
    design: (breadth) => ({ side, end }) => side + end < (breadth > 8 ? 3 : 2) && "wall",
  },
  rotunda: {
    least: [9, 9],
    odds: 4,
    design: () => ({ side, end }) => side + end < 2 ? "wall" : Math.min(side, end) >= 3 && "pool",
  },
  colonnade: {
    least: [5, 7],
    odds: 3,
    design: () => ({ side, end }) => side === 1 && isOdd(end) && "pillar",
  },
  chapel: {
    least: [7, 9],
    odds: 4,
    design(_, length, random): ReturnType<RoomStyle["design"]> {
      const isLeft = random.below(2);
      return ({ side, x }) => {
        const fromApse = isLeft ? x : length - 1 - x;
        return side + fromApse < 2 ? "wall" : side === 1 && fromApse > 2 && isOdd(x) && "pillar";
      };
    },
  },
  court: {
    least: [9, 9],
    odds: 3,
    design: () => ({ side, end }) =>
      Math.min(side, end) === 1 && isOdd(side) && isOdd(end) && "pillar",
  },
  hall: {
    least: [7, 7],
    odds: 1.5,
    design: (breadth) => ({ side, end }) => side === end && side === breadth >> 2 && "pillar",
  },
  cistern: {
    least: [7, 7],
    odds: 1,
    design: () => ({ side, end }) => Math.min(side, end) >= 2 && "pool",
  },
};

/** Draws rooms wherever the plan is solid. */
export function addRooms(plan: Floorplan, random: Random): void {
  const { x, y, width, height } = plan.bounds;
  if (Math.min(width, height) < LEAST_SIDE) return;
  const plots = random.shuffle(plotsIn({ x, y, width: width + 1, height: height + 1 }, random));
  const bySize = plots.toSorted((a, b) => a.width * a.height - b.width * b.height);
  const solid = new Set(bySize.slice(0, Math.floor(plots.length / SOLID_EVERY)));
  for (const plot of plots.filter((plot) => !solid.has(plot))) {
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const box = boxIn(plot, attempt, random);
      if (!plan.isSolid(grow(box, 1))) continue;
      if (plan.draw(designRoom(plan, box, random))) break;
    }
  }
}

/** Binary space partitioning. */
function plotsIn(box: Box, random: Random): Box[] {
  const { x, y, width, height } = box, length = Math.max(width, height);
  if (length < random.between(USUAL_PLOT, LARGEST_PLOT)) return [box];
  const cut = LEAST_PLOT + random.below(length - 2 * LEAST_PLOT + 1);
  const halves = width >= height
    ? [{ ...box, width: cut }, { ...box, x: x + cut, width: width - cut }]
    : [{ ...box, height: cut }, { ...box, y: y + cut, height: height - cut }];
  return halves.flatMap((half) => plotsIn(half, random));
}

/** Later attempts are smaller. Sides are odd, so that a room has a middle for its doors. */
function boxIn(plot: Box, attempt: number, random: Random): Box {
  const [across, down] = [plot.width, plot.height].map((room) => {
    const side = room - 1 - random.pick(MARGINS) - random.below(attempt / 3);
    return Math.max(LEAST_SIDE, side > 4 ? side - 1 | 1 : side);
  });
  const width = Math.min(across, 2 * down + 1), height = Math.min(down, 2 * across + 1);
  const x = plot.x + random.below(plot.width - width),
    y = plot.y + random.below(plot.height - height);
  return { x, y, width, height };
}

function designRoom(plan: Floorplan, box: Box, random: Random): CellChange[] {
  const liesAcross = box.width >= box.height;
  const [length, breadth] = liesAcross ? [box.width, box.height] : [box.height, box.width];
  const suited = Object.values(STYLES).filter(({ least }) =>
    breadth >= least[0] && length >= least[1]
  );
  let mark = random.fraction() * suited.reduce((sum, { odds }) => sum + odds, 0);
  const partAt = suited.find(({ odds }) => (mark -= odds) <= 0)!.design(breadth, length, random);
  return cellsIn(box, plan).map((cell) => {
    const at = pointOf(plan, cell), across = at[0] - box.x, down = at[1] - box.y;
    const [x, y] = liesAcross ? [across, down] : [down, across];
    const spot = { x, y, side: Math.min(y, breadth - 1 - y), end: Math.min(x, length - 1 - x) };
    return [at, plan.parts[partAt(spot) || "room"]];
  });
}

/** Fills in the rooms that lie in an area, walls and all, and cuts back those that reach into it. */
export function clearRooms(plan: Floorplan, area: Box): void {
  const { cells, parts: { wall, corridor, door } } = plan;
  const rooms = plan.regionsOf((item) => ![wall, corridor, door].includes(item));
  const withDoors = (part: readonly number[]): number[] => {
    const all = [...part];
    for (const cell of part) eachNeighbour(plan, cell, (it) => cells[it] === door && all.push(it));
    return all;
  };
  for (const room of rooms.bySize().map((room) => [...rooms.cellsOf(room)])) {
    const box = boxOfCells(plan, room);
    if (encloses(area, grow(box, 1))) {
      for (const cell of withDoors(room)) cells[cell] = wall;
      continue;
    }
    // Each inset leaves more of the room, until what is left is wide enough and in the sample.
    for (let inset = 0; inset <= LEAST_SIDE && overlaps(box, area); inset++) {
      const cut = grow(area, -inset);
      const isCut = (cell: number): boolean => stepsFrom(cut, pointOf(plan, cell)) === 0;
      const left = new Set(room.filter((cell) => !isCut(cell)));
      if (left.size === 0 || !isWide(plan, left)) continue;
      if (plan.draw(withDoors(room.filter(isCut)).map((it) => [pointOf(plan, it), wall]))) break;
    }
  }
}

/** Whether each of some cells lies in a square of them that could be a room, or is a door's recess. */
function isWide(plan: Floorplan, cells: ReadonlySet<number>): boolean {
  const squares = [...cells].map((cell) => cellsIn(boxAround(pointOf(plan, cell), 1), plan));
  const wide = new Set(squares.filter((square) => square.every((it) => cells.has(it))).flat());
  const isRecess = (cell: number): boolean =>
    OUTWARD.some((_, side) => plan.at(ahead(pointOf(plan, cell), side)) === plan.parts.door);
  return wide.size > 0 && [...cells].every((cell) => wide.has(cell) || isRecess(cell));
}
