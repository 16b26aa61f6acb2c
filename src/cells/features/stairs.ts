// The way into a dungeon or a cave, and the stairs that lead up from there and down to the next
// level.
import * as z from "zod";
import type { PathBuilder } from "../../art/path.ts";
import { InputError } from "../../core/errors.ts";
import { choice, mustBe, point } from "../../formats/values.ts";
import { ahead, COMPASS_POINTS, opposite, OUTWARD } from "../../grid/directions.ts";
import { cellsToFrame } from "../../grid/fields.ts";
import {
  cellAt,
  contains,
  formatPoint,
  type Grid,
  middleOf,
  type Point,
  pointOf,
} from "../../grid/grid.ts";
import { findEntrance, openCellsOf, stepsFromCell } from "../rooms/find.ts";
import { cellRange } from "../terrains.ts";
import type { DrawingTools, Feature, FeatureDrawing, MapWith, OptionsOf } from "./feature.ts";
import { savedPoint } from "./schemas.ts";

const SIDES = ["north", "east", "south", "west"] as const;

export interface Stairs {
  at: Point;
  leads: "up" | "down";
  /** The side of the cell by which they are reached from this level. */
  from: typeof SIDES[number];
}

export interface StairFields {
  stairs: Stairs[];
}

export type StairOptions = OptionsOf<typeof shape>;

const shape = {
  entrance: z.union(
    [point(), choice(COMPASS_POINTS)],
    mustBe("a compass point such as west, or a cell such as [3, 20]"),
  ).optional().describe(
    "Where a dungeon or a cave is entered, and its rooms are numbered from: a compass point or a cell.",
  ),
  stairs: z.union(
    [point(), choice(["auto", "up", "none"])],
    mustBe("auto, up, none, or the cell of the stairs down"),
  ).optional().describe(
    "Stairs up at the entrance, and stairs down far from it (`auto`) or in a cell. " +
      "`up` is for the lowest level.",
  ),
};

export const stairs: Feature<StairOptions, StairFields> = {
  shape,
  saved: {
    stairs: z.array(
      z.object({ at: savedPoint, leads: z.enum(["up", "down"]), from: z.enum(SIDES) }),
    ).optional(),
  },
  fits: (map) => ({ stairs: (map.stairs ?? []).every(({ at }) => contains(map, at)) }),
  canonical: ({ stairs }) => ({ stairs: stairs.map(({ at, leads }) => [at, leads]) }),
  generate,
  covers: ({ stairs }) => ({ symbols: stairs.map(({ at }) => at) }),
  draw,
  report: ({ stairs }) => ({
    figures: stairs.map(({ at, leads }) => ({ label: `Stairs ${leads}`, value: formatPoint(at) })),
  }),
};

function generate(
  map: MapWith<StairFields>,
  { entrance, stairs }: StairOptions,
): StairFields {
  for (const [name, at] of Object.entries({ entrance, stairs })) {
    if (!Array.isArray(at) || contains(map, at)) continue;
    const problem = `${formatPoint(at)} is off the map, which runs ${cellRange(map)}.`;
    throw new InputError(problem, { option: [name] });
  }
  if (stairs === undefined) return { stairs: map.stairs };
  const open = openCellsOf(map), first = findEntrance(open, entrance ?? wayUp(map.stairs));
  if (stairs === "none" || first === undefined) return { stairs: [] };
  const up = stairsAt(open, first, "up");
  if (stairs === "up") return { stairs: [up] };
  const last = stairs === "auto" ? farEnd(map, open, first) : cellAt(map, stairs);
  if (last === undefined) return { stairs: [up] };
  if (open.cells[last] && last !== first) return { stairs: [up, stairsAt(open, last, "down")] };
  const what = last === first ? "the entrance" : map.legend[map.cells[last]].name;
  throw new InputError(
    `${formatPoint(pointOf(map, last))} is ${what}. Put the stairs down on some other open cell.`,
    { option: ["stairs"] },
  );
}

export function wayUp(stairs: readonly Stairs[]): Point | undefined {
  return stairs.find(({ leads }) => leads === "up")?.at;
}

/** The sides of a cell that have open ground beyond them. */
function openSides(open: Grid, cell: number): number[] {
  return [...OUTWARD.keys()].filter((side) => {
    const beyond = ahead(pointOf(open, cell), side);
    return contains(open, beyond) && open.cells[cellAt(open, beyond)];
  });
}

/** With their back to a wall, if there is one. */
function stairsAt(open: Grid, cell: number, leads: Stairs["leads"]): Stairs {
  const sides = openSides(open, cell);
  const side = sides.find((side) => !sides.includes(opposite(side))) ?? sides[0] ?? 0;
  return { at: pointOf(open, cell), leads, from: SIDES[side] };
}

/** The dry cell that is furthest from the entrance, where a dead end counts for twice as far. */
function farEnd(map: MapWith<unknown>, open: Grid, first: number): number | undefined {
  let best: number | undefined, most = 0;
  stepsFromCell(open, first).forEach((steps, cell) => {
    const { look } = map.legend[map.cells[cell]], isAtEdge = cellsToFrame(map, cell) === 0;
    if (2 * steps <= most || isAtEdge || look === "water" || look === "door") return;
    const score = openSides(open, cell).length === 1 ? 2 * steps : steps;
    if (score > most) [best, most] = [cell, score];
  });
  return best;
}

const TREADS_PER_CELL = 4;

/** Seen from above, so that the lower a tread lies, the shorter it looks. */
function draw(
  { stairs }: MapWith<StairFields>,
  { canvas, labeller }: DrawingTools,
): FeatureDrawing {
  if (stairs.length === 0) return { layers: {} };
  const { theme, pen } = canvas, treads = canvas.finePath(), wells = canvas.finePath();
  for (const { at: [x, y], leads, from } of stairs) {
    const [dx, dy] = OUTWARD[SIDES.indexOf(from)];
    const isWalled = [1, -1].every((side) =>
      canvas.lookAt(x + dx + side * dy, y + dy + side * dx) === "wall"
    );
    const length = isWalled && canvas.lookAt(x + dx, y + dy) === "floor" ? 2 : 1;
    // With no walls beside them, a few treads would be lost on the floor.
    if (!isWalled) wells.box({ x, y, width: 1, height: 1 });
    addTreads(treads, middleOf([x, y]), [dx, dy], length, leads);
    labeller.reserve({ x, y, width: 1, height: 1 });
  }
  const line = { stroke: theme.ink, strokeWidth: 0.085 * pen, sharp: true };
  const shapes = [...wells.painted({ ...line, fill: theme.paper }), ...treads.painted(line)];
  return { layers: { ground: [{ name: "stairs", shapes }] } };
}

function addTreads(
  path: PathBuilder,
  [x, y]: Point,
  [dx, dy]: Point,
  length: number,
  leads: Stairs["leads"],
): void {
  const count = TREADS_PER_CELL * length;
  for (let tread = 1; tread <= count; tread++) {
    const along = tread / TREADS_PER_CELL - 0.5;
    const half = 0.08 + 0.38 * (leads === "down" ? tread : count + 1 - tread) / count;
    const [atX, atY] = [x + along * dx, y + along * dy];
    path.moveTo(atX - half * dy, atY - half * dx).lineTo(atX + half * dy, atY + half * dx);
  }
}
