import type { Box } from "../grid/box.ts";

/** Points tried along a segment, to find where it leaves a shape. */
const PROBES = 12;

/** A straight line that can be cut shorter: what is left runs from share `from` to share `to`. */
export class Segment {
  from = 0;
  to = 1;

  constructor(readonly x: number, readonly y: number, readonly dx: number, readonly dy: number) {}

  get isLeft(): boolean {
    return this.from < this.to;
  }

  xAt(share: number): number {
    return this.x + share * this.dx;
  }

  yAt(share: number): number {
    return this.y + share * this.dy;
  }

  /** Cuts away what lies beyond the line through `x`, `y`, on the side that `out` points to. */
  cut(x: number, y: number, outX: number, outY: number): this {
    const room = (x - this.x) * outX + (y - this.y) * outY;
    const approach = this.dx * outX + this.dy * outY;
    if (approach > 0) this.to = Math.min(this.to, room / approach);
    else if (approach < 0) this.from = Math.max(this.from, room / approach);
    else if (room < 0) this.to = this.from;
    return this;
  }

  /** Keeps the first stretch that lies where `isWithin`. */
  keep(isWithin: (x: number, y: number) => boolean): this {
    if (!this.isLeft) return this;
    const { from, to } = this;
    const shareOf = (probe: number): number => from + (to - from) * probe / PROBES;
    const passes = (probe: number): boolean =>
      isWithin(this.xAt(shareOf(probe)), this.yAt(shareOf(probe)));
    let first = 0;
    while (first < PROBES && !passes(first)) first++;
    let last = first;
    while (last < PROBES && passes(last + 1)) last++;
    this.from = shareOf(first);
    this.to = shareOf(last);
    return this;
  }

  cutTo({ x, y, width, height }: Box): this {
    const right = x + width, bottom = y + height;
    return this.cut(x, y, -1, 0).cut(x, y, 0, -1).cut(right, y, 1, 0).cut(x, bottom, 0, 1);
  }
}
