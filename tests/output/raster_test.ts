import assert from "node:assert/strict";
import { toIndexedPng } from "../../src/output/png.ts";
import { resample } from "../../src/output/raster.ts";
import { usualScale, withWallsApart } from "../../src/output/size.ts";
import { decodePng } from "../support/print.ts";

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
  const { data } = decodePng(toIndexedPng(ramp));
  assert.ok(ramp.rgba.every((value, at) => Math.abs(value - data[at]) <= 16));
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
