// Solving a maze of either kind in the page, with keys or a pointer.
import { countOf } from "../../core/words.ts";
import type { MazeStyle } from "../../draw/maze-style.ts";
import type { Point } from "../../grid/grid.ts";
import type { PuzzleMap } from "../../kinds/mod.ts";
import { stopAnimation } from "../animation.ts";
import { find, onClick } from "../dom.ts";
import type { Viewer } from "../viewer.ts";
import { playReplay, TrailView } from "./view.ts";
import { Walk } from "./walk.ts";
import { gridWaypoints, spaghettiWaypoints } from "./waypoints.ts";

const HOW_TO_PLAY =
  "Drag the dot, or click and use the arrows (Q, E, Z and C slant). Tap the trail to go back.";

/** A press this near the player starts a drag: in the scene's units, or in pixels if that is more. */
const GRIP = 0.8, GRIP_PIXELS = 24;
const SLANT = Math.SQRT1_2;

/** Keys are named by position, so the block round S works on any keyboard layout. */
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
type Play = (move: (walk: Walk) => void) => void;

export function startPuzzle(map: PuzzleMap, viewer: Viewer, style: MazeStyle): void {
  const { overlay } = viewer;
  const maze = map.kind === "spaghetti" ? spaghettiWaypoints(map) : gridWaypoints(map);
  const view = new TrailView(overlay, maze, style), side = Math.max(map.width, map.height);
  let walk: Walk, startTime: number | undefined;

  const show = (): void => {
    view.show(walk.trail);
    viewer.focalPoint = maze.pointOf(walk.head);
  };
  const restart = (): void => {
    walk = new Walk(maze);
    startTime = undefined;
    stopAnimation(overlay.parentElement!);
    view.clear();
    show();
    view.ripple(side / 20);
    viewer.follow();
    viewer.say(HOW_TO_PLAY);
  };
  const play: Play = (move) => {
    stopAnimation(overlay.parentElement!);
    if (walk.isFinished) return;
    move(walk);
    if (walk.steps > 0) startTime ??= performance.now();
    show();
    if (!walk.isFinished) return;
    view.ripple(side / 6);
    viewer.say(resultMessage(performance.now() - startTime!, walk.steps, maze.solution.length - 1));
  };
  listenToKeys(viewer, play);
  listenToPointer(viewer, () => maze.pointOf(walk.head), play);
  onClick("#restart", restart);
  onClick("#replay", () => playReplay(overlay, maze.replay, style));
  onClick("#answer", () => {
    const button = find("#answer"), isShown = button.ariaPressed !== "true";
    button.ariaPressed = String(isShown);
    view.showAnswer(isShown);
  });
  restart();
}

function resultMessage(milliseconds: number, steps: number, fewest: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return steps <= fewest
    ? `Solved in ${time}, without one wrong step!`
    : `Solved in ${time} and ${countOf(steps, "step")}. It can be done in ${fewest}.`;
}

function listenToKeys(viewer: Viewer, play: Play): void {
  viewer.surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = KEYS.find(([, codes]) => codes.split(" ").includes(event.code))?.[0];
    if (direction === undefined && event.key !== "Backspace") return;
    event.preventDefault();
    play((walk) => direction === undefined ? walk.backToFork() : walk.run(direction));
    viewer.follow();
  });
}

/** A drag that starts on the player moves the player. Any other drag pans the picture. */
function listenToPointer(viewer: Viewer, player: () => Point, play: Play): void {
  const { overlay, surface } = viewer;
  let dragPointer: number | undefined;
  overlay.addEventListener("pointerdown", (event) => {
    const [x, y] = viewer.pointAt(event), [playerX, playerY] = player();
    const grip = Math.max(GRIP, GRIP_PIXELS / viewer.pixelsPerUnit);
    if (event.button !== 0 || Math.hypot(x - playerX, y - playerY) > grip) return;
    event.stopPropagation();
    overlay.setPointerCapture(dragPointer = event.pointerId);
    surface.focus({ preventScroll: true });
  });
  overlay.addEventListener("pointermove", (event) => {
    if (event.pointerId === dragPointer) play((walk) => walk.approach(viewer.pointAt(event)));
  });
  overlay.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId === dragPointer) viewer.follow();
    dragPointer = undefined;
  });
  viewer.onTap((at) => play((walk) => walk.backTo(at) || walk.approach(at)));
}
