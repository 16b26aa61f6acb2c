// Dungeons and caves: their plan, their key, their stairs and their secret doors.
import assert from "node:assert/strict";
import { generateEntry, parseEntry } from "../../../src/entry/entry.ts";
import { publicCopy } from "../../../src/entry/public-copy.ts";
import { draw, encodeMap, generate, kindOf, publicRecipe } from "../../../src/kinds/mod.ts";
import { withKey } from "../../../src/site/read-entry.ts";
import {
  checkKey,
  checkNumbers,
  exitsOf,
  isOpen,
  largestSolidSquare,
  masonryRooms,
  pointsOf,
  shortestLoop,
  stripsOf,
  terrainAt,
  walk,
} from "../../checkers/rooms.ts";
import { checkWindows } from "../../checkers/wfc.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../../support/entries.ts";

const dungeon = (seed, options = "") =>
  `seed: ${seed}\nmap: { sample: dungeon, size: 40x30, ${options} }`;
const stairsOf = (map, way) => map.stairs.find(({ leads }) => leads === way)?.at;
const keyed = (entry, key) =>
  withKey(entry, (path) => ({ path, bytes: new TextEncoder().encode(key) }));
const secretMapOf = (text, key) => generateEntry(keyed(entryOf(text), key), { secrets: true });
const sharedMapOf = ({ sharedText }, options) =>
  generateEntry(parseEntry(sharedText, "copy.md", openerOf({})), options);

Deno.test("a dungeon fills its sheet with rooms, each numbered once, in order", () => {
  const { recipe } = entryOf(dungeon(0));
  for (let seed = 1; seed <= 12; seed++) {
    const map = generate({ ...recipe, seed: String(seed) });
    checkWindows(map, false, recipe.sample, recipe);
    checkKey(map, masonryRooms(map), stairsOf(map, "up"));
    assert.ok(map.rooms.length >= 7 && largestSolidSquare(map) <= 12, `seed ${seed} is too solid`);
    assert.deepEqual(stripsOf(map), [], `seed ${seed}`);
    const ends = pointsOf(map).filter((at) => isOpen(map, at) && exitsOf(map, at).length === 1);
    assert.deepEqual(ends.toSorted(), map.stairs.map(({ at }) => at).sort(), "a bare dead end");
    assert.ok(shortestLoop(map) > 30, `seed ${seed} has twin corridors`);
    assert.ok(
      walk(stairsOf(map, "up"), (at) => isOpen(map, at)).get(String(stairsOf(map, "down"))) > 25,
    );
  }
});

Deno.test("the checker refuses a key that is out of order, short or doubled", () => {
  const map = mapOf(dungeon(1)), rooms = masonryRooms(map);
  const check = (cells) => () =>
    checkKey(
      { ...map, rooms: cells.map((at, index) => ({ number: index + 1, at, leadsTo: [] })) },
      rooms,
      stairsOf(map, "up"),
    );
  const cells = map.rooms.map(({ at }) => at);
  assert.throws(check(cells.toReversed()), /out of order/);
  assert.throws(check(cells.slice(1)), /has no number/);
  assert.throws(check([...cells, [...rooms[0]][0].split(",").map(Number)]), /two numbers/);
});

Deno.test("an entrance is the one gap in the border, on the side that it names", () => {
  const gates = { west: [0, 15], east: [39, 15], north: [19, 0], southwest: [0, 25] };
  for (const sample of ["dungeon", "caves"]) {
    for (const [side, gate] of Object.entries(gates)) {
      const map = mapOf(
        `seed: 2\nmap: { sample: ${sample}, size: 40x30, rooms: numbered, entrance: ${side} }`,
      );
      const gaps = pointsOf(map).filter(([x, y]) =>
        (x % 39 === 0 || y % 29 === 0) && isOpen(map, [x, y])
      );
      assert.deepEqual(gaps, [gate]);
      if (sample === "dungeon") checkKey(map, masonryRooms(map), gate);
      else checkNumbers(map, gate);
      assert.ok(map.rooms.length >= 3);
    }
  }
});

