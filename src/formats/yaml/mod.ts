export { check } from "./check.ts";
export { locating, type Locator, type Positions } from "./positions.ts";
export { readYaml, type Yaml } from "./read.ts";
export { writeYaml } from "./write.ts";
