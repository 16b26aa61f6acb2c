// What a maze takes from a picture: which way its walls run, and where its subject lies.
import { clamp, hypot } from "../../core/math.ts";
import { nearestSites } from "../../grid/distance.ts";
import { type Grid, type Point, pointOf } from "../../grid/grid.ts";
import type { ScalarField } from "../../grid/noise.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { blur, type Raster, valueAt } from "../../grid/raster.ts";

/** Darkness from 0 to 255, stretched over the whole maze. */
export type PictureGrid = Grid<number[]>;

/** Walls can show nothing finer than this many pixels to a passage's width. */
export const PIXELS_PER_UNIT = 2;

/** A vector that walls should run square to. The longer it is, the more closely they do. */
export type Grain = (x: number, y: number) => Point;

// Lengths are in passage widths, and slopes in darkness (0 to 1) per passage width.
const EDGE_BLUR = 0.5, SHADING_BLUR = 1.5, GRAIN_BLUR = 0.5, FLOW_BLUR = 1.5;
const LEAST_EDGE = 0.08, STRONG_EDGE = 0.15, CLEAR_SHADING = 0.015;
/** Walls run parallel to an edge within the first distance, and follow shading past the second. */
const ECHO_REACH = 9, SHADING_START = 4;
const EDGE_WEIGHT = 6, SHADING_WEIGHT = 0.6, SPECKLE_WEIGHT = 0.12;
/** How much more closely walls follow a strong edge than they do a speckle. */
const FIRMEST_GRAIN = 6;

/** A picture's darkness from 0 to 1, with what follows from it. */
export class PictureField {
  readonly darkness: Raster;
  readonly #slopes: Slopes;
  /** Directions are held as doubled angles, so that opposite ones add up and do not cancel. */
  readonly #cosines: Raster;
  readonly #sines: Raster;

  constructor(picture: PictureGrid) {
    this.darkness = { ...picture, cells: Float32Array.from(picture.cells).map((it) => it / 255) };
    this.#slopes = slopesOf(this.darkness, EDGE_BLUR);
    [this.#cosines, this.#sines] = directionsOf(this.darkness, this.#slopes);
  }

  /** Where the picture is blank, walls follow `fallback`. */
  grainOver(fallback: Grain): Grain {
    return (x, y) => {
      const [upX, upY] = fallback(x, y);
      const cos = lookUp(this.#cosines, x, y) + SPECKLE_WEIGHT * (upX * upX - upY * upY);
      const sin = lookUp(this.#sines, x, y) + SPECKLE_WEIGHT * 2 * upX * upY;
      const length = hypot(cos, sin) || 1, half = clamp(length, 1, FIRMEST_GRAIN) / 2;
      const across = Math.sqrt(half * Math.max(0, 1 + cos / length));
      const down = Math.sqrt(half * Math.max(0, 1 - cos / length));
      return [across, sin < 0 ? -down : down];
    };
  }

  /** How much there is to see round each point: strong edges, and more so near the middle. */
  interest(): ScalarField {
    const { width, height } = this.darkness, { steepness } = this.#slopes;
    const step = Math.ceil(Math.sqrt(width * height) / INTEREST_CELLS);
    const columns = Math.ceil(width / step), rows = Math.ceil(height / step);
    const cells = new Float32Array(columns * rows);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const across = 2 * (x + 0.5) / width - 1, down = 2 * (y + 0.5) / height - 1;
        const middling = (1 - across * across) * (1 - down * down);
        const cell = Math.floor(y / step) * columns + Math.floor(x / step);
        cells[cell] += steepness[y * width + x] * middling * middling;
      }
    }
    const detail = blur({ width: columns, height: rows, cells }, INTEREST_BLUR);
    return (x, y) => lookUp(detail, x / step, y / step);
  }
}

/** Interest is measured on about this many cells a side, and blurred over a few. */
const INTEREST_CELLS = 40, INTEREST_BLUR = 4;

/** A raster of the picture's size, at a point of the maze. */
export function lookUp(raster: Raster, x: number, y: number): number {
  return valueAt(raster, x * PIXELS_PER_UNIT, y * PIXELS_PER_UNIT);
}

/** Blurs a raster of the picture's size by a length in the maze. */
export function blurBy(raster: Raster, sigma: number): Raster {
  return blur(raster, sigma * PIXELS_PER_UNIT);
}

interface Slopes {
  across: Float32Array;
  down: Float32Array;
  steepness: Float32Array;
}

function slopesOf(darkness: Raster, sigma: number): Slopes {
  const { width, height, cells } = blurBy(darkness, sigma), scale = PIXELS_PER_UNIT / 2;
  const across = new Float32Array(cells.length), down = new Float32Array(cells.length);
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      across[pixel] = scale * (cells[pixel + 1] - cells[pixel - 1]);
      down[pixel] = scale * (cells[pixel + width] - cells[pixel - width]);
    }
  }
  return { across, down, steepness: across.map((it, pixel) => hypot(it, down[pixel])) };
}

/** The pixels that are steeper than their neighbours up and down the slope. */
function edgesOf({ across, down, steepness }: Slopes, width: number): number[] {
  const edges: number[] = [];
  steepness.forEach((slope, pixel) => {
    if (slope < LEAST_EDGE) return;
    const step = Math.round(across[pixel] / slope) + width * Math.round(down[pixel] / slope);
    if (slope >= steepness[pixel + step] && slope > steepness[pixel - step]) edges.push(pixel);
  });
  return edges;
}

/** Sums three directions: across an edge, away from the nearest edge, and down the shading. */
function directionsOf(darkness: Raster, slopes: Slopes): [cosines: Raster, sines: Raster] {
  const { width, height } = darkness, shading = slopesOf(darkness, SHADING_BLUR);
  const edges = edgesOf(slopes, width), edgePoints = edges.map((edge) => pointOf(darkness, edge));
  const nearest = nearestSites(darkness, edgePoints);
  const cosines = new Float32Array(width * height), sines = new Float32Array(width * height);
  const add = (pixel: number, x: number, y: number, weight: number): void => {
    const scale = weight / (x * x + y * y || 1);
    cosines[pixel] += scale * (x * x - y * y);
    sines[pixel] += scale * 2 * x * y;
  };
  for (let pixel = 0; pixel < nearest.length; pixel++) {
    const here = pointOf(darkness, pixel), edge = edgePoints[nearest[pixel]];
    const distance = edge ? distanceBetween(here, edge) / PIXELS_PER_UNIT : Infinity;
    const echo = Math.max(0, 1 - squared(distance / (2 * ECHO_REACH)));
    if (edge) add(pixel, here[0] - edge[0], here[1] - edge[1], squared(squared(echo)));
    const clarity = Math.min(1, shading.steepness[pixel] / CLEAR_SHADING);
    const weight = SHADING_WEIGHT * squared(clarity) * Math.min(1, distance / SHADING_START);
    add(pixel, shading.across[pixel], shading.down[pixel], weight);
  }
  // Those two are smoothed more than the edges, or noise would ruffle the walls.
  for (const cells of [cosines, sines]) {
    cells.set(blurBy({ width, height, cells }, FLOW_BLUR).cells);
  }
  slopes.steepness.forEach((steepness, pixel) => {
    const sharpness = Math.min(1, steepness / STRONG_EDGE);
    add(pixel, slopes.across[pixel], slopes.down[pixel], EDGE_WEIGHT * squared(sharpness));
  });
  return [
    blurBy({ width, height, cells: cosines }, GRAIN_BLUR),
    blurBy({ width, height, cells: sines }, GRAIN_BLUR),
  ];
}

function squared(value: number): number {
  return value * value;
}
