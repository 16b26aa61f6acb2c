// The algorithms that need the rows and columns of a square grid.
import type { Size } from "../../grid/grid.ts";
import type { Random } from "../../core/random.ts";
import type { Passages } from "./passages.ts";

/** Each cell opens to the north or to the east. */
export function binaryTree({ width, height }: Size, random: Random, passages: Passages): void {
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0; column < width; column++, cell++) {
      const canGoEast = column < width - 1;
      if (row > 0 && (!canGoEast || random.bits() < 0)) passages.add(cell, cell - width);
      else if (canGoEast) passages.add(cell, cell + 1);
    }
  }
}

/** Each row is cut into runs, and each run opens to the north once. */
export function sidewinder({ width, height }: Size, random: Random, passages: Passages): void {
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0, runStart = cell; column < width; column++, cell++) {
      if (column < width - 1 && (row === 0 || random.bits() < 0)) passages.add(cell, cell + 1);
      else if (row > 0) {
        const chosen = runStart + random.below(cell + 1 - runStart);
        passages.add(chosen, chosen - width);
        runStart = cell + 1;
      }
    }
  }
}

/**
 * Works down the rows, knowing only which cells of the present row are joined. Passages cannot
 * cross, so each piece is a ring of columns in order, and a column shares a piece with the one to
 * its right exactly when that one comes next in its ring.
 */
export function eller({ width, height }: Size, random: Random, passages: Passages): void {
  const next = Int32Array.from({ length: width }, (_, column) => column), previous = next.slice();
  const link = (left: number, right: number): void => {
    next[left] = right;
    previous[right] = left;
  };
  for (let row = 0, cell = 0; row < height; row++) {
    const isLast = row === height - 1;
    for (let column = 0; column < width; column++, cell++) {
      const coins = random.bits(), right = column + 1;
      if (right < width && next[column] !== right && (isLast || coins & 1)) {
        link(previous[right], next[column]);
        link(column, right);
        passages.add(cell, cell + 1);
      }
      if (isLast) continue;
      // The last cell of a piece must go down. Above any other, a new piece may start instead.
      if (next[column] === column || coins & 2) passages.add(cell, cell + width);
      else {
        link(previous[column], next[column]);
        link(column, column);
      }
    }
  }
}

/** Cuts the room in two across its longer side, leaves one door, and does the same to each half. */
export function recursiveDivision(size: Size, random: Random, passages: Passages): void {
  const { width } = size;
  /** Three numbers for each room still to divide: its top left cell, its columns and its rows. */
  const rooms = [0, size.width, size.height];
  while (rooms.length > 0) {
    const rows = rooms.pop()!, columns = rooms.pop()!, first = rooms.pop()!;
    if (rows === 1 && columns === 1) continue;
    if (columns > rows || (columns === rows && random.bits() < 0)) {
      const left = 1 + random.below(columns - 1);
      const door = first + random.below(rows) * width + left;
      passages.add(door - 1, door);
      rooms.push(first + left, columns - left, rows, first, left, rows);
    } else {
      const upper = 1 + random.below(rows - 1);
      const door = first + upper * width + random.below(columns);
      passages.add(door - width, door);
      rooms.push(first + upper * width, columns, rows - upper, first, columns, upper);
    }
  }
}
