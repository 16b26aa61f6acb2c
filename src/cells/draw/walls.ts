// Dungeons and caves: ruled floors, and hatched rock and masonry.
import { mix } from "../../art/color.ts";
import type { Look } from "../../art/ground.ts";
import { type Path, type PathBuilder, Segment } from "../../art/path.ts";
import { groupBy } from "../../core/group.ts";
import { cosOfTurns, sinOfTurns } from "../../core/math.ts";
import type { Layer } from "../../draw/scene.ts";
import { ahead } from "../../grid/directions.ts";
import { type Point, pointOf } from "../../grid/grid.ts";
import { hashAt } from "../../grid/noise.ts";
import { MapCanvas } from "./canvas.ts";
import { addCellSides } from "./curves.ts";
import type { SampledField } from "./field.ts";
import { juttingCells, pillarsOf } from "./masonry.ts";
import { Stratum } from "./strata.ts";

const SHADOW = { fill: "#000000", opacity: 0.17 };
const SHADOW_LENGTH = 0.2, PILLAR_RADIUS = 0.3;

/** Floors, ruled into squares to count moves on. */
export function floorLayer(canvas: MapCanvas): Layer {
  const floors = new Stratum(canvas, "floor");
  const regions = floors.regions((item) => ({ fill: canvas.fills[item] }));
  if (regions.length === 0 || !canvas.isFine) return { name: "floors", shapes: regions };
  const { pen, isInked, fills, map } = canvas;
  const isFloor = (x: number, y: number): boolean => canvas.lookAt(x, y) === "floor";
  const path = addCellSides(
    canvas.path(),
    map,
    (x, y, side) => isFloor(x, y) || isFloor(...ahead([x, y], side)),
  );
  const stroke = canvas.lineOn(fills[floors.items[0]], 0.26);
  const rules = path.painted({ stroke, strokeWidth: (isInked ? 0.018 : 0.04) * pen, sharp: true });
  const beneathWalls = juttingCells(canvas)
    .reduce((path, [x, y]) => path.box({ x, y, width: 1, height: 1 }), canvas.path())
    .painted({ fill: fills[floors.items[0]], stroke: fills[floors.items[0]], strokeWidth: 0.04 });
  return { name: "floors", shapes: [...beneathWalls, ...regions, ...rules] };
}

/** Rock and masonry: a shadow on the floor, hatching behind the face, and a heavy line along it. */
export function wallLayers(whole: MapCanvas): Layer[] {
  const pillars = pillarsOf(whole), canvas = withoutPillars(whole, pillars);
  const solids = (["rock", "wall"] satisfies Look[]).map((look) => new Stratum(canvas, look))
    .filter(({ items }) => items.length > 0);
  const { theme, pen, isFine, isInked } = canvas;
  const shadows = solids.flatMap((solid) =>
    isFine && !isInked ? solid.outline(SHADOW, SHADOW_LENGTH) : []
  );
  const face = (solid: Stratum): Path[] =>
    isFine ? solid.outline({ stroke: theme.ink, strokeWidth: 0.15 * pen, barrier: "wall" }) : [];
  // Rock runs on under any masonry, which must therefore be laid over the rock's face too.
  const top = solids.slice(-1), beneath = solids.slice(0, -1);
  return [
    { name: "shadows", shapes: shadows },
    { name: "rock", shapes: beneath.flatMap((solid) => [...stone(canvas, solid), ...face(solid)]) },
    { name: "stone", shapes: top.flatMap((solid) => stone(canvas, solid)) },
    { name: "walls", shapes: top.flatMap(face) },
    { name: "pillars", shapes: drawPillars(whole, pillars) },
  ];
}

function withoutPillars(canvas: MapCanvas, pillars: readonly number[]): MapCanvas {
  if (pillars.length === 0) return canvas;
  const { map, theme, origin } = canvas, cells = map.cells.slice();
  for (const cell of pillars) cells[cell] = cells[cell - 1];
  return new MapCanvas({ ...map, cells }, theme, origin);
}

