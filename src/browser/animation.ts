// Animations on a canvas laid over the picture.
import type { Box } from "../grid/box.ts";
import { create } from "./dom.ts";
import type { Collapse } from "./worker/api.ts";

const SECONDS = 6;
const CANVAS_SIDE = 1600;
/** For those who ask for less motion, an animation is this many still pictures. */
const STILLS = 5;
/** The colour of a cell that the solver has yet to decide. */
const UNDECIDED = [43, 38, 32, 255];
const CLEAR = [0, 0, 0, 0];

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function stopAnimation(sheet: Element): void {
  sheet.querySelector("canvas")?.remove();
}

/** `paint` draws in the scene's units, and is told the progress so far, from 0 to 1. */
export async function playAnimation(
  sheet: Element,
  bounds: Box,
  paint: (context: CanvasRenderingContext2D, progress: number) => void | Promise<void>,
): Promise<void> {
  const scale = CANVAS_SIDE / Math.max(bounds.width, bounds.height);
  const canvas = create("canvas", { width: bounds.width * scale, height: bounds.height * scale });
  const context = canvas.getContext("2d")!, isStill = prefersReducedMotion();
  context.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
  canvas.style.pointerEvents = "none";
  stopAnimation(sheet);
  sheet.append(canvas);

  const start = await new Promise(requestAnimationFrame);
  for (let progress = 0; progress < 1 && canvas.isConnected;) {
    progress = Math.min(1, (await new Promise(requestAnimationFrame) - start) / 1000 / SECONDS);
    await paint(context, isStill ? Math.ceil(progress * STILLS) / STILLS : progress);
  }
  if (!isStill) await canvas.animate({ opacity: 0 }, { delay: 200, duration: 700 }).finished;
  canvas.remove();
}

/**
 * Plays back the solver's decisions by uncovering the finished picture, cell by cell. A decision
 * that a repair will take back is not in that picture, and shows as a flat colour.
 */
export function playCollapse(sheet: Element, collapse: Collapse): Promise<void> {
  const { width, height, events, colors, bounds } = collapse;
  const cover = new ImageData(width, height), lastItemByCell = new Int32Array(width * height);
  for (let cell = 0; cell < width * height; cell++) cover.data.set(UNDECIDED, 4 * cell);
  for (let at = 0; at < events.length; at += 2) lastItemByCell[events[at]] = events[at + 1];
  let next = 0;
  return playAnimation(sheet, bounds, async (context, progress) => {
    for (; next < events.length * progress; next += 2) {
      const cell = events[next], item = events[next + 1];
      cover.data.set(item === lastItemByCell[cell] ? CLEAR : colors[item] ?? UNDECIDED, 4 * cell);
    }
    const bitmap = await createImageBitmap(cover);
    context.imageSmoothingEnabled = false;
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmap, 0, 0);
  });
}
