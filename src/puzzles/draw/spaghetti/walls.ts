import { type Path, PathBuilder } from "../../../art/path.ts";
import type { Wall } from "../../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../../engines/spaghetti/mod.ts";
import type { MazeStyle } from "../../../draw/maze-style.ts";

/** One path for each colour. */
export function drawWalls(maze: SpaghettiMaze, style: MazeStyle): Path[] {
  const colors = colorsOf(maze, style), pathOfColor = new Map<string, PathBuilder>();
  maze.walls.forEach((wall, index) => {
    const color = colors[index], path = pathOfColor.get(color) ?? new PathBuilder();
    pathOfColor.set(color, path);
    if (wall.root !== index - 1 || color !== colors[index - 1]) {
      path.moveTo(wall.curve[0], wall.curve[1]);
    }
    follow(path, wall);
  });
  // The outer wall's colour came first, and goes on top of the branches' feet.
  return [...pathOfColor].reverse()
    .flatMap(([stroke, path]) => path.painted({ stroke, strokeWidth: style.wallWidth }));
}

function colorsOf({ walls }: SpaghettiMaze, { colorBy, palette, wall }: MazeStyle): string[] {
  if (colorBy === "none") return walls.map(() => wall);
  if (colorBy === "group") return walls.map(({ group }) => palette[group % palette.length]);
  const colors: string[] = [], children = new Uint8Array(walls.length);
  let branches = 0;
  for (const { root } of walls) {
    if (root === null) colors.push(wall);
    else if (children[root]++ > 0) colors.push(palette[branches++ % palette.length]);
    else colors.push(colors[root]);
  }
  return colors;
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
