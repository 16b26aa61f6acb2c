import type * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import { SYMMETRIES } from "../../engines/wfc/mod.ts";
import { choice, flag, integer, size } from "../../formats/values.ts";
import { legendOption, sourceOption } from "../../cells/ground/mod.ts";
import { steeringShape } from "../../cells/steering/mod.ts";
import { featureShape } from "../../cells/kind.ts";
import { SAMPLE_NAMES } from "./samples/mod.ts";

const LARGEST_WINDOW = 16;

export const terrainShape = {
  sample: sourceOption().meta({ examples: SAMPLE_NAMES }).default("islands").describe(
    "What the map is learned from: rows of symbols, a file, or one of the built-in samples " +
      `(${SAMPLE_NAMES.map((name) => `\`${name}\``).join(", ")}), which bring their own defaults.`,
  ),
  legend: legendOption,
  size: size(1, LIMITS.side, LIMITS.cells).prefault("64x48").describe("Width and height in cells."),
  n: integer(1, LARGEST_WINDOW).optional().describe(
    "Every n×n window of the map occurs in the sample. It is 2 unless given; " +
      "3 keeps more of the sample's shapes.",
  ),
  symmetry: choice(SYMMETRIES).optional().describe(
    "How the sample's windows may be turned: `rotate` unless given, or `none` for a Tiled map.",
  ),
  wrap: flag().default(false).describe("Make opposite edges of the map fit each other."),
  sampleWrap: flag().optional().describe("Also learn the windows that cross the sample's edges."),
  ground: flag().default(false).describe(
    "For side views: the sample's last pattern fills the bottom row, and appears nowhere else.",
  ),
  ...steeringShape,
  ...featureShape,
};

export type TerrainOptions = z.output<z.ZodObject<typeof terrainShape>>;
