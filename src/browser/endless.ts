// The script of an endless map's page. It takes the place of the picture, and has a worker draw
// whichever parts of the map come into view.
import Panzoom from "@panzoom/panzoom";
import { type Box, grow } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { copyOnClick, create, find, onClick, urlOfSvg } from "./dom.ts";
import { isShortcut, STEP_BY_ARROW, zoomByKeys } from "./input.ts";
import { untilLoaded } from "./retry.ts";
import { keepPanning } from "./viewer.ts";
import type { PlacedSvg } from "./worker/endless.ts";
import { pageWorkspace, startEngines } from "./worker/start.ts";

/** An arrow key moves the map this much of the window. */
const STRIDE = 0.15;
/** The first view shows at most this many cells across, and the widest twice as many. */
const MOST_CELLS = 80;
/** Parts are drawn this many parts beyond the window, and are kept until they are this many away. */
const AHEAD = 0.5, KEPT = 2;

copyOnClick("#copy", find("#recipe"));
const surface = find(".window");
const pictures = await untilLoaded(find(".status"), "the rest of the map", async () => {
  const { engines, stop } = startEngines();
  try {
    return await engines.endless(await pageWorkspace(engines));
  } catch (error) {
    stop();
    throw error;
  }
});
const { side, features } = await pictures.home(), home = features.box;
/** Pixels to a cell, before any zoom. */
const pitch = Math.round(surface.clientWidth / Math.min(home.width, MOST_CELLS));

const layers = { ground: create("div", {}), marks: create("div", {}) };
const plane = create(
  "div",
  { className: "plane" },
  layers.ground,
  layers.marks,
  await imageOf(features),
);
surface.append(plane);
const zoomer = Panzoom(plane, {
  canvas: true,
  minScale: 0.5,
  maxScale: 4,
  step: 0.35,
  cursor: "grab",
  // Without Panzoom's own handler, a press gives the picture the keyboard's focus.
  handleStartEvent: () => {},
});
keepPanning(surface, zoomer);

const shownByKey = new Map<string, HTMLImageElement[]>();
let isDrawing = false;

plane.addEventListener("panzoomchange", update);
new ResizeObserver(update).observe(surface);
onClick("#zoom-in", () => zoomer.zoomIn({ animate: false }));
onClick("#zoom-out", () => zoomer.zoomOut({ animate: false }));
onClick("#home", () => zoomer.reset({ animate: false }));
// Until the picture has been clicked, the wheel is for scrolling past it.
surface.addEventListener("wheel", (event) => {
  if (event.ctrlKey || document.activeElement === surface) zoomer.zoomWithWheel(event);
}, { passive: false });
zoomByKeys(surface);
surface.addEventListener("keydown", (event) => {
  if (isShortcut(event) || !(event.key in STEP_BY_ARROW)) return;
  event.preventDefault();
  const [dx, dy] = STEP_BY_ARROW[event.key];
  const stride = STRIDE * surface.clientWidth / zoomer.getScale();
  zoomer.pan(-dx * stride, -dy * stride, { relative: true });
});

/** The cells in the window. */
function view(): Box {
  const { x, y } = zoomer.getPan(), scale = pitch * zoomer.getScale();
  const width = surface.clientWidth / scale, height = surface.clientHeight / scale;
  return {
    x: (home.width - width) / 2 - x / pitch,
    y: (home.height - height) / 2 - y / pitch,
    width,
    height,
  };
}

function centreOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

/** The top left cells of the parts that a box touches, from its middle outwards. */
function partsIn(box: Box): Point[] {
  const parts: Point[] = [], [middleX, middleY] = centreOf(box);
  for (let row = Math.floor(box.y / side); row * side < box.y + box.height; row++) {
    for (let column = Math.floor(box.x / side); column * side < box.x + box.width; column++) {
      parts.push([column * side, row * side]);
    }
  }
  const distanceTo = ([x, y]: Point): number =>
    Math.hypot(x + side / 2 - middleX, y + side / 2 - middleY);
  return parts.sort((a, b) => distanceTo(a) - distanceTo(b));
}

function firstMissing(box: Box): Point | undefined {
  return partsIn(box).find((part) => !shownByKey.has(String(part)));
}

/** Draws one part at a time, so that the next is always the one that is then most wanted. */
async function update(): Promise<void> {
  const [x, y] = centreOf(view()).map(Math.floor);
  find(".status").textContent = `You are at ${x}, ${y}.`;
  if (isDrawing) return;
  isDrawing = true;
  for (let part; (part = firstMissing(view()) ?? firstMissing(grow(view(), AHEAD * side)));) {
    const { ground, marks } = await pictures.part(...part);
    const images = await Promise.all([ground, marks].map(imageOf));
    // Each ground fades in over those above it and to its left, so those must lie beneath it.
    for (const image of images) image.style.zIndex = `${(part[0] + 2 * part[1]) / side}`;
    layers.ground.append(images[0]);
    layers.marks.append(images[1]);
    shownByKey.set(String(part), images);
    forgetFarParts();
    if (!firstMissing(view())) surface.classList.add("endless");
  }
  isDrawing = false;
}

function forgetFarParts(): void {
  const kept = new Set(partsIn(grow(view(), KEPT * side)).map(String));
  for (const [key, images] of shownByKey) {
    if (kept.has(key)) continue;
    shownByKey.delete(key);
    for (const image of images) {
      image.remove();
      URL.revokeObjectURL(image.src);
    }
  }
}

async function imageOf({ svg, box }: PlacedSvg): Promise<HTMLImageElement> {
  const image = create("img", { src: urlOfSvg(svg), alt: "", draggable: false });
  Object.assign(image.style, {
    left: `calc(50% + ${(box.x - home.width / 2) * pitch}px)`,
    top: `calc(50% + ${(box.y - home.height / 2) * pitch}px)`,
    width: `${box.width * pitch}px`,
    height: `${box.height * pitch}px`,
  });
  await image.decode();
  return image;
}
