// Pointing at a map of cells: the terrain under the pointer, and the cheapest route to it.
import type { Terrain } from "../art/ground.ts";
import type { CellMap } from "../cells/cell-map.ts";
import { formatCost, formatDistance } from "../cells/cost.ts";
import type { Route } from "../cells/features/routes.ts";
import { clamp } from "../core/math.ts";
import { countOf, listOf } from "../core/words.ts";
import { Router, type Way } from "../engines/route/mod.ts";
import {
  cellAt,
  cellUnder,
  contains,
  formatPoint,
  middleOf,
  type Point,
  pointOf,
  type Size,
} from "../grid/grid.ts";
import { between, distanceBetween, lengthOf } from "../grid/polyline.ts";
import { find, onClick } from "./dom.ts";
import { isShortcut, STEP_BY_ARROW } from "./input.ts";
import type { Tap, Viewer } from "./viewer.ts";

/** On a larger map a search takes many frames, so the route waits for its end to be chosen. */
const MOST_CELLS_FOLLOWED = 512 * 512;
/** How far an arrow key moves the cursor while Shift is held. */
const LONG_STEP = 10;
/** A pointer within this many pixels of a place means that place. */
const MOUSE_REACH = 8, FINGER_REACH = 18;

/** The route that a visitor has picked, as it is kept in the page's address. */
interface RouteChoice {
  from?: Point;
  /** Until it is chosen, the route follows the pointer. */
  to?: Point;
  diagonal: boolean;
}

export class Routing {
  readonly #routerByDiagonal = new Map<boolean, Router>();
  #choice: RouteChoice;
  #cursor: Point | undefined;
  #way: Way | undefined;

