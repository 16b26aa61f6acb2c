// A Tiled map as a ground. Each distinct stack of tiles, one from every layer, is one terrain.
import type { Ground, Terrain } from "../../core/cell-map.ts";
import { InputError } from "../../core/errors.ts";
import type { Tile, TileArt } from "../../core/tile-art.ts";
import { formatNumber } from "../../core/words.ts";
import { swatchMaker } from "../../core/tile-painter.ts";
import { extensionOf, type InputFile, textOf } from "../file.ts";
import { checkSize } from "../symbols.ts";
import { extrasOf, mapSchema, MOST_TILES, TiledDocument } from "./document.ts";
import {
  type Area,
  type Chunk,
  findLayers,
  forEachTile,
  paintedArea,
  readChunks,
} from "./layers.ts";
import { type FoundTile, Tilesets } from "./tilesets.ts";

const MOST_LAYERS = 256;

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
  if (!map.infinite) checkSize(map);
  const layers = findLayers(document, map.layers);
  if (layers.length === 0) {
    throw new InputError("this map has no tile layer. Object and image layers are not read.");
  }
  if (layers.length > MOST_LAYERS) {
    throw new InputError(
      `this map has ${layers.length} tile layers, and the limit is ${MOST_LAYERS}.`,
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
    ...extrasOf(document.root, "class backgroundcolor properties"),
  };
  return { width: area.width, height: area.height, cells, legend: legendOf(found, art), art };
}

/** Numbers the distinct stacks in reading order, however the layers were chunked. */
function findStacks(chunksByLayer: Chunk[][], area: Area): { cells: number[]; stacks: number[][] } {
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

function checkStackCount(count: number): void {
  if (count <= MOST_TILES) return;
  throw new InputError(
    `this map's layers combine tiles in more than ${formatNumber(MOST_TILES)} ways, which ` +
      "is the limit. Use fewer layers or tiles.",
  );
}

/** Of the tiles in a stack, the highest that has a name, a look or a cost gives it. */
function legendOf(stacks: (FoundTile | null)[][], art: TileArt): Terrain[] {
  const swatchOf = swatchMaker(art);
  const timesByName = new Map<string, number>();
  return stacks.map((stack) => {
    const present = stack.filter((found) => found !== null);
    const highest = <Key extends keyof FoundTile["note"]>(
      key: Key,
    ): FoundTile["note"][Key] | undefined =>
      present.findLast(({ note }) => note[key] !== undefined)?.note[key];
    const [family, look, cost = 1] = [highest("family"), highest("look"), highest("cost")];
    const name = present.map((found) => found.note.family ?? found.label).join(" + ") || "empty";
    const times = (timesByName.get(name) ?? 0) + 1;
    timesByName.set(name, times);
    const tiles = stack.map((found): Tile | null => found && found.tile);
    return {
      name: times === 1 ? name : `${name} (${times})`,
      ...swatchOf(tiles),
      cost,
      ...look && { look },
      ...family && { family },
      tiles,
    };
  });
}
