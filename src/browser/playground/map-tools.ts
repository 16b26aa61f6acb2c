// Editing on the picture: places, pins and rerolls. Each gesture becomes an option of the entry.
import { clamp } from "../../core/math.ts";
import { type Box, boxOfPoints } from "../../grid/box.ts";
import { cellUnder, contains, middleOf, type Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { createSvg, find, onClick } from "../dom.ts";
import { isDrag } from "../input.ts";
import type { Editable } from "../worker/preview.ts";
import type { EntryEditor } from "./editor.ts";
import { paletteOf } from "./palette.ts";
import type { Result } from "./result.ts";

type Tool = "places" | "pin" | "reroll";
type EditablePlace = Editable["places"][number];

const TOOLS: Tool[] = ["places", "pin", "reroll"];
/** In pixels: how near to a place a press must be, and the size of the ring that marks one. */
const REACH = 18, HANDLE_RADIUS = 9;

interface Gesture {
  press: PointerEvent;
  from: Point;
  to: Point;
  isDrag: boolean;
  place?: EditablePlace;
}

export class MapTools {
  readonly #overlay = find<SVGSVGElement>("#preview svg");
  readonly #form = find<HTMLFormElement>("#place-form");
  readonly #name = find<HTMLInputElement>("#place-name");
  readonly #kind = find<HTMLInputElement>("#place-kind");
  #tool: Tool | undefined;
  #gesture: Gesture | undefined;
  /** The place that the form is open for. A new one has no name yet. */
  #chosen: Pick<EditablePlace, "at"> & Partial<EditablePlace> | undefined;
  #terrain: string | undefined;

  constructor(readonly editor: EntryEditor, readonly result: Result) {
    for (const tool of TOOLS) {
      onClick(`#tool-${tool}`, () => {
        this.#tool = this.#tool === tool ? undefined : tool;
        this.#choose(undefined);
        this.show();
        // On a phone the picture grows, and no longer stays over the controls.
        find(".result").scrollIntoView({ block: "nearest" });
      });
    }
    const overlay = this.#overlay;
    overlay.addEventListener("pointerdown", (event) => this.#press(event));
    overlay.addEventListener("pointermove", (event) => this.#move(event));
    overlay.addEventListener("pointerup", (event) => this.#release(event));
    overlay.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#gesture?.press.pointerId) this.#gesture = undefined;
    });
    // A press would otherwise take the focus from the form that it opens.
    overlay.addEventListener("mousedown", (event) => event.preventDefault());
    new ResizeObserver(() => this.#draw()).observe(find("#preview"));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#savePlace();
    });
    this.#form.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#choose(undefined);
    });
    onClick("#place-cancel", () => this.#choose(undefined));
    onClick("#place-remove", () => {
      const { name, at } = this.#chosen!;
      editor.edit({ type: "place", place: name, at, isRemoved: true });
      this.#choose(undefined);
    });
    onClick("#again", () => this.#reroll(this.#map!.ground!.rerolls.at(-1)!));
  }

  get #map(): Editable | undefined {
    return this.result.shown?.editable;
  }

  show(): void {
    const map = this.#map, ground = map?.ground;
    const isOffered = (tool: Tool): boolean => (tool === "places" ? map : ground) !== undefined;
    if (this.#tool && !isOffered(this.#tool)) this.#tool = undefined;
    for (const tool of TOOLS) {
      const ariaPressed = String(tool === this.#tool);
      Object.assign(find(`#tool-${tool}`), { hidden: !isOffered(tool), ariaPressed });
      find(`#using-${tool}`).hidden = tool !== this.#tool;
    }
    find("#stage").classList.toggle("editing", this.#tool !== undefined);
    if (ground) {
      const names = ground.terrains.map(({ name }) => name);
      const chosen = Math.max(0, names.indexOf(this.#terrain!));
      this.#terrain = names[chosen];
      const onChoice = (item: number): void => void (this.#terrain = names[item]);
      const palette = paletteOf("pin", ground.terrains, chosen, onChoice);
      find("#using-pin .palette").replaceChildren(...palette);
      find("#keep-coast").parentElement!.hidden = !ground.hasCoast;
      find("#again").hidden = ground.rerolls.length === 0;
    }
    if (this.result.shown) {
      const { x, y, width, height } = this.result.shown.bounds;
      this.#overlay.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    }
    this.#draw();
  }

  #press(press: PointerEvent): void {
    if (!this.#tool || this.#gesture || press.button !== 0) return;
    const point = this.#positionOf(press), reach = REACH * this.#unitsPerPixel();
    const distanceTo = ({ at }: EditablePlace): number => distanceBetween(middleOf(at), point);
    const [place] = (this.#tool === "places" ? this.#map!.places : [])
      .filter((it) => distanceTo(it) < reach).sort((a, b) => distanceTo(a) - distanceTo(b));
    const isOnMap = contains(this.#map!, point);
    if (!isOnMap && !place && this.#tool !== "reroll") return;
    this.#overlay.setPointerCapture(press.pointerId);
    const from = this.#cellOf(press);
    this.#gesture = { press, from, to: from, isDrag: false, place };
  }

  #move(event: PointerEvent): void {
    const gesture = this.#gesture;
    if (event.pointerId !== gesture?.press.pointerId) return;
    gesture.to = this.#cellOf(event);
    gesture.isDrag ||= isDrag(gesture.press, event);
    this.#draw();
  }

  #release({ pointerId }: PointerEvent): void {
    if (pointerId !== this.#gesture?.press.pointerId) return;
    const { from, to, isDrag, place } = this.#gesture;
    this.#gesture = undefined;
    if (this.#tool === "pin") {
      const isPinned = this.#map!.ground!.pins
        .some(({ at, is }) => String(at) === String(to) && is === this.#terrain);
      this.editor.edit({ type: "pin", at: to, is: isPinned ? undefined : this.#terrain });
    } else if (this.#tool === "reroll") {
      if (isDrag) this.#reroll(areaBetween(from, to));
    } else if (!isDrag) this.#choose(place ?? { at: from });
    else if (place) {
      this.editor.edit({ type: "place", place: place.name, at: place.at = to, isMoved: true });
      this.#choose(undefined);
    }
  }

  #reroll(area: Box): void {
    const keepsCoast = find<HTMLInputElement>("#keep-coast").checked && this.#map!.ground!.hasCoast;
    this.editor.edit({ type: "reroll", area, keepsCoast });
  }

  #choose(place: Pick<EditablePlace, "at"> & Partial<EditablePlace> | undefined): void {
    this.#chosen = place;
    this.#form.hidden = place === undefined;
    this.#draw();
    if (place === undefined) return;
    // The form lies over the half of the picture that the place is not in.
    this.#form.classList.toggle("above", place.at[1] > this.#map!.height / 2);
    this.#name.value = place.name ?? "";
    Object.assign(this.#kind, { value: "", placeholder: place.kind ?? "town" });
    find("#place-remove").hidden = !place.isOwn;
    this.#name.focus({ preventScroll: true });
    this.#name.select();
  }

  #savePlace(): void {
    const { name: place, at } = this.#chosen!, typed = this.#name.value.trim();
    const name = typed === place ? undefined : typed, kind = this.#kind.value.trim() || undefined;
    if (name || kind) this.editor.edit({ type: "place", place, at, name, kind });
    this.#choose(undefined);
  }

  #positionOf({ clientX, clientY }: PointerEvent): Point {
    const toMap = this.#overlay.getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    return [x, y];
  }

  /** The nearest cell of the map. */
  #cellOf(event: PointerEvent): Point {
    const [x, y] = cellUnder(this.#positionOf(event)), { width, height } = this.#map!;
    return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  }

  #unitsPerPixel(): number {
    return 1 / this.#overlay.getScreenCTM()!.a;
  }

  /** Marks what the present tool has done to the map, and what it is about to do. */
  #draw(): void {
    const map = this.#map, tool = this.#tool, gesture = this.#gesture;
    if (!map || !tool) return this.#overlay.replaceChildren();
    const r = HANDLE_RADIUS * this.#unitsPerPixel() / (tool === "pin" ? 2 : 1);
    const ring = (cell: Point, isActive = false): SVGElement => {
      const [cx, cy] = middleOf(cell);
      return mark("circle", { cx, cy, r }, isActive);
    };
    const marks = {
      places: () => [
        ...map.places.map((it) => it === gesture?.place ? ring(gesture.to, true) : ring(it.at)),
        ...this.#chosen ? [ring(this.#chosen.at, true)] : [],
      ],
      pin: () => map.ground!.pins.map(({ at }) => ring(at)),
      reroll: () => [
        ...map.ground!.rerolls.map((area) => mark("rect", { ...area })),
        ...gesture ? [mark("rect", { ...areaBetween(gesture.from, gesture.to) }, true)] : [],
      ],
    };
    this.#overlay.replaceChildren(...marks[tool]());
  }
}

/** The box of cells that has these two in opposite corners. */
function areaBetween(from: Point, to: Point): Box {
  const { x, y, width, height } = boxOfPoints([from, to]);
  return { x, y, width: width + 1, height: height + 1 };
}

function mark(tag: string, attributes: Record<string, number>, isActive = false): SVGElement {
  return createSvg(tag, { ...attributes, ...isActive && { class: "active" } });
}
