import type { Paint } from "../../../art/path.ts";
import type { Layer } from "../../../draw/scene.ts";
import { SPECIES } from "../marks/species.ts";
import type { MapCanvas } from "../canvas.ts";
import { furrows } from "./fields.ts";
import { relief } from "./relief.ts";
import { Stratum } from "./strata.ts";

export function landLayers(canvas: MapCanvas): Layer[] {
  const land = new Stratum(canvas, "land");
  // Where there is no land, something must still lie behind the gaps between the other strata.
  const [base] = [...land.items, ...canvas.itemsThatLook("floor"), ...canvas.items(() => true)];
  const beneath = canvas.path().box(canvas.frame).painted({ fill: canvas.fills[base] });
  const ploughed = canvas.theme.marks > 0 ? canvas.itemsThatLook("field") : [];
  const isWashed = !canvas.isInked && land.items.some((item) => canvas.map.legend[item].look);
  return [
    { name: "land", shapes: [...beneath, ...land.regions((item) => paintOf(canvas, item))] },
    { name: "fields", shapes: ploughed.flatMap((item) => furrows(canvas, item)) },
    { name: "relief", shapes: isWashed ? relief(canvas) : [] },
  ];
}

function paintOf(canvas: MapCanvas, item: number): Paint {
  const fill = canvas.fills[item];
  if (!canvas.isInked) return { fill };
  // With no colour to part them, terrains need a line: a quiet one where marks tell them apart,
  // and none where tall marks of their own fill even a narrow strip.
  const { pen, theme } = canvas;
  const { look } = canvas.map.legend[item];
  const isTall = look && SPECIES[look]?.height && canvas.itemsThatLook(look)[0] === item;
  if (isTall && canvas.isFine) return { fill };
  return { fill, ...look ? dotted(canvas) : { stroke: theme.ink, strokeWidth: 0.045 * pen } };
}

export function dotted({ theme, pen }: MapCanvas): Paint {
  return { stroke: theme.ink, strokeWidth: 0.06 * pen, dash: [0.01 * pen, 0.22 * pen] };
}

export function roadLayer(canvas: MapCanvas): Layer {
  const roads = new Stratum(canvas, "road");
  const { fills, pen } = canvas;
  const kerbs = roads.items.slice(0, 1).flatMap((item) =>
    roads.outline({ stroke: canvas.lineOn(fills[item], 0.45), strokeWidth: 0.05 * pen })
  );
  return {
    name: "streets",
    shapes: [...roads.regions((item) => ({ fill: fills[item] })), ...kerbs],
  };
}
