// Wave Function Collapse from its definition, sharing no code with the engine.
import assert from "node:assert/strict";

export interface Picture {
  width: number;
  height: number;
  cells: ArrayLike<number>;
}

export interface SampleRules {
  n: number;
  symmetry: string;
  sampleWrap: boolean;
  ground: boolean;
}

type Pairs = readonly (readonly [number, number])[];

/** Every window of a picture as rows, in reading order. */
function windowsOf({ width, height, cells }: Picture, n: number, wrap: boolean) {
  const steps = [...Array(n).keys()];
  const windows = [];
  for (let y = 0; y < (wrap ? height : height - n + 1); y++) {
    for (let x = 0; x < (wrap ? width : width - n + 1); x++) {
      windows.push(
        steps.map((dy) => steps.map((dx) => cells[(y + dy) % height * width + (x + dx) % width])),
      );
    }
  }
  return windows;
}

function posesOf(window: number[][], symmetry: string) {
  const mirror = (rows: number[][]) => rows.map((row) => row.toReversed());
  const turn = (rows: number[][]) => rows.map((_, y) => rows.map((row) => row.at(-1 - y)!));
  const turns = [window];
  if (symmetry === "rotate" || symmetry === "all") {
    while (turns.length < 4) turns.push(turn(turns.at(-1)!));
  }
  const mirrors = symmetry === "mirror" || symmetry === "all";
  return mirrors ? turns.flatMap((rows) => [rows, mirror(rows)]) : turns;
}

/** How often each window occurs, in the order found. A key is the window's cells, with commas. */
export function countWindows(picture: Picture, n: number, wrap: boolean, symmetry = "none") {
  const counts = new Map<string, number>();
  for (const window of windowsOf(picture, n, wrap)) {
    for (const key of posesOf(window, symmetry).map(String)) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

/** Every window of the picture occurs in the sample, and a side view has the sample's top and bottom. */
export function checkWindows(picture: Picture, wrap: boolean, sample: Picture, rules: SampleRules) {
  const { n, symmetry, sampleWrap, ground } = rules;
  assert.equal(picture.cells.length, picture.width * picture.height);
  const versions = ground ? withSkyAdded(sample, n) : [sample];
  const known = new Set(
    versions.flatMap((it) => [...countWindows(it, n, sampleWrap, symmetry).keys()]),
  );
  const windows = windowsOf(picture, n, wrap).map(String);
  windows.forEach((window, index) => {
    if (!known.has(window)) assert.fail(`window ${index} (${window}) is not in the sample`);
  });
  if (!ground) return;
  // A row of windows, which may cross the picture's sides but not its top or bottom.
  const rowOf = (of: Picture, y: number, wraps: boolean) => {
    const across = wraps ? of.width : of.width - n + 1;
    return windowsOf(of, n, wraps).slice(y * across, (y + 1) * across);
  };
  const flip = symmetry === "mirror" || symmetry === "all" ? "mirror" : "none";
  for (const isTop of [true, false]) {
    const yIn = (of: Picture) => isTop ? 0 : of.height - n, y = yIn(picture);
    const allowed = versions.flatMap((it) => rowOf(it, yIn(it), sampleWrap))
      .flatMap((it) => posesOf(it, flip).map(String));
    for (const window of rowOf(picture, y, wrap)) {
      assert.ok(
        allowed.includes(String(window)),
        `${window} is not in the sample's ${isTop ? "top" : "bottom"} row`,
      );
    }
  }
}

/** A side view, and the same with its plain top row repeated as often as a window can show it. */
function withSkyAdded({ width, height, cells }: Picture, n: number): Picture[] {
  const all = Array.from(cells), top = all.slice(0, width);
  return Array.from({ length: new Set(top).size === 1 ? Math.max(1, n - 1) : 1 }, (_, added) => (
    { width, height: height + added, cells: [...Array(added).fill(top).flat(), ...all] }
  ));
}

/** Every two tiles that touch are a listed pair. */
export function checkPairs(picture: Picture, wrap: boolean, rules: { right: Pairs; down: Pairs }) {
  const { width, height, cells } = picture;
  assert.equal(cells.length, width * height);
  for (const [pairs, dx, dy] of [[rules.right, 1, 0], [rules.down, 0, 1]] as const) {
    const allowed = new Set(pairs.map(String));
    for (let y = 0; y < (wrap ? height : height - dy); y++) {
      for (let x = 0; x < (wrap ? width : width - dx); x++) {
        const pair = `${cells[y * width + x]},${
          cells[(y + dy) % height * width + (x + dx) % width]
        }`;
        if (!allowed.has(pair)) assert.fail(`tiles ${pair} may not meet at [${x}, ${y}]`);
      }
    }
  }
}

/** The open cells that four-way steps reach from one of them. */
export function reachable({ width, height, cells }: Picture, open: number[], start: number) {
  const reached = new Set(open.includes(cells[start]) ? [start] : []);
  for (const cell of reached) {
    const x = cell % width, y = Math.floor(cell / width);
    for (const [nx, ny] of [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]) {
      const isInside = nx >= 0 && ny >= 0 && nx < width && ny < height;
      if (isInside && open.includes(cells[ny * width + nx])) reached.add(ny * width + nx);
    }
  }
  return reached;
}

/** There is open ground, and it is all one region. */
export function checkJoined(picture: Picture, open: number[]) {
  const cells = Array.from(picture.cells);
  const count = cells.filter((item) => open.includes(item)).length;
  assert.ok(count > 0, "there is no open ground");
  const start = cells.findIndex((item) => open.includes(item));
  assert.equal(reachable(picture, open, start).size, count, "some open ground is cut off");
}

/** Each item's share of a list, in which the items may have weights. */
export function sharesIn(items: readonly number[], weights?: readonly number[]) {
  const total = weights?.reduce((sum, weight) => sum + weight) ?? items.length;
  const shares = new Map<number, number>();
  items.forEach((item, at) =>
    shares.set(item, (shares.get(item) ?? 0) + (weights?.[at] ?? 1) / total)
  );
  return shares;
}

/** Total variation: half the sum of the differences between two sets of shares. */
export function mixDistance(a: Map<number, number>, b: Map<number, number>) {
  return [...new Set([...a.keys(), ...b.keys()])]
    .reduce((sum, item) => sum + Math.abs((a.get(item) ?? 0) - (b.get(item) ?? 0)) / 2, 0);
}
