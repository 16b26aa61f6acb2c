import { PathBuilder } from "../../art/path.ts";
import { centreOf } from "../../engines/maze/board.ts";
import { neighbourOf } from "../../engines/maze/graph.ts";
import type { GridMaze } from "../../engines/maze/grid-maze.ts";
import { linksOf } from "../../engines/maze/passages.ts";
import { type Corridors, corridorsOf } from "../../engines/spaghetti/corridors.ts";
import { isPictureMaze } from "../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../engines/spaghetti/mod.ts";
import { WIDEST_WALL } from "../../engines/spaghetti/widths.ts";
import type { Point } from "../../grid/grid.ts";
import { between } from "../../grid/polyline.ts";
import { layOut, solutionPath } from "../../puzzles/maze-layout.ts";

/**
 * A maze of either kind as waypoints down the middle of its passages, about one unit apart. A player
 * moves only from one to the next, which is why walls cannot be crossed, nor scraped against.
 */
export interface Waypoints {
  entrance: number;
  exit: number;
  /** The waypoints from the entrance to the exit. */
  solution: readonly number[];
  pointOf(waypoint: number): Point;
  waysFrom(waypoint: number): number[];
  /** SVG path data from the entrance's gate through these waypoints, and out if they reach the exit. */
  pathOf(trail: readonly number[]): string;
  replay: Replay;
}

/** Brush strokes that uncover the picture in the order that the maze was made. */
export interface Replay {
  strokes: number;
  /** The brush is this much wider than a wall. */
  spread: number;
  cap: CanvasLineCap;
  trace(path: CanvasPath, stroke: number): void;
}

/** The waypoints are the cells, and the growth is the carving of the passages. */
export function gridWaypoints(maze: GridMaze): Waypoints {
  const { gates: [entrance, exit], solution } = maze;
  const { board, passages, gates } = layOut(maze), open = linksOf(board, passages);
  return {
    entrance,
    exit,
    solution,
    pointOf: (cell) => centreOf(board, cell),
    waysFrom: (cell) =>
      Array.from({ length: open.degreeByCell[cell] }, (_, way) => neighbourOf(open, cell, way)),
    pathOf: (trail) => {
      const last = trail.at(-1)!, end = last === exit ? gates[1] : { at: centreOf(board, last) };
      return solutionPath(board, trail, [gates[0], end]);
    },
    replay: {
      strokes: passages.count,
      spread: maze.grid === "triangle" ? 0.7 : 1.05,
      cap: maze.grid === "square" ? "square" : "round",
      trace: (path, stroke) => {
        path.moveTo(...centreOf(board, passages.from[stroke]));
        path.lineTo(...centreOf(board, passages.to[stroke]));
      },
    },
  };
}

/** A way that leads on for less than this only runs into a nook in the wall. */
const SHORTEST_WAY = 0.7;
const STRIDE = 0.8;

/** The waypoints are some of the corridors' nodes, and the growth is that of the walls. */
export function spaghettiWaypoints(maze: SpaghettiMaze): Waypoints {
  const corridors = corridorsOf(maze), { exit } = corridors, [wayIn, wayOut] = maze.gates;
  const wayThrough = corridors.wayThrough(), ways = thinOut(corridors, wayThrough);
  // The exit's node may all but coincide with the waypoint before it, so the gate stands for it.
  const pointOf = (node: number): Point => node === exit ? wayOut : corridors.pointOf(node);
  return {
    entrance: 0,
    exit,
    solution: wayThrough.filter((node) => ways.has(node)),
    pointOf,
    waysFrom: (node) => ways.get(node)!,
    pathOf: (trail) => smoothPath([wayIn, ...trail.map(pointOf)]),
    replay: {
      strokes: maze.walls.length,
      spread: isPictureMaze(maze) ? WIDEST_WALL : 0.1,
      cap: "round",
      trace: (path, stroke) => {
        const [x0, y0, x1, y1, x2, y2, x3, y3] = maze.walls[stroke].curve;
        path.moveTo(x0, y0);
        path.bezierCurveTo(x1, y1, x2, y2, x3, y3);
      },
    },
  };
}

/** Keeps a node every stride and at each fork, so that each way has a direction for a key to choose. */
function thinOut(corridors: Corridors, wayThrough: number[]): Map<number, number[]> {
  const { count, parent, distance, exit } = corridors;
  const furthest = distance.slice(), waysOn = new Uint8Array(count);
  for (const node of wayThrough) furthest[node] = Infinity;
  const leadsOn = (node: number): boolean => furthest[node] - distance[node] >= SHORTEST_WAY;
  for (let node = count - 1; node > 0; node--) {
    furthest[parent[node]] = Math.max(furthest[parent[node]], furthest[node]);
    if (leadsOn(node)) waysOn[parent[node]]++;
  }

  const ways = new Map<number, number[]>([[0, []]]);
  /** The waypoint at or before each node. */
  const waypointByNode = new Int32Array(count);
  for (let node = 1; node < count; node++) {
    const before = waypointByNode[node] = waypointByNode[parent[node]];
    const gap = waysOn[node] === 1 ? STRIDE : STRIDE / 2;
    if (node !== exit && (!leadsOn(node) || distance[node] - distance[before] < gap)) continue;
    waypointByNode[node] = node;
    ways.set(node, [before]).get(before)!.push(node);
  }
  return ways;
}

/** Rounds each corner from the middle of one step to the middle of the next. */
function smoothPath(points: Point[]): string {
  const path = new PathBuilder().moveTo(...points[0]);
  for (let index = 1; index < points.length - 1; index++) {
    path.quadTo(...points[index], ...between(points[index], points[index + 1], 0.5));
  }
  return path.lineTo(...points[points.length - 1]).toString();
}
