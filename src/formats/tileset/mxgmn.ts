// The XML tilesets of Maxim Gumin's WaveFunctionCollapse. A tile's letter says which turns and
// reflections leave it the same, and each listed pair of neighbours holds in all eight orientations.
import { packPixels, type Picture, sheetOf } from "../../art/tile-art.ts";
import { blame, InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import type { Pair } from "../../engines/wfc/mod.ts";
import {
  ANTICLOCKWISE,
  followedBy,
  MIRRORED,
  orientationsFrom,
  orientPoint,
  TRANSPOSED,
  UPRIGHT,
  UPSIDE_DOWN,
} from "../../grid/orientation.ts";
import { BitmapReader, openPicture } from "../bitmap.ts";
import type { InputFile } from "../file.ts";
import { choice, cost, flag, text } from "../values.ts";
import { readAttributes, type ReadTag, tagsAt } from "../xml.ts";
import {
  assemble,
  checkTileCount,
  findSubset,
  type OrientedTile,
  stemOf,
  type Tileset,
  weight,
} from "./tileset.ts";

const TURNS = orientationsFrom([ANTICLOCKWISE]);
/** What the number in "corner 1" means. */
const ORIENTATION_BY_NUMBER = [...TURNS, ...TURNS.map((turn) => followedBy(turn, MIRRORED))];

/** The moves that leave a tile of each letter's shape as it was. */
const SYMMETRIES = {
  X: [ANTICLOCKWISE, MIRRORED],
  I: [MIRRORED, UPSIDE_DOWN],
  "\\": [TRANSPOSED, MIRRORED | UPSIDE_DOWN],
  T: [MIRRORED],
  L: [followedBy(ANTICLOCKWISE, MIRRORED)],
  F: [],
};

interface BaseTile {
  tag: ReadTag;
  name: string;
  weight: number;
  cost: number | null;
  /** The moves that leave it as it was. */
  sameMoves: number[];
  /** Its distinct orientations are this many legend items, from `first` on. */
  count: number;
  first: number;
}

export function readMxgmnTileset(set: ReadTag, file: InputFile, subset?: string): Tileset {
  const tagByName = tagsByName(set);
  const chosen = subset === undefined ? undefined : namesInSubset(set, subset, tagByName);
  const bases = new Map<string, BaseTile>();
  let total = 0;
  for (const [name, tag] of tagByName) {
    if (chosen && !chosen.has(name)) continue;
    bases.set(name, readBase(tag, name, total));
    total += bases.get(name)!.count;
  }
  checkTileCount(total);
  const { unique } = readAttributes(set, { unique: flag().default(false) });
  return {
    ...orientedTiles([...bases.values()], unique, file),
    ...readPairs(set, bases, tagByName),
  };
}

function nameAttribute(tag: ReadTag): string {
  return readAttributes(tag, { name: text() }).name;
}

function tagsByName(set: ReadTag): Map<string, ReadTag> {
  const tags = new Map<string, ReadTag>();
  for (const tag of tagsAt(set, "tiles", "tile")) {
    const name = nameAttribute(tag);
    if (tags.has(name)) throw new InputError(`two tiles are named "${name}".`, tag.origin);
    tags.set(name, tag);
  }
  return tags;
}

function checkKnown(name: string, known: Map<string, ReadTag>, { origin }: ReadTag): string {
  if (known.has(name)) return name;
  throw new InputError(`there is no tile "${name}". ${suggest(name, [...known.keys()])}`, origin);
}

function namesInSubset(set: ReadTag, name: string, known: Map<string, ReadTag>): Set<string> {
  const subsets = new Map(tagsAt(set, "subsets", "subset").map((tag) => [nameAttribute(tag), tag]));
  const tags = tagsAt(findSubset(subsets, name), "tile");
  return new Set(tags.map((tag) => checkKnown(nameAttribute(tag), known, tag)));
}

function readBase(tag: ReadTag, name: string, first: number): BaseTile {
  const { symmetry, ...rest } = readAttributes(tag, {
    symmetry: choice(Object.keys(SYMMETRIES) as (keyof typeof SYMMETRIES)[]).default("X"),
    weight: weight().default(1),
    cost: cost().default(1),
  });
  const sameMoves = orientationsFrom(SYMMETRIES[symmetry]);
  return { tag, name, ...rest, sameMoves, count: 8 / sameMoves.length, first };
}

/** The legend item that shows `base` in an orientation. */
function itemOf({ sameMoves, first }: BaseTile, orientation: number): number {
  const alike = sameMoves.map((move) => followedBy(move, orientation));
  return first + ORIENTATION_BY_NUMBER.findIndex((numbered) => alike.includes(numbered));
}

function orientedTiles(
  bases: BaseTile[],
  unique: boolean,
  file: InputFile,
): ReturnType<typeof assemble> {
  const stem = stemOf(file.path);
  // Older sets are a data.xml among their pictures; newer ones lie beside a folder of their name.
  const folder = stem === "data" ? "" : `${stem}/`;
  const bitmaps = new BitmapReader();
  const pictures: Picture[] = [];
  const tiles = bases.flatMap(({ tag, name: family, count, weight, cost }) =>
    ORIENTATION_BY_NUMBER.slice(0, count).map((turned, number): OrientedTile => {
      const name = `${family} ${number}`;
      if (unique || number === 0) {
        blame(tag.origin, () => {
          const path = `${folder}${unique ? name : family}.png`;
          pictures.push(packPixels(bitmaps.read(openPicture(file, path, `tile "${family}"`))));
        });
      }
      const orientation = unique ? UPRIGHT : turned;
      return { name, family, cost, weight, picture: pictures.length - 1, orientation };
    })
  );
  return assemble(sheetOf(stem, pictures), tiles);
}

function readPairs(
  set: ReadTag,
  bases: Map<string, BaseTile>,
  known: Map<string, ReadTag>,
): Pick<Tileset, "right" | "down"> {
  const right = new Map<string, Pair>(), down = new Map<string, Pair>();
  for (const tag of tagsAt(set, "neighbors", "neighbor")) {
    const written = readAttributes(tag, { left: text(), right: text() });
    const sides = [written.left, written.right].map((side) => {
      const [, name, number = 0] = /^(.*?)(?: ([0-7]))?$/.exec(side.trim().replace(/\s+/g, " "))!;
      return {
        base: bases.get(checkKnown(name, known, tag)),
        laid: ORIENTATION_BY_NUMBER[+number],
      };
    });
    if (sides.some(({ base }) => base === undefined)) continue;
    for (const move of ORIENTATION_BY_NUMBER) {
      const [from, to] = sides.map(({ base, laid }) => itemOf(base!, followedBy(laid, move)));
      const [x, y] = orientPoint([1, 0], move, 0);
      const pair: Pair = x + y > 0 ? [from, to] : [to, from];
      (y === 0 ? right : down).set(pair.join(), pair);
    }
  }
  return { right: [...right.values()], down: [...down.values()] };
}
