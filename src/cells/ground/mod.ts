export { type Legend, legendOption } from "./legend.ts";
export { isFileName, readGround, sourceOption } from "./read.ts";
export { writeGround } from "./write.ts";
