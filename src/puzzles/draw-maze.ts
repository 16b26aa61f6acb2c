// The picture of a grid maze: its floor, and its walls in as few strokes as can be.
import { lightness, mix } from "../art/color.ts";
import { type Paint, type Path, PathBuilder } from "../art/path.ts";
import { roundTo } from "../core/math.ts";
import { MAZE_THEME, type MazeStyle } from "../draw/maze-style.ts";
import type { Scene } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { type Board, cornerOf, forEachRimSide, isRim } from "../engines/maze/board.ts";
import { forEachPair, Links, neighbourOf, piecesOf, sideTowards } from "../engines/maze/graph.ts";
import type { GridMaze } from "../engines/maze/grid-maze.ts";
import { arcRadius, type MazeLattice } from "../engines/maze/lattice.ts";
import { distancesOf, linksOf, type Passages, shortestWays } from "../engines/maze/passages.ts";
import { type Box, boxOfPoints, grow } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { simplify, turn } from "../grid/polyline.ts";
import { traceWeave } from "./draw-weave.ts";
import type { Contour } from "./maze-contour.ts";
import { layOut, solutionPath } from "./maze-layout.ts";
import { type GatePictures, puzzleScene, shadeAt } from "./scene.ts";

export function drawMaze(maze: GridMaze & GatePictures, view: View = {}): Scene {
  const themed = themeOf(view, MAZE_THEME).maze;
  // The two groups are told apart by which walls touch, and a contour would touch them all.
  const { board, passages, gates, contour } = layOut(maze, themed.colorBy !== "group");
  const isWoven = Boolean(maze.stats.crossings);
  // A wall as thick as a hexagon's short side would close it.
  const widest = roundTo(board.lattice.narrowest / 2, 100);
  const limit = contour ? CONTOURED_WALL : isWoven ? WOVEN_WALL : widest;
  const style = { ...themed, wallWidth: Math.min(themed.wallWidth, widest, limit) };
  const bands = bandsOf(board, passages, maze.gates[0], style);
  const { floor, walls } = contour
    ? drawContoured(contour, linksOf(board, passages), bands, style)
    : isWoven
    ? drawWoven(maze, board, passages, bands, style)
    : { floor: drawFloor(board, bands), walls: drawWalls(maze, board, passages, style) };
  return puzzleScene({
    frame: contour ? boxOfPoints(contour.rings[0]) : frameOf(board),
    view,
    layers: [{ name: "floor", shapes: floor }, { name: "walls", shapes: walls }],
    gates,
    pictures: maze,
    rim: () => contour?.lines.flat() ?? rimOf(board),
    solution: view.solution ? solutionPath(board, maze.solution, gates) : undefined,
  });
}

interface Drawn {
  floor: Path[];
  walls: Path[];
}

/** The thickest wall that leaves paper between two woven passages. */
const WOVEN_WALL = 0.11;
/** That gap is darkened so that it is not taken for a passage, and more so in a dark theme. */
const GAP_SHADE = 0.2, DARK_GAP_SHADE = 0.5;

function drawWoven(
  maze: GridMaze,
  board: Board,
  passages: Passages,
  bands: Bands,
  style: MazeStyle,
): Drawn {
  const colors = wallColors(style), strokeWidth = style.wallWidth;
  const { rings, walls, bridges, mouths } = traceWeave(maze, board, passages, colors.length);
  const [rim] = traceBands(board, new Uint8Array(board.cells), 1);
  const isDark = lightness(style.floor) < lightness(style.wall);
  const fill = mix(style.floor, "#000000", isDark ? DARK_GAP_SHADE : GAP_SHADE);
  const gaps = style.shades.length > 0 ? { fill, stroke: fill, strokeWidth: SEAM } : { fill };
  // A tunnel's mouths lie in the bridge's cell, but have the tunnel's shade.
  const shaded = bands.paints.map(() => new PathBuilder());
  for (const { cell, box } of shaded.length > 1 ? mouths : []) {
    shaded[bands.bandByCell[cell]].box(box);
  }
  const lines = [...walls.map((d, index) => [d, colors[index]]), [bridges, style.wall]];
  return {
    floor: [
      ...drawFloor(board, bands),
      ...shaded.flatMap((path, band) => path.painted(bands.paints[band])),
      // Both are relative, so the rings must start from the origin again.
      { type: "path", d: `${rim}M0 0${rings}`, ...gaps, fillRule: "evenodd" },
    ],
    walls: lines.filter(([d]) => d !== "").map(([d, stroke]) => ({
      type: "path",
      d,
      stroke,
      strokeWidth,
    })),
  };
}

