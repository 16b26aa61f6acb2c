// The options by which an author steers Wave Function Collapse, for terrain and tiles alike.
import * as z from "zod";
import type { Terrain } from "../../art/ground.ts";
import { blame, InputError, type OptionPath } from "../../core/errors.ts";
import type { OptionEdit } from "../../core/map.ts";
import * as wfc from "../../engines/wfc/mod.ts";
import type { OpenFile } from "../../formats/file.ts";
import {
  choice,
  flag,
  fromText,
  list,
  mapping,
  mustBe,
  number,
  options,
  point,
  text,
} from "../../formats/values.ts";
import { contains, formatPoint, type Point, pointOf, type Size } from "../../grid/grid.ts";
import { readGround, sourceOption } from "../ground/read.ts";
import { readSilhouette, resample, silhouetteRows } from "../ground/silhouette.ts";
import { cellRange, chooseTerrain, itemsWhere } from "../terrains.ts";
import { type Landform, LANDFORMS } from "./relief.ts";
import { type PreparedReroll, prepareRerolls, rerollOption } from "./reroll.ts";
import type { BlankMap } from "./weight-bias.ts";

const SHAPE_NAMES = [...LANDFORMS, "none"] as const;
/** A silhouette only biases the weights, so this much detail is plenty. */
const SILHOUETTE_SIDE = 160;
/** In a drawing, these leave a cell to the generator, unless the legend has a use for them. */
const FREE_SYMBOLS = ["?", " "];
/** Forgives the rounding in a sum such as 0.1 + 0.2 + 0.7. */
const EPSILON = 1e-9;

const pinOption = options({
  at: point().default([0, 0]).describe("The cell, or the drawing's top left."),
  is: text().optional().describe("The terrain or tile that the cell must hold."),
  drawing: sourceOption().optional().describe(
    "Rows of symbols, or a file, to build round. A `?` or a transparent pixel is left free.",
  ),
}).refine(
  ({ is, drawing }) => (is === undefined) !== (drawing === undefined),
  'needs either "is", for one cell, or "drawing".',
);

const pinsOption = list(
  z.preprocess((pin) => typeof pin === "string" ? { drawing: pin } : pin, pinOption),
).default([]).describe("Cells that must hold a given terrain, or a partly drawn map to complete.");

const fraction = fromText(
  (typed) => /^[\d.]+\s*%$/.test(typed) ? parseFloat(typed) / 100 : typed,
  number(0, 1, mustBe("a share such as 30% or 0.3")),
).meta({ type: ["number", "string"] });

const sharesOption = mapping(
  options({
    least: fraction.default(0).describe(
      "The least of the map that the terrain covers, such as 0.25 or 25%.",
    ),
    most: fraction.default(1).describe("The most of the map that the terrain covers."),
  }).refine(({ least, most }) => least <= most, 'has a "least" above its "most".'),
).prefault({}).describe("Limits on how much of the map each terrain covers, by its name.");

export const steeringShape = {
  shape: sourceOption().meta({ examples: SHAPE_NAMES }).optional().describe(
    "Where the land lies: `island`, `archipelago`, `coast`, `inland`, `caverns`, `none`, " +
      "`rooms` for a dungeon, or a silhouette as a picture or rows of symbols.",
  ),
  border: text().optional().describe("The terrain of the outermost cells, or `none`."),
  pins: pinsOption,
  reroll: rerollOption,
  shares: sharesOption,
  connect: z.union(
    [z.array(point()).min(1), choice(["all", "none"]), flag()],
    mustBe("all, none, or a list of cells such as [[0, 5], [63, 5]]"),
  ).optional().describe("Cells that must be open and joined; `all` joins all open ground."),
  endless: flag().optional().describe(
    "Let the map go on for ever, so that a visitor can drag it past its edge.",
  ),
};

type SteeringOptions = z.output<z.ZodObject<typeof steeringShape>>;

export interface Steering {
  landform?: Landform;
  border?: wfc.TerrainChoice;
  pins: wfc.Pin[];
  shares: wfc.Share[];
  connection?: wfc.Connection;
  /** Whether all open ground is joined, besides the cells that `connection` lists. */
  joinsAll?: boolean;
  /** A cell that must be open, even if it lies in the border. */
  entrance?: wfc.Pin;
  rerolls?: PreparedReroll[];
  /** Whether the map is the part of an endless one that starts at [0, 0]. */
  endless?: true;
}

export function prepareSteering(
  { shape = "none", border = "none", pins, reroll, shares, connect = "none", endless }:
    SteeringOptions,
  area: BlankMap,
  { open, warn }: { open: OpenFile; warn?(warning: string): void },
): Steering {
  const landform = blame({ option: ["shape"] }, () => readLandform(shape, open));
  const hasBorder = border.toLowerCase() !== "none";
  const mustConnect = connect !== "none" && connect !== false;
  if (mustConnect && area.legend.every(({ cost, walls }) => cost !== null && !walls)) {
    warn?.(
      '"connect" does nothing, since no terrain is blocked. Give one "cost: blocked", ' +
        'or in Tiled the property "collides".',
    );
  }
  return {
    ...landform && { landform },
    ...hasBorder && { border: chooseTerrain(border, area.legend, ["border"]) },
    pins: preparePins(pins, area, open),
    shares: prepareShares(shares, area.legend),
    ...mustConnect && { connection: connectionOf(connect, area) },
    ...reroll.length > 0 && { rerolls: prepareRerolls(reroll, area) },
    ...endless && { endless },
  };
}

