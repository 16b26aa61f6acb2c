import { type Box, grow } from "../../../grid/box.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { View } from "../../../draw/view.ts";
import type { Sheet } from "../sheet.ts";
import type { Way } from "../travel/routes.ts";
import { borderLayer } from "./border.ts";
import { compass } from "./compass.ts";
import { legend } from "./legend.ts";
import { scaleBar } from "./scale-bar.ts";

/** These are in the sheet's units. */
const [MARGIN, LEAST_FOOTER_WIDTH, SCALE_WIDTH, SCALE_HEIGHT, COMPASS_SIZE] = [2, 44, 10, 1.6, 4.4];

/**
 * The margin, and a footer with the legend at its left and the scale at its right. The compass
 * joins them unless it has a `berth` at sea.
 */
export function furnish(
  sheet: Sheet,
  ways: readonly Way[],
  view: View,
  berth?: Box,
): { bounds: Box; layers: Layer[] } {
  const { frame, theme, unit } = sheet;
  const roseSize = theme.compass && !berth ? COMPASS_SIZE * unit : 0;
  const scale = { width: theme.scaleBar ? SCALE_WIDTH * unit : 0, height: SCALE_HEIGHT * unit };
  const hasFooter = theme.legend || theme.scaleBar || roseSize > 0;
  const width = hasFooter ? Math.max(frame.width, LEAST_FOOTER_WIDTH * unit) : frame.width;
  const x = (frame.width - width) / 2, y = frame.height + MARGIN * unit;
  const roseX = x + width - roseSize, scaleX = roseX - scale.width;
  const keys = theme.legend ? legend(sheet, ways, { x, y, width: scaleX - x }) : undefined;
  const depth = Math.max(keys?.height ?? 0, scale.height, 0.85 * roseSize);
  const rose = berth ?? { x: roseX, y, width: roseSize, height: roseSize };
  const scaleBox = { ...scale, x: scaleX, y: y + (depth - scale.height) / 2 };
  const height = hasFooter ? y + depth - 0.5 * unit : frame.height;
  const hasMargin = hasFooter || theme.border;
  const bounds = hasMargin ? grow({ x, y: 0, width, height }, MARGIN * unit) : frame;
  const layers = [
    { name: "legend", shapes: keys?.shapes ?? [] },
    { name: "scale", shapes: theme.scaleBar ? scaleBar(sheet, scaleBox, view.scale) : [] },
    { name: "compass", shapes: theme.compass ? compass(sheet, rose) : [] },
  ].map((layer): Layer => ({ ...layer, furniture: true }));
  return { bounds, layers: hasMargin ? [borderLayer(sheet, bounds), ...layers] : layers };
}