/** The thickest wall that leaves room for a passage along a contour. */
const CONTOURED_WALL = 0.34;
/** A contour is this many times as thick as a wall, but thicker by no more than the second. */
const CONTOUR_WEIGHT = 1.5, MOST_EXTRA_WEIGHT = 0.08;

function drawContoured(contour: Contour, links: Links, bands: Bands, style: MazeStyle): Drawn {
  const { board, ownerByPlot } = contour, { lattice } = board;
  const whole = new Links(lattice.corners, lattice.cornerSides), stubs: Stub[] = [];
  forEachPair(board, (plot, other, side) => {
    const a = ownerByPlot[plot], b = ownerByPlot[other];
    if (a === b || links.has(a, b)) return;
    const start = cornerOf(board, plot, side), end = cornerOf(board, plot, side + 1);
    const from = lattice.pointOf(start), to = lattice.pointOf(end);
    for (const line of contour.clip(from, to)) {
      if (line[0] === from && line[1] === to) whole.join(start, end);
      else stubs.push({ line, corner: line[0] === from ? start : end });
    }
  });
  const outer = new PathBuilder(), { wallWidth } = style;
  for (const line of contour.lines) outer.polyline(simplify(line, 0.005));
  const weight = Math.min(CONTOUR_WEIGHT * wallWidth, wallWidth + MOST_EXTRA_WEIGHT);
  return {
    floor: contouredFloor(contour, bands, style),
    walls: [
      ...strokeInColors(lattice, whole, wallColors(style), stubs)
        .map((path) => ({ ...path, strokeWidth: wallWidth })),
      ...outer.painted({ stroke: style.wall, strokeWidth: weight }),
    ],
  };
}

function contouredFloor(contour: Contour, { bandByCell, paints }: Bands, style: MazeStyle): Path[] {
  const { board, ownerByPlot, rings } = contour, { lattice } = board, within = new PathBuilder();
  for (const ring of rings) within.polyline(ring).close();
  if (style.shades.length === 0) return within.painted({ fill: style.floor, fillRule: "evenodd" });
  const isSeen = (plot: number): boolean =>
    Array.from({ length: board.sides }, (_, side) => cornerOf(board, plot, side))
      .some((corner, side, corners) =>
        contour.clip(lattice.pointOf(corner), lattice.pointOf(corners.at(side - 1)!)).length > 0
      );
  const bandByPlot = ownerByPlot.map((cell, plot) =>
    isSeen(plot) ? bandByCell[cell] : paints.length
  );
  // A mat of paper trims the shades to the contour, since clip paths trouble some editors.
  const mat = within.box(grow(boxOfPoints(rings[0]), 1.5));
  return [
    ...drawFloor(board, { bandByCell: bandByPlot, paints }),
    ...mat.painted({ fill: style.paper, fillRule: "evenodd" }),
  ];
}

function frameOf(board: Board): Box {
  const { cells, lattice } = board;
  return cells === lattice.cells ? { x: 0, y: 0, ...lattice.extent } : boxOfPoints(rimOf(board));
}

function rimOf(board: Board): Point[] {
  const rim: Point[] = [];
  forEachRimSide(
    board,
    (cell, side) => rim.push(board.lattice.pointOf(cornerOf(board, cell, side))),
  );
  return rim;
}

/** Enough that the eye sees a gradient, and few enough that each is one large shape. */
const MOST_BANDS = 64;
/** Each band overlaps its neighbours by this much, or the paper would show between them. */
const SEAM = 0.06;

/** The floor's colours. A cell whose band has no paint is left bare. */
interface Bands {
  bandByCell: ArrayLike<number>;
  paints: Paint[];
}

