// Wave Function Collapse: one solver for the overlapping and the tiled model. See docs/solver.md.
export { type Collapse, collapse, type Watch } from "./collapse.ts";
export type { Constraint, Wish } from "./constraint.ts";
export { type Bias, bias } from "./constraints/bias.ts";
export { connect, type Connection } from "./constraints/connect.ts";
export { border, type Pin, pins } from "./constraints/pins.ts";
export { type Share, share } from "./constraints/share.ts";
export { type Learning, learnModel, SYMMETRIES, type Symmetry } from "./learn.ts";
export { type Model, type Pair, tileModel, type TileRules } from "./model.ts";
