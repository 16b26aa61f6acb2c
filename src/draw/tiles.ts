// A ground drawn with its own tiles, as vector stamps or as a mosaic of pixels.
import svgpath from "svgpath";
import { type Bitmap, blankBitmap, overlayBitmap } from "../art/bitmap.ts";
import { CELL_OUTLINE, compact } from "../art/clip.ts";
import type { Ground, Terrain } from "../art/ground.ts";
import { type Path, PathBuilder } from "../art/path.ts";
import { Painter, type Sprite } from "../art/rasterize.ts";
import {
  type Drawing,
  isShown,
  pictureOf,
  type Tile,
  type TileArt,
  type TileLayer,
} from "../art/tile-art.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { clamp } from "../core/math.ts";
import type { Size } from "../grid/grid.ts";
import { orientPoint, UPRIGHT } from "../grid/orientation.ts";
import type { Label, Layer, Scene, Shape, Stamps } from "./scene.ts";
import { seamStrips } from "./seams.ts";

/** Past this many paths, counting every use, SVG renderers crawl or refuse, so drawings become pixels. */
const MOST_PATHS = 400_000;
/** Pixel art gets more room, since it is wanted at its own size for as long as that can be. */
const MOST_PIXELS = 4096 * 4096, MOST_DRAWN_PIXELS = 4096 * 2048;

/** The ground drawn with its own tiles, with cell [0, 0] at the origin. It must have art. */
export function tileLayers(ground: Ground): Layer[] {
  const art = ground.art!, { width, height } = ground;
  const isDrawn = isAllDrawn(art);
  if (isDrawn && pathCount(ground, art) <= MOST_PATHS) return stampLayers(ground, art);
  const cell = isDrawn ? drawnCell(ground, art) : cellWithin(ground, art.cell, MOST_PIXELS);
  const bitmap = paintMosaic(ground, art, cell);
  const box = { x: 0, y: 0, width, height };
  return [{ name: "tiles", shapes: [{ type: "image", box, bitmap }] }];
}

/** A drawing is as sharp at any size, so it takes all the room there is. */
function drawnCell({ cells }: Ground, { cell }: TileArt): Size {
  const side = clamp(Math.floor(Math.sqrt(MOST_DRAWN_PIXELS / cells.length)), 1, cell.width);
  return { width: side, height: side };
}

function isAllDrawn({ sheets, layers }: TileArt): boolean {
  return layers.length === 1 &&
    sheets.every(({ pictures }) => pictures.every((picture) => "paths" in picture));
}

/** Each cell also has up to two strips over its joins. */
function pathCount({ legend, cells }: Ground, art: TileArt): number {
  const countByItem = legend.map(({ tiles: [tile] = [] }) =>
    tile ? (pictureOf(art, tile) as Drawing).paths.length : 0
  );
  return cells.reduce((sum, item) => sum + countByItem[item] + 2, 0);
}

/**
 * Vector tiles as stamps: each is written once, and used in every cell that shows it. First comes the
 * background that most tiles share, as one rectangle; then the tiles; then their joins.
 */
function stampLayers(ground: Ground, art: TileArt): Layer[] {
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

function pathsOf(tile: Tile | null | undefined, art: TileArt): Path[] {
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

/** `cell`, halved until the whole map has no more than `mostPixels`, or a cell is one pixel. */
export function cellWithin(map: Size, cell: Size, mostPixels: number): Size {
  let { width, height } = cell;
  while (width * height > Math.max(1, mostPixels / (map.width * map.height))) {
    [width, height] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  }
  return { width, height };
}

/** Tiles as one picture of pixels, laid as Tiled lays them. One picture can show no seams. */
export function paintMosaic(ground: Ground, art: TileArt, cell: Size): Bitmap {
  const { width, height, cells, legend } = ground;
  const mosaic = blankBitmap({ width: width * cell.width, height: height * cell.height });
  const painter = new Painter(art, cell);
  checkOverlap(ground, painter);
  const isLeftward = art.order?.startsWith("left"), isUpward = art.order?.endsWith("up");
  art.layers.forEach((layer, index) => {
    if (!isShown(layer)) return;
    const spriteByItem: Sprite[] = [];
    for (let row = 0; row < height; row++) {
      const y = isUpward ? height - 1 - row : row;
      for (let column = 0; column < width; column++) {
        const x = isLeftward ? width - 1 - column : column;
        const item = cells[y * width + x], tile = legend[item].tiles?.[index];
        if (!tile) continue;
        const { bitmap, left, top } = spriteByItem[item] ??= tinted(
          painter.spriteOf(tile, layer),
          layer,
        );
        overlayBitmap(mosaic, bitmap, x * cell.width + left, y * cell.height + top);
      }
    }
  });
  return mosaic;
}

function checkOverlap({ legend, cells }: Ground, painter: Painter): void {
  const pixelsByItem = legend.map(({ tiles = [] }) =>
    tiles.reduce((sum, tile) => {
      const picture = tile && pictureOf(painter.art, tile);
      if (!picture) return sum;
      const { width, height } = "paths" in picture ? painter.cell : painter.scaled(picture);
      return sum + width * height;
    }, 0)
  );
  if (cells.reduce((sum, item) => sum + pixelsByItem[item], 0) <= LIMITS.pixelsLaid) return;
  throw new InputError(
    "the tiles of this map overlap too many times to draw. Use tiles nearer to the size of its " +
      "cells, fewer layers, or `theme: pixel`.",
  );
}

function tinted(sprite: Sprite, { tint = "#ffffffff", opacity = 1 }: TileLayer): Sprite {
  const [alpha, ...rgb] = tint.slice(1).match(/../g)!.map((digits) => parseInt(digits, 16) / 255);
  const factors = [...rgb, alpha * opacity];
  if (factors.every((factor) => factor === 1)) return sprite;
  const rgba = sprite.bitmap.rgba.map((value, at) => Math.round(value * factors[at % 4]));
  return { ...sprite, bitmap: { ...sprite.bitmap, rgba } };
}

const PAPER = "#f6f3ea";
const NAME_STYLE = { type: "label", anchor: "middle", face: "regular", fill: "#33302b" } as const;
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
    const baseline = y + 1 + 1.2 * LABEL_SIZE;
    labels.push({ ...NAME_STYLE, text: name, x: x + 0.5, y: baseline, size });
  });
  const height = GAP + Math.ceil(legend.length / columns) * ROW;
  const bounds = { x: 0, y: 0, width: GAP + columns * (1 + GAP), height };
  const layers = [{ name: "tiles", shapes: tiles }, { name: "names", shapes: labels }];
  return { bounds, frame: bounds, background: PAPER, layers };
}
