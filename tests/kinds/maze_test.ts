import assert from "node:assert/strict";
import { inspect } from "node:util";
import { encode } from "fast-png";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { maze } from "../../src/kinds/maze/mod.ts";
import { savedMaze } from "../../src/kinds/maze/saved.ts";
import { decodeMap, draw, encodeMap, generate } from "../../src/kinds/mod.ts";
import { checkMaze } from "../checkers/maze.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../support/entries.ts";

const entry = (...lines) =>
  ["seed: 7", "map:", "  kind: maze", ...lines.map((it) => `  ${it}`)].join("\n");
const rows = (...lines) => ["outline: |", ...lines.map((line) => `  ${line}`)];

const jsonOf = (map) => new TextDecoder().decode(encodeMap(map));

const CROSS = ["..XX..", "XXXXXX", "XXXXXX", "..XX.."];
const CROSS_CENTRES = CROSS.flatMap((row, y) =>
  [...row].flatMap((symbol, x) => symbol === "X" ? [[x + 0.5, y + 0.5]] : [])
);

function pictureOf(width, height, colorAt) {
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    data.set(colorAt(pixel % width, Math.floor(pixel / width)), 4 * pixel);
  }
  return encode({ width, height, data });
}

const BLACK = [0, 0, 0, 255], WHITE = [255, 255, 255, 255];

Deno.test("a maze needs only its kind, and is plain data that its schema accepts", () => {
  for (const grid of ["square", "hex", "triangle", "circle"]) {
    const { recipe } = entryOf(entry(`grid: ${grid}`)), map = generate(recipe);
    checkMaze(map);
    assert.deepEqual(decodeMap(encodeMap(map)), map);
    assert.deepEqual(generate(JSON.parse(JSON.stringify(recipe))), map);
    assert.notDeepEqual(generate({ ...recipe, seed: "8" }).passages, map.passages);
  }
});

Deno.test("a maze whose lists are unread loses nothing when it is copied, saved or shown", () => {
  // More cells than map.json is written with at once.
  const fresh = () => mapOf(entry("size: 90x80", "grid: hex", "outline: heart", "braid: 0.3"));
  const json = JSON.stringify(fresh()), plain = JSON.parse(json);
  checkMaze(plain);
  assert.equal(jsonOf(fresh()), json);
  assert.equal(jsonOf(plain), json);
  const named = () => generate({ ...entryOf(entry("size: 2")).recipe, seed: '迷路 "🌀"' });
  assert.equal(jsonOf(named()), JSON.stringify(named()));
  assert.deepEqual({ ...fresh() }, plain);
  assert.deepEqual(structuredClone(fresh()), plain);
  assert.deepEqual(Object.freeze(fresh()).centres, plain.centres);
  assert.deepEqual(draw(fresh(), { solution: true }), draw(plain, { solution: true }));
  assert.equal(inspect(fresh()), inspect(plain));
});

Deno.test("a caller's edits to a maze's lists are drawn and saved", () => {
  for (const edit of [(map) => map.passages.pop(), (map) => map.passages = [[0, 1]]]) {
    const map = mapOf(entry("size: 6")), plain = structuredClone(mapOf(entry("size: 6")));
    const before = draw(map);
    [map, plain].forEach(edit);
    assert.equal(jsonOf(map), JSON.stringify(plain));
    assert.deepEqual(draw(map), draw(plain));
    assert.notDeepEqual(draw(map), before);
  }
});

Deno.test("a damaged item of a saved maze's lists is named", () => {
  const map = mapOf(entry("size: 6"));
  for (const key of ["centres", "passages"]) {
    const open = (value) => () => maze.codec.decode({ ...map, [key]: value });
    for (const wrong of [null, [1], [1, 2, 3], [1, "2"], "12"]) {
      assert.throws(open(map[key].with(3, wrong)), new RegExp(`at "${key}.3": must be two`));
    }
    for (const wrong of [undefined, 5]) assert.throws(open(wrong), new RegExp(`at "${key}"`));
  }
});

Deno.test("the report gives the measured figures", () => {
  const map = mapOf(entry("size: 12x10", "braid: 0.5")), { summary, figures } = maze.report(map);
  assert.equal(
    summary,
    `A maze of 120 squares, with a solution of ${map.solution.length - 1} steps.`,
  );
  const values = Object.fromEntries(figures.map(({ label, value }) => [label, value]));
  assert.equal(values["Difficulty score"], `${map.stats.score}`);
  assert.equal(values["Loops"], `${map.passages.length - 119}`);
});

