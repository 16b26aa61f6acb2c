// The work of the `book` command: it makes a book's maps, and has them laid out and drawn.
import { InputError, type Origin } from "../core/errors.ts";
import type { Entry } from "../entry/entry.ts";
import { isPuzzle, showsSavedMap, type WayloomMap } from "../kinds/mod.ts";
import { bookOptions, layOutBook, wallsOf } from "../output/book/mod.ts";
import { digestOf } from "../site/disk.ts";
import { type BookPlan, readBook } from "./book-file.ts";
import { mapOf, type PrintJob } from "./print-job.ts";

const MOST_TRIES = 100;

interface BookFlags {
  seeds?: string[];
  font?: string[];
  /** The other flags, which win over the settings in a book's file. */
  settings: unknown;
}

/** `paths` is one book's file, or any number of entries. */
export async function printBook(job: PrintJob, paths: string[], flags: BookFlags): Promise<void> {
  job.format(["pdf"]);
  const settings = job.check(bookOptions, flags.settings);
  const plan = planOf(job, paths, flags.seeds);
  const planned = plan.parts.flatMap((part) => part.type === "maps" ? part.planned : []);
  const fonts = job.fonts(planned[0].entry, flags.font), mazes = new DistinctMazes();
  let count = 0;
  const parts = plan.parts.map((part) => {
    if (part.type !== "maps") return part;
    const maps = part.planned.map(({ entry, seed, instruction }) => {
      job.progress(`Making map ${++count} of ${planned.length}`);
      return { ...entry, map: mazes.next(entry, seed, part.origin), instruction };
    });
    return { ...part, maps };
  });
  job.progress("Laying out the pages");
  const book = await layOutBook(parts, { ...plan.settings, ...settings }, fonts);
  const { bytes, warnings } = await book.print((page) =>
    job.progress(`Drawing page ${page} of ${book.pageCount}`)
  );
  job.save(bytes, [...mazes.warnings, ...warnings]);
}

function planOf(job: PrintJob, paths: string[], seeds?: string[]): BookPlan {
  if (!paths.some((path) => /\.ya?ml$/i.test(path))) {
    const planned = job.entries(paths)
      .flatMap((entry) => (seeds ?? [undefined]).map((seed) => ({ entry, seed })));
    return { settings: {}, parts: [{ type: "maps", planned }] };
  }
  if (paths.length > 1 || seeds) {
    job.command.error("error: a book's file lists its own entries and counts, so give it alone.");
  }
  return readBook(job.open(paths[0]), job.warn);
}

/** Makes the maps of one book, and never the same maze twice. */
export class DistinctMazes {
  /** Names each entry whose own seed was replaced. */
  readonly warnings: string[] = [];
  readonly #seen = new Set<string>();

  /**
   * The entry's map, with `seed` if one is given. If the book has that maze already, the seed gains
   * an ending: -2, -3 and so on.
   */
  next(entry: Entry, seed?: string, origin: Origin = { file: entry.file }): WayloomMap {
    for (let tries = 1;; tries++) {
      const map = mapOf(entry, tries === 1 ? seed : `${seed ?? entry.recipe.seed}-${tries}`);
      if (!isPuzzle(map)) return map;
      // Mazes of one kind, size and seed look alike even if their walls differ. They count as
      // repeats too, unless the seed is one that the author chose.
      const sizeAndSeed = JSON.stringify([map.kind, map.width, map.height, map.seed]);
      const walls = digestOf(wallsOf(map));
      const isRepeat = this.#seen.has(walls) || seed !== undefined && this.#seen.has(sizeAndSeed);
      if (!isRepeat) {
        this.#seen.add(walls).add(sizeAndSeed);
        if (tries > 1 && seed === undefined) {
          this.warnings.push(
            `${entry.file} repeats an earlier maze, so it gets the seed ${map.seed}.`,
          );
        }
        return map;
      }
      if (tries === MOST_TRIES || showsSavedMap(entry.recipe)) {
        const problem = `${entry.file} gives no more mazes that the book does not have already. ` +
          "Ask for fewer, or make them larger.";
        throw new InputError(problem, origin);
      }
    }
  }
}