  constructor(private readonly map: CellMap, private readonly viewer: Viewer) {
    this.#choice = readChoice(map);
    const { surface } = viewer;
    // A finger does not hover: it leaves the cursor where it last tapped.
    const hover = (event: PointerEvent, at?: Point): void => {
      if (event.pointerType !== "touch") this.#point(at && this.#cellOf(at, MOUSE_REACH));
    };
    surface.addEventListener("pointermove", (event) => hover(event, viewer.pointAt(event)));
    surface.addEventListener("pointerleave", hover);
    surface.addEventListener("keydown", (event) => this.#press(event));
    viewer.onTap((tap) => this.#tap(tap));
    onClick("#clear", () => this.#change({ from: undefined, to: undefined }));
    onClick("#diagonal", () => this.#change({ diagonal: !this.#choice.diagonal }));
    addEventListener("hashchange", () => {
      this.#choice = readChoice(map);
      this.#plan();
    });
    if (!this.#isLarge) this.#router();
    this.#plan();
  }

  /** The cell of the nearest place within `pixels` of a point, or else the point's own cell. */
  #cellOf(point: Point, pixels: number): Point | undefined {
    let cell = cellUnder(point), least = this.viewer.unitsOf(pixels);
    for (const { at } of this.map.places) {
      const distance = distanceBetween(middleOf(at), point);
      if (distance < least) [cell, least] = [at, distance];
    }
    return contains(this.map, cell) ? cell : undefined;
  }

  #placesAt(cell: Point): string[] {
    return this.map.places.filter(({ at }) => isSame(at, cell)).map(({ name }) => name);
  }

  #terrainAt(cell: Point): Terrain {
    return this.map.legend[this.map.cells[cellAt(this.map, cell)]];
  }

  #point(cell: Point | undefined): void {
    if (isSame(cell, this.#cursor)) return;
    this.viewer.focalPoint = this.#cursor = cell;
    if (this.#choice.to) this.#show();
    else this.#plan();
  }

  /** A finger has no other way to name a cell, so its tap leaves a finished route alone. */
  #tap({ at, isTouch }: Tap): void {
    const cell = this.#cellOf(at, isTouch ? FINGER_REACH : MOUSE_REACH);
    if (isTouch && this.#choice.to) this.#point(cell);
    else this.#choose(cell);
  }

  #press(event: KeyboardEvent): void {
    if (isShortcut(event)) return;
    // Enter on one of the map's links follows it.
    if (event.target !== this.viewer.surface) return;
    if (event.key in STEP_BY_ARROW) {
      this.#move(STEP_BY_ARROW[event.key], event.shiftKey ? LONG_STEP : 1);
    } else if (event.key === "Enter" || event.key === " ") this.#choose(this.#cursor);
    else if (event.key === "Escape") this.#change({ from: undefined, to: undefined });
    else return;
    event.preventDefault();
  }

  #move([dx, dy]: Point, cells: number): void {
    const { width, height } = this.map;
    const [x, y] = this.#cursor ?? this.#choice.from ?? [width >> 1, height >> 1];
    this.#point([clamp(x + cells * dx, 0, width - 1), clamp(y + cells * dy, 0, height - 1)]);
    this.viewer.focalPoint = this.#cursor;
    this.viewer.follow();
  }

  #choose(cell: Point | undefined): void {
    this.#point(cell);
    if (cell === undefined || this.#terrainAt(cell).cost === null) return;
    const { from, to } = this.#choice;
    this.#change(from && !to ? { to: cell } : { from: cell, to: undefined });
  }

  #change(changes: Partial<RouteChoice>): void {
    writeChoice(this.#choice = { ...this.#choice, ...changes }, this.map);
    this.#plan();
  }

  get #isLarge(): boolean {
    return this.map.cells.length > MOST_CELLS_FOLLOWED;
  }

  #router(): Router {
    const { diagonal } = this.#choice;
    if (!this.#routerByDiagonal.has(diagonal)) {
      const router = new Router(this.map, { diagonal });
      this.#routerByDiagonal.set(diagonal, router);
      // With its regions labelled, the router knows without a search that a cell is out of reach.
      const { regionByCell, largest } = router.regions();
      if (this.#isLarge || largest === -1) return router;
      // The first search is many times slower than the rest, so it is made before it is wanted.
      const [first, last] = [regionByCell.indexOf(largest), regionByCell.lastIndexOf(largest)];
      router.prepare().find(pointOf(this.map, first), pointOf(this.map, last));
    }
    return this.#routerByDiagonal.get(diagonal)!;
  }

  /** Where the route now ends, if anywhere. */
  #end(): Point | undefined {
    return this.#choice.to ?? (this.#isLarge ? undefined : this.#cursor);
  }