function drawPillars(canvas: MapCanvas, pillars: readonly number[]): Path[] {
  const { map, theme, fills, isInked, pen } = canvas;
  const discs = (cells: readonly number[], shift: number): PathBuilder =>
    cells.map((cell) => pointOf(map, cell)).reduce(
      (path, [x, y]) => path.circle(x + 0.5 + shift, y + 0.5 + shift, PILLAR_RADIUS),
      canvas.path(),
    );
  return [
    ...discs(pillars, SHADOW_LENGTH / 2).painted(isInked ? { fill: theme.ink } : SHADOW),
    ...[...groupBy(pillars, (cell) => map.cells[cell])].flatMap(([item, cells]) =>
      discs(cells, 0).painted({
        fill: mix(fills[item], canvas.light, isInked ? 0 : 0.45),
        stroke: theme.ink,
        strokeWidth: 0.1 * pen,
        barrier: "wall",
      })
    ),
  ];
}

function stone(canvas: MapCanvas, solid: Stratum): Path[] {
  const { theme, fills, isFine, isInked, pen } = canvas;
  if (!isFine) {
    const [base, ...others] = solid.regions((item) => ({ fill: fills[item] }));
    return [{ ...base, barrier: "wall" }, ...others];
  }
  // The stone is pale at its faces and darkens to its own colour, which makes the rooms seem lit.
  const lit = (item: number): string => mix(fills[item], canvas.light, isInked ? 0 : 0.3);
  const stroke = canvas.lineOn(fills[solid.items[0]], 0.8);
  const depths = solid.depths(canvas.markScale / 3);
  const strokes = theme.marks > 0 ? hatch(canvas, depths, solid.name === "wall") : canvas.path();

  const darkening = (isInked ? [] : [0.6, 1.05, 1.7]).flatMap((depth) =>
    depths.addContours(canvas.path(), depth * canvas.markScale, 1.5).painted({
      fill: "#000000",
      opacity: 0.11,
    })
  );
  return [
    ...solid.regions((item) => ({ fill: lit(item) })),
    ...darkening,
    ...strokes.painted({ stroke, strokeWidth: 0.046 * pen, sharp: true }),
  ];
}

/** These are in widths of a bundle. */
const BAND = 1.25;
const STROKE_OFFSETS = [-0.62, -0.37, -0.12, 0.12, 0.37, 0.62];
const BUNDLE_WIDTH = 0.76;

/**
 * The cross-hatching of dungeon maps, along the inner side of the faces that `depths` is measured
 * from: small bundles of parallel strokes, each at its own angle, that butt against one another.
 * Each bundle fills the ground nearer to its middle than to any other's.
 */
function hatch(canvas: MapCanvas, depths: SampledField, isSquare: boolean): PathBuilder {
  const path = canvas.path();
  // The field rounds off the corners of masonry, which would let strokes stray into the rooms.
  const isInStone = (x: number, y: number): boolean =>
    depths.valueAt(x, y) > 0 && (!isSquare || canvas.lookAt(x, y) !== "floor");
  const size = BUNDLE_WIDTH * canvas.markScale;
  for (let row = -1; row * size < canvas.map.height; row++) {
    for (let column = -1; column * size < canvas.map.width; column++) {
      const depth = depths.valueAt(...bundleMiddle(column, row, size));
      if (depth < -0.7 * size || depth > BAND * size) continue;
      for (const stroke of bundle(column, row, size)) path.segment(stroke.keep(isInStone));
    }
  }
  return path;
}

function bundleMiddle(column: number, row: number, size: number): Point {
  const x = column + (row & 1) / 2 + 0.45 * hashAt(column, row, 1);
  return [size * x, size * (row + 0.3 + 0.45 * hashAt(column, row, 2))];
}

function bundle(column: number, row: number, size: number): Segment[] {
  const [x, y] = bundleMiddle(column, row, size);
  // Three directions, so arranged that neighbours never share one.
  const direction = (column + 2 * (row & 1) + 3) % 3;
  const turns = (direction + 0.55 * hashAt(column, row, 3)) / 6;
  const dx = size * cosOfTurns(turns), dy = size * sinOfTurns(turns);
  const strokes = STROKE_OFFSETS.map((offset) =>
    new Segment(x - dx - offset * dy, y - dy + offset * dx, 2 * dx, 2 * dy)
  );
  for (let near = 0; near < 9; near++) {
    const [otherX, otherY] = bundleMiddle(
      column + near % 3 - 1,
      row + Math.floor(near / 3) - 1,
      size,
    );
    for (const stroke of strokes) {
      stroke.cut((x + otherX) / 2, (y + otherY) / 2, otherX - x, otherY - y);
    }
  }
  return strokes;
}
