import type { Ground } from "../../art/ground.ts";
import { cellAt, contains, type Point, pointOf } from "../../grid/grid.ts";
import { create, find } from "../dom.ts";

/** A canvas on which the sample is painted, a cell at a time. */
export class Painter {
  readonly #section = find("#painter");
  readonly #canvas = find<HTMLCanvasElement>("#painter canvas");
  #sample: Ground | undefined;
  #brush = 0;
  /** Where the pointer last was, during a stroke. */
  #last: Point | undefined;

  /** `onStroke` hears of the sample each time the pointer lifts. */
  constructor(onStroke: (sample: Ground) => void) {
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#strokeTo(this.#last = this.#positionOf(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#strokeTo(this.#positionOf(event)));
    canvas.addEventListener("lostpointercapture", () => {
      this.#last = undefined;
      onStroke(this.#sample!);
    });
  }

  show(sample: Ground | undefined): void {
    if (this.#last) return;
    const legendIsNew = JSON.stringify(sample?.legend) !== JSON.stringify(this.#sample?.legend);
    this.#sample = sample;
    this.#section.hidden = sample === undefined;
    if (sample === undefined) return;
    if (legendIsNew) this.#showPalette(sample);
    Object.assign(this.#canvas, { width: sample.width, height: sample.height });
    sample.cells.forEach((item, cell) => this.#fill(pointOf(sample, cell), item));
  }

  #showPalette({ legend }: Ground): void {
    this.#brush = 0;
    find(".palette").replaceChildren(...legend.map(({ name, color }, item) => {
      const swatch = create("input", { type: "radio", name: "brush", checked: item === 0 });
      swatch.style.background = color;
      swatch.addEventListener("change", () => this.#brush = item);
      return create("label", {}, swatch, name);
    }));
  }

  #positionOf({ offsetX, offsetY }: PointerEvent): Point {
    const { width, height, clientWidth, clientHeight } = this.#canvas;
    return [offsetX * width / clientWidth, offsetY * height / clientHeight];
  }

  /** A quick pointer skips cells between its reports, so the whole line is painted. */
  #strokeTo([x, y]: Point): void {
    if (this.#last === undefined) return;
    const [lastX, lastY] = this.#last, steps = Math.ceil(2 * Math.hypot(x - lastX, y - lastY)) + 1;
    for (let step = 1; step <= steps; step++) {
      const along = (from: number, to: number): number => from + (to - from) * step / steps;
      this.#fill([Math.floor(along(lastX, x)), Math.floor(along(lastY, y))], this.#brush);
    }
    this.#last = [x, y];
  }

  #fill(at: Point, item: number): void {
    const sample = this.#sample!, context = this.#canvas.getContext("2d")!;
    if (!contains(sample, at)) return;
    sample.cells[cellAt(sample, at)] = item;
    context.fillStyle = sample.legend[item].color;
    context.fillRect(...at, 1, 1);
  }
}
