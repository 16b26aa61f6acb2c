// Plays an animation on a canvas laid over the picture.
import type { Box } from "../grid/box.ts";
import { create } from "./dom.ts";

const SECONDS = 6;
const CANVAS_SIDE = 1600;
/** For those who ask for less motion, a film is this many still pictures. */
const STILLS = 5;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function stopFilm(sheet: Element): void {
  sheet.querySelector("canvas")?.remove();
}

/** `paint` draws in the scene's units, and is told how much of the film (0 to 1) has passed. */
export async function playFilm(
  sheet: Element,
  bounds: Box,
  paint: (context: CanvasRenderingContext2D, share: number) => void | Promise<void>,
): Promise<void> {
  const scale = CANVAS_SIDE / Math.max(bounds.width, bounds.height);
  const canvas = create("canvas", { width: bounds.width * scale, height: bounds.height * scale });
  const context = canvas.getContext("2d")!, isStill = prefersStillness();
  context.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
  canvas.style.pointerEvents = "none";
  stopFilm(sheet);
  sheet.append(canvas);

  const start = await new Promise(requestAnimationFrame);
  for (let share = 0; share < 1 && canvas.isConnected;) {
    share = Math.min(1, (await new Promise(requestAnimationFrame) - start) / 1000 / SECONDS);
    await paint(context, isStill ? Math.ceil(share * STILLS) / STILLS : share);
  }
  if (!isStill) await canvas.animate({ opacity: 0 }, { delay: 200, duration: 700 }).finished;
  canvas.remove();
}
