import type { Board } from "./board.ts";
import { spread } from "./regions.ts";
import type { Search } from "./search.ts";

/** A far-flung cell. Its distance to each cell, as `Search.measure` has it, is `unit * table[cell]`. */
export interface Landmark {
  table: Float64Array | Int32Array;
  unit: number;
}

/** A large map gets fewer landmarks, so that their tables fit in 256 MB. */
const MOST_DISTANCES = 1 << 25;

/** Starting from `first`, each landmark is the cell farthest from all those before it. */
export function placeLandmarks(search: Search, first: number, count: number): Landmark[] {
  const { board } = search, cells = board.width * board.height;
  const prices = board.openTerrains().map((terrain) => board.prices[2 * terrain]);
  const hasOnePrice = !board.diagonal && prices[0] === prices.at(-1);
  const measure = hasOnePrice ? counting(board, prices[0]) : searching(search);
  const nearestByCell = new Float64Array(cells).fill(Infinity);
  const landmarks: Landmark[] = [];
  for (let cell = first; landmarks.length < Math.min(count, MOST_DISTANCES / cells);) {
    const landmark = measure(cell);
    landmarks.push(landmark);
    cell = farthest(landmark.table, nearestByCell) ?? first;
  }
  return landmarks;
}

/** Both ways of measuring give -1 to the cells of other regions. */
function searching(search: Search): (cell: number) => Landmark {
  return (landmark) => {
    const table = search.measure(landmark).slice();
    for (let cell = 0; cell < table.length; cell++) if (table[cell] === Infinity) table[cell] = -1;
    return { table, unit: 1 };
  };
}

/** Counting steps is several times quicker than a search, and takes half the memory. */
function counting(board: Board, unit: number): (cell: number) => Landmark {
  const found = new Int32Array(board.stepsByCell.length);
  return (landmark) => {
    const table = new Int32Array(found.length).fill(-1);
    table[landmark] = 0;
    spread(board, landmark, table, 1, found);
    return { table, unit };
  };
}

function farthest(table: Landmark["table"], nearestByCell: Float64Array): number | undefined {
  let best: number | undefined, bestDistance = 0;
  for (let cell = 0; cell < table.length; cell++) {
    if (table[cell] < nearestByCell[cell]) nearestByCell[cell] = table[cell];
    if (nearestByCell[cell] > bestDistance) best = cell, bestDistance = nearestByCell[cell];
  }
  return best;
}
