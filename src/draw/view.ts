import { InputError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import {
  extendTheme,
  type Theme,
  THEME_NAMES,
  type ThemeChanges,
  type ThemeName,
  THEMES,
} from "./theme.ts";

/** How to draw a map, as plain JSON data. Nothing here changes the map itself. */
export interface View {
  /** A built-in theme's name, or changes to one; without it, the theme that suits the map. */
  theme?: string | ThemeChanges;
  overlay?: Overlay;
  /** A smooth line, unless told. */
  routeStyle?: "line" | "dots";
  /** What one cell measures, for the scale bar. */
  scale?: Distance;
  /** Draw a maze's solution too. */
  solution?: boolean;
}

/** A grid laid over the picture, for play at a table. */
export interface Overlay {
  grid: "square" | "hex";
  /** A square's side, or a hex's width between opposite sides, in cells. */
  size?: number;
  /** Whether columns and rows are numbered; true unless told. */
  numbers?: boolean;
}

export interface Distance {
  length: number;
  unit: string;
}

/** The theme that a view asks for; `usual` names the one that suits the map. */
export function themeOf({ theme = {} }: View, usual: string): Theme {
  if (typeof theme === "string") return builtInTheme(theme);
  const { extends: name = usual, ...changes } = theme;
  return extendTheme(builtInTheme(name), changes);
}

function builtInTheme(name: string): Theme {
  if (Object.hasOwn(THEMES, name)) return THEMES[name as ThemeName];
  const problem = `there is no theme called "${name}". ${suggest(name, THEME_NAMES)}`;
  throw new InputError(problem, { option: ["theme"] });
}
