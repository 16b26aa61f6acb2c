// The smooth line round a coarse maze. A few large cells make a poor fish, but the same cells
// within the fish's own contour make a good one.
import { clamp, roundTo } from "../../core/math.ts";
import { blur, valueAt } from "../../grid/blur.ts";
import { distancesToBorder } from "../../grid/distance.ts";
import type { Grid, Point } from "../../grid/grid.ts";
import { areaWithin, simplify } from "../../grid/polyline.ts";
import { findRegions } from "../../grid/regions.ts";
import { cornersOf, traceRings } from "../../grid/rings.ts";
import { coverTest, fitOutline, type Outline, paintBand } from "../outline.ts";
import { type Board, centreOf } from "./board.ts";
import type { Passages } from "./passages.ts";

/** In a maze of a larger area than this, the steps of the outline hardly show. */
export const MOST_FRAMED_AREA = 10_000;
/** A mask with fewer pixels than this to a cell is a plan of the cells, and its steps are meant. */
const LEAST_DETAIL = 2;
/** How far the contour stands outside the shape, and so at least from any passage's middle. */
const MARGIN = 0.3;
/** The pixels of the drawing that is traced: along its longer side, and at least to a cell. */
const PIXELS = 300, LEAST_PIXELS_PER_CELL = 6;
/** In cells. Any more would close a passage that is no wider than its margins. */
const MOST_BLUR = 0.25;
/** A hole with a smaller area is left out. */
const LEAST_HOLE = 0.15;
/** How far the line may stray so as to have fewer corners. */
const TOLERANCE = 0.008;

/** Closed rings: the outer one, and then one for each hole. Nothing, where steps are right. */
export function contourOf(
  board: Board,
  outline: Outline,
  passages: Passages,
): Point[][] | undefined {
  const { extent, radiusOf } = board.lattice;
  if (outline === "rectangle" || radiusOf !== undefined) return undefined;
  if (extent.width * extent.height > MOST_FRAMED_AREA) return undefined;
  const detail = typeof outline === "string"
    ? Infinity
    : outline.width / fitOutline(outline, extent).width;
  if (detail < LEAST_DETAIL) return undefined;

  const scale = Math.max(LEAST_PIXELS_PER_CELL, PIXELS / Math.max(extent.width, extent.height));
  const floor = paintFloor(board, outline, passages, scale);
  // A mask's own pixels are steps too, and so the coarser they are, the more it is blurred.
  const sigma = clamp(1.2 * scale / detail, 1.5, MOST_BLUR * scale);
  const soft = blur({ ...floor, cells: Float32Array.from(floor.cells) }, sigma);
  return [...traceRings(floor, 1, 1)]
    .map((ring) => {
      const points = cornersOf(ring).map((corner) => ontoEdge(soft, sigma, corner));
      return simplify(points.map(([x, y]) => [x / scale - 1, y / scale - 1]), TOLERANCE)
        .map(([x, y]): Point => [roundTo(x, 100), roundTo(y, 100)]);
    })
    .filter((ring, index) => index === 0 || -areaWithin(ring) >= LEAST_HOLE);
}

/** The shape with its margin and the passages, as one piece. A cell's width of paper surrounds it. */
function paintFloor(board: Board, outline: Outline, passages: Passages, scale: number): Grid {
  const { extent } = board.lattice, covers = coverTest(outline, extent);
  const width = Math.ceil((extent.width + 2) * scale);
  const height = Math.ceil((extent.height + 2) * scale), cells = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      cells[y * width + x] = +covers((x + 0.5) / scale - 1, (y + 0.5) / scale - 1);
    }
  }
  const floor = { width, height, cells };
  distancesToBorder(floor, scale).forEach((distance, pixel) =>
    cells[pixel] |= +(distance < MARGIN)
  );
  const pixelOf = (cell: number): Point =>
    centreOf(board, cell).map((value) => (value + 1) * scale - 0.5) as Point;
  passages.forEach((a, b) => paintBand(floor, pixelOf(a), pixelOf(b), MARGIN * scale));
  const { regionByCell } = findRegions(floor, [false, true]);
  const [x, y] = pixelOf(0).map(Math.round), main = regionByCell[y * width + x];
  return { width, height, cells: cells.map((_, pixel) => +(regionByCell[pixel] === main)) };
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
