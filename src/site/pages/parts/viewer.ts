import type { Box } from "../../../grid/box.ts";
import { canRemake, type MapPageData } from "../data.ts";
import { type Markup, markup } from "../markup.ts";

/** The picture, with a blank sheet over it for the page's script to draw on, and its controls. */
export function viewer(page: MapPageData): Markup {
  const { summary, pictures } = page;
  const { display, bounds, sourcePictures } = pictures, { mazeStyle } = summary;
  // The page makes the map again from its recipe to show the collapse.
  const canCollapse = sourcePictures.length > 0 && canRemake(page);
  const puzzleButtons =
    markup`<button type="button" id="answer" aria-pressed="false">Answer</button>
    <button type="button" id="restart">Start again</button>
    <button type="button" id="replay">Watch it grow</button>`;
  const cellButtons =
    markup`<button type="button" id="diagonal" aria-pressed="false">Diagonal steps</button>
    <button type="button" id="clear" disabled>Clear route</button>
    ${canCollapse && markup`<button type="button" id="collapse">Watch it collapse</button>`}`;
  return markup`<figure class="viewer"${
    mazeStyle && markup` data-maze-style="${JSON.stringify(mazeStyle)}"`
  }>
    <div class="window" tabindex="0" role="application" aria-label="The map. Use the arrow keys.">
      <div class="sheet">
        <img src="${display.file}" alt="${summary.summary}" width="${display.width}" height="${display.height}" draggable="false">
        <svg viewBox="${viewBoxOf(bounds)}" aria-hidden="true"></svg>
      </div>
    </div>
    <figcaption class="toolbar scripted">
      <span class="status" role="status">Loading…</span>
      <span class="buttons">${mazeStyle ? puzzleButtons : cellButtons}</span>
      <span class="buttons zoom">
        <button type="button" id="zoom-out" aria-label="Zoom out">−</button>
        <button type="button" id="zoom-in" aria-label="Zoom in">+</button>
      </span>
    </figcaption>
  </figure>`;
}

function viewBoxOf({ x, y, width, height }: Box): string {
  return [x, y, width, height].join(" ");
}
