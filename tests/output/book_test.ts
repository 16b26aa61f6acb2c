import assert from "node:assert/strict";
import { layOutBook, makeBook } from "../../src/output/book/mod.ts";
import { readProse } from "../../src/output/book/prose.ts";
import { openerOf } from "../support/entries.ts";
import {
  colouredPixels,
  pagePicture,
  pageTexts,
  pipe,
  popplerIsAbsent as ignore,
  subjectOf,
} from "../support/print.ts";
import { gradientPng } from "../support/tiles.ts";

const FILES = {
  "disc.svg": '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="3"/></svg>',
  "a b.png": gradientPng(30, 30),
};
const mapOf = (options) => subjectOf(`seed: 1\nmap: { ${options} }`, FILES);

/** The width of each stroke on a page, in points, as Poppler draws it. */
function strokesOn(pdf, page) {
  const svg = pipe(pdf, "pdftocairo", "-svg", "-f", `${page}`, "-l", `${page}`, "-", "-")
    .toString();
  return svg.match(/<path [^>]*stroke-width[^>]*>/g).map((tag) =>
    /stroke-width[=:]"?([\d.]+)/.exec(tag)[1] * (/matrix\(([\d.]+)/.exec(tag)?.[1] ?? 1)
  );
}

async function proseBook(markdown, warn = assert.fail) {
  const blocks = readProse({
    markdown,
    file: "a.md",
    lineOf: (index) => index + 1,
    open: openerOf(FILES),
  }, warn);
  const parts = [{ type: "prose", blocks }, { type: "maps", maps: [mapOf("kind: maze, size: 4")] }];
  return (await layOutBook(parts, { paper: "a5", answers: 0 }, [])).print();
}

Deno.test("no line of a maze or an answer is under 0.75 pt", { ignore }, async () => {
  const maps = [
    "kind: maze, size: 90",
    "kind: maze, size: 30, weave: 0.5",
    "kind: spaghetti, size: 70x70, picture: disc.svg",
  ].map(mapOf);
  for (const lineWidth of [undefined, 0.8]) {
    const { bytes, warnings } = await makeBook(maps, { paper: "a5", lineWidth });
    const pages = [...pageTexts(bytes).entries()].filter(([, text]) => text.trim() !== "");
    const thinnest = Math.min(...pages.flatMap(([index]) => strokesOn(bytes, index + 1)));
    assert.ok(thinnest >= 0.75, `${thinnest}`);
    assert.doesNotMatch(warnings.join(), /lines/);
  }
});

Deno.test("an answer has no colour, and is far broader than a wall", { ignore }, async () => {
  const { bytes } = await makeBook([mapOf("kind: maze, size: 20, theme: heat")]);
  assert.ok(colouredPixels(pagePicture(bytes, 3, 30)) > 0);
  assert.equal(colouredPixels(pagePicture(bytes, 4, 60)), 0);
  const [broadest, next] = strokesOn(bytes, 4).sort((a, b) => b - a);
  assert.ok(broadest > 4 * next, `${broadest} ${next}`);
});

Deno.test("a fine maze's answer gets a page to itself", { ignore }, async () => {
  const [small, fine] = ["kind: maze, size: 8", "kind: maze, size: 120"].map(mapOf);
  const texts = pageTexts((await makeBook([small, small, small, fine, small])).bytes);
  assert.deepEqual(texts.slice(7, 10).map((text) => text.match(/Maze \d/g).join()), [
    "Maze 1,Maze 2,Maze 3",
    "Maze 4",
    "Maze 5",
  ]);
});

Deno.test("the library warns of a maze that it is given twice, even with other gates", async () => {
  const maps = ["size: 6", "size: 7", "size: 6, gates: [west, east]"]
    .map((options) => mapOf(`kind: maze, ${options}`));
  const { warnings } = await makeBook(maps, { answers: 0 });
  assert.deepEqual(warnings.filter((warning) => /repeats/.test(warning)), [
    "maze 3 repeats maze 1. Give it another seed.",
  ]);
});

Deno.test("each rule of print on demand that is not met is named, with its pages", async () => {
  const maps = [
    mapOf("kind: maze, size: 6, start: a b.png"),
    { ...mapOf("kind: maze, size: 130"), title: "A very long title. ".repeat(9) },
  ];
  const settings = { title: "A", paper: "3.5x6in", margin: 4, gutter: 1, lineWidth: 0.1 };
  const said = (await makeBook(maps, settings)).warnings.join("\n");
  for (
    const fault of [
      /needs 24 to 828 pages, and this book has 6\./,
      /needs pages 4 to 8\.5 inches wide/,
      /needs margins of 6\.4 mm/,
      /needs 9\.6 mm by the spine/,
      /on pages 3 to 4, some lines are under 0\.75 pt/,
      /on page 4, some text is under 7 pt/,
      /on pages 3 and 5, a picture has under 300 pixels/,
      /on page 4, the passages are under 0\.8 mm/,
    ]
  ) assert.match(said, fault);
});

Deno.test(
  "prose runs on over pages, within the margins and with no word lost",
  { ignore },
  async () => {
    const words = Array.from({ length: 700 }, (_, index) => `w${index}`);
    const marked = words.map((word, index) => index % 7 === 0 ? `**${word}**,` : word);
    const { bytes, warnings } = await proseBook(
      `${marked.join(" ")} ${"x".repeat(200)}\n\n![](<a b.png>)`,
    );
    const text = pageTexts(bytes).join(" ");
    assert.deepEqual([text.match(/w\d+/g), text.match(/x/g).length], [words, 200]);
    assert.doesNotMatch(text, /\s,/);
    assert.doesNotMatch(warnings.join(), /picture/);
    const boxes = pipe(bytes, "pdftotext", "-bbox", "-f", "3", "-l", "4", "-", "-").toString();
    const farthest = (key) => Math.max(...boxes.match(new RegExp(`(?<=${key}=")[\\d.]+`, "g")));
    assert.ok(farthest("xMax") <= 135.1 * 72 / 25.4 && farthest("yMax") <= 198 * 72 / 25.4);
  },
);

Deno.test("comments are not printed, and a table is named", { ignore }, async () => {
  const warnings = [];
  const { bytes } = await proseBook(
    "One <!-- duke --> two\n\n<!--\nduke\n-->\n\n" +
      "|duke|\n|-|\n\n3. three\n4. (four)\n\n> five",
    (warning) => warnings.push(warning),
  );
  assert.equal(
    pageTexts(bytes)[2].replace(/\s+/g, " ").trim(),
    "One two 3. three 4. (four) five 3",
  );
  assert.deepEqual(warnings, ["a.md:7: warning: a book cannot print a table, so it is left out."]);
});

Deno.test("a long text follows its map, and is refused for a run", { ignore }, async () => {
  const markdown = "A room.\n\n".repeat(40), origin = { file: "book.yml", line: 3 };
  const instruction = readProse({ markdown, lineOf: Number }, assert.fail);
  const map = { ...mapOf("kind: maze, size: 4"), instruction };
  const print = async (maps) =>
    (await layOutBook([{ type: "maps", maps, origin }], {}, [])).print();
  const counts = pageTexts((await print([map])).bytes).map((text) => text.split("room").length - 1);
  assert.deepEqual([counts[2], counts[3] + counts[4]], [0, 40]);
  await assert.rejects(print([map, map]), { message: /^book\.yml:3: the text of "A" takes over/ });
});
