// Tilesets whose tiles fit by the labels on their edges: those in YAML, and the built-in ones.
import { type Bitmap, orientBitmap } from "../../art/bitmap.ts";
import { rasterize } from "../../art/rasterize.ts";
import { type Picture, sheetOf, unpackPixels } from "../../art/tile-art.ts";
import type { Pair } from "../../engines/wfc/mod.ts";
import { EAST, OUTWARD, SOUTH } from "../../grid/directions.ts";
import { orientationsFrom, orientPoint, UPRIGHT } from "../../grid/orientation.ts";
import {
  assemble,
  checkTileCount,
  type Edges,
  type OrientedTile,
  pairsByEdges,
  type Tileset,
} from "./tileset.ts";

/** Drawings are compared at this size, and smoothing may differ this much between two that match. */
const COMPARED_SIDE = 32, SMOOTHING_ERROR = 48;

export interface LabelledTile extends Omit<OrientedTile, "picture" | "orientation"> {
  picture: Picture;
  /** Each is read clockwise round the tile, so that "land/sea" fits "sea/land". */
  edges: Edges;
  /** The turns and flips that give its other orientations. */
  moves?: number[];
}

/** Edge labels with a meaning. */
export interface EdgeRules {
  /** No route crosses these. */
  walls?: readonly string[];
  /** Tiles with one of these never lie side by side unless it joins them. */
  roads?: readonly string[];
  /** The edge of the map meets only these. */
  rim?: readonly string[];
}

export function labelledTileset(name: string, tiles: LabelledTile[], rules: EdgeRules): Tileset {
  const oriented = tiles.flatMap(orient);
  checkTileCount(oriented.length);
  const edgesByItem = oriented.map(({ edges }) => edges);
  const described = oriented.map(({ edges, ...tile }) => {
    const walls = sidesWith(rules.walls, edges);
    return walls === 0 ? tile : { ...tile, walls };
  });
  const { right, down } = pairsByEdges(
    edgesByItem.map(([north, east, south, west]) => [north, east, reversed(south), reversed(west)]),
  );
  const roadsByItem = edgesByItem.map((edges) => sidesWith(rules.roads, edges));
  const keepsRoadsApart = (side: number) => ([from, to]: Pair): boolean =>
    roadsByItem[from] === 0 || roadsByItem[to] === 0 || (roadsByItem[from] >> side & 1) === 1;
  const rim = OUTWARD.map((_, side) =>
    [...edgesByItem.keys()].filter((item) => sidesWith(rules.rim, edgesByItem[item]) >> side & 1)
  ) as Edges<number[]>;
  return {
    ...assemble(sheetOf(name, tiles.map(({ picture }) => picture)), described),
    right: right.filter(keepsRoadsApart(EAST)),
    down: down.filter(keepsRoadsApart(SOUTH)),
    ...rules.rim?.length && { rim },
  };
}

/** An edge's label as the tile across that edge must write it. */
export function reversed(label: string): string {
  return label.split("/").reverse().join("/");
}

/** A bit for each side, from the north, that has one of the labels, read either way. */
function sidesWith(labels: readonly string[] = [], edges: Edges): number {
  const has = (edge: string): boolean => labels.includes(edge) || labels.includes(reversed(edge));
  return edges.reduce((bits, edge, side) => has(edge) ? bits | 1 << side : bits, 0);
}

export function orientEdges(edges: Edges, orientation: number): Edges {
  const sides = OUTWARD.map((outward) => {
    const [x, y] = orientPoint(outward, orientation, 0);
    return OUTWARD.findIndex((other) => other[0] === x && other[1] === y);
  });
  const staysClockwise = sides[1] === (sides[0] + 1) % 4;
  return OUTWARD.map((_, side) => {
    const edge = edges[sides.indexOf(side)];
    return staysClockwise ? edge : reversed(edge);
  }) as Edges;
}

/** A tile's orientations, less any that has the edges and the look of another. They share its weight. */
function orient(tile: LabelledTile, index: number): (OrientedTile & { edges: Edges })[] {
  const { picture, moves = [], ...rest } = tile;
  const upright = { ...rest, picture: index, orientation: UPRIGHT };
  if (moves.length === 0) return [upright];
  const isDrawn = "paths" in picture;
  let bitmap: Bitmap | undefined;
  const lookOf = (orientation: number): Bitmap => {
    bitmap ??= isDrawn ? rasterize(picture.paths, COMPARED_SIDE) : unpackPixels(picture);
    return orientBitmap(bitmap, orientation);
  };
  const all = orientationsFrom(moves)
    .map((orientation) => ({ orientation, edges: orientEdges(tile.edges, orientation) }));
  const distinct = all.filter((one, at) =>
    !all.slice(0, at).some(({ edges, orientation }) =>
      edges.every((edge, side) => edge === one.edges[side]) &&
      looksAlike(lookOf(orientation), lookOf(one.orientation), isDrawn ? SMOOTHING_ERROR : 0)
    )
  );
  return distinct.map(({ orientation, edges }, number) => ({
    ...upright,
    name: `${tile.name} ${number}`,
    family: tile.family ?? tile.name,
    weight: tile.weight / distinct.length,
    orientation,
    edges,
  }));
}

/** A colour counts only as far as it is opaque. */
function looksAlike(a: Bitmap, b: Bitmap, error: number): boolean {
  const shown = ({ rgba }: Bitmap, at: number): number =>
    at % 4 === 3 ? rgba[at] : rgba[at] * rgba[at | 3] / 255;
  return a.rgba.every((_, at) => Math.abs(shown(a, at) - shown(b, at)) <= error);
}
