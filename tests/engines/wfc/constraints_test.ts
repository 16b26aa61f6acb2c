import assert from "node:assert/strict";
import {
  bias,
  border,
  collapse,
  connect,
  type Constraint,
  type Pin,
  pins,
  share,
} from "../../../src/engines/wfc/mod.ts";
import { checkJoined, checkWindows, reachable } from "../../checkers/wfc.ts";
import {
  cellars,
  chessboard,
  coast,
  dots,
  FLOOR,
  type Lesson,
  SAND,
  SEA,
  WALL,
  WOODS,
} from "./samples.ts";

const WIDTH = 36, HEIGHT = 28;

/** A picture for each seed, already checked to be legal. Odd seeds wrap. */
function picturesOf(
  { model, sample, learning }: Lesson,
  seeds: number,
  ...constraints: Constraint[]
) {
  return Array.from({ length: seeds }, (_, seed) => {
    const map = { width: WIDTH, height: HEIGHT, wrap: seed % 2 === 1, seed: String(seed) };
    const picture = { ...map, cells: collapse(model, { ...map, constraints }) };
    checkWindows(picture, map.wrap, sample, learning);
    return picture;
  });
}

const terrain = (item: number) => ({ items: [item], name: `terrain ${item}`, option: ["terrain"] });
const pin = (x: number, y: number, item: number): Pin => ({
  ...terrain(item),
  at: [x, y],
  option: ["pins", x],
});
const shareOf = (cells: number[], item: number) =>
  cells.filter((cell) => cell === item).length / cells.length;

Deno.test("pins hold, in the last rows and columns too", () => {
  const list = [pin(35, 27, WOODS), pin(34, 9, SEA), pin(9, 27, SAND), pin(5, 5, WOODS)];
  for (const { cells } of picturesOf(coast, 20, pins(list))) {
    for (const { at: [x, y], items } of list) assert.equal(cells[y * WIDTH + x], items[0]);
  }
});

Deno.test("two pins that clash are both named, and no other is", () => {
  const list = [pin(1, 1, SEA), pin(10, 10, SEA), pin(20, 3, WOODS), pin(11, 10, WOODS)];
  assert.throws(() => picturesOf(coast, 1, pins(list)), {
    message: /terrain 2 at \[11, 10\] clashes with the pin of terrain 0 at \[10, 10\]:/,
    origin: { option: ["pins", 11], others: [["pins", 10]] },
  });
});

Deno.test("a clash is found at any distance, and with a border", () => {
  assert.throws(() => picturesOf(chessboard, 1, pins([pin(0, 0, 0), pin(30, 21, 0)])), {
    origin: { option: ["pins", 30], others: [["pins", 0]] },
  });
  assert.throws(
    () => picturesOf(coast, 1, border(terrain(SEA)), pins([pin(1, 9, WOODS)])),
    /clashes with the border/,
  );
});

Deno.test("a pin of something that the sample lacks is blamed alone", () => {
  assert.throws(() => picturesOf(coast, 1, pins([pin(1, 1, SEA), pin(4, 4, 7)])), {
    message: /cannot hold/,
    origin: { option: ["pins", 4] },
  });
});

Deno.test("a border holds on all four edges", () => {
  for (const { cells } of picturesOf(coast, 10, border(terrain(WOODS)))) {
    const ring = cells.filter((_, at) =>
      at % WIDTH % (WIDTH - 1) === 0 || Math.floor(at / WIDTH) % (HEIGHT - 1) === 0
    );
    assert.equal(shareOf(ring, WOODS), 1);
  }
});

Deno.test("shares hold on 50 seeds, however far they are from the sample's", () => {
  for (const [least, most] of [[0.8, 1], [0, 0.05], [0.25, 0.25], [0, 0], [1, 1]]) {
    for (const { cells } of picturesOf(coast, 50, share({ ...terrain(SEA), least, most }))) {
      assert.ok(shareOf(cells, SEA) >= least && shareOf(cells, SEA) <= most, `${least} to ${most}`);
    }
  }
});

Deno.test("a share that cannot be reached says how near it came", () => {
  assert.throws(() => picturesOf(dots, 1, share({ ...terrain(1), least: 0.3, most: 1 })), {
    message: /at least 30% of the map, but redrawing came no nearer than 2\d/,
    origin: { option: ["terrain"] },
  });
  assert.throws(
    () => picturesOf(dots, 1, share({ ...terrain(1), least: 0.5, most: 1 })),
    /at least 50% of the map, but no pattern has more than 25% of it/,
  );
});

Deno.test("all open ground is joined on 100 seeds", () => {
  for (
    const [lesson, items] of [[coast, [SAND, WOODS]], [cellars, [FLOOR]]] as [Lesson, number[]][]
  ) {
    for (const picture of picturesOf(lesson, 100, connect({ items, option: [] }))) {
      checkJoined(picture, items);
    }
  }
});

Deno.test("listed cells are open and joined on 100 seeds", () => {
  const joined = connect({ items: [FLOOR], points: [[0, 4], [35, 20], [17, 27]], option: [] });
  for (const picture of picturesOf(cellars, 100, joined)) {
    const reached = reachable(picture, [FLOOR], 4 * WIDTH);
    assert.ok(reached.has(20 * WIDTH + 35) && reached.has(27 * WIDTH + 17));
  }
});

Deno.test("cells that pins wall off from each other are named", () => {
  const wall = pins(Array.from({ length: HEIGHT }, (_, y) => pin(18, y, WALL)));
  const joined = connect({ items: [FLOOR], points: [[3, 4], [30, 20]], option: ["connect"] });
  assert.throws(() => picturesOf(cellars, 1, wall, joined), {
    message: /(?=.*\[3, 4\])(?=.*\[30, 20\]).*could not be joined/,
    origin: { option: ["connect"] },
  });
});

Deno.test("constraints hold together", () => {
  const land = [SAND, WOODS];
  const constraints = [
    border(terrain(SEA)),
    pins([pin(4, 4, WOODS), pin(31, 23, WOODS)]),
    share({ ...terrain(SEA), least: 0.55, most: 0.6 }),
    share({ ...terrain(WOODS), least: 0.15, most: 1 }),
    connect({ items: land, option: [] }),
  ];
  for (const picture of picturesOf(coast, 30, ...constraints)) {
    const { cells } = picture;
    checkJoined(picture, land);
    assert.ok(shareOf(cells, SEA) >= 0.55 && shareOf(cells, SEA) <= 0.6);
    assert.ok(shareOf(cells, WOODS) >= 0.15);
    assert.deepEqual([cells[0], cells[4 * WIDTH + 4], cells[23 * WIDTH + 31]], [SEA, WOODS, WOODS]);
  }
});

Deno.test("a bias puts each terrain where the field is near its level", () => {
  const half = WIDTH * HEIGHT / 2;
  const field = Array.from({ length: 2 * half }, (_, cell) => cell < half ? 0 : 1);
  for (
    const { cells } of picturesOf(coast, 10, bias({ field, levels: [0, 0.5, 1], tolerance: 0.2 }))
  ) {
    const [sea, woods] = [shareOf(cells.slice(0, half), SEA), shareOf(cells.slice(half), WOODS)];
    assert.ok(sea > 0.75 && woods > 0.75, `${sea} and ${woods}`);
  }
});
