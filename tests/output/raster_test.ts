import assert from "node:assert/strict";
import { colorOf } from "../../src/art/color.ts";
import type { Shape } from "../../src/draw/scene.ts";
import { exportMap } from "../../src/output/export.ts";
import { indexed } from "../../src/output/palette.ts";
import { toIndexedPng } from "../../src/output/png.ts";
import { resample } from "../../src/output/raster.ts";
import { Rendering, renderMap } from "../../src/output/render.ts";
import { usualScale, withWallsApart } from "../../src/output/size.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { decodePng, subjectOf } from "../support/print.ts";

function bitmapOf(width: number, height: number, pixelAt: (x: number, y: number) => number[]) {
  const pixels = Array.from(
    { length: width * height },
    (_, at) => pixelAt(at % width, Math.floor(at / width)),
  );
  return { width, height, rgba: Uint8Array.from(pixels.flat()) };
}

Deno.test("shrinking keeps the ink of lines thinner than a pixel", () => {
  const stripes = bitmapOf(30, 3, (x) => x % 3 === 0 ? [0, 0, 0, 255] : [255, 255, 255, 255]);
  const { rgba } = resample(stripes, { x: 0, y: 0, width: 30, height: 3 }, {
    width: 10,
    height: 1,
  });
  assert.deepEqual([...rgba], Array(10).fill([170, 170, 170, 255]).flat());
});

Deno.test("what is transparent shrinks to white", () => {
  const source = bitmapOf(2, 1, (x) => x === 0 ? [0, 0, 0, 0] : [100, 0, 0, 100]);
  const { rgba } = resample(source, { x: 0, y: 0, width: 2, height: 1 }, source);
  assert.deepEqual([...rgba], [255, 255, 255, 255, 255, 155, 155, 255]);
});

Deno.test("256 colours stand in closely for thousands", () => {
  const ramp = bitmapOf(128, 128, (x, y) => [2 * x, 2 * y, x + y, 255]);
  const { data } = decodePng(toIndexedPng(indexed(ramp)));
  assert.ok(ramp.rgba.every((value, at) => Math.abs(value - data[at]) <= 16));
});

Deno.test("256 colours are kept exactly, however alike", () => {
  const alike = bitmapOf(37, 16, (x, y) => [x % 16, y, 7, 255]);
  assert.deepEqual([...decodePng(toIndexedPng(indexed(alike))).data], [...alike.rgba]);
});

Deno.test("one picture's colours have no effect on the next one's", () => {
  const ramp = bitmapOf(64, 64, (x, y) => [4 * x, 4 * y, 0, 255]), first = indexed(ramp);
  indexed(bitmapOf(64, 64, (x, y) => [3 * x, y, 1, 255]));
  assert.deepEqual(indexed(ramp), first);
});

Deno.test("a default map.png has a palette, at 43 dB or better, and a sized PNG has none", async () => {
  const subject = subjectOf("seed: 1"), rendering = renderMap(subject.map, {}, new Lettering());
  const [full, compact] = [await rendering.png(), await rendering.compactPng()];
  assert.ok(compact.length < 0.4 * full.length);
  const [a, b] = [full, compact].map((png) => decodePng(png).data);
  const squares = a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0);
  assert.ok(10 * Math.log10(255 ** 2 * 0.75 * a.length / squares) > 43);
  const { files } = await exportMap(subject, { format: "png", width: 300 });
  assert.equal(decodePng(files["map.png"]).palette, false);
});

Deno.test("a PNG keeps full colour where a palette would spoil it", async () => {
  const box = { x: 0, y: 0, width: 32, height: 32 };
  const squares = (fillOf: (at: number) => number[]) =>
    Array.from({ length: 1024 }, (_, at) => {
      const d = `M${at % 32} ${at >> 5}h1v1h-1z`;
      return { type: "path" as const, d, fill: colorOf(fillOf(at)) };
    });
  const hasPalette = async (shapes: Shape[], isPixelArt = false) => {
    const scene = { bounds: box, frame: box, layers: [{ name: "squares", shapes, isPixelArt }] };
    const png = await Rendering.atScale(scene, 1, new Lettering()).compactPng();
    return Boolean(decodePng(png).palette);
  };
  const near = (at: number) => [at % 32, at >> 5, 0];
  const far = (at: number) => [at % 32 * 8, at >> 2, at * 37 % 256];
  assert.equal(await hasPalette(squares(near)), true);
  assert.equal(await hasPalette(squares(far)), false);
  assert.equal(await hasPalette(squares(near), true), false);
  assert.equal(await hasPalette(squares(near).slice(1)), false);
});

Deno.test("the pixel theme's map.png is exact, though its lettering has many colours", async () => {
  const { map } = subjectOf("seed: 1"), view = { theme: "pixel" };
  const rendering = renderMap(map, view, new Lettering());
  const [full, compact] = [await rendering.png(), await rendering.compactPng()].map(decodePng);
  assert.ok(full.data.equals(compact.data));
});

Deno.test("map.png is large enough to read and small enough to open", () => {
  const scaleOf = (width: number, height: number, tile?: number) => {
    const box = { x: 0, y: 0, width, height };
    const bitmap = { width: width * tile!, height: height * tile!, rgba: new Uint8Array() };
    const shapes = tile ? [{ type: "image" as const, box, bitmap }] : [];
    return usualScale({ bounds: box, frame: box, layers: [{ name: "ground", shapes }] });
  };
  assert.deepEqual(
    [
      scaleOf(64, 48),
      scaleOf(256, 256),
      scaleOf(2048, 2048),
      scaleOf(16384, 256),
      scaleOf(48, 48, 7),
    ],
    [16, 8, 1, 1, 28],
  );
  const box = { x: 0, y: 0, width: 68, height: 55 };
  const legend = { name: "legend", shapes: [], furniture: true };
  assert.equal(usualScale({ bounds: box, frame: box, layers: [legend] }), 24);
  const maze = { x: 0, y: 0, width: 1077, height: 1077 };
  assert.equal(withWallsApart({ bounds: maze, frame: maze, layers: [] }, 2), 4);
  assert.deepEqual([scaleOf(100, 100, 32), scaleOf(200, 200, 32)], [32, 16]);
});
