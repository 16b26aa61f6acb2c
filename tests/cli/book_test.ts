import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/examples.ts";
import { readBook } from "../../src/cli/book-file.ts";
import { DistinctMazes } from "../../src/cli/print-book.ts";
import { entryOf, openerOf } from "../support/entries.ts";
import { pageTexts, pipe, popplerIsAbsent as ignore } from "../support/print.ts";
import { TestSite } from "../support/sites.ts";

const maze = (options = "") =>
  `---\nseed: 1\nmap: { kind: maze, ${options} }\n---\nFind the way.\n`;
const FILES = {
  "a.md": maze("size: 6"),
  "b.md": maze("grid: hex, size: 6"),
  "text.md": "---\ntitle: Hello\n---\n\nWords.\n\n![](gone.png)\n",
  "gm.md": `${maze()}\n> Seen\n> [! Secret] duke\n> duke\n\nA <!-- duke\n\nduke -->\n\n<hr>\n`,
  "plain.md": "Words.",
};

function bookOf(yaml) {
  return readBook(openerOf({ ...FILES, "book.yml": yaml })("book.yml"), assert.fail);
}

Deno.test("the example book meets every rule", { ignore }, async () => {
  using site = new TestSite({ "a.pdf": "" });
  const file = join(ROOT, "examples/book/book.yml");
  const { code, stdout, stderr } = await site.run(["book", file, "-o", "a.pdf"]);
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^wrote a\.pdf$/m);
  const pdf = readFileSync(join(site.root, "a.pdf"));
  const texts = pageTexts(pdf).map((text) => text.replace(/\s+/g, " ").trim());
  assert.equal(texts[0], "Mazes for a Rainy Day For ages 4 to 8");
  assert.match(texts[2], /^Hello! Every maze .* 3\. Then draw it/);
  assert.equal(
    texts[3],
    "1–2 Supper Time Help the mouse to find the cheese. 1 2 4 Answers on page 21",
  );
  assert.match(texts[26], /^Well done!/);
  // Each answer lies where its maze's page says, and names that page.
  const answers = texts.flatMap((text, index) =>
    [...text.matchAll(/Maze (\d+), page (\d+)/g)].map(([, number, page]) => {
      assert.match(texts[page - 1], new RegExp(`^(\\d+–)?${number}\\b.* on page ${index + 1}\\b`));
      return number;
    })
  );
  assert.equal(new Set(answers).size, 22);
});

Deno.test("size, difficulty, outline and entry change along a run", () => {
  const { parts: [{ planned }] } = bookOf(`seed: two\npages:
  - entry: [a.md, b.md]
    count: 6
    size: 10x20 to 20x10
    difficulty: Hard to easy
    outline: [heart, circle, rectangle]`);
  const rows = planned.map(({ seed, entry: { recipe: it } }) =>
    `${seed} ${it.grid} ${it.width}x${it.height} ${it.difficulty} ${it.outline}`
  );
  assert.deepEqual(rows, [
    "two-1-1 square 10x20 hard heart",
    "two-1-2 hex 12x18 hard circle",
    "two-1-3 square 14x16 medium rectangle",
    "two-1-4 hex 16x14 medium heart",
    "two-1-5 square 18x12 easy circle",
    "two-1-6 hex 20x10 easy rectangle",
  ]);
});

Deno.test("a fault in a book's file is named with its line and cause", () => {
  const run = (line) => `pages:\n  - entry: a.md\n    ${line}`;
  for (
    const [yaml, message] of [
      ["", /^book\.yml:1:1: "pages" is missing/],
      ["titel: A\npages: [a.md]", /^book\.yml:1:1: .*Did you mean "title"/],
      ["pages: [plain.md]", /^book\.yml:1:1: a book needs at least one map/],
      ["pages:\n  - a.md\n  - c.md", /^book\.yml:3:5: cannot read c\.md/],
      ["pages:\n  - answer", /^book\.yml:2:5: "answer" is not a Markdown file/],
      ["pages:\n  - count: 3", /^book\.yml:2:5: "entry" is missing/],
      ["pages:\n  - entry: plain.md", /^book\.yml:2:5: plain\.md has no map/],
      ["pages: [text.md, a.md]", /^text\.md:7: cannot read gone\.png/],
      [run("perPage: 3"), /^book\.yml:3:5: "perPage" must be 1, 2, 4, 6 or 9/],
      [run("size: 5x5 to huge"), /^book\.yml:3:5: "size" must be like 64x48.*"huge"/],
      [run("size: 5 to 9"), /^book\.yml:3:5: .*Add a count/],
      [run("difficulty: easy to herd"), /^book\.yml:3:5: "difficulty" cannot be "herd".*"hard"/],
      [run("outline: [heart, gone.svg]"), /^book\.yml:3:\d+: .*gone\.svg/],
      [run("count: 2000\n  - a.md"), /^book\.yml:4:5: a book may have at most 2,000 maps/],
    ]
  ) assert.throws(() => bookOf(yaml), { name: "InputError", message }, yaml);
});

Deno.test("a book holds no secret or comment, and its warnings still name the right line", () => {
  const warnings = [], file = openerOf({ ...FILES, "book.yml": "pages: [gm.md]" })("book.yml");
  const [{ instruction }] = readBook(file, (warning) => warnings.push(warning)).parts[0].planned;
  const texts = instruction.map(({ spans }) => spans.map(({ text }) => text).join("").trim());
  assert.deepEqual(texts, ["Find the way.", "Seen", "A"]);
  assert.match(warnings.join(), /^gm\.md:15: warning: .*HTML/);
});

Deno.test("no maze comes twice, whatever its seed and gates", () => {
  const mazes = new DistinctMazes(), walls = new Set();
  const tiny = (gates) => entryOf(`seed: 1\nmap: { kind: maze, size: 2, gates: ${gates} }`);
  const entries = [tiny("[northwest, southeast]"), tiny("[northeast, southwest]")];
  // Four cells can be joined in only four ways.
  const fill = () => {
    for (let seed = 1; seed <= 5; seed++) {
      const { passages } = mazes.next(entries[seed % 2], `${seed}`);
      const key = passages.map((pair) => pair.toSorted().join("-")).sort().join();
      assert.ok(!walls.has(key));
      walls.add(key);
    }
  };
  assert.throws(fill, { name: "InputError", message: /a\.md gives no more mazes/ });
  assert.ok(walls.size >= 2);
});

Deno.test("entries that share their seeds give different mazes", { ignore }, async () => {
  using site = new TestSite({ "a.md": FILES["a.md"], "b.md": FILES["a.md"] });
  const pagesOf = async (...call) => {
    const { stderr } = await site.run(["book", ...call, "-o", "a.pdf", "--answers", "0"]);
    const pdf = readFileSync(join(site.root, "a.pdf")), pages = new Set();
    // Right-hand pages only, and without their heads and feet.
    for (let page = 3; page <= pageTexts(pdf).length; page += 2) {
      const crop = `-r 20 -y 40 -H 150 -f ${page} -l ${page} -`.split(" ");
      pages.add(pipe(pdf, "pdftoppm", ...crop).toString("hex"));
    }
    return { stderr, different: pages.size };
  };
  assert.equal((await pagesOf("a.md", "b.md", "a.md", "--count", "2")).different, 3);
  const { stderr, different } = await pagesOf("a.md", "b.md", "b.md");
  assert.equal(different, 2);
  assert.match(stderr, /b\.md repeats an earlier maze, so it gets the seed 1-2\./);
});
