// All the files of a map's page: its pictures, its card and its downloads.
import { InputError } from "../core/errors.ts";
import type { View } from "../draw/view.ts";
import { type Download, type Downloads, fileNameOf, isUsual, sizeAt } from "../entry/downloads.ts";
import { writeZip } from "../formats/zip.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";
import type { SourcePicture } from "../kinds/kind.ts";
import { encodeMap, isPuzzle, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { exportMap, type Files } from "./export.ts";
import { indexed, PREVIEW_COLORS } from "./palette.ts";
import { toIndexedPng } from "./png.ts";
import { previewBox, Rendering, renderMap } from "./render.ts";
import { scaleToFit, usualScale } from "./size.ts";
import type { FontFile } from "./text/fonts.ts";
import { Lettering } from "./text/lettering.ts";

/** Everything that shapes a map's files. Each part's comment says which of these it reads. */
export interface PublishInput {
  map: WayloomMap;
  view: View;
  title: string;
  siteTitle?: string;
  sourcePictures?: readonly SourcePicture[];
  downloads: Downloads;
  fonts: readonly FontFile[];
  /** The map with its secret places; needed where `wantsSecrets(downloads)`. */
  secretMap?: WayloomMap;
  /** Leaves out `map.json`, for a caller who has it already: a large maze's is over 100 MB. */
  omitsJson?: boolean;
}

export interface PublishedPart<Facts> {
  files: Files;
  facts: Facts;
  /** For the author: the characters that no font could draw. */
  warnings: string[];
}

/** A map's files, in parts that can be cached apart. All read `map`, `view` and `fonts`. */
export interface Published {
  /** `map.*`, the thumbnail, the solution and the source pictures. Also reads `sourcePictures`. */
  pictures: PublishedPart<PictureFacts>;
  /** `card.png`. Also reads `title` and `siteTitle`. */
  card: PublishedPart<null>;
  /** Also reads `downloads` and `secretMap`, and `title` where `printsTitle(downloads)`. */
  downloads: PublishedPart<DownloadFacts[]>;
}

export interface PictureFile {
  /** Beside the page. */
  file: string;
  /** In pixels. */
  width: number;
  height: number;
  bytes: number;
}

/** What a page needs to know about a map's pictures, as plain JSON data. */
export interface PictureFacts {
  /** What `png`, `display` and `solution` cover, in the scene's units. */
  bounds: Box;
  /** The map alone, in the same units. */
  frame: Box;
  background?: string;
  png: PictureFile;
  /** What the page shows: `map.svg`, or `map.png` where the SVG is too heavy to open at once. */
  display: PictureFile;
  thumbnail: PictureFile;
  solution?: PictureFile;
  sourcePictures: (PictureFile & { caption: string })[];
}

export interface DownloadFacts {
  file: string;
  /** For its link: "PNG, 70 pixels a cell". */
  label: string;
  bytes: number;
}

export type PartName = keyof Published;

export const PARTS: readonly PartName[] = ["pictures", "card", "downloads"];

/** Makes a map's files. Parts asked for together share their work, and have the same bytes apart. */
export async function publishMap<Name extends PartName = PartName>(
  input: PublishInput,
  parts: readonly Name[] = PARTS as readonly Name[],
): Promise<Pick<Published, Name>> {
  const { map, view, fonts } = input;
  let rendering: Rendering | undefined;
  const shared = (): Rendering =>
    rendering ??= renderMap(map, { ...view, solution: false }, new Lettering(fonts));
  const make = {
    pictures: () => makePictures(input, shared()),
    card: () => makeCard(input, shared()),
    downloads: () => makeDownloads(input),
  };
  const published: Partial<Record<PartName, PublishedPart<unknown>>> = {};
  for (const name of parts) published[name] = await make[name]();
  return published as Published;
}

async function makeCard(input: PublishInput, rendering: Rendering): Promise<PublishedPart<null>> {
  const { drawCard } = await import("./card.ts");
  const lettering = new Lettering(input.fonts);
  const card = await drawCard(input.map, input, rendering, lettering);
  return { files: { "card.png": card }, facts: null, warnings: lettering.warnings() };
}

const THUMBNAIL_ROOM = { width: 480, height: 480 };

export async function drawThumbnail(
  map: WayloomMap,
  rendering: Rendering,
): Promise<{ png: Uint8Array; size: Size }> {
  const preview = previewBox(map, rendering.scene);
  const size = sizeAt(preview, scaleToFit(preview, THUMBNAIL_ROOM));
  const bitmap = await rendering.detail(preview, size);
  return { png: toIndexedPng(indexed(bitmap, PREVIEW_COLORS)), size };
}

/** A browser takes a noticeable time to paint more SVG than this, and again at every zoom. */
const HEAVIEST_SHOWN_SVG = 1_500_000;

/** The files that every map has, but for its card. */
async function makePictures(
  { map, view, sourcePictures = [], omitsJson }: PublishInput,
  rendering: Rendering,
): Promise<PublishedPart<PictureFacts>> {
  const encoder = new TextEncoder();
  const files: Files = omitsJson ? {} : { "map.json": encodeMap(map) };
  const add = (file: string, bytes: Uint8Array, { width, height }: Size): PictureFile => {
    files[file] = bytes;
    return { file, width, height, bytes: bytes.length };
  };
  const addSvg = async (name: string, shown: Rendering): Promise<PictureFile> =>
    add(`${name}.svg`, encoder.encode(await shown.svg()), shown.size);

  const { lettering, scene: { bounds, frame, background } } = rendering;
  const svg = await addSvg("map", rendering);
  const png = add("map.png", await rendering.compactPng(), rendering.size);
  const thumbnail = await drawThumbnail(map, rendering);
  const facts: PictureFacts = {
    bounds,
    frame,
    ...background && { background },
    png,
    display: svg.bytes <= HEAVIEST_SHOWN_SVG ? svg : png,
    thumbnail: add("thumbnail.png", thumbnail.png, thumbnail.size),
    sourcePictures: [],
  };
  if (isPuzzle(map)) {
    const solved = renderMap(map, { ...view, solution: true }, lettering);
    facts.solution = await addSvg("solution", solved);
  }
  for (const { name, caption, scene } of sourcePictures) {
    const picture = Rendering.atScale(scene, usualScale(scene), lettering, caption);
    facts.sourcePictures.push({ ...await addSvg(name, picture), caption });
  }
  const warnings = [...kindOf(map).warnings?.(map) ?? [], ...lettering.warnings()];
  return { files, facts, warnings };
}

const LABEL_BY_FORMAT: Partial<Record<Download["format"], string>> = {
  tmx: "Tiled map (TMX)",
  tmj: "Tiled map (TMJ)",
  txt: "Text",
  dd2vtt: "Universal VTT (DD2VTT)",
  uvtt: "Universal VTT (UVTT)",
};

/** The files that an entry's `downloads` ask for. */
async function makeDownloads(input: PublishInput): Promise<PublishedPart<DownloadFacts[]>> {
  const files: Files = {}, facts: DownloadFacts[] = [], warnings = new Set<string>();
  for (const [index, download] of input.downloads.downloads.entries()) {
    if (isUsual(download)) continue;
    const { secrets, name: _, ...settings } = download;
    const map = secrets ? input.secretMap : input.map;
    if (!map) throw new TypeError("a download with secrets needs a secretMap");
    const wanted = fileNameOf(download);
    const name = wanted.slice(0, wanted.lastIndexOf("."));
    const made = await exportMap({ ...input, map }, settings, name).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problem, { option: ["downloads", index], ...error.origin });
    });
    // A Tiled map is of no use without its tileset, so one link brings both.
    const isAlone = Object.keys(made.files).length === 1;
    const file = isAlone ? wanted : `${wanted}.zip`;
    const bytes = isAlone ? made.files[wanted] : writeZip(made.files);
    files[file] = bytes;
    facts.push({ file, label: labelOf(download), bytes: bytes.length });
    for (const warning of made.warnings) warnings.add(warning);
  }
  return { files, facts, warnings: [...warnings] };
}

function labelOf(download: Download): string {
  const { format, paper, cell, width, dpi, grid, solution, tables, secrets } = download;
  return [
    LABEL_BY_FORMAT[format] ?? format.toUpperCase(),
    paper?.name.replace("-", " ").replace(/^\w/, (first) => first.toUpperCase()),
    cell && (typeof cell === "number" ? `${cell} pixels a cell` : `${cell} a cell`),
    width && `${width} pixels wide`,
    dpi && `${dpi} dpi`,
    grid !== undefined && (grid ? "with a grid" : "no grid"),
    solution !== undefined && (solution ? "with the answer" : "no answer"),
    tables && "with tables",
    secrets && "game master's copy",
  ].filter(Boolean).join(", ");
}
