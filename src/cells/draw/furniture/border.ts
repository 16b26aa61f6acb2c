import { roundNumberAbove } from "../../../core/math.ts";
import type { PathBuilder } from "../../../art/path.ts";
import { type Box, grow } from "../../../grid/box.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { MapCanvas } from "../canvas.ts";

/** Paper over whatever spills from the map into the margin, and then the ruled border. */
export function borderLayer(canvas: MapCanvas, bounds: Box): Layer {
  const { frame, theme: { paper, ink, border }, unit } = canvas;
  const mat = canvas.finePath().box(grow(bounds, 2 * unit)).box(frame)
    .painted({ fill: paper, fillRule: "evenodd" });
  const band = 0.36 * unit, rule = { stroke: ink, sharp: true };
  const inner = canvas.finePath().box(frame).box(grow(frame, band));
  const outer = canvas.finePath().box(grow(frame, 0.75 * unit));
  const rules = [
    ...chequers(canvas, band).painted({ fill: ink }),
    ...inner.painted({ ...rule, strokeWidth: 0.06 * unit }),
    ...outer.painted({ ...rule, strokeWidth: 0.15 * unit }),
  ];
  return { name: "border", furniture: true, shapes: border ? [...mat, ...rules] : mat };
}

/** Bars of a round number of cells, dark and light in turn, to count along the map's edges by. */
function chequers(canvas: MapCanvas, band: number): PathBuilder {
  const { width, height } = canvas.frame, path = canvas.finePath();
  const length = roundNumberAbove(Math.max(1, 2 * canvas.unit));
  for (let x = 0; x < width; x += 2 * length) {
    const bar = { x, width: Math.min(length, width - x), height: band };
    path.box({ ...bar, y: -band }).box({ ...bar, y: height });
  }
  for (let y = 0; y < height; y += 2 * length) {
    const bar = { y, width: band, height: Math.min(length, height - y) };
    path.box({ ...bar, x: -band }).box({ ...bar, x: width });
  }
  return path;
}
