import type { Path } from "../../core/art.ts";
import type { Wall } from "../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../engines/spaghetti/mod.ts";
import type { MazeStyle } from "../maze/style.ts";
import { PathBuilder } from "../path.ts";

/** One path for each colour. */
export function drawWalls({ walls, stats }: SpaghettiMaze, style: MazeStyle): Path[] {
  const { colorBy, palette, wall: plain, wallWidth } = style;
  const pathOfColor = new Map<string, PathBuilder>();
  let branches = 0, path = new PathBuilder();
  walls.forEach((wall, index) => {
    // A branch's walls follow one another, so a new stroke is a new branch.
    if (wall.root !== index - 1) {
      const color = colorBy === "group"
        ? palette[wall.group % palette.length]
        : colorBy === "branch" && index >= stats.outerWalls
        ? palette[branches++ % palette.length]
        : plain;
      pathOfColor.set(color, path = pathOfColor.get(color) ?? new PathBuilder());
      path.moveTo(wall.curve[0], wall.curve[1]);
    }
    follow(path, wall);
  });
  // The outer wall's colour came first, and goes on top of the branches' feet.
  return [...pathOfColor].reverse()
    .flatMap(([stroke, path]) => path.painted({ stroke, strokeWidth: wallWidth }));
}

/** The outer wall as one closed line, straight across the gates. */
export function traceOutline(outer: readonly Wall[]): PathBuilder {
  const path = new PathBuilder().moveTo(outer[0].curve[0], outer[0].curve[1]);
  outer.forEach((wall, index) => {
    if (index > 0 && wall.root === null) path.lineTo(wall.curve[0], wall.curve[1]);
    follow(path, wall);
  });
  return path.close();
}

function follow(path: PathBuilder, { curve }: Wall): void {
  path.curveTo(curve[2], curve[3], curve[4], curve[5], curve[6], curve[7]);
}
