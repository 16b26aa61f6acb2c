/** Recipes, the engines and SVG drawing, for games and browsers: no native code, no I/O. @module */
export type { CellMap } from "./cells/cell-map.ts";
export type { Ground, Terrain } from "./art/ground.ts";
export { InputError } from "./core/errors.ts";
export type { Grid, Point, Size } from "./grid/grid.ts";
export { drawCellMap, drawPlain } from "./cells/draw/mod.ts";
export { drawMaze } from "./puzzles/draw-maze.ts";
export type { Scene } from "./draw/scene.ts";
export { drawSpaghetti } from "./puzzles/draw-spaghetti.ts";
export { toSvg } from "./draw/svg.ts";
export type { View } from "./draw/view.ts";
export type { GridMaze } from "./engines/maze/grid-maze.ts";
export { makeMaze, type MazeOptions } from "./engines/maze/mod.ts";
export { Router, type Way } from "./engines/route/mod.ts";
export { growSpaghetti, type SpaghettiMaze } from "./engines/spaghetti/mod.ts";
export type { SpaghettiOptions } from "./engines/spaghetti/plan.ts";
export type { Endless } from "./kinds/kind.ts";
export { draw, endless, generate, type Recipe, type WayloomMap } from "./kinds/mod.ts";
export * from "./engines/wfc/mod.ts";
