// The smooth line round a coarse maze. A few large cells make a poor fish, but the same cells
// within the fish's own contour make a good one.
import { distancesToBorder } from "../../grid/distance.ts";
import { cellAt, type Grid, type Point, roundPoint, type Size } from "../../grid/grid.ts";
import { areaWithin, simplify } from "../../grid/polyline.ts";
import { blur, type Raster, valueAt } from "../../grid/raster.ts";
import { findRegions } from "../../grid/regions.ts";
import { cornersOf, traceRings } from "../../grid/rings.ts";
import { coverTest, fitOutline, type MazeOutline, paintBand } from "../outline.ts";
import { type Board, centreOf } from "./board.ts";
import type { Passages } from "./passages.ts";

/** In a maze of a larger area than this, the steps of the outline hardly show. */
export const MOST_CONTOURED_AREA = 10_000;
/** A mask with fewer pixels than this to a cell was drawn cell by cell, so its steps are kept. */
const LEAST_DETAIL = 2;
/** How far the contour keeps from the shape, and from the middle of any passage. */
const MARGIN = 0.3;
/** The pixels of the drawing that is traced: along its longer side, and at least to a cell. */
const PIXELS = 300, LEAST_PIXELS_PER_CELL = 6;
/** The final blur in pixels, and its limit in cells, which leaves the narrowest passage open. */
const SMOOTHING = 3, MOST_BLUR = 0.25;
/** By area, in cells: a hole that is small, and one that is too small to draw. */
const SMALL_HOLE = 3, LEAST_HOLE = 0.1;
/** How far the line may stray so as to have fewer corners. */
const TOLERANCE = 0.008;

/** Closed rings: the outer one, and then one for each hole. Undefined if steps look better. */
export function contourOf(
  board: Board,
  outline: MazeOutline,
  passages: Passages,
): Point[][] | undefined {
  const { extent, radiusOf } = board.lattice;
  if (outline === "rectangle" || radiusOf !== undefined) return undefined;
  if (extent.width * extent.height > MOST_CONTOURED_AREA) return undefined;
  const detail = typeof outline === "string"
    ? Infinity
    : outline.width / fitOutline(outline, extent).width;
  if (detail < LEAST_DETAIL) return undefined;

  const scale = Math.max(LEAST_PIXELS_PER_CELL, PIXELS / Math.max(extent.width, extent.height));
  // A mask's own pixels are steps too, and so the coarser they are, the more it is blurred.
  const floor = paintShape(outline, extent, scale, 1.2 * scale / detail);
  addMargin(floor, scale);
  const pixelOf = (cell: number): Point =>
    centreOf(board, cell).map((value) => (value + 1) * scale - 0.5) as Point;
  passages.forEach((a, b) => paintBand(floor, pixelOf(a), pixelOf(b), MARGIN * scale));
  const { regionByCell } = findRegions(floor, [false, true]);
  const main = regionByCell[cellAt(floor, pixelOf(0).map(Math.round) as Point)];
  regionByCell.forEach((region, pixel) => floor.cells[pixel] = +(region === main));

  const sigma = Math.min(SMOOTHING, MOST_BLUR * scale), soft = blurred(floor, sigma);
  return [...traceRings(floor, 1, 1)]
    .map((ring) => {
      const points = cornersOf(ring).map((corner) => ontoEdge(soft, sigma, corner));
      return simplify(points.map(([x, y]) => [x / scale - 1, y / scale - 1]), TOLERANCE)
        .map(roundPoint);
    })
    .filter((ring, index) => index === 0 || -areaWithin(ring) >= LEAST_HOLE);
}

/** The shape in pixels, with a cell's width of paper all round it. */
function paintShape(
  outline: MazeOutline,
  extent: Size,
  scale: number,
  sigma: number,
): Grid<Uint8Array> {
  const covers = coverTest(outline, extent), width = Math.ceil((extent.width + 2) * scale);
  const height = Math.ceil((extent.height + 2) * scale), cells = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      cells[y * width + x] = +covers((x + 0.5) / scale - 1, (y + 0.5) / scale - 1);
    }
  }
  const shape = { width, height, cells };
  if (sigma > 1) blurred(shape, sigma).cells.forEach((tone, pixel) => cells[pixel] = +(tone > 0.5));
  return shape;
}

/** Widens the shape by the margin, but not into a small hole such as an eye, which would close. */
function addMargin(shape: Grid<Uint8Array>, scale: number): void {
  const gaps = findRegions(shape, [true, false]), least = SMALL_HOLE * scale * scale;
  distancesToBorder(shape, scale).forEach((distance, pixel) => {
    const gap = gaps.regionByCell[pixel];
    if (gap !== -1 && distance < MARGIN && gaps.sizeOf(gap) > least) shape.cells[pixel] = 1;
  });
}

function blurred(shape: Grid<Uint8Array>, sigma: number): Raster {
  return blur({ ...shape, cells: Float32Array.from(shape.cells) }, sigma);
}

/** Moves a corner of the pixels to where the blurred shape is half dark, by Newton's method. */
function ontoEdge(soft: Grid, sigma: number, [x, y]: Point): Point {
  const excess = valueAt(soft, x, y) - 0.5;
  const dx = valueAt(soft, x + 0.5, y) - valueAt(soft, x - 0.5, y);
  const dy = valueAt(soft, x, y + 0.5) - valueAt(soft, x, y - 0.5);
  // The small term keeps a point from leaping where the shape is thinner than the blur.
  const step = excess / (dx * dx + dy * dy + 0.02 / (sigma * sigma));
  return [x - step * dx, y - step * dy];
}
