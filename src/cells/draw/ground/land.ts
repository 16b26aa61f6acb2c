import type { Paint } from "../../../art/path.ts";
import type { Layer } from "../../../draw/scene.ts";
import { SPECIES } from "../marks/species.ts";
import type { Sheet } from "../sheet.ts";
import { furrows } from "./fields.ts";
import { relief } from "./relief.ts";
import { Stratum } from "./strata.ts";

export function landLayers(sheet: Sheet): Layer[] {
  const land = new Stratum(sheet, "land");
  // Where there is no land, something must still lie behind the gaps between the other strata.
  const [base] = [...land.items, ...sheet.itemsThatLook("floor"), ...sheet.items(() => true)];
  const beneath = sheet.path().box(sheet.frame).painted({ fill: sheet.fills[base] });
  const ploughed = sheet.theme.marks > 0 ? sheet.itemsThatLook("field") : [];
  const isWashed = !sheet.isInked && land.items.some((item) => sheet.map.legend[item].look);
  return [
    { name: "land", shapes: [...beneath, ...land.regions((item) => paintOf(sheet, item))] },
    { name: "fields", shapes: ploughed.flatMap((item) => furrows(sheet, item)) },
    { name: "relief", shapes: isWashed ? relief(sheet) : [] },
  ];
}

function paintOf(sheet: Sheet, item: number): Paint {
  const fill = sheet.fills[item];
  if (!sheet.isInked) return { fill };
  // With no colour to part them, terrains need a line: a quiet one where marks tell them apart,
  // and none where tall marks of their own fill even a narrow strip.
  const { pen, theme } = sheet;
  const { look } = sheet.map.legend[item];
  const isTall = look && SPECIES[look]?.height && sheet.itemsThatLook(look)[0] === item;
  if (isTall && sheet.isFine) return { fill };
  return { fill, ...look ? dotted(sheet) : { stroke: theme.ink, strokeWidth: 0.045 * pen } };
}

export function dotted({ theme, pen }: Sheet): Paint {
  return { stroke: theme.ink, strokeWidth: 0.06 * pen, dash: [0.01 * pen, 0.22 * pen] };
}

export function roadLayer(sheet: Sheet): Layer {
  const roads = new Stratum(sheet, "road");
  const { fills, pen } = sheet;
  const kerbs = roads.items.slice(0, 1).flatMap((item) =>
    roads.outline({ stroke: sheet.lineOn(fills[item], 0.45), strokeWidth: 0.05 * pen })
  );
  return {
    name: "streets",
    shapes: [...roads.regions((item) => ({ fill: fills[item] })), ...kerbs],
  };
}
