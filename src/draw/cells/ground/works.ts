// What is built on the ground, seen from above: doors, bridges and roofs.
import type { Path } from "../../../core/art.ts";
import type { Look } from "../../../core/cell-map.ts";
import type { Point } from "../../../core/grid.ts";
import { mix } from "../../../core/color.ts";
import { type Box, grow, type Layer } from "../../scene.ts";
import { hashAt } from "../noise.ts";
import type { Sheet } from "../sheet.ts";

/** A box, with positions given along the way through it and across that, each from 0 to 1. */
class Plot {
  constructor(readonly box: Box, readonly runsEast: boolean) {}

  get length(): number {
    return this.runsEast ? this.box.width : this.box.height;
  }

  get breadth(): number {
    return this.runsEast ? this.box.height : this.box.width;
  }

  /** `shares` holds along, across, along, across… */
  points(...shares: number[]): Point[] {
    const { x, y, width, height } = this.box;
    const first = this.runsEast ? 0 : 1;
    return Array.from(
      { length: shares.length / 2 },
      (_, at) => [x + width * shares[2 * at + first], y + height * shares[2 * at + 1 - first]],
    );
  }
}

export function workLayers(sheet: Sheet): Layer[] {
  const layer = (name: string, look: Look, draw: (sheet: Sheet, item: number) => Path[]): Layer => (
    { name, shapes: sheet.itemsThatLook(look).flatMap((item) => draw(sheet, item)) }
  );
  return [
    layer("bridges", "bridge", bridges),
    layer("doors", "door", doors),
    layer("buildings", "building", roofs),
  ];
}

/** Covers a terrain's cells with boxes, each as large as it can be . */
function boxesOf({ map }: Sheet, item: number): Box[] {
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

/** Plots for a terrain that is crossed between two others: water for bridges, walls for doors. */
function crossings(sheet: Sheet, item: number, flanks: readonly (Look | undefined)[]): Plot[] {
  const flanked = (x: number, y: number): number => flanks.includes(sheet.lookAt(x, y)) ? 1 : 0;
  return boxesOf(sheet, item).map((box) => {
    const { x, y, width, height } = box;
    const aboveAndBelow = flanked(x + width / 2, y - 1) + flanked(x + width / 2, y + height);
    const beside = flanked(x - 1, y + height / 2) + flanked(x + width, y + height / 2);
    return new Plot(box, aboveAndBelow === beside ? width > height : aboveAndBelow > beside);
  });
}

function doors(sheet: Sheet, item: number): Path[] {
  const jambs = sheet.path(), leaves = sheet.path();
  for (const plot of crossings(sheet, item, ["wall", "rock", "building"])) {
    const near = 0.5 - 0.17 / plot.length, far = 1 - near;
    const left = 0.16 / plot.breadth, right = 1 - left;
    jambs.polyline(plot.points(0.5, -left, 0.5, 1 + left));
    leaves.polyline(plot.points(near, left, far, left, far, right, near, right)).close();
  }
  const { theme: { ink }, fills, pen } = sheet;
  return [
    ...jambs.painted({ stroke: ink, strokeWidth: 0.15 * pen }),
    ...leaves.painted({ fill: fills[item], stroke: ink, strokeWidth: 0.08 * pen, sharp: true }),
  ];
}

function bridges(sheet: Sheet, item: number): Path[] {
  const decks = sheet.path(), planks = sheet.path(), rails = sheet.path();
  for (const plot of crossings(sheet, item, ["water"])) {
    const start = -0.35 / plot.length, end = 1 - start;
    const left = 0.08 / plot.breadth, right = 1 - left;
    decks.polyline(plot.points(start, left, end, left, end, right, start, right)).close();
    rails.polyline(plot.points(start, left, end, left));
    rails.polyline(plot.points(start, right, end, right));
    const count = sheet.isFine ? 4 * plot.length + 2 : 1;
    for (let plank = 0; plank <= count; plank++) {
      const along = start + (end - start) * plank / count;
      planks.polyline(plot.points(along, left, along, right));
    }
  }
  const fill = sheet.fills[item];
  return [
    ...decks.painted({ fill }),
    ...planks.painted({ stroke: sheet.lineOn(fill, 0.5), strokeWidth: 0.035 * sheet.pen }),
    ...rails.painted({ stroke: sheet.lineOn(fill, 0.9), strokeWidth: 0.11 * sheet.pen }),
  ];
}

/** Halves a block, unevenly, until its parts are the size of houses. */
function housesIn(block: Box): Box[] {
  const { x, y, width, height } = block, length = Math.max(width, height);
  if (length < 3.2 + 2.5 * hashAt(x, y, 1)) return [block];
  const cut = Math.round(2 * length * (0.4 + 0.2 * hashAt(x, y, length))) / 2;
  const halves = width >= height
    ? [{ ...block, width: cut }, { ...block, x: x + cut, width: width - cut }]
    : [{ ...block, height: cut }, { ...block, y: y + cut, height: height - cut }];
  return halves.flatMap(housesIn);
}

/** Roofs in three tones, hipped or gabled, and lit from the north-west. */
function roofs(sheet: Sheet, item: number): Path[] {
  const { theme, fills, pen, isInked, isFine } = sheet;
  const fill = fills[item];
  const tones = isInked ? [fill] : [fill, mix(fill, theme.paper, 0.2), mix(fill, "#6f6a66", 0.35)];
  const walls = tones.map(() => sheet.path());
  const shadows = sheet.path(),
    slopes = sheet.path(),
    ridges = sheet.path(),
    chimneys = sheet.path();
  const blocks = boxesOf(sheet, item);
  for (const cells of isFine ? blocks.flatMap(housesIn) : blocks) {
    const chance = hashAt(cells.x, cells.y, 2);
    const box = isFine ? grow(cells, -0.07) : cells;
    walls[Math.floor(chance * tones.length)].box(box);
    if (!isFine) continue;
    shadows.box({ ...box, x: box.x + 0.16, y: box.y + 0.18 });
    const plot = new Plot(box, box.width + chance - 0.5 > box.height);
    const isGabled = hashAt(cells.x, cells.y, 3) < 0.4;
    const hip = isGabled ? 0 : 0.42 * plot.breadth / plot.length;
    slopes.polyline(plot.points(0, 1, hip, 0.5, 1 - hip, 0.5, 1, 0, 1, 1)).close();
    ridges.polyline(plot.points(0, 0, hip, 0.5, 0, 1)).polyline(
      plot.points(1, 0, 1 - hip, 0.5, 1, 1),
    )
      .polyline(plot.points(hip, 0.5, 1 - hip, 0.5));
    const [[x, y]] = plot.points(0.25 + 0.5 * chance, 0.28);
    if (plot.breadth > 1) chimneys.box(grow({ x, y, width: 0, height: 0 }, 0.11));
  }
  const shade = { fill: "#000000", opacity: 0.2 };
  const stroke = sheet.lineOn(fill, 0.9);
  return [
    ...shadows.painted(isInked ? { fill: theme.ink } : shade),
    ...tones.flatMap((fill, tone) =>
      walls[tone].painted({ fill, stroke, strokeWidth: 0.07 * pen, sharp: true })
    ),
    ...isInked ? [] : slopes.painted(shade),
    ...ridges.painted({ stroke, strokeWidth: 0.035 * pen }),
    ...chimneys.painted({ fill: theme.paper, stroke, strokeWidth: 0.05 * pen, sharp: true }),
  ];
}
