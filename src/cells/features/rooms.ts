// The key of a dungeon or a cave: a number for each room, in order from the entrance.
import * as z from "zod";
import { countOf } from "../../core/words.ts";
import { label, labelBox } from "../../draw/labels.ts";
import { choice } from "../../formats/values.ts";
import { boxOfCells } from "../../grid/box.ts";
import { eachNeighbour } from "../../grid/directions.ts";
import { cellAt, contains, formatPoint, type Grid, type Point } from "../../grid/grid.ts";
import { findRegions } from "../../grid/regions.ts";
import { middlemostOf } from "../lookup.ts";
import { cellsAround, findEntrance, findRooms, openCellsOf, stepsFromCell } from "../rooms/find.ts";
import type {
  Context,
  DrawingTools,
  Feature,
  FeatureDrawing,
  MapWith,
  OptionsOf,
} from "./feature.ts";
import type { PlaceFields } from "./places.ts";
import type { RouteFields } from "./routes.ts";
import { savedPoint } from "./schemas.ts";
import { type StairFields, type StairOptions, wayUp } from "./stairs.ts";

export interface Room {
  number: number;
  /** The cell that its number is written in. */
  at: Point;
  /** The width and height of the box round it, in cells. */
  size: [number, number];
  /** The rooms that can be reached from it without crossing another. */
  leadsTo: number[];
  /** Whether it lies behind a secret door. */
  secret?: boolean;
}

export interface RoomFields {
  rooms: Room[];
}

type RoomOptions = OptionsOf<typeof shape> & StairOptions;
type BeforeRooms = PlaceFields & RouteFields & StairFields;
type RoomMap = MapWith<BeforeRooms & RoomFields>;

const shape = {
  rooms: choice(["numbered", "none"]).optional()
    .describe("`numbered` gives each room or chamber a number, in order from the entrance."),
};

export const rooms: Feature<RoomOptions, RoomFields, BeforeRooms> = {
  shape,
  saved: {
    rooms: z.array(z.object({
      number: z.int().positive(),
      at: savedPoint,
      size: savedPoint,
      leadsTo: z.array(z.int()),
      secret: z.boolean().optional(),
    })).optional(),
  },
  fits: (map) => ({ rooms: (map.rooms ?? []).every(({ at }) => contains(map, at)) }),
  canonical: ({ rooms }) => ({ rooms: rooms.map(({ number, at }) => [number, at]) }),
  generate,
  covers: ({ rooms }) => ({ symbols: rooms.map(({ at }) => at) }),
  draw,
  report: ({ rooms }) => ({
    shows: countOf(rooms.length, "numbered room"),
    tables: [{
      title: "Rooms",
      columns: ["Room", "Cell", "Size in cells", "Leads to"],
      rows: rooms.map(({ number, at, size, leadsTo, secret }) => [
        String(number),
        formatPoint(at),
        size.join("×"),
        secret ? "a secret door" : leadsTo.join(", "),
      ]),
    }],
  }),
};

function generate(
  map: RoomMap,
  { rooms, entrance }: RoomOptions,
  { withSecrets }: Context<RoomFields>,
): RoomFields {
  if (rooms === "none") return { rooms: [] };
  // A saved map keeps the numbers that its author has written about.
  if (rooms === undefined || map.rooms.length > 0) return { rooms: withSecrets.rooms };
  const open = openCellsOf(map), first = findEntrance(open, entrance ?? wayUp(map.stairs));
  if (first === undefined) return { rooms: [] };
  const ordered = inOrder(findRooms(map), stepsFromCell(open, first));
  const neighbours = neighboursOf(open, ordered);
  const marks = [...map.places, ...map.stairs].map(({ at }) => cellAt(map, at));
  const taken = new Set([
    ...marks.flatMap((cell) => cellsAround(map, cell)),
    ...map.routes.flatMap(({ steps }) => steps.map((at) => cellAt(map, at))),
  ]);
  return {
    rooms: ordered.map((cells, index) => {
      const { width, height } = boxOfCells(map, cells);
      const at = cellForNumber(map, open, cells, taken);
      const leadsTo = [...neighbours[index]].map((other) => other + 1).sort((a, b) => a - b);
      return { number: index + 1, at, size: [width, height], leadsTo };
    }),
  };
}

/** By the steps to each room's nearest cell. Rooms that cannot be reached come last. */
function inOrder(rooms: number[][], stepsByCell: Int32Array): number[][] {
  const rankOf = (cell: number): number =>
    stepsByCell[cell] < 0 ? stepsByCell.length + cell : stepsByCell[cell];
  return rooms.map((cells) => ({ cells, rank: cells.map(rankOf).reduce((a, b) => Math.min(a, b)) }))
    .sort((a, b) => a.rank - b.rank).map(({ cells }) => cells);
}

/** For each room, the others that it touches or shares a passage with. */
function neighboursOf(open: Grid<Uint8Array>, rooms: readonly number[][]): Set<number>[] {
  const roomByCell = new Int32Array(open.cells.length).fill(-1);
  rooms.forEach((cells, room) => cells.forEach((cell) => roomByCell[cell] = room));
  const outside = open.cells.map((isOpen, cell) => roomByCell[cell] < 0 ? isOpen : 0);
  const passages = findRegions({ ...open, cells: outside }, [false, true]);
  const neighbours = rooms.map(() => new Set<number>());
  const roomsByPassage = Array.from({ length: passages.count }, () => new Set<number>());
  roomByCell.forEach((room, cell) => {
    if (room < 0 || !open.cells[cell]) return;
    eachNeighbour(open, cell, (other) => {
      if (outside[other]) roomsByPassage[passages.regionByCell[other]].add(room);
      else if (open.cells[other]) neighbours[room].add(roomByCell[other]);
    });
  });
  for (const joined of roomsByPassage) {
    for (const room of joined) joined.forEach((other) => neighbours[room].add(other));
  }
  neighbours.forEach((others, room) => others.delete(room));
  return neighbours;
}

/** The cell nearest to a room's middle, among those where a number is easiest to read. */
function cellForNumber(map: RoomMap, open: Grid, cells: number[], taken: Set<number>): Point {
  const isDry = (cell: number): boolean =>
    open.cells[cell] === 1 && map.legend[map.cells[cell]].look !== "water";
  const dry = cells.filter(isDry), free = dry.filter((cell) => !taken.has(cell));
  const roomy = free.filter((cell) => cellsAround(map, cell).every(isDry));
  return middlemostOf(map, cells, [roomy, free, dry].find((it) => it.length > 0));
}

function draw({ rooms }: RoomMap, { canvas, labeller }: DrawingTools): FeatureDrawing {
  const { theme, fills, unit } = canvas, size = Math.min(1.6, 1.5 * Math.sqrt(unit));
  const numbers = rooms.map(({ number, at: [x, y], secret }) =>
    label(String(number), x + 0.5, y + 0.5 + 0.3 * size, {
      size,
      anchor: "middle",
      face: secret ? "italic" : "bold",
      fill: theme.ink,
      halo: { color: fills[canvas.itemAt(x, y)], width: 0.3 * size },
    })
  );
  for (const number of numbers) labeller.reserve(labelBox(number));
  return { layers: { symbols: [{ name: "rooms", shapes: theme.labels ? numbers : [] }] } };
}
