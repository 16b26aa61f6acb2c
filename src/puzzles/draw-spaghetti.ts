// The picture of a spaghetti maze.
import { lightness, rgbOf } from "../art/color.ts";
import { type Path, PathBuilder } from "../art/path.ts";
import { clamp, roundTo } from "../core/math.ts";
import { MAZE_THEME, type MazeStyle } from "../draw/maze-style.ts";
import type { Scene, Shape } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { ROOM_RADIUS } from "../engines/spaghetti/border.ts";
import { corridorsOf } from "../engines/spaghetti/corridors.ts";
import { isPictureMaze, type Wall } from "../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../engines/spaghetti/mod.ts";
import { speckleOf } from "../engines/spaghetti/tips.ts";
import { THINNEST_WALL } from "../engines/spaghetti/widths.ts";
import { type Box, boxOfPoints, grow } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { distanceBetween, normalAt } from "../grid/polyline.ts";
import { type GatePictures, type Opening, puzzleScene, shadeAt } from "./scene.ts";
import { traceWideWall, wideWalls } from "./wide-walls.ts";

export function drawSpaghetti(maze: SpaghettiMaze & GatePictures, view: View = {}): Scene {
  const style = themeOf(view, MAZE_THEME).maze, arcs = arcsOf(maze);
  const outer = arcs.flat(), frame = frameOf(outer);
  return puzzleScene({
    frame,
    view,
    layers: [
      { name: "floor", shapes: drawFloor(maze, frame, style) },
      { name: "walls", shapes: drawWalls(maze, style) },
    ],
    gates: maze.gates.map((gate, index) => openingAt(gate, arcs[index][0])),
    pictures: maze,
    rim: () => outer.map(startOf),
    solution: view.solution ? new PathBuilder().polyline(maze.solution).toString() : undefined,
  });
}

/** The outer wall: an arc from each gate, and a ring round each hole. */
function arcsOf({ walls, stats }: SpaghettiMaze): Wall[][] {
  const arcs: Wall[][] = [];
  for (const wall of walls.slice(0, stats.outerWalls)) {
    if (wall.root === null) arcs.push([]);
    arcs[arcs.length - 1].push(wall);
  }
  return arcs;
}

function frameOf(outer: readonly Wall[]): Box {
  const controlPoints = outer.flatMap(({ curve }) =>
    [0, 2, 4, 6].map((at): Point => [roundTo(curve[at], 10), roundTo(curve[at + 1], 10)])
  );
  return boxOfPoints(controlPoints);
}

/** The outer wall runs clockwise from each gate, so the inside is to the right of its start. */
function openingAt(at: Point, wall: Wall): Opening {
  if (isInRoom(at, wall)) return { at, room: Math.SQRT2 * ROOM_RADIUS };
  return { at, inward: normalAt([at, startOf(wall)], 0) };
}

/** A gate in the outer wall is close to the start of its arc, and one in a room is not. */
function isInRoom(gate: Point, firstOfArc: Wall): boolean {
  return distanceBetween(gate, startOf(firstOfArc)) > ROOM_RADIUS / 2;
}

function startOf({ curve }: Wall): Point {
  return [curve[0], curve[1]];
}

/** Enough that the eye sees a gradient. */
const BANDS = 64;
/** The triangles of a heat map overlap by this much, or the paper would show between them. */
const SEAM = 0.12;
/** The speckle's pixels along the frame's longer side. */
const SPECKLE_PIXELS = 480;
/** The intensity that gets the last shade. Less than 1% of a speckle is brighter. */
const BRIGHTEST = 5;

function drawFloor(maze: SpaghettiMaze, frame: Box, style: MazeStyle): Shape[] {
  const outline = traceOutline(maze);
  // The walls of a picture maze did not follow the speckle, which would only hide the picture.
  const hidesPicture = style.field === "speckle" && isPictureMaze(maze);
  if (style.shades.length === 0 || hidesPicture) return outline.painted({ fill: style.floor });
  const colors = Array.from(
    { length: BANDS },
    (_, band) => shadeAt(style.shades, band / (BANDS - 1)),
  );
  if (style.field === "distance") {
    // The crook of a fork is too tight to be shaded, and looks best filled with ink.
    const rooms = maze.gates.filter((gate, index) => isInRoom(gate, arcsOf(maze)[index][0]))
      .flatMap((gate) =>
        new PathBuilder().circle(...gate, ROOM_RADIUS).painted({ fill: style.floor })
      );
    return [...outline.painted({ fill: style.wall }), ...rooms, ...heatMap(maze, colors)];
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

/** One path for each colour. */
function drawWalls(maze: SpaghettiMaze, style: MazeStyle): Path[] {
  const colors = colorsOf(maze, style), pathOfColor = new Map<string, PathBuilder>();
  maze.walls.forEach((wall, index) => {
    const color = colors[index], path = pathOfColor.get(color) ?? new PathBuilder();
    pathOfColor.set(color, path);
    if (wall.root !== index - 1 || color !== colors[index - 1]) path.moveTo(...startOf(wall));
    follow(path, wall);
  });
  const strokeWidth = isPictureMaze(maze) ? THINNEST_WALL : style.wallWidth;
  const isLight = lightness(style.wall) > lightness(style.floor);
  const wide = isPictureMaze(maze) ? wideWalls(maze.walls, isLight) : [];
  // The outer wall's colour came first, and goes on top of the branches' feet.
  return [...pathOfColor].reverse().flatMap(([color, path]) => {
    const ink = new PathBuilder();
    for (const wall of wide) if (colors[wall.first] === color) traceWideWall(ink, wall);
    return [...path.painted({ stroke: color, strokeWidth }), ...ink.painted({ fill: color })];
  });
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

/** The edge of the floor, straight across the gates. Holes run the other way, and so stay empty. */
function traceOutline(maze: SpaghettiMaze): PathBuilder {
  const arcs = arcsOf(maze), path = new PathBuilder();
  const sides = arcs.slice(0, 2).filter(([first], index) => !isInRoom(maze.gates[index], first));
  for (const ring of [sides.flat(), ...arcs.slice(2)]) {
    ring.forEach((wall, index) => {
      if (index === 0) path.moveTo(...startOf(wall));
      else if (wall.root === null) path.lineTo(...startOf(wall));
      follow(path, wall);
    });
    path.close();
  }
  return path;
}

function follow(path: PathBuilder, { curve }: Wall): void {
  path.curveTo(curve[2], curve[3], curve[4], curve[5], curve[6], curve[7]);
}
