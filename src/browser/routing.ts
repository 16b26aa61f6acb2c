// Pointing at a map of cells: the terrain under the pointer, and the cheapest route to it.
import type { Terrain } from "../art/ground.ts";
import type { CellMap } from "../cells/cell-map.ts";
import { formatCost } from "../cells/cost.ts";
import { clamp } from "../core/math.ts";
import { countOf } from "../core/words.ts";
import { Router, type Way } from "../engines/route/mod.ts";
import { cellAt, contains, formatPoint, type Point, pointOf } from "../grid/grid.ts";
import { find, onClick } from "./dom.ts";
import { type Journey, readJourney, writeJourney } from "./journey.ts";
import { drawMarks } from "./route-marks.ts";
import type { Viewer } from "./viewer.ts";

const STEP_BY_KEY: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** On a larger map a search takes many frames, so the route waits for its end to be chosen. */
const MOST_CELLS_FOLLOWED = 512 * 512;
/** With Shift, an arrow moves this many cells. */
const LEAP = 10;

export class Routing {
  readonly #map: CellMap;
  readonly #viewer: Viewer;
  readonly #routerByDiagonal = new Map<boolean, Router>();
  #journey: Journey;
  #cursor: Point | undefined;
  #way: Way | undefined;

  constructor(map: CellMap, viewer: Viewer) {
    this.#map = map;
    this.#viewer = viewer;
    this.#journey = readJourney(map);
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
    onClick("#diagonal", () => this.#change({ diagonal: !this.#journey.diagonal }));
    addEventListener("hashchange", () => {
      this.#journey = readJourney(map);
      this.#plan();
    });
    if (!this.#isLarge) this.#router();
    this.#plan();
  }

  #cellOf([x, y]: Point): Point | undefined {
    const cell: Point = [Math.floor(x), Math.floor(y)];
    return contains(this.#map, cell) ? cell : undefined;
  }

  #terrainAt(cell: Point): Terrain {
    return this.#map.legend[this.#map.cells[cellAt(this.#map, cell)]];
  }

  #point(cell: Point | undefined): void {
    if (String(cell) === String(this.#cursor)) return;
    this.#viewer.subject = this.#cursor = cell;
    if (this.#journey.to) this.#show();
    else this.#plan();
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEP_BY_KEY) this.#move(STEP_BY_KEY[event.key], event.shiftKey ? LEAP : 1);
    else if (event.key === "Enter" || event.key === " ") this.#choose(this.#cursor);
    else if (event.key === "Escape") this.#change({ from: undefined, to: undefined });
    else return;
    event.preventDefault();
  }

  #move([dx, dy]: Point, cells: number): void {
    const { width, height } = this.#map;
    const [x, y] = this.#cursor ?? this.#journey.from ?? [width >> 1, height >> 1];
    this.#point([clamp(x + cells * dx, 0, width - 1), clamp(y + cells * dy, 0, height - 1)]);
    this.#viewer.follow();
  }

  #choose(cell: Point | undefined): void {
    this.#point(cell);
    if (cell === undefined || this.#terrainAt(cell).cost === null) return;
    const { from, to } = this.#journey;
    this.#change(from && !to ? { to: cell } : { from: cell, to: undefined });
  }

  #change(changes: Partial<Journey>): void {
    writeJourney(this.#journey = { ...this.#journey, ...changes });
    this.#plan();
  }

  get #isLarge(): boolean {
    return this.#map.cells.length > MOST_CELLS_FOLLOWED;
  }

  #router(): Router {
    const { diagonal } = this.#journey;
    if (!this.#routerByDiagonal.has(diagonal)) {
      const router = new Router(this.#map, { diagonal });
      this.#routerByDiagonal.set(diagonal, router);
      // Knowing the regions, the router need not search a whole island to learn that it is one.
      const { regionByCell, largest } = router.regions();
      if (this.#isLarge || largest === -1) return router;
      // The first search is many times slower than the rest, so it is made before it is wanted.
      const [first, last] = [regionByCell.indexOf(largest), regionByCell.lastIndexOf(largest)];
      router.prepare().find(pointOf(this.#map, first), pointOf(this.#map, last));
    }
    return this.#routerByDiagonal.get(diagonal)!;
  }

  /** Where the route now ends, if anywhere. */
  #end(): Point | undefined {
    return this.#journey.to ?? (this.#isLarge ? undefined : this.#cursor);
  }

  #plan(): void {
    const { from } = this.#journey, to = this.#end();
    this.#way = from && to && this.#router().find(from, to);
    this.#show();
  }

  #show(): void {
    const { from, diagonal } = this.#journey, { overlay } = this.#viewer;
    drawMarks(overlay, this.#map, this.#way?.steps ?? (from ? [from] : []), this.#cursor);
    this.#viewer.say([this.#describeCursor(), this.#describeWay()].filter(Boolean).join(" · "));
    find("#diagonal").ariaPressed = String(diagonal);
    find<HTMLButtonElement>("#clear").disabled = !from;
  }

  #describeCursor(): string {
    if (this.#cursor === undefined) return "";
    const { name, cost } = this.#terrainAt(this.#cursor);
    return `${formatPoint(this.#cursor)} ${name}${cost === null ? " (blocked)" : ""}`;
  }

  #describeWay(): string {
    const { from, to } = this.#journey, { unit } = this.#map, way = this.#way;
    if (from === undefined) return "Click or tap a cell to start a route.";
    if (!to && String(this.#end() ?? from) === String(from)) return "Now choose where it ends.";
    if (way === undefined) return "No way through.";
    const cost = `${unit ? "" : "Cost "}${formatCost(way.cost, unit)}`;
    return `${cost} in ${countOf(way.steps.length - 1, "step")}`;
  }
}
