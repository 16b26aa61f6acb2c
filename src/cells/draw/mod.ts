import type { Ground } from "../../art/ground.ts";
import { Labeller } from "../../draw/labels.ts";
import { overlayLayers } from "../../draw/overlay.ts";
import type { Layer, Scene } from "../../draw/scene.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { middleOf, type Point } from "../../grid/grid.ts";
import { spaceEvenly } from "../../grid/polyline.ts";
import { type CellMap, withEveryList } from "../cell-map.ts";
import type { Covered, Depth } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import type { Clearance } from "../world/clearance.ts";
import { clearanceOfLines } from "../world/label-layout.ts";
import { clutterOn, MapCanvas } from "./canvas.ts";
import { compassSpot, furnish, rhumbLines } from "./furniture.ts";
import { drawGround } from "./ground.ts";
import { markLayer } from "./scatter.ts";

const STONE = ["rock", "stone"];

/** Draws a terrain, a tiled map or a map from a file, with its features. */
export function drawCellMap(cellMap: CellMap, view: View = {}): Scene {
  const map = withEveryList(cellMap);
  const theme = themeOf(view, map.usualTheme);
  const canvas = new MapCanvas(map, theme);
  const { layers: ground, depths } = drawGround(canvas);
  const covered = FEATURES.map((feature) => feature.covers?.(map, canvas) ?? {});
  const lineCells = covered.flatMap(({ lines = [] }) => lines);
  // Whatever must stay legible claims its room first, and the marks then grow around it.
  const occupied = lineCells.concat(covered.flatMap(({ symbols = [] }) => symbols));
  const labeller = new Labeller(canvas.frame, clutterOn(canvas, occupied));
  const mayBeAtSea = depths && theme.compass && !view.overlay;
  const spot = mayBeAtSea ? compassSpot(canvas, depths, labeller) : undefined;
  if (spot) labeller.reserve(spot);
  const drawn = covered.flatMap(({ drawn = [] }) => drawn);
  let clearance: Clearance | undefined;
  const lines = (): Clearance => clearance ??= clearanceOfLines(canvas, drawn);
  const tools = { canvas, view, labeller, lines };
  const drawings = FEATURES.flatMap(({ draw }) => draw?.(map, tools) ?? []);
  const layersAt = (depth: Depth): Layer[] => drawings.flatMap(({ layers }) => layers[depth] ?? []);
  const rhumbs = depths && spot ? rhumbLines(canvas, depths, spot) : [];
  const legendLines = drawings.flatMap(({ legend = [] }) => legend);
  const furniture = furnish(canvas, legendLines, { ...view, scale: view.scale ?? map.scale }, spot);
  const overlay = overlayLayers(canvas.frame, view, theme, labeller.boxes);
  const layers = [
    ...ground,
    { name: "rhumbs", shapes: rhumbs, furniture: true },
    ...layersAt("ground"),
    markLayer(canvas, ground, labeller.boxes, covered.flatMap(pointsAlong)),
    ...layersAt("areas"),
    ...layersAt("lines"),
    ...overlay,
    ...layersAt("symbols"),
    { name: "labels", shapes: labeller.labels },
    ...furniture.layers,
  ];
  const hasPaper = canvas.isDrawn || furniture.bounds !== canvas.frame;
  return {
    bounds: furniture.bounds,
    frame: canvas.frame,
    background: hasPaper ? theme.paper : undefined,
    layers: (canvas.isInked ? withGridUnderStone(layers) : layers).filter(({ shapes }) =>
      shapes.length > 0
    ),
  };
}

/** Points close together along a feature's lines: its `courses`, or else the middles of its cells. */
function pointsAlong({ lines = [], courses }: Covered): Point[] {
  return courses?.flatMap((course) => spaceEvenly(course, 0.3)) ??
    lines.map(middleOf);
}

/** With no colour to tell them apart, rock that was ruled into squares would pass for floor. */
function withGridUnderStone(layers: Layer[]): Layer[] {
  const overlay = layers.find(({ name }) => name === "overlay");
  const stone = layers.findIndex(({ name, shapes }) => STONE.includes(name) && shapes.length > 0);
  if (overlay === undefined || stone < 0) return layers;
  const lines = overlay.shapes.filter(({ type }) => type === "path");
  const numbers = { ...overlay, shapes: overlay.shapes.filter(({ type }) => type !== "path") };
  return layers.with(layers.indexOf(overlay), numbers).toSpliced(stone, 0, {
    name: "grid",
    shapes: lines,
  });
}

/** The ground as its own tiles, or else as exact coloured squares, and nothing more. */
export function drawPlain(ground: Ground): Scene {
  const usualTheme = ground.art ? "tiles" : "pixel";
  return drawCellMap({ ...ground, ...withEveryList({}), usualTheme });
}
