// The ground's layers: its own tiles, exact squares, or outlined regions, as the theme asks.
import { lightness, rgbOf } from "../../art/color.ts";
import type { Look } from "../../art/ground.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import type { Image, Layer, Shape } from "../../draw/scene.ts";
import { tileLayers } from "../../draw/tiles.ts";
import { countBoundaries, traceRings } from "../../grid/rings.ts";
import { bridges, doors, roofs } from "./buildings.ts";
import type { MapCanvas } from "./canvas.ts";
import { addLoop, squareOutline } from "./curves.ts";
import type { SampledField } from "./field.ts";
import { landLayers, roadLayer } from "./land.ts";
import { townLayers } from "./town/mod.ts";
import { floorLayer, wallLayers } from "./walls.ts";
import { drawWater } from "./water.ts";

export interface DrawnGround {
  layers: Layer[];
  /** The distance from the shore, where there is one: positive at sea. */
  depths?: SampledField;
}

export function drawGround(canvas: MapCanvas): DrawnGround {
  if (canvas.isTiled) return { layers: tileLayers(canvas.map) };
  if (!canvas.isDrawn) {
    return { layers: [{ name: "ground", shapes: squares(canvas), isPixelArt: true }] };
  }
  if (isTooBusyToTrace(canvas)) {
    return { layers: [{ name: "ground", shapes: [pixels(canvas, flatFills(canvas))] }] };
  }
  const { layers: water, depths } = drawWater(canvas);
  if (canvas.isTown) return { layers: townLayers(canvas, water), depths };
  const each = (look: Look, draw: (canvas: MapCanvas, item: number) => Path[]): Path[] =>
    canvas.itemsThatLook(look).flatMap((item) => draw(canvas, item));
  const has = (look: Look): boolean => canvas.itemsThatLook(look).length > 0;
  const layers = [
    ...landLayers(canvas),
    ...has("floor") ? [floorLayer(canvas)] : [],
    ...water,
    roadLayer(canvas),
    { name: "bridges", shapes: each("bridge", bridges) },
    { name: "doors", shapes: each("door", doors) },
    ...has("rock") || has("wall") ? wallLayers(canvas) : [],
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

/** Whether outlines would be too many to open quickly, or larger than the pixels that they bound. */
function isTooBusyToTrace({ map }: MapCanvas): boolean {
  const most = Math.min(300_000, Math.max(40_000, 0.7 * map.cells.length));
  return 2 * map.cells.length > most && countBoundaries(map) > most;
}

/** The ground as exact squares, merged into one path for each terrain. */
function squares(canvas: MapCanvas): Shape[] {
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
function pixels({ map, frame, isDrawn }: MapCanvas, fills: readonly string[]): Image {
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
