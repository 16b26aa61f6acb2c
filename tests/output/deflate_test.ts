import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { zlibSync } from "fflate";
import { deflateRows } from "../../src/output/deflate.ts";

function assertComesBack(bytes, stride) {
  const packed = deflateRows(bytes, stride);
  assert.ok(inflateSync(packed).equals(bytes), `${bytes.length} bytes in rows of ${stride}`);
  return packed;
}

function noise(length, seed = 1) {
  return Uint8Array.from({ length }, () => (seed = seed * 48_271 % 2_147_483_647) >> 8);
}

Deno.test("zlib reads back any mix of noise, runs and repeats", () => {
  const piece = fc.tuple(fc.nat(3), fc.nat(600), fc.integer({ min: 1, max: 900 }));
  const property = fc.property(
    fc.array(piece),
    fc.integer({ min: 1, max: 300 }),
    (pieces, stride) => {
      const bytes: number[] = [];
      for (const [kind, length, number] of pieces) {
        const distance = [1, stride, number, Infinity][kind];
        for (const fresh of noise(length, number)) bytes.push(bytes.at(-distance) ?? fresh);
      }
      assertComesBack(Uint8Array.from(bytes), stride);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("runs of every length come back, at the very end too", () => {
  for (let length = 0; length < 530; length++) assertComesBack(new Uint8Array(length).fill(255), 7);
});

Deno.test("the row above is used as far back as the format reaches, and no further", () => {
  const twice = (stride) => {
    const row = noise(stride);
    return assertComesBack(Uint8Array.from([...row, ...row]), stride).length / stride;
  };
  assert.ok(twice(32_768) < 1.1);
  assert.ok(twice(32_769) > 2);
});

Deno.test("counts that would make a code too long for the format still come back", () => {
  // Fibonacci counts make the deepest tree. Noise between those bytes keeps them from matching.
  const bytes = noise(24_000).map((byte) => byte | 128);
  for (let value = 2, count = 2, next = 3, at = 0; value < 13; value++) {
    for (let made = 0; made < count; made++) bytes[at += 30] = value;
    [count, next] = [next, count + next];
  }
  assertComesBack(bytes, 40_000);
});

Deno.test("many blocks of a blotchy picture come back, as small as fflate's quickest", () => {
  const width = 900, specks = noise(width * 700);
  const picture = specks.map((speck, at) => speck < 8 ? speck : at % width / 37 + at / width / 29);
  const { length } = assertComesBack(picture, width);
  assert.ok(length < 1.05 * zlibSync(picture, { level: 1 }).length);
  assertComesBack(specks.fill(255, 0, 10_000).subarray(3), width);
});
