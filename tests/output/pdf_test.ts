import assert from "node:assert/strict";
import { draw, generate } from "../../src/kinds/mod.ts";
import { makeBook } from "../../src/output/book/mod.ts";
import { exportMap, type ExportSettings } from "../../src/output/export.ts";
import { writePdf } from "../../src/output/pdf/document.ts";
import { Rendering } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import {
  colouredPixels,
  decodePng,
  pagePicture,
  pageTexts,
  pipe,
  popplerIsAbsent as ignore,
  shareUnlike,
  subjectOf,
} from "../support/print.ts";

const maze = (size: string = "6") =>
  subjectOf(`title: Путь (迷路)\nseed: 1\nmap:\n  kind: maze\n  size: ${size}`);

async function pdfOf(
  subject: ReturnType<typeof subjectOf>,
  settings: Partial<ExportSettings> = {},
) {
  return (await exportMap(subject, { ...settings, format: "pdf" })).files["map.pdf"];
}

/** The left and right edges of a page's ink, in pixels. */
function inkEdges({ width, data }: ReturnType<typeof decodePng>) {
  let left = width, right = 0;
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[pixel * 4] > 200) continue;
    left = Math.min(left, pixel % width);
    right = Math.max(right, pixel % width + 1);
  }
  return [left, width - right];
}

Deno.test("pages have the size asked for, and turn for a wide map", { ignore }, async () => {
  const cases = [
    ["6", undefined, "595.28 x 841.89"],
    ["6", "US Letter", "612 x 792"],
    ["12x6", "letter", "792 x 612"],
    ["12x6", "letter portrait", "612 x 792"],
    ["12x6", "6 × 9 in", "432 x 648"],
    ["6", "20x12.7cm", "566.93 x 360"],
  ];
  for (const [size, paper, points] of cases) {
    const info = pipe(await pdfOf(maze(size), { paper }), "pdfinfo", "-").toString();
    assert.match(info, new RegExp(`Page size: +${points} pts`));
  }
});

Deno.test("the answer is on its own page, and fonts are embedded subsets", { ignore }, async () => {
  const pdf = await pdfOf(maze());
  const headings = pageTexts(pdf).map((text) => text.trim().split("\n")[0]);
  assert.deepEqual(headings, ["Путь (迷路)", "Путь (迷路): the answer"]);
  assert.equal(colouredPixels(pagePicture(pdf, 1, 30)), 0);
  assert.ok(colouredPixels(pagePicture(pdf, 2, 30)) > 100);
  const fonts = pipe(pdf, "pdffonts", "-").toString().trim().split("\n").slice(2);
  assert.ok(fonts.length >= 3);
  for (const font of fonts) assert.match(font, /yes yes yes/);
  assert.ok(pdf.length < 30_000);
  assert.equal(pageTexts(await pdfOf(maze(), { solution: false })).length, 1);
});

Deno.test("a PDF has the same bytes whatever was printed before it", async () => {
  const first = await pdfOf(maze());
  await pdfOf({ ...maze(), title: "Йö ﬁ answer" });
  assert.deepEqual(await pdfOf(maze()), first);
});

