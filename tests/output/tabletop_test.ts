import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { generateEntry } from "../../src/entry/entry.ts";
import { exportMap } from "../../src/output/export.ts";
import { publishMap } from "../../src/output/publish.ts";
import { countPieces, isStopped, meet, readUvtt, shareOnInk } from "../checkers/uvtt.ts";
import { assertRefused } from "../support/entries.ts";
import { subjectOf } from "../support/print.ts";

const subject = (options, seed = 1, files = {}) =>
  subjectOf(`seed: ${seed}\nmap: { ${options} }`, files);
const bytesOf = async (shown, settings = {}) =>
  (await exportMap(shown, { format: "dd2vtt", cell: 40, ...settings })).files["map.dd2vtt"];
const tabletopOf = async (shown, settings = {}) => readUvtt(await bytesOf(shown, settings));

/** A wall parts each solid cell from each open neighbour, and none parts two open cells. */
function assertWallsPartCells(file, { width, height, cells, legend }, isSolid) {
  const solidAt = ([x, y]) => isSolid(legend[cells[y * width + x]]);
  assert.deepEqual(file.size, { x: width, y: height });
  for (let cell = 0; cell < cells.length; cell++) {
    const from = [cell % width, Math.floor(cell / width)];
    for (const to of [[from[0] + 1, from[1]], [from[0], from[1] + 1]]) {
      if (to[0] === width || to[1] === height || (solidAt(from) && solidAt(to))) continue;
      assert.equal(isStopped(file, from, to), solidAt(from) !== solidAt(to), `${from} to ${to}`);
    }
  }
}

function assertDoorsHang({ doors, walls }) {
  for (const [from, to] of doors) {
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    for (const end of [from, to]) {
      assert.ok(walls.some((wall) => meet(wall, [middle, end])), JSON.stringify(middle));
    }
  }
}

const isStone = ({ look }) => look === "wall" || look === "rock";

Deno.test("a dungeon's and a cave's walls lie on the drawn walls, and leave no gap", async () => {
  for (const sample of ["dungeon", "caves"]) {
    for (const seed of [1, 2]) {
      const shown = subject(`sample: ${sample}, size: 30x22, theme: ink`, seed);
      const file = await tabletopOf(shown);
      assert.equal(shareOnInk(file, file.walls), 1);
      assertWallsPartCells(file, shown.map, isStone);
      assertDoorsHang(file);
      const doors = shown.map.cells.filter((item) => shown.map.legend[item].look === "door");
      assert.equal(file.doors.length, doors.length);
    }
  }
});

Deno.test("a town's walls lie on its drawn houses and its wall, and its gates are doors", async () => {
  // Names would be written over some of the lines.
  const town = "sample: town, size: 40x30, wall: true, places: 0, theme: ink";
  const file = await tabletopOf(subject(town), { cell: 60 });
  assert.ok(file.lines.length > 20 && file.doors.length >= 2);
  assert.ok(shareOnInk(file, file.walls) > 0.99, `${shareOnInk(file, file.walls)}`);
  assertDoorsHang(file);
});

const PLAN = "#########\n#..#...~#\n#..+....#\n#..#.#..#\n####.####\n";
const drawn = (wall, more = "") =>
  subject(
    `kind: file, source: a.txt, ${more} legend: { "#": { ${wall} }, .: { look: floor }, ` +
      `+: { look: door }, "~": { look: water, cost: blocked } }`,
    1,
    { "a.txt": PLAN },
  );

Deno.test("a drawn map has walls and a hung door in every style, and water is no wall", async () => {
  for (const wall of ["look: wall", "look: rock", "look: building", "cost: blocked"]) {
    for (const theme of ["ink", "pixel"]) {
      const shown = drawn(wall, `theme: ${theme},`), file = await tabletopOf(shown);
      assertWallsPartCells(file, shown.map, ({ symbol }) => symbol === "#");
      assertDoorsHang(file);
      assert.deepEqual(file.doors.map(([from, to]) => [from.x, to.x]), [[3.5, 3.5]]);
    }
  }
});

