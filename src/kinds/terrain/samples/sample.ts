import type { Look } from "../../../art/ground.ts";
import type { Symmetry } from "../../../engines/wfc/mod.ts";

export interface BuiltInSample {
  rows: string;
  legend: [symbol: string, name: string, look: Look, color: string, cost: number | null][];
  theme: string;
  places?: number;
  /** What the sample needs to look its best. The entry's own options win. */
  options: {
    n?: number;
    symmetry?: Symmetry;
    sampleWrap?: boolean;
    shape?: string;
    border?: string;
    connect?: "all";
    unit?: string;
  };
}
