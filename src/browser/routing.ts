// Pointing at a map of cells: the terrain under the pointer, and the cheapest route to it.
import type { CellMap, Terrain } from "../core/cell-map.ts";
import { formatCost } from "../core/cost.ts";
import { cellAt, contains, formatPoint, type Point } from "../core/grid.ts";
import { clamp } from "../core/math.ts";
import { countOf } from "../core/words.ts";
import { Router, type Way } from "../engines/route/mod.ts";
import { find, onClick } from "./dom.ts";
import { type Journey, readJourney, writeJourney } from "./journey.ts";
import type { Viewer } from "./viewer.ts";

const STEP_BY_KEY: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Routing {
  readonly #map: CellMap;
  readonly #viewer: Viewer;
  readonly #routerByDiagonal = new Map<boolean, Router>();
  #journey: Journey;
  #cursor: Point | undefined;

  constructor(map: CellMap, viewer: Viewer) {
    this.#map = map;
    this.#viewer = viewer;
    this.#journey = readJourney(map);
    const { surface, pointAt } = viewer;
    surface.addEventListener("pointermove", (event) => this.#point(this.#cellOf(pointAt(event))));
    surface.addEventListener("pointerleave", () => this.#point(undefined));
    surface.addEventListener("keydown", (event) => this.#press(event));
    viewer.onTap((at) => this.#choose(this.#cellOf(at)));
    onClick("#clear", () => this.#change({ from: undefined, to: undefined }));
    onClick("#diagonal", () => this.#change({ diagonal: !this.#journey.diagonal }));
    addEventListener("hashchange", () => {
      this.#journey = readJourney(map);
      this.#show();
    });
    this.#show();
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
    this.#cursor = cell;
    this.#show();
  }

  #press(event: KeyboardEvent): void {
    const { width, height } = this.#map, step = STEP_BY_KEY[event.key];
    const [x, y] = this.#cursor ?? [width >> 1, height >> 1];
    if (step) this.#point([clamp(x + step[0], 0, width - 1), clamp(y + step[1], 0, height - 1)]);
    else if (event.key === "Enter" || event.key === " ") this.#choose(this.#cursor);
    else if (event.key === "Escape") this.#change({ from: undefined, to: undefined });
    else return;
    event.preventDefault();
  }

  #choose(cell: Point | undefined): void {
    this.#point(cell);
    if (cell === undefined || this.#terrainAt(cell).cost === null) return;
    const { from, to } = this.#journey;
    this.#change(from && !to ? { to: cell } : { from: cell, to: undefined });
  }

  #change(changes: Partial<Journey>): void {
    writeJourney(this.#journey = { ...this.#journey, ...changes });
    this.#show();
  }

  #router(diagonal: boolean): Router {
    const router = this.#routerByDiagonal.get(diagonal) ?? new Router(this.#map, { diagonal });
    // Knowing the regions, the router need not search a whole island to learn that it is one.
    router.regions();
    this.#routerByDiagonal.set(diagonal, router);
    return router;
  }

  #show(): void {
    const { from, to = this.#cursor, diagonal } = this.#journey;
    const way = from && to && this.#router(diagonal).find(from, to);
    this.#draw(way?.steps ?? (from ? [from] : []));
    this.#viewer.say([this.#describeCursor(), this.#describe(way)].filter(Boolean).join(" · "));
    find("#diagonal").ariaPressed = String(diagonal);
    find<HTMLButtonElement>("#clear").disabled = !from;
  }

  #describeCursor(): string {
    if (this.#cursor === undefined) return "";
    const { name, cost } = this.#terrainAt(this.#cursor);
    return `${formatPoint(this.#cursor)} ${name}${cost === null ? " (blocked)" : ""}`;
  }

  #describe(way: Way | undefined): string {
    const { from, to = this.#cursor } = this.#journey, { unit } = this.#map;
    if (from === undefined) return "Click or tap a cell to start a route.";
    if (to === undefined) return "Now choose where it ends.";
    if (way === undefined) return "No way through.";
    const cost = `${unit ? "" : "Cost "}${formatCost(way.cost, unit)}`;
    return `${cost} in ${countOf(way.steps.length - 1, "step")}`;
  }

  #draw(steps: readonly Point[]): void {
    const { overlay } = this.#viewer, { width, height } = this.#map;
    const line = Math.max(0.22, width / 260, height / 200);
    const centres = steps.map(([x, y]) => `${x + 0.5} ${y + 0.5}`);
    const marks: [name: string, d: string, width: number][] = [
      ["way", centres.length > 0 ? `M${centres.join("L")}h0` : "", line],
      ["ends", centres.length > 0 ? `M${centres[0]}h0M${centres.at(-1)}h0` : "", 3 * line],
      ["cursor", this.#cursor ? `M${this.#cursor.join(" ")}h1v1h-1z` : "", line / 2],
    ];
    const paths = (part: string, extra: number): string[] =>
      marks.map(([name, d, width]) =>
        `<path class="${part} ${name}" d="${d}" stroke-width="${width + extra}"/>`
      );
    overlay.innerHTML = [...paths("halo", 0.8 * line), ...paths("mark", 0)].join("");
  }
}
