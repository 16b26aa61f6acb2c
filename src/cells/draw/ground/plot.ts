import type { Point } from "../../../grid/grid.ts";
import type { Box } from "../../../grid/box.ts";
import type { MapCanvas } from "../canvas.ts";

/** A box, with positions given along the way through it and across that, each from 0 to 1. */
export class Plot {
  constructor(readonly box: Box, readonly runsEast: boolean) {}

  get length(): number {
    return this.runsEast ? this.box.width : this.box.height;
  }

  get breadth(): number {
    return this.runsEast ? this.box.height : this.box.width;
  }

  /** `shares` holds along, across, along, across… */
  points(...shares: number[]): Point[] {
    const { x, y, width, height } = this.box;
    const first = this.runsEast ? 0 : 1;
    return Array.from(
      { length: shares.length / 2 },
      (_, at) => [x + width * shares[2 * at + first], y + height * shares[2 * at + 1 - first]],
    );
  }
}

/** Covers a terrain's cells with boxes, each as large as it can be. */
export function boxesOf({ map }: MapCanvas, item: number): Box[] {
  const isFree = Uint8Array.from(map.cells, (other) => other === item ? 1 : 0);
  const boxes: Box[] = [];
  for (let cell = isFree.indexOf(1); cell >= 0; cell = isFree.indexOf(1, cell)) {
    const x = cell % map.width, y = Math.floor(cell / map.width);
    const rowAt = (down: number, width: number): Uint8Array =>
      isFree.subarray(cell + down * map.width, cell + down * map.width + width);
    let width = 1, height = 1;
    while (x + width < map.width && isFree[cell + width]) width++;
    while (y + height < map.height && !rowAt(height, width).includes(0)) height++;
    for (let down = 0; down < height; down++) rowAt(down, width).fill(0);
    boxes.push({ x, y, width, height });
  }
  return boxes;
}
