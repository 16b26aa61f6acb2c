// Pan and zoom for the picture on a map's page.
import Panzoom, { type PanzoomEventDetail, type PanzoomObject } from "@panzoom/panzoom";
import { clamp } from "../core/math.ts";
import type { Point } from "../grid/grid.ts";
import { prefersReducedMotion } from "./animation.ts";
import { find, onClick } from "./dom.ts";
import { isDrag, zoomByKeys } from "./input.ts";

/** The closest view shows about this many cells across. */
const CLOSEST_CELLS = 10;
/** A point that is followed stays within this fraction of the window from its middle. */
const FOLLOW_RANGE = 0.3;
/** The picture is drawn afresh once the zoom has been still for this long. */
const SETTLE_MILLISECONDS = 200;
/** Long enough for the view to finish gliding, since nothing is drawn afresh during that. */
const REDRAW_MILLISECONDS = 800;

export interface Tap {
  /** In the scene's units. */
  at: Point;
  isTouch: boolean;
  /** False for the click that gives the picture the keyboard's focus. */
  hadFocus: boolean;
}

export class Viewer {
  /** Takes the keyboard's focus. */
  readonly surface: HTMLElement = find(".window");
  /** An empty SVG over the picture, in the scene's units. Its `--pixel` is a pixel in those units. */
  readonly overlay: SVGSVGElement = find(".sheet > svg");
  /** What the zoom buttons close in on, in the scene's units. Moving the view by hand clears it. */
  focalPoint: Point | undefined;
  readonly #sheet = find(".sheet");
  readonly #zoomer: PanzoomObject;
  #settling: ReturnType<typeof setTimeout> | undefined;

  /** `scrollsPage` lets a finger scroll the page from the picture, until it is zoomed in. */
  constructor(scrollsPage: boolean) {
    const { width, height } = this.overlay.viewBox.baseVal;
    const maxScale = Math.max(4, width / CLOSEST_CELLS, height / CLOSEST_CELLS);
    this.#zoomer = enableZoom(this.surface, this.#sheet, maxScale, scrollsPage);
    this.#sheet.addEventListener("panzoomchange", (event) => {
      const { originalEvent } = (event as CustomEvent<PanzoomEventDetail>).detail;
      if (originalEvent) this.focalPoint = undefined;
    });
    this.#sheet.addEventListener("panzoomzoom", () => {
      this.#sheet.classList.remove("redrawing");
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#settle(), SETTLE_MILLISECONDS);
    });
    new ResizeObserver(() => this.#settle()).observe(this.surface);
    onClick("#zoom-in", () => this.#zoom("zoomIn"));
    onClick("#zoom-out", () => this.#zoom("zoomOut"));
    zoomByKeys(this.surface);
    // After a button is clicked, and not pressed with a key, the arrows should still reach the map.
    find(".viewer").addEventListener("click", ({ detail }) => {
      if (detail > 0) this.surface.focus({ preventScroll: true });
    });
  }

  say(text: string): void {
    const status = find(".status");
    if (status.textContent !== text) status.textContent = text;
  }

  /** A length on the screen in the scene's units, or `least` if that is more. */
  unitsOf(pixels: number, least: number = 0): number {
    return Math.max(least, pixels / this.#fitInto(this.overlay.getBoundingClientRect()));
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

  /** Hears of clicks and taps, but not of drags, pinches or links. */
  onTap(action: (tap: Tap) => void): void {
    let press: PointerEvent | undefined, hadFocus = false;
    this.surface.addEventListener("pointerdown", (event) => {
      const isOnLink = (event.target as Element).closest("a") !== null;
      press = event.isPrimary && event.button === 0 && !isOnLink ? event : undefined;
      hadFocus = document.activeElement === this.surface;
    });
    this.surface.addEventListener("pointermove", (event) => {
      if (press && isDrag(press, event)) press = undefined;
    });
    this.surface.addEventListener("pointerup", (event) => {
      if (press?.pointerId === event.pointerId) {
        action({ at: this.pointAt(event), isTouch: event.pointerType === "touch", hadFocus });
      }
      press = undefined;
    });
  }

  /**
   * Pans no more than it takes to have the focal point well inside a zoomed view. With `mostPixels`
   * it goes only that far, for a caller that follows frame by frame.
   */
  follow(mostPixels: number = Infinity): void {
    if (this.focalPoint === undefined) return;
    const box = this.surface.getBoundingClientRect(), fit = this.#fitInto(box);
    const { x, y } = this.#zoomer.getPan(), scale = this.#zoomer.getScale();
    const panAlong = (axis: number, pan: number, side: number): number => {
      const centring = (this.#middle()[axis] - this.focalPoint![axis]) * fit;
      const range = FOLLOW_RANGE * side / scale, most = mostPixels / scale;
      return clamp(clamp(pan, centring - range, centring + range), pan - most, pan + most);
    };
    const animate = mostPixels === Infinity && !prefersReducedMotion();
    this.#zoomer.pan(panAlong(0, x, box.width), panAlong(1, y, box.height), { animate });
  }

  #zoom(way: "zoomIn" | "zoomOut"): void {
    // Panzoom measures the sheet to keep it in the window, which it cannot do during a transition.
    this.#zoomer[way]({ animate: false });
    requestAnimationFrame(() => this.follow());
  }

  /** During a zoom, the browser only stretches what it has drawn. This makes it sharp again. */
  #settle(): void {
    const scale = this.#zoomer.getScale();
    const fit = this.#fitInto(this.surface.getBoundingClientRect());
    this.#sheet.classList.add("redrawing");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(
      () => this.#sheet.classList.remove("redrawing"),
      REDRAW_MILLISECONDS,
    );
    this.#sheet.style.setProperty("--zoom", `${scale}`);
    this.#sheet.style.setProperty("--pixel", `${1 / (fit * scale)}px`);
  }

  /** Pixels to a unit, when the whole picture is fitted into a box on the screen. */
  #fitInto({ width, height }: DOMRect): number {
    const view = this.overlay.viewBox.baseVal;
    return Math.min(width / view.width, height / view.height);
  }

  #middle(): Point {
    const { x, y, width, height } = this.overlay.viewBox.baseVal;
    return [x + width / 2, y + height / 2];
  }
}

function enableZoom(
  surface: HTMLElement,
  sheet: HTMLElement,
  maxScale: number,
  scrollsPage: boolean,
): PanzoomObject {
  const touchActionAt = (scale: number): string => scrollsPage && scale <= 1 ? "pan-y" : "none";
  const zoomer = Panzoom(sheet, {
    minScale: 1,
    maxScale,
    step: 0.5,
    contain: "outside",
    cursor: "crosshair",
    touchAction: touchActionAt(1),
    // Without Panzoom's own handler, a press gives the picture the keyboard's focus.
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
  keepPanning(sheet, zoomer);
  return zoomer;
}

/** Panzoom ends a drag when any finger lifts. This hands the drag to the finger that is left. */
export function keepPanning(target: HTMLElement, zoomer: PanzoomObject): void {
  const latestByFinger = new Map<number, PointerEvent>();
  let hasEnded = false;
  target.addEventListener("pointerdown", (event) => {
    latestByFinger.set(event.pointerId, event);
    hasEnded = false;
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => hasEnded = latestByFinger.delete(pointerId));
  }
  addEventListener("pointermove", (event) => {
    const previous = latestByFinger.get(event.pointerId);
    if (previous === undefined) return;
    if (hasEnded) zoomer.handleDown(previous);
    hasEnded = false;
    latestByFinger.set(event.pointerId, event);
  }, { capture: true });
}
