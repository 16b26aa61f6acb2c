import type { CellMap } from "../cell-map.ts";
import type { Ground } from "../../art/ground.ts";
import { overlayLayers } from "../../draw/overlay.ts";
import type { Scene } from "../../draw/scene.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { compassSpot, furnish, rhumbLines } from "./furniture.ts";
import { drawGround } from "./ground.ts";
import { markLayer } from "./scatter.ts";
import { MapCanvas } from "./canvas.ts";
import { Labeller } from "./labeller.ts";
import { placeLayer } from "./travel/places.ts";
import { contourPaint, reachLayer } from "./travel/reach.ts";
import { routeLayers, waysOf } from "./travel/routes.ts";

/** Draws a terrain, a tiled map or a map from a file, with its routes and places. */
export function drawCellMap(map: CellMap, view: View = {}): Scene {
  const theme = themeOf(view, map.usualTheme);
  const canvas = new MapCanvas(map, theme);
  const { layers: ground, depths } = drawGround(canvas);
  const ways = waysOf(canvas, view);
  // Whatever must stay legible claims its room first, and the marks then grow around it.
  const labeller = new Labeller(canvas);
  const mayBeAtSea = depths && theme.compass && !view.overlay;
  const spot = mayBeAtSea ? compassSpot(canvas, depths, labeller) : undefined;
  if (spot) labeller.reserve(spot);
  const places = placeLayer(canvas, labeller);
  const reach = reachLayer(canvas, labeller);
  const rhumbs = depths && spot ? rhumbLines(canvas, depths, spot) : [];
  const contours = map.reach.map(({ name }) => ({ name, paint: contourPaint(canvas) }));
  const trodden = [...map.routes, ...map.roads].flatMap(({ steps }) => steps);
  const furniture = furnish(canvas, [...ways, ...contours], view, spot);
  const layers = [
    ...ground,
    { name: "rhumbs", shapes: rhumbs, furniture: true },
    markLayer(canvas, ground, labeller.boxes, trodden),
    reach,
    ...routeLayers(canvas, ways, view),
    ...overlayLayers(canvas.frame, view, theme, labeller.boxes),
    places,
    { name: "labels", shapes: labeller.labels },
    ...furniture.layers,
  ];
  const hasPaper = canvas.isDrawn || furniture.bounds !== canvas.frame;
  return {
    bounds: furniture.bounds,
    frame: canvas.frame,
    background: hasPaper ? theme.paper : undefined,
    layers: layers.filter(({ shapes }) => shapes.length > 0),
  };
}

/** The ground as its own tiles, or else as exact coloured squares, and nothing more. */
export function drawPlain(ground: Ground): Scene {
  const usualTheme = ground.art ? "tiles" : "pixel";
  return drawCellMap({ ...ground, routes: [], roads: [], places: [], reach: [], usualTheme });
}
