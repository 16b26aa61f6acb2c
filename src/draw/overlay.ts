import { PathBuilder, Segment } from "../art/path.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { clamp } from "../core/math.ts";
import { formatNumber } from "../core/words.ts";
import { type Box, encloses, overlaps } from "../grid/box.ts";
import type { Point, Size } from "../grid/grid.ts";
import { distanceBetween } from "../grid/polyline.ts";
import { label, labelBox } from "./labels.ts";
import type { Label, Layer } from "./scene.ts";
import type { Theme } from "./theme.ts";
import type { Overlay, View } from "./view.ts";

/** Along the longer side, when the entry gives no size: as near as whole cells allow. */
const USUAL_COUNT = { square: 96, hex: 16 };
/** Along the longer side. Any more would be too small to read, so some are skipped. */
const MOST_NUMBERS = { square: 64, hex: 32 };

type MakeLabel = (text: string, x: number, y: number, size: number) => Label;

interface DrawnGrid {
  lines: PathBuilder;
  numbers: Label[];
}

/**
 * The grid that the view asks for, if any, over a frame whose corner is the origin. A number that
 * would leave the frame or touch a `reserved` box is left out.
 */
export function overlayLayers(
  frame: Box,
  { overlay }: View,
  theme: Theme,
  reserved: readonly Box[] = [],
): Layer[] {
  if (!overlay) return [];
  const side = Math.max(frame.width, frame.height);
  const { grid, numbers = true } = overlay, size = overlaySize(frame, overlay);
  const stride = Math.ceil(side / size / MOST_NUMBERS[grid]);
  const numeral: MakeLabel = (text, x, y, size) => {
    const halo = { color: theme.paper, width: size / 4 };
    return label(text, x, y, { size, anchor: "middle", fill: theme.ink, halo });
  };
  const drawn = (grid === "hex" ? hexes : squares)(frame, size, stride, numeral);
  const lines = drawn.lines.painted({
    stroke: theme.ink,
    strokeWidth: Math.min(size / 24, side / (theme.ground === "inked" ? 2400 : 1200)) *
      theme.lineWidth,
    opacity: theme.ground === "inked" ? undefined : 0.45,
    sharp: true,
  });
  const fits = (box: Box): boolean =>
    encloses(frame, box) && !reserved.some((other) => overlaps(box, other));
  const whole = drawn.numbers.filter((number) => numbers && fits(labelBox(number)));
  return [{ name: "overlay", shapes: [...lines, ...whole] }];
}

/** A square's side, or a hex's width between opposite sides, in cells. */
export function overlaySize({ width, height }: Size, { grid, size }: Overlay): number {
  return size ?? Math.ceil(Math.max(width, height) / USUAL_COUNT[grid]);
}

/** Numbered from 0 along the top and the left, as positions are. */
function squares(
  { width, height }: Box,
  size: number,
  stride: number,
  numeral: MakeLabel,
): DrawnGrid {
  const grid: DrawnGrid = { lines: new PathBuilder(), numbers: [] };
  const span = size * stride;
  const letterSize = Math.min(0.46 * span, Math.max(width, height) / 50);
  const inset = Math.min(span / 2, letterSize);
  for (let index = 0, at = 0; at < Math.max(width, height); at = ++index * size) {
    if (at > 0 && at < width) grid.lines.moveTo(at, 0).lineTo(at, height);
    if (at > 0 && at < height) grid.lines.moveTo(0, at).lineTo(width, at);
    if (index % stride > 0) continue;
    const middle = at + size / 2, text = String(index);
    grid.numbers.push(
      numeral(text, index > 0 ? middle : inset, inset + letterSize / 3, letterSize),
    );
    if (index > 0) grid.numbers.push(numeral(text, inset, middle + letterSize / 3, letterSize));
  }
  return grid;
}

/** Flat-topped hexes in columns over a frame. Each is known by its column and row, from 0. */
export class Hexes {
  readonly edge: number;
  readonly columns: number;
  readonly rows: number;

  constructor(frame: Size, readonly size: number) {
    this.edge = size / Math.sqrt(3);
    ({ columns: this.columns, rows: this.rows } = countHexes(frame, size));
  }

  middleOf([column, row]: Point): Point {
    return [this.edge * (1 + 1.5 * column), this.size * (row + (column & 1) / 2 + 0.5)];
  }

  /** As hex crawls have it: 0304 is the third column and the fourth row. */
  numberOf(hex: Point): string {
    const digits = Math.max(2, String(Math.max(this.columns, this.rows)).length);
    return hex.map((index) => String(index + 1).padStart(digits, "0")).join("");
  }

  /** The hex that holds a point, or the nearest for the scraps along the frame that have no number. */
  numberedAt(point: Point): Point {
    const near = Math.floor(point[0] / (1.5 * this.edge));
    const [a, b] = [near - 1, near].map((index): Point => {
      const column = clamp(index, 0, this.columns - 1);
      return [column, clamp(Math.floor(point[1] / this.size - (column & 1) / 2), 0, this.rows - 1)];
    });
    const distanceTo = (hex: Point): number => distanceBetween(point, this.middleOf(hex));
    return distanceTo(a) < distanceTo(b) ? a : b;
  }
}

function hexes(frame: Box, size: number, stride: number, numeral: MakeLabel): DrawnGrid {
  const layout = new Hexes(frame, size), { edge, columns, rows } = layout;
  const grid: DrawnGrid = { lines: new PathBuilder(), numbers: [] };
  const letterSize = Math.min(0.17 * size * stride, Math.max(frame.width, frame.height) / 50);
  // Each hex draws its top three sides, so the hexes just outside the frame take part.
  for (let column = -1; column <= columns; column++) {
    for (let row = -1; row <= rows; row++) {
      const [x, y] = layout.middleOf([column, row]), top = y - size / 2;
      grid.lines
        .segment(new Segment(x - edge, top + size / 2, edge / 2, -size / 2).cutTo(frame))
        .segment(new Segment(x - edge / 2, top, edge, 0).cutTo(frame))
        .segment(new Segment(x + edge / 2, top, edge / 2, size / 2).cutTo(frame));
      if (column < 0 || row < 0 || column % stride > 0 || row % stride > 0) continue;
      const text = layout.numberOf([column, row]);
      grid.numbers.push(numeral(text, x, top + 1.15 * letterSize, letterSize));
    }
  }
  return grid;
}

/** The hexes that cover a frame, which must be within the limit. */
export function countHexes(frame: Size, size: number): { columns: number; rows: number } {
  const columns = Math.ceil(frame.width / (1.5 * (size / Math.sqrt(3))));
  const rows = Math.ceil(frame.height / size), count = columns * rows;
  if (count <= LIMITS.hexes) return { columns, rows };
  const enough = Math.ceil(1.05 * size * Math.sqrt(count / LIMITS.hexes));
  throw new InputError(
    `the overlay would have ${formatNumber(count)} hexes, and the limit is ` +
      `${formatNumber(LIMITS.hexes)}. Give it a size of ${enough} or more.`,
    { option: ["overlay"] },
  );
}
