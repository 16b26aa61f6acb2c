// The files that can be made of a map: their options, their names and the limits on their size.
import * as z from "zod";
import { blame, InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber, listOf } from "../core/words.ts";
import { countHexes } from "../draw/overlay.ts";
import type { View } from "../draw/view.ts";
import { millimetresIn, paper, readLength } from "../formats/paper.ts";
import { planSheets } from "../formats/sheets.ts";
import {
  choice,
  flag,
  fromText,
  integer,
  list,
  mustBe,
  number,
  options,
  text,
} from "../formats/values.ts";
import type { Size } from "../grid/grid.ts";
import type { Recipe } from "../kinds/mod.ts";

export const FORMATS = [
  "svg",
  "png",
  "pdf",
  "json",
  "tmx",
  "tmj",
  "csv",
  "txt",
  "dd2vtt",
  "uvtt",
] as const;

export type Format = typeof FORMATS[number];

/** What shapes a printed page, in a download and in a book. */
export const printShape = {
  paper: paper().optional()
    .describe(
      "PDF: a4 (the default), letter, a3, a5, … or a trim size such as 6x9in or 150x200mm.",
    ),
  margin: number(0, 200).optional().describe("PDF: the page's margin, in millimetres."),
  lineWidth: number(0.05, 20).optional()
    .describe("PDF: the width of walls and coasts, in millimetres."),
};

/** In pixels. A large map for a tabletop has smaller cells than usual, but none smaller than this. */
export const LEAST_TABLETOP_CELL = 20;

/** A number of pixels, or a length on paper such as "1in". */
function cellSize(): z.ZodType<number | string> {
  const message = mustBe(
    "a whole number of pixels from 1 to 4,096, or for a PDF 1 to 1,000 mm, such as 25mm or 1in",
  );
  const isInRange = (size: number | string): boolean => {
    if (typeof size === "number") return Number.isInteger(size) && size >= 1 && size <= 4096;
    return readLength(size) === size && millimetresIn(size) >= 1 && millimetresIn(size) <= 1000;
  };
  const schema = z.union([z.number(), z.string()], message).refine(isInRange, message);
  return fromText((text) => readLength(text) ?? (Number(text) || text), schema)
    .meta({ anyOf: [{ type: "integer", minimum: 1, maximum: 4096 }, { type: "string" }] });
}

const pixelShape = {
  cell: cellSize().optional().describe(
    "The size of one cell. PNG and Universal VTT: in pixels, with no margin or legend. " +
      "PDF: a length such as `1in` or `25mm`, to print at that scale over several sheets.",
  ),
  width: integer(16, LIMITS.side).optional().describe("PNG: the picture's width, in pixels."),
  dpi: integer(1, 9600).optional().describe("PNG: the print resolution to record in the file."),
  surround: flag().optional()
    .describe("PNG: keep the margin, legend and scale. On, unless `cell` is set."),
};

const exportShape = {
  format: choice(FORMATS).describe("The file's format."),
  ...printShape,
  tables: flag().optional()
    .describe(
      "PDF: add pages with the travel times, the routes and the cost of each terrain. " +
        "False also leaves out the key of a hex overlay.",
    ),
  plot: flag().optional().describe(
    "SVG: only lines, in millimetres, for a pen plotter or a laser. It takes `paper`, " +
      "`margin` and `lineWidth`.",
  ),
  ...pixelShape,
  grid: flag().optional().describe("Pictures: add a square grid, or remove the entry's own."),
  solution: flag().optional()
    .describe("Pictures of a maze: show the answer. A PDF has it on a second page, unless false."),
};

/** How to write one map as one file. */
export type ExportOptions = z.output<z.ZodObject<typeof exportShape>>;

const SETTINGS_BY_FORMAT: Partial<Record<Format, string[]>> = {
  svg: ["grid", "solution", "plot"],
  png: ["grid", "solution", ...Object.keys(pixelShape)],
  pdf: ["grid", "solution", "tables", "cell", ...Object.keys(printShape)],
  dd2vtt: ["grid", "solution", "cell"],
  uvtt: ["grid", "solution", "cell"],
};

/** A setting that would do nothing is a mistake, so it is refused. */
function checkSettings(settings: ExportOptions, context: z.RefinementCtx): void {
  for (const [key, value] of Object.entries(settings)) {
    const formats = FORMATS.filter((format) => SETTINGS_BY_FORMAT[format]?.includes(key));
    if (value === undefined || formats.length === 0 || formats.includes(settings.format)) continue;
    if (settings.plot && key in printShape) continue;
    const takers = `${listOf(formats, "and")} files${key in printShape ? " and plots" : ""}`;
    const message = `is for ${takers}, and this is ${settings.format}.`;
    context.addIssue({ code: "custom", path: [key], message });
  }
  const { cell, format } = settings;
  if (cell !== undefined && (typeof cell === "string") !== (format === "pdf")) {
    const message = format === "pdf"
      ? `needs a unit in a PDF, such as 1in or 25mm. A bare ${cell} is pixels, for a PNG.`
      : `is a number of pixels in a ${format} file, such as 70. A length is for a PDF.`;
    context.addIssue({ code: "custom", path: ["cell"], message });
  }
  if (cell !== undefined && settings.width !== undefined) {
    const message = "and cell both set the size. Give only one of them.";
    context.addIssue({ code: "custom", path: ["width"], message });
  }
}

export const exportOptions = options(exportShape).superRefine(checkSettings);

