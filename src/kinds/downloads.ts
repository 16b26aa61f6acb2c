import type { z } from "zod";
import { choice, list } from "../formats/values.ts";

/** The options under `map:` that ask for files beside the usual ones; every kind takes them. */
export const downloadsShape = {
  downloads: list(choice(["pdf"])).default([]).describe("More files to publish with the map."),
};

export type Downloads = z.output<z.ZodObject<typeof downloadsShape>>;
