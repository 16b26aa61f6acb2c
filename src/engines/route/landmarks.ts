import type { Board } from "./board.ts";
import { spread } from "./regions.ts";
import type { Search } from "./search.ts";

export type Table = Float64Array | Float32Array | Int16Array;

/** Far-flung cells. The distance from one, as `Search.measure` has it, is `unit * table[cell]`. */
export interface Landmarks {
  tables: readonly Table[];
  unit: number;
}

export const NO_LANDMARKS: Landmarks = { tables: [], unit: 1 };

/** A large map gets fewer landmarks, so that their tables fit in 256 MB. */
const MOST_DISTANCES = 1 << 25;
/** One cell in this many may become a landmark. Weighing them all finds none much better. */
const CANDIDATE_GAP = 13;

/** Starting from `first`, each landmark is the cell farthest from all those before it. */
export function placeLandmarks(search: Search, first: number, count: number): Landmarks {
  const { board } = search, cells = board.width * board.height;
  const prices = board.openTerrains().map((terrain) => board.prices[2 * terrain]);
  const hasOnePrice = !board.diagonal && prices[0] === prices.at(-1);
  const measure = hasOnePrice ? counting(board) : searching(search);
  const nearestByCandidate = new Float64Array(Math.ceil(cells / CANDIDATE_GAP)).fill(Infinity);
  const tables: Table[] = [];
  for (let cell = first; tables.length < Math.min(count, MOST_DISTANCES / cells);) {
    const table = measure(cell);
    tables.push(table);
    cell = farthest(table, nearestByCandidate) ?? first;
  }
  return { tables, unit: hasOnePrice ? prices[0] : 1 };
}

/** Both ways of measuring give -1 to the cells of other regions. */
function searching(search: Search): (cell: number) => Table {
  return (landmark) => {
    search.measure(landmark);
    const table = search.priceByCell.slice();
    for (let cell = 0; cell < table.length; cell++) table[cell] = Math.max(-table[cell], -1);
    return table;
  };
}

/** Counting steps is several times quicker than a search, and its tables are mostly far smaller. */
function counting(board: Board): (cell: number) => Table {
  const found = new Int32Array(board.factsByCell.length), stepsByCell = found.slice();
  return (landmark) => {
    stepsByCell.fill(-1)[landmark] = 0;
    const last = found[spread(board, landmark, stepsByCell, 1, found) - 1];
    const isShort = stepsByCell[last] < 1 << 15;
    return new (isShort ? Int16Array : Float64Array)(stepsByCell);
  };
}

function farthest(table: Table, nearestByCandidate: Float64Array): number | undefined {
  let best: number | undefined, bestDistance = 0;
  for (let cell = 0, candidate = 0; cell < table.length; cell += CANDIDATE_GAP, candidate++) {
    const distance = Math.min(nearestByCandidate[candidate], table[cell]);
    nearestByCandidate[candidate] = distance;
    if (distance > bestDistance) best = cell, bestDistance = distance;
  }
  return best;
}
