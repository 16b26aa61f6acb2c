// One map as a file in any format: what `render` writes, and what `downloads` publishes.
import type { CellMap } from "../cells/cell-map.ts";
import { hexKey } from "../cells/hex-key.ts";
import { InputError } from "../core/errors.ts";
import { mapAlone } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { type ExportOptions, exportOptions, type Format } from "../entry/downloads.ts";
import { toCsv } from "../formats/csv.ts";
import { toText } from "../formats/rows.ts";
import { check } from "../formats/values.ts";
import { draw, encodeMap, isCellMap, isPuzzle, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { withDpi } from "./png.ts";
import { captionOf, drawForPlay, Rendering, renderMap, scaleOf } from "./render.ts";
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

/** Files by name. */
export type Files = Record<string, Uint8Array>;

export interface Exported {
  /** The file asked for, and then any that it needs beside it: a Tiled map's tileset. */
  files: Files;
  /** For the author: what is amiss in the map, and the characters that no font could draw. */
  warnings: string[];
}

/** A book or a contact sheet. */
export interface Printed {
  bytes: Uint8Array;
  warnings: string[];
}

interface ExportRequest extends Required<Omit<Shown, "fonts">> {
  options: ExportOptions;
  name: string;
  lettering: Lettering;
  warn(warning: string): void;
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
  const warnings = [...kindOf(map).warnings?.(map) ?? []];
  const warn = (warning: string): void => void warnings.push(warning);
  const request = { map, view: viewFor(view, options), title, options, name, lettering, warn };
  const files = await writeFiles(request);
  return { files, warnings: [...warnings, ...lettering.warnings()] };
}

function viewFor(view: View, { grid, solution = view.solution }: ExportOptions): View {
  const squares = { grid: "square", size: 1, numbers: false } as const;
  const overlay = grid === false ? undefined : view.overlay ?? (grid ? squares : undefined);
  return { ...view, overlay, solution };
}

async function writeFiles(request: ExportRequest): Promise<Files> {
  const { name, options: { format } } = request;
  if (format === "tmx" || format === "tmj") {
    const { writeTiled } = await import("../formats/tiled/write.ts");
    const { tileMapOf } = await import("../puzzles/tile-map.ts");
    const { map } = request, files = writeTiled(isPuzzle(map) ? tileMapOf(map) : map, name, format);
    return Object.fromEntries(files.map((file) => [file.name, file.bytes]));
  }
  const content = await WRITERS[format](request);
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return { [`${name}.${format}`]: bytes };
}

type Writer = (request: ExportRequest) => string | Uint8Array | Promise<string | Uint8Array>;

const WRITERS: Record<Exclude<Format, "tmx" | "tmj">, Writer> = {
  svg: writeSvg,
  png: writePng,
  pdf: writePdf,
  json: ({ map }) => encodeMap(map),
  csv: (request) => toCsv(cellMapOf(request)),
  txt: (request) => toText(cellMapOf(request)),
  dd2vtt: writeVtt,
  uvtt: writeVtt,
};

async function writeSvg({ map, view, options, lettering, warn }: ExportRequest): Promise<string> {
  if (!options.plot) return renderMap(map, view, lettering).svg();
  const { plotMap } = await import("./plot/mod.ts");
  return plotMap(map, view, options, await lettering.typesetter(), warn);
}

async function writePng({ map, view, options, lettering }: ExportRequest): Promise<Uint8Array> {
  const cell = pixelsIn(options), { width, dpi, surround = cell === undefined } = options;
  const whole = draw(map, view);
  const scene = surround ? whole : mapAlone(whole);
  const rendering = width === undefined
    ? Rendering.atScale(scene, cell ?? scaleOf(map, scene), lettering)
    : Rendering.atWidth(scene, width, lettering);
  // A size is asked for by someone who will print the picture or play on it.
  const png = await (cell ?? width ?? dpi ? rendering.png() : rendering.compactPng());
  return dpi ? withDpi(png, dpi) : png;
}

async function writeVtt({ map, view, options, lettering, warn }: ExportRequest): Promise<string> {
  const { writeTabletop } = await import("./tabletop.ts");
  return writeTabletop(map, view, pixelsIn(options), lettering, warn);
}

function pixelsIn({ cell }: ExportOptions): number | undefined {
  return typeof cell === "number" ? cell : undefined;
}

async function writePdf(request: ExportRequest): Promise<Uint8Array> {
  const { map, view, title, options, lettering } = request;
  const { cell, tables } = options, caption = captionOf(map);
  const scene = (cell ? drawForPlay : draw)(map, { ...view, solution: false });
  const pictures = [{ scene, heading: title, caption }];
  if (isPuzzle(map) && options.solution !== false) {
    const scene = draw(map, { ...view, solution: true });
    pictures.push({ scene, heading: title && `${title}: the answer`, caption });
  }
  const appendix = [
    ...tables ? kindOf(map).report(map).tables : [],
    ...isCellMap(map) && tables !== false ? hexKey(map, view) : [],
  ];
  const typesetter = await lettering.typesetter();
  if (typeof cell === "string") {
    const { printBattleMap } = await import("./pdf/battle-map.ts");
    return printBattleMap(pictures, title, cell, { ...options, appendix }, typesetter);
  }
  const { printPictures } = await import("./pdf/layout.ts");
  return printPictures(pictures, title, { ...options, appendix }, typesetter);
}

function cellMapOf({ map, options }: ExportRequest): CellMap {
  if (isCellMap(map)) return map;
  throw new InputError(
    `a maze has no rows of cells to write as ${options.format}. Use svg, png, pdf, json or tmx.`,
  );
}
