import type { Path } from "../../../art/path.ts";
import type { Look } from "../../../art/ground.ts";
import { lightness } from "../../../art/color.ts";
import type { Layer } from "../../../draw/scene.ts";
import { tileLayers } from "../../../draw/tiles/mod.ts";
import type { MapCanvas } from "../canvas.ts";
import type { SampledField } from "../trace/field.ts";
import { bridges, doors } from "./crossings.ts";
import { floorLayer, wallLayers } from "./indoors.ts";
import { landLayers, roadLayer } from "./land.ts";
import { roofs } from "./roofs.ts";
import { isTooBusyToTrace, pixels, squares } from "./squares.ts";
import { drawWater } from "./water.ts";

export interface DrawnGround {
  layers: Layer[];
  /** The distance from the shore, where there is one: positive at sea. */
  depths?: SampledField;
}

export function drawGround(canvas: MapCanvas): DrawnGround {
  if (canvas.isTiled) return { layers: tileLayers(canvas.map) };
  if (!canvas.isDrawn) return { layers: [{ name: "ground", shapes: squares(canvas) }] };
  if (isTooBusyToTrace(canvas)) {
    return { layers: [{ name: "ground", shapes: [pixels(canvas, flatFills(canvas))] }] };
  }
  const { layers: water, depths } = drawWater(canvas);
  const each = (look: Look, draw: (canvas: MapCanvas, item: number) => Path[]): Path[] =>
    canvas.itemsThatLook(look).flatMap((item) => draw(canvas, item));
  const layers = [
    ...landLayers(canvas),
    floorLayer(canvas),
    ...water,
    roadLayer(canvas),
    { name: "bridges", shapes: each("bridge", bridges) },
    { name: "doors", shapes: each("door", doors) },
    ...wallLayers(canvas),
    { name: "buildings", shapes: each("building", roofs) },
  ];
  return { layers, depths };
}

/** With no lines to draw with, an inked theme inks what is blocked, or else what is dark. */
function flatFills({ isInked, fills, theme, map: { legend } }: MapCanvas): string[] {
  if (!isInked) return fills;
  const anyBlocked = legend.some(({ cost }) => cost === null);
  return legend.map(({ cost, color }, item) => {
    const isDark = anyBlocked ? cost === null : lightness(color) < 0.5;
    return isDark ? theme.ink : fills[item];
  });
}
