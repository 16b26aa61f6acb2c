// What a page may ask of the engines. It reads entries with the build's own reader, so an entry
// gives the same map here as there.
import { proxy, type ProxyMarked } from "comlink";
import { unzipSync } from "fflate";
import { rgbOf } from "../../art/color.ts";
import type { Ground } from "../../art/ground.ts";
import type { CellMap } from "../../cells/cell-map.ts";
import { InputError } from "../../core/errors.ts";
import type { OptionEdit } from "../../core/map.ts";
import { toSvg } from "../../draw/svg.ts";
import { type Entry, generateEntry, parseEntry, withinEntry } from "../../entry/entry.ts";
import { readSource } from "../../entry/page.ts";
import { applyEdits } from "../../entry/share.ts";
import type { OpenFile } from "../../formats/file.ts";
import { writeYaml } from "../../formats/yaml/document.ts";
import type { Box } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { draw, encodeMap, kindOf } from "../../kinds/mod.ts";
import { type TerrainRecipe, writeSample } from "../../kinds/terrain/mod.ts";
import { EndlessPictures } from "./endless.ts";
import { type Form, formOf } from "./form.ts";

const FILE = "entry.md";

/** A page's own files, from its zip, and those that the visitor adds. */
interface Files {
  /** Where the entry lies among the others. */
  entryPath: string;
  bytesByPath: Record<string, Uint8Array>;
}

/** An entry being edited, and the files that it may name. */
export interface Draft extends Partial<Files> {
  text: string;
}

export interface Preview {
  svg: string;
  summary: string;
  /** Whether there is a collapse to watch. */
  hasCollapse: boolean;
}

export interface Collapse extends Size {
  bounds: Box;
  /** Pairs of a cell and its legend index, which is -1 where a repair takes a decision back. */
  events: number[];
  /** Red, green, blue and alpha for each legend index. */
  colors: number[][];
}

export const ENGINES = {
  async fetchArchive(url: string): Promise<Files> {
    const bytesByPath = unzipSync(new Uint8Array(await (await fetch(url)).arrayBuffer()));
    return { entryPath: Object.keys(bytesByPath)[0], bytesByPath };
  },

  form: ({ text }: Draft): Form => formOf(readSource(text, FILE).value),

  /** The entry's sample, if it is one that can be painted. */
  sample(draft: Draft): Ground | undefined {
    const { recipe } = entryOf(draft);
    return "sample" in recipe && writeSample(recipe, recipe.sample) ? recipe.sample : undefined;
  },

  /** The entry's text after some edits, whose options start from the top of the front matter. */
  edit({ text }: Draft, edits: OptionEdit[]): string {
    const { value, body } = readSource(text, FILE);
    return `---\n${writeYaml(applyEdits(value, edits) ?? {})}---\n${body}`;
  },

  /** The entry's text with a painted sample written in. */
  paint(draft: Draft, sample: Ground): string {
    const edits = writeSample(entryOf(draft).recipe as TerrainRecipe, sample) ?? [];
    return ENGINES.edit(draft, edits.map((edit) => ({ ...edit, option: ["map", ...edit.option] })));
  },

  preview(draft: Draft): Preview {
    const entry = entryOf(draft);
    let hasCollapse = false;
    const map = generateEntry(entry, { watch: () => hasCollapse = true });
    const svg = withinEntry(entry, () => toSvg(draw(map, entry.view)));
    return { svg, summary: kindOf(map).report(map).summary, hasCollapse };
  },

  collapse(draft: Draft): Collapse {
    const entry = entryOf(draft), events: number[] = [];
    const watch = (cell: number, item: number): number => events.push(cell, item);
    // The solver counts by the legend as it is before any of it is merged.
    const map = generateEntry(entry, { watch, editable: true });
    const colors = (map as CellMap).legend.map(({ color }) => [...rgbOf(color), 255]);
    const { bounds } = draw(map, entry.view);
    return { width: map.width, height: map.height, bounds, events, colors };
  },

  endless: (draft: Draft): EndlessPictures & ProxyMarked =>
    proxy(new EndlessPictures(entryOf(draft))),

  /** The text of `map.json`. */
  json: (draft: Draft): string =>
    new TextDecoder().decode(encodeMap(generateEntry(entryOf(draft)))),
};

export type Engines = typeof ENGINES;

function entryOf({ text, entryPath = FILE, bytesByPath = {} }: Draft): Entry {
  return parseEntry(text, FILE, openerOf(bytesByPath, entryPath));
}

/** Opens the files that are named by the one at `from`. */
function openerOf(bytesByPath: Files["bytesByPath"], from: string): OpenFile {
  return (name) => {
    const steps = from.split("/").slice(0, -1);
    for (const step of name.normalize().split(/[/\\]/)) {
      if (step === "..") steps.pop();
      else if (step !== ".") steps.push(step);
    }
    // A file picker gives names without folders.
    const path = steps.join("/");
    const key = [path, steps.at(-1)!].find((key) => Object.hasOwn(bytesByPath, key));
    if (key !== undefined) {
      return { path, bytes: bytesByPath[key], open: openerOf(bytesByPath, path) };
    }
    throw new InputError(`this needs the file ${path}. Add it with the button below the entry.`);
  };
}
