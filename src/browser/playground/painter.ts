// A canvas on which the sample is painted, with its palette and its tools.
import { type Ground, LOOKS, type Terrain } from "../../art/ground.ts";
import { cellAt, cellUnder, contains, type Point, pointOf } from "../../grid/grid.ts";
import { between, distanceBetween } from "../../grid/polyline.ts";
import { findPatches } from "../../grid/regions.ts";
import { find, onClick, setText } from "../dom.ts";
import { paletteOf } from "./palette.ts";

/** For new terrains, which take their own initial if it is free. */
const SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class SamplePainter {
  readonly #canvas = find<HTMLCanvasElement>("#painter canvas");
  readonly #sides = ["#sample-width", "#sample-height"].map(find<HTMLInputElement>);
  #sample: Ground | undefined;
  #brush = 0;
  /** The pointer that is making a stroke, and where it last was. */
  #stroke: { pointerId: number; at: Point } | undefined;

  /** `onChange` hears of the sample after each stroke, or other change to it. */
  constructor(readonly onChange: (sample: Ground) => void) {
    const canvas = this.#canvas, form = find<HTMLFormElement>("#new-terrain");
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#strokeTo(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, ({ pointerId }) => {
        if (pointerId !== this.#stroke?.pointerId) return;
        this.#stroke = undefined;
        this.#change({});
      });
    }
    onClick("#clear", () => this.#change({ cells: this.#sample!.cells.map(() => this.#brush) }));
    for (const box of this.#sides) box.addEventListener("change", () => this.#resize());
    find("#new-look").append(...LOOKS.map((look) => new Option(look)));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#addTerrain(new FormData(form));
      form.reset();
      form.closest("details")!.open = false;
    });
  }

  show(sample: Ground | undefined): void {
    if (this.#stroke) return;
    const old = this.#sample;
    this.#sample = structuredClone(sample);
    find("#painter").hidden = sample === undefined;
    if (sample === undefined) return;
    const { width, height, legend } = sample;
    if (swatchesOf(sample) !== swatchesOf(old)) {
      if (this.#brush >= legend.length) this.#brush = 0;
      const palette = paletteOf("brush", legend, this.#brush, (item) => this.#brush = item);
      find("#painter .palette").replaceChildren(...palette);
    }
    if (width !== old?.width) setText(this.#sides[0], `${width}`);
    if (height !== old?.height) setText(this.#sides[1], `${height}`);
    Object.assign(this.#canvas, { width, height });
    this.#canvas.style.setProperty("--aspect", `${width / height}`);
    sample.cells.forEach((item, cell) => this.#paint(pointOf(sample, cell), item));
  }

  #change(changes: Partial<Ground>): void {
    const sample = structuredClone({ ...this.#sample!, ...changes });
    this.show(sample);
    this.onChange(sample);
  }

  #press(event: PointerEvent): void {
    if (this.#stroke || event.button !== 0) return;
    const sample = this.#sample!, at = this.#positionOf(event);
    if (find<HTMLInputElement>("#fill").checked) {
      const { regionByCell } = findPatches(sample);
      const patch = regionByCell[cellAt(sample, cellUnder(at))];
      const cells = sample.cells.map((item, cell) =>
        regionByCell[cell] === patch ? this.#brush : item
      );
      return this.#change({ cells });
    }
    this.#canvas.setPointerCapture(event.pointerId);
    this.#stroke = { pointerId: event.pointerId, at };
    this.#strokeTo(event);
  }

  #positionOf({ clientX, clientY }: PointerEvent): Point {
    const { width, height } = this.#canvas, box = this.#canvas.getBoundingClientRect();
    return [(clientX - box.x) * width / box.width, (clientY - box.y) * height / box.height];
  }

  /** A quick pointer skips cells between its reports, so the whole line is painted. */
  #strokeTo(event: PointerEvent): void {
    if (event.pointerId !== this.#stroke?.pointerId) return;
    const from = this.#stroke.at, to = this.#stroke.at = this.#positionOf(event);
    const steps = Math.ceil(2 * distanceBetween(from, to)) + 1;
    for (let step = 1; step <= steps; step++) {
      this.#paint(cellUnder(between(from, to, step / steps)), this.#brush);
    }
  }

  #paint(at: Point, item: number): void {
    const sample = this.#sample!, context = this.#canvas.getContext("2d")!;
    if (!contains(sample, at)) return;
    sample.cells[cellAt(sample, at)] = item;
    context.fillStyle = sample.legend[item].color;
    context.fillRect(...at, 1, 1);
  }

  /** New cells repeat the old edge, so that no two terrains become neighbours by accident. */
  #resize(): void {
    if (!this.#sides.every((box) => box.reportValidity())) return;
    const old = this.#sample!, [width, height] = this.#sides.map((box) => box.valueAsNumber);
    const cells = Array.from({ length: width * height }, (_, cell) => {
      const [x, y] = pointOf({ width, height }, cell);
      return old.cells[cellAt(old, [Math.min(x, old.width - 1), Math.min(y, old.height - 1)])];
    });
    this.#change({ width, height, cells });
  }

  #addTerrain(form: FormData): void {
    const { legend } = this.#sample!, name = String(form.get("name")).trim();
    const isFree = (symbol: string): boolean => legend.every((it) => it.symbol !== symbol);
    const terrain: Terrain = {
      symbol: [...name.match(/[a-z]/gi) ?? [], ...SYMBOLS].find(isFree),
      name,
      look: LOOKS.find((look) => look === form.get("look")),
      color: String(form.get("color")),
      cost: form.has("blocked") ? null : 1,
    };
    this.#brush = legend.length;
    this.#change({ legend: [...legend, terrain] });
  }
}

function swatchesOf(sample: Ground | undefined): string | undefined {
  return sample?.legend.map(({ name, color }) => name + color).join();
}
