import type { z } from "zod";
import { integer, number, options, text } from "../../formats/values.ts";
import { printShape } from "../../entry/downloads.ts";

export const bookOptions = options({
  ...printShape,
  title: text().optional(),
  author: text().optional(),
  /** Added to the margin by the spine, in millimetres. */
  gutter: number(0, 100).default(7),
  /** To a page; 0 leaves them out. */
  answers: integer(0, 9).default(4)
    .refine((count) => [0, 1, 2, 4, 6, 9].includes(count), "must be 0, 1, 2, 4, 6 or 9."),
});

export type BookOptions = z.output<typeof bookOptions>;

/** `paper` is a name or a size, such as "letter" or "6x9in". Lengths are in millimetres. */
export type BookSettings = Partial<Omit<BookOptions, "paper">> & {
  paper?: string | BookOptions["paper"];
};
