// Open land: its regions and its streets.
import type { Paint } from "../../art/path.ts";
import type { Layer } from "../../draw/scene.ts";
import type { MapCanvas } from "./canvas.ts";
import { furrows } from "./furrows.ts";
import { MARK_STYLES } from "./glyphs.ts";
import { dotted, Stratum } from "./strata.ts";
import { reliefShading, terrainWashes, washedItems } from "./washes.ts";

export function landLayers(canvas: MapCanvas): Layer[] {
  const land = new Stratum(canvas, "land"), washed = washedItems(canvas);
  // Where there is no land, something must still lie behind the gaps between the other strata.
  const [base] = [
    ...washed,
    ...land.items,
    ...canvas.itemsThatLook("floor"),
    ...canvas.items(() => true),
  ];
  const beneath = canvas.path().box(canvas.frame).painted({ fill: canvas.fills[base] });
  const ploughed = canvas.theme.marks > 0 ? canvas.itemsThatLook("field") : [];
  const exact = land.items.filter((item) => item !== base && !washed.includes(item));
  const regions = land.patches(exact, (item) => paintOf(canvas, item));
  const isShaded = !canvas.isInked && land.items.some((item) => canvas.map.legend[item].look);
  return [
    { name: "land", shapes: [...beneath, ...terrainWashes(canvas, washed), ...regions] },
    { name: "fields", shapes: ploughed.flatMap((item) => furrows(canvas, item)) },
    { name: "relief", shapes: isShaded ? reliefShading(canvas) : [] },
  ];
}

function paintOf(canvas: MapCanvas, item: number): Paint {
  const fill = canvas.fills[item];
  if (!canvas.isInked) return { fill };
  // With no colour to part them, terrains need a line: a quiet one where marks tell them apart,
  // and none where tall marks of their own fill even a narrow strip, or where only the climate changes.
  const { pen, theme } = canvas;
  const { look } = canvas.map.legend[item];
  const isTall = look && MARK_STYLES[look]?.height && canvas.itemsThatLook(look)[0] === item;
  if (isTall || look === "steppe" || look === "snow") return { fill };
  return { fill, ...look ? dotted(canvas) : { stroke: theme.ink, strokeWidth: 0.045 * pen } };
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
