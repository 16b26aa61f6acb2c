// What a page may ask of the engines.
import { proxy, type ProxyMarked } from "comlink";
import { rgbOf } from "../../art/color.ts";
import type { Ground } from "../../art/ground.ts";
import type { CellMap } from "../../cells/cell-map.ts";
import { InputError } from "../../core/errors.ts";
import { generateEntry, type MapSource } from "../../entry/entry.ts";
import type { Box } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { draw, encodeMap } from "../../kinds/mod.ts";
import { type Edit, edit, paintableSample } from "./editing.ts";
import { EndlessPictures } from "./endless.ts";
import { type Form, formOf } from "./form.ts";
import { type Preview, previewOf, type Problem, problemOf } from "./preview.ts";
import {
  type Opened,
  readArchive,
  readWorkspace,
  type Workspace,
  writeArchive,
} from "./workspace.ts";

/** A result, or what is wrong with the entry. */
export type Answer<Value> =
  | { value: Value; problem?: undefined }
  | { value?: undefined; problem: Problem };

export interface ReadEntry {
  entry: MapSource;
  /** The keys in `bytesByPath` of the files that it needs. */
  usedFiles: string[];
}

export interface Collapse extends Size {
  bounds: Box;
  /** Pairs of a cell and its legend index, which is -1 where a repair takes a decision back. */
  events: number[];
  /** Red, green, blue and alpha for each legend index. */
  colors: number[][];
}

export const ENGINES = {
  readArchive,
  writeArchive,

  read: (workspace: Workspace): Answer<ReadEntry> =>
    attempt(workspace.text, () => {
      const opened: Opened = new Map();
      const { file, positions, recipe, view, warnings } = readWorkspace(workspace, opened);
      return {
        entry: { file, positions, recipe, view, warnings },
        usedFiles: [...opened.values()],
      };
    }),

  preview: (entry: MapSource, text: string): Answer<Preview> =>
    attempt(text, () => previewOf(entry)),

  form: (workspace: Workspace): Answer<Form> => attempt(workspace.text, () => formOf(workspace)),

  sample: (workspace: Workspace): Answer<Ground | undefined> =>
    attempt(workspace.text, () => paintableSample(workspace)),

  /** The entry's text after an edit. */
  edit: (workspace: Workspace, change: Edit): Answer<string> =>
    attempt(workspace.text, () => edit(workspace, change)),

  collapse(workspace: Workspace): Collapse {
    const entry = readWorkspace(workspace), events: number[] = [];
    const watch = (cell: number, item: number): number => events.push(cell, item);
    // The solver's indexes are into the whole legend, which only an editable map keeps.
    const map = generateEntry(entry, { watch, editable: true });
    const colors = (map as CellMap).legend.map(({ color }) => [...rgbOf(color), 255]);
    const { bounds } = draw(map, entry.view);
    return { width: map.width, height: map.height, bounds, events, colors };
  },

  endless: (workspace: Workspace): EndlessPictures & ProxyMarked =>
    proxy(new EndlessPictures(readWorkspace(workspace))),

  /** The bytes of `map.json`. */
  json: (entry: MapSource): Uint8Array => encodeMap(generateEntry(entry)),
};

export type Engines = typeof ENGINES;

function attempt<Value>(text: string, work: () => Value): Answer<Value> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { problem: problemOf(error, text) };
    throw error;
  }
}