Deno.test("a map with nothing to stop sight says so", async () => {
  const { warnings } = await exportMap(drawn("name: hedge"), { format: "uvtt" });
  assert.match(warnings.join(), /nothing on this map stops sight/);
});

Deno.test("a Tiled map has walls round the tiles that collide, at a multiple of their size", async () => {
  const pixels = new PNG({ width: 32, height: 16 });
  pixels.data.fill(255).forEach((_, at) => at % 128 >= 64 && at % 4 < 3 && (pixels.data[at] = 0));
  const tmx = `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
      <image source="t.png" width="32" height="16"/>
      <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    </tileset>
    <layer name="a" width="4" height="3"><data encoding="csv">1,2,1,1,1,2,2,1,1,1,1,1</data></layer>
  </map>`;
  const files = { "a.tmx": tmx, "t.png": PNG.sync.write(pixels) };
  const shown = subject("kind: file, source: a.tmx", 1, files);
  const file = await tabletopOf(shown, { cell: undefined });
  assert.equal(file.scale, 64);
  assertWallsPartCells(file, shown.map, ({ cost }) => cost === null);
  assert.equal(file.walls.length, 5);
});

Deno.test("the sides of tiles that no step may cross are walls", async () => {
  const shown = drawn("name: yard", "theme: pixel,");
  shown.map.legend.find(({ symbol }) => symbol === "+").walls = 1 | 2;
  const { lines } = await tabletopOf(shown);
  assert.deepEqual(lines.map((line) => line.flatMap(({ x, y }) => [x, y])), [
    [3, 2, 4, 2],
    [4, 2, 4, 3],
  ]);
});

Deno.test("a maze's walls lie on the drawn walls, in the two pieces that its answer parts", async () => {
  const mazes = [
    ...["square", "hex", "triangle", "circle"].map((grid) => `kind: maze, grid: ${grid}, size: 10`),
    "kind: maze, size: 14, outline: heart",
    "kind: spaghetti, size: 18x14",
  ];
  for (const maze of mazes) {
    const file = await tabletopOf(subject(`${maze}, theme: ink`));
    assert.equal(shareOnInk(file, file.walls), 1, maze);
    assert.equal(countPieces(file), 2, maze);
    if (!maze.includes("square")) continue;
    assert.ok(file.lines.flat().every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y)));
  }
});

Deno.test("a weave, or a map too large for any picture, is refused", async () => {
  await assert.rejects(bytesOf(subject("kind: maze, size: 12, weave: 0.5")), /all on one level/);
  assertRefused("seed: 1\nmap: { size: 900, downloads: [uvtt] }", /a.md:3.*over the limit/);
});

Deno.test("the players' file is that of the same map with no secrets", async () => {
  const crypt = "sample: dungeon, size: 30x22, downloads: [dd2vtt]";
  const shown = subject(`${crypt}, places: [{ name: Hoard, seed: x, secret: true }]`);
  const { downloads } = await publishMap(shown, ["downloads"]),
    open = downloads.files["map.dd2vtt"];
  assert.deepEqual(open, await bytesOf(subject(crypt), { cell: undefined }));
  const map = generateEntry(shown, { secrets: true });
  assert.notDeepEqual(await bytesOf({ ...shown, map }), await bytesOf(shown));
});

Deno.test("a secret door is wall to the players, and a hung door to the game master", async () => {
  for (const sample of ["dungeon", "caves"]) {
    for (const seed of [1, 2]) {
      const options = `sample: ${sample}, size: 40x30`, settings = { cell: 10 };
      const shown = subject(`${options}, secretDoors: 2`, seed);
      const open = await bytesOf(shown, settings);
      assert.deepEqual(open, await bytesOf(subject(options, seed), settings));
      const map = generateEntry(shown, { secrets: true });
      const file = await tabletopOf({ ...shown, map }, settings);
      assert.equal(file.doors.length, readUvtt(open).doors.length + 2);
      assertDoorsHang(file);
    }
  }
});
