// Pointing at a map of cells: the terrain under the pointer, and the cheapest route to it.
import type { Terrain } from "../art/ground.ts";
import type { CellMap } from "../cells/cell-map.ts";
import { formatCost, formatDistance } from "../cells/cost.ts";
import { clamp } from "../core/math.ts";
import { countOf } from "../core/words.ts";
import { Router, type Way } from "../engines/route/mod.ts";
import { cellAt, contains, formatPoint, type Point, pointOf, type Size } from "../grid/grid.ts";
import { lengthOf } from "../grid/polyline.ts";
import { find, onClick } from "./dom.ts";
import type { Viewer } from "./viewer.ts";

const STEP_BY_KEY: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** On a larger map a search takes many frames, so the route waits for its end to be chosen. */
const MOST_CELLS_FOLLOWED = 512 * 512;
/** How far an arrow key moves the cursor while Shift is held. */
const LONG_STEP = 10;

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
      if (event.pointerType !== "touch") this.#point(at && this.#cellOf(at));
    };
    surface.addEventListener("pointermove", (event) => hover(event, viewer.pointAt(event)));
    surface.addEventListener("pointerleave", hover);
    surface.addEventListener("keydown", (event) => this.#press(event));
    viewer.onTap((at) => this.#choose(this.#cellOf(at)));
    onClick("#clear", () => this.#change({ from: undefined, to: undefined }));
    onClick("#diagonal", () => this.#change({ diagonal: !this.#choice.diagonal }));
    addEventListener("hashchange", () => {
      this.#choice = readChoice(map);
      this.#plan();
    });
    if (!this.#isLarge) this.#router();
    this.#plan();
  }

  #cellOf([x, y]: Point): Point | undefined {
    const cell: Point = [Math.floor(x), Math.floor(y)];
    return contains(this.map, cell) ? cell : undefined;
  }

  #terrainAt(cell: Point): Terrain {
    return this.map.legend[this.map.cells[cellAt(this.map, cell)]];
  }

  #point(cell: Point | undefined): void {
    if (String(cell) === String(this.#cursor)) return;
    this.viewer.focalPoint = this.#cursor = cell;
    if (this.#choice.to) this.#show();
    else this.#plan();
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEP_BY_KEY) {
      this.#move(STEP_BY_KEY[event.key], event.shiftKey ? LONG_STEP : 1);
    } else if (event.key === "Enter" || event.key === " ") this.#choose(this.#cursor);
    else if (event.key === "Escape") this.#change({ from: undefined, to: undefined });
    else return;
    event.preventDefault();
  }

  #move([dx, dy]: Point, cells: number): void {
    const { width, height } = this.map;
    const [x, y] = this.#cursor ?? this.#choice.from ?? [width >> 1, height >> 1];
    this.#point([clamp(x + cells * dx, 0, width - 1), clamp(y + cells * dy, 0, height - 1)]);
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
    const { from, diagonal } = this.#choice, { overlay } = this.viewer;
    drawMarks(overlay, this.map, this.#way?.steps ?? (from ? [from] : []), this.#cursor);
    this.viewer.say([this.#describeCursor(), this.#describeWay()].filter(Boolean).join(" · "));
    find("#diagonal").ariaPressed = String(diagonal);
    find<HTMLButtonElement>("#clear").disabled = !from;
  }

  #describeCursor(): string {
    if (this.#cursor === undefined) return "";
    const { map } = this, cell = cellAt(map, this.#cursor);
    const { name, family = name, cost } = this.#terrainAt(this.#cursor);
    const words = [
      ...map.places.filter(({ at }) => cellAt(map, at) === cell).map(({ name }) => name),
      family,
      ...(map.costFactors ?? []).filter(({ cells }) => cells.includes(cell)).map(({ name }) =>
        name
      ),
    ];
    return `${formatPoint(this.#cursor)} ${words.join(", ")}${cost === null ? " (blocked)" : ""}`;
  }

  #describeWay(): string {
    const { from, to } = this.#choice, { unit, scale } = this.map, way = this.#way;
    if (from === undefined) return "Click or tap a cell to start a route.";
    if (!to && String(this.#end() ?? from) === String(from)) return "Now choose where it ends.";
    if (way === undefined) return "No way through.";
    const cost = `${unit ? "" : "Cost "}${formatCost(way.cost, unit)}`;
    const distance = scale ? `, ${formatDistance(lengthOf(way.steps), scale)},` : "";
    return `${cost}${distance} in ${countOf(way.steps.length - 1, "step")}`;
  }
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
  cursor: Point | undefined,
): void {
  const line = Math.max(0.22, width / 260, height / 200);
  const centres = steps.map(([x, y]) => `${x + 0.5} ${y + 0.5}`);
  const marks: [name: string, d: string, width: number][] = [
    ["way", centres.length > 0 ? `M${centres.join("L")}h0` : "", line],
    ["ends", centres.length > 0 ? `M${centres[0]}h0M${centres.at(-1)}h0` : "", 3 * line],
    ["cursor", cursor ? `M${cursor.join(" ")}h1v1h-1z` : "", line / 2],
  ];
  // The stylesheet thins these widths as the view closes in.
  const paths = (part: string, extra: number): string[] =>
    marks.map(([name, d, width]) =>
      `<path class="${part} ${name}" d="${d}" style="--width: ${width + extra}px"/>`
    );
  overlay.innerHTML = [...paths("halo", 0.8 * line), ...paths("mark", 0)].join("");
}
