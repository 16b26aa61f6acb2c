import type { Bitmap } from "../../art/bitmap.ts";
import { InputError } from "../../core/errors.ts";
import type { Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import { readBitmap, readHeader } from "../bitmap.ts";
import type { InputFile } from "../file.ts";

/** Opens a picture; a failure says what wanted it, such as `tile "bend"`. */
export function openPicture(beside: InputFile, name: string, owner: string): InputFile {
  try {
    return beside.open(name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${owner} needs the picture "${name}", but ${error.problem}`);
  }
}

/** Reads the pictures of one map or tileset, which share the limit on pixels. */
export class BitmapReader {
  readonly #bitmapByPath = new Map<string, Bitmap>();
  #pixels = 0;

  read(file: InputFile): Bitmap {
    if (!this.#bitmapByPath.has(file.path)) {
      this.spend(readHeader(file));
      this.#bitmapByPath.set(file.path, readBitmap(file));
    }
    return this.#bitmapByPath.get(file.path)!;
  }

  spend({ width, height }: Size): void {
    this.#pixels += width * height;
    if (this.#pixels <= LIMITS.pixels) return;
    throw new InputError(
      `the tiles' pictures hold more than ${formatNumber(LIMITS.pixels)} pixels, which is the ` +
        "limit. Use smaller ones.",
    );
  }
}
