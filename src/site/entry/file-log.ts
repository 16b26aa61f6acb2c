import type { OpenFile } from "../../formats/file.ts";

/** The files that reading an entry has opened, and what their readers had to say. */
export class FileLog {
  readonly warnings: Set<string> = new Set();
  /** `name` is the one in the entry that led to the file, perhaps by way of other files. */
  readonly #openings: { name: string; path: string }[] = [];

  noting(open: OpenFile, through?: string): OpenFile {
    return (opened) => {
      const file = open(opened), name = through ?? opened;
      this.#openings.push({ name, path: file.path });
      const warn = (text: string): void => void this.warnings.add(`${file.path}: ${text}`);
      return { ...file, warn, open: this.noting(file.open, name) };
    };
  }

  /** The names in the entry that turned out to be files'. */
  names(): string[] {
    return [...new Set(this.#openings.map(({ name }) => name))];
  }

  /** The paths that those names led to, in the order that they were first opened. */
  paths(names: readonly string[] = this.names()): string[] {
    const openings = this.#openings.filter(({ name }) => names.includes(name));
    return [...new Set(openings.map(({ path }) => path))];
  }
}
