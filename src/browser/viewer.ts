// Pan and zoom for the picture on a map's page.
import Panzoom from "@panzoom/panzoom";
import type { Point } from "../core/grid.ts";
import { find, onClick } from "./dom.ts";

/** The closest view shows about this many cells across. */
const CLOSEST_CELLS = 10;
/** A pointer that moves further than this many pixels is dragging, and not clicking. */
const CLICK_SLOP = 6;

export interface Viewer {
  /** Takes the keyboard's focus. */
  surface: HTMLElement;
  /** A blank sheet over the picture, in the scene's units. */
  overlay: SVGSVGElement;
  say(text: string): void;
  /** Where a pointer is, in the scene's units. */
  pointAt(event: MouseEvent): Point;
  /** Hears of clicks and taps, but not of drags. */
  onTap(action: (at: Point) => void): void;
}

/** `scrollsPage` lets a finger scroll the page from the picture, until it is zoomed in. */
export function startViewer(scrollsPage: boolean): Viewer {
  const surface = find(".window"), overlay = find<SVGSVGElement>(".sheet > svg");
  const { width, height } = overlay.viewBox.baseVal;
  enableZoom(surface, Math.max(4, width / CLOSEST_CELLS, height / CLOSEST_CELLS), scrollsPage);
  const pointAt = ({ clientX, clientY }: MouseEvent): Point => {
    // Some browsers leave CSS transforms out of getScreenCTM, so the fit is worked out here.
    const box = overlay.getBoundingClientRect(), view = overlay.viewBox.baseVal;
    const scale = Math.min(box.width / view.width, box.height / view.height);
    return [
      view.x + view.width / 2 + (clientX - box.x - box.width / 2) / scale,
      view.y + view.height / 2 + (clientY - box.y - box.height / 2) / scale,
    ];
  };
  const onTap = (action: (at: Point) => void): void => {
    let press: MouseEvent;
    surface.addEventListener("pointerdown", (event) => press = event, { capture: true });
    surface.addEventListener("pointerup", (event) => {
      const moved = Math.hypot(event.clientX - press?.clientX, event.clientY - press?.clientY);
      if (moved <= CLICK_SLOP && event.button === 0) action(pointAt(event));
    });
  };
  const status = find(".status");
  return { surface, overlay, pointAt, onTap, say: (text) => status.textContent = text };
}

function enableZoom(surface: HTMLElement, maxScale: number, scrollsPage: boolean): void {
  const sheet = find(".sheet");
  const touchActionAt = (scale: number): string => scrollsPage && scale <= 1 ? "pan-y" : "none";
  const zoomer = Panzoom(sheet, {
    minScale: 1,
    maxScale,
    step: 0.5,
    contain: "outside",
    cursor: "crosshair",
    touchAction: touchActionAt(1),
    // Left alone, the press gives the picture the keyboard's focus.
    handleStartEvent: () => {},
  });
  sheet.addEventListener("panzoomzoom", () => {
    sheet.style.touchAction = surface.style.touchAction = touchActionAt(zoomer.getScale());
  });
  // Until the picture has been clicked, the wheel is for scrolling past it.
  surface.addEventListener("wheel", (event) => {
    const isZooming = event.deltaY < 0 || zoomer.getScale() > 1;
    if (event.ctrlKey || isZooming && document.activeElement === surface) {
      zoomer.zoomWithWheel(event);
    }
  }, { passive: false });
  onClick("#zoom-in", () => zoomer.zoomIn());
  onClick("#zoom-out", () => zoomer.zoomOut());
}
