// The files that a draft may name: a page's own, from its zip, and those that the visitor adds.
import { unzipSync } from "fflate";
import { InputError } from "../../core/errors.ts";
import type { OpenFile } from "../../formats/file.ts";

export interface Files {
  /** Where the entry lies among the others. */
  entryPath: string;
  bytesByPath: Record<string, Uint8Array>;
}

export async function fetchArchive(url: string): Promise<Files> {
  const bytesByPath = unzipSync(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  return { entryPath: Object.keys(bytesByPath)[0], bytesByPath };
}

/** Opens the files that are named by the one at `from`. */
export function openerOf(bytesByPath: Files["bytesByPath"], from: string): OpenFile {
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
