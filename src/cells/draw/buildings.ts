// What is built on rectangles of cells: doors, bridges and roofs.
import { mix } from "../../art/color.ts";
import type { Terrain } from "../../art/ground.ts";
import type { Path, PathBuilder } from "../../art/path.ts";
import { type Box, grow } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { hashAt } from "../../grid/noise.ts";
import type { MapCanvas } from "./canvas.ts";

/** A box, with positions given along the way through it and across that, each from 0 to 1. */
class OrientedBox {
  constructor(readonly box: Box, readonly runsEast: boolean) {}

  get length(): number {
    return this.runsEast ? this.box.width : this.box.height;
  }

  get breadth(): number {
    return this.runsEast ? this.box.height : this.box.width;
  }

  /** `fractions` holds along, across, along, across… */
  points(...fractions: number[]): Point[] {
    const { x, y, width, height } = this.box;
    const first = this.runsEast ? 0 : 1;
    return Array.from(
      { length: fractions.length / 2 },
      (
        _,
        at,
      ) => [x + width * fractions[2 * at + first], y + height * fractions[2 * at + 1 - first]],
    );
  }
}

/** Covers a terrain's cells with boxes, each as large as it can be. */
function boxesOf({ map }: MapCanvas, item: number): Box[] {
  const isFree = Uint8Array.from(map.cells, (other) => other === item ? 1 : 0);
  const boxes: Box[] = [];
  for (let cell = isFree.indexOf(1); cell >= 0; cell = isFree.indexOf(1, cell)) {
    const x = cell % map.width, y = Math.floor(cell / map.width);
    const rowAt = (down: number, width: number): Uint8Array =>
      isFree.subarray(cell + down * map.width, cell + down * map.width + width);
    let width = 1, height = 1;
    while (x + width < map.width && isFree[cell + width]) width++;
    while (y + height < map.height && !rowAt(height, width).includes(0)) height++;
    for (let down = 0; down < height; down++) rowAt(down, width).fill(0);
    boxes.push({ x, y, width, height });
  }
  return boxes;
}

/** The boxes of a terrain that is crossed between two others: water for bridges, walls for doors. */
function crossings(
  canvas: MapCanvas,
  item: number,
  isFlank: (terrain: Terrain) => boolean,
): OrientedBox[] {
  const flanked = (x: number, y: number): number =>
    +isFlank(canvas.map.legend[canvas.itemAt(x, y)]);
  return boxesOf(canvas, item).map((box) => {
    const { x, y, width, height } = box;
    const aboveAndBelow = flanked(x + width / 2, y - 1) + flanked(x + width / 2, y + height);
    const beside = flanked(x - 1, y + height / 2) + flanked(x + width, y + height / 2);
    return new OrientedBox(box, aboveAndBelow === beside ? width > height : aboveAndBelow > beside);
  });
}

/** Blocked water or woods can be seen across. With no look to say so, what is blocked is a wall. */
export function blocksSight({ look, cost }: Terrain): boolean {
  return look === undefined ? cost === null : ["wall", "rock", "building"].includes(look);
}

export function doors(canvas: MapCanvas, item: number): Path[] {
  const jambs = canvas.path(), leaves = canvas.path();
  for (const rect of crossings(canvas, item, blocksSight)) {
    const near = 0.5 - 0.17 / rect.length, far = 1 - near;
    const left = 0.16 / rect.breadth, right = 1 - left;
    jambs.polyline(rect.points(0.5, -left, 0.5, 1 + left));
    leaves.polyline(rect.points(near, left, far, left, far, right, near, right)).close();
  }
  const { theme: { ink }, fills, pen } = canvas;
  return [
    ...jambs.painted({ stroke: ink, strokeWidth: 0.15 * pen, barrier: "door" }),
    ...leaves.painted({ fill: fills[item], stroke: ink, strokeWidth: 0.08 * pen, sharp: true }),
  ];
}

