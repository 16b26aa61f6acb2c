// The circle grid.
import { cosOfTurns, roundTo, sinOfTurns } from "../../core/math.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { emptyGraph } from "./graph.ts";
import type { MazeLattice } from "./lattice.ts";

/** The hub has this many sides, and no other cell has more. */
const SIDES = 6;
/** A ring's cells are halved as soon as the halves would be this wide. */
const NARROWEST = 0.75;

/**
 * A round hub in rings one unit deep. Ring `r` lies between the radii `r` and `r + 1`, and cells
 * are numbered outwards and clockwise. A cell's sides are its two outer ones (the second has no
 * length unless the next ring is halved), the clockwise one, the inner one and the anticlockwise
 * one. A corner takes the number of the cell whose inner side starts there.
 */
export class RingLattice implements MazeLattice {
  readonly cells: number;
  readonly sides = SIDES;
  readonly corners: number;
  readonly cornerSides = 4;
  readonly narrowest = NARROWEST;
  readonly extent: Size;
  readonly steps: Int16Array;
  readonly firstStepByCell: Int32Array;
  /** These two run on to one more ring than there is, which numbers the corners on the rim. */
  readonly #countByRing = [1, SIDES];
  readonly #firstByRing = [0, 1];
  readonly #ringByCorner: Uint16Array;
  readonly #radius: number;

  /** The circle is as wide as the shorter side of `size`. */
  constructor(readonly size: Size) {
    const radius = this.#radius = Math.min(size.width, size.height) >> 1;
    const counts = this.#countByRing, firsts = this.#firstByRing;
    for (let ring = 2; ring <= radius; ring++) {
      const isHalved = ring < radius && Math.PI * ring / counts[ring - 1] >= NARROWEST;
      firsts.push(firsts[ring - 1] + counts[ring - 1]);
      counts.push(counts[ring - 1] * (isHalved ? 2 : 1));
    }
    this.cells = firsts[radius];
    this.corners = firsts[radius] + counts[radius];
    this.extent = { width: 2 * radius, height: 2 * radius };
    this.#ringByCorner = new Uint16Array(this.corners);
    firsts.forEach((first, ring) => this.#ringByCorner.fill(ring, first, first + counts[ring]));
    ({ steps: this.steps, firstStepByCell: this.firstStepByCell } = emptyGraph(this.cells, SIDES));
    for (let cell = 1; cell < this.cells; cell++) this.#link(cell);
  }

  centreOf(cell: number): Point {
    const ring = this.#ringByCorner[cell];
    const [x, y] = this.#pointAt(ring, cell + 0.5, ring === 0 ? 0 : ring + 0.5);
    return [roundTo(x, 1000), roundTo(y, 1000)];
  }

  placeOf([x, y]: Point): Point {
    const { width, height } = this.size;
    return [x + 0.5 - width / 2 + this.#radius, y + 0.5 - height / 2 + this.#radius];
  }

  cornerOf(cell: number, side: number): number {
    const ring = this.#ringByCorner[cell], place = cell - this.#firstByRing[ring];
    if (ring === 0) return this.#at(1, side);
    if (side === 3 || side === 4) return this.#at(ring, side === 3 ? place + 1 : place);
    const split = this.#countByRing[ring + 1] / this.#countByRing[ring];
    return this.#at(ring + 1, place * split + (side === 1 ? 1 : side === 2 ? split : 0));
  }

  pointOf(corner: number): Point {
    const ring = this.#ringByCorner[corner];
    return this.#pointAt(ring, corner, ring);
  }

  radiusOf(corner: number): number {
    return this.#ringByCorner[corner];
  }

  #at(ring: number, place: number): number {
    return this.#firstByRing[ring] + place % this.#countByRing[ring];
  }

  #link(cell: number): void {
    const ring = this.#ringByCorner[cell], place = cell - this.#firstByRing[ring];
    const count = this.#countByRing[ring], split = count / this.#countByRing[ring - 1];
    const inner = this.#at(ring - 1, Math.floor(place / split));
    this.steps[cell * SIDES + 2] = this.#at(ring, place + 1) - cell;
    this.steps[cell * SIDES + 3] = inner - cell;
    this.steps[cell * SIDES + 4] = this.#at(ring, place + count - 1) - cell;
    this.steps[inner * SIDES + place % split] = cell - inner;
  }

  /** The whole grid is turned by half a rim cell, so that one lies due north and one due south. */
  #pointAt(ring: number, number: number, radius: number): Point {
    const turns = (number - this.#firstByRing[ring]) / this.#countByRing[ring] -
      0.5 / this.#countByRing[this.#radius];
    return [this.#radius + radius * sinOfTurns(turns), this.#radius - radius * cosOfTurns(turns)];
  }
}
