// What a single sheet and a book's pages have in common. Lengths are in millimetres.
import { InputError } from "../../core/errors.ts";
import type { Size } from "../../grid/grid.ts";
import { clamp, roundTo } from "../../core/math.ts";
import type { Box } from "../../grid/box.ts";
import type { Scene } from "../../draw/scene.ts";
import { fitWithin } from "../size.ts";
import type { Page } from "./document.ts";

export const GREY = "#555555";
/** Wider than the strip that home printers leave blank, and than print-on-demand's safe zone. */
export const USUAL_MARGIN = 13;

const LEAST_ROOM = 30;
const LINE_LAYERS = ["walls", "coast"];
/** In units: walls any wider would close the passages between them. */
const WIDEST_LINE = 0.8;

/** The height of ordinary text, which grows with the page, though more slowly. */
export function textSizeOn({ width, height }: Size): number {
  return clamp(2.1 + Math.min(width, height) / 120, 2.8, 9);
}

/** The part of a page within its margins. */
export function roomOn(paper: Size, margin: number, left: number = 0, right: number = 0): Box {
  const width = paper.width - 2 * margin - left - right, height = paper.height - 2 * margin;
  if (Math.min(width, height) >= LEAST_ROOM) return { x: margin + left, y: margin, width, height };
  throw new InputError("the margins leave no room on this paper. Make them narrower.");
}

/** `box` without a strip at its top and one at its bottom. */
export function between(box: Box, top: number, bottom: number): Box {
  return { ...box, y: box.y + top, height: box.height - top - bottom };
}

/** Fits a scene into `room`, with its walls or coasts `lineWidth` wide. */
export function place(scene: Scene, room: Box, lineWidth?: number): Page["pictures"][number] {
  const box = fitWithin(scene.bounds, room);
  if (lineWidth === undefined) return { scene, box };
  return { scene: restroke(scene, lineWidth, box.width / scene.bounds.width), box };
}

function restroke(scene: Scene, lineWidth: number, millimetresPerUnit: number): Scene {
  if (lineWidth > WIDEST_LINE * millimetresPerUnit) {
    throw new InputError(
      `a line of ${lineWidth} mm would fill the cells, which are ` +
        `${roundTo(millimetresPerUnit, 100)} mm wide on this paper. Use a finer line.`,
    );
  }
  const strokeWidth = lineWidth / millimetresPerUnit;
  let hasLines = false;
  const layers = scene.layers.map((layer) => ({
    ...layer,
    shapes: layer.shapes.map((shape) => {
      if (!LINE_LAYERS.includes(layer.name) || shape.type !== "path" || !shape.stroke) return shape;
      hasLines = true;
      return { ...shape, strokeWidth };
    }),
  }));
  if (hasLines) return { ...scene, layers };
  throw new InputError(
    "this picture has no walls or coasts drawn as lines. Remove the line width, or change the theme.",
  );
}
