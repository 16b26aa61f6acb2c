import type { Ground, Terrain } from "../../art/ground.ts";
import { cellAt, type Point } from "../../grid/grid.ts";
import { Router } from "../../engines/route/mod.ts";

/** A ground as one kind of traveller finds it. */
export class Land {
  #router: Router | undefined;

  constructor(readonly ground: Ground, readonly diagonal: boolean) {}

  get router(): Router {
    return this.#router ??= new Router(this.ground, { diagonal: this.diagonal });
  }

  terrainAt(point: Point): Terrain {
    return this.ground.legend[this.ground.cells[cellAt(this.ground, point)]];
  }

  isOpen(cell: number): boolean {
    return this.ground.legend[this.ground.cells[cell]].cost !== null;
  }

  isInLargestRegion(cell: number): boolean {
    const { regionByCell, largest } = this.router.regions();
    return largest !== -1 && regionByCell[cell] === largest;
  }

  /** The first cell with the lowest score; undefined if all score Infinity. */
  bestCell(score: (cell: number, x: number, y: number) => number): Point | undefined {
    const { width, height } = this.ground;
    let best: Point | undefined, bestScore = Infinity;
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        const value = score(cell, x, y);
        if (value < bestScore) best = [x, y], bestScore = value;
      }
    }
    return best;
  }

  nearest([toX, toY]: Point, suits: (cell: number) => boolean): Point | undefined {
    return this.bestCell((cell, x, y) =>
      suits(cell) ? (x - toX) * (x - toX) + (y - toY) * (y - toY) : Infinity
    );
  }
}

/** A cost without the dust that adding decimals leaves: 0.3, and not 0.30000000000000004. */
export function tidy(cost: number): number {
  return Number(cost.toPrecision(14));
}
