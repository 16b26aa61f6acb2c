// Secret doors, and the rooms behind them. They are dug into the finished public map, at sites that
// a private key chooses, so nothing that the players see depends on them.
import * as z from "zod";
import type { Path } from "../../art/path.ts";
import { InputError } from "../../core/errors.ts";
import { Random } from "../../core/random.ts";
import { countOf } from "../../core/words.ts";
import { label } from "../../draw/labels.ts";
import { integer } from "../../formats/values.ts";
import { cellAt, contains, formatPoint, type Point } from "../../grid/grid.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { isSolid } from "../rooms/find.ts";
import { digSecrets } from "../rooms/secrets.ts";
import type {
  Context,
  DrawingTools,
  Feature,
  FeatureDrawing,
  MapWith,
  OptionsOf,
} from "./feature.ts";
import type { Room, RoomFields } from "./rooms.ts";
import { savedPoint } from "./schemas.ts";

const MOST_DOORS = 100;

export interface SecretDoor {
  at: Point;
  leadsTo: "room" | "passage";
  /** The door's cell and those behind it, each with the legend index that the players see there. */
  hides: [x: number, y: number, shown: number][];
  secret: true;
}

export interface SecretDoorFields {
  secretDoors: SecretDoor[];
}

/** No entry can write `secretKey`: it comes from the key that is kept beside the entry. */
export type SecretDoorOptions = OptionsOf<typeof shape> & { secretKey?: string };
type SecretMap = MapWith<RoomFields & SecretDoorFields>;
type Changes = SecretDoorFields & Partial<RoomFields>;

const shape = {
  secretDoors: integer(0, MOST_DOORS).optional().describe(
    "How many secret doors the game master's map has. Each leads to a hidden room, or is a short cut.",
  ),
};

export const secretDoors: Feature<SecretDoorOptions, SecretDoorFields, RoomFields> = {
  shape,
  saved: {
    secretDoors: z.array(z.object({
      at: savedPoint,
      leadsTo: z.enum(["room", "passage"]),
      hides: z.array(z.tuple([z.int(), z.int(), z.int()])),
      secret: z.literal(true),
    })).optional(),
  },
  fits: (map) => ({
    secretDoors: (map.secretDoors ?? []).every(({ at, hides }) =>
      contains(map, at) &&
      hides.every(([x, y, shown]) => contains(map, [x, y]) && shown in map.legend)
    ),
  }),
  canonical: () => ({}),
  publicEdits: () => [{ option: ["secretDoors"] }],
  generate,
  conceal(map): number[] {
    if (map.secretDoors.length === 0) return map.cells;
    const cells = map.cells.slice();
    for (const [x, y, shown] of map.secretDoors.flatMap(({ hides }) => hides)) {
      cells[cellAt(map, [x, y])] = shown;
    }
    return cells;
  },
  covers: ({ secretDoors }) => ({ symbols: secretDoors.map(({ at }) => at) }),
  draw,
  report: ({ secretDoors }) => ({
    shows: countOf(secretDoors.length, "secret door"),
    tables: [{
      title: "Secret doors",
      columns: ["Cell", "Behind it"],
      rows: secretDoors.map(({ at, leadsTo }) => [
        formatPoint(at),
        leadsTo === "room" ? "a hidden room" : "a short cut",
      ]),
    }],
  }),
};

function generate(
  map: SecretMap,
  { secretDoors: count, secretKey = "" }: SecretDoorOptions,
  { seed, withSecrets }: Context<SecretDoorFields>,
): Changes & { cells?: number[] } {
  if (count === undefined) return { secretDoors: withSecrets.secretDoors };
  const { cells, secrets } = digSecrets(
    map,
    count,
    new Random(`${seed} ${secretKey}`, "secret doors"),
  );
  if (secrets.length < count) {
    const problem = `only ${countOf(secrets.length, "secret door")} can be fitted in. Each needs ` +
      "a straight piece of wall, with solid ground or a distant room behind it. " +
      "Ask for fewer, or enlarge the map.";
    throw new InputError(problem, { option: ["secretDoors"] });
  }
  // Hidden rooms follow the public ones, so that the players' numbers have no gaps.
  const hidden = map.rooms.length === 0 ? [] : secrets.flatMap(({ room }) => room ?? []);
  const rooms = hidden.map(({ x, y, width, height }, index): Room => ({
    number: map.rooms.length + index + 1,
    at: [x + (width >> 1), y + (height >> 1)],
    size: [width, height],
    leadsTo: [],
    secret: true,
  }));
  const secretDoors = secrets.map(({ dug, room }): SecretDoor => ({
    at: dug[0],
    leadsTo: room ? "room" : "passage",
    hides: dug.map((at) => [...at, map.cells[cellAt(map, at)]]),
    secret: true,
  }));
  return { cells, rooms: [...map.rooms, ...rooms], secretDoors };
}

/** The customary S, in a ring that hides the plain door beneath. */
function draw({ secretDoors }: SecretMap, { canvas }: DrawingTools): FeatureDrawing {
  const { theme: { ink, paper }, pen } = canvas;
  const shapes = secretDoors.flatMap(({ at: [x, y] }) => [
    ...canvas.lookAt(x, y) === "door" ? [] : falseWall(canvas, [x, y]),
    ...canvas.finePath().circle(x + 0.5, y + 0.5, 0.6)
      .painted({ fill: ink, stroke: paper, strokeWidth: 0.08 * pen }),
    label("S", x + 0.5, y + 0.84, { size: 1.05, anchor: "middle", face: "bold", fill: paper }),
  ]);
  return { layers: { symbols: [{ name: "secret-doors", shapes }] } };
}

/** A cave has no doors, so a line shuts the gap. It reaches well into the rock's rough face. */
function falseWall(canvas: MapCanvas, [x, y]: Point): Path[] {
  const { legend } = canvas.map, isAcross = isSolid(legend[canvas.itemAt(x - 1, y)]);
  const [dx, dy] = isAcross ? [1.1, 0] : [0, 1.1];
  return canvas.finePath().moveTo(x + 0.5 - dx, y + 0.5 - dy).lineTo(x + 0.5 + dx, y + 0.5 + dy)
    .painted({ stroke: canvas.theme.ink, strokeWidth: 0.15 * canvas.pen, barrier: "door" });
}
