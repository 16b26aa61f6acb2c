import { pointOf } from "../../core/grid.ts";
import type { Lattice } from "./lattice.ts";

const DISTRICT = 8;

export class Repairs {
  readonly #failuresByDistrict = new Map<number, number>();
  #budget: number;

  constructor(readonly lattice: Lattice) {
    this.#budget = 2_000_000 + 200 * lattice.count;
  }

  radiusAt(slot: number): number | undefined {
    const [x, y] = pointOf(this.lattice, slot);
    const district = Math.floor(y / DISTRICT) * this.lattice.width + Math.floor(x / DISTRICT);
    const failures = this.#failuresByDistrict.get(district) ?? 0;
    this.#failuresByDistrict.set(district, failures + 1);
    const radius = 2 + failures;
    this.#budget -= Math.min(4 * radius * radius, this.lattice.count) + 10;
    return this.#budget > 0 ? radius : undefined;
  }
}
