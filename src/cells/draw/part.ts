// One part of an endless map's picture, drawn to be laid beside its neighbours.
import type { Ground } from "../../art/ground.ts";
import type { Layer, Scene } from "../../draw/scene.ts";
import type { Theme } from "../../draw/theme.ts";
import { type Box, grow } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { MapCanvas } from "./canvas.ts";
import { drawGround } from "./ground.ts";
import { markLayer } from "./scatter.ts";

/**
 * In cells: a part's side, and how much more is drawn all round it. Drawn ground needs much more,
 * since a shore shades the sea far out. Tiles and squares are shown larger, and need none.
 */
export function partSizeFor({ ground }: Theme): { side: number; context: number } {
  const isDrawn = ground === "inked" || ground === "painted";
  return isDrawn ? { side: 40, context: 12 } : { side: 20, context: 3 };
}

/** A part's pictures reach past it by this much of its side. */
const OVERLAP = 0.1;

/**
 * The part whose top left cell is `x`, `y`. Each mark belongs to the one part that it stands in, and
 * is drawn whole, so all the parts' marks must be laid over all their grounds.
 */
export function drawPart(
  map: Pick<Ground, "legend" | "art"> & {
    cellsAt(x: number, y: number, width: number, height: number): number[];
  },
  [x, y]: Point,
  theme: Theme,
): { ground: Scene; marks: Scene } {
  const { side, context } = partSizeFor(theme), origin: Point = [x - context, y - context];
  const frame: Box = { x: context, y: context, width: side, height: side };
  const { width, height } = grow(frame, context), cells = map.cellsAt(...origin, width, height);
  const canvas = new MapCanvas({ ...map, width, height, cells }, theme, origin);
  const { layers } = drawGround(canvas), marks = markLayer(canvas, layers, [], [], frame);
  const sceneOf = (layers: Layer[]): Scene => ({
    bounds: grow(frame, OVERLAP * side),
    frame,
    layers,
  });
  return { ground: { ...sceneOf(layers), background: theme.paper }, marks: sceneOf([marks]) };
}
