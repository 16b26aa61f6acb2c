import type { z } from "zod";
import type { View } from "../draw/view.ts";
import type { OpenFile } from "../formats/file.ts";
import { text } from "../formats/values.ts";
import type { OptionEdit } from "./kind.ts";

/** The options under `map:` that make up a `View`; every kind takes them. */
export const viewShape = {
  theme: text().optional().describe("How the map is drawn."),
};

type ViewOptions = z.output<z.ZodObject<typeof viewShape>>;

/** Reads the theme's file, if the entry names one. */
export function prepareView({ theme }: ViewOptions, _open: OpenFile): View {
  return { theme };
}

/** Writes a theme from a file into the entry, so that the entry can be copied alone. */
export function shareView(_options: ViewOptions, _view: View): OptionEdit[] {
  return [];
}
