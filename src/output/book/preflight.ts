// What a print-on-demand service asks of a paperback's interior, and where a book falls short of it.
// The figures are those of Amazon's KDP, which docs/books.md lists. Lengths are in millimetres.
import type { Path } from "../../art/path.ts";
import { roundTo } from "../../core/math.ts";
import { listOf } from "../../core/words.ts";
import type { Shape } from "../../draw/scene.ts";
import { INCH, POINT } from "../../formats/paper.ts";
import type { Size } from "../../grid/grid.ts";
import type { PdfPage } from "../pdf/document.ts";

/** A little over 0.75 pt, so that rounding cannot take a line below it. */
export const THINNEST_LINE = 0.27;
export const LEAST_DPI = 300;

const LEAST_LINE_POINTS = 0.75, LEAST_TEXT_POINTS = 7;
const [LEAST_PAGES, MOST_PAGES] = [24, 828];
const LEAST_MARGIN = INCH / 4;
/** The most pages that each margin by the spine allows, with that margin in inches. */
const INSIDE_MARGINS = [[150, 0.375], [300, 0.5], [500, 0.625], [700, 0.75], [Infinity, 0.875]];
const MOST_PAGES_NAMED = 8;

/** A stroke in its fill's own colour only closes a seam, and is no line to the eye. */
function isLine(shape: Shape): shape is Path {
  return shape.type === "path" && shape.stroke !== undefined && shape.stroke !== shape.fill &&
    shape.strokeWidth !== 0;
}

/** The shape, with its line at least `width` wide. */
export function thickened(shape: Shape, width: number): Shape {
  return isLine(shape) && (shape.strokeWidth ?? 1) < width
    ? { ...shape, strokeWidth: width }
    : shape;
}

/** Looks over a book's pages as they are made. */
export class Preflight {
  readonly #pagesByFault = new Map<string, Set<number>>();
  #count = 0;

  /** `inside` is the whole margin by the spine. */
  constructor(readonly paper: Size, readonly margin: number, readonly inside: number) {}

  /** The book's next page. */
  inspect({ pictures, shapes }: PdfPage): void {
    this.#count++;
    for (const shape of shapes) this.#inspectShape(shape, 1);
    for (const { scene: { bounds, layers }, box } of pictures) {
      const scale = box.width / bounds.width;
      for (const shape of layers.flatMap(({ shapes }) => shapes)) this.#inspectShape(shape, scale);
    }
  }

  /** Notes a fault of a page that its shapes do not show. */
  note(fault: string, page: number = this.#count): void {
    this.#pagesByFault.set(fault, (this.#pagesByFault.get(fault) ?? new Set<number>()).add(page));
  }

  /** A sentence for each rule that is not met. */
  warnings(): string[] {
    const { paper: { width, height }, margin } = this, count = this.#count;
    const inside = INCH * INSIDE_MARGINS.find(([most]) => count <= most)![1];
    const inMillimetres = (length: number): string => `${Math.ceil(length * 10) / 10} mm`;
    const isWithin = (side: number, least: number, most: number): boolean =>
      roundTo(side / INCH, 100) >= least && roundTo(side / INCH, 100) <= most;
    const needs = [
      (count < LEAST_PAGES || count > MOST_PAGES) &&
      `${LEAST_PAGES} to ${MOST_PAGES} pages, and this book has ${count}`,
      !(isWithin(width, 4, 8.5) && isWithin(height, 6, 11.69)) &&
      "pages 4 to 8.5 inches wide and 6 to 11.69 high. Choose other paper",
      margin < LEAST_MARGIN && `margins of ${inMillimetres(LEAST_MARGIN)}. Widen the margin`,
      this.inside < inside &&
      `${inMillimetres(inside)} by the spine of a book this long. Widen the gutter`,
    ];
    return [
      ...needs.filter(Boolean).map((need) => `print on demand needs ${need}.`),
      ...[...this.#pagesByFault].map(([fault, pages]) => `on ${namePages([...pages])}, ${fault}`),
    ];
  }

  #inspectShape(shape: Shape, scale: number): void {
    const breaks = (fault: string): void =>
      this.note(`${fault}, against the rules of print on demand.`);
    if (shape.type === "stamps") shape.art.forEach((path) => this.#inspectShape(path, scale));
    if (shape.type === "path" && (shape.opacity ?? 1) < 1) breaks("a picture has transparency");
    if (shape.type === "label" && shape.text && shape.size * scale < LEAST_TEXT_POINTS * POINT) {
      breaks(`some text is under ${LEAST_TEXT_POINTS} pt`);
    }
    if (shape.type === "image") {
      const dpi = Math.round(shape.bitmap.width / (shape.box.width * scale / INCH));
      if (dpi < LEAST_DPI) breaks(`a picture has under ${LEAST_DPI} pixels to the inch`);
      if (shape.bitmap.rgba.some((alpha, at) => at % 4 === 3 && alpha < 255)) {
        breaks("a picture has transparency");
      }
    }
    if (isLine(shape) && (shape.strokeWidth ?? 1) * scale < LEAST_LINE_POINTS * POINT) {
      breaks(`some lines are under ${LEAST_LINE_POINTS} pt (${THINNEST_LINE} mm)`);
    }
  }
}

/** "page 3", "pages 3 to 9 and 12". */
function namePages(pages: readonly number[]): string {
  const has = new Set(pages);
  const ranges = pages.filter((page) => !has.has(page - 1)).map((first) => {
    let last = first;
    while (has.has(last + 1)) last++;
    return last === first ? `${first}` : `${first} to ${last}`;
  });
  if (ranges.splice(MOST_PAGES_NAMED).length > 0) ranges.push("others");
  return `${pages.length === 1 ? "page" : "pages"} ${listOf(ranges, "and")}`;
}