export function bridges(canvas: MapCanvas, item: number): Path[] {
  const decks = canvas.path(), planks = canvas.path(), rails = canvas.path();
  for (const rect of crossings(canvas, item, ({ look }) => look === "water")) {
    const start = -0.35 / rect.length, end = 1 - start;
    const left = 0.08 / rect.breadth, right = 1 - left;
    decks.polyline(rect.points(start, left, end, left, end, right, start, right)).close();
    rails.polyline(rect.points(start, left, end, left));
    rails.polyline(rect.points(start, right, end, right));
    const count = canvas.isFine ? 4 * rect.length + 2 : 1;
    for (let plank = 0; plank <= count; plank++) {
      const along = start + (end - start) * plank / count;
      planks.polyline(rect.points(along, left, along, right));
    }
  }
  const fill = canvas.fills[item];
  return [
    ...decks.painted({ fill }),
    ...planks.painted({ stroke: canvas.lineOn(fill, 0.5), strokeWidth: 0.035 * canvas.pen }),
    ...rails.painted({ stroke: canvas.lineOn(fill, 0.9), strokeWidth: 0.11 * canvas.pen }),
  ];
}

const SLATE = "#6f6a66";
const SHADE = { fill: "#000000", opacity: 0.2 };

/** Buildings from above, in three tones and lit from the north-west. */
export function roofs(canvas: MapCanvas, item: number): Path[] {
  const { theme, pen, isInked, isFine } = canvas, fill = canvas.fills[item];
  const line = { stroke: canvas.lineOn(fill, 0.9), strokeWidth: 0.07 * pen, sharp: true };
  const boxes = (all: Box[]): PathBuilder =>
    all.reduce((path, box) => path.box(box), canvas.path());
  const blocks = boxesOf(canvas, item);
  if (!isFine) return boxes(blocks).painted({ fill, ...line, barrier: "wall" });
  const houses = blocks.flatMap(housesIn).map((house) => grow(house, -0.07));
  const shadows = houses.map((house) => ({ ...house, x: house.x + 0.16, y: house.y + 0.18 }));
  const tones = isInked ? [fill] : [fill, mix(fill, theme.paper, 0.2), mix(fill, SLATE, 0.35)];
  const toneOf = (house: Box): number => Math.floor(hashOf(house, 2) * tones.length);
  return [
    ...boxes(shadows).painted(isInked ? { fill: theme.ink } : SHADE),
    ...tones.flatMap((fill, tone) =>
      boxes(houses.filter((house) => toneOf(house) === tone))
        .painted({ fill, ...line, barrier: "wall" })
    ),
    ...pitches(canvas, houses, line.stroke),
  ];
}

function hashOf({ x, y }: Box, salt: number): number {
  return hashAt(2 * x, 2 * y, salt);
}

/** Halves a block, unevenly, until its parts are the size of houses. */
function housesIn(block: Box): Box[] {
  const { x, y, width, height } = block, length = Math.max(width, height);
  if (length < 3.2 + 2.5 * hashOf(block, 1)) return [block];
  const cut = Math.round(2 * length * (0.4 + 0.2 * hashOf(block, length))) / 2;
  const halves = width >= height
    ? [{ ...block, width: cut }, { ...block, x: x + cut, width: width - cut }]
    : [{ ...block, height: cut }, { ...block, y: y + cut, height: height - cut }];
  return halves.flatMap(housesIn);
}

/** The ridge of each roof, hipped or gabled, with its shaded slopes and its chimney. */
function pitches(canvas: MapCanvas, houses: readonly Box[], stroke: string): Path[] {
  const { theme, pen, isInked } = canvas;
  const slopes = canvas.path(), ridges = canvas.path(), chimneys = canvas.path();
  for (const house of houses) {
    const rect = new OrientedBox(house, house.width + hashOf(house, 3) - 0.5 > house.height);
    const hip = hashOf(house, 4) < 0.4 ? 0 : 0.42 * rect.breadth / rect.length;
    slopes.polyline(rect.points(0, 1, hip, 0.5, 1 - hip, 0.5, 1, 0, 1, 1)).close();
    ridges.polyline(rect.points(0, 0, hip, 0.5, 0, 1));
    ridges.polyline(rect.points(1, 0, 1 - hip, 0.5, 1, 1));
    ridges.polyline(rect.points(hip, 0.5, 1 - hip, 0.5));
    const [[x, y]] = rect.points(0.25 + 0.5 * hashOf(house, 5), 0.28);
    if (rect.breadth > 1) chimneys.box(grow({ x, y, width: 0, height: 0 }, 0.11));
  }
  return [
    ...isInked ? [] : slopes.painted(SHADE),
    ...ridges.painted({ stroke, strokeWidth: 0.035 * pen }),
    ...chimneys.painted({ fill: theme.paper, stroke, strokeWidth: 0.05 * pen, sharp: true }),
  ];
}
