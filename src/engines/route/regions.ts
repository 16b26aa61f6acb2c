import { type Board, lowestBit } from "./board.ts";

/** The parts of a map within which every cell can be reached from every other. */
export interface Regions {
  /** From 0; -1 on a blocked cell. */
  regionByCell: Int32Array;
  /** The region with the most cells, the first of several; -1 if every cell is blocked. */
  largest: number;
}

export function findRegions(board: Board): Regions {
  const { stepsByCell, offsetByDirection } = board;
  const regionByCell = new Int32Array(stepsByCell.length).fill(-1);
  const found = new Int32Array(stepsByCell.length);
  let largest = -1, largestSize = 0;
  for (let first = 0, region = 0; first < regionByCell.length; first++) {
    if (regionByCell[first] !== -1 || !board.isOpen(first)) continue;
    regionByCell[first] = region;
    found[0] = first;
    let size = 1;
    for (let index = 0; index < size; index++) {
      // A diagonal never joins what straight steps do not.
      for (let steps = stepsByCell[found[index]] & 15; steps !== 0; steps &= steps - 1) {
        const next = found[index] + offsetByDirection[lowestBit(steps)];
        if (regionByCell[next] !== -1) continue;
        regionByCell[next] = region;
        found[size++] = next;
      }
    }
    if (size > largestSize) largest = region, largestSize = size;
    region++;
  }
  return { regionByCell, largest };
}
