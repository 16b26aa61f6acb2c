// Cheapest routes on a grid of terrains. Start reading at router.ts, which searches in two ways:
// a-star.ts for any map, and run-search.ts for one whose steps are four-way and all cost the same.
export type { CostGrid, TerrainCost } from "./graph.ts";
export { Router, type RouterOptions, type Way } from "./router.ts";
