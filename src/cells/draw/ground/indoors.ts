import type { Path } from "../../../art/path.ts";
import type { Look } from "../../../art/ground.ts";
import { mix } from "../../../art/color.ts";
import type { Layer } from "../../../draw/scene.ts";
import { runs } from "../runs.ts";
import type { MapCanvas } from "../canvas.ts";
import { hatch } from "./hatching.ts";
import { Stratum } from "./strata.ts";

const SHADOW_LENGTH = 0.2;

/** Floors, ruled into squares to count moves on. */
export function floorLayer(canvas: MapCanvas): Layer {
  const floors = new Stratum(canvas, "floor");
  const regions = floors.regions((item) => ({ fill: canvas.fills[item] }));
  if (regions.length === 0 || !canvas.isFine) return { name: "floors", shapes: regions };
  const { pen, isInked, fills, map: { width, height } } = canvas;
  const isFloor = (x: number, y: number): boolean => canvas.lookAt(x, y) === "floor";
  const path = canvas.path();
  for (let y = 1; y < height; y++) {
    for (const [from, to] of runs(width, (x) => isFloor(x, y) || isFloor(x, y - 1))) {
      path.moveTo(from, y).lineTo(to, y);
    }
  }
  for (let x = 1; x < width; x++) {
    for (const [from, to] of runs(height, (y) => isFloor(x, y) || isFloor(x - 1, y))) {
      path.moveTo(x, from).lineTo(x, to);
    }
  }
  const stroke = canvas.lineOn(fills[floors.items[0]], 0.26);
  const rules = path.painted({ stroke, strokeWidth: (isInked ? 0.018 : 0.04) * pen, sharp: true });
  return { name: "floors", shapes: [...regions, ...rules] };
}

/** Rock and masonry: a shadow on the floor, hatching behind the face, and a heavy line along it. */
export function wallLayers(canvas: MapCanvas): Layer[] {
  const solids = (["rock", "wall"] satisfies Look[]).map((look) => new Stratum(canvas, look))
    .filter(({ items }) => items.length > 0);
  const { theme, pen, isFine, isInked } = canvas;
  const shadow = { fill: "#000000", opacity: 0.17 };
  const shadows = solids.flatMap((solid) =>
    isFine && !isInked ? solid.outline(shadow, SHADOW_LENGTH) : []
  );
  const face = (solid: Stratum): Path[] =>
    isFine ? solid.outline({ stroke: theme.ink, strokeWidth: 0.15 * pen }) : [];
  // Rock runs on under any masonry, which must therefore be laid over the rock's face too.
  const top = solids.slice(-1), beneath = solids.slice(0, -1);
  return [
    { name: "shadows", shapes: shadows },
    { name: "rock", shapes: beneath.flatMap((solid) => [...stone(canvas, solid), ...face(solid)]) },
    { name: "stone", shapes: top.flatMap((solid) => stone(canvas, solid)) },
    { name: "walls", shapes: top.flatMap(face) },
  ];
}

function stone(canvas: MapCanvas, solid: Stratum): Path[] {
  const { theme, fills, isFine, isInked, pen } = canvas;
  if (!isFine) return solid.regions((item) => ({ fill: fills[item] }));
  // The stone is pale at its faces and darkens to its own colour, which makes the rooms seem lit.
  const lit = (item: number): string => mix(fills[item], canvas.light, isInked ? 0 : 0.3);
  const stroke = canvas.lineOn(fills[solid.items[0]], 0.8);
  const depths = solid.depths(canvas.markScale / 3);
  const strokes = theme.marks > 0 ? hatch(canvas, depths) : canvas.path();

  const gloom = (isInked ? [] : [0.6, 1.05, 1.7]).flatMap((depth) =>
    depths.addContours(canvas.path(), depth * canvas.markScale, 1.5).painted({
      fill: "#000000",
      opacity: 0.11,
    })
  );
  return [
    ...solid.regions((item) => ({ fill: lit(item) })),
    ...gloom,
    ...strokes.painted({ stroke, strokeWidth: 0.046 * pen, sharp: true }),
  ];
}
