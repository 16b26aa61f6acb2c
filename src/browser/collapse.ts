import { playFilm } from "./film.ts";
import type { Collapse } from "./worker/api.ts";

const UNDECIDED = [43, 38, 32, 255];

/** Plays back the solver's decisions over the finished picture. */
export function playCollapse(sheet: Element, collapse: Collapse): Promise<void> {
  const { width, height, events, colors, bounds } = collapse;
  const cells = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) cells.data.set(UNDECIDED, 4 * cell);
  let next = 0;
  return playFilm(sheet, bounds, async (context, share) => {
    for (; next < events.length * share; next += 2) {
      cells.data.set(colors[events[next + 1]] ?? UNDECIDED, 4 * events[next]);
    }
    context.imageSmoothingEnabled = false;
    context.drawImage(await createImageBitmap(cells), 0, 0);
  });
}
