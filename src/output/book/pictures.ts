// How a book shows a maze and its answer, in lines that a press can print.
import { blankBitmap, overlayBitmap } from "../../art/bitmap.ts";
import { rgbOf } from "../../art/color.ts";
import { flatten } from "../../art/flatten.ts";
import { clamp } from "../../core/math.ts";
import type { Layer, Scene, Shape } from "../../draw/scene.ts";
import { planMaze } from "../../engines/maze/mod.ts";
import { type Box, boxOfPoints, grow } from "../../grid/box.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { draw, generate, isPuzzle } from "../../kinds/mod.ts";
import type { Shown } from "../export.ts";
import type { PlacedScene } from "../pdf/document.ts";
import { placeScene } from "../pdf/layout.ts";
import { scaleToFit } from "../size.ts";
import { thickened, THINNEST_LINE } from "./preflight.ts";

/** Dark enough to survive a copier that knows only black and white. */
const ANSWER_WALL = "#777777";
/** In passages. The answer is many times as wide as a wall, so that it is never taken for one. */
const ANSWER_WALL_WIDTH = 0.08, ANSWER_WIDTH = 0.42, WIDEST_ANSWER = 0.7;
/** In millimetres. */
const THICKEST_ANSWER_WALL = 0.5, [THINNEST_ANSWER, THICKEST_ANSWER] = [0.7, 2.2];

/** The fewest millimetres to a unit in an answer. Woven passages are narrow, and spaghetti's wide. */
const LEAST_ANSWER_UNIT = { maze: 1.3, woven: 2.2, spaghetti: 0.9 };

/** Whether a maze's answer could be followed in so little room. */
export function isAnswerPlain({ map }: Shown, room: Size): boolean {
  const woven = map.kind === "maze" && map.stats.crossings ? "woven" : "maze";
  return scaleToFit(map, room) >= LEAST_ANSWER_UNIT[map.kind === "spaghetti" ? map.kind : woven];
}

/** Millimetres to a unit: the width of a maze's passages. */
export function unitOf({ scene, box }: PlacedScene): number {
  return box.width / scene.bounds.width;
}

/** A maze's lines are thickened to what a press can print, unless `lineWidth` sets its walls. */
export function placeMap({ map, view }: Shown, room: Box, lineWidth?: number): PlacedScene {
  const whole = draw(map, { ...view, solution: false });
  const scene = isPuzzle(map) && !view?.overlay ? trimmed(whole) : whole;
  const plain = placeScene(scene, room), least = THINNEST_LINE / unitOf(plain);
  const printable = isPuzzle(map) ? restyled(scene, (shape) => thickened(shape, least)) : scene;
  return placeScene(printable, room, lineWidth);
}

/** Whatever the maze's theme: fine grey walls, and a broad black line. */
export function placeAnswer({ map }: Shown, room: Box): PlacedScene {
  const placed = placeScene(trimmed(draw(map, { theme: "ink", solution: true })), room);
  const unit = unitOf(placed);
  const wall = clamp(ANSWER_WALL_WIDTH * unit, THINNEST_LINE, THICKEST_ANSWER_WALL) / unit;
  const broad = clamp(ANSWER_WIDTH * unit, THINNEST_ANSWER, THICKEST_ANSWER) / unit;
  const line = Math.max(Math.min(broad, WIDEST_ANSWER), THINNEST_LINE / unit);
  const scene = restyled(placed.scene, (shape, { name }) => {
    if (shape.type !== "path") return shape;
    if (name === "floor") return undefined;
    if (name === "solution") return { ...shape, stroke: "#000000", strokeWidth: line };
    if (name !== "walls") return thickened(shape, THINNEST_LINE / unit);
    // A picture maze's shading would hide the answer.
    return shape.stroke ? { ...shape, stroke: ANSWER_WALL, strokeWidth: wall } : undefined;
  });
  return { ...placed, scene };
}

/** A small round maze for the title page, which gives away none of the book's own. */
export function ornamentFor(title: string): Shown {
  const seed = title.normalize("NFKC");
  const plan = planMaze({
    seed,
    width: 13,
    height: 13,
    grid: "circle",
    gates: ["north", "centre"],
  });
  return { map: generate({ kind: "maze", ...plan }) };
}

/** In passages: room for the thickest outer wall. */
const RIM = 0.5;

/** A maze without the white round it, which can be half the width of a small one. */
function trimmed(scene: Scene): Scene {
  if (scene.background !== "#ffffff") return scene;
  const cornersOf = ({ x, y, width, height }: Box): Point[] => [[x, y], [x + width, y + height]];
  const marks = scene.layers.find(({ name }) => name === "gates")!.shapes.flatMap((shape) => {
    if (shape.type === "path") return flatten(shape.d, RIM / 10).flatMap(({ points }) => points);
    return shape.type === "image" ? cornersOf(shape.box) : [];
  });
  return { ...scene, bounds: grow(boxOfPoints([...cornersOf(scene.frame), ...marks]), RIM) };
}

/** Changes or drops each shape, and lays any pixels on the paper. */
function restyled(scene: Scene, change: (shape: Shape, layer: Layer) => Shape | undefined): Scene {
  const layers = scene.layers.map((layer) => ({
    ...layer,
    shapes: layer.shapes.flatMap((shape) => change(onPaper(shape, scene.background), layer) ?? []),
  }));
  return { ...scene, layers };
}

/** An image with the paper's colour where it was transparent, since printers want none. */
export function onPaper(shape: Shape, paper: string = "#ffffff"): Shape {
  if (shape.type !== "image") return shape;
  const bitmap = blankBitmap(shape.bitmap), pixel = [...rgbOf(paper), 255];
  for (let at = 0; at < bitmap.rgba.length; at += 4) bitmap.rgba.set(pixel, at);
  overlayBitmap(bitmap, shape.bitmap, 0, 0);
  return { ...shape, bitmap };
}
