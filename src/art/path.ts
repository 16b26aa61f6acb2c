// Paths, which scenes and tile art are made of, and the builder that writes their data.
import type { Box } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";

/** An outline, filled, stroked or both. Colours are `#rrggbb`; ends and joins are round. */
export interface Path {
  type: "path";
  /** SVG path data. */
  d: string;
  fill?: string;
  fillRule?: "nonzero" | "evenodd";
  stroke?: string;
  strokeWidth?: number;
  /** For square corners and ends in place of round ones. */
  sharp?: boolean;
  dash?: readonly number[];
  opacity?: number;
  /** No smoothing at the edges: squares of colour meet without a seam, and a wash is quicker. */
  crisp?: boolean;
  /** For a virtual tabletop: the path's lines stop sight, or each is a door from jamb to jamb. */
  barrier?: "wall" | "door";
}

export type Paint = Omit<Path, "type" | "d">;

const [SPACE, MINUS, DOT, ZERO] = [32, 45, 46, 48];
const [A, C, H, L, M, Q, T, V, Z] = [97, 99, 104, 108, 109, 113, 116, 118, 122];
const decoder = new TextDecoder();
/** More bytes than any one command takes. */
const LONGEST_COMMAND = 128;
/** How far along the tangent the handles of a cubic lie when it stands for a quarter circle. */
const QUARTER_CIRCLE_HANDLE = 0.5523;

/**
 * Writes the shortest plain SVG path data: relative commands, and no character that a reader can
 * do without. It takes absolute positions and rounds those, so that errors never add up.
 */
export class PathBuilder {
  #bytes = new Uint8Array(2 * LONGEST_COMMAND);
  #length = 0;
  /** The command that bare numbers would repeat. */
  #command = 0;
  #last: "command" | "whole" | "fraction" = "command";
  // These positions are whole numbers of parts.
  #x = 0;
  #y = 0;
  #startX = 0;
  #startY = 0;
  /** From the last quadratic's control point to its end. */
  #headingX = 0;
  #headingY = 0;

  /** Positions are rounded to `1 / parts`, a power of ten. */
  constructor(readonly parts: number = 100) {}

  moveTo(x: number, y: number): this {
    this.#begin(M);
    this.#advance(x, y);
    this.#startX = this.#x;
    this.#startY = this.#y;
    this.#command = L;
    return this;
  }

  lineTo(x: number, y: number): this {
    const dx = this.#round(x) - this.#x, dy = this.#round(y) - this.#y;
    this.#begin(dy === 0 ? H : dx === 0 ? V : L);
    if (dx !== 0 || dy === 0) this.#write(dx);
    if (dy !== 0) this.#write(dy);
    this.#x += dx;
    this.#y += dy;
    return this;
  }

  quadTo(controlX: number, controlY: number, x: number, y: number): this {
    const cx = this.#round(controlX), cy = this.#round(controlY);
    const continues = (this.#command === Q || this.#command === T) &&
      cx - this.#x === this.#headingX && cy - this.#y === this.#headingY;
    this.#begin(continues ? T : Q);
    if (!continues) this.#offset(controlX, controlY);
    this.#advance(x, y);
    this.#headingX = this.#x - cx;
    this.#headingY = this.#y - cy;
    return this;
  }

  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    this.#begin(C);
    this.#offset(x1, y1);
    this.#offset(x2, y2);
    this.#advance(x, y);
    return this;
  }

  /** The shorter arc of a circle. */
  arcTo(radius: number, clockwise: boolean, x: number, y: number): this {
    const size = this.#round(radius);
    this.#begin(A);
    for (const count of [size, size, 0, 0, clockwise ? this.parts : 0]) this.#write(count);
    this.#advance(x, y);
    return this;
  }

  close(): this {
    this.#begin(Z);
    this.#x = this.#startX;
    this.#y = this.#startY;
    return this;
  }

  /** Starts at the first point and joins the rest with straight lines. */
  polyline(points: readonly Readonly<Point>[]): this {
    points.forEach(([x, y], index) => index === 0 ? this.moveTo(x, y) : this.lineTo(x, y));
    return this;
  }

  /** Adds what is left of `segment`, if anything. */
  segment(segment: Segment): this {
    if (segment.isEmpty) return this;
    const { from, to } = segment;
    return this.moveTo(segment.xAt(from), segment.yAt(from))
      .lineTo(segment.xAt(to), segment.yAt(to));
  }

