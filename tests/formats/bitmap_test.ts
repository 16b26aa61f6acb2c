import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import jpeg from "jpeg-js";
import { readSilhouette } from "../../src/cells/ground/silhouette.ts";
import { readBitmap } from "../../src/formats/bitmap.ts";
import { mapOf, openerOf } from "../support/entries.ts";
import { layerOf, pngOf, SHEET, svgOf, tmxOf } from "../support/tiles.ts";

const read = (name, bytes, side) => readBitmap(openerOf({ [name]: bytes })(name), side);
const pixelsOf = (width, height, colorAt) =>
  Array.from({ length: width * height }, (_, at) => colorAt(at % width, Math.floor(at / width)));

/** 24 bits a pixel, from the bottom row up. The width must be a multiple of 4. */
function bmpOf(width, height, colorAt) {
  const pixels = pixelsOf(
    width,
    height,
    (x, y) => colorAt(x, height - 1 - y).slice(0, 3).reverse(),
  );
  const header = Uint32Array.of(0, 0, 54, 40, width, height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0);
  return Buffer.concat([Buffer.from("BM"), Buffer.from(header.buffer), Buffer.from(pixels.flat())]);
}

function jpegOf(width, height, colorAt, orientation = 1) {
  const exif = `4578696600004d4d002a00000008000101120003000000010${"00" + orientation}000000000000`;
  const data = pixelsOf(width, height, colorAt).flat();
  return jpeg.encode({ width, height, data, exifBuffer: Buffer.from(exif, "hex") }, 95).data;
}

/** Black in the top left quarter of 32×16 pixels. */
const corner = (x, y) => x < 16 && y < 8 ? [0, 0, 0, 255] : [255, 255, 255, 255];
const CORNER_SVG = svgOf('<rect width="16" height="8"/>', 'viewBox="0 0 32 16"');

/** Whether the middle of each quarter is of the shape, in reading order. */
function quartersOf(name, bytes) {
  const { width, height, cells } = readSilhouette(name, [], openerOf({ [name]: bytes }));
  const quarters = [1, 3].flatMap((y) =>
    [1, 3].map((x) => cells[(y * height * width + x * width) / 4])
  );
  return [width / height, quarters.join("")];
}

Deno.test("a silhouette is the same as a PNG, a BMP, a JPEG or an SVG", () => {
  const files = {
    "a.png": pngOf(32, 16, corner),
    "a.BMP": bmpOf(32, 16, corner),
    "a.jpeg": jpegOf(32, 16, corner),
    "misnamed.png": jpegOf(32, 16, corner),
    "a.svg": CORNER_SVG,
    "on paper.svg": CORNER_SVG.replace("<rect", '<rect width="32" height="16" fill="#fff"/><rect'),
  };
  for (const [name, bytes] of Object.entries(files)) {
    assert.deepEqual(quartersOf(name, bytes), [2, "1000"], name);
  }
});

Deno.test("a photograph is set upright as its camera says", () => {
  const turned = [1, 2, 3, 4, 5, 6, 7, 8].map((it) =>
    quartersOf("a.jpg", jpegOf(32, 16, corner, it))
  );
  assert.equal(turned.join(" "), "2,1000 2,0100 2,0001 2,0010 0.5,1000 0.5,0100 0.5,0001 0.5,0010");
});

Deno.test("an SVG is drawn at the size that is asked for", () => {
  const { width, height, rgba } = read("a.svg", CORNER_SVG, 4);
  assert.deepEqual([width, height], [4, 2]);
  assert.deepEqual([...rgba].filter((_, at) => at % 4 === 3), [255, 255, 0, 0, 0, 0, 0, 0]);
});

Deno.test("a Tiled tileset's picture may be a BMP or a JPEG", () => {
  const colorAt = (x, y) => [100 + 4 * x, 60 + 4 * y, 90, 255];
  const mapWith = (name, bytes) =>
    mapOf("map: { kind: file, source: a.tmx }", {
      "a.tmx": tmxOf(layerOf("1,2,3,4,5,6"), undefined, SHEET.replace("sheet.png", name)),
      [name]: bytes,
    });
  const expected = mapWith("a.png", pngOf(12, 8, colorAt));
  assert.deepEqual(mapWith("a.bmp", bmpOf(12, 8, colorAt)), expected);
  mapWith("a.jpg", jpegOf(12, 8, colorAt)).legend.forEach(({ color }, item) => {
    const [ours, exact] = [color, expected.legend[item].color].map((it) =>
      Buffer.from(it.slice(1), "hex")
    );
    assert.ok(ours.every((channel, at) => Math.abs(channel - exact[at]) <= 3), color);
  });
});

Deno.test("a picture that cannot be read says why", () => {
  const huge = bmpOf(4, 1, corner);
  huge.writeUint32LE(30_000_000, 22);
  for (
    const [name, bytes, message] of [
      ["a.gif", "GIF89a\x01\x00\x01\x00", /^a.gif: this is not a PNG, JPEG or BMP picture/],
      ["a.jpg", jpegOf(32, 16, corner).subarray(0, 300), /^a.jpg: this JPEG is damaged/],
      ["a.bmp", bmpOf(32, 16, corner).subarray(0, 300), /^a.bmp: this BMP is damaged/],
      ["a.bmp", huge, /4×30,000,000, and the limit/],
      ["a.svg", svgOf("<text>A</text>"), /^a.svg:2: <text> cannot be drawn/],
      ["a.svg", svgOf("", ""), /^a.svg:1: this SVG's page has no size/],
    ]
  ) assert.throws(() => quartersOf(name, bytes), { name: "InputError", message });
});
