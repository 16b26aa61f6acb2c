// Solving a maze of either kind in the page.
import { countOf } from "../../core/words.ts";
import type { MazeStyle } from "../../draw/maze-style.ts";
import type { PuzzleMap } from "../../kinds/mod.ts";
import { stopFilm } from "../film.ts";
import type { Viewer } from "../viewer.ts";
import { listenToKeys, listenToPointer, type Play } from "./controls.ts";
import { gridField } from "./grid-field.ts";
import { replayGrowth } from "./replay.ts";
import { spaghettiField } from "./spaghetti-field.ts";
import { TrailView } from "./trail.ts";
import { Walk } from "./walk.ts";

export interface Puzzle {
  reveal(isShown: boolean): void;
  replay(): void;
  restart(): void;
}

const HOW_TO_PLAY =
  "Drag the dot, or click and use the arrows (Q, E, Z and C slant). Tap the trail to go back.";

export function startPuzzle(
  maze: PuzzleMap,
  viewer: Viewer,
  style: MazeStyle,
): Puzzle {
  const { overlay } = viewer;
  const field = maze.kind === "spaghetti" ? spaghettiField(maze) : gridField(maze);
  const view = new TrailView(overlay, field, style), side = Math.max(maze.width, maze.height);
  let walk: Walk, startTime: number | undefined;

  const show = (): void => {
    view.show(walk.trail);
    viewer.subject = field.pointOf(walk.head);
  };
  const restart = (): void => {
    walk = new Walk(field);
    startTime = undefined;
    stopFilm(overlay.parentElement!);
    view.clear();
    show();
    view.ripple(side / 20);
    viewer.follow();
    viewer.say(HOW_TO_PLAY);
  };
  const play: Play = (move) => {
    stopFilm(overlay.parentElement!);
    if (walk.isFinished) return;
    move(walk);
    if (walk.steps > 0) startTime ??= performance.now();
    show();
    if (!walk.isFinished) return;
    view.ripple(side / 6);
    viewer.say(praise(performance.now() - startTime!, walk.steps, field.solution.length - 1));
  };
  listenToKeys(viewer, play);
  listenToPointer(viewer, () => field.pointOf(walk.head), play);
  restart();
  return {
    restart,
    reveal: (isShown) => view.showAnswer(isShown),
    replay: () => void replayGrowth(overlay, field.growth, style),
  };
}

function praise(milliseconds: number, steps: number, fewest: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return steps <= fewest
    ? `Solved in ${time}, without one wrong step!`
    : `Solved in ${time} and ${countOf(steps, "step")}. It can be done in ${fewest}.`;
}
