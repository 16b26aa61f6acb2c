import type { Ground } from "../../core/cell-map.ts";
import type { TileArt } from "../../core/tile-art.ts";
import type { Layer } from "../scene.ts";
import { cellWithin, paintMosaic } from "./mosaic.ts";
import { seamStrips } from "./seams.ts";
import { stampTiles } from "./stamps.ts";

/** Past this many cells, stamps make a file that is slow to open, so drawings become pixels. */
const MOST_STAMPS = 128 * 128;
const MOST_PIXELS = 4096 * 4096;

/** The ground drawn with its own tiles, with cell [0, 0] at the origin. It must have art. */
export function tileLayers(ground: Ground): Layer[] {
  const art = ground.art!, { width, height } = ground;
  if (width * height <= MOST_STAMPS && isAllDrawn(art)) {
    const { base, stamps } = stampTiles(ground, art);
    return [
      { name: "tiles", shapes: [...base, ...stamps] },
      { name: "joins", shapes: seamStrips(ground, art, base[0]?.fill) },
    ];
  }
  const bitmap = paintMosaic(ground, art, cellWithin(ground, art.cell, MOST_PIXELS));
  return [{
    name: "tiles",
    shapes: [{ type: "image", box: { x: 0, y: 0, width, height }, bitmap }],
  }];
}

function isAllDrawn({ sheets, layers }: TileArt): boolean {
  return layers.length === 1 &&
    sheets.every(({ pictures }) => pictures.every((picture) => "paths" in picture));
}
