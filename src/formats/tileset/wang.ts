// One of a Tiled tileset's Wang sets (terrain sets) as a tileset of ours.
import type * as z from "zod";
import { InputError } from "../../core/errors.ts";
import { listOf } from "../../core/words.ts";
import type { Point } from "../../grid/grid.ts";
import {
  CLOCKWISE,
  MIRRORED,
  orientationsFrom,
  orientPoint,
  UPRIGHT,
  UPSIDE_DOWN,
} from "../../grid/orientation.ts";
import { BitmapReader } from "../bitmap.ts";
import {
  mapSchema,
  type TiledDocument,
  tilesetSchema,
  wangSetSchema,
  wangTileSchema,
} from "../tiled/document.ts";
import { followLink, labelOf, readTiledTileset, type TiledTileset } from "../tiled/tileset.ts";
import type { Json } from "../tiled/tmx.ts";
import {
  assemble,
  checkTileCount,
  type Edges,
  findSubset,
  type OrientedTile,
  pairsByEdges,
  type Tileset,
} from "./tileset.ts";

/** Where a tile's eight colours lie on a square of side 2: clockwise from the middle of the top. */
const SPOTS: Point[] = [[1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1], [0, 0]];
const SPOTS_BY_EDGE = [[7, 0, 1], [1, 2, 3], [5, 4, 3], [7, 6, 5]];
const MOVE_BY_FLAG = Object.entries({ rotate: CLOCKWISE, hflip: MIRRORED, vflip: UPSIDE_DOWN });

type WangSet = z.output<typeof wangSetSchema>;

interface WangTile extends Omit<OrientedTile, "name"> {
  colors: number[];
}

/** `name` picks a Wang set; without it, the first that has tiles. A map offers its tilesets'. */
export function readWangTileset(start: TiledDocument, name?: string): Tileset {
  const tilesets: [TiledDocument, Json][] = "tilesets" in start.root
    ? start.read(start.root, mapSchema).tilesets.map((part) => followLink(start, part))
    : [[start, start.root]];
  const sets = tilesets.flatMap(([document, tileset]) =>
    document.read(tileset, tilesetSchema).wangsets
      .map((part) => ({ document, tileset, ...document.read(part, wangSetSchema) }))
      .filter(({ wangtiles }) => wangtiles.length > 0)
  );
  if (sets.length === 0) {
    throw new InputError(
      "this file has no Wang set. Add a terrain set to the tileset in Tiled, or paint a map with " +
        "it and make that the `sample` of a terrain.",
    );
  }
  const set = name === undefined
    ? sets[0]
    : findSubset(new Map(sets.map((set) => [set.name, set])), name);
  const { document, tileset } = set;
  const { grid, transformations } = document.read(tileset, tilesetSchema);
  if (grid !== undefined && grid.orientation !== "orthogonal") {
    document.fail(
      tileset,
      `this tileset is ${grid.orientation}, and only orthogonal ones can be used.`,
    );
  }
  const read = readTiledTileset(document, tileset, new BitmapReader());
  const tiles = withTransformations(readWangTiles(document, set, read), transformations);
  checkTileCount(tiles.length);
  const named = tiles.map(({ colors: _, ...tile }) => ({
    ...tile,
    name: labelOf(read.sheet, tile),
  }));
  const edges = tiles.map(({ colors }) =>
    SPOTS_BY_EDGE.map((spots) => spots.map((spot) => colors[spot]).join()) as Edges
  );
  return { ...assemble(read.sheet, named), ...pairsByEdges(edges) };
}

/** A weight is the tile's probability times those of its colours, as in Tiled's own fill. */
function readWangTiles(document: TiledDocument, set: WangSet, read: TiledTileset): WangTile[] {
  const unusedParity = { corner: 0, edge: 1, mixed: -1 }[set.type];
  return set.wangtiles.flatMap((tilePart) => {
    const { tileid, wangid } = document.read(tilePart, wangTileSchema);
    const picture = read.pictureById.get(tileid) ??
      document.fail(
        tilePart,
        `the Wang set "${set.name}" uses tile ${tileid}, which is not there.`,
      );
    const colors = wangid.map((color, spot) => spot % 2 === unusedParity ? 0 : color);
    const used = colors.filter((color) => color > 0).sort((a, b) => a - b).map((color) =>
      set.colors[color - 1] ??
        document.fail(tilePart, `the Wang set "${set.name}" has no colour number ${color}.`)
    );
    const { probability, family: ownName, cost = 1, look } = read.noteOf(tileid);
    const weight = used.reduce((product, color) => product * color.probability, probability);
    if (weight === 0) return [];
    const family = ownName ?? listOf([...new Set(used.map(({ name }) => name))], "and");
    const described = { cost, ...family && { family }, ...look && { look } };
    return { ...described, picture, orientation: UPRIGHT, weight, colors };
  });
}

function withTransformations(tiles: WangTile[], allowed: Json): WangTile[] {
  const moves = MOVE_BY_FLAG.filter(([flag]) => allowed[flag]).map(([, move]) => move);
  const drawn = new Set(
    allowed.preferuntransformed ? tiles.map(({ colors }) => colors.join()) : [],
  );
  return tiles.flatMap((tile) =>
    orientationsFrom(moves).flatMap((orientation) => {
      const colors = tile.colors.slice();
      SPOTS.forEach((spot, from) => {
        const [x, y] = orientPoint(spot, orientation, 2);
        colors[SPOTS.findIndex((to) => to[0] === x && to[1] === y)] = tile.colors[from];
      });
      return orientation !== UPRIGHT && drawn.has(colors.join())
        ? []
        : { ...tile, colors, orientation };
    })
  );
}
