// An SVG for a pen plotter or a laser: the size of the paper, in millimetres, and strokes alone.
import { PathBuilder } from "../../art/path.ts";
import { roundTo } from "../../core/math.ts";
import type { Layer, Shape } from "../../draw/scene.ts";
import { type ThemeChanges, THEMES } from "../../draw/theme.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { isPictureMaze } from "../../engines/spaghetti/curves.ts";
import type { ExportOptions } from "../../entry/downloads.ts";
import { A4, roomOn } from "../../formats/paper.ts";
import type { Point } from "../../grid/grid.ts";
import { beside } from "../../grid/polyline.ts";
import { draw, isPuzzle, type WayloomMap } from "../../kinds/mod.ts";
import { type WideWall, wideWalls } from "../../puzzles/wide-walls.ts";
import { turnedFor, USUAL_MARGIN } from "../pdf/layout.ts";
import { fitWithin } from "../size.ts";
import type { Typesetter } from "../text/typesetter.ts";
import { orderLines } from "./order.ts";
import { PLOT_TOLERANCE, Tracer } from "./trace.ts";

/** A fine pen's line, in millimetres. */
const USUAL_PEN = 0.3;
/** A maze's answer has a layer of its own, for a second pen. */
const COLOR_BY_PEN = { map: "#000000", solution: "#ff0000" };

/** `warn` hears of what a pen cannot draw. */
export function plotMap(
  map: WayloomMap,
  view: View,
  { paper = A4, margin = USUAL_MARGIN, lineWidth = USUAL_PEN }: ExportOptions,
  typesetter: Typesetter,
  warn: (warning: string) => void,
): string {
  const scene = draw(map, { ...view, theme: inInk(view) });
  const sheet = turnedFor(scene.bounds, paper), { width, height } = sheet;
  const box = fitWithin(scene.bounds, roomOn(sheet, margin)), unit = box.width / scene.bounds.width;
  const layers = scene.layers.map((layer) => ({ ...layer, shapes: shapesToPlot(layer, map) }));
  if (map.kind === "spaghetti" && isPictureMaze(map)) {
    layers.unshift({
      name: "shading",
      shapes: passesAlong(wideWalls(map.walls, false), lineWidth / unit),
    });
  }
  if (layers.some(({ shapes }) => shapes.some(({ type }) => type === "image"))) {
    warn("a pen cannot draw a PNG or a JPEG, so it is left out. Give the picture as an SVG.");
  }
  if (isPuzzle(map) && unit < 2 * lineWidth) {
    warn(
      `the passages are ${roundTo(unit, 100)} mm wide, so a pen of ${lineWidth} mm fills over ` +
        "half of each. Use larger paper or a smaller maze.",
    );
  }
  const groups = Object.entries(COLOR_BY_PEN).flatMap(([pen, color]) => {
    const shapes = layers.filter(({ name }) => (name === "solution") === (pen === "solution"))
      .flatMap(({ shapes }) => shapes);
    if (shapes.length === 0) return [];
    const lines = orderLines(
      new Tracer(scene, box, sheet, typesetter).trace(shapes),
      PLOT_TOLERANCE,
    );
    return `<g id="${pen}" inkscape:label="${pen}" inkscape:groupmode="layer" fill="none" ` +
      `stroke="${color}" stroke-width="${lineWidth}">\n${lines.map(pathElement).join("")}</g>\n`;
  });
  return '<svg xmlns="http://www.w3.org/2000/svg" ' +
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" ' +
    `width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}" ` +
    `stroke-linecap="round" stroke-linejoin="round">\n${groups.join("")}</svg>\n`;
}

/** The theme that draws in lines, with the entry's own choice of what is shown. */
function inInk(view: View): ThemeChanges {
  const { marks, ripples, labels, border, legend, compass, scaleBar } = themeOf(view, "ink");
  return { extends: "ink", marks, ripples, labels, border, legend, compass, scaleBar };
}

/** A maze has no floor, and its walls are their middle lines. So are rivers. */
function shapesToPlot({ name, shapes }: Layer, map: WayloomMap): Shape[] {
  if (isPuzzle(map) && name === "floor") return [];
  if (name !== (isPuzzle(map) ? "walls" : "rivers")) return shapes;
  return shapes.flatMap((shape) =>
    shape.type === "path" && shape.stroke === THEMES.ink.ink ? { ...shape, strokeWidth: 0 } : []
  );
}

/** Lines on both sides of each wall's middle, as many as it takes a `pen` to make it so wide. */
function passesAlong(walls: readonly WideWall[], pen: number): Shape[] {
  const path = new PathBuilder();
  for (const { points, widths } of walls) {
    const reaches = widths.map((width) => (width - pen) / 2);
    const passes = Math.ceil(reaches.reduce((most, reach) => Math.max(most, reach)) / pen);
    for (let pass = 1; pass <= passes; pass++) {
      const isWanted = (index: number): boolean => reaches[index] > (pass - 0.75) * pen;
      for (const side of [-1, 1]) {
        reaches.forEach((reach, index) => {
          if (!isWanted(index)) return;
          const point = beside(points, index, side * Math.min(reach, pass * pen));
          if (isWanted(index - 1)) path.lineTo(...point);
          else path.moveTo(...point);
        });
      }
    }
  }
  return path.painted({ stroke: THEMES.ink.ink, strokeWidth: 0 });
}

/** Absolute straight lines, which every plotter's and cutter's software reads. */
function pathElement(line: readonly Point[]): string {
  const points = line.map(([x, y]) => `${roundTo(x, 100)} ${roundTo(y, 100)}`)
    .filter((point, index, all) => index < 2 || point !== all[index - 1]);
  return `<path d="M${points.join("L")}"/>\n`;
}
