// A finished maze. Its `centres` and `passages` are a million small arrays each at 1000×1000, which
// take longer to make than the maze does, so they are made only if a caller reads them.
import { LIMITS } from "../../core/limits.ts";
import type { Point, Size } from "../../grid/grid.ts";
import type { Rating } from "../difficulty.ts";
import { type Board, centreOf, type GridName, type PlotRun } from "./board.ts";
import { type CellPair, Passages } from "./passages.ts";

/** A maze with all that it takes to draw it. It can be copied and saved like any plain data. */
export interface GridMaze extends Size {
  grid: GridName;
  /** Which plots of the whole grid are the maze's cells. */
  runs: PlotRun[];
  /** For a coarse maze in a smooth outline: its outer wall, and then the wall round each hole. */
  contour?: Point[][];
  centres: Point[];
  /** In the order that they were carved. One between cells that are two apart is a tunnel. */
  passages: CellPair[];
  gates: [number, number];
  /** The side that each gate's cell has open, counted clockwise; `null` for a gate in the middle. */
  gateSides: [number | null, number | null];
  solution: number[];
  stats: Rating & { cells: number; deadEnds: number; loops: number; crossings?: number };
}

type ListItem = CellPair | Point;

/** What a list is made from. */
interface ListSource {
  count: number;
  at(index: number): ListItem;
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
    let list: ListItem[];
    const set = (value: ListItem[]): ListItem[] => {
      delete unread[name];
      return list = value;
    };
    const get = (): ListItem[] => unread[name] ? set(slice(unread[name], 0, Infinity)) : list;
    Object.defineProperty(maze, name, { get, set, enumerable: true });
  }
  showAsPlain(maze);
}

/** Measuring the waste takes as long as making the maze, so it too is done when first read. */
export function deferWaste({ stats }: GridMaze, measure: () => number): void {
  let waste: number | undefined;
  const get = (): number => waste ??= measure(), set = (value: number): number => waste = value;
  Object.defineProperty(stats, "waste", { get, set, enumerable: true });
  showAsPlain(stats);
}

/** Makes `console.log` show the values, in place of "[Getter/Setter]". */
function showAsPlain(fields: object): void {
  Object.defineProperty(fields, Symbol.for("nodejs.util.inspect.custom"), {
    value: () => ({ ...fields }),
  });
}

function slice(source: ListSource, first: number, most: number): ListItem[] {
  const items = new Array<ListItem>(Math.min(most, source.count - first));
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
/** The bytes of the longest item that a list can have. */
const LONGEST_ITEM = `[${LIMITS.side}.999,${LIMITS.side}.999],`.length;

/** What `JSON.stringify` gives, as UTF-8. No unread list is ever held whole, nor is its text. */
export function encodeMaze(maze: GridMaze): Uint8Array {
  const unread: Record<string, ListSource | undefined> = unreadByMaze.get(maze) ?? {};
  const parts = Object.keys(maze).flatMap((name) => {
    const value = unread[name] ?? JSON.stringify(maze[name as keyof GridMaze]);
    return value === undefined ? [] : [",", `${JSON.stringify(name)}:`, value];
  }).with(0, "{").concat("}");
  // The room that is left over is never touched, and so takes no real memory.
  const rooms = parts.map((it) => typeof it === "string" ? 3 * it.length : LONGEST_ITEM * it.count);
  const bytes = new Uint8Array(rooms.reduce((sum, room) => sum + room));
  const encoder = new TextEncoder();
  let length = 0;
  for (const part of parts) {
    for (const text of typeof part === "string" ? [part] : textOf(part)) {
      length += encoder.encodeInto(text, bytes.subarray(length)).written;
    }
  }
  return bytes.subarray(0, length);
}

function* textOf(source: ListSource): Generator<string> {
  yield "[";
  for (let first = 0; first < source.count; first += ITEMS_AT_ONCE) {
    if (first > 0) yield ",";
    yield JSON.stringify(slice(source, first, ITEMS_AT_ONCE)).slice(1, -1);
  }
  yield "]";
}
