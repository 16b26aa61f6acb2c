// Plays back the solver's decisions over the finished picture.
import type { Collapse } from "./worker/api.ts";
import { create } from "./dom.ts";

const SECONDS = 6;
const CANVAS_SIDE = 1600;
const UNDECIDED = Uint8ClampedArray.of(43, 38, 32, 255);

export async function playCollapse(sheet: Element, collapse: Collapse): Promise<void> {
  const { width, height, events, colors, bounds } = collapse;
  const scale = CANVAS_SIDE / Math.max(bounds.width, bounds.height);
  const canvas = create("canvas", {
    className: "collapse",
    width: bounds.width * scale,
    height: bounds.height * scale,
  });
  const context = canvas.getContext("2d")!;
  context.imageSmoothingEnabled = false;
  context.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
  const cells = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) cells.data.set(UNDECIDED, 4 * cell);
  sheet.querySelector(".collapse")?.remove();
  sheet.append(canvas);

  const start = performance.now();
  for (let next = 0; next < events.length && canvas.isConnected;) {
    const elapsed = (await new Promise(requestAnimationFrame) - start) / 1000;
    for (const due = events.length * Math.min(1, elapsed / SECONDS); next < due; next += 2) {
      cells.data.set(colors[events[next + 1]] ?? UNDECIDED, 4 * events[next]);
    }
    context.drawImage(await createImageBitmap(cells), 0, 0);
  }
  await canvas.animate({ opacity: 0 }, { delay: 400, duration: 900 }).finished;
  canvas.remove();
}
