import type { Point } from "../../grid/grid.ts";
import type { Viewer } from "../viewer.ts";
import type { Walk } from "./walk.ts";

/** A press this near the player takes hold of them: in units, or in pixels where that is more. */
const GRIP = 0.8, GRIP_PIXELS = 24;
const SLANT = Math.SQRT1_2;

/** By where a key lies and not by its letter, so that the square round S suits any layout. */
const KEYS: [direction: Point, codes: string][] = [
  [[0, -1], "ArrowUp KeyW Numpad8"],
  [[0, 1], "ArrowDown KeyS KeyX Numpad2"],
  [[-1, 0], "ArrowLeft KeyA Numpad4"],
  [[1, 0], "ArrowRight KeyD Numpad6"],
  [[-SLANT, -SLANT], "KeyQ Numpad7"],
  [[SLANT, -SLANT], "KeyE Numpad9"],
  [[-SLANT, SLANT], "KeyZ Numpad1"],
  [[SLANT, SLANT], "KeyC Numpad3"],
];

/** Makes a move on the present walk, and shows the result. */
export type Play = (move: (walk: Walk) => void) => void;

export function listenToKeys(viewer: Viewer, play: Play): void {
  viewer.surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = KEYS.find(([, codes]) => codes.split(" ").includes(event.code))?.[0];
    if (direction === undefined && event.key !== "Backspace") return;
    event.preventDefault();
    play((walk) => direction === undefined ? walk.backToFork() : walk.run(direction));
    viewer.follow();
  });
}

/** A drag from the player leads them; any other drag is left to pan the picture. */
export function listenToPointer(viewer: Viewer, player: () => Point, play: Play): void {
  const { overlay, surface } = viewer;
  let leading: number | undefined;
  overlay.addEventListener("pointerdown", (event) => {
    const [x, y] = viewer.pointAt(event), [playerX, playerY] = player();
    const grip = Math.max(GRIP, GRIP_PIXELS / viewer.pixelsPerUnit);
    if (event.button !== 0 || Math.hypot(x - playerX, y - playerY) > grip) return;
    event.stopPropagation();
    overlay.setPointerCapture(leading = event.pointerId);
    surface.focus({ preventScroll: true });
  });
  overlay.addEventListener("pointermove", (event) => {
    if (event.pointerId === leading) play((walk) => walk.approach(viewer.pointAt(event)));
  });
  overlay.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId === leading) viewer.follow();
    leading = undefined;
  });
  viewer.onTap((at) => play((walk) => walk.backTo(at) || walk.approach(at)));
}
