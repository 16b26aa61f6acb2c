import { type Theme, type ThemeChanges, THEMES } from "./theme.ts";

/** How to draw a map, as plain JSON data. Nothing here changes the map itself. */
export interface View {
  /** A built-in theme's name, or changes to one; without it, the theme that suits the map. */
  theme?: string | ThemeChanges;
  overlay?: Overlay;
  /** Draw a maze's solution too. */
  solution?: boolean;
}

/** A grid laid over the picture, for play at a table. */
export interface Overlay {
  grid: "square" | "hex";
  /** A square's side, or a hex's width between opposite sides, in cells. */
  size?: number;
  /** Whether each square or hex shows its column and row; true unless told. */
  numbers?: boolean;
}

/** The theme that a view asks for; `usual` names the one that suits the map. */
export function themeOf({ theme = {} }: View, usual: string): Theme {
  const { extends: name = usual, ...changes } = typeof theme === "string"
    ? { extends: theme }
    : theme;
  return { ...THEMES[name], ...changes };
}
