export type { Country, Footing } from "./board.ts";
export type { Regions } from "./regions.ts";
export { Router, type RouterOptions, type Way } from "./router.ts";