/** A style with shades colours each cell by its distance from the entrance. */
function bandsOf(board: Board, passages: Passages, entrance: number, style: MazeStyle): Bands {
  const bandByCell = new Uint8Array(board.cells);
  if (style.shades.length === 0) return { bandByCell, paints: [{ fill: style.floor }] };
  const tree = shortestWays(board, passages, entrance);
  const distanceByCell = distancesOf(tree, tree.scratch);
  const steps = distanceByCell.reduce((most, distance) => Math.max(most, distance)) + 1;
  const bands = Math.min(steps, MOST_BANDS);
  distanceByCell.forEach((distance, cell) =>
    bandByCell[cell] = Math.floor(distance * bands / steps)
  );
  const paints = Array.from({ length: bands }, (_, band) => {
    const color = shadeAt(style.shades, band / Math.max(1, bands - 1));
    return { fill: color, stroke: color, strokeWidth: SEAM };
  });
  return { bandByCell, paints };
}

function drawFloor(board: Board, { bandByCell, paints }: Bands): Path[] {
  return traceBands(board, bandByCell, paints.length)
    .map((d, band) => ({ type: "path", d, ...paints[band] }));
}

/** The path data that outlines each band's cells. */
function traceBands(board: Board, bandByCell: ArrayLike<number>, bands: number): string[] {
  const { cells, sides, lattice } = board;
  const tracers = Array.from({ length: bands }, () => new SideTracer(lattice));
  const tracedSidesByCell = new Uint8Array(cells);
  const isTraced = (cell: number, side: number): boolean =>
    (tracedSidesByCell[cell] & 1 << side) !== 0;
  const isBorder = (cell: number, side: number): boolean => {
    const other = neighbourOf(board, cell, side);
    return other === cell ? isRim(board, cell, side) : bandByCell[other] !== bandByCell[cell];
  };
  const traceFrom = (cell: number, side: number, tracer: SideTracer): void => {
    tracer.moveTo(cornerOf(board, cell, side));
    while (!isTraced(cell, side)) {
      tracedSidesByCell[cell] |= 1 << side;
      tracer.lineTo(cornerOf(board, cell, side + 1));
      // Swing round the corner, through the band's own cells, to the next side on its border.
      for (side = (side + 1) % sides; !isBorder(cell, side); side = (side + 1) % sides) {
        const other = neighbourOf(board, cell, side);
        if (other !== cell) side = sideTowards(board, other, cell);
        cell = other;
      }
    }
    tracer.close();
  };
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0; side < sides && bandByCell[cell] < bands; side++) {
      if (isTraced(cell, side) || !isBorder(cell, side)) continue;
      traceFrom(cell, side, tracers[bandByCell[cell]]);
    }
  }
  return tracers.map(String);
}

/** One path for each colour of wall. */
function drawWalls(maze: GridMaze, board: Board, passages: Passages, style: MazeStyle): Path[] {
  const { lattice } = board;
  // Here a link is a wall, and joins two corners.
  const noWalls = (): Links => new Links(lattice.corners, lattice.cornerSides);
  const inner = noWalls(), rim = style.colorBy === "branch" ? noWalls() : inner;
  const isGate = (cell: number, side: number): boolean =>
    maze.gates.some((gate, index) => gate === cell && maze.gateSides[index] === side);
  const build = (walls: Links, cell: number, side: number): void =>
    walls.join(cornerOf(board, cell, side), cornerOf(board, cell, side + 1));
  // `forEachPair` sees each side from its lower cell.
  const openSidesByCell = new Uint8Array(board.cells);
  passages.forEach((a, b) => {
    const cell = Math.min(a, b);
    openSidesByCell[cell] |= 1 << sideTowards(board, cell, Math.max(a, b));
  });
  forEachPair(
    board,
    (cell, _, side) => openSidesByCell[cell] & 1 << side || build(inner, cell, side),
  );
  forEachRimSide(board, (cell, side) => isGate(cell, side) || build(rim, cell, side));
  const look = { strokeWidth: style.wallWidth, sharp: maze.grid === "square" };
  return [
    ...strokeInColors(lattice, inner, wallColors(style)),
    ...rim === inner ? [] : strokeInColors(lattice, rim, [style.wall]),
  ].map((path) => ({ ...path, ...look }));
}

function wallColors({ colorBy, wall, palette }: MazeStyle): string[] {
  return colorBy === "none" ? [wall] : palette;
}

