import type { CellMap } from "../cells/cell-map.ts";
import { InputError } from "../core/errors.ts";
import { mapAlone } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { check } from "../formats/yaml/check.ts";
import { type ExportOptions, exportOptions, type Format } from "../entry/downloads.ts";
import { draw, encodeMap, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { captionOf } from "./caption.ts";
import { Drawing } from "./drawing.ts";
import type { Files } from "./facts.ts";
import { drawingOf, isPuzzle, scaleOf } from "./map-drawing.ts";
import { withDpi } from "./raster/png.ts";
import type { FontFile } from "./text/fonts.ts";
import { Lettering } from "./text/lettering.ts";

/** A map and how to show it. An entry with its map added, `{ ...entry, map }`, is one. */
export interface Shown {
  map: WayloomMap;
  view?: View;
  /** Heads a PDF. */
  title?: string;
  fonts?: readonly FontFile[];
}

/** As in an entry's `downloads`; `paper` is a name or a size, such as "letter" or "6x9in". */
export type ExportSettings = Omit<ExportOptions, "paper"> & {
  paper?: string | ExportOptions["paper"];
};

export interface Exported {
  /** The file asked for, and then any that it needs beside it: a Tiled map's tileset. */
  files: Files;
  /** For the author: the characters that no font could draw. */
  warnings: string[];
}

/** A book or a contact sheet. */
export interface Printed {
  bytes: Uint8Array;
  warnings: string[];
}

interface Job extends Required<Omit<Shown, "fonts">> {
  options: ExportOptions;
  name: string;
  lettering: Lettering;
}

/** Writes a map as `name` with the format's extension. */
export async function exportMap(
  { map, view = {}, title = "", fonts }: Shown,
  settings: ExportSettings,
  name: string = "map",
): Promise<Exported> {
  const options = check(exportOptions, settings);
  if (options.solution && !isPuzzle(map)) {
    throw new InputError("only a maze has a solution to show.");
  }
  if (options.tables && isPuzzle(map)) throw new InputError("a maze has no tables to print.");
  const lettering = new Lettering(fonts);
  const job = { map, view: viewFor(view, options), title, options, name, lettering };
  const { content, beside } = await WRITERS[options.format](job);
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const files = { [`${name}.${options.format}`]: bytes, ...beside };
  return { files, warnings: lettering.warnings() };
}

function viewFor(view: View, { grid, solution = view.solution }: ExportOptions): View {
  const squares = { grid: "square", size: 1, numbers: false } as const;
  const overlay = grid === false ? undefined : view.overlay ?? (grid ? squares : undefined);
  return { ...view, overlay, solution };
}

type Written = { content: string | Uint8Array; beside?: Files };

const WRITERS: Record<Format, (job: Job) => Written | Promise<Written>> = {
  svg: async ({ map, view, lettering }) => ({
    content: await drawingOf(map, view, lettering).svg(),
  }),
  png: writePng,
  pdf: writePdf,
  json: ({ map }) => ({ content: encodeMap(map) }),
  tmx: (job) => writeTiledFiles(job, "tmx"),
  tmj: (job) => writeTiledFiles(job, "tmj"),
  csv: async (job) => ({ content: (await import("./rows.ts")).toCsv(cellMapOf(job)) }),
  txt: async (job) => ({ content: (await import("./rows.ts")).toText(cellMapOf(job)) }),
};

async function writePng({ map, view, options, lettering }: Job): Promise<Written> {
  const { cell, width, dpi, surround = cell === undefined } = options;
  const whole = draw(map, view);
  const scene = surround ? whole : mapAlone(whole);
  const drawing = width === undefined
    ? Drawing.atScale(scene, cell ?? scaleOf(map, scene), lettering)
    : Drawing.atWidth(scene, width, lettering);
  const png = await drawing.png();
  return { content: dpi ? withDpi(png, dpi) : png };
}

async function writePdf({ map, view, title, options, lettering }: Job): Promise<Written> {
  const { printSheets } = await import("./pdf/sheet.ts");
  const caption = captionOf(map);
  const sheets = [{ scene: draw(map, { ...view, solution: false }), heading: title, caption }];
  if (isPuzzle(map) && options.solution !== false) {
    const scene = draw(map, { ...view, solution: true });
    sheets.push({ scene, heading: title && `${title}: the answer`, caption });
  }
  const appendix = options.tables ? kindOf(map).report(map).tables : [];
  const typesetter = await lettering.typesetter();
  return { content: await printSheets(sheets, title, { ...options, appendix }, typesetter) };
}

async function writeTiledFiles(job: Job, format: "tmx" | "tmj"): Promise<Written> {
  const { writeTiled } = await import("../formats/tiled/write.ts");
  const [{ bytes }, ...rest] = writeTiled(cellMapOf(job), job.name, format);
  return {
    content: bytes,
    beside: Object.fromEntries(rest.map((file) => [file.name, file.bytes])),
  };
}

function cellMapOf({ map, options }: Job): CellMap {
  if ("legend" in map) return map;
  throw new InputError(
    `a maze has no rows of cells to write as ${options.format}. Use svg, png, pdf or json.`,
  );
}
