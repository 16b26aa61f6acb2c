export { type Legend, legendOption } from "./legend.ts";
export { isFileName, readGround, sourceOption } from "./read.ts";
export { groundReport } from "./report.ts";