/** What a contour leaves of a wall, and the corner whose colour it takes. */
interface Stub {
  line: Point[];
  corner: number;
}

/** Walls that touch share a colour. This uses up `walls`. */
function strokeInColors(
  lattice: MazeLattice,
  walls: Links,
  colors: readonly string[],
  stubs: readonly Stub[] = [],
): Path[] {
  const tracers = colors.map(() => new SideTracer(lattice));
  const rankOf = colors.length === 1 ? (): number => 0 : rankBySize(walls);
  const { degreeByCell: degreeByCorner } = walls;
  // A line must end at every corner where an odd number of walls meet, so starting at those gives
  // the fewest lines. Only closed loops are left after that.
  for (const startsAt of [0b1, 0b111]) {
    for (let corner = 0; corner < walls.cells; corner++) {
      while ((degreeByCorner[corner] & startsAt) !== 0) {
        follow(walls, corner, tracers[rankOf(corner) % tracers.length]);
      }
    }
  }
  for (const { line, corner } of stubs) tracers[rankOf(corner) % tracers.length].addLine(line);
  const paths = tracers.map((tracer, at): Path => ({
    type: "path",
    d: `${tracer}`,
    stroke: colors[at],
  }));
  return paths.filter(({ d }) => d !== "");
}

/** Numbers the connected pieces of wall from the largest, so that large ones differ in colour. */
function rankBySize(walls: Links): (corner: number) => number {
  const pieces = piecesOf(walls);
  const roots = pieces.roots((root) => walls.degreeByCell[root] > 0);
  const rankByRoot = new Map(roots.map((root, rank) => [root, rank]));
  return (corner) => rankByRoot.get(pieces.rootOf(corner)) ?? corner;
}

/** Draws and removes walls until there is none to go on with, keeping straight on where it can. */
function follow(walls: Links, corner: number, tracer: SideTracer): void {
  tracer.moveTo(corner);
  for (let step = 0; walls.degreeByCell[corner] > 0; corner += step) {
    // Along a line or a ring, corners are numbered in even steps.
    if (!walls.has(corner, corner + step)) step = neighbourOf(walls, corner, 0) - corner;
    walls.part(corner, corner + step);
    tracer.lineTo(corner + step);
  }
}

/** Draws along a grid's sides from corner to corner, and merges those on one line or one circle. */
class SideTracer {
  readonly #path = new PathBuilder();
  #corner = 0;
  /** The stretch that is not yet written; its radius is 0 if it is straight. */
  #from: Point = [0, 0];
  #to: Point = this.#from;
  #radius = 0;

  constructor(private readonly lattice: MazeLattice) {}

  moveTo(corner: number): void {
    this.#flush();
    this.#corner = corner;
    this.#from = this.#to = this.lattice.pointOf(corner);
    this.#path.moveTo(this.#to[0], this.#to[1]);
  }

  lineTo(corner: number): void {
    const point = this.lattice.pointOf(corner);
    const radius = arcRadius(this.lattice, this.#corner, corner);
    if (radius !== this.#radius || !this.#canReach(point)) this.#flush();
    this.#corner = corner;
    this.#to = point;
    this.#radius = radius;
  }

  close(): void {
    this.#flush();
    this.#path.close();
  }

  /** A line that need not run from corner to corner. */
  addLine(line: readonly Point[]): void {
    this.#flush();
    this.#path.polyline(line);
  }

  toString(): string {
    this.#flush();
    return this.#path.toString();
  }

  #canReach(point: Point): boolean {
    if (this.#radius === 0) return Math.abs(turn(this.#from, this.#to, point)) < 1e-6;
    // Past a quarter turn, rounding an arc's ends would visibly move its middle.
    const dx = point[0] - this.#from[0], dy = point[1] - this.#from[1];
    return dx * dx + dy * dy < 2.01 * this.#radius * this.#radius;
  }

  #flush(): void {
    const from = this.#from, to = this.#to, middle = this.lattice.extent.width / 2;
    if (from === to) return;
    if (this.#radius === 0) this.#path.lineTo(to[0], to[1]);
    else this.#path.arcTo(this.#radius, turn([middle, middle], from, to) > 0, to[0], to[1]);
    this.#from = to;
  }
}
