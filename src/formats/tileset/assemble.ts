// The last step for every tileset whose tiles are single pictures that each fill a cell.
import type { Terrain } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import type { Size } from "../../grid/grid.ts";
import { TRANSPOSED } from "../../grid/orientation.ts";
import type { Sheet, TileArt } from "../../art/tile-art.ts";
import { tileColorer } from "../../art/rasterize.ts";
import type { Tileset } from "./tileset.ts";

/** A common size for virtual tabletops and game engines. */
const DRAWN_CELL = { width: 64, height: 64 };

export interface OrientedTile extends Omit<Terrain, "color" | "tiles"> {
  color?: string;
  /** An index into the sheet's pictures. */
  picture: number;
  orientation: number;
  weight: number;
}

export function assemble(
  sheet: Sheet,
  tiles: readonly OrientedTile[],
): Omit<Tileset, "right" | "down"> {
  const art: TileArt = { cell: cellOf(sheet, tiles), sheets: [sheet], layers: [{ name: "Tiles" }] };
  const swatchOf = tileColorer(art);
  const legend = tiles.map(({ picture, orientation, weight: _, name, color, ...rest }): Terrain => {
    const stack = [{ sheet: 0, picture, orientation }];
    return { name, ...color === undefined ? swatchOf(stack) : { color }, ...rest, tiles: stack };
  });
  return { legend, art, weights: tiles.map(({ weight }) => weight) };
}

function cellOf({ pictures }: Sheet, tiles: readonly OrientedTile[]): Size {
  const sized = tiles.flatMap(({ name, picture, orientation }) => {
    const found = pictures[picture];
    return "paths" in found ? [] : { name, orientation, width: found.width, height: found.height };
  });
  if (sized.length === 0) return DRAWN_CELL;
  const [{ width, height, name: first }] = sized;
  for (const tile of sized) {
    const has = `tile "${tile.name}" is ${tile.width}×${tile.height} pixels`;
    if (tile.width !== width || tile.height !== height) {
      throw new InputError(`${has}, and "${first}" is ${width}×${height}. Make them one size.`);
    }
    if (width !== height && (tile.orientation & TRANSPOSED || sized.length < tiles.length)) {
      throw new InputError(`${has}, but must be square to be turned or to lie beside SVG tiles.`);
    }
  }
  return { width, height };
}
