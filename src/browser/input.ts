// What the keys and the pointer mean, on every page that has a map.
import type { Point } from "../grid/grid.ts";
import { find } from "./dom.ts";

export const STEP_BY_ARROW: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const ZOOM_BUTTON_BY_KEY: Record<string, string> = {
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
};

/** A pointer that moves further than this many pixels is dragging, and not clicking. */
const LEAST_DRAG = 6;

/** Such a key is the browser's own. */
export function isShortcut({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

/** Makes + and − press the zoom buttons while `surface` has the focus. */
export function zoomByKeys(surface: HTMLElement): void {
  surface.addEventListener("keydown", (event) => {
    const button = ZOOM_BUTTON_BY_KEY[event.key];
    if (button && !isShortcut(event)) find(button).click();
  });
}

export function isDrag(press: MouseEvent, { clientX, clientY }: MouseEvent): boolean {
  return Math.hypot(clientX - press.clientX, clientY - press.clientY) > LEAST_DRAG;
}
