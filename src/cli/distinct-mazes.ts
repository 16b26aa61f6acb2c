import { InputError, type Origin } from "../core/errors.ts";
import type { Entry } from "../entry/entry.ts";
import { isPuzzle, showsSavedMap, type WayloomMap } from "../kinds/mod.ts";
import { wallsOf } from "../output/book/mod.ts";
import { digestOf } from "../site/disk.ts";
import { mapOf } from "./print-job.ts";

const MOST_TRIES = 100;

/** Makes the maps of one book, and never the same maze twice. */
export class DistinctMazes {
  /** Names each entry whose own seed had to give way. */
  readonly warnings: string[] = [];
  readonly #seen = new Set<string>();

  /**
   * The entry's map, with `seed` if one is given. If the book has that maze already, the seed gains
   * an ending: -2, -3 and so on.
   */
  next(entry: Entry, seed?: string, origin: Origin = { file: entry.file }): WayloomMap {
    let map = mapOf(entry, seed);
    for (let tries = 1; isPuzzle(map); tries++) {
      // Mazes of one seed and size often start alike. But an entry's own seed is the author's choice.
      const start = JSON.stringify([map.kind, map.width, map.height, map.seed]),
        walls = digestOf(wallsOf(map));
      if (!this.#seen.has(walls) && (seed === undefined || !this.#seen.has(start))) {
        this.#seen.add(walls).add(start);
        if (tries > 1 && seed === undefined) {
          this.warnings.push(
            `${entry.file} repeats an earlier maze, so it gets the seed ${map.seed}.`,
          );
        }
        break;
      }
      if (tries === MOST_TRIES || showsSavedMap(entry.recipe)) {
        const problem = `${entry.file} gives no more mazes that the book does not have already. ` +
          "Ask for fewer, or make them larger.";
        throw new InputError(problem, origin);
      }
      map = mapOf(entry, `${seed ?? entry.recipe.seed}-${tries + 1}`);
    }
    return map;
  }
}
