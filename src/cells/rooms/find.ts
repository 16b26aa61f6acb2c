// Finding the rooms in any ground, and how far each cell lies from the entrance. A room is open
// ground at least three cells wide. Doors and narrow passages part rooms, and so do a cave's necks.
import type { Ground, Terrain } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { boxOfCells, cellsIn, cellsNear } from "../../grid/box.ts";
import {
  cellsBySide,
  COMPASS,
  type Compass,
  eachNeighbour,
  innerSides,
} from "../../grid/directions.ts";
import { distancesToBorder } from "../../grid/distance.ts";
import { cellsToFrame } from "../../grid/fields.ts";
import { cellAt, type Grid, type Point, pointOf, type Size } from "../../grid/grid.ts";
import { findRegions, floodFill, UNREACHED } from "../../grid/regions.ts";
import { UnionFind } from "../../grid/union-find.ts";
import { nearestOf } from "../lookup.ts";

/** A cell this far from any wall has open ground all round it. */
const CLEAR = 1.4;
/**
 * A cave is a chamber where it is four cells wide, or has this many clear cells between tunnels.
 */
const CHAMBER = 4, LEAST_GALLERY = 3;
/** Two chambers are one unless the neck between them is under this much of the lesser's width. */
const NECK = 0.7;
const LARGEST_PILLAR = 4, LONGEST_CLOSET = 4;

export function isSolid({ look, cost }: Terrain): boolean {
  return look === "wall" || look === "rock" || (cost === null && look !== "water");
}

/** The cells of each room. */
export function findRooms(ground: Ground): number[][] {
  const floor = floorOf(ground), clearance = clearanceOf(floor);
  const roomByCell = new Int32Array(floor.cells.length).fill(-1);
  const middles = middlesOf(ground, clearance);
  middles.forEach((cells, room) => cells.forEach((cell) => roomByCell[cell] = room));
  const rooms = middles.map((middle, room) => {
    const cells = [...middle];
    for (const cell of middle.flatMap((cell) => cellsAround(ground, cell))) {
      if (roomByCell[cell] >= 0) continue;
      roomByCell[cell] = room;
      cells.push(cell);
    }
    return cells;
  });
  return [...rooms, ...closetsOf(floor)]
    .map((cells) => cells.filter((cell) => !isSolid(ground.legend[ground.cells[cell]])));
}

export function cellsAround(size: Size, cell: number): number[] {
  return cellsNear(size, pointOf(size, cell), 1);
}

/** 1 on whatever a room may cover, which includes its pillars and pools but no door. */
function floorOf({ width, height, legend, cells }: Ground): Grid<Uint8Array> {
  const isFloor = legend.map((terrain) => !isSolid(terrain) && terrain.look !== "door");
  const floor = { width, height, cells: Uint8Array.from(cells, (item) => Number(isFloor[item])) };
  const blocks = findRegions(floor, [true, false]);
  for (let block = 0; block < blocks.count; block++) {
    if (blocks.sizeOf(block) > LARGEST_PILLAR) continue;
    const own = [...blocks.cellsOf(block)];
    const standsFree = own.every((cell) => {
      const around = cellsAround(floor, cell);
      return around.length === 9 && around.every((it) => floor.cells[it] || own.includes(it));
    });
    if (standsFree) own.forEach((cell) => floor.cells[cell] = 1);
  }
  return floor;
}

/** How far each cell of the floor lies from a wall or the map's edge; 0 off the floor. */
function clearanceOf(floor: Grid<Uint8Array>): Float32Array {
  return distancesToBorder(floor).map((distance, cell) =>
    floor.cells[cell] * Math.min(distance, 0.5 + cellsToFrame(floor, cell))
  );
}

/** Each room without its outermost cells. */
function middlesOf(ground: Ground, clearance: Float32Array): number[][] {
  const { width, height } = ground;
  const cells = Uint8Array.from(clearance, (distance) => Number(distance >= CLEAR));
  const spaces = findRegions({ width, height, cells }, [false, true]);
  const basins = new UnionFind(cells.length);
  return spaces.bySize().flatMap((space) => {
    const middle = [...spaces.cellsOf(space)];
    return isCave(ground, middle) ? chambersOf(ground, middle, clearance, basins) : [middle];
  });
}

