import assert from "node:assert/strict";
import { exportMap } from "../../src/output/export.ts";
import { orderLines } from "../../src/output/plot/order.ts";
import { Tracer } from "../../src/output/plot/trace.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { readPlot } from "../checkers/plot.ts";
import { assertRefused } from "../support/entries.ts";
import { subjectOf } from "../support/print.ts";
import { gradientPng } from "../support/tiles.ts";

const FILES = {
  "disc.svg": '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="3"/></svg>',
  "a.png": gradientPng(8, 8),
};

async function plotOf(options, settings = {}) {
  const subject = subjectOf(`seed: 1\nmap: { ${options} }`, FILES);
  const { files, warnings } = await exportMap(subject, { format: "svg", plot: true, ...settings });
  return { ...readPlot(new TextDecoder().decode(files["map.svg"])), map: subject.map, warnings };
}

Deno.test("a pen travels raised for under half the length that it draws", async () => {
  for (
    const options of [
      "kind: maze, theme: heat",
      "kind: maze, grid: hex, algorithm: prim",
      "kind: maze, grid: circle, size: 20",
      "kind: maze, size: 14, weave: 0.5, start: disc.svg",
      "kind: spaghetti, size: 30x24, theme: speckle",
      "kind: spaghetti, size: 30x30, picture: disc.svg",
      "size: 32x24",
    ]
  ) {
    const { raised, drawn, warnings } = await plotOf(options, { paper: "a3" });
    assert.ok(raised < drawn / 2, `${options}: ${raised / drawn}`);
    assert.deepEqual(warnings, [], options);
  }
});

Deno.test("a plot draws each wall once, and the answer with a second pen", async () => {
  const settings = { paper: "150x150mm", margin: 5, solution: true };
  const { width, height, layers, map } = await plotOf("kind: maze, size: 10", settings);
  assert.deepEqual([width, height, layers.solution.length], [150, 150, 1]);
  // Ten cells and two more on each side fill 140 mm, so the corners are at 25, 35, … 125.
  const walls = [];
  for (const line of layers.map.filter((line) => line.flat().every((at) => at % 10 === 5))) {
    for (let index = 1; index < line.length; index++) {
      const [x, y] = line[index - 1], dx = line[index][0] - x, dy = line[index][1] - y;
      for (let step = 5; step < Math.abs(dx + dy); step += 10) {
        walls.push(`${x + Math.sign(dx) * step} ${y + Math.sign(dy) * step}`);
      }
    }
  }
  const middle = (cell) => [30 + cell % 10 * 10, 30 + Math.floor(cell / 10) * 10];
  const open = map.passages.map(([a, b]) =>
    middle(a).map((at, axis) => (at + middle(b)[axis]) / 2)
  );
  assert.deepEqual([walls.length, new Set(walls).size], [220 - 99 - 2, 220 - 99 - 2]);
  assert.deepEqual(open.filter((at) => walls.includes(at.join(" "))), []);
});

Deno.test("a picture maze is inked more heavily where its picture is dark", async () => {
  const settings = { paper: "150x150mm", margin: 0 };
  const { layers } = await plotOf("kind: spaghetti, size: 40x40, picture: disc.svg", settings);
  const inkWithin = (least, most) => {
    let ink = 0;
    for (const line of layers.map) {
      line.slice(1).forEach(([x, y], index) => {
        const out = Math.hypot(x - 75, y - 75);
        if (out >= least && out < most) ink += Math.hypot(x - line[index][0], y - line[index][1]);
      });
    }
    return ink / (most * most - least * least);
  };
  assert.ok(inkWithin(0, 35) > 3 * inkWithin(48, 62));
});

Deno.test("a line stops where a shape above it hides it", async () => {
  const box = { x: 0, y: 0, width: 100, height: 100 };
  const scene = { bounds: box, frame: box, background: "#ffffff", layers: [] };
  const lines = new Tracer(scene, box, box, await new Lettering().typesetter()).trace([
    { type: "path", d: "M10 50H120", stroke: "#000000" },
    { type: "path", d: "M40 40h20v20h-20z", fill: "#ffffff" },
    { type: "path", d: "M50 45v10", stroke: "#000000" },
  ]);
  assert.deepEqual(lines.map((line) => line.flat().map(Math.round)), [
    [50, 45, 50, 55],
    [10, 50, 40, 50],
    [60, 50, 100, 50],
  ]);
});

Deno.test("lines that meet are joined, whichever way they run", () => {
  const lines = [[[9, 1], [2, 3]], [[2, 2], [2, 1]], [[1, 1], [2, 1]]];
  assert.deepEqual(orderLines(lines, 0.01).map((line) => line.join(" ")), [
    "1,1 2,1 2,2",
    "2,3 9,1",
  ]);
});

Deno.test("a plot says what a pen cannot draw, and only a plot's SVG takes paper", async () => {
  const { warnings } = await plotOf("kind: maze, start: a.png", { paper: "a6", lineWidth: 3 });
  assert.match(warnings.join("\n"), /PNG or a JPEG.*\n.*pen of 3 mm fills/);
  assertRefused("seed: 1\nmap: { downloads: { format: svg, paper: a3 } }", /pdf files and plots/);
  assertRefused("seed: 1\nmap: { downloads: { format: pdf, plot: true } }", /is for svg files/);
});
