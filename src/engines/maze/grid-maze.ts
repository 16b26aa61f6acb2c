// A finished maze. Its `centres` and `passages` are a million small arrays each at 1000×1000, which
// take longer to make than the maze does, so they are made only if a caller reads them.
import type { Point, Size } from "../../grid/grid.ts";
import type { Rating } from "../difficulty.ts";
import { type Board, centreOf, type GridName, type PlotRun } from "./board.ts";
import { type Pair, Passages } from "./passages.ts";

/** A maze with all that it takes to draw it. It can be copied and saved like any plain data. */
export interface GridMaze extends Size {
  grid: GridName;
  /** Which plots of the whole grid are the maze's cells. */
  runs: PlotRun[];
  centres: Point[];
  /** In the order that they were carved. */
  passages: Pair[];
  gates: [number, number];
  /** The side that each gate's cell has open, counted clockwise; `null` for a gate in the middle. */
  gateSides: [number | null, number | null];
  solution: number[];
  stats: Rating & { cells: number; deadEnds: number; loops: number };
}

/** What a list is made from. */
interface ListSource {
  count: number;
  at(index: number): Pair;
}

/** The lists that nobody has read or replaced. One that has been read may have been edited. */
type Unread = { centres?: ListSource; passages?: Passages };

const unreadByMaze = new WeakMap<GridMaze, Unread>();

/** Gives `maze` its two lists, as fields that are filled in when they are first read. */
export function deferLists(maze: GridMaze, board: Board, passages: Passages): void {
  const centres = { count: board.cells, at: (cell: number): Point => centreOf(board, cell) };
  const unread: Unread = { centres, passages };
  unreadByMaze.set(maze, unread);
  for (const name of ["centres", "passages"] as const) {
    let list: Pair[];
    const set = (value: Pair[]): Pair[] => {
      delete unread[name];
      return list = value;
    };
    const get = (): Pair[] => unread[name] ? set(slice(unread[name], 0, Infinity)) : list;
    Object.defineProperty(maze, name, { get, set, enumerable: true });
  }
  // Or `console.log` would show "[Getter/Setter]".
  Object.defineProperty(maze, Symbol.for("nodejs.util.inspect.custom"), {
    value: () => ({ ...maze }),
  });
}

function slice(source: ListSource, first: number, most: number): Pair[] {
  const items = new Array<Pair>(Math.min(most, source.count - first));
  for (let index = 0; index < items.length; index++) items[index] = source.at(first + index);
  return items;
}

/** The passages of any maze: one just made, a copy, or a parsed `map.json`. */
export function passagesOf(maze: GridMaze, cells: number): Passages {
  const unread = unreadByMaze.get(maze)?.passages;
  if (unread !== undefined) return unread;
  const passages = new Passages(cells);
  passages.reserve(maze.passages.length);
  for (const [from, to] of maze.passages) passages.add(from, to);
  return passages;
}

const ITEMS_AT_ONCE = 4096;

/** The same text as `JSON.stringify` gives, without holding a whole list at any time. */
export function mazeToJson(maze: GridMaze): string {
  const unread: Record<string, ListSource | undefined> = unreadByMaze.get(maze) ?? {};
  const parts: string[] = [];
  for (const name of Object.keys(maze)) {
    const source = unread[name];
    const start = source ? "[" : JSON.stringify(maze[name as keyof GridMaze]);
    if (start === undefined) continue;
    parts.push(parts.length === 0 ? "{" : ",", JSON.stringify(name), ":", start);
    if (source === undefined) continue;
    for (let first = 0; first < source.count; first += ITEMS_AT_ONCE) {
      if (first > 0) parts.push(",");
      parts.push(JSON.stringify(slice(source, first, ITEMS_AT_ONCE)).slice(1, -1));
    }
    parts.push("]");
  }
  return [...parts, "}"].join("");
}
