// How much of a map one more pin or reroll changes, at 160×100.
import { parseEntry } from "../../src/entry/entry.ts";
import { stepsFrom } from "../../src/grid/box.ts";
import { type Point, pointOf } from "../../src/grid/grid.ts";
import { type CellMap, generate } from "../../src/mod.ts";
import { verdict } from "../race.ts";

const SEEDS = 20;
const LAKE = "?~~~~~?\n~~~~~~~\n~~~~~~~\n~~~~~~~\n~~~~~~~\n?~~~~~?\n";
const NO_FEATURES = { rivers: "none", realms: "none", labels: "none" };
const AREA = { x: 70, y: 35, width: 40, height: 30 };

function noFiles(): never {
  throw new Error("a built-in sample needs no file");
}

function mapOf(seed: number, options: object): CellMap {
  const map = JSON.stringify({ size: "160x100", places: 0, ...NO_FEATURES, ...options });
  return generate(
    parseEntry(`---\nseed: ${seed}\nmap: ${map}\n---\n`, "bench.md", noFiles).recipe,
  ) as CellMap;
}

/** The cell nearest the middle whose surroundings all have one look, as far as any cell's do. */
function amid(map: CellMap, look: string): Point {
  const scoreOf = ([x, y]: Point): number => {
    let score = -Math.abs(x - 80) / 1000 - Math.abs(y - 50) / 1000;
    for (let near = 0; near < 49; near++) {
      const item = map.cells[(y + Math.floor(near / 7) - 3) * map.width + x + near % 7 - 3];
      if (map.legend[item].look === look) score++;
    }
    return score;
  };
  return map.cells.map((_, cell) => pointOf(map, cell))
    .filter(([x, y]) => x > 8 && y > 8 && x < map.width - 12 && y < map.height - 12)
    .map((at) => ({ at, score: scoreOf(at) }))
    .reduce((best, next) => next.score > best.score ? next : best).at;
}

function changesFrom(before: CellMap, after: CellMap): Point[] {
  return before.cells.flatMap((item, cell) =>
    item === after.cells[cell] ? [] : [pointOf(before, cell)]
  );
}

const PINS: [what: string, options: object, pin: (map: CellMap) => object, most: number][] = [
  ["forest in grass", {}, (map) => ({ at: amid(map, "plain"), is: "forest" }), 30],
  ["mountains in the sea", {}, (map) => ({ at: amid(map, "water"), is: "mountains" }), 30],
  ["a 7×6 lake in grass", {}, (map) => ({ at: amid(map, "plain"), drawing: LAKE }), 100],
  ["a 7×6 lake in mountains", {}, (map) => ({ at: amid(map, "mountain"), drawing: LAKE }), 100],
  ["a door in a dungeon's border", { sample: "dungeon" }, () => ({ at: [0, 50], is: "door" }), 100],
  [
    "a door in a dungeon's rock",
    { sample: "dungeon" },
    (map) => ({ at: amid(map, "wall"), is: "door" }),
    100,
  ],
  ["a castle in the countryside", { kind: "tiles" }, () => ({ at: [80, 50], is: "castle" }), 30],
];

const unedited = new Map<string, CellMap[]>();

function mapsOf(options: object): CellMap[] {
  const key = JSON.stringify(options);
  if (!unedited.has(key)) {
    unedited.set(
      key,
      Array.from({ length: SEEDS }, (_, seed) => mapOf(seed, options)),
    );
  }
  return unedited.get(key)!;
}

for (
  const [what, options, pin, atMost] of PINS.filter(([what]) =>
    Deno.args.every((part) => what.includes(part))
  )
) {
  const counts = mapsOf(options)
    .map((map, seed) => changesFrom(map, mapOf(seed, { ...options, pins: [pin(map)] })).length)
    .sort((a, b) => a - b);
  verdict(`${what}: median ${counts[SEEDS >> 1]} cells changed; most`, counts.at(-1)!, { atMost });
}

for (const options of Deno.args.length > 0 ? [] : [{}, { sample: "dungeon" }, { kind: "tiles" }]) {
  const changes = mapsOf(options).flatMap((map, seed) =>
    changesFrom(map, mapOf(seed, { ...options, reroll: { area: Object.values(AREA) } }))
  );
  const share = Math.round(100 * changes.length / SEEDS / AREA.width / AREA.height);
  const outside = changes.filter((at) => stepsFrom(AREA, at) > 0).length;
  verdict(
    `reroll of ${JSON.stringify(options)}: ${share}% of the area changed; cells outside`,
    outside,
    { atMost: 0 },
  );
}
