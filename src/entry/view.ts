import * as z from "zod";
import { blame } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { OptionEdit } from "../core/map.ts";
import { THEME_NAMES, type ThemeChanges } from "../draw/theme.ts";
import type { Distance, View } from "../draw/view.ts";
import { type InputFile, type OpenFile, textOf } from "../formats/file.ts";
import { check, choice, flag, mustBe, number, options, text } from "../formats/values.ts";
import { readYaml } from "../formats/yaml/document.ts";
import { locating } from "../formats/yaml/positions.ts";
import { themeChanges } from "./theme.ts";

const THEME_FILE = /\.ya?ml$/i;
const GRIDS = ["square", "hex"] as const;

const overlay = z.union([
  choice(GRIDS).transform((grid) => ({ grid })),
  options({
    grid: choice(GRIDS).describe("The shape of the overlay's cells."),
    size: number(0.5, LIMITS.side).optional().describe(
      "A square's side, or a hex's width between opposite sides, in cells.",
    ),
    numbers: flag().default(true).describe("Whether columns and rows are numbered."),
  }),
]);

const distance = text().transform((typed, context): Distance => {
  const [, length, unit] = /^(\d*\.?\d+) *([^\d\s.,].{0,23})$/.exec(typed.trim()) ?? [];
  if (Number(length) >= 0.001 && Number(length) <= 1e9) return { length: Number(length), unit };
  const message = mustBe('a length and its unit, such as "6 miles"').error({ input: typed });
  context.issues.push({ code: "custom", message, input: typed });
  return z.NEVER;
});

/** The options under `map:` that make up a `View`; every kind takes them. */
export const viewShape = {
  theme: z.union([text().meta({ examples: THEME_NAMES }), themeChanges]).optional().describe(
    `How the map is drawn: ${THEME_NAMES.map((name) => `\`${name}\``).join(", ")}, ` +
      "changes to one of those, or a .yml file of changes.",
  ),
  overlay: overlay.optional().describe("A numbered `square` or `hex` grid over the picture."),
  routeStyle: choice(["line", "dots"]).optional().describe(
    "Routes as a smooth `line` (the default), or as `dots`, one for each step.",
  ),
  scale: distance.optional().describe('What one cell measures, such as "6 miles" or "5 ft".'),
};

type ViewOptions = z.output<z.ZodObject<typeof viewShape>>;

/** Reads the theme's file, if the entry names one. */
export function prepareView(written: ViewOptions, open: OpenFile): View {
  const { theme } = written;
  if (typeof theme !== "string") return written;
  if (!THEME_FILE.test(theme)) {
    return { ...written, ...check(options({ theme: choice(THEME_NAMES) }), { theme }) };
  }
  return { ...written, theme: blame({ option: ["theme"] }, () => readTheme(open(theme))) };
}

/** Writes a theme from a file into the entry, so that the entry can be copied alone. */
export function inlineTheme({ theme }: ViewOptions, view: View): OptionEdit[] {
  const isFile = typeof theme === "string" && THEME_FILE.test(theme);
  return isFile ? [{ option: ["theme"], value: view.theme }] : [];
}

function readTheme(file: InputFile): ThemeChanges {
  const yaml = readYaml(textOf(file), file.path);
  return locating(yaml, () => check(themeChanges, yaml.value));
}
