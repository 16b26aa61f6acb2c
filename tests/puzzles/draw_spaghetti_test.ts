import assert from "node:assert/strict";
import { rgbOf } from "../../src/art/color.ts";
import { MAZE_STYLES } from "../../src/draw/maze-style.ts";
import { speckleOf } from "../../src/engines/spaghetti/tips.ts";
import { drawSpaghetti } from "../../src/puzzles/draw-spaghetti.ts";
import { mapOf } from "../support/entries.ts";
import { shapesOf } from "../support/pictures.ts";
import { floodFill, rasterize } from "../support/pixels.ts";

const ELL = '["XX..", "XX..", "XXXX", "XXXX"]';

const mazeOf = (options = "") =>
  mapOf(`seed: 3\nmap: { kind: spaghetti, size: 28x24, ${options} }`);

/** Inks a disc that is wide enough to block a gate or a passage. */
function block({ inked, pixelAt }, [x, y], radius) {
  for (let dy = -radius; dy <= radius; dy += 0.02) {
    for (let dx = -radius; dx <= radius; dx += 0.02) {
      if (Math.hypot(dx, dy) <= radius) inked[pixelAt([x + dx, y + dy])] = 1;
    }
  }
}

for (
  const [outline, theme] of [["rectangle", "ink"], ["circle", "pixel"], ["heart", "branches"], [
    ELL,
    "atlas",
  ]]
) {
  Deno.test(`a flood fill runs from gate to gate, by the solution alone (${theme})`, () => {
    const map = mazeOf(`outline: ${outline}`), { gates, solution } = map;
    const picture = rasterize(drawSpaghetti(map, { theme }), "walls", "gates");
    const [first, last] = [solution[8], solution.at(-9)].map(picture.pixelAt);
    const outside = floodFill(picture, 0);
    assert.ok(picture.inked.reduce((shut, ink, at) => shut + (ink | outside[at] ? 0 : 1), 0) < 20);

    for (const gate of gates) block(picture, gate, 0.9);
    const inside = floodFill(picture, first);
    assert.deepEqual([inside[0], inside[last]], [0, 1]);

    // The middle of the solution may lie where passages meet, but this covers any of them.
    block(picture, solution[solution.length >> 1], 1.8);
    const cut = floodFill(picture, first);
    assert.deepEqual([cut[first], cut[last]], [1, 0]);
  });
}

Deno.test("the plain puzzle tells neither the solution nor the groups", () => {
  const map = mazeOf(),
    puzzle = drawSpaghetti(map),
    answer = drawSpaghetti(map, { solution: true });
  const walls = map.walls.map((wall) => ({ ...wall, group: 0 }));
  assert.deepEqual(drawSpaghetti({ ...map, walls, solution: [] }), puzzle);
  assert.equal(shapesOf(puzzle, "walls").length, 1);
  assert.deepEqual(answer.bounds, puzzle.bounds);
  const ink = rasterize(answer, "walls").inked, line = rasterize(answer, "solution").inked;
  assert.ok(line.includes(1) && line.every((value, pixel) => value + ink[pixel] < 2));
});

Deno.test("walls take their group's colour, or a colour for each branch", () => {
  const map = mazeOf(), groups = rasterize(drawSpaghetti(map, { theme: "groups" }), "walls");
  for (const { group, curve } of map.walls) {
    assert.deepEqual(groups.colorAt(curve.slice(6)), rgbOf(MAZE_STYLES.groups.palette[group]));
  }
  const { palette, wall } = MAZE_STYLES.branches;
  const strokes = shapesOf(drawSpaghetti(map, { theme: "branches" }), "walls").map(({ stroke }) =>
    stroke
  );
  assert.deepEqual(strokes.toSorted(), [...palette, wall].toSorted());
});

Deno.test("the speckle beneath is the one that the walls followed, within the outline", () => {
  const map = mazeOf("outline: circle, featureSize: 8"), speckle = speckleOf(map);
  const floor = rasterize(drawSpaghetti(map, { theme: "speckle" }), "floor");
  const points = map.solution.slice(8, -8).toSorted((a, b) => speckle.at(...a) - speckle.at(...b));
  const [dim, middling, bright] = [0, points.length >> 1, -1].map((rank) =>
    floor.colorAt(points.at(rank))[1]
  );
  assert.ok(dim < middling && middling < bright);
  assert.deepEqual(floor.colorAt([3, 1]), rgbOf(MAZE_STYLES.speckle.paper));
});

Deno.test("the heat map darkens along the solution", () => {
  const map = mazeOf("difficulty: hard"),
    floor = rasterize(drawSpaghetti(map, { theme: "heat" }), "floor");
  const greens = [0.03, 0.3, 0.6, 0.97].map((share) =>
    floor.colorAt(map.solution[Math.floor(share * map.solution.length)])[1]
  );
  greens.slice(1).forEach((green, step) => assert.ok(green < greens[step]));
});
