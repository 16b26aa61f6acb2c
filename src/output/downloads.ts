import { InputError } from "../core/errors.ts";
import { writeZip } from "../formats/zip.ts";
import { type Download, fileNameOf, isUsual } from "../entry/downloads.ts";
import { exportMap } from "./export.ts";
import type { DownloadFacts, Files } from "./facts.ts";
import type { Part, Subject } from "./publish.ts";

const LABEL_BY_FORMAT: Partial<Record<Download["format"], string>> = {
  tmx: "Tiled map (TMX)",
  tmj: "Tiled map (TMJ)",
  txt: "Text",
};

/** The files that an entry's `downloads` ask for. */
export async function makeDownloads(subject: Subject): Promise<Part<DownloadFacts[]>> {
  const files: Files = {}, facts: DownloadFacts[] = [], warnings = new Set<string>();
  for (const [index, download] of subject.downloads.downloads.entries()) {
    if (isUsual(download)) continue;
    const { secrets, name: _, ...settings } = download;
    const map = secrets ? subject.secretMap : subject.map;
    if (!map) throw new TypeError("a download with secrets needs the subject's secretMap");
    const wanted = fileNameOf(download);
    const name = wanted.slice(0, wanted.lastIndexOf("."));
    const made = await exportMap({ ...subject, map }, settings, name).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problem, { option: ["downloads", index], ...error.origin });
    });
    const [file, bytes] = asOneFile(wanted, made.files);
    files[file] = bytes;
    facts.push({ file, label: labelOf(download), bytes: bytes.length });
    for (const warning of made.warnings) warnings.add(warning);
  }
  return { files, facts, warnings: [...warnings] };
}

/** A Tiled map is of no use without its tileset, so one link brings both. */
function asOneFile(name: string, files: Files): [name: string, bytes: Uint8Array] {
  if (Object.keys(files).length === 1) return [name, files[name]];
  return [`${name}.zip`, writeZip(files)];
}

function labelOf(download: Download): string {
  const { format, paper, cell, width, dpi, grid, solution, tables, secrets } = download;
  return [
    LABEL_BY_FORMAT[format] ?? format.toUpperCase(),
    paper?.name.replace("-", " ").replace(/^\w/, (first) => first.toUpperCase()),
    cell && `${cell} pixels a cell`,
    width && `${width} pixels wide`,
    dpi && `${dpi} dpi`,
    grid !== undefined && (grid ? "with a grid" : "no grid"),
    solution !== undefined && (solution ? "with the answer" : "no answer"),
    tables && "with tables",
    secrets && "game master's copy",
  ].filter(Boolean).join(", ");
}
