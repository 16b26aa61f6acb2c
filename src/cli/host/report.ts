import { countOf } from "../../core/words.ts";
import type { Work } from "../../site/build/job.ts";
import type { Summary } from "./builder.ts";

/** Prints a build's warnings, and then a line such as "Built 3 maps into _site (1 generated, …)". */
export function report({ maps, work, warnings }: Summary, place: string): void {
  for (const warning of warnings) console.warn(warning);
  const count = (step: Work): number => work.filter((done) => done === step).length;
  const effort = `${count("map")} generated, ${count("pictures")} drawn`;
  console.log(`Built ${countOf(maps, "map")} into ${place} (${effort}).`);
}
