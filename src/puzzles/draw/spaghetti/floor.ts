import { type Path, PathBuilder } from "../../../art/path.ts";
import { clamp } from "../../../core/math.ts";
import { corridorsOf } from "../../../engines/spaghetti/corridors.ts";
import type { SpaghettiMaze } from "../../../engines/spaghetti/mod.ts";
import { speckleOf } from "../../../engines/spaghetti/potential.ts";
import { rgbOf } from "../../../art/color.ts";
import { shadeAt } from "../maze/shades.ts";
import type { MazeStyle } from "../../../draw/maze-style.ts";
import { type Box, grow } from "../../../grid/box.ts";
import type { Shape } from "../../../draw/scene.ts";
import { traceOutline } from "./walls.ts";

/** Enough that the eye sees a gradient. */
const BANDS = 64;
/** The triangles of a heat map overlap by this much, or the paper would show between them. */
const SEAM = 0.12;
/** The speckle's pixels along the frame's longer side. */
const SPECKLE_PIXELS = 480;
/** The intensity that gets the last shade. Less than 1% of a speckle is brighter. */
const BRIGHTEST = 5;

export function drawFloor(maze: SpaghettiMaze, frame: Box, style: MazeStyle): Shape[] {
  const outline = traceOutline(maze.walls.slice(0, maze.stats.outerWalls));
  if (style.shades.length === 0) return outline.painted({ fill: style.floor });
  const colors = Array.from(
    { length: BANDS },
    (_, band) => shadeAt(style.shades, band / (BANDS - 1)),
  );
  if (style.field === "distance") {
    // The crook of a fork is too tight to be shaded, and looks best filled with ink.
    return [...outline.painted({ fill: style.wall }), ...heatMap(maze, colors)];
  }
  // A mat of paper trims the picture to the outline, since clip paths trouble some editors.
  const mat = outline.box(grow(frame, 0.5)).painted({ fill: style.paper, fillRule: "evenodd" });
  return [specklePicture(maze, frame, colors), ...mat];
}

/** Shades the passages by their distance from the entrance. */
function heatMap(maze: SpaghettiMaze, colors: readonly string[]): Path[] {
  const corridors = corridorsOf(maze), { count, distance } = corridors;
  const furthest = distance.reduce((most, value) => Math.max(most, value), 1);
  const paths = colors.map(() => new PathBuilder(10));
  for (let node = 0; node < count; node++) {
    const band = Math.round((BANDS - 1) * distance[node] / furthest);
    paths[band].polyline(corridors.cornersOf(node)).close();
  }
  return colors.flatMap((fill, band) =>
    paths[band].painted({ fill, stroke: fill, strokeWidth: SEAM })
  );
}

function specklePicture(maze: SpaghettiMaze, box: Box, colors: readonly string[]): Shape {
  const speckle = speckleOf(maze), pixels = colors.map((color) => [...rgbOf(color), 255]);
  const scale = SPECKLE_PIXELS / Math.max(box.width, box.height);
  const width = Math.ceil(box.width * scale), height = Math.ceil(box.height * scale);
  const rgba = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const y = box.y + (row + 0.5) * box.height / height;
    for (let column = 0; column < width; column++) {
      const intensity = speckle.at(box.x + (column + 0.5) * box.width / width, y);
      // The root brings out the dim features, which the walls follow as closely as the bright.
      const band = Math.round((BANDS - 1) * Math.sqrt(clamp(intensity / BRIGHTEST, 0, 1)));
      rgba.set(pixels[band], 4 * (row * width + column));
    }
  }
  return { type: "image", box, bitmap: { width, height, rgba } };
}