/** Whether more rock than masonry lies round a space. */
function isCave(ground: Ground, middle: readonly number[]): boolean {
  const looks = [...new Set(middle.flatMap((cell) => cellsAround(ground, cell)))]
    .flatMap((cell) => cellsAround(ground, cell))
    .map((cell) => ground.legend[ground.cells[cell]].look);
  const count = (wanted: string): number => looks.filter((look) => look === wanted).length;
  return count("rock") > count("wall");
}

/** A watershed: chambers grow from their widest cells, and merge unless they meet at a neck. */
function chambersOf(
  size: Size,
  middle: readonly number[],
  clearance: Float32Array,
  basins: UnionFind,
): number[][] {
  const widestByRoot = new Map<number, number>();
  const widestOf = (cell: number): number => widestByRoot.get(basins.rootOf(cell))!;
  for (const cell of middle.toSorted((a, b) => clearance[b] - clearance[a] || a - b)) {
    widestByRoot.set(cell, clearance[cell]);
    eachNeighbour(size, cell, (other) => {
      if (!widestByRoot.has(other)) return;
      const widths = [widestOf(cell), widestOf(other)];
      if (clearance[cell] < NECK * Math.min(...widths)) return;
      basins.join(cell, other);
      widestByRoot.set(basins.rootOf(cell), Math.max(...widths));
    });
  }
  const chambers = [...groupBy(middle, (cell) => basins.rootOf(cell)).values()]
    .filter((cells) =>
      cells.some((cell) => {
        const [x, y] = pointOf(size, cell), side = CHAMBER - 2;
        return cellsIn({ x, y, width: side, height: side }, size).every((it) =>
          widestByRoot.has(it)
        );
      })
    );
  return chambers.length === 0 && middle.length >= LEAST_GALLERY ? [[...middle]] : chambers;
}

/** Rooms only two cells wide, which doors shut off. A longer strip is a corridor. */
function closetsOf(floor: Grid): number[][] {
  const spaces = findRegions(floor, [false, true]);
  return spaces.bySize().map((space) => [...spaces.cellsOf(space)]).filter((cells) => {
    const { width, height } = boxOfCells(floor, cells);
    return cells.length === width * height && Math.min(width, height) === 2 &&
      Math.max(width, height) <= LONGEST_CLOSET;
  });
}

/** Whether each cell can be walked on. */
export function openCellsOf({ width, height, legend, cells }: Ground): Grid<Uint8Array> {
  const isOpen = legend.map((terrain) => terrain.cost !== null && !isSolid(terrain));
  return { width, height, cells: Uint8Array.from(cells, (item) => Number(isOpen[item])) };
}

/** The steps from `first` to each open cell. It is negative where there is no way. */
export function stepsFromCell(open: Grid, first: number): Int32Array {
  const steps = Int32Array.from(open.cells, (isOpen) => isOpen ? UNREACHED : -1);
  steps[first] = 0;
  const exits = { ...open, sidesByCell: innerSides(open) };
  floodFill(exits, first, steps, 1, new Int32Array(steps.length));
  return steps;
}

/**
 * The open cell nearest to `entrance`. Without one it is a gap in the map's edge, or else the cell
 * nearest to the top left. It is undefined if nothing is open.
 */
export function findEntrance(open: Grid, entrance?: Point | Compass): number | undefined {
  const isOpen = (cell: number): boolean => open.cells[cell] === 1;
  const gaps = cellsBySide(open).map((side) => side.filter(isOpen));
  const sides = ["north", "east", "south", "west"];
  const wanted = gaps.filter((_, side) => !entrance || String(entrance).includes(sides[side]));
  const cells = wanted.flat().length > 0
    ? wanted.flat()
    : Array.from(open.cells, (_, cell) => cell).filter(isOpen);
  const nearest = nearestOf(open, cells, aimOf(open, entrance ?? "northwest"));
  return nearest && cellAt(open, nearest);
}

function aimOf({ width, height }: Size, entrance: Point | Compass): Point {
  if (Array.isArray(entrance)) return entrance;
  const [across, down] = COMPASS[entrance];
  return [across * (width - 1), down * (height - 1)];
}
