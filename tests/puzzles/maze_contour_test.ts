import assert from "node:assert/strict";
import { decodeMap, draw, encodeMap } from "../../src/kinds/mod.ts";
import { layOut } from "../../src/puzzles/maze-layout.ts";
import { mapOf } from "../support/entries.ts";
import { floodFill, rasterize } from "../support/pixels.ts";

/** A fish with an eye, thin fins, and a handle too thin for any cell that would be a short cut. */
const FISH = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 90">
  <path fill-rule="evenodd" d="M2 52Q20 24 50 24L66 6l-2 20 27 19 27-21v54L91 58Q40 95 2 52z
    M28 40a6 6 0 1 0 .1 0z"/>
  <path d="M30 68Q60 105 84 60" fill="none" stroke="black" stroke-width="1.5"/></svg>`;

const mazeOf = (seed, options) =>
  mapOf(`seed: ${seed}\nmap: { kind: maze, ${options} }`, { "fish.svg": FISH });

const CASES = ["square", "hex", "triangle"].flatMap((grid) =>
  ["fish.svg", "heart", "{ text: Bo }"].map((outline) =>
    `grid: ${grid}, size: ${grid === "triangle" ? "34x14" : "20x15"}, outline: ${outline}`
  )
);

Deno.test("within a contour, the only way from gate to gate is the solution", () => {
  CASES.forEach((options, seed) => {
    const map = mazeOf(seed, options);
    assert.ok(layOut(map).contour, options);
    const reached = (changes, start) => {
      const walls = rasterize(draw({ ...map, ...changes }), "walls");
      const flooded = floodFill(walls, start ? walls.pixelAt(start) : 0);
      return map.centres.map((centre) => flooded[walls.pixelAt(centre)] === 1);
    };
    const [entrance, exit] = map.gates, shut = { gateSides: [null, null] };
    assert.ok(!reached(shut).includes(true), options);
    for (const gateSides of [[map.gateSides[0], null], [null, map.gateSides[1]]]) {
      assert.ok(!reached({ gateSides }).includes(false), options);
    }
    for (const step of [0, map.solution.length >> 1, map.solution.length - 2]) {
      const cells = map.solution.slice(step, step + 2);
      const passages = map.passages.filter((pair) => !pair.every((cell) => cells.includes(cell)));
      assert.ok(!reached({ ...shut, passages }, map.centres[entrance])[exit], options);
    }
  });
});

Deno.test("a contour keeps to its shape, and keeps its holes", () => {
  const [ring, ...holes] = mazeOf(1, "size: 8, outline: circle").contour;
  assert.ok(ring.every(([x, y]) => Math.abs(Math.hypot(x - 4, y - 4) - 4.3) < 0.04));
  assert.deepEqual(holes, []);
  assert.equal(mazeOf(1, "outline: { text: B }").contour.length, 3);
});

Deno.test("a plan of cells keeps its steps, and so does a large maze", () => {
  for (const options of ["outline: [.X., XXX], size: 12x8", "outline: heart, size: 120"]) {
    assert.equal(mazeOf(1, options).contour, undefined);
  }
});

Deno.test("a contour is saved with its maze, and one that could not be its own is refused", () => {
  const map = mazeOf(1, "size: 14x10, outline: fish.svg");
  assert.deepEqual(draw(decodeMap(encodeMap(map))), draw(map));
  for (const contour of [[], [[[0, 0], [1e9, 0], [0, 1]]], [[[0, 0]]]]) {
    assert.throws(() => decodeMap(encodeMap({ ...map, contour })), /damaged at "contour/);
  }
});
