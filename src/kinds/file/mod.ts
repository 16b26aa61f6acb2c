import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { BaseMap, BaseRecipe, Kind } from "../kind.ts";

function notBuilt(): never {
  throw new InputError("this kind of map is not built yet.", { option: ["kind"] });
}

export const file: Kind<Record<never, never>, BaseRecipe, BaseMap> = {
  summary: "Not built yet.",
  needsSeed: false,
  isPuzzle: false,
  shape: {},
  saved: z.never(),
  prepare: notBuilt,
  generate: notBuilt,
  draw: notBuilt,
  report: notBuilt,
};