const drawn = (rows, look, more = "") =>
  `map:
  kind: file
  rooms: numbered
  source: ${JSON.stringify(rows.join("\n"))}
  legend: { "#": { look: ${look}, cost: blocked }, ".": { look: floor }, "+": { look: door } }
  ${more}`;

Deno.test("a drawn map's rooms are parted by doors and passages, and not by pillars", () => {
  const rows = [
    "####################",
    "#.....###...#..#####",
    "#.#.#.......+..#####",
    "#.....###...########",
    "###+################",
    "###................#",
    "####################",
  ];
  const key = (more) =>
    mapOf(drawn(rows, "wall", more)).rooms.map(({ size, leadsTo }) => [size.join("x"), leadsTo]);
  assert.deepEqual(key(), [["5x3", [2]], ["3x3", [1, 3]], ["2x2", [2]]]);
  assert.deepEqual(key("entrance: [14, 1]").map(([size]) => size), ["2x2", "3x3", "5x3"]);
});

Deno.test("a cave's chambers are parted at its necks", () => {
  const chambers = [[6, 7], [18, 7], [30, 7]];
  const rows = Array.from({ length: 15 }, (_, y) =>
    Array.from({ length: 37 }, (_, x) => {
      const isNeck = Math.abs(y - 7) <= 1 && x > 6 && x < 30;
      return isNeck || chambers.some(([cx, cy]) => Math.hypot(x - cx, y - cy) < 5) ? "." : "#";
    }).join(""));
  const { rooms } = mapOf(drawn(rows, "rock", "entrance: east"));
  assert.deepEqual(rooms.map(({ at }) => Math.round((at[0] - 6) / 12) + 0), [2, 1, 0]);
  assert.deepEqual(rooms.map(({ leadsTo }) => leadsTo), [[2], [1, 3], [2]]);
});

Deno.test("a reroll builds whole rooms", () => {
  for (const seed of [1, 2, 3]) {
    const map = mapOf(dungeon(seed, "reroll: { area: [8, 0, 26, 22] }"));
    assert.notDeepEqual(map.cells, mapOf(dungeon(seed)).cells);
    checkKey(map, masonryRooms(map), stairsOf(map, "up"));
    assert.deepEqual(stripsOf(map), []);
  }
  const small = mapOf(dungeon(1, "reroll: { area: [20, 10, 12, 12] }"));
  assert.notDeepEqual(small.cells, mapOf(dungeon(1)).cells);
});

Deno.test("with no plan, or shares that it cannot meet, a dungeon is still in one piece", () => {
  for (const options of ["shape: none", "shares: { corridor: { least: 10% } }"]) {
    const map = mapOf(dungeon(1, options)), open = pointsOf(map).filter((at) => isOpen(map, at));
    assert.equal(walk(open[0], (at) => isOpen(map, at)).size, open.length);
  }
});

Deno.test("a level's stairs up lie under the stairs down of the one above", () => {
  for (const [seed, sample] of [[1, "dungeon"], [2, "dungeon"], [3, "caves"], [4, "caves"]]) {
    const above = dungeon(seed, "secretDoors: 1"), files = { "1.md": `---\n${above}\n---\n` };
    const entry = entryOf(
      `seed: 9\nmap: { sample: ${sample}, size: 40x30, rooms: numbered, below: 1.md }`,
      files,
    );
    const map = generateEntry(entry);
    assert.deepEqual(stairsOf(map, "up"), stairsOf(mapOf(above), "down"));
    checkNumbers(map, stairsOf(map, "up"));
    assert.deepEqual(entry.sharedFiles, []);
    assert.deepEqual(sharedMapOf(entry), map);
  }
});

Deno.test("mistakes in levels, stairs and secret doors name their line", () => {
  const entry = (option) => `seed: 1\nmap:\n  sample: dungeon\n  size: 16x12\n  ${option}`;
  const above = (options) => ({ "1.md": `---\n${dungeon(1, options)}\n---\n` });
  assertRefused(entry("below: 1.md"), /^a.md:6:3: 1.md has no stairs down/, above("stairs: up"));
  assertRefused(entry("below: 1.md"), /^a.md:6:3: .*Make it larger/, above("entrance: northwest"));
  assertRefused(entry("below: 1.md\n  entrance: west"), /^a.md:6:3: .*Remove "entrance"/, above());
  assertRefused(entry("below: 2.md"), /^a.md:6:3: cannot read 2.md/);
  assertRefused(entry("entrance: [16, 3]"), /^a.md:6:3: \[16, 3\] is off the map/);
  assertRefused(entry("entrance: left"), /^a.md:6:3: .*compass point/);
  assertRefused(entry("stairs: [0, 0]"), /^a.md:6:3: \[0, 0\] is wall/);
  assertRefused(entry("secretDoors: 50"), /^a.md:6:3: only \d+ secret doors? can be fitted in/);
});

