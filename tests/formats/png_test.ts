import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import * as fc from "fast-check";
import { zlibSync } from "fflate";
import { readGround } from "../../src/cells/ground/read.ts";
import { InputError } from "../../src/core/errors.ts";
import { readBitmap } from "../../src/formats/bitmap.ts";
import { corpus, corpusIsAbsent } from "../support/absent.ts";
import { openerOf } from "../support/entries.ts";

const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

/** A PNG with sound checksums, whatever its chunks hold. */
function pngOf(chunks) {
  const framed = chunks.flatMap(([type, data]) => {
    const body = [...new TextEncoder().encode(type), ...data];
    return [...word(data.length), ...body, ...word(crc32(Uint8Array.from(body)))];
  });
  return Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, ...framed]);
}

function greyPng(side, pixelData, interlace = 0) {
  const header = [...word(side), ...word(side), 8, 0, 0, 0, interlace];
  return pngOf([["IHDR", header], ["IDAT", zlibSync(Uint8Array.from(pixelData))], ["IEND", []]]);
}

const read = (bytes) => readBitmap(openerOf({ "a.png": bytes })("a.png"));

Deno.test(
  "every PngSuite picture has its pixels, and is a ground",
  { ignore: corpusIsAbsent },
  () => {
    const folder = join(corpus, "pngsuite");
    const names = readdirSync(folder).filter((name) => name.endsWith(".png"));
    assert.ok(names.length > 150);
    for (const name of names) {
      const bytes = readFileSync(join(folder, name)), { rgba } = read(bytes);
      const expected = JSON.parse(
        readFileSync(join(folder, "expected-rgba", name.replace(/png$/, "json")), "utf8"),
      );
      assert.equal(rgba.length, expected.length, name);
      // The expected values keep sixteen bits, and a clear pixel's colour does not matter.
      const scale = name.endsWith("16.png") ? 257 : 1;
      const agrees = (value, at) =>
        value === Math.round(expected[at] / scale) || (at % 4 < 3 && rgba[at | 3] === 0);
      assert.ok(rgba.every(agrees), name);
      assert.equal(
        readGround(name, new Map(), openerOf({ [name]: bytes })).cells.length,
        rgba.length / 4,
      );
    }
  },
);

Deno.test("bytes after the end of a picture are ignored", () => {
  assert.deepEqual([...read(Uint8Array.of(...greyPng(1, [0, 7]), 10, 0)).rgba], [7, 7, 7, 255]);
});

Deno.test("a picture that is too large, too short or overfull is refused", () => {
  assert.throws(() => read(greyPng(50_000, [0])), /a.png: this picture is 50,000×50,000/);
  assert.throws(() => read(greyPng(4, [0, 1, 2, 3, 4])), /damaged \(it ends early\)/);
  assert.throws(() => read(greyPng(2, new Uint8Array(1e6), 1)), /more pixels than its header says/);
});

Deno.test("a damaged picture gives all its pixels or one of our errors", async () => {
  const header = fc.tuple(
    fc.nat(3),
    fc.nat(3),
    fc.constantFrom(1, 2, 3, 4, 8, 16),
    fc.nat(7),
    fc.nat(1),
  )
    .map((
      [width, height, depth, type, interlace],
    ) => [...word(width), ...word(height), depth, type, 0, 0, interlace]);
  const extras = fc.array(
    fc.tuple(fc.constantFrom("PLTE", "tRNS", "gAMA", "IHDR", "IDAT"), fc.uint8Array()),
    { maxLength: 2 },
  );
  const pixels = fc.uint8Array({ max: 4, maxLength: 30, size: "max" });
  const flip = fc.option(fc.nat(), { freq: 2 });
  let readable = 0;
  await fc.assert(
    fc.property(header, extras, pixels, flip, (header, extras, pixels, flip) => {
      const bytes = pngOf([["IHDR", header], ...extras, ["IDAT", zlibSync(pixels)], ["IEND", []]]);
      if (flip !== null) bytes[flip % bytes.length] ^= 0x55;
      try {
        const { width, height, rgba } = read(bytes);
        readable++;
        return width * height > 0 && rgba.length === 4 * width * height;
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 2500 },
  );
  assert.ok(readable > 5);
});
