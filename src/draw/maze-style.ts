import { roundTo } from "../core/math.ts";

/** The theme of a maze whose entry names none. */
export const MAZE_THEME = "ink";

/** How a theme draws a maze of either kind. Colours are `#rrggbb`, and widths are in passages. */
export interface MazeStyle {
  /** Around the maze. */
  paper: string;
  /** Within its outline. */
  floor: string;
  wall: string;
  wallWidth: number;
  /**
   * Takes the walls' colours from `palette`: one for each branch, or one for
   * each side of the solution, which gives the answer away.
   */
  colorBy: "none" | "group" | "branch";
  palette: string[];
  /** From low to high, for the field beneath the walls. Empty for a plain floor. */
  shades: string[];
  /** The distance from the entrance, or the speckle, which only a spaghetti maze has. */
  field: "distance" | "speckle";
  solution: string;
  /** The arrows at the gates. */
  marks: string;
}

/** A line through the passages that keeps well clear of their walls. */
export function trailWidth({ wallWidth }: MazeStyle): number {
  return roundTo(0.3 * (1 - wallWidth), 100);
}

const ink: MazeStyle = {
  paper: "#ffffff",
  floor: "#ffffff",
  wall: "#000000",
  wallWidth: 0.16,
  colorBy: "none",
  palette: ["#1f6f8b", "#d1495b"],
  shades: [],
  field: "distance",
  solution: "#d62839",
  marks: "#000000",
};

export const MAZE_STYLES = {
  ink,
  atlas: {
    ...ink,
    paper: "#f1e7cf",
    floor: "#faf4e2",
    wall: "#3f6042",
    wallWidth: 0.34,
    solution: "#b23a2b",
    marks: "#5b4630",
  },
  blueprint: {
    ...ink,
    paper: "#17427a",
    floor: "#1d4f8f",
    wall: "#eaf3ff",
    wallWidth: 0.14,
    solution: "#ffd45e",
    marks: "#eaf3ff",
  },
  pixel: { ...ink, wallWidth: 0.5 },
  groups: {
    ...ink,
    paper: "#fdf8ef",
    floor: "#fdf8ef",
    wall: "#2b2d42",
    wallWidth: 0.36,
    colorBy: "group",
    solution: "#2b2d42",
    marks: "#2b2d42",
  },
  branches: {
    ...ink,
    paper: "#191b2b",
    floor: "#191b2b",
    wall: "#f3efe4",
    wallWidth: 0.36,
    colorBy: "branch",
    palette: ["#ff6b6b", "#4ecdc4", "#ffd166", "#7aa5ff", "#f78fd0", "#8fdc6f", "#ff9f54"],
    solution: "#ffffff",
    marks: "#f3efe4",
  },
  speckle: {
    ...ink,
    paper: "#0d1326",
    floor: "#0d1326",
    wall: "#fdf6e3",
    shades: ["#0d1326", "#1b3a6b", "#1f7a8c", "#4fb99f", "#c9e78a"],
    field: "speckle",
    solution: "#ff7a59",
    marks: "#fdf6e3",
  },
  heat: {
    ...ink,
    paper: "#fffaf0",
    floor: "#fffaf0",
    wall: "#2a1533",
    shades: ["#fff3b0", "#ffc15e", "#f5794f", "#d1467c", "#7d3c98"],
    solution: "#0b4f6c",
    marks: "#2a1533",
  },
} satisfies Record<string, MazeStyle>;
