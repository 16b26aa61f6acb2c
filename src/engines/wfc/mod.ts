// Wave Function Collapse: one solver for the overlapping and the tiled model. Start reading at
// collapse.ts; docs/solver.md explains the method.
export { windowDistance } from "./balance.ts";
export { collapse, type CollapseOptions, type Watch } from "./collapse.ts";
export { connect, type Connection } from "./connect.ts";
export {
  type Bias,
  bias,
  border,
  type Constraint,
  type Pin,
  pins,
  type Reroll,
  reroll,
  type TerrainChoice,
} from "./constraints.ts";
export { EndlessMap, type Guide } from "./endless.ts";
export {
  type Learning,
  learnModel,
  type Model,
  type Pair,
  SYMMETRIES,
  type Symmetry,
  tileModel,
  type TileRules,
} from "./model.ts";
export type { Flaw, Redraw, SolvedMap } from "./redraw.ts";
export { type Share, share } from "./share.ts";
export type { WeightBias } from "./solver.ts";
export { fitsInland, interiorShare } from "./wave.ts";
