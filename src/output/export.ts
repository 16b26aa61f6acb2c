import type { CellMap } from "../cells/cell-map.ts";
import { InputError } from "../core/errors.ts";
import { mapAlone } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { type ExportOptions, exportOptions, type Format } from "../entry/downloads.ts";
import { toCsv } from "../formats/csv.ts";
import { toText } from "../formats/rows.ts";
import { check } from "../formats/values.ts";
import { draw, encodeMap, isCellMap, isPuzzle, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { withDpi } from "./png.ts";
import { captionOf, Rendering, renderMap, scaleOf } from "./render.ts";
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
  /** For the author: the characters that no font could draw. */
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
  const request = { map, view: viewFor(view, options), title, options, name, lettering };
  const { content, beside } = await WRITERS[options.format](request);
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

const WRITERS: Record<Format, (request: ExportRequest) => Written | Promise<Written>> = {
  svg: async ({ map, view, lettering }) => ({
    content: await renderMap(map, view, lettering).svg(),
  }),
  png: writePng,
  pdf: writePdf,
  json: ({ map }) => ({ content: encodeMap(map) }),
  tmx: (request) => writeTiledFiles(request, "tmx"),
  tmj: (request) => writeTiledFiles(request, "tmj"),
  csv: (request) => ({ content: toCsv(cellMapOf(request)) }),
  txt: (request) => ({ content: toText(cellMapOf(request)) }),
};

async function writePng({ map, view, options, lettering }: ExportRequest): Promise<Written> {
  const { cell, width, dpi, surround = cell === undefined } = options;
  const whole = draw(map, view);
  const scene = surround ? whole : mapAlone(whole);
  const rendering = width === undefined
    ? Rendering.atScale(scene, cell ?? scaleOf(map, scene), lettering)
    : Rendering.atWidth(scene, width, lettering);
  const png = await rendering.png();
  return { content: dpi ? withDpi(png, dpi) : png };
}

async function writePdf({ map, view, title, options, lettering }: ExportRequest): Promise<Written> {
  const { printPictures } = await import("./pdf/layout.ts");
  const caption = captionOf(map);
  const pictures = [{ scene: draw(map, { ...view, solution: false }), heading: title, caption }];
  if (isPuzzle(map) && options.solution !== false) {
    const scene = draw(map, { ...view, solution: true });
    pictures.push({ scene, heading: title && `${title}: the answer`, caption });
  }
  const appendix = options.tables ? kindOf(map).report(map).tables : [];
  const typesetter = await lettering.typesetter();
  return { content: await printPictures(pictures, title, { ...options, appendix }, typesetter) };
}

async function writeTiledFiles(request: ExportRequest, format: "tmx" | "tmj"): Promise<Written> {
  const { writeTiled } = await import("../formats/tiled/write.ts");
  const [{ bytes }, ...rest] = writeTiled(cellMapOf(request), request.name, format);
  return {
    content: bytes,
    beside: Object.fromEntries(rest.map((file) => [file.name, file.bytes])),
  };
}

function cellMapOf({ map, options }: ExportRequest): CellMap {
  if (isCellMap(map)) return map;
  throw new InputError(
    `a maze has no rows of cells to write as ${options.format}. Use svg, png, pdf or json.`,
  );
}