Deno.test("a small mask gives a cell for each symbol or pixel, however it is written", () => {
  const inCross = (x, y) => CROSS[y - 1]?.[x - 1] === "X";
  const picture = (shape, around) => pictureOf(8, 6, (x, y) => inCross(x, y) ? shape : around);
  const text = CROSS.join("\n");
  const files = {
    "dots.txt": text,
    "windows.TXT": `\ufeff${CROSS.join("\r\n")}\r\n\r\n`,
    "spaces.txt": CROSS.map((row) => row.replaceAll(".", " ").trimEnd()).join("\n"),
    "apart.txt": CROSS.map((row) => [...row].join(" ")).join("\n"),
    "emoji.txt": text.replaceAll("X", "⬛").replaceAll(".", "⬜"),
    "sheet.csv": CROSS.map((row) => [...row].join(",")).join("\n").replaceAll(".", ""),
    "tiled.csv": CROSS.map((row) => [...row].map((it) => it === "X" ? 0 : -1)).join("\n"),
    "decimals.csv": CROSS.map((row) => [...row].map((it) => it === "X" ? "1.0" : "0.0")).join("\n"),
    "bits.json": JSON.stringify(CROSS.map((row) => [...row].map((it) => Number(it === "X")))),
    "dark.png": picture(BLACK, WHITE),
    "light.png": picture(WHITE, BLACK),
    "pale.png": picture([250, 220, 0, 255], WHITE),
    "clear.png": picture(WHITE, [0, 0, 0, 0]),
    "tile.png": pictureOf(1, 1, () => WHITE),
    "level.tmj": JSON.stringify({
      orientation: "orthogonal",
      width: 6,
      height: 4,
      tilewidth: 1,
      tileheight: 1,
      tilesets: [{ firstgid: 1, name: "t", image: "tile.png", tilewidth: 1, tileheight: 1 }],
      layers: [{
        type: "tilelayer",
        width: 6,
        height: 4,
        data: [...CROSS.join("")].map((it) => Number(it === "X")),
      }],
    }),
  };
  const inline = mapOf(entry(...rows(...CROSS)));
  assert.deepEqual(inline.centres, CROSS_CENTRES);
  for (const name of Object.keys(files).filter((name) => name !== "tile.png")) {
    assert.deepEqual(mapOf(entry(`outline: ${name}`), files), inline, name);
  }
});

Deno.test("a large, soft, dusty picture fills the size, and its page's recipe needs no file", () => {
  const ring = pictureOf(400, 400, (x, y) => {
    const tone = Math.min(
      255,
      Math.max(0, 60 * (Math.abs(Math.hypot(x - 200, y - 200) - 130) - 50)),
    );
    return x === 201 && y === 201 ? BLACK : [tone, tone, tone, 255];
  });
  for (const options of [[], ["size: 50", "grid: hex"]]) {
    const original = entryOf(entry("outline: ring.png", ...options), { "ring.png": ring });
    const map = generateEntry(original);
    checkMaze(map);
    assert.ok(map.centres.length > 900);
    assert.deepEqual(original.sharedFiles, []);
    assert.deepEqual(generateEntry(parseEntry(original.sharedText, "b.md", openerOf({}))), map);
  }
});

Deno.test("a mask that cannot hold one maze is refused, with the line and the cause", () => {
  assertRefused(entry(...rows("...", "...")), /^a\.md:5:.* is empty/);
  assertRefused(entry(...rows("XXo", "XXX")), /nothing says whether "X" or "o" is the shape/);
  assertRefused(entry(...rows("XX.", "XX", "XXX")), /^a\.md:7:.*row 2 has 2 cells/);
  const dumbbell = ["XX.......XX", "XXXXXXXXXXX", "XX.......XX", "XX.......XX"];
  assertRefused(entry("size: 5x2", ...rows(...dumbbell)), /^a\.md:6:.*falls apart.*larger "size"/);
});

Deno.test("options that cannot work are refused, with the line and the cause", () => {
  assertRefused(entry("outline: hart"), /^a\.md:5:.*Did you mean "heart"/);
  assertRefused(entry("outline: cat.png"), /^a\.md:5:.*cannot read cat\.png/);
  assertRefused(entry("grid: hex", "algorithm: eller"), /^a\.md:6:.*only on the square grid/);
  assertRefused(entry("grid: circle", "size: 3"), /^a\.md:6:.*cannot be 3×3.*from 4 to/);
  assertRefused(entry("size: 10", "gates: [west, [3, 12]]"), /^a\.md:6:.*lies outside the 10×10/);
  assertRefused(entry("gates: [west, west]"), /^a\.md:5:.*same cell/);
  assertRefused(entry("gates: [west, eest]"), /^a\.md:5:.*Did you mean "(east|west)"/);
  assertRefused(entry("gates: west"), /^a\.md:5:.*two gates/);
  assertRefused(entry("size: 4000"), /^a\.md:5:.*too large/);
});

Deno.test("names may be typed in any case and spelling", () => {
  const typed = entry("outline: Heart", "algorithm: Hunt and Kill", "gates: [North-West, center]");
  const plain = entry("outline: heart", "algorithm: hunt-and-kill", "gates: [northwest, centre]");
  assert.deepEqual(mapOf(typed), mapOf(plain));
});

Deno.test("a damaged map.json is refused, or else can still be drawn", () => {
  const map = mapOf(entry("size: 12", "grid: circle", "outline: heart"));
  let refused = 0;
  for (const key of ["width", "runs", "passages", "gates", "gateSides", "solution"]) {
    for (const wrong of [0, 1, 5, 1e9]) {
      const damaged = JSON.parse(JSON.stringify(map[key]).replace(/\d+/, `${wrong}`));
      const { data } = savedMaze.safeParse({ ...map, [key]: damaged });
      if (data === undefined) refused++;
      else {assert.doesNotMatch(
          JSON.stringify(draw(data, { theme: "heat", solution: true })),
          /NaN/,
        );}
    }
  }
  assert.ok(refused >= 18, `${refused}`);
});
