// Solving a maze of either kind in the page, with keys or a pointer.
import type { MazeStyle } from "../../draw/maze-style.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { PuzzleMap } from "../../kinds/mod.ts";
import { stopAnimation } from "../animation.ts";
import { find, onClick } from "../dom.ts";
import { isDrag, isShortcut } from "../input.ts";
import type { Viewer } from "../viewer.ts";
import { Game } from "./game.ts";
import { playReplay, TrailView } from "./view.ts";
import type { MazeWalk } from "./walk.ts";
import { gridWaypoints, spaghettiWaypoints, type Waypoints } from "./waypoints.ts";

/** A press this near the player starts a drag: in the scene's units, or in pixels if that is more. */
const GRIP = 0.8, GRIP_PIXELS = 24;
/** A tap this near to a passage or the trail goes there. It is measured in the same way. */
const REACH = 0.7, REACH_PIXELS = 10;
/** The view follows a drag by at most this many pixels a frame, so the finger can keep up. */
const FOLLOW_PIXELS = 5;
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

export class Puzzle {
  readonly #maze: Waypoints;
  readonly #game: Game;
  readonly #view: TrailView;
  readonly #side: number;
  #wasSolved: boolean;

  constructor(map: PuzzleMap, private readonly viewer: Viewer, style: MazeStyle) {
    const { overlay, surface } = viewer;
    const maze = map.kind === "spaghetti" ? spaghettiWaypoints(map) : gridWaypoints(map);
    this.#maze = maze;
    this.#game = new Game(maze, `wayloom ${location.pathname}`);
    this.#view = new TrailView(overlay, maze, style);
    this.#side = Math.max(map.width, map.height);
    this.#wasSolved = this.#game.walk.isFinished;

    surface.addEventListener("keydown", (event) => this.#press(event));
    this.#listenForDrags();
    viewer.onTap(({ at, isTouch, hadFocus }) => {
      if (!isTouch && !hadFocus) return;
      const reach = viewer.unitsOf(REACH_PIXELS, REACH);
      this.#move((walk) => walk.approach(at, reach) || walk.backTo(at, reach));
    });
    onClick("#undo", () => this.#undo());
    onClick("#restart", () => this.#restart());
    onClick("#again", () => this.#restart());
    onClick("#admire", () => find(".solved").hidden = true);
    onClick("#replay", () => playReplay(overlay, maze.replay, style));
    onClick("#answer", () => {
      const button = find("#answer"), isShown = button.ariaPressed !== "true";
      button.ariaPressed = String(isShown);
      this.#view.showAnswer(isShown);
    });
    this.#show();
    this.#view.ripple(this.#side / 20);
  }

  #press(event: KeyboardEvent): void {
    if (isShortcut(event)) return;
    const direction = KEYS.find(([, codes]) => codes.split(" ").includes(event.code))?.[0];
    if (direction) this.#move((walk) => walk.run(direction));
    else if (event.key === "Backspace") this.#move((walk) => walk.backToFork());
    else if (event.key.toLowerCase() === "u") this.#undo();
    else return;
    event.preventDefault();
  }

  /** A drag that starts on the dot moves the dot. Any other drag pans the picture. */
  #listenForDrags(): void {
    const { viewer } = this, { overlay, surface } = viewer;
    /** `latest` is set once the press has become a drag. */
    let drag: { press: PointerEvent; latest?: PointerEvent } | undefined;
    const advance = (event: PointerEvent): void => {
      const { head } = this.#game.walk;
      this.#game.advance((walk) => walk.approach(viewer.pointAt(event)));
      if (this.#game.walk.head !== head) this.#show();
    };
    // As the view follows the dot, the maze slides under a finger that is held still.
    const follow = (): void => {
      if (!drag?.latest) return;
      advance(drag.latest);
      viewer.follow(FOLLOW_PIXELS);
      requestAnimationFrame(follow);
    };
    overlay.addEventListener("pointerdown", (event) => {
      if (!drag && !this.#isOnDot(event)) return;
      // Neither this press nor a second finger's is a tap, a pan or a pinch.
      event.stopPropagation();
      if (drag) return;
      drag = { press: event };
      overlay.setPointerCapture(event.pointerId);
      surface.focus({ preventScroll: true });
    });
    overlay.addEventListener("pointermove", (event) => {
      if (event.pointerId !== drag?.press.pointerId) return;
      if (!drag.latest && !isDrag(drag.press, event)) return;
      if (!drag.latest) requestAnimationFrame(follow);
      advance(drag.latest = event);
    });
    overlay.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId !== drag?.press.pointerId) return;
      drag = undefined;
      this.#game.endMove();
      this.#show();
    });
  }

  #isOnDot(event: PointerEvent): boolean {
    const { viewer } = this, dot = this.#maze.pointOf(this.#game.walk.head);
    const distance = distanceBetween(viewer.pointAt(event), dot);
    return event.button === 0 && distance <= viewer.unitsOf(GRIP_PIXELS, GRIP);
  }

  #move(move: (walk: MazeWalk) => void): void {
    const { head } = this.#game.walk;
    this.#game.advance(move);
    this.#game.endMove();
    this.#show();
    if (this.#game.walk.head !== head) this.viewer.follow();
  }

  #undo(): void {
    this.#game.undo();
    this.#show();
    this.viewer.follow();
  }

  #restart(): void {
    this.#game.restart();
    this.#view.clear();
    this.#show();
    this.#view.ripple(this.#side / 20);
    this.viewer.follow();
  }

  #show(): void {
    const { viewer } = this, { walk, result, canUndo } = this.#game;
    stopAnimation(viewer.overlay.parentElement!);
    this.#view.show(walk.trail);
    viewer.focalPoint = this.#maze.pointOf(walk.head);
    viewer.say(walk.isFinished ? result : "Take the dot through the maze.");
    find<HTMLButtonElement>("#undo").disabled = !canUndo;
    if (walk.isFinished === this.#wasSolved) return;
    this.#wasSolved = walk.isFinished;
    find(".solved").hidden = !walk.isFinished;
    find(".solved .result").textContent = result;
    if (walk.isFinished) this.#view.ripple(this.#side / 6);
  }
}
