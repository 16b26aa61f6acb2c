import type { CellMap } from "../cell-map.ts";
import type { Ground } from "../../art/ground.ts";
import { overlayLayers } from "../../draw/overlay.ts";
import type { Scene } from "../../draw/scene.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { berthAtSea, rhumbLines } from "./furniture/compass.ts";
import { furnish } from "./furniture/mod.ts";
import { drawGround } from "./ground/mod.ts";
import { markLayer } from "./marks/mod.ts";
import { Sheet } from "./sheet.ts";
import { Labeller } from "./travel/labeller.ts";
import { placeLayer } from "./travel/places.ts";
import { reachLayer } from "./travel/reach.ts";
import { routeLayers, waysOf } from "./travel/routes.ts";

/** Draws a terrain, a tiled map or a map from a file, with its routes and places. */
export function drawCellMap(map: CellMap, view: View = {}): Scene {
  const theme = themeOf(view, map.usualTheme);
  const sheet = new Sheet(map, theme);
  const { layers: ground, depths } = drawGround(sheet);
  const ways = waysOf(sheet, view);
  // Whatever must stay legible claims its room first, and the marks then grow around it.
  const labeller = new Labeller(sheet);
  const mayPutToSea = depths && theme.compass && !view.overlay;
  const berth = mayPutToSea ? berthAtSea(sheet, depths, labeller) : undefined;
  if (berth) labeller.reserve(berth);
  const places = placeLayer(sheet, labeller);
  const reach = reachLayer(sheet, labeller);
  const rhumbs = depths && berth ? rhumbLines(sheet, depths, berth) : [];
  const furniture = furnish(sheet, ways, view, berth);
  const layers = [
    ...ground,
    { name: "rhumbs", shapes: rhumbs, furniture: true },
    markLayer(sheet, ground, labeller.boxes),
    reach,
    ...routeLayers(sheet, ways, view),
    ...overlayLayers(sheet.frame, view, theme, labeller.boxes),
    places,
    { name: "labels", shapes: labeller.labels },
    ...furniture.layers,
  ];
  const hasPaper = sheet.isDrawn || furniture.bounds !== sheet.frame;
  return {
    bounds: furniture.bounds,
    frame: sheet.frame,
    background: hasPaper ? theme.paper : undefined,
    layers: layers.filter(({ shapes }) => shapes.length > 0),
  };
}

/** The ground as its own tiles, or else as exact coloured squares, and nothing more. */
export function drawPlain(ground: Ground): Scene {
  const usualTheme = ground.art ? "tiles" : "pixel";
  return drawCellMap({ ...ground, routes: [], roads: [], places: [], reach: [], usualTheme });
}
