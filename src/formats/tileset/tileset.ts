// What every kind of tileset is read into, and the steps that their readers share.
import type * as z from "zod";
import type { Terrain } from "../../art/ground.ts";
import { tileColorer } from "../../art/rasterize.ts";
import type { Sheet, TileArt } from "../../art/tile-art.ts";
import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { LIMITS } from "../../core/limits.ts";
import { suggest } from "../../core/suggest.ts";
import { formatNumber } from "../../core/words.ts";
import type { Pair, TileRules } from "../../engines/wfc/mod.ts";
import { EAST, opposite, SOUTH } from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import { TRANSPOSED } from "../../grid/orientation.ts";
import { number } from "../values.ts";

/** The legend has an item for each oriented tile. */
export interface Tileset extends TileRules {
  legend: Terrain[];
  art: TileArt;
  /** The legend indexes that may lie along each side of a map that does not wrap. */
  rim?: Edges<number[]>;
}

/** A tile's four edges, clockwise from the north. */
export type Edges<Edge = string> = [north: Edge, east: Edge, south: Edge, west: Edge];

/** The pairs whose facing edges are equal, each edge read from the left or from the top. */
export function pairsByEdges(tiles: readonly Edges[]): Pick<Tileset, "right" | "down"> {
  const pairsAcross = (side: number): Pair[] => {
    const byFacing = groupBy(tiles.keys(), (tile) => tiles[tile][opposite(side)]);
    const partners = tiles.map((edges) => byFacing.get(edges[side]) ?? []);
    const count = partners.reduce((sum, { length }) => sum + length, 0);
    if (count > LIMITS.tilePairs) {
      throw new InputError(
        `these tiles fit together in ${formatNumber(count)} ways, and the limit is ` +
          `${formatNumber(LIMITS.tilePairs)}. Use fewer tiles with the same edges.`,
      );
    }
    return partners.flatMap((others, tile) => others.map((other): Pair => [tile, other]));
  };
  return { right: pairsAcross(EAST), down: pairsAcross(SOUTH) };
}

/** A tile of weight 0 is laid only where it is pinned, or where nothing else fits. */
export function weight(): z.ZodType<number> {
  return number(0, 1e9).transform((value) => Math.max(value, 1e-9));
}

export function checkTileCount(count: number): void {
  if (count === 0) throw new InputError("this tileset has no tiles.");
  if (count <= LIMITS.patterns) return;
  throw new InputError(
    `this tileset has ${formatNumber(count)} oriented tiles, and the limit is ` +
      `${formatNumber(LIMITS.patterns)}.`,
  );
}

/** The subset that the entry names, in any letter case. */
export function findSubset<Subset>(subsets: ReadonlyMap<string, Subset>, name: string): Subset {
  const names = [...subsets.keys()];
  const found = subsets.has(name)
    ? name
    : names.find((other) => other.toLowerCase() === name.toLowerCase());
  if (found !== undefined) return subsets.get(found)!;
  throw new InputError(`this tileset has no subset "${name}". ${suggest(name, names)}`, {
    // The entry is at fault, not the tileset's file.
    file: undefined,
    option: ["subset"],
  });
}

/** "Knots" for "tilesets/Knots.xml". */
export function stemOf(path: string): string {
  return path.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
}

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
