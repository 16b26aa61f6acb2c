import { formatCost } from "../../cost.ts";
import { roundNumberAbove } from "../../../core/math.ts";
import type { Box } from "../../../grid/box.ts";
import type { Shape } from "../../../draw/scene.ts";
import { label } from "../../../draw/text.ts";
import type { Distance } from "../../../draw/view.ts";
import type { MapCanvas } from "../canvas.ts";

/** A cell of "1 mile" makes a bar of "5 miles". Units not known here stay as they were written. */
function pluralOf(unit: string): string {
  if (unit === "foot") return "feet";
  return /^(mile|league|furlong|yard|pace|(kilo)?met(re|er))$/.test(unit) ? `${unit}s` : unit;
}

/** A bar of a round length, as long as fits `box`. `scale` is what one cell measures. */
export function scaleBar(canvas: MapCanvas, box: Box, scale?: Distance): Shape[] {
  const { theme: { ink }, unit } = canvas, perCell = scale?.length ?? 1;
  // Round numbers are at most 2.5 times apart, so this one cannot overshoot.
  const total = roundNumberAbove(box.width * perCell / 2.5);
  const width = total / perCell, height = 0.36 * unit;
  const bar = { x: box.x + (box.width - width) / 2, y: box.y + box.height - height, width, height };
  const parts = String(total).includes("2") ? 4 : 5, dark = canvas.finePath();
  for (let part = 0; part < parts; part += 2) {
    dark.box({ ...bar, x: bar.x + part * width / parts, width: width / parts });
  }
  const text = formatCost(total, pluralOf(scale?.unit ?? "cells"));
  const setting = { size: 1.05 * unit, anchor: "middle", face: "italic", fill: ink } as const;
  return [
    ...dark.painted({ fill: ink }),
    ...canvas.finePath().box(bar).painted({ stroke: ink, strokeWidth: 0.06 * unit, sharp: true }),
    label(text, bar.x + width / 2, bar.y - 0.45 * unit, setting),
  ];
}
