import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { readCsv, toCsv } from "../../src/formats/csv.ts";
import { readRows, toText } from "../../src/formats/rows.ts";
import { exportMap, type ExportSettings } from "../../src/output/export.ts";
import { publishMap } from "../../src/output/publish.ts";
import { entryOf } from "../support/entries.ts";
import { colorAt, colouredPixels, decodePng, subjectOf } from "../support/print.ts";

const ROWS = Array.from({ length: 30 }, (_, y) => (y % 2 ? "ab" : "ba").repeat(10));
const chequers = (options: string) =>
  subjectOf(`map:
  kind: file
  source: [${ROWS}]
  legend: { a: { color: "#406080" }, b: { color: "#e0c0a0" } }
  ${options}`);

async function bytesOf(subject: ReturnType<typeof subjectOf>, settings: ExportSettings) {
  return (await exportMap(subject, settings)).files[`map.${settings.format}`];
}

Deno.test("20×30 cells at 70 pixels are exactly 1400×2100, in any theme", async () => {
  for (const theme of ["atlas", "blueprint"]) {
    const png = decodePng(await bytesOf(chequers(`theme: ${theme}`), { format: "png", cell: 70 }));
    assert.deepEqual([png.width, png.height], [1400, 2100]);
  }
});

Deno.test("cells fall exactly on the tabletop's grid, with its lines drawn or not", async () => {
  const subject = chequers("theme: pixel");
  const plain = decodePng(await bytesOf(subject, { format: "png", cell: 35 }));
  for (let x = 0; x < plain.width; x++) {
    assert.equal(colorAt(plain, x, 1049), Math.floor(x / 35) % 2 ? "#e0c0a0" : "#406080");
  }
  const ruled = decodePng(await bytesOf(subject, { format: "png", cell: 35, grid: true }));
  assert.notEqual(colorAt(ruled, 350, 17), colorAt(plain, 350, 17));
  assert.equal(colorAt(ruled, 367, 17), colorAt(plain, 367, 17));
  const overlaid = chequers("theme: pixel\n  overlay: { grid: hex }");
  const bare = decodePng(await bytesOf(overlaid, { format: "png", cell: 35, grid: false }));
  assert.ok(bare.data.equals(plain.data));
});

Deno.test("a width and a dpi setting reach the PNG", async () => {
  const settings = { format: "png", width: 333, dpi: 300 } as const;
  const bytes = Buffer.from(await bytesOf(chequers("theme: atlas"), settings));
  // The decoder checks the chunks that it knows, so the checksum here is that of 300 dpi by zlib.
  assert.equal(decodePng(bytes).width, 333);
  assert.equal(bytes.toString("hex", 33, 54), "000000097048597300002e2300002e230178a53f76");
});

Deno.test("a picture past the limit is refused before it is drawn", async () => {
  await assert.rejects(
    exportMap(chequers(""), { format: "png", cell: 4000 }),
    /80,000 × 120,000 pixels is over the limit/,
  );
});

Deno.test("too many hexes or pixels are refused as the entry is read, before its map is made", () => {
  for (const kind of ["terrain", "tiles", "maze"]) {
    const entry = (option) => `seed: 1\nmap:\n  kind: ${kind}\n  size: 1500\n  ${option}`;
    for (
      const [option, message] of [
        ["overlay: { grid: hex, size: 2 }", /^a.md:6:.* hexes, and the limit/],
        ["downloads: { format: png, cell: 7 }", /^a.md:6:.*10,500 × 10,500 pixels is over/],
        ["downloads: { format: png, width: 12000 }", /^a.md:6:.*pixels is over the limit/],
      ]
    ) assert.throws(() => entryOf(entry(option)), { message });
    const allowed = entryOf(entry("downloads: { format: png, cell: 6 }"));
    assert.equal(allowed.downloads.downloads[0].cell, 6);
  }
});

Deno.test("with no settings, an export is the published file", async () => {
  const subject = subjectOf("seed: 1\nmap:\n  kind: maze\n  size: 6");
  const { pictures: { files } } = await publishMap(subject, ["pictures"]);
  for (const format of ["svg", "png", "json"] as const) {
    assert.deepEqual(await bytesOf(subject, { format }), files[`map.${format}`]);
  }
  assert.deepEqual(
    await bytesOf(subject, { format: "svg", solution: true }),
    files["solution.svg"],
  );
  assert.ok(
    colouredPixels(decodePng(await bytesOf(subject, { format: "png", solution: true }))) > 0,
  );
});

const SYMBOLS = [..."~.,;#=+-@'\"|a7é🌲 ", "=A1", "-1", "007", "1e3", "'x", "sea", "TRUE", "🏔️"];

function groundOf(width: number, picks: string[]) {
  const symbols = [...new Set(picks)];
  const legend = symbols.map((symbol) => ({ symbol, name: symbol, color: "#000000", cost: 1 }));
  return {
    width,
    height: picks.length / width,
    legend,
    cells: picks.map((it) => symbols.indexOf(it)),
  };
}

const grounds = fc.tuple(
  fc.integer({ min: 2, max: 5 }),
  fc.integer({ min: 2, max: 5 }),
  fc.subarray(SYMBOLS, { minLength: 1, maxLength: 3 }),
).chain(([width, height, symbols]) =>
  fc.array(fc.constantFrom(...symbols), { minLength: width * height, maxLength: width * height })
    .map((picks) => ({ picks, ground: groundOf(width, picks) }))
);

for (const [write, read] of [[toCsv, readCsv], [toText, readRows]] as const) {
  Deno.test(`${write.name} reads back as the same map`, async () => {
    let written = 0;
    await fc.assert(
      fc.property(grounds, ({ picks, ground }) => {
        let text: string;
        try {
          text = write(ground);
        } catch (error) {
          return assert.match(String(error), /ambiguous as plain text/);
        }
        for (const known of [picks, []]) {
          const { width, cells, symbols } = read(text, known);
          assert.deepEqual([width, cells.map((cell) => symbols[cell])], [ground.width, picks]);
        }
        written++;
      }),
      { seed: 1, numRuns: 500 },
    );
    assert.ok(written > 450);
  });

  Deno.test(`${write.name} keeps blank rows, columns and margins, with or without a legend`, () => {
    for (
      const rows of ["aaa/   /aaa", "  /ab/  ", " a / a ", "a/ /a", "a a/a a", "aa/a ", "  /  "]
    ) {
      const picks = [...rows.replaceAll("/", "")], ground = groundOf(rows.indexOf("/"), picks);
      for (const known of [picks, []]) {
        const { width, cells, symbols } = read(write(ground), known);
        assert.deepEqual([width, cells.map((cell) => symbols[cell])], [ground.width, picks], rows);
      }
    }
  });
}

Deno.test("symbols stay text in a spreadsheet", () => {
  const ground = groundOf(4, ["=1+1", "@SUM(A1)", "+", "-x", "007", "7", "-1", 'a,"b']);
  assert.equal(toCsv(ground), `'=1+1,'@SUM(A1),'+,'-x\n'007,7,-1,"a,""b"\n`);
});

Deno.test("terrains with no symbols are written as their indexes", () => {
  const { legend, ...grid } = groundOf(2, ["a", "b", "b", "c"]);
  const ground = { ...grid, legend: legend.map(({ symbol: _, ...terrain }) => terrain) };
  assert.deepEqual([toCsv(ground), toText(ground)], ["0,1\n1,2\n", "01\n12\n"]);
});
