// The options by which an author steers Wave Function Collapse, for terrain and tiles alike.
import * as z from "zod";
import { blame, InputError } from "../../core/errors.ts";
import type { Grid, Point } from "../../grid/grid.ts";
import * as wfc from "../../engines/wfc/mod.ts";
import type { OpenFile } from "../../formats/file.ts";
import { choice, flag, mustBe, point, text } from "../../formats/values.ts";
import { sourceOption } from "../ground/mod.ts";
import { readSilhouette, resample, silhouetteRows } from "../ground/silhouette.ts";
import type { OptionEdit } from "../../core/map.ts";
import type { Extent } from "./fields.ts";
import { type Landform, LANDFORMS } from "./landforms.ts";
import { following } from "./levels.ts";
import { type Canvas, pinsOption, preparePins } from "./pins.ts";
import { reliefOf } from "./relief.ts";
import { prepareShares, sharesOption } from "./shares.ts";
import { checkOnMap, itemsWhere, wishFor } from "./wish.ts";

const SHAPE_NAMES = [...LANDFORMS, "none"] as const;
/** A silhouette only leans on the weights, so this much detail is plenty. */
const SILHOUETTE_SIDE = 160;

export const steeringShape = {
  shape: sourceOption().meta({ examples: SHAPE_NAMES }).optional().describe(
    "The map's form from afar: `island`, `archipelago`, `coast`, `inland`, `caverns`, `none`, or a " +
      "silhouette of the land as a picture or rows of symbols.",
  ),
  border: text().optional().describe("The terrain of the outermost cells, or `none`."),
  pins: pinsOption,
  shares: sharesOption,
  connect: z.union(
    [z.array(point()).min(1), choice(["all", "none"]), flag()],
    mustBe("all, none, or a list of cells such as [[0, 5], [63, 5]]"),
  ).optional().describe("Cells that must be open and joined; `all` joins all open ground."),
};

type SteeringOptions = z.output<z.ZodObject<typeof steeringShape>>;

export interface Steering {
  landform?: Landform;
  border?: wfc.Wish;
  pins: wfc.Pin[];
  shares: wfc.Share[];
  connection?: wfc.Connection;
}

export function prepareSteering(
  { shape = "none", border = "none", pins, shares, connect = "none" }: SteeringOptions,
  canvas: Canvas,
  open: OpenFile,
): Steering {
  const landform = blame({ option: ["shape"] }, () => readLandform(shape, open));
  const hasBorder = border.toLowerCase() !== "none";
  const mustConnect = connect !== "none" && connect !== false;
  return {
    ...landform && { landform },
    ...hasBorder && { border: wishFor(border, canvas.legend, ["border"]) },
    pins: preparePins(pins, canvas, open),
    shares: prepareShares(shares, canvas.legend),
    ...mustConnect && { connection: connectionOf(connect, canvas) },
  };
}

/** The solver's constraints for one seed. */
export function constraintsOf(
  { landform, border, pins, shares, connection }: Steering,
  canvas: Canvas & Extent,
  seed: string,
  sample?: Grid,
): wfc.Constraint[] {
  return [
    ...landform ? following(reliefOf(landform, canvas, seed), canvas.legend, sample) : [],
    ...border ? [wfc.border(border)] : [],
    ...pins.length > 0 ? [wfc.pins(pins)] : [],
    ...shares.map(wfc.share),
    ...connection ? [wfc.connect(connection)] : [],
  ];
}

/** Writes a silhouette into the entry as rows, so that the entry can be copied without its file. */
export function shareSteering({ landform }: Steering): OptionEdit[] {
  if (typeof landform !== "object") return [];
  return [{ option: ["shape"], value: silhouetteRows(landform) }];
}

function readLandform(written: string, open: OpenFile): Landform | undefined {
  const name = choice(SHAPE_NAMES).safeParse(written).data;
  if (name !== undefined) return name === "none" ? undefined : name;
  const silhouette = readSilhouette(written, SHAPE_NAMES, open);
  return resample(silhouette, { ...silhouette, x: 0, y: 0 }, SILHOUETTE_SIDE);
}

function connectionOf(cells: Point[] | "all" | true, canvas: Canvas): wfc.Connection {
  const option = ["connect"];
  const items = itemsWhere(canvas.legend, ({ cost }) => cost !== null);
  if (items.length === 0) {
    throw new InputError("every terrain is blocked, so nothing can be joined.", { option });
  }
  if (!Array.isArray(cells)) return { items, option };
  const points = cells.map((at, index) => checkOnMap(at, canvas, [...option, index]));
  return { items, option, points };
}
