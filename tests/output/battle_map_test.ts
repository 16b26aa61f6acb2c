import assert from "node:assert/strict";
import { exportMap } from "../../src/output/export.ts";
import { publishMap } from "../../src/output/publish.ts";
import { entryOf } from "../support/entries.ts";
import { decodePng, pageTexts, pipe, popplerIsAbsent, subjectOf } from "../support/print.ts";

const pdfOf = async (shown, settings) =>
  (await exportMap(shown, { format: "pdf", ...settings })).files["map.pdf"];

/** Red and blue squares, so that every side of a cell can be found, and told from a black mark. */
function chequers(width, height) {
  const rows = Array.from({ length: height }, (_, y) => "rb".repeat(width).substr(y % 2, width));
  const legend = '{ r: { color: "#ff0000" }, b: { color: "#0000ff" } }';
  return subjectOf(`map: { kind: file, source: a.txt, theme: pixel, legend: ${legend} }`, {
    "a.txt": rows.join("\n"),
  });
}

const PIXELS_PER_MILLIMETRE = 20;

/** A strip of a sheet, across or down at `offset`: where its colour changes, in millimetres. */
function changesAlong(pdf, page, isAcross, offset) {
  const at = `${Math.round(offset * PIXELS_PER_MILLIMETRE)}`;
  const strip = isAcross ? ["-y", at, "-H", "1"] : ["-x", at, "-W", "1"];
  const options = ["-png", "-r", `${25.4 * PIXELS_PER_MILLIMETRE}`, "-f", page, "-l", page];
  const { data } = decodePng(pipe(pdf, "pdftoppm", ...options.map(String), ...strip, "-"));
  const colorAt = (pixel) => "kbrw"[(data[4 * pixel] >> 7 << 1) + (data[4 * pixel + 2] >> 7)];
  const changes = [];
  for (let pixel = 1; pixel < data.length / 4 - 1; pixel++) {
    // A single pixel of another colour is only the smoothing of an edge.
    if (colorAt(pixel) !== colorAt(pixel + 1) || colorAt(pixel) === (changes.at(-1)?.to ?? "w")) {
      continue;
    }
    changes.push({ at: pixel / PIXELS_PER_MILLIMETRE, to: colorAt(pixel) });
  }
  return changes;
}

function assertNear(found, wanted) {
  const message = `${found} should be ${wanted}`;
  assert.equal(found.length, wanted.length, message);
  found.forEach((at, index) => assert.ok(Math.abs(at - wanted[index]) <= 0.1, message));
}

const sides = (cells, cell) => Array.from({ length: cells + 1 }, (_, index) => 10 + index * cell);

Deno.test("a battle map's cells, overlap and trim marks are true to 0.1 mm", {
  ignore: popplerIsAbsent,
}, async () => {
  const pdf = await pdfOf(chequers(12, 17), { cell: "1in", paper: "a4" });
  const positions = (...strip) => changesAlong(pdf, ...strip).map(({ at }) => at);
  assert.equal(pageTexts(pdf).length, 1 + 4);
  assertNear(positions(2, true, 20), [...sides(7, 25.4), 10 + 7 * 25.4 + 10]);
  assertNear(positions(2, false, 20).filter((at) => at > 9), [...sides(10, 25.4), 274]);
  // The last sheet holds what is left, and starts at cell [7, 10], which is blue.
  assertNear(positions(5, true, 20), sides(5, 25.4));
  assertNear(positions(5, false, 20).filter((at) => at > 9), sides(7, 25.4));
  assert.deepEqual([2, 3, 4, 5].map((page) => changesAlong(pdf, page, true, 20)[0].to), [
    ..."rbrb",
  ]);
  const middles = (edges) => [0, 2].map((index) => (edges[index] + edges[index + 1]) / 2);
  assertNear(middles(positions(2, true, 277)), [10, 10 + 7 * 25.4]);
  assertNear(middles(positions(2, false, 7)), [10, 10 + 10 * 25.4]);
});

Deno.test("a battle map takes any length, and turns the paper to save sheets", {
  ignore: popplerIsAbsent,
}, async () => {
  const pdf = await pdfOf(chequers(16, 6), { cell: "3 CM", paper: "letter" });
  const [index, ...sheets] = pageTexts(pdf);
  assert.match(index, /3cm to a cell · 2 sheets/);
  assert.match(sheets[0], /\bSheet 1 of 2 · 2 goes to the right/);
  assertNear(changesAlong(pdf, 3, true, 20).map(({ at }) => at), sides(8, 30));
});

Deno.test("the index numbers each sheet on a black tag", { ignore: popplerIsAbsent }, async () => {
  const pdf = await pdfOf(chequers(12, 17), { cell: "1in", paper: "a4" });
  // Just under the numbers of the top two sheets.
  const changes = changesAlong(pdf, 1, true, 36.7);
  const tags = changes.filter(({ to, at }, index) => to === "k" && changes[index + 1]?.at > at + 4);
  assert.equal(tags.length, 2);
});

Deno.test("a battle map's drawing is stored once", async () => {
  const shown = subjectOf("seed: 1\nmap: { sample: caves, size: 40x30 }");
  const [one, many] = [await pdfOf(shown, { cell: "5mm" }), await pdfOf(shown, { cell: "1in" })];
  assert.ok(one.length > 20_000 && many.length < one.length + 20 * 700);
});

Deno.test("a maze's sheets are followed by its answer, and can be a download", {
  ignore: popplerIsAbsent,
}, async () => {
  const shown = subjectOf(
    "title: Yew\nseed: 1\nmap: { kind: maze, size: 8, downloads: [{ format: pdf, cell: 1.5cm }] }",
  );
  const { downloads: { files, facts } } = await publishMap(shown, ["downloads"]);
  assert.equal(facts[0].label, "PDF, 1.5cm a cell");
  assert.match(pageTexts(files["map-1_5cm.pdf"])[2], /Yew: the answer/);
});

Deno.test("a wrong scale, or too many sheets, is refused before the map is made", () => {
  const refuses = (download, message, options = "size: 2000") =>
    assert.throws(() => entryOf(`seed: 1\nmap:\n  { ${options}, downloads: [{ ${download} }] }`), {
      message,
    });
  refuses("format: pdf, cell: 1in", /a.md:4.*at least 57,200 sheets, and the limit is 200/);
  refuses("format: pdf, cell: 1in", /sheets/, "kind: maze, grid: hex, size: 900");
  refuses("format: pdf, cell: 70", /needs a unit in a PDF/);
  refuses("format: png, cell: 1in", /is a number of pixels/);
  refuses("format: pdf, cell: 1ft", /such as 25mm or 1in, not "1ft"/);
  refuses("format: pdf, cell: 0mm", /not "0mm"/);
  refuses("format: pdf, cell: 1mm, margin: 0", /trim marks need a margin/);
});
