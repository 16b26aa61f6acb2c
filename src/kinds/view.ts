import { text } from "../formats/values.ts";

/** The options under `map:` that make up a `View`; every kind takes them. */
export const viewShape = {
  theme: text().optional().describe("How the map is drawn."),
};
