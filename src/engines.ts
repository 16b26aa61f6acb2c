/** The engines and SVG drawing alone, for games and browsers: no native code, no I/O. @module */
export type { CellMap, Ground, Terrain } from "./core/cell-map.ts";
export { InputError } from "./core/errors.ts";
export type { Grid, Point, Size } from "./core/grid.ts";
export { drawCellMap, drawPlain } from "./draw/cells/mod.ts";
export { drawMaze } from "./draw/maze/mod.ts";
export type { Scene } from "./draw/scene.ts";
export { drawSpaghetti } from "./draw/spaghetti/mod.ts";
export { toSvg } from "./draw/svg.ts";
export type { View } from "./draw/view.ts";
export { type GridMaze, makeMaze } from "./engines/maze/mod.ts";
export type { MazeOptions } from "./engines/maze/plan.ts";
export { Router, type Way } from "./engines/route/mod.ts";
export { growSpaghetti, type SpaghettiMaze } from "./engines/spaghetti/mod.ts";
export type { SpaghettiOptions } from "./engines/spaghetti/plan.ts";
export * from "./engines/wfc/mod.ts";
