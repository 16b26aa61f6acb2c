// A maze of either kind as a map of wall and floor tiles, for a game. The floor is painted along the
// middles of the passages, and whatever touches it is wall.
import type { Ground, Terrain } from "../art/ground.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import { centreOf, type GridName, middleOfSide } from "../engines/maze/board.ts";
import { sideTowards } from "../engines/maze/graph.ts";
import type { GridMaze } from "../engines/maze/grid-maze.ts";
import { corridorsOf } from "../engines/spaghetti/corridors.ts";
import type { SpaghettiMaze } from "../engines/spaghetti/mod.ts";
import type { MapObjects } from "../formats/tiled/write.ts";
import { cellsBySide, STEPS } from "../grid/directions.ts";
import { cellAt, contains, type Point, pointOf, type Size } from "../grid/grid.ts";
import { distanceBetween } from "../grid/polyline.ts";
import { findRegions } from "../grid/regions.ts";
import { layOut } from "./maze-layout.ts";

const WALL = 0, FLOOR = 1, OUTSIDE = 2;
const LEGEND: Terrain[] = [
  { name: "wall", color: "#3b3630", look: "wall", cost: null },
  { name: "floor", color: "#efe4c8", look: "floor", cost: 1 },
  { name: "outside", color: "#ffffff", opacity: 0, cost: null },
];

/** The tiles to a passage's width, and the radius of its floor in tiles. */
const BRUSH_BY_GRID: Record<GridName, [scale: number, radius: number]> = {
  square: [2, 0],
  hex: [7, 1.5],
  triangle: [7, 1.2],
  circle: [8, 1.5],
};
const SPAGHETTI_SCALE = 5, SPAGHETTI_WALL = 1.6;

export function tileMapOf(maze: GridMaze | SpaghettiMaze): Ground & MapObjects {
  return "grid" in maze ? tilesOfGrid(maze) : tilesOfSpaghetti(maze);
}

function tilesOfGrid(maze: GridMaze): Ground & MapObjects {
  if (maze.stats.crossings) {
    throw new InputError(
      'one layer of tiles cannot hold a passage beneath another. Remove "weave", or use svg, png, ' +
        "pdf or json.",
    );
  }
  const { board, passages, gates } = layOut(maze, false);
  const [scale, radius] = BRUSH_BY_GRID[maze.grid];
  const floor = new FloorPainter(board.lattice.extent, scale);
  const wayBetween = (from: number, to: number): Point[] => [
    centreOf(board, from),
    middleOfSide(board, from, sideTowards(board, from, to)).at,
    centreOf(board, to),
  ];
  passages.forEach((from, to) => floor.paint(wayBetween(from, to), radius));
  gates.forEach(({ at }, index) => floor.paint([at, centreOf(board, maze.gates[index])], radius));
  const steps = maze.solution.slice(1).flatMap((to, index) => wayBetween(maze.solution[index], to));
  return floor.walled([gates[0].at, ...steps, gates[1].at]);
}

function tilesOfSpaghetti(maze: SpaghettiMaze): Ground & MapObjects {
  const floor = new FloorPainter(maze, SPAGHETTI_SCALE), corridors = corridorsOf(maze);
  const { count, parent, radius } = corridors;
  for (let node = 1; node < count; node++) {
    const room = SPAGHETTI_SCALE * Math.min(radius[node], radius[parent[node]]) - SPAGHETTI_WALL;
    floor.paint([corridors.pointOf(parent[node]), corridors.pointOf(node)], room);
  }
  floor.paint(maze.solution, 1);
  return floor.walled(maze.solution);
}

class FloorPainter implements Size {
  readonly width: number;
  readonly height: number;
  readonly #cells: number[];

  constructor(extent: Size, readonly scale: number) {
    this.width = Math.ceil(extent.width * scale) + 1;
    this.height = Math.ceil(extent.height * scale) + 1;
    if (this.width * this.height > LIMITS.cells) {
      throw new InputError(
        `this maze would take ${this.width}×${this.height} tiles, and the limit is ` +
          `${formatNumber(LIMITS.cells)}. Make it smaller.`,
      );
    }
    this.#cells = new Array<number>(this.width * this.height).fill(OUTSIDE);
  }

  paint(line: readonly Point[], radius: number): void {
    const reach = Math.max(0, Math.floor(radius));
    for (const [x, y] of this.#tilesAlong(line)) {
      for (let dy = -reach; dy <= reach; dy++) {
        for (let dx = -reach; dx <= reach; dx++) {
          const tile: Point = [x + dx, y + dy];
          if (dx * dx + dy * dy > radius * radius || !contains(this, tile)) continue;
          this.#cells[cellAt(this, tile)] = FLOOR;
        }
      }
    }
  }

  /** The map, with wall round all the floor but the two ends of the solution. */
  walled(solution: readonly Point[]): Ground & MapObjects {
    const { width, height } = this, cells = this.#cells;
    const steps = this.#tilesAlong(solution).filter((tile) => contains(this, tile));
    const ends = [steps[0], steps.at(-1)!];
    for (let ring = 0; ring < Math.ceil(this.scale / 3); ring++) {
      const inner = cells.slice();
      inner.forEach((item, cell) => {
        const [x, y] = pointOf(this, cell);
        const isWalled = item === OUTSIDE && STEPS.some(([dx, dy]) => {
          const beside: Point = [x + dx, y + dy];
          if (!contains(this, beside) || inner[cellAt(this, beside)] === OUTSIDE) return false;
          return ends.every((end) => distanceBetween(end, beside) > this.scale / 3);
        });
        if (isWalled) cells[cell] = WALL;
      });
    }
    const outside = findRegions({ width, height, cells }, [false, false, true]).regionByCell;
    const open = new Set(cellsBySide(this).flat().map((cell) => outside[cell]));
    outside.forEach((region, cell) => {
      if (region >= 0 && !open.has(region)) cells[cell] = WALL;
    });
    const places = ["Entrance", "Exit"].map((name, index) => (
      { name, kind: name.toLowerCase(), at: ends[index] }
    ));
    const routes = [{ name: "Solution", cost: steps.length - 1, steps }];
    return { width, height, cells, legend: LEGEND, places, routes };
  }

  /** The tiles that a line passes, each sharing a side with the last. */
  #tilesAlong(line: readonly Point[]): Point[] {
    const ends = line.map((point) => point.map((at) => Math.round(at * this.scale)) as Point);
    const tiles = [ends[0]];
    for (const [toX, toY] of ends) {
      const [fromX, fromY] = tiles.at(-1)!, dx = Math.abs(toX - fromX), dy = Math.abs(toY - fromY);
      for (let across = 0, down = 0; across < dx || down < dy;) {
        if ((2 * across + 1) * dy < (2 * down + 1) * dx) across++;
        else down++;
        tiles.push([
          fromX + across * Math.sign(toX - fromX),
          fromY + down * Math.sign(toY - fromY),
        ]);
      }
    }
    return tiles;
  }
}
