import { encode } from "fast-png";
import { strFromU8 } from "fflate";
import type { Path } from "../art/path.ts";
import { roundTo } from "../core/math.ts";
import { escapeMarkup } from "../core/words.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";
import { alongArc } from "./labels.ts";
import type { Arc, Image, Label, Scene, Shape, Stamps } from "./scene.ts";

export interface SvgOptions {
  /** What a screen reader says, and a browser shows in its tab. */
  title?: string;
  /** The size in pixels at which the picture opens; without it, `naturalSize`. */
  size?: Size;
  /** Writes a label's markup in place of `<text>`: as outlines, say, so that no font is needed. */
  writeLabel?: (label: Label, define: Define) => string;
}

/** Adds markup to the picture's `<defs>`. */
export type Define = (markup: string) => void;

const FONT_FAMILY = "Georgia,'Noto Serif',serif";
/** Text is set at this size and scaled down, since renderers snap small letters to whole units. */
const FONT_SIZE = 40;

/** Browsers need this word to keep pixels sharp, and resvg blurs them if it sees it. */
const PIXELATED =
  "<style>@supports(image-rendering:pixelated){image{image-rendering:pixelated}}</style>";

/** Whole pixels per unit where that is possible, for a longer side of about 1,600. */
function naturalSize({ bounds }: Scene): Size {
  const fit = 1600 / Math.max(bounds.width, bounds.height);
  const pixelsPerUnit = Math.max(1, Math.floor(fit));
  return {
    width: Math.round(bounds.width * pixelsPerUnit),
    height: Math.round(bounds.height * pixelsPerUnit),
  };
}

/** Writes a scene as named layers of plain paths: no masks, clips, filters or symbols. */
export function toSvg(scene: Scene, options: SvgOptions = {}): string {
  const { bounds, background } = scene;
  const root = attributes({
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
    ...options.size ?? naturalSize(scene),
    viewBox: numbers([bounds.x, bounds.y, bounds.width, bounds.height]),
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  const layers: string[] = [];
  let definitions = "";
  const define: Define = (markup) => void (definitions += markup);
  if (background) {
    layers.push(group("paper", [`<rect${attributes({ ...sides(bounds), fill: background })}/>`]));
  }
  for (const { name, shapes } of scene.layers) {
    const elements = shapes.map((shape, at) => element(shape, `${name}-${at}`, define, options));
    if (elements.length > 0) layers.push(group(name, elements));
  }
  const lines = [
    `<svg${root}>`,
    options.title && `<title>${escapeMarkup(options.title)}</title>`,
    // These come first, since resvg searches from the top of the file for each `<use>`.
    definitions && `<defs>${definitions}</defs>`,
    ...layers,
    "</svg>\n",
  ];
  return lines.filter(Boolean).join("\n");
}

function group(name: string, elements: string[]): string {
  const names = attributes({ id: name, "inkscape:label": name, "inkscape:groupmode": "layer" });
  return `<g${names}>\n${elements.join("\n")}\n</g>`;
}

function element(shape: Shape, id: string, define: Define, { writeLabel }: SvgOptions): string {
  switch (shape.type) {
    case "path":
      return pathElement(shape);
    case "image":
      return imageElement(shape);
    case "stamps":
      return stampElements(shape, id, define);
    case "label":
      return writeLabel?.(shape, define) ?? textElement(shape, id, define);
  }
}

function pathElement(path: Path): string {
  const isSharp = path.sharp && path.stroke !== undefined;
  const paint = attributes({
    fill: path.fill ?? "none",
    "fill-rule": path.fillRule,
    stroke: path.stroke,
    "stroke-width": path.strokeWidth,
    "stroke-linecap": isSharp ? "square" : undefined,
    "stroke-linejoin": isSharp ? "miter" : undefined,
    "stroke-dasharray": path.dash && numbers(path.dash),
    // `opacity` itself would make a renderer paint the path on a canvas of its own.
    "fill-opacity": path.fill && path.opacity,
    "stroke-opacity": path.stroke && path.opacity,
    "shape-rendering": path.crisp ? "crispEdges" : undefined,
    d: path.d,
  });
  return `<path${paint}/>`;
}

function imageElement({ box, bitmap: { width, height, rgba } }: Image): string {
  const png = encode({ width, height, data: rgba });
  const base64 = btoa(strFromU8(png, true));
  const image = attributes({
    ...sides(box),
    preserveAspectRatio: "none",
    "image-rendering": "optimizeSpeed",
    "xlink:href": `data:image/png;base64,${base64}`,
  });
  return `${PIXELATED}<image${image}/>`;
}

function stampElements({ art, at }: Stamps, id: string, define: Define): string {
  define(`<g${attributes({ id })}>${art.map(pathElement).join("")}</g>`);
  let markup = "";
  const use = `<use${attributes({ "xlink:href": `#${id}` })}`;
  for (let index = 0; index < at.length; index += 2) {
    markup += `${use} x="${decimal(at[index])}" y="${decimal(at[index + 1])}"/>`;
  }
  return markup;
}

function textElement(
  { text, x, y, size, anchor, face, fill, halo, arc }: Label,
  id: string,
  define: Define,
): string {
  const scale = size / FONT_SIZE;
  const setting = attributes({
    transform: `translate(${numbers([x, y])}) scale(${roundTo(scale, 1e7)})`,
    "font-family": FONT_FAMILY,
    "font-size": FONT_SIZE,
    "font-style": face === "italic" ? face : undefined,
    "font-weight": face === "bold" ? face : undefined,
    "text-anchor": anchor,
    fill,
    stroke: halo?.color,
    "stroke-width": halo && halo.width / scale,
    "paint-order": halo && "stroke",
    "letter-spacing": arc && arc.spacing * FONT_SIZE,
    style: arc?.capitals ? "text-transform:uppercase" : undefined,
  });
  if (!arc) return `<text${setting}>${escapeMarkup(text)}</text>`;
  define(`<path${attributes({ id, d: baselineOf(arc, text, scale) })}/>`);
  const onPath = attributes({ "xlink:href": `#${id}`, startOffset: "50%" });
  return `<text${setting}><textPath${onPath}>${escapeMarkup(text)}</textPath></text>`;
}

/** An arc through the origin, in the text's own units, with length to spare for a wide font. */
function baselineOf({ heading, bend, spacing }: Arc, text: string, scale: number): string {
  const half = (0.6 + spacing / 2) * FONT_SIZE * text.length, arc = { heading, bend: bend * scale };
  const [from, to] = [-half, half].map((end) => numbers(alongArc({ x: 0, y: 0 }, arc, end).at));
  if (bend === 0) return `M${from}L${to}`;
  const radius = 1 / Math.abs(arc.bend), turn = `A${numbers([radius, radius, 0, 0, +(bend > 0)])}`;
  return `M${from}${turn} 0 0${turn} ${to}`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  let markup = "";
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    markup += ` ${name}="${typeof value === "number" ? decimal(value) : escapeMarkup(value)}"`;
  }
  return markup;
}

function sides({ x, y, width, height }: Box): Record<string, number> {
  return { x, y, width, height };
}

function numbers(values: readonly number[]): string {
  return values.map(decimal).join(" ");
}

function decimal(value: number): number {
  return roundTo(value, 10_000);
}