const download = options({
  ...exportShape,
  secrets: flag().optional()
    .describe(
      "The game master's copy, with the secret places and doors. Anyone who sees the page " +
        "can get it.",
    ),
  name: text().pipe(
    z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u, mustBe("letters, digits, - and _")),
  )
    .optional().describe("The file's name, without its extension."),
}).superRefine(checkSettings);

export type Download = z.output<typeof download>;

/** The name under which a download is published: "map.pdf", "map-70px-grid-secrets.png". */
export function fileNameOf(wanted: Download): string {
  const { format, paper, cell, width, dpi, surround, grid, solution, tables, secrets } = wanted;
  const words = [
    "map",
    paper?.name,
    typeof cell === "number" ? `${cell}px` : cell?.replace(".", "_"),
    width && `${width}w`,
    dpi && `${dpi}dpi`,
    surround !== undefined && (surround ? "whole" : "bare"),
    grid !== undefined && (grid ? "grid" : "gridless"),
    solution !== undefined && (solution ? "solved" : "unsolved"),
    tables && "tables",
    wanted.plot && "plot",
    secrets && "secrets",
  ];
  return `${wanted.name ?? words.filter(Boolean).join("-")}.${format}`;
}

/** The files beside every page, or beside some; a download may not replace one. */
const USUAL_FILE = /^(map\.(svg|png|json)|(card|thumbnail)\.png|(solution|sample|tiles)\.svg)$/;

/** Whether this asks for what every page has anyway. */
export function isUsual({ format, ...settings }: Download): boolean {
  return USUAL_FILE.test(`map.${format}`) && Object.keys(settings).length === 0;
}

function checkNames(downloads: Download[], context: z.RefinementCtx): void {
  // Some file systems ignore letter case.
  const names = downloads.map((wanted) => fileNameOf(wanted).toLowerCase());
  names.forEach((name, index) => {
    if (isUsual(downloads[index])) return;
    if (names.indexOf(name) === index && !USUAL_FILE.test(name)) return;
    const message = `would be ${name}, which is already published. Remove it, or give it a name.`;
    context.addIssue({ code: "custom", path: [index], message });
  });
}

const formatAlone = (input: unknown): unknown =>
  typeof input === "string" ? { format: input } : input;

/** The options under `map:` that ask for files beside the usual ones; every kind takes them. */
export const downloadsShape = {
  downloads: list(z.preprocess(formatAlone, download)).superRefine(checkNames).default([]).describe(
    "More files to publish with the map: each a format, or a `format` with its settings.",
  ),
};

export type Downloads = z.output<z.ZodObject<typeof downloadsShape>>;

/** Whether the map has to be generated a second time, with its secret places. */
export function wantsSecrets({ downloads }: Downloads): boolean {
  return downloads.some(({ secrets }) => secrets);
}

/** Whether a new title changes any of the downloads. */
export function printsTitle({ downloads }: Downloads): boolean {
  return downloads.some(({ format }) => format === "pdf");
}

/** The pixels that `box` takes, which must be within the limit. */
export function sizeAt(box: Size, scale: number): Size {
  const width = Math.max(1, Math.round(box.width * scale));
  const height = Math.max(1, Math.round(box.height * scale));
  if (width * height <= LIMITS.pixels) return { width, height };
  throw new InputError(
    `a picture of ${formatNumber(width)} × ${formatNumber(height)} pixels is over the limit of ` +
      `${formatNumber(LIMITS.pixels)}. Ask for fewer pixels, or for a PDF or an SVG.`,
  );
}

/** Refuses too many hexes, or too large a download, before any time is spent on the map. */
export function checkSizes(recipe: Recipe, { overlay }: View, { downloads }: Downloads): void {
  const frame = frameOf(recipe);
  if (frame && overlay?.grid === "hex" && overlay.size) countHexes(frame, overlay.size);
  downloads.forEach((wanted, index) =>
    blame({ option: ["downloads", index] }, () => checkExportSize(recipe, wanted))
  );
}

/** Refuses a file that is sure to be too large. Only the drawing can tell what its margin adds. */
export function checkExportSize(recipe: Recipe, options: ExportOptions): void {
  const { format, cell, width, surround = cell === undefined } = options, frame = frameOf(recipe);
  const least = frame ?? leastFrameOf(recipe);
  if (typeof cell === "string") planSheets(least, millimetresIn(cell), options);
  else if (cell) sizeAt(least, cell);
  else if (format === "dd2vtt" || format === "uvtt") sizeAt(least, LEAST_TABLETOP_CELL);
  if (!frame || !width) return;
  // A margin makes a tall map's picture wider, but never wider than it is tall.
  const height = surround ? Math.min(frame.width, frame.height) : frame.height;
  sizeAt({ width: frame.width, height }, width / frame.width);
}

/** A size that the map is sure to reach. An outline of the author's own may be as thin as a line. */
function leastFrameOf(recipe: Recipe): Size {
  if (recipe.kind !== "maze" && recipe.kind !== "spaghetti") return { width: 1, height: 1 };
  const side = Math.min(recipe.width, recipe.height) / 2;
  return { width: side, height: typeof recipe.outline === "string" ? side : 1 };
}

/** The size at which the map will be drawn; undefined for a maze whose outline or grid decides. */
function frameOf(recipe: Recipe): Size | undefined {
  switch (recipe.kind) {
    case "terrain":
    case "tiles":
      return recipe;
    case "file":
      return "ground" in recipe ? recipe.ground : undefined;
    case "maze":
      return recipe.outline === "rectangle" && recipe.grid === "square" ? recipe : undefined;
    case "spaghetti":
      return recipe.outline === "rectangle" ? recipe : undefined;
  }
}