/** What must hold of the map. Its `landform` is only a bias, which a `Planner` gives. */
export function constraintsOf(steering: Steering, size: Size): wfc.Constraint[] {
  const { border, pins, shares, connection, joinsAll, entrance } = steering;
  const openings = [...connection?.points ?? [], ...entrance ? [entrance.at] : []];
  return [
    ...border ? [wfc.border(border, openingsFor(openings, size))] : [],
    ...entrance ? [wfc.connect({ ...entrance, points: [entrance.at] })] : [],
    ...pins.length > 0 ? [wfc.pins(pins)] : [],
    ...shares.map(wfc.share),
    ...connection ? [wfc.connect(connection)] : [],
    ...connection && joinsAll ? [wfc.connect({ ...connection, points: undefined })] : [],
  ];
}

/** A cell to connect opens the border. A corner also needs the cells that would shut it in. */
function openingsFor(points: readonly Point[], { width, height }: Size): Point[] {
  return points.flatMap(([x, y]): Point[] => {
    const isCorner = x % (width - 1) === 0 && y % (height - 1) === 0;
    return isCorner ? [[x, y], [x === 0 ? 1 : x - 1, y], [x, y === 0 ? 1 : y - 1]] : [[x, y]];
  });
}

/** Writes a silhouette into the entry as rows, so that the entry can be copied without its file. */
export function publicSteeringEdits({ landform }: Steering): OptionEdit[] {
  if (typeof landform !== "object") return [];
  return [{ option: ["shape"], value: silhouetteRows(landform) }];
}

function readLandform(written: string, open: OpenFile): Landform | undefined {
  const name = choice(SHAPE_NAMES).safeParse(written).data;
  if (name !== undefined) return name === "none" ? undefined : name;
  const silhouette = readSilhouette(written, SHAPE_NAMES, open);
  return resample(silhouette, { ...silhouette, x: 0, y: 0 }, SILHOUETTE_SIDE);
}

function connectionOf(cells: Point[] | "all" | true, area: BlankMap): wfc.Connection {
  const option = ["connect"];
  const items = itemsWhere(area.legend, ({ cost }) => cost !== null);
  if (items.length === 0) {
    throw new InputError("every terrain is blocked, so nothing can be joined.", { option });
  }
  if (!Array.isArray(cells)) return { items, option };
  const points = cells.map((at, index) => checkCell(at, area, [...option, index]));
  return { items, option, points };
}

function preparePins(
  written: z.output<typeof pinsOption>,
  area: BlankMap,
  open: OpenFile,
): wfc.Pin[] {
  return written.flatMap(({ at, is, drawing }, index) => {
    const option = ["pins", index];
    const pins = drawing === undefined
      ? [{ ...chooseTerrain(is!, area.legend, option), at }]
      : blame({ option }, () => pinsOfDrawing(drawing, at, area.legend, option, open));
    for (const pin of pins) checkCell(pin.at, area, option);
    return pins;
  });
}

function pinsOfDrawing(
  source: string,
  [left, top]: Point,
  legend: readonly Terrain[],
  option: OptionPath,
  open: OpenFile,
): wfc.Pin[] {
  const drawing = readGround(source, new Map(), open);
  const choices = drawing.legend.map((drawn) => choiceOfDrawn(drawn, legend, option));
  return drawing.cells.flatMap((item, cell) => {
    const [x, y] = pointOf(drawing, cell);
    const chosen = choices[item];
    return chosen ? [{ ...chosen, at: [left + x, top + y] as Point }] : [];
  });
}

function choiceOfDrawn(
  { symbol, color, opacity }: Terrain,
  legend: readonly Terrain[],
  option: OptionPath,
): wfc.TerrainChoice | undefined {
  if (symbol !== undefined) {
    const isFree = FREE_SYMBOLS.includes(symbol) && legend.every((it) => it.symbol !== symbol);
    return isFree ? undefined : chooseTerrain(symbol, legend, option);
  }
  if (opacity === 0) return undefined;
  const items = itemsWhere(legend, (terrain) => terrain.color === color);
  if (items.length > 0) return { items, name: legend[items[0]].name, option };
  throw new InputError(
    `no terrain has the colour ${color}. Draw in the legend's colours, ` +
      "and leave the free cells transparent.",
  );
}

function prepareShares(
  written: z.output<typeof sharesOption>,
  legend: readonly Terrain[],
): wfc.Share[] {
  const shares = [...written].map(([word, limits]) => (
    { ...chooseTerrain(word, legend, ["shares", word]), ...limits }
  ));
  const items = shares.flatMap((share) => share.items);
  const areDistinct = new Set(items).size === items.length;
  if (areDistinct && shares.reduce((sum, { least }) => sum + least, 0) > 1 + EPSILON) {
    throw new InputError("the least shares add up to more than 100%.", { option: ["shares"] });
  }
  return shares;
}

export function checkCell(at: Point, area: BlankMap, option: OptionPath): Point {
  if (contains(area, at)) return at;
  const problem = `${formatPoint(at)} is off the map, which runs ${cellRange(area)}.`;
  throw new InputError(problem, { option });
}
