// What is drawn over a maze's picture: the player's trail, and the replay of its growth.
import { type MazeStyle, trailWidth } from "../../draw/maze-style.ts";
import { playAnimation, prefersReducedMotion } from "../animation.ts";
import { createSvg } from "../dom.ts";
import type { Replay, Waypoints } from "./waypoints.ts";

/** Each frame, the drawn trail makes up this fraction of the steps that it lags by. */
const CATCH_UP = 0.2;

/** The player's trail, the dead ends that they have left, and the answer, drawn over the picture. */
export class TrailView {
  readonly #answer: SVGElement;
  readonly #abandoned: SVGElement;
  readonly #trail: SVGElement;
  readonly #head: SVGElement;
  readonly #ripple: SVGElement;
  /** What is drawn now, and what the drawing is catching up with. */
  #drawn: number[] = [];
  #wanted: readonly number[] = [];
  /** The steps that have been retraced, by the waypoint that each led to. */
  readonly #retraced = new Map<number, string>();
  #frame = 0;

  constructor(overlay: SVGSVGElement, private readonly maze: Waypoints, style: MazeStyle) {
    const add = (tag: string, attributes: Record<string, string | number>): SVGElement =>
      overlay.appendChild(createSvg(tag, attributes));
    // The stylesheet widens these lines, and the dot, wherever they would be too small to see.
    overlay.style.setProperty("--width", `${trailWidth(style)}px`);
    const line = {
      fill: "none",
      stroke: style.solution,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    };
    this.#abandoned = add("path", { ...line, class: "abandoned", opacity: 0.2 });
    this.#answer = add("path", { ...line, class: "answer" });
    this.#trail = add("path", { ...line, class: "trail" });
    this.#ripple = add("circle", { ...line, class: "ripple", opacity: 0 });
    const rim = { stroke: style.floor, cursor: "grab" };
    this.#head = add("circle", { class: "head", r: 0.32, fill: style.solution, ...rim });
  }

  show(trail: readonly number[]): void {
    this.#wanted = trail;
    this.#frame ||= requestAnimationFrame(() => this.#catchUp());
  }

  clear(): void {
    this.#drawn = [];
    this.#retraced.clear();
    this.#abandoned.removeAttribute("d");
  }

  showAnswer(isShown: boolean): void {
    this.#answer.setAttribute("d", isShown ? this.maze.pathOf(this.maze.solution) : "");
  }

  /** Rings spread from the player: to show where the start is, and to mark the finish. */
  ripple(radius: number): void {
    if (prefersReducedMotion()) return;
    const frames = [{ r: "0.3px", opacity: 0.8 }, { r: `${radius}px`, opacity: 0 }];
    this.#ripple.animate(frames, { duration: 1100, iterations: 3, easing: "ease-out" });
  }

  #catchUp(): void {
    const drawn = this.#drawn, wanted = this.#wanted;
    let shared = 0;
    while (shared < drawn.length && drawn[shared] === wanted[shared]) shared++;
    const lag = drawn.length + wanted.length - 2 * shared;
    const steps = prefersReducedMotion() ? lag : Math.ceil(lag * CATCH_UP);
    const kept = Math.max(shared, drawn.length - steps), onward = steps - (drawn.length - kept);
    if (kept < drawn.length) this.#abandon(drawn.slice(kept - 1));
    this.#drawn = drawn.slice(0, kept).concat(wanted.slice(kept, kept + onward));
    this.#draw();
    this.#frame = 0;
    if (steps < lag) this.show(wanted);
  }

  #abandon(waypoints: number[]): void {
    const points = waypoints.map((waypoint) => this.maze.pointOf(waypoint));
    for (let step = 1; step < points.length; step++) {
      this.#retraced.set(waypoints[step], `M${points[step - 1]} ${points[step]}`);
    }
    this.#abandoned.setAttribute("d", [...this.#retraced.values()].join(""));
  }

  #draw(): void {
    const [x, y] = this.maze.pointOf(this.#drawn[this.#drawn.length - 1]);
    this.#trail.setAttribute("d", this.maze.pathOf(this.#drawn));
    for (const circle of [this.#head, this.#ripple]) {
      circle.setAttribute("cx", `${x}`);
      circle.setAttribute("cy", `${y}`);
    }
  }
}

/** Covers the picture with paper and rubs that away, so the maze grows in its own theme's colours. */
export function playReplay(
  overlay: SVGSVGElement,
  replay: Replay,
  style: MazeStyle,
): Promise<void> {
  const bounds = overlay.viewBox.baseVal;
  let next: number | undefined;
  return playAnimation(overlay.parentElement!, bounds, (context, progress) => {
    if (next === undefined) {
      context.fillStyle = style.paper;
      context.fillRect(bounds.x, bounds.y, bounds.width, bounds.height);
      context.globalCompositeOperation = "destination-out";
      context.lineWidth = style.wallWidth + replay.spread;
      context.lineCap = replay.cap;
    }
    for (next ??= 0; next < progress * replay.strokes; next++) {
      context.beginPath();
      replay.trace(context, next);
      context.stroke();
    }
  });
}
