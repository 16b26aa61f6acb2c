import type { CellMap, Ground } from "../../core/cell-map.ts";
import { PathBuilder } from "../path.ts";
import type { Layer, Scene } from "../scene.ts";
import { themeOf, type View } from "../view.ts";

/** Draws a terrain, a tiled map or a map from a file, with its routes and places. */
export function drawCellMap(map: CellMap, view: View = {}): Scene {
  const { ink } = themeOf(view, map.usualTheme);
  const scene = drawSquares(map);
  const routes: Layer = {
    name: "routes",
    shapes: map.routes.map(({ steps }) => ({
      type: "path",
      d: new PathBuilder().polyline(steps.map(([x, y]) => [x + 0.5, y + 0.5])).toString(),
      stroke: ink,
      strokeWidth: 0.3,
    })),
  };
  return { ...scene, layers: [...scene.layers, routes] };
}

/** The ground as exact coloured squares, and nothing else. */
export function drawSquares({ width, height, cells, legend }: Ground): Scene {
  const frame = { x: 0, y: 0, width, height };
  const paths = legend.map(() => new PathBuilder());
  cells.forEach((item, cell) =>
    paths[item].box({ x: cell % width, y: Math.floor(cell / width), width: 1, height: 1 })
  );
  const shapes = legend.map(({ color, opacity }, item) => (
    { type: "path" as const, d: paths[item].toString(), fill: color, opacity, crisp: true }
  ));
  return { bounds: frame, frame, layers: [{ name: "ground", shapes }] };
}
