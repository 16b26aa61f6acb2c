// Cheapest routes on a grid of terrains. Start reading at router.ts.
export type { CostGrid, TerrainCost } from "./graph.ts";
export { Router, type RouterOptions, type Way } from "./router.ts";
