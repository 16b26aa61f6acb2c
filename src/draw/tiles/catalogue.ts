import type { Terrain } from "../../art/ground.ts";
import { pictureOf, type TileArt } from "../../art/tile-art.ts";
import { Painter } from "../../art/tile-painter.ts";
import type { Label, Scene, Shape } from "../scene.ts";
import { pathsOf } from "./stamps.ts";

const PAPER = "#f6f3ea", INK = "#33302b";
/** In tiles. */
const GAP = 0.4, LABEL_SIZE = 0.2, ROW = 1.5, LETTER_WIDTH = 0.64;

/** Every oriented tile, with its name beneath it. */
export function drawCatalogue(legend: readonly Terrain[], art: TileArt): Scene {
  const columns = Math.min(legend.length, Math.max(8, Math.ceil(Math.sqrt(1.5 * legend.length))));
  const painter = new Painter(art);
  const tiles: Shape[] = [], labels: Label[] = [];
  legend.forEach(({ name, tiles: stack }, item) => {
    const tile = stack![0]!;
    const x = GAP + item % columns * (1 + GAP), y = GAP + Math.floor(item / columns) * ROW;
    tiles.push(
      "paths" in pictureOf(art, tile)
        ? { type: "stamps", art: pathsOf(tile, art), at: [x, y] }
        : { type: "image", box: { x, y, width: 1, height: 1 }, bitmap: painter.bitmapOf(tile) },
    );
    const size = Math.min(LABEL_SIZE, (1 + GAP) / (LETTER_WIDTH * name.length));
    const place = { x: x + 0.5, y: y + 1 + 1.2 * LABEL_SIZE, size };
    labels.push({
      type: "label",
      text: name,
      ...place,
      anchor: "middle",
      face: "regular",
      fill: INK,
    });
  });
  const height = GAP + Math.ceil(legend.length / columns) * ROW;
  const bounds = { x: 0, y: 0, width: GAP + columns * (1 + GAP), height };
  const layers = [{ name: "tiles", shapes: tiles }, { name: "names", shapes: labels }];
  return { bounds, frame: bounds, background: PAPER, layers };
}
