import { lowestBit } from "../../core/math.ts";
import { ALL_SIDES, type Board } from "./board.ts";

/** The parts of a map within which every cell can be reached from every other. */
export interface Regions {
  /** From 0; -1 on a blocked cell. */
  regionByCell: Int32Array;
  /** The region with the most cells, the first of several; -1 if every cell is blocked. */
  largest: number;
}

export function findRegions(board: Board): Regions {
  const regionByCell = new Int32Array(board.factsByCell.length).fill(-1);
  const found = new Int32Array(regionByCell.length);
  let largest = -1, largestSize = 0, region = 0;
  for (let first = 0; first < regionByCell.length; first++) {
    if (regionByCell[first] !== -1 || !board.isOpen(first)) continue;
    regionByCell[first] = region;
    const size = spread(board, first, regionByCell, 0, found);
    if (size > largestSize) largest = region, largestSize = size;
    region++;
  }
  return { regionByCell, largest };
}

/**
 * Spreads breadth first, by straight steps, into the cells marked -1. Each takes the mark of the
 * cell before it plus `rise`. They are listed in `found`, and their number is returned.
 */
export function spread(
  { factsByCell, offsetByDirection }: Board,
  first: number,
  markByCell: Int32Array,
  rise: number,
  found: Int32Array,
): number {
  found[0] = first;
  let size = 1;
  for (let index = 0; index < size; index++) {
    const cell = found[index], mark = markByCell[cell] + rise;
    for (let steps = factsByCell[cell] & ALL_SIDES; steps !== 0; steps &= steps - 1) {
      const next = cell + offsetByDirection[lowestBit(steps)];
      if (markByCell[next] !== -1) continue;
      markByCell[next] = mark;
      found[size++] = next;
    }
  }
  return size;
}
