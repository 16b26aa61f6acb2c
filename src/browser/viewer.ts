// Pan and zoom for the picture on a map's page.
import Panzoom, { type PanzoomObject } from "@panzoom/panzoom";
import { clamp } from "../core/math.ts";
import type { Point } from "../grid/grid.ts";
import { prefersReducedMotion } from "./animation.ts";
import { find, onClick } from "./dom.ts";

/** The closest view shows about this many cells across. */
const CLOSEST_CELLS = 10;
/** A pointer that moves further than this many pixels is dragging, and not clicking. */
const CLICK_SLOP = 6;
/** A point that is followed stays within this fraction of the window from its middle. */
const LEEWAY = 0.3;
const ZOOM_BUTTON_BY_KEY: Record<string, string> = {
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
};

export class Viewer {
  /** Takes the keyboard's focus. */
  readonly surface: HTMLElement = find(".window");
  /** An empty SVG over the picture, in the scene's units. */
  readonly overlay: SVGSVGElement = find(".sheet > svg");
  /** What the zoom buttons close in on, in the scene's units. */
  focalPoint: Point | undefined;
  readonly #zoomer: PanzoomObject;

  /** `scrollsPage` lets a finger scroll the page from the picture, until it is zoomed in. */
  constructor(scrollsPage: boolean) {
    const { width, height } = this.overlay.viewBox.baseVal;
    const maxScale = Math.max(4, width / CLOSEST_CELLS, height / CLOSEST_CELLS);
    this.#zoomer = enableZoom(this.surface, maxScale, scrollsPage);
    onClick("#zoom-in", () => this.#zoom("zoomIn"));
    onClick("#zoom-out", () => this.#zoom("zoomOut"));
    this.surface.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key in ZOOM_BUTTON_BY_KEY && !ctrlKey && !metaKey) find(ZOOM_BUTTON_BY_KEY[key]).click();
    });
    // After a button is clicked, and not pressed with a key, the arrows should still reach the map.
    find(".toolbar").addEventListener("click", ({ detail }) => {
      if (detail > 0) this.surface.focus({ preventScroll: true });
    });
  }

  say(text: string): void {
    find(".status").textContent = text;
  }

  /** How many pixels one of the scene's units now takes. */
  get pixelsPerUnit(): number {
    return this.#fitInto(this.overlay.getBoundingClientRect());
  }

  /** Where a pointer is, in the scene's units. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    // Some browsers leave CSS transforms out of getScreenCTM, so the fit is worked out here.
    const box = this.overlay.getBoundingClientRect(), scale = this.#fitInto(box);
    const [x, y] = this.#middle();
    return [
      x + (clientX - box.x - box.width / 2) / scale,
      y + (clientY - box.y - box.height / 2) / scale,
    ];
  }

  /** Hears of clicks and taps, but not of drags or pinches. */
  onTap(action: (at: Point) => void): void {
    let press: PointerEvent | undefined;
    this.surface.addEventListener("pointerdown", (event) => {
      press = event.isPrimary && event.button === 0 ? event : undefined;
    }, { capture: true });
    this.surface.addEventListener("pointerup", (event) => {
      if (press === undefined) return;
      const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (moved <= CLICK_SLOP) action(this.pointAt(event));
    });
  }

  /** Pans no more than it takes to have the focal point well inside a zoomed view. */
  follow(): void {
    if (this.focalPoint === undefined) return;
    const box = this.surface.getBoundingClientRect(), fit = this.#fitInto(box);
    const { x, y } = this.#zoomer.getPan(), middle = this.#middle();
    const panAlong = (axis: number, pan: number, side: number): number => {
      const centring = (middle[axis] - this.focalPoint![axis]) * fit;
      const leeway = LEEWAY * side / this.#zoomer.getScale();
      return clamp(pan, centring - leeway, centring + leeway);
    };
    const animate = !prefersReducedMotion();
    this.#zoomer.pan(panAlong(0, x, box.width), panAlong(1, y, box.height), { animate });
  }

  #zoom(way: "zoomIn" | "zoomOut"): void {
    // Panzoom measures the sheet to keep it in the window, which it cannot do during a transition.
    this.#zoomer[way]({ animate: false });
    requestAnimationFrame(() => this.follow());
  }

  #fitInto({ width, height }: DOMRect): number {
    const view = this.overlay.viewBox.baseVal;
    return Math.min(width / view.width, height / view.height);
  }

  #middle(): Point {
    const { x, y, width, height } = this.overlay.viewBox.baseVal;
    return [x + width / 2, y + height / 2];
  }
}

function enableZoom(surface: HTMLElement, maxScale: number, scrollsPage: boolean): PanzoomObject {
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
    sheet.style.setProperty("--zoom", `${zoomer.getScale()}`);
  });
  // Until the picture has been clicked, the wheel is for scrolling past it.
  surface.addEventListener("wheel", (event) => {
    const isZooming = event.deltaY < 0 || zoomer.getScale() > 1;
    if (event.ctrlKey || isZooming && document.activeElement === surface) {
      zoomer.zoomWithWheel(event);
    }
  }, { passive: false });
  return zoomer;
}
