// How much of a map one more pin or reroll changes, at 160×100.
import { parseEntry } from "../../src/entry/entry.ts";
import { stepsFrom } from "../../src/grid/box.ts";
import { type Point, pointOf } from "../../src/grid/grid.ts";
import { type CellMap, generate } from "../../src/mod.ts";
import { checkWindows } from "../../tests/checkers/wfc.ts";
import { DRAWN } from "../../tests/support/drawn-samples.ts";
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
  const { recipe } = parseEntry(`---\nseed: ${seed}\nmap: ${map}\n---\n`, "bench.md", noFiles);
  const made = generate(recipe);
  if (recipe.kind === "terrain" && made.kind === "terrain") {
    checkWindows(made, false, recipe.sample, { ...recipe, ...made.stats.loosened });
  }
  return made as CellMap;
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

type Pin = (map: CellMap, seed: number) => object;

/** Each seed pins the next of some terrains, in the middle of the map, whatever lies there. */
function inTurn(symbols: string): Pin {
  return (_, seed) => ({ at: [80, 50], is: symbols[seed % symbols.length] });
}

const PINS: [what: string, options: object, pin: Pin, most: number][] = [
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
  ["each terrain of a town", { sample: "town" }, inTurn(",=:BT%X#GH~"), 30],
  ["each terrain of a port", { sample: "port" }, inTurn(",=:BT%X#GH~QP"), 30],
  ["each terrain of painted farms", { sample: DRAWN.farms }, inTurn(".=#_T%o"), 30],
  ["each terrain of a painted atoll but its peak", { sample: DRAWN.atoll }, inTurn("~.,To"), 30],
  // A peak needs rings of forest, grass and sand round it, which in open sea are 7×7 cells.
  ["the painted atoll's peak", { sample: DRAWN.atoll }, inTurn("^"), 30],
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
    .map((map, seed) =>
      changesFrom(map, mapOf(seed, { ...options, pins: [pin(map, seed)] })).length
    )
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
