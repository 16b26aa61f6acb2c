import type { Look } from "../art/ground.ts";
import { MAZE_STYLES, type MazeStyle } from "./maze-style.ts";

export const GROUND_STYLES = ["painted", "inked", "squares", "tiles"] as const;

/** Everything about a picture that is a matter of taste. `entry/theme.ts` describes each field. */
export interface Theme {
  ground: typeof GROUND_STYLES[number];
  paper: string;
  ink: string;
  tint: number;
  colors: Partial<Record<Look, string>>;
  lineWidth: number;
  marks: number;
  ripples: number;
  depths: number;
  routes: string[];
  road: string;
  reach: string;
  labels: boolean;
  border: boolean;
  legend: boolean;
  compass: boolean;
  scaleBar: boolean;
  maze: MazeStyle;
}

/** A theme of an author's: what differs from the one that it extends. */
export interface ThemeChanges extends Partial<Omit<Theme, "maze">> {
  extends?: ThemeName;
  maze?: Partial<MazeStyle>;
}

const atlas: Theme = {
  ground: "painted",
  paper: "#f4ecd6",
  ink: "#382c22",
  tint: 1,
  colors: {},
  lineWidth: 1,
  marks: 1,
  ripples: 3,
  depths: 4,
  routes: ["#b3261e", "#1f4e9c", "#7b2d8e", "#c75f00", "#0b6b5d"],
  road: "#6b4226",
  reach: "#8e2f5a",
  labels: true,
  border: true,
  legend: true,
  compass: true,
  scaleBar: true,
  maze: MAZE_STYLES.atlas,
};

const ink: Theme = {
  ...atlas,
  ground: "inked",
  paper: "#ffffff",
  ink: "#000000",
  tint: 0,
  depths: 0,
  routes: ["#000000"],
  road: "#000000",
  reach: "#000000",
  maze: MAZE_STYLES.ink,
};

const blueprint: Theme = {
  ...ink,
  paper: "#17427a",
  ink: "#eaf3ff",
  colors: {
    floor: "#2c65ad",
    road: "#2c65ad",
    market: "#2c65ad",
    building: "#2c65ad",
    water: "#0f3262",
  },
  routes: ["#ffd45e", "#ff9b85", "#8ef0c5", "#e3b5ff"],
  road: "#eaf3ff",
  reach: "#8ef0c5",
  maze: MAZE_STYLES.blueprint,
};

const pixel: Theme = {
  ...atlas,
  ground: "squares",
  paper: "#ffffff",
  ink: "#1a1a1a",
  routes: ["#e5202e", "#1565ff", "#b01fe0", "#ff8500", "#00917c"],
  border: false,
  legend: false,
  compass: false,
  scaleBar: false,
  maze: MAZE_STYLES.pixel,
};

/** A theme made for mazes lends its paper and its inks to any other map. */
function fromMaze(maze: MazeStyle): Theme {
  const routes = [...new Set([maze.solution, ...maze.palette])];
  const { paper, marks } = maze;
  return { ...atlas, paper, ink: marks, tint: 0.5, routes, road: marks, reach: routes[0], maze };
}

export const THEMES = {
  atlas,
  ink,
  blueprint,
  pixel,
  tiles: { ...pixel, ground: "tiles" },
  groups: fromMaze(MAZE_STYLES.groups),
  branches: fromMaze(MAZE_STYLES.branches),
  speckle: fromMaze(MAZE_STYLES.speckle),
  heat: fromMaze(MAZE_STYLES.heat),
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

export const THEME_NAMES = Object.keys(THEMES) as ThemeName[];

/** `base` with `changes` made. New paper or ink reaches mazes too, unless `maze` says otherwise. */
export function extendTheme(base: Theme, changes: Omit<ThemeChanges, "extends">): Theme {
  const { paper, ink } = changes;
  return {
    ...base,
    ...changes,
    colors: { ...base.colors, ...changes.colors },
    maze: {
      ...base.maze,
      ...paper && { paper, floor: paper },
      ...ink && { wall: ink, marks: ink },
      ...changes.maze,
    },
  };
}
