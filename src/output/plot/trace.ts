// From a scene to the lines that a pen would draw. A pen cannot paint over what it has drawn, so
// shapes are taken from the top down, and each line is cut where something above it hides it.
import svgpath from "svgpath";
import { type Area, areasOf, dashes, flatten, type Polyline } from "../../art/flatten.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import { forEachSpan } from "../../art/rasterize.ts";
import type { Label, Scene, Shape } from "../../draw/scene.ts";
import type { Box } from "../../grid/box.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { between, distanceBetween, lengthOf } from "../../grid/polyline.ts";
import { settingOf, settingOnArc, type Typesetter } from "../text/typesetter.ts";

/** How far a line may stray from its curve, in millimetres. */
export const PLOT_TOLERANCE = 0.02;
/** In millimetres across. */
const LARGE_DOT = 0.8;
/** Pixels along the paper's longer side, in the record of what is hidden. */
const PIXELS = 4096;

/** Turns the shapes of a scene into lines on the paper, in millimetres. */
export class Tracer {
  readonly #scale: number;
  readonly #hidden: HiddenArea;

  /** `box` is where the scene lies on the `paper`. */
  constructor(
    readonly scene: Scene,
    readonly box: Box,
    paper: Size,
    readonly typesetter: Typesetter,
  ) {
    this.#scale = box.width / scene.bounds.width;
    this.#hidden = new HiddenArea(Math.max(paper.width, paper.height), box);
  }

  /** What shows of `shapes`, which lie beneath all that was traced before. */
  trace(shapes: readonly Shape[]): Point[][] {
    return shapes.flatMap((shape) => this.#pathsOf(shape)).reverse()
      .flatMap((path) => this.#tracePath(path));
  }

  #pathsOf(shape: Shape): Path[] {
    switch (shape.type) {
      case "path":
        return [shape];
      case "stamps":
        return shape.art.map((path) => {
          let d = "";
          for (let index = 0; index < shape.at.length; index += 2) {
            d += svgpath(path.d).abs().translate(shape.at[index], shape.at[index + 1]);
          }
          return { ...path, d };
        });
      case "label": {
        const d = lettersOf(shape, this.typesetter), { fill, halo } = shape;
        const letters: Path = { type: "path", d, fill };
        if (!halo) return [letters];
        return [
          { ...letters, fill: halo.color, stroke: halo.color, strokeWidth: halo.width },
          letters,
        ];
      }
      case "image":
        return [];
    }
  }

  /** A stroke is drawn along its middle, and a fill round its edge. The paper's colour only hides. */
  #tracePath(path: Path): Point[][] {
    const { bounds, background } = this.scene, { box } = this, scale = this.#scale;
    const { fill, stroke, strokeWidth = 1, dash, opacity = 1 } = path;
    const lines = flatten(path.d, PLOT_TOLERANCE / scale);
    for (const line of lines) {
      line.points = line.points
        .map(([x, y]) => [box.x + (x - bounds.x) * scale, box.y + (y - bounds.y) * scale]);
    }
    const isInk = (color?: string): boolean => color !== undefined && color !== background;
    let drawn: Polyline[] = [];
    if (isInk(stroke)) {
      const pattern = dash?.map((length) => length * scale);
      drawn = lines.flatMap((line) => pattern ? dashes(line, pattern, 0) : line)
        .flatMap((line) => ringIfDot(line, strokeWidth * scale));
    } else if (isInk(fill) && opacity === 1) {
      drawn = lines.map((line) => ({ ...line, closed: true }));
    }
    const shown = drawn.flatMap((line) => this.#hidden.partsShown(line));
    const hiding = { ...path, stroke: isInk(stroke) ? undefined : stroke };
    const areas = areasOf({ ...hiding, strokeWidth: strokeWidth * scale }, PLOT_TOLERANCE, lines);
    for (const area of opacity === 1 ? areas : []) this.#hidden.add(area);
    return shown;
  }
}

/** A large dot would be only a speck from a pen. */
function ringIfDot(line: Polyline, width: number): Polyline[] {
  if (width < LARGE_DOT || lengthOf(line.points) > width / 4) return [line];
  return flatten(new PathBuilder().circle(...line.points[0], width / 2).toString(), PLOT_TOLERANCE);
}

/** The path data of a label's letters. */
function lettersOf(label: Label, typesetter: Typesetter): string {
  const line = typesetter.setLabel(label);
  const curved = label.arc && settingOnArc(label, label.arc, line);
  const { start, size } = { ...settingOf(label, line), ...curved };
  return line.runs.flatMap(({ typeface, glyphs }, run) =>
    glyphs.map(({ glyph, x, y }, index) => {
      const { at, heading } = curved?.places[run][index] ??
        { at: [start + x * size, label.y - y * size], heading: [1, 0] };
      const [dx, dy] = heading.map((part) => part * size / typeface.font.unitsPerEm);
      return svgpath(glyph.path.toSVG()).matrix([dx, dy, dy, -dx, at[0], at[1]]).toString();
    })
  ).join("");
}

/** The part of the paper that is hidden: at first, all that lies outside the picture. */
class HiddenArea {
  readonly #isHidden = new Uint8Array(PIXELS * PIXELS);
  /** A pixel's side. */
  readonly #step: number;

  constructor(readonly side: number, readonly picture: Box) {
    this.#step = side / PIXELS;
  }

  add({ rings, paint }: Area): void {
    const { side } = this;
    const inSquare = rings.map((ring) => ring.map(([x, y]): Point => [x / side, y / side]));
    forEachSpan({ rings: inSquare, paint }, PIXELS, PIXELS, (row, left, right) => {
      const [from, to] = [left, right].map((x) => Math.round((row + x) * PIXELS));
      this.#isHidden.fill(1, from, to);
    });
  }

  partsShown({ points, closed }: Polyline): Point[][] {
    const line = closed ? [...points, points[0]] : points, parts: Point[][] = [];
    let part: Point[] | undefined = this.#hides(line[0]) ? undefined : [line[0]];
    if (part) parts.push(part);
    for (let index = 1; index < line.length; index++) {
      const from = line[index - 1], to = line[index];
      const steps = Math.ceil(distanceBetween(from, to) / this.#step);
      for (let step = 1; step <= steps; step++) {
        const point = between(from, to, step / steps);
        if (this.#hides(point)) {
          part?.push(between(from, to, (step - 1) / steps));
          part = undefined;
        } else if (!part) parts.push(part = [point]);
      }
      part?.push(to);
    }
    return parts;
  }

  /** Only well inside a shape, or a line along its edge would break into specks. */
  #hides([x, y]: Point): boolean {
    const { picture } = this, right = x - picture.x, down = y - picture.y;
    if (right < 0 || down < 0 || right > picture.width || down > picture.height) return true;
    const pixel = Math.floor(y / this.#step) * PIXELS + Math.floor(x / this.#step);
    const hidden = this.#isHidden;
    return (hidden[pixel] & hidden[pixel - 1] & hidden[pixel + 1] &
      hidden[pixel - PIXELS] & hidden[pixel + PIXELS]) === 1;
  }
}