Deno.test("walls are as many millimetres wide as asked", { ignore }, async () => {
  for (const lineWidth of [0.6, 2]) {
    // At 254 dpi a pixel is a tenth of a millimetre.
    const { width, height, data } = pagePicture(
      await pdfOf(maze("7"), { lineWidth, paper: "a6" }),
      1,
      254,
    );
    const row = Array.from(
      { length: width },
      (_, x) => data[((height >> 1) * width + x) * 4] < 128 ? "#" : " ",
    );
    const walls = row.join("").match(/#+/g)!.map((run) => run.length);
    assert.ok(Math.abs(Math.min(...walls) - lineWidth * 10) <= 1, `${walls}`);
  }
});

Deno.test("settings that would spoil the page are refused", async () => {
  await assert.rejects(pdfOf(maze("60"), { lineWidth: 5 }), /would fill the cells/);
  await assert.rejects(pdfOf(maze(), { margin: 100 }), /no room/);
});

Deno.test("a PDF draws what the PNG does", { ignore }, async () => {
  const maps = [
    "size: 24x16\n  places: [{ name: Saltmarket }]",
    "size: 12\n  theme: pixel",
    "kind: spaghetti\n  size: 10",
  ];
  for (const options of maps) {
    const { map, view } = subjectOf(`seed: 2\nmap:\n  ${options}`);
    const lettering = new Lettering();
    const drawing = Rendering.atScale(draw(map, view), 40, lettering);
    const paper = { width: drawing.size.width / 10, height: drawing.size.height / 10 };
    const page = {
      pictures: [{ scene: drawing.scene, box: { x: 0, y: 0, ...paper } }],
      shapes: [],
    };
    const pdf = await writePdf([page], paper, { title: "" }, await lettering.typesetter());
    const crop = ["-W", `${drawing.size.width}`, "-H", `${drawing.size.height}`];
    const printed = decodePng(pipe(pdf, "pdftoppm", "-png", "-r", "254", ...crop, "-"));
    assert.ok(shareUnlike(printed, decodePng(await drawing.png())) < 0.01, options);
  }
});

Deno.test(
  "a book has numbered pages, a gutter, and its answers at the back",
  { ignore },
  async () => {
    const subject = maze();
    const maps = [..."12345"].map((seed) => ({
      ...subject,
      map: generate({ ...subject.recipe, seed }),
    }));
    const { bytes } = await makeBook(maps, { title: "Five", paper: "a5", margin: 10, gutter: 20 });
    const texts = pageTexts(bytes).map((text) => text.replace(/\s+/g, " ").trim());
    assert.equal(texts.length, 10);
    assert.deepEqual([texts[0], texts[1], texts[9]], ["Five 5 mazes, with answers", "", ""]);
    assert.equal(texts[2], "1 Путь (迷路) Answer on page 8 3");
    assert.equal(texts[6], "5 Путь (迷路) Answer on page 9 7");
    assert.equal(texts[8], "Answers Maze 5, page 7 9");
    // At 50.8 dpi a pixel is half a millimetre.
    const [right, left] = [3, 4].map((page) => pagePicture(bytes, page, 50.8));
    const margins = [right, left].map((page) =>
      inkEdges(page).map((edge) => Math.round(edge / 4) * 2)
    );
    assert.deepEqual(margins, [[30, 10], [10, 30]]);
    assert.ok(shareUnlike(right, pagePicture(bytes, 5, 50.8)) > 0.005);
  },
);

Deno.test("tables follow the map, and run on under the same heading", { ignore }, async () => {
  const realm = subjectOf(
    "title: Realm\nseed: 1\nmap: { size: 40x30, theme: pixel, places: 24, rivers: none }",
  );
  assert.equal(pageTexts(await pdfOf(realm)).length, 1);
  const [, ...pages] = pageTexts(await pdfOf(realm, { tables: true, paper: "a6" }));
  assert.match(pages[0], /^\s*Travel times/);
  assert.match(pages[1], /^\s*Times to the nearest.*\s+From/);
  for (const { name } of realm.map.places) {
    assert.match(pages.join("\n"), new RegExp(`^ *${name} +\\w+ +\\[`, "m"));
  }
});

Deno.test("the game master's copy says that it is one", { ignore }, async () => {
  const realm = subjectOf("title: Realm\nseed: 1\nmap: { size: 12, theme: pixel, places: 1 }");
  const places = realm.map.places.map((place) => ({ ...place, secret: true }));
  assert.doesNotMatch(pageTexts(await pdfOf(realm))[0], /game master/);
  const secret = { ...realm, map: { ...realm.map, places } };
  assert.match(pageTexts(await pdfOf(secret))[0], /game master’s copy/);
});

Deno.test("a maze's answer page reuses its walls", async () => {
  const [both, alone] = [await pdfOf(maze("120")), await pdfOf(maze("120"), { solution: false })];
  assert.ok(both.length < 1.6 * alone.length);
});
