// Wayloom's own tileset format. docs/tiles.md describes it.
import * as z from "zod";
import { LOOKS } from "../../art/ground.ts";
import { packPixels, type Picture } from "../../art/tile-art.ts";
import { blame, InputError, type OptionPath } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { opposite } from "../../grid/directions.ts";
import { CLOCKWISE, MIRRORED, orientationsFrom } from "../../grid/orientation.ts";
import { BitmapReader, openPicture } from "../bitmap.ts";
import { extensionOf, type InputFile, textOf } from "../file.ts";
import { readSvgTile } from "../svg/read.ts";
import {
  check,
  choice,
  color,
  cost,
  flag,
  fromText,
  list,
  mapping,
  mustBe,
  options,
  text,
} from "../values.ts";
import { readYaml } from "../yaml/document.ts";
import { locating } from "../yaml/positions.ts";
import { type LabelledTile, labelledTileset, orientEdges, reversed } from "./labelled.ts";
import { type Edges, findSubset, stemOf, type Tileset, weight } from "./tileset.ts";

const SIDES = ["north", "east", "south", "west"];

const label = text().transform((written) =>
  written.toLowerCase().split("/").map((part) => part.trim()).join("/")
);
const edges = fromText(
  splitEdges,
  z.tuple([label, label, label, label], mustBe("one label, or four: [north, east, south, west]")),
);

/** Four labels are still four without their brackets. */
function splitEdges(typed: string): string[] {
  if (typed.includes(",")) return typed.split(",");
  const words = typed.trim().split(/(?<![/\s])\s+(?![/\s])/);
  return words.length === SIDES.length ? words : SIDES.map(() => typed);
}

const tilesetSchema = options({
  tiles: mapping(options({
    picture: text(),
    edges,
    rotate: flag().default(false),
    mirror: flag().default(false),
    weight: weight().default(1),
    cost: cost().default(1),
    look: choice(LOOKS).optional(),
    color: color().optional(),
  })),
  subsets: mapping(list(text())).prefault({}),
  walls: list(label).default([]),
  roads: list(label).default([]),
  rim: list(label).default([]),
});

type Written = z.output<typeof tilesetSchema>;
type WrittenTile = Omit<LabelledTile, "picture"> & { picture: string; moves: number[] };

export function readYamlTileset(file: InputFile, subset?: string): Tileset {
  const yaml = readYaml(textOf(file), file.path);
  const written = locating(yaml, () => check(tilesetSchema, yaml.value));
  const chosen = subset === undefined ? undefined : findSubset(written.subsets, subset);
  return locating(yaml, () => {
    const tiles = Array.from(written.tiles, ([name, { rotate, mirror, ...tile }]): WrittenTile => {
      return { name, ...tile, moves: [...rotate ? [CLOCKWISE] : [], ...mirror ? [MIRRORED] : []] };
    });
    checkNames(written, tiles);
    checkEveryEdgeFits(tiles, written.rim);
    const bitmaps = new BitmapReader();
    const drawn = tiles.filter(({ name }) => chosen?.includes(name) ?? true)
      .map((tile) => ({ ...tile, picture: readTilePicture(tile, file, bitmaps) }));
    return labelledTileset(stemOf(file.path), drawn, written);
  });
}

function readTilePicture(
  { name, picture }: WrittenTile,
  tileset: InputFile,
  bitmaps: BitmapReader,
): Picture {
  return blame({ option: ["tiles", name, "picture"] }, () => {
    const file = openPicture(tileset, picture, `tile "${name}"`);
    return extensionOf(picture) === "svg" ? readSvgTile(file) : packPixels(bitmaps.read(file));
  });
}

function checkNames(written: Written, tiles: WrittenTile[]): void {
  const checkAll = (names: string[], known: string[], what: string, option: OptionPath): void => {
    const at = names.findIndex((name) => !known.includes(name));
    if (at < 0) return;
    const problem = `there is no ${what} "${names[at]}". ${suggest(names[at], known)}`;
    throw new InputError(problem, { option: [...option, at] });
  };
  for (const [name, members] of written.subsets) {
    checkAll(members, [...written.tiles.keys()], "tile", ["subsets", name]);
  }
  const labels = [...new Set(tiles.flatMap(({ edges }) => [...edges, ...edges.map(reversed)]))];
  for (const key of ["walls", "roads", "rim"] as const) {
    checkAll(written[key], labels, "edge", [key]);
  }
}

/** An edge that nothing fits is nearly always a typo, and would quietly keep its tile off the map. */
function checkEveryEdgeFits(tiles: WrittenTile[], rim: string[]): void {
  const edgesOf = ({ edges, moves }: WrittenTile): Edges[] =>
    orientationsFrom(moves).map((orientation) => orientEdges(edges, orientation));
  const everyEdges = tiles.flatMap(edgesOf);
  const labelsBySide = SIDES.map((_, side) => new Set(everyEdges.map((edges) => edges[side])));
  for (const { name, edges } of tiles) {
    edges.forEach((edge, side) => {
      const facing = opposite(side), wanted = reversed(edge);
      if (labelsBySide[facing].has(wanted) || rim.includes(edge)) return;
      throw new InputError(
        `nothing fits the ${SIDES[side]} edge of "${name}": no tile has "${wanted}" on its ` +
          `${SIDES[facing]} edge. Check the spelling, or let a tile \`rotate\`.`,
        { option: ["tiles", name, "edges", side] },
      );
    });
  }
}
