import assert from "node:assert/strict";
import { rgbOf } from "../../src/art/color.ts";
import { MAZE_STYLES } from "../../src/draw/maze-style.ts";
import { drawMaze } from "../../src/puzzles/draw-maze.ts";
import { mapOf } from "../support/entries.ts";
import { floodFill, rasterize } from "../support/pixels.ts";

const GRIDS = ["square", "hex", "triangle", "circle"];
const RING = '["XXXXX", "XXXXX", "XX.XX", "XXXXX", "XXXXX"]';

const mazeOf = (options) => mapOf(`seed: 3\nmap: { kind: maze, ${options} }`);
const pathsOf = (scene, layer) => scene.layers.find(({ name }) => name === layer).shapes;

for (const grid of GRIDS) {
  Deno.test(`a flood fill runs through the ${grid} grid from gate to gate, by the solution alone`, () => {
    for (const [outline, theme] of [["rectangle", "ink"], ["heart", "pixel"], [RING, "branches"]]) {
      const map = mazeOf(`grid: ${grid}, size: 16, outline: ${outline}`);
      const at = (picture, cell) => picture.pixelAt(map.centres[cell]);

      const open = rasterize(drawMaze(map, { theme }), "walls", "gates");
      const fromOutside = floodFill(open, 0);
      assert.ok(map.centres.every((_, cell) => fromOutside[at(open, cell)] === 1));

      // Each gate is the only way in once the other is shut.
      for (const gateSides of [[map.gateSides[0], null], [null, map.gateSides[1]]]) {
        const ajar = rasterize(drawMaze({ ...map, gateSides }, { theme }), "walls");
        assert.ok(map.gates.every((gate) => floodFill(ajar, 0)[at(ajar, gate)] === 1));
      }

      const shut = { ...map, gateSides: [null, null] };
      const sealed = rasterize(drawMaze(shut, { theme }), "walls");
      const within = floodFill(sealed, at(sealed, map.gates[0]));
      assert.deepEqual([within[0], within[at(sealed, map.gates[1])]], [0, 1]);

      const step = map.solution.slice(3, 5);
      const passages = map.passages.filter((pair) => !pair.every((cell) => step.includes(cell)));
      const cut = rasterize(drawMaze({ ...shut, passages }, { theme }), "walls");
      assert.equal(floodFill(cut, at(cut, map.gates[0]))[at(cut, map.gates[1])], 0);
    }
  });

  Deno.test(`on the ${grid} grid the solution touches no wall, and the puzzle does not hold it`, () => {
    for (const options of ["difficulty: hard", "gates: [west, centre], algorithm: prim"]) {
      const map = mazeOf(`grid: ${grid}, size: 16, ${options}`);
      const puzzle = drawMaze(map), answer = drawMaze(map, { solution: true });
      const walls = rasterize(answer, "walls").inked, line = rasterize(answer, "solution").inked;
      assert.ok(line.includes(1) && line.every((ink, pixel) => ink + walls[pixel] < 2));
      assert.deepEqual(drawMaze({ ...map, solution: [] }), puzzle);
      assert.deepEqual(answer.bounds, puzzle.bounds);
    }
  });

  Deno.test(`the ${grid} grid's heat map darkens along the solution, and leaves holes clear`, () => {
    const map = mazeOf(`grid: ${grid}, size: 20, outline: ${RING}`);
    const scene = drawMaze(map, { theme: "heat" }), floor = rasterize(scene, "floor");
    const colors = map.solution.map((cell) => floor.colorAt(map.centres[cell]));
    assert.deepEqual(colors[0], rgbOf(MAZE_STYLES.heat.shades[0]));
    colors.slice(1).forEach(([, green], step) => assert.ok(green <= colors[step][1]));
    assert.ok(new Set(colors.map(String)).size > 5);
    assert.ok(map.centres.every((centre) => floor.inked[floor.pixelAt(centre)] === 1));
    const { x, y, width, height } = scene.frame;
    assert.equal(floor.inked[floor.pixelAt([x + width / 2, y + height / 2])], 0);
  });
}

Deno.test("walls are one merged path, with true arcs on the circle grid", () => {
  const [square, ...others] = pathsOf(drawMaze(mazeOf("size: 100")), "walls");
  assert.deepEqual(others, []);
  assert.ok(square.d.length < 2.5 * 100 * 100, `${square.d.length} bytes`);
  const [circle] = pathsOf(drawMaze(mazeOf("grid: circle, size: 12")), "walls");
  const radii = new Set([...circle.d.matchAll(/a(\d+) /g)].map(([, radius]) => Number(radius)));
  assert.deepEqual([...radii].sort(), [1, 2, 3, 4, 5, 6]);
});

Deno.test("the groups theme parts the walls on the two sides of the solution", () => {
  const walls = rasterize(drawMaze(mazeOf("size: 9"), { theme: "groups" }), "walls");
  const [west, south, north, east] = [[0, 4], [4, 9], [4, 0], [9, 4]].map(walls.colorAt);
  assert.deepEqual([west, north], [south, east]);
  assert.notDeepEqual(west, east);
});
