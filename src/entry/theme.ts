import type { z } from "zod";
import { LOOKS } from "../art/ground.ts";
import { GROUND_STYLES, THEME_NAMES, type ThemeChanges } from "../draw/theme.ts";
import { choice, color, flag, integer, list, number, options } from "../formats/values.ts";

function colors(): z.ZodType<string[]> {
  return list(color()).refine(({ length }) => length > 0, "must hold at least one colour.");
}

const mazeChanges = options({
  paper: color().describe("Around the maze."),
  floor: color().describe("Within its outline."),
  wall: color().describe("The walls."),
  wallWidth: number(0.02, 0.8).describe("The walls' thickness, in passage widths."),
  colorBy: choice(["none", "group", "branch"]).describe(
    "Colours the walls from `palette`. Colouring by `group` gives the answer away.",
  ),
  palette: colors().describe("The colours of groups or branches."),
  shades: list(color()).describe("The colours that shade the floor, from low values to high."),
  field: choice(["distance", "speckle"]).describe(
    "What shades a spaghetti maze's floor: the distance from the entrance, or the speckle " +
      "that its walls follow.",
  ),
  solution: color().describe("The answer's line."),
  marks: color().describe("The arrows at the gates."),
}).partial();

const colorByLook = options(
  Object.fromEntries(
    LOOKS.map((look) => [look, color().describe(`Fills each terrain whose look is ${look}.`)]),
  ),
).partial();

/** A theme as an author writes it, in an entry or in a file of its own. */
export const themeChanges: z.ZodType<ThemeChanges> = options({
  extends: choice(THEME_NAMES).describe(
    "The theme to start from. Without it, the map's usual theme.",
  ),
  ground: choice(GROUND_STYLES).describe(
    "How the ground is drawn: in washes of colour, in lines alone, as exact squares, or " +
      "with the map's own tiles.",
  ),
  paper: color().describe("The margin, and the outline round letters."),
  ink: color().describe("Lines and letters."),
  tint: number(0, 1).describe("How much of the legend's colours shows over the paper."),
  colors: colorByLook.describe("Colours by look, in place of the legend's."),
  lineWidth: number(0.25, 3).describe("Multiplies the weight of lines."),
  marks: number(0, 2).describe("How thickly trees, hills and other marks stand; 0 for none."),
  ripples: integer(0, 5).describe("Lines in the water that follow the coast."),
  depths: integer(0, 8).describe("Bands that darken the water away from the coast."),
  routes: colors().describe("A colour for each route, in turn."),
  road: color().describe("The roads that join places."),
  reach: color().describe("Contours of travel cost."),
  labels: flag().describe("Whether names and room numbers are written on the map."),
  border: flag().describe("Whether a border is ruled round the map."),
  legend: flag().describe("Whether the legend is drawn under the map."),
  compass: flag().describe("Whether a compass is drawn."),
  scaleBar: flag().describe("Whether a scale bar is drawn."),
  maze: mazeChanges.describe("How mazes are drawn."),
}).partial();
