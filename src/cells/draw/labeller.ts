import { cellAt, type Point } from "../../grid/grid.ts";
import { type Box, encloses, overlaps } from "../../grid/box.ts";
import type { Label } from "../../draw/scene.ts";
import { labelBox } from "../../draw/text.ts";
import type { MapCanvas } from "./canvas.ts";

/** Sets labels one by one, so that none leaves the map or touches another or a reserved box. */
export class Labeller {
  readonly labels: Label[] = [];
  /** Every label's box, and whatever was reserved. */
  readonly boxes: Box[] = [];
  readonly #trodden = new Set<number>();

  /** Labels keep off the `trodden` cells where they can. */
  constructor(readonly canvas: MapCanvas, trodden: readonly Point[]) {
    for (const point of trodden) this.#trodden.add(cellAt(canvas.map, point));
  }

  reserve(box: Box): void {
    this.boxes.push(box);
  }

  isFree(box: Box): boolean {
    return this.#hiddenBy(box) < 1;
  }

  /** Sets the choice that hides least, or the earlier of two; false if none fits. */
  set(choices: readonly Label[]): boolean {
    let best: Label | undefined, leastHidden = Infinity;
    for (const choice of choices) {
      const hidden = this.#hiddenBy(labelBox(choice));
      if (hidden < leastHidden) [best, leastHidden] = [choice, hidden];
      if (hidden === 0) break;
    }
    if (!best) return false;
    this.labels.push(best);
    this.reserve(labelBox(best));
    return true;
  }

  /** About a count of steps on routes; Infinity where the box may not go at all. */
  #hiddenBy(box: Box): number {
    if (!encloses(this.canvas.frame, box)) return Infinity;
    if (this.boxes.some((other) => overlaps(other, box))) return Infinity;
    const isAtSea = this.canvas.lookAt(box.x + box.width / 2, box.y + box.height / 2) === "water";
    const landmark = 0.15 / Math.max(1, this.canvas.unit * this.canvas.unit);
    let count = 0;
    for (let y = Math.floor(box.y); y < box.y + box.height; y++) {
      for (let x = Math.floor(box.x); x < box.x + box.width; x++) {
        if (this.#trodden.has(y * this.canvas.map.width + x)) count++;
        const look = this.canvas.lookAt(x, y);
        // A name that lies across a shore or a range hides what a reader steers by.
        if (look === "mountain" || (look === "water") !== isAtSea) count += landmark;
      }
    }
    return count;
  }
}
