import { type Box, grow } from "../../../grid/box.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { View } from "../../../draw/view.ts";
import type { MapCanvas } from "../canvas.ts";
import { borderLayer } from "./border.ts";
import { compass } from "./compass.ts";
import { legend, type LegendLine } from "./legend.ts";
import { scaleBar } from "./scale-bar.ts";

/** These are in the canvas's units. */
const [MARGIN, LEAST_FOOTER_WIDTH, SCALE_WIDTH, SCALE_HEIGHT, COMPASS_SIZE] = [2, 44, 10, 1.6, 4.4];

/**
 * The margin, and a footer with the legend at its left and the scale at its right. The compass
 * joins them unless it has a `spot` at sea.
 */
export function furnish(
  canvas: MapCanvas,
  lines: readonly LegendLine[],
  view: View,
  spot?: Box,
): { bounds: Box; layers: Layer[] } {
  const { frame, theme, unit } = canvas;
  const roseSize = theme.compass && !spot ? COMPASS_SIZE * unit : 0;
  const scale = { width: theme.scaleBar ? SCALE_WIDTH * unit : 0, height: SCALE_HEIGHT * unit };
  const hasFooter = theme.legend || theme.scaleBar || roseSize > 0;
  const width = hasFooter ? Math.max(frame.width, LEAST_FOOTER_WIDTH * unit) : frame.width;
  const x = (frame.width - width) / 2, y = frame.height + MARGIN * unit;
  const roseX = x + width - roseSize, scaleX = roseX - scale.width;
  const keys = theme.legend ? legend(canvas, lines, { x, y, width: scaleX - x }) : undefined;
  const depth = Math.max(keys?.height ?? 0, scale.height, 0.85 * roseSize);
  const rose = spot ?? { x: roseX, y, width: roseSize, height: roseSize };
  const scaleBox = { ...scale, x: scaleX, y: y + (depth - scale.height) / 2 };
  const height = hasFooter ? y + depth - 0.5 * unit : frame.height;
  const hasMargin = hasFooter || theme.border;
  const bounds = hasMargin ? grow({ x, y: 0, width, height }, MARGIN * unit) : frame;
  const layers = [
    { name: "legend", shapes: keys?.shapes ?? [] },
    { name: "scale", shapes: theme.scaleBar ? scaleBar(canvas, scaleBox, view.scale) : [] },
    { name: "compass", shapes: theme.compass ? compass(canvas, rose) : [] },
  ].map((layer): Layer => ({ ...layer, furniture: true }));
  return { bounds, layers: hasMargin ? [borderLayer(canvas, bounds), ...layers] : layers };
}
