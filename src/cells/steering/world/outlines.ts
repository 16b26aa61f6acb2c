// The first, smooth outline of the land for each `shape`, before anything is cut into it.
import { cosOfTurns, hypot, sinOfTurns } from "../../../core/math.ts";
import type { Random } from "../../../core/random.ts";
import { type Box, boxOfCells, crop, grow } from "../../../grid/box.ts";
import { cellsBySide } from "../../../grid/directions.ts";
import { featureScale, fieldOf, fractalNoise, levelOfHighest } from "../../../grid/fields.ts";
import type { Extent, Grid } from "../../../grid/grid.ts";
import { type Raster, valueAt } from "../../../grid/raster.ts";
import { findRegions } from "../../../grid/regions.ts";
import { type Landform, reliefOf } from "../relief.ts";

/** A field that is above 0 on land. */
export function outlineOf(landform: Landform, extent: Extent, random: Random): Float32Array {
  switch (landform) {
    case "island":
      return island(extent, random);
    case "archipelago":
      return archipelago(extent, random);
    case "coast":
      return coast(extent, random);
    case "inland":
      return fieldOf(extent, () => 1);
    case "caverns":
      return reliefOf(landform, extent, String(random.bits())).land.map((land) => land - 0.5);
    default:
      return stretched(landform, extent);
  }
}

/** The side of the coarse grid on which an island is sketched. */
const SKETCH_SIDE = 48;
/** How much of the box round it an island should fill, and how many are sketched to find one. */
const [FULLNESS, SKETCHES] = [0.66, 8];

/**
 * A lobed mass is sketched with room to spare, and then stretched to fit the map. Only its capes
 * come near the frame, so no coast is pressed flat against it.
 */
function island(extent: Extent, random: Random): Float32Array {
  const { width, height } = extent, scale = featureScale(extent);
  const lobeSize = SKETCH_SIDE * Math.max(0.13, 2.2 / Math.sqrt(Math.sqrt(width * height) / scale));
  const [{ sketch, box }] = Array.from({ length: SKETCHES }, () => sketchIsland(lobeSize, random))
    .sort((a, b) => a.fault - b.fault);
  const margin = Math.min(3.3 * scale, width / 8, height / 8);
  const across = box.width / (width - 2 * margin), down = box.height / (height - 2 * margin);
  return fieldOf(
    extent,
    (_, x, y) =>
      valueAt(sketch, box.x + across * (x + 0.5 - margin), box.y + down * (y + 0.5 - margin)),
  );
}

/** `box` is that round its land, and `fault` is how ill it would fill a map. */
function sketchIsland(
  lobeSize: number,
  random: Random,
): { sketch: Raster; box: Box; fault: number } {
  const size = { width: SKETCH_SIDE, height: SKETCH_SIDE };
  const cells = fractalNoise(size, random, lobeSize, 2, 0.45);
  const isLand = new Uint8Array(cells.length), land: number[] = [];
  for (let y = 0, cell = 0; y < SKETCH_SIDE; y++) {
    for (let x = 0; x < SKETCH_SIDE; x++, cell++) {
      const outward = hypot(x / SKETCH_SIDE - 0.5, y / SKETCH_SIDE - 0.5) / 0.3;
      cells[cell] = Math.min(0.8, 1 - outward * outward) + 0.42 * Math.min(cells[cell], 1.5);
      if (cells[cell] <= 0) continue;
      isLand[cell] = 1;
      land.push(cell);
    }
  }
  const mask = { ...size, cells: isLand }, box = boxOfCells(size, land);
  const regions = findRegions(mask, [false, true]);
  const fullness = regions.sizeOf(regions.largest) / (box.width * box.height);
  // A coast that ran along a side of the box would echo the frame.
  const inner = crop(mask, grow(box, -1));
  const hugging = cellsBySide(inner)
    .map((edge) => edge.filter((cell) => inner.cells[cell]).length / edge.length);
  const fault = Math.abs(fullness - FULLNESS) + 0.4 * Math.max(...hugging);
  // Made within the literal, this can lead V8 15.0 to give every sketch the same `fault`.
  const sketch = { ...size, cells };
  return { sketch, box, fault };
}

/** Long islands of falling size, each where it has most room. */
function archipelago(extent: Extent, random: Random): Float32Array {
  const { width, height, wrap } = extent, scale = featureScale(extent);
  const span = Math.sqrt(width * height), shortSide = Math.min(width, height);
  const count = Math.ceil(Math.max(span / scale / 6.5, width * height / shortSide / shortSide));
  const strait = Math.min(3.4 * scale, shortSide / 14);
  const offset = (by: number, length: number): number =>
    wrap ? by - length * Math.round(by / length) : by;
  const isles: { x: number; y: number; radius: number; cos: number; sin: number }[] = [];
  const trend = random.fraction();
  for (let index = 0; index < count; index++) {
    const wanted = span * 0.6 / Math.sqrt(count) / Math.sqrt(1 + 4 * index / count);
    const [best] = Array.from({ length: 30 }, () => {
      const x = random.fraction() * width, y = random.fraction() * height;
      const gaps = isles.map((isle) =>
        hypot(offset(x - isle.x, width), offset(y - isle.y, height)) - isle.radius
      );
      const toFrame = wrap ? span : Math.min(x, y, width - x, height - y) / 1.3;
      return { x, y, radius: Math.min(wanted, Math.min(toFrame, ...gaps) - strait) };
    }).sort((a, b) => b.radius - a.radius);
    const heading = trend + random.between(-0.12, 0.12);
    if (best.radius > 0) {
      isles.push({ ...best, cos: cosOfTurns(heading), sin: sinOfTurns(heading) });
    }
  }
  const lobes = fractalNoise(extent, random, 17 * scale);
  return fieldOf(extent, (cell, x, y) => {
    let most = -Infinity;
    for (const isle of isles) {
      const dx = offset(x - isle.x, width), dy = offset(y - isle.y, height);
      const along = dx * isle.cos + dy * isle.sin, across = dy * isle.cos - dx * isle.sin;
      most = Math.max(most, 1 - hypot(along / 1.15, across / 0.82) / isle.radius);
    }
    return most + 0.16 * Math.min(lobes[cell], 1);
  });
}

const COAST_LAND = 0.66;

function coast(extent: Extent, random: Random): Float32Array {
  const { width, height, wrap } = extent, facing = random.fraction();
  const bays = fractalNoise(extent, random, Math.sqrt(width * height) / 2.2, 2);
  const east = cosOfTurns(facing), south = sinOfTurns(facing);
  // A slope would end in a cliff where the map wraps, so there the sea is a strait.
  const slope = (x: number, y: number): number =>
    wrap ? 0.35 * cosOfTurns(x / width + facing) : east * x / width + south * y / height;
  const field = fieldOf(extent, (cell, x, y) => slope(x, y) + 0.1 * bays[cell]);
  const level = levelOfHighest(field, COAST_LAND * field.length);
  return field.map((value) => value - level);
}

function stretched(silhouette: Grid<number[]>, extent: Extent): Float32Array {
  const source = { ...silhouette, wrap: extent.wrap };
  const across = source.width / extent.width, down = source.height / extent.height;
  return fieldOf(extent, (_, x, y) => valueAt(source, (x + 0.5) * across, (y + 0.5) * down) - 0.5);
}
