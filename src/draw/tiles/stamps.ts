// Vector tiles as stamps: each is written once, and used in every cell that shows it.
import svgpath from "svgpath";
import { type Path, PathBuilder } from "../../art/path.ts";
import type { Ground } from "../../art/ground.ts";
import { orientPoint, UPRIGHT } from "../../grid/orientation.ts";
import { type Drawing, pictureOf, type Tile, type TileArt } from "../../art/tile-art.ts";
import { CELL_OUTLINE, compact } from "../../art/vector/fit.ts";
import type { Layer, Stamps } from "../scene.ts";
import { seamStrips } from "./seams.ts";

/** The background that most tiles share, as one rectangle; then the tiles; then their joins. */
export function stampLayers(ground: Ground, art: TileArt): Layer[] {
  const { width, height, cells, legend } = ground;
  const stampsByItem: Stamps[] = [];
  cells.forEach((item, cell) => {
    stampsByItem[item] ??= { type: "stamps", art: pathsOf(legend[item].tiles?.[0], art), at: [] };
    stampsByItem[item].at.push(cell % width, Math.floor(cell / width));
  });
  const used = Object.values(stampsByItem), fill = commonBackground(used);
  const d = new PathBuilder().box({ x: 0, y: 0, width, height }).toString();
  const base: Path[] = fill === undefined ? [] : [{ type: "path", d, fill }];
  const stamps = used.map((tile): Stamps => {
    const own = backgroundOf(tile), [background, ...rest] = tile.art;
    if (own === undefined) return tile;
    // Unsmoothed, two backgrounds of different colours let nothing show between them.
    return { ...tile, art: own === fill ? rest : [{ ...background, crisp: true }, ...rest] };
  }).filter(({ art }) => art.length > 0);
  return [
    { name: "tiles", shapes: [...base, ...stamps] },
    { name: "joins", shapes: seamStrips(ground, stampsByItem.map(({ art }) => art), fill) },
  ];
}

export function pathsOf(tile: Tile | null | undefined, art: TileArt): Path[] {
  if (!tile) return [];
  const { paths } = pictureOf(art, tile) as Drawing;
  if (tile.orientation === UPRIGHT) return paths;
  const [[x, y], across, down] = [[0, 0], [1, 0], [0, 1]]
    .map(([x, y]) => orientPoint([x, y], tile.orientation, 1));
  const matrix = [across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y];
  return paths.map((path) =>
    path.d === CELL_OUTLINE ? path : { ...path, d: compact(svgpath(path.d).matrix(matrix)) }
  );
}

function backgroundOf({ art: [first] }: Stamps): string | undefined {
  const isFlat = first?.d === CELL_OUTLINE && first.opacity === undefined && !first.stroke;
  return isFlat ? first.fill : undefined;
}

/** There is none if any tile lacks a background, since the rectangle would show through it. */
function commonBackground(tiles: Stamps[]): string | undefined {
  const useByFill = new Map<string | undefined, number>();
  for (const tile of tiles) {
    const fill = backgroundOf(tile);
    useByFill.set(fill, (useByFill.get(fill) ?? 0) + tile.at.length);
  }
  return useByFill.has(undefined) ? undefined : [...useByFill].sort((a, b) => b[1] - a[1])[0][0];
}
