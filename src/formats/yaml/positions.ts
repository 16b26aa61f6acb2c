// Turns the option that an error blames into the line and column where it was written.
import { InputError, type OptionPath } from "../../core/errors.ts";

/** A value that was inherited names the file that it came from. */
export type Position = [line: number, column: number, file?: string];

/** Where each value of a YAML document was written, by `positionKey` of the keys that lead to it. */
export type Positions = Record<string, Position>;

export function positionKey(path: readonly PropertyKey[]): string {
  return JSON.stringify(path.map(String));
}

/** Under the path of a `|` block, the position of its first row. */
export const FIRST_ROW = "|";

/** Where `path` was written or, if it was left out, the nearest thing around it. */
export function positionOf(positions: Positions, path: readonly PropertyKey[]): Position {
  return positions[positionKey(path)] ?? positionOf(positions, path.slice(0, -1));
}

/** A YAML file, and the keys within it that errors' options start from. */
export interface Locator {
  file: string;
  positions: Positions;
  root: OptionPath;
}

/** Runs `action`, and turns the options that any `InputError` from it blames into lines. */
export function locating<Result>(locator: Locator, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? locate(error, locator) : error;
  }
}

function locate({ problem, origin }: InputError, locator: Locator): InputError {
  const { file, positions, root } = locator;
  const path = [...root, ...origin.option ?? []];
  const [line, column, inheritedFrom] = positionOf(positions, path);
  if (origin.file === file) return new InputError(problem, origin);
  if (origin.file !== undefined) {
    const place = { file: origin.file, line: origin.line, column: origin.column };
    return new InputError(
      `${problem}\nThe file is used by ${inheritedFrom ?? file}:${line}.`,
      place,
    );
  }
  const notes = (origin.others ?? []).map((other) => {
    const [line, column, otherFile = file] = positionOf(positions, [...root, ...other]);
    return `\nSee also ${otherFile}:${line}:${column}.`;
  });
  if (inheritedFrom) notes.push(`\nThis is inherited by ${file}.`);
  const firstRow = positions[positionKey([...path, FIRST_ROW])];
  const place = firstRow && origin.line
    ? { line: firstRow[0] + origin.line - 1, column: firstRow[1] + (origin.column ?? 1) - 1 }
    : { line, column };
  return new InputError(problem + notes.join(""), { file: inheritedFrom ?? file, ...place });
}