  box({ x, y, width, height }: Box): this {
    const right = x + width, bottom = y + height;
    return this.moveTo(x, y).lineTo(right, y).lineTo(right, bottom).lineTo(x, bottom).close();
  }

  circle(x: number, y: number, radius: number): this {
    const handle = radius * QUARTER_CIRCLE_HANDLE;
    return this.moveTo(x + radius, y)
      .curveTo(x + radius, y + handle, x + handle, y + radius, x, y + radius)
      .curveTo(x - handle, y + radius, x - radius, y + handle, x - radius, y)
      .curveTo(x - radius, y - handle, x - handle, y - radius, x, y - radius)
      .curveTo(x + handle, y - radius, x + radius, y - handle, x + radius, y)
      .close();
  }

  /** The path with its paint, ready to spread into a layer: nothing, if nothing was drawn. */
  painted(paint: Paint): Path[] {
    return this.#length === 0 ? [] : [{ type: "path", d: this.toString(), ...paint }];
  }

  toString(): string {
    return decoder.decode(this.#bytes.subarray(0, this.#length));
  }

  #round(value: number): number {
    return Math.round(value * this.parts);
  }

  #begin(command: number): void {
    if (this.#length + LONGEST_COMMAND > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#bytes.length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    if (command === this.#command && command !== Z) return;
    this.#bytes[this.#length++] = this.#command = command;
    this.#last = "command";
  }

  #offset(x: number, y: number): void {
    this.#write(this.#round(x) - this.#x);
    this.#write(this.#round(y) - this.#y);
  }

  #advance(x: number, y: number): void {
    this.#offset(x, y);
    this.#x = this.#round(x);
    this.#y = this.#round(y);
  }

  /** Writes `count` parts as a decimal. A minus or a second dot already parts two numbers. */
  #write(count: number): void {
    const bytes = this.#bytes, parts = this.parts;
    const whole = Math.floor(Math.abs(count) / parts);
    let rest = Math.abs(count) - whole * parts;
    const startsWithDot = whole === 0 && rest > 0;
    if (count < 0) bytes[this.#length++] = MINUS;
    else if (this.#last === "whole" || (this.#last === "fraction" && !startsWithDot)) {
      bytes[this.#length++] = SPACE;
    }
    if (!startsWithDot) this.#writeWhole(whole);
    this.#last = rest > 0 ? "fraction" : "whole";
    if (rest > 0) bytes[this.#length++] = DOT;
    for (; rest > 0; rest %= parts) {
      rest *= 10;
      bytes[this.#length++] = ZERO + Math.floor(rest / parts);
    }
  }

  #writeWhole(whole: number): void {
    if (whole >= 10) this.#writeWhole(Math.floor(whole / 10));
    this.#bytes[this.#length++] = ZERO + whole % 10;
  }
}

/** Points tried along a segment, to find where it leaves a shape. */
const PROBES = 12;

/** A line that can be cut shorter: what remains runs between the fractions `from` and `to`. */
export class Segment {
  from = 0;
  to = 1;

  constructor(readonly x: number, readonly y: number, readonly dx: number, readonly dy: number) {}

  get isEmpty(): boolean {
    return !(this.from < this.to);
  }

  xAt(fraction: number): number {
    return this.x + fraction * this.dx;
  }

  yAt(fraction: number): number {
    return this.y + fraction * this.dy;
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
    if (this.isEmpty) return this;
    const { from, to } = this;
    const fractionAt = (probe: number): number => from + (to - from) * probe / PROBES;
    const passes = (probe: number): boolean =>
      isWithin(this.xAt(fractionAt(probe)), this.yAt(fractionAt(probe)));
    let first = 0;
    while (first < PROBES && !passes(first)) first++;
    let last = first;
    while (last < PROBES && passes(last + 1)) last++;
    this.from = fractionAt(first);
    this.to = fractionAt(last);
    return this;
  }

  cutTo({ x, y, width, height }: Box): this {
    const right = x + width, bottom = y + height;
    return this.cut(x, y, -1, 0).cut(x, y, 0, -1).cut(right, y, 1, 0).cut(x, bottom, 0, 1);
  }
}