Deno.test("nothing public depends on secretDoors or the key", () => {
  for (const sample of ["dungeon", "caves"]) {
    const text = (more) =>
      `seed: 3\nmap: { sample: ${sample}, size: 40x30, rooms: numbered, places: 2, ${more} }`;
    const plain = entryOf(text("")), entry = keyed(entryOf(text("secretDoors: 3")), "pepper");
    const shown = generateEntry(plain), whole = generateEntry(entry, { secrets: true });
    const json = encodeMap(shown), { canonical } = kindOf(shown);
    assert.deepEqual(encodeMap(generateEntry(entry)), json);
    assert.equal(entry.sharedText, plain.sharedText);
    assert.deepEqual(publicRecipe(entry.recipe), plain.recipe);
    assert.deepEqual(canonical(whole), canonical(shown));
    assert.notDeepEqual(whole.cells, shown.cells);
    assert.notDeepEqual(secretMapOf(text("secretDoors: 3"), "salt").secretDoors, whole.secretDoors);

    const files = { "kept.json": encodeMap(whole) },
      kept = "map: { kind: file, source: kept.json }";
    assert.deepEqual(
      JSON.parse(new TextDecoder().decode(encodeMap(mapOf(kept, files)))),
      JSON.parse(new TextDecoder().decode(json)),
    );
    assert.deepEqual(mapOf(kept, files, { secrets: true }).cells, whole.cells);
    assert.deepEqual(
      publicCopy({ path: "kept.json", bytes: files["kept.json"] }),
      encodeMap(mapOf(kept, files)),
    );
  }
});

Deno.test("a hidden room is reached by its secret door alone, and is numbered last", () => {
  for (const seed of [1, 2, 3, 4]) {
    const shown = mapOf(dungeon(seed)), map = secretMapOf(dungeon(seed, "secretDoors: 3"), "key");
    const doors = map.secretDoors.map(({ at }) => String(at)), start = stairsOf(map, "up");
    assert.equal(doors.length, 3);
    for (const { at } of map.secretDoors) {
      assert.deepEqual([terrainAt(shown, at).name, terrainAt(map, at).name], ["wall", "door"]);
    }
    const known = walk(start, (at) => isOpen(map, at) && !doors.includes(String(at)));
    assert.deepEqual(known, walk(start, (at) => isOpen(shown, at)));
    checkNumbers(map, start);
    assert.deepEqual(map.rooms.slice(0, shown.rooms.length), shown.rooms);
    const hidden = map.rooms.slice(shown.rooms.length);
    assert.ok(hidden.length > 0 && hidden.every(({ at, secret }) => secret && !isOpen(shown, at)));
    assert.equal(
      masonryRooms(map).length,
      map.rooms.filter(({ size }) => Math.min(...size) > 2).length,
    );
  }
});

Deno.test("every number is drawn, and listed in the report", () => {
  const map = mapOf(dungeon(5)), numbers = map.rooms.map(({ number }) => String(number));
  const { shapes } = draw(map).layers.find(({ name }) => name === "rooms");
  assert.deepEqual(shapes.map(({ text }) => text), numbers);
  const { rows } = kindOf(map).report(map).tables.find(({ title }) => title === "Rooms");
  assert.deepEqual(rows.map(([number]) => number), numbers);
  assert.equal(mapOf(dungeon(5, "rooms: none")).rooms, undefined);
});

Deno.test("a small cave is not solid rock", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const map = mapOf(`seed: ${seed}\nmap: { sample: caves, size: 16x12 }`);
    assert.ok(pointsOf(map).filter((at) => isOpen(map, at)).length > 30, `seed ${seed}`);
  }
});
