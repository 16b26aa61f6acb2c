import type { Point } from "../../../grid/grid.ts";
import { turn } from "../../../grid/polyline.ts";
import { arcRadius, type Lattice } from "../../../engines/maze/lattice.ts";
import { PathBuilder } from "../../../art/path.ts";

/** Draws along a grid's sides from corner to corner, and merges those on one line or one circle. */
export class Pen {
  readonly #path = new PathBuilder();
  #corner = 0;
  /** The stretch that is not yet written; its radius is 0 if it is straight. */
  #from: Point = [0, 0];
  #to: Point = this.#from;
  #radius = 0;

  constructor(private readonly lattice: Lattice) {}

  moveTo(corner: number): void {
    this.#flush();
    this.#corner = corner;
    this.#from = this.#to = this.lattice.pointOf(corner);
    this.#path.moveTo(this.#to[0], this.#to[1]);
  }

  lineTo(corner: number): void {
    const point = this.lattice.pointOf(corner);
    const radius = arcRadius(this.lattice, this.#corner, corner);
    if (radius !== this.#radius || !this.#canReach(point)) this.#flush();
    this.#corner = corner;
    this.#to = point;
    this.#radius = radius;
  }

  close(): void {
    this.#flush();
    this.#path.close();
  }

  toString(): string {
    this.#flush();
    return this.#path.toString();
  }

  #canReach(point: Point): boolean {
    if (this.#radius === 0) return Math.abs(turn(this.#from, this.#to, point)) < 1e-6;
    // Past a quarter turn, rounding an arc's ends would visibly move its middle.
    const dx = point[0] - this.#from[0], dy = point[1] - this.#from[1];
    return dx * dx + dy * dy < 2.01 * this.#radius * this.#radius;
  }

  #flush(): void {
    const from = this.#from, to = this.#to, middle = this.lattice.extent.width / 2;
    if (from === to) return;
    if (this.#radius === 0) this.#path.lineTo(to[0], to[1]);
    else this.#path.arcTo(this.#radius, turn([middle, middle], from, to) > 0, to[0], to[1]);
    this.#from = to;
  }
}
