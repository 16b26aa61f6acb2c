// An SVG, redrawn as plain paths. Only numbers and colours are taken from the file, so nothing
// in it can run or be fetched. Whatever would be lost is refused by name, but for a gradient in a
// picture that is not a tile, which is drawn in its mean colour, with a warning.
import svgpath from "svgpath";
import { asWindow, CELL, TOLERANCE } from "../../art/clip.ts";
import { flatten, isPathData } from "../../art/flatten.ts";
import type { Path } from "../../art/path.ts";
import type { Drawing } from "../../art/tile-art.ts";
import { blame, InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import type { Size } from "../../grid/grid.ts";
import type { InputFile } from "../file.ts";
import { type ReadTag, readXml, tagsAt } from "../xml.ts";
import {
  type DrawState,
  faded,
  fillPaths,
  fractionOf,
  type Ink,
  inkOf,
  type Matrix,
  meanInk,
  parseLength,
  pathDataOf,
  roundedBox,
  strokePaths,
  transformed,
  viewBoxOf,
  viewTransform,
} from "./shapes.ts";
import {
  checkDrawable,
  type CssRule,
  INITIAL_STYLE,
  readRules,
  refusal,
  styleOf,
  type SvgStyle,
} from "./style.ts";

/** Elements that draw nothing where they stand. */
const UNSEEN = new Set(
  ("defs title desc metadata style symbol clipPath mask filter marker pattern linearGradient " +
    "radialGradient view").split(" "),
);
const ADVICE_BY_ELEMENT = new Map(Object.entries({
  text: "Convert the text to outlines",
  flowRoot: "Convert the text to outlines",
  image: "Trace the picture",
}));

export function readSvgTile(file: InputFile): Drawing {
  const root = readXml(file, "svg");
  return blame(root.origin, () => {
    const reader = new SvgReader(root), [, , width, height] = pageOf(root);
    if (Math.abs(height / width - 1) < 0.01) return { paths: reader.drawRoot(width, height) };
    throw new InputError(`a tile must be square, and this one's page is ${width}×${height}.`);
  });
}

/** A page of any shape, with its top left corner at [0, 0] and its longer side 1 long. */
export function readSvg(file: InputFile): Drawing & Size {
  const root = readXml(file, "svg");
  return blame(root.origin, () => {
    const onGradient = (): void => file.warn?.("each gradient is drawn as one flat colour.");
    const reader = new SvgReader(root, onGradient), [, , width, height] = pageOf(root);
    const side = Math.max(width, height);
    return { paths: reader.drawRoot(side, side), width: width / side, height: height / side };
  });
}

/** The x, y, width and height of the page, in the file's own units. */
function pageOf(root: ReadTag): number[] {
  const sides = [root.attributes.width, root.attributes.height];
  const page = viewBoxOf(root) ?? [0, 0, ...sides.map((side) => parseLength(side ?? "0", 0))];
  if (page[2] > 0 && page[3] > 0) return page;
  throw new InputError("this SVG's page has no size. Give its <svg> a viewBox.");
}

class SvgReader {
  readonly #tagById = new Map<string | undefined, ReadTag>();
  readonly #rules: CssRule[];
  #elements = 0;
  #pathData = 0;
  #depth = 0;

  /** Without `onGradient`, a gradient is refused. */
  constructor(readonly root: ReadTag, readonly onGradient?: () => void) {
    const everyTag = (tag: ReadTag): ReadTag[] => [tag, ...tag.children.flatMap(everyTag)];
    const tags = everyTag(root);
    for (const tag of tags.toReversed()) {
      tag.name = tag.name.replace(/^svg:/, "");
      this.#tagById.set(tag.attributes.id, tag);
      if (/^(script|set|animate.*)$/.test(tag.name)) {
        throw refusal(`<${tag.name}>`, "Remove it", tag.origin);
      }
    }
    this.#rules = readRules(tags.filter(({ name }) => name === "style"));
  }

  /** Draws so that `across` and `down` of the file's own units are 1 long. */
  drawRoot(across: number, down: number): Path[] {
    const [x, y, width, height] = pageOf(this.root);
    const matrix: Matrix = [1 / across, 0, 0, 1 / down, -x / across, -y / down];
    const context = { style: INITIAL_STYLE, matrix, windows: [CELL], view: { width, height } };
    return this.#draw({ ...this.root, name: "g" }, context);
  }

  /** `use` is the element that asked for this one, if any did. */
  #draw(tag: ReadTag, outer: DrawState, use?: ReadTag): Path[] {
    const isEditorsNote = tag.name.includes(":");
    if (isEditorsNote || UNSEEN.has(tag.name) && !(use && tag.name === "symbol")) return [];
    return blame(tag.origin, () => {
      const context = this.#enter(tag, outer), opacity = fractionOf(context.style.opacity);
      if (context.style.display === "none" || opacity === 0) return [];
      checkDrawable(context.style);
      if (++this.#depth > LIMITS.nesting) {
        throw new InputError("this element contains or uses itself.");
      }
      const paths = this.#drawContents(tag, this.#clipped(context), use);
      this.#depth--;
      return faded(paths, opacity);
    });
  }

  #enter(tag: ReadTag, outer: DrawState): DrawState {
    if (++this.#elements > LIMITS.svgElements) throw tooDetailed(LIMITS.svgElements, "elements");
    const style = styleOf(tag, outer.style, this.#rules);
    return { ...outer, style, matrix: transformed(outer.matrix, style.transform) };
  }

  #drawContents(tag: ReadTag, context: DrawState, use?: ReadTag): Path[] {
    const drawAll = (tags: ReadTag[], inner: DrawState): Path[] =>
      tags.flatMap((child) => this.#draw(child, inner));
    switch (tag.name) {
      case "g":
      case "a":
        return drawAll(tag.children, context);
      case "switch": {
        const usable = tag.children.filter(({ attributes }) =>
          !("requiredExtensions" in attributes)
        );
        return drawAll(usable.slice(0, 1), context);
      }
      case "svg":
      case "symbol":
        return drawAll(tag.children, viewport(tag, shifted(tag, context), use));
      case "use":
        return this.#draw(this.#linked(tag), shifted(tag, context), tag);
    }
    const d = this.#outline(tag, context.view);
    return context.style.visibility === "visible" ? this.#drawShape(d, context) : [];
  }

  #outline(tag: ReadTag, view: Size): string {
    const d = pathDataOf(tag, view);
    if (d === undefined) {
      throw refusal(`<${tag.name}>`, ADVICE_BY_ELEMENT.get(tag.name) ?? "Remove it");
    }
    if ((this.#pathData += d.length) > LIMITS.svgPathData) {
      throw tooDetailed(LIMITS.svgPathData, "characters of path data");
    }
    if (!isPathData(d)) throw new InputError(`the outline of this <${tag.name}> is damaged.`);
    return d;
  }

  #drawShape(d: string, context: DrawState): Path[] {
    const { style } = context;
    const pathsOf = (part: "fill" | "stroke", paint: typeof fillPaths): Path[] => {
      if (style[part] === "none") return [];
      const ink = this.#inkFor(style[part], fractionOf(style[`${part}-opacity`]), style);
      return ink.opacity === 0 ? [] : paint(d, ink, context);
    };
    const fill = pathsOf("fill", fillPaths), stroke = pathsOf("stroke", strokePaths);
    const isStrokeFirst = /^(markers\s+)?stroke/.test(style["paint-order"]);
    return isStrokeFirst ? [...stroke, ...fill] : [...fill, ...stroke];
  }

  #inkFor(paint: string, opacity: number, { color }: SvgStyle): Ink {
    if (!paint.startsWith("url(")) {
      return inkOf(paint === "currentcolor" ? color : paint, opacity);
    }
    const server = this.#referred(paint);
    const source = server.children.length === 0 && hrefOf(server) ? this.#linked(server) : server;
    const stops = tagsAt(source, "stop").map((stop) => {
      const style = styleOf(stop, INITIAL_STYLE, this.#rules);
      const ink = inkOf(style["stop-color"], opacity * fractionOf(style["stop-opacity"]));
      return { ink, offset: fractionOf(stop.attributes.offset ?? "0") };
    });
    // Inkscape saves a named swatch as a gradient of one colour.
    if (new Set(stops.map(({ ink }) => JSON.stringify(ink))).size === 1) return stops[0].ink;
    if (stops.length === 0 || !this.onGradient) {
      throw refusal(`<${server.name}>`, "Use flat colours");
    }
    this.onGradient();
    return meanInk(stops);
  }

  #clipped(context: DrawState): DrawState {
    if (context.style["clip-path"] === "none") return context;
    const clip = this.#referred(context.style["clip-path"]);
    const shapes = clip.children.filter(({ name }) => !UNSEEN.has(name));
    const within = this.#enter(clip, context);
    const isPlain = shapes.length === 1 && within.style["clip-path"] === "none" &&
      clip.attributes.clipPathUnits !== "objectBoundingBox";
    if (!isPlain) throw unsupportedClip();
    let [shape] = shapes, inner = this.#enter(shape, within);
    if (shape.name === "use") {
      inner = this.#enter(this.#linked(shape), shifted(shape, inner));
      shape = this.#linked(shape);
    }
    return clippedTo(this.#outline(shape, context.view), inner.matrix, context);
  }

  #linked(tag: ReadTag): ReadTag {
    return this.#referred(hrefOf(tag) ?? "");
  }

  #referred(link: string): ReadTag {
    const id = /^(?:url\(\s*["']?)?#([^"')\s]+)/.exec(link)?.[1];
    if (id === undefined) {
      throw refusal(`the outside reference "${link.slice(0, 80)}"`, "Copy it in");
    }
    if (this.#tagById.has(id)) return this.#tagById.get(id)!;
    throw new InputError(`nothing in this file has the id "${id}".`);
  }
}

function hrefOf({ attributes }: ReadTag): string | undefined {
  return attributes.href ?? attributes["xlink:href"];
}

function shifted({ attributes: { x = "0", y = "0" } }: ReadTag, context: DrawState): DrawState {
  const shift = `translate(${parseLength(x, context.view.width)} ${
    parseLength(y, context.view.height)
  })`;
  return { ...context, matrix: transformed(context.matrix, shift) };
}

function viewport(tag: ReadTag, outer: DrawState, use?: ReadTag): DrawState {
  const [width, height] = (["width", "height"] as const).map((side) =>
    parseLength(use?.attributes[side] ?? tag.attributes[side] ?? "100%", outer.view[side])
  );
  const context = ["visible", "auto"].includes(outer.style.overflow)
    ? outer
    : clippedTo(roundedBox([0, 0], width, height, [0, 0]), outer.matrix, outer);
  const box = viewBoxOf(tag) ?? [0, 0, width, height];
  const fit = viewTransform(box, { width, height }, tag.attributes.preserveAspectRatio);
  return {
    ...context,
    matrix: transformed(outer.matrix, fit),
    view: { width: box[2], height: box[3] },
  };
}

function clippedTo(d: string, matrix: Matrix, context: DrawState): DrawState {
  const lines = flatten(svgpath(d).unarc().matrix(matrix).toString(), TOLERANCE);
  const isSimple = lines.length === 1 && lines[0].points.length <= LIMITS.svgClipCorners;
  const window = isSimple ? asWindow(lines[0].points) : undefined;
  if (window === undefined) throw unsupportedClip();
  return { ...context, windows: [...context.windows, window] };
}

function unsupportedClip(): InputError {
  return refusal("a <clipPath> that is not one convex shape", "Intersect the shapes with it");
}

function tooDetailed(most: number, things: string): InputError {
  return refusal(`more than ${formatNumber(most)} ${things}`, "Simplify the drawing");
}
