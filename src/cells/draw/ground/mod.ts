import type { Path } from "../../../art/art.ts";
import type { Look } from "../../../art/ground.ts";
import { lightness } from "../../../art/color.ts";
import type { Layer } from "../../../draw/scene.ts";
import { tileLayers } from "../../../draw/tiles/mod.ts";
import type { Sheet } from "../sheet.ts";
import type { Field } from "../trace/field.ts";
import { bridges, doors } from "./crossings.ts";
import { floorLayer, wallLayers } from "./indoors.ts";
import { landLayers, roadLayer } from "./land.ts";
import { roofs } from "./roofs.ts";
import { isTooBusyToTrace, pixels, squares } from "./squares.ts";
import { drawWater } from "./water.ts";

export interface DrawnGround {
  layers: Layer[];
  /** The distance from the shore, where there is one: positive at sea. */
  depths?: Field;
}

export function drawGround(sheet: Sheet): DrawnGround {
  if (sheet.isTiled) return { layers: tileLayers(sheet.map) };
  if (!sheet.isDrawn) return { layers: [{ name: "ground", shapes: squares(sheet) }] };
  if (isTooBusyToTrace(sheet)) {
    return { layers: [{ name: "ground", shapes: [pixels(sheet, flatFills(sheet))] }] };
  }
  const { layers: water, depths } = drawWater(sheet);
  const each = (look: Look, draw: (sheet: Sheet, item: number) => Path[]): Path[] =>
    sheet.itemsThatLook(look).flatMap((item) => draw(sheet, item));
  const layers = [
    ...landLayers(sheet),
    floorLayer(sheet),
    ...water,
    roadLayer(sheet),
    { name: "bridges", shapes: each("bridge", bridges) },
    { name: "doors", shapes: each("door", doors) },
    ...wallLayers(sheet),
    { name: "buildings", shapes: each("building", roofs) },
  ];
  return { layers, depths };
}

/** With no lines to draw with, an inked theme inks what is blocked, or else what is dark. */
function flatFills({ isInked, fills, theme, map: { legend } }: Sheet): string[] {
  if (!isInked) return fills;
  const anyBlocked = legend.some(({ cost }) => cost === null);
  return legend.map(({ cost, color }, item) => {
    const isDark = anyBlocked ? cost === null : lightness(color) < 0.5;
    return isDark ? theme.ink : fills[item];
  });
}
