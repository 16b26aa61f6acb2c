// A Tiled map as a ground. Each distinct stack of tiles, one from every layer, is one terrain.
import type { Ground, Terrain } from "../../art/ground.ts";
import { tileColorer } from "../../art/rasterize.ts";
import { isShown, pictureOf, type Pixels, type Tile, type TileArt } from "../../art/tile-art.ts";
import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import type { Box } from "../../grid/box.ts";
import { extensionOf, type InputFile, textOf } from "../file.ts";
import { checkGridSize } from "../symbols.ts";
import { extrasOf, mapSchema, TiledDocument } from "./document.ts";
import { type Chunk, findLayers, forEachTile, paintedArea, readChunks } from "./layers.ts";
import { type FoundTile, type TileNote, Tilesets } from "./tileset.ts";

/** A tile, or none, on each layer. */
type Stack = (FoundTile | null)[];

export function isTiledMap(file: InputFile): boolean {
  const extension = extensionOf(file.path);
  if (extension === "xml") return /<map\b/.test(textOf(file));
  if (extension === "json") return /"tilewidth"\s*:/.test(textOf(file));
  // A tileset given by mistake is best explained by the reader of maps.
  return ["tmx", "tmj", "tsx", "tsj"].includes(extension);
}

export function readTiledGround(file: InputFile): Ground {
  const document = new TiledDocument(file);
  return document.at(document.root, () => groundOf(document));
}

function groundOf(document: TiledDocument): Ground {
  if (!("width" in document.root) && "tilewidth" in document.root) {
    throw new InputError(
      "this is a tileset, not a map. Name it as the `tileset` of `kind: tiles`.",
    );
  }
  const map = document.read(document.root, mapSchema);
  if (map.orientation !== "orthogonal") {
    throw new InputError(`this map is ${map.orientation}, and only orthogonal maps can be read.`);
  }
  if (!map.infinite) checkGridSize(map);
  const layers = findLayers(document, map.layers);
  if (layers.length === 0) {
    throw new InputError("this map has no tile layer. Object and image layers are not read.");
  }
  if (layers.length > LIMITS.tiledLayers) {
    throw new InputError(
      `this map has ${layers.length} tile layers, and the limit is ${LIMITS.tiledLayers}.`,
    );
  }
  const chunksByLayer = readChunks(document, layers, map.infinite);
  const area = map.infinite ? paintedArea(chunksByLayer.flat()) : { ...map, x: 0, y: 0 };
  if (area.width * area.height === 0) throw new InputError("this map has no cells.");
  const { cells, stacks } = findStacks(chunksByLayer, area);

  const tilesets = new Tilesets(document, map.tilesets, stacks.flat());
  const found = stacks.map((stack) =>
    stack.map((number, at) => number === 0 ? null : tilesets.find(number, layers[at]))
  );
  const art: TileArt = {
    cell: { width: map.tilewidth, height: map.tileheight },
    sheets: tilesets.sheets,
    layers: layers.map(({ layer }) => layer),
    ...map.renderorder && { order: map.renderorder },
    ...extrasOf(document.root, "class backgroundcolor parallaxoriginx parallaxoriginy properties"),
  };
  checkRenderSizes(found, art);
  return { width: area.width, height: area.height, cells, legend: legendOf(found, art), art };
}

/** Numbers the distinct stacks in reading order, however the layers were chunked. */
function findStacks(chunksByLayer: Chunk[][], area: Box): { cells: number[]; stacks: number[][] } {
  // A stack is a tile on top of a shorter stack, and stack 0 is empty.
  const tops = [{ below: 0, layer: 0, number: 0 }];
  const stackByCell = new Int32Array(area.width * area.height);
  chunksByLayer.forEach((chunks, layer) => {
    const stackByKey = new Map<number, number>();
    forEachTile(chunks, (x, y, number) => {
      [x, y] = [x - area.x, y - area.y];
      if (x < 0 || y < 0 || x >= area.width || y >= area.height) return;
      const below = stackByCell[y * area.width + x], key = below * 0x100000000 + number;
      if (!stackByKey.has(key)) stackByKey.set(key, tops.push({ below, layer, number }) - 1);
      stackByCell[y * area.width + x] = stackByKey.get(key)!;
      checkStackCount(tops.length);
    });
  });
  const used = [...new Set(stackByCell)];
  const itemByStack = new Map(used.map((stack, item) => [stack, item]));
  const stacks = used.map((stack) => {
    const numbers = chunksByLayer.map(() => 0);
    for (; stack > 0; stack = tops[stack].below) numbers[tops[stack].layer] ||= tops[stack].number;
    return numbers;
  });
  return { cells: Array.from(stackByCell, (stack) => itemByStack.get(stack)!), stacks };
}

/** Tiled can scale a tileset's tiles to the grid, which changes nothing where they fit it already. */
function checkRenderSizes(stacks: Stack[], art: TileArt): void {
  const shown = stacks.flatMap((stack) => stack.filter((_, at) => isShown(art.layers[at])));
  for (const { tile } of shown.filter((found) => found !== null)) {
    const { name, extras } = art.sheets[tile.sheet];
    const { width, height } = pictureOf(art, tile) as Pixels;
    const fits = width === art.cell.width && height === art.cell.height;
    if (fits || extras?.tilerendersize !== "grid") continue;
    throw new InputError(
      `tileset "${name}" scales its ${width}×${height} tiles to the map's grid, which cannot be ` +
        "drawn. In Tiled, set its Tile Render Size to Tile Size, or resize its picture.",
    );
  }
}

function checkStackCount(count: number): void {
  if (count <= LIMITS.tiledTiles) return;
  throw new InputError(
    `this map's layers combine tiles in more than ${formatNumber(LIMITS.tiledTiles)} ways, which ` +
      "is the limit. Use fewer layers or tiles.",
  );
}

/** Of the tiles in a stack, the highest that has a family, a look or a cost gives it. */
function legendOf(stacks: Stack[], art: TileArt): Terrain[] {
  const swatchOf = tileColorer(art), names = namesOf(stacks, art);
  return stacks.map((stack, item) => {
    const highest = <Key extends keyof TileNote>(key: Key): TileNote[Key] | undefined =>
      stack.findLast((found) => found?.note[key] !== undefined)?.note[key];
    const [family, look, cost = 1] = [highest("family"), highest("look"), highest("cost")];
    const tiles = stack.map((found): Tile | null => found && found.tile);
    const noted = { cost, ...look && { look }, ...family && { family } };
    return { name: names[item], ...swatchOf(tiles), ...noted, tiles };
  });
}

/** A stack is named after the tiles that show. Where names repeat, all but the lowest get a number. */
function namesOf(stacks: Stack[], { layers }: TileArt): string[] {
  const names = stacks.map((stack) =>
    stack.flatMap((found, at) =>
      found && isShown(layers[at]) ? found.note.family ?? found.label : []
    )
      .join(" + ") || "empty"
  );
  const heightOf = (item: number): number => stacks[item].filter(Boolean).length;
  for (const alike of groupBy(names.keys(), (item) => names[item]).values()) {
    alike.sort((a, b) => heightOf(a) - heightOf(b)).slice(1)
      .forEach((item, at) => names[item] += ` (${at + 2})`);
  }
  return names;
}
