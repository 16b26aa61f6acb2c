import { InputError } from "../../core/errors.ts";
import { type InputFile, textOf } from "../../formats/file.ts";

const SECRET = /"secret"\s*:\s*true/;
const SAVED_MAP = /"legend"\s*:/;

/** An author's file as it may be published: a saved map, under any name, loses its secrets. */
export function publicCopy(file: Pick<InputFile, "path" | "bytes">): Uint8Array {
  const text = textIfAny(file);
  if (!/^\s*\{/.test(text) || !SECRET.test(text) || !SAVED_MAP.test(text)) return file.bytes;
  try {
    const map = JSON.parse(
      text,
      (_, value) => Array.isArray(value) ? value.filter((item) => item?.secret !== true) : value,
    );
    return new TextEncoder().encode(JSON.stringify(map));
  } catch {
    const problem = "this saved map is not valid JSON, so its secrets cannot be left out.";
    throw new InputError(problem, { file: file.path });
  }
}

function textIfAny(file: Pick<InputFile, "path" | "bytes">): string {
  try {
    return textOf(file as InputFile);
  } catch {
    return "";
  }
}
