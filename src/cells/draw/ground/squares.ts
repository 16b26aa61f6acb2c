import type { Image, Shape } from "../../../draw/scene.ts";
import { rgbOf } from "../../../art/color.ts";
import { PathBuilder } from "../../../art/path.ts";
import type { MapCanvas } from "../canvas.ts";
import { addLoop } from "../trace/curve.ts";
import { squareOutline } from "../trace/outline.ts";
import { countBoundaries, traceRings } from "../../../grid/rings.ts";

/** Whether outlines would be too many to open quickly, or larger than the pixels that they bound. */
export function isTooBusyToTrace({ map }: MapCanvas): boolean {
  const most = Math.min(300_000, Math.max(40_000, 0.7 * map.cells.length));
  return 2 * map.cells.length > most && countBoundaries(map) > most;
}

/** The ground as exact squares, merged into one path for each terrain. */
export function squares(canvas: MapCanvas): Shape[] {
  const { map, fills, frame } = canvas;
  if (isTooBusyToTrace(canvas)) return [pixels(canvas, fills)];
  const items = canvas.items(({ opacity }) => opacity !== 0);
  const isOpaque = map.legend.every(({ opacity = 1 }) => opacity === 1);
  // The commonest terrain can be one box beneath the rest, where none of them lets it through.
  const base = isOpaque ? items[0] : -1;
  const paths = map.legend.map(() => new PathBuilder());
  paths[base]?.box(frame);
  for (const ring of traceRings(map, 0, map.legend.length)) {
    if (ring.label !== base) addLoop(paths[ring.label], squareOutline(ring, 0));
  }
  return items.flatMap((item) =>
    paths[item].painted({ fill: fills[item], opacity: map.legend[item].opacity, crisp: true })
  );
}

/** The ground as a picture with one pixel for each cell. */
export function pixels({ map, frame, isDrawn }: MapCanvas, fills: readonly string[]): Image {
  const { width, height, cells, legend } = map;
  const alphas = legend.map(({ opacity = 1 }) => isDrawn ? 255 : Math.round(255 * opacity));
  const bytes = alphas.flatMap((alpha, item) => [...rgbOf(fills[item]), alpha]);
  const palette = new Uint32Array(Uint8Array.from(bytes).buffer);
  const words = new Uint32Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) words[cell] = palette[cells[cell]];
  return {
    type: "image",
    box: frame,
    bitmap: { width, height, rgba: new Uint8Array(words.buffer) },
  };
}
