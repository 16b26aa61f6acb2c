import type { MazeStyle } from "../../draw/maze-style.ts";
import { playFilm } from "../film.ts";
import type { Growth } from "./field.ts";

/** Covers the picture with paper and rubs that away, so the maze grows in its own theme's colours. */
export function replayGrowth(
  overlay: SVGSVGElement,
  growth: Growth,
  style: MazeStyle,
): Promise<void> {
  const bounds = overlay.viewBox.baseVal;
  let next: number | undefined;
  return playFilm(overlay.parentElement!, bounds, (context, share) => {
    if (next === undefined) {
      context.fillStyle = style.paper;
      context.fillRect(bounds.x, bounds.y, bounds.width, bounds.height);
      context.globalCompositeOperation = "destination-out";
      context.lineWidth = style.wallWidth + growth.spread;
      context.lineCap = growth.cap;
    }
    for (next ??= 0; next < share * growth.strokes; next++) {
      context.beginPath();
      growth.trace(context, next);
      context.stroke();
    }
  });
}