  #plan(): void {
    const { from } = this.#choice, to = this.#end();
    this.#way = from && to && this.#router().find(from, to);
    this.#show();
  }

  #show(): void {
    const { from, to = this.#way?.steps.at(-1), diagonal } = this.#choice;
    const ends = [from, to].filter((end) => end !== undefined);
    drawMarks(this.viewer.overlay, this.map, this.#way?.steps ?? [], ends, this.#cursor);
    this.viewer.say([this.#describeCursor(), this.#describeWay()].filter(Boolean).join(" · "));
    find("#diagonal").ariaPressed = String(diagonal);
    find<HTMLButtonElement>("#clear").disabled = !from;
  }

  #describeCursor(): string {
    if (this.#cursor === undefined) return "";
    const { map } = this, cell = cellAt(map, this.#cursor);
    const { name, family = name, cost } = this.#terrainAt(this.#cursor);
    const factors = (map.costFactors ?? []).filter(({ cells }) => cells.includes(cell));
    const words = [...this.#placesAt(this.#cursor), family, ...factors.map(({ name }) => name)];
    return `${formatPoint(this.#cursor)} ${words.join(", ")}${cost === null ? " (blocked)" : ""}`;
  }

  #describeWay(): string {
    const { from } = this.#choice, to = this.#end(), way = this.#way;
    if (from === undefined) return "Choose a cell to start a route.";
    if (!to || !this.#choice.to && isSame(from, to)) return "Now choose where it ends.";
    const ends = [from, to].map((end) => this.#placesAt(end)[0] ?? formatPoint(end)).join(" to ");
    const others = this.#otherRoutes(from, to)
      .map(({ name, cost }) => ` ${name}: ${this.#formatCost(cost)}.`).join("");
    if (way === undefined) return `${ends}: no way, ${this.#obstacle(from, to)}.${others}`;
    const { scale } = this.map, steps = countOf(way.steps.length - 1, "step");
    const distance = scale ? `, ${formatDistance(lengthOf(way.steps), scale)},` : "";
    return `${ends}: ${this.#formatCost(way.cost)}${distance} in ${steps}.${others}`;
  }

  /** The entry's routes between the same ends whose figures differ, as they have rules of their own. */
  #otherRoutes(from: Point, to: Point): Route[] {
    return this.map.routes.filter(({ steps, costs, stops, diagonal = false }) =>
      isSame(steps[0], from) && isSame(steps.at(-1), to) &&
      (costs || stops || diagonal !== this.#choice.diagonal)
    );
  }

  #formatCost(cost: number): string {
    return `${this.map.unit ? "" : "cost "}${formatCost(cost, this.map.unit)}`;
  }

  /** Why two cells are not joined: what blocks the straight line between them. */
  #obstacle(from: Point, to: Point): string {
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    const names = new Set<string>();
    for (let step = 0; step <= steps; step++) {
      const [x, y] = between(from, to, step / steps);
      const { name, family = name, cost } = this.#terrainAt([Math.round(x), Math.round(y)]);
      if (cost === null) names.add(family);
    }
    return `cut off by ${names.size > 0 ? listOf([...names].slice(0, 3), "and") : "walls"}`;
  }
}

function isSame(a: Point | undefined, b: Point | undefined): boolean {
  return String(a) === String(b);
}

function readChoice(map: CellMap): RouteChoice {
  const query = new URLSearchParams(location.hash.slice(1));
  const cellOf = (key: string): Point | undefined => {
    const [, x, y] = /^(\d+),(\d+)$/.exec(query.get(key) ?? "") ?? [];
    const cell: Point = [Number(x), Number(y)];
    return contains(map, cell) ? cell : undefined;
  };
  const from = cellOf("from");
  const diagonal = query.has("diagonal") || map.diagonal === true && !query.has("straight");
  return { from, to: from && cellOf("to"), diagonal };
}

function writeChoice({ from, to, diagonal }: RouteChoice, map: CellMap): void {
  const steps = diagonal !== (map.diagonal ?? false) && (diagonal ? "diagonal" : "straight");
  const parts = [from && `from=${from}`, to && `to=${to}`, steps].filter(Boolean);
  history.replaceState(null, "", Object.assign(new URL(location.href), { hash: parts.join("&") }));
}

/** Draws a route, its ends and the cell that is pointed at, each over a halo. */
function drawMarks(
  overlay: SVGSVGElement,
  { width, height }: Size,
  steps: readonly Point[],
  ends: readonly Point[],
  cursor: Point | undefined,
): void {
  const line = Math.max(0.22, width / 260, height / 200);
  const centreOf = (cell: Point): string => middleOf(cell).join(" ");
  const marks: [name: string, d: string, width: number][] = [
    ["way", steps.length > 0 ? `M${steps.map(centreOf).join("L")}` : "", line],
    ["ends", ends.map((end) => `M${centreOf(end)}h0`).join(""), 3 * line],
    ["cursor", cursor ? `M${cursor.join(" ")}h1v1h-1z` : "", line / 2],
  ];
  // The stylesheet thins these widths as the view closes in, but keeps them wide enough to see.
  const paths = (part: string, extra: number): string[] =>
    marks.map(([name, d, width]) => {
      const style = `--width: ${width + extra}px; --lines: ${(width + extra) / line}`;
      return `<path class="${part} ${name}" d="${d}" style="${style}"/>`;
    });
  overlay.innerHTML = [...paths("halo", 0.8 * line), ...paths("mark", 0)].join("");
}
