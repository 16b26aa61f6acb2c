/** How to draw a map. Nothing here changes the map itself. */
export interface View {
  /** A built-in theme's name; without it, the theme that suits the map. */
  theme?: string;
  /** Draw a maze's solution too. */
  solution?: boolean;
}
