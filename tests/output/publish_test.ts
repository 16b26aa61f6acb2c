import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { wantsSecrets } from "../../src/entry/downloads.ts";
import { generate, kindOf } from "../../src/kinds/mod.ts";
import { PARTS, publishMap } from "../../src/output/publish.ts";
import { assertRefused } from "../support/entries.ts";
import { colorAt, colouredPixels, decodePng, subjectOf } from "../support/print.ts";

const MAZE = "seed: 1\nmap:\n  kind: maze\n  size: 8";
const HALVES = `map:
  kind: file
  theme: pixel
  source: |
    aabb
    aabb
  legend: { a: { color: "#102030" }, b: { color: "#e0c0a0" } }`;

const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

async function cardOf(title: string, siteTitle?: string) {
  const { card } = await publishMap({ ...subjectOf(HALVES), title, siteTitle }, ["card"]);
  return { ...card, picture: decodePng(card.files["card.png"]) };
}

/** The columns of the card's panel that hold some of the title's light letters. */
function inkedColumns(picture: ReturnType<typeof decodePng>) {
  return [...Array(462).keys()].filter((x) =>
    [...Array(400).keys()].some((y) => picture.data[((y + 110) * 1200 + x) * 4 + 2] > 200)
  );
}

Deno.test("a map's facts describe its files", async () => {
  const subject = subjectOf("seed: 3\nmap:\n  size: 16x12");
  const sourcePictures = kindOf(subject.map).sourcePictures!(subject.recipe);
  const { pictures: { files, facts } } = await publishMap({ ...subject, sourcePictures }, [
    "pictures",
  ]);
  assert.deepEqual(JSON.parse(textOf(files["map.json"])), subject.map);
  assert.deepEqual(facts, JSON.parse(JSON.stringify(facts)));
  assert.deepEqual(facts.frame, { x: 0, y: 0, width: 16, height: 12 });
  assert.deepEqual([facts.thumbnail.width, facts.thumbnail.height], [480, 360]);
  for (const { file, width, height, bytes } of [facts.png, facts.thumbnail]) {
    const png = decodePng(files[file]);
    assert.deepEqual([png.width, png.height, files[file].length], [width, height, bytes]);
  }
  assert.ok(facts.sourcePictures.length > 0);
  for (const { file, width } of [facts.display, ...facts.sourcePictures]) {
    assert.match(textOf(files[file]), new RegExp(`^<svg [^>]*width="${width}"`));
  }
});

Deno.test("the thumbnail and the card show the map, in its own colours", async () => {
  const { pictures, card } = await publishMap(subjectOf(HALVES));
  const thumbnail = decodePng(pictures.files["thumbnail.png"]);
  assert.deepEqual([colorAt(thumbnail, 239, 9), colorAt(thumbnail, 240, 9)], [
    "#102030",
    "#e0c0a0",
  ]);
  const picture = decodePng(card.files["card.png"]);
  assert.deepEqual([picture.width, picture.height], [1200, 630]);
  assert.deepEqual([colorAt(picture, 600, 300), colorAt(picture, 1150, 300)], [
    "#102030",
    "#e0c0a0",
  ]);
});

Deno.test("parts have the same bytes together or apart, and a title reaches only the card", async () => {
  const subject = subjectOf(`${MAZE}\n  downloads: [{ format: png, cell: 5 }]`);
  const together = await publishMap(subject);
  for (const part of PARTS) {
    assert.deepEqual((await publishMap(subject, [part]))[part], together[part]);
  }
  const renamed = await publishMap({ ...subject, title: "Another" });
  assert.deepEqual([renamed.pictures, renamed.downloads], [together.pictures, together.downloads]);
  assert.notDeepEqual(renamed.card, together.card);
});

Deno.test("a puzzle's answer is in solution.svg and in no picture", async () => {
  const { pictures: { files }, card } = await publishMap({
    ...subjectOf(MAZE),
    view: { solution: true },
  });
  assert.match(textOf(files["solution.svg"]), /id="solution"/);
  assert.doesNotMatch(textOf(files["map.svg"]), /id="solution"/);
  assert.equal(colouredPixels(decodePng(files["map.png"])), 0);
  assert.equal(colouredPixels(decodePng(files["thumbnail.png"])), 0);
  const unsolved = await publishMap(subjectOf(MAZE), ["card"]);
  assert.deepEqual(card, unsolved.card);
});

Deno.test("titles in Latin, Cyrillic and Japanese have ink, and stay on their panel", async () => {
  const titles = [
    "Łódź <b>&",
    "Солёный берег",
    "塩の海岸",
    "W".repeat(90),
    "many words ".repeat(900),
  ];
  for (const title of titles) {
    const { picture, warnings } = await cardOf(title);
    const columns = inkedColumns(picture);
    assert.deepEqual(warnings, []);
    assert.ok(columns.length > 150 && columns.at(-1)! < 440, title);
  }
  assert.deepEqual(inkedColumns((await cardOf("")).picture), []);
});

Deno.test("a character that no font has leaves a mark and a warning", async () => {
  const { picture, warnings } = await cardOf("ก");
  assert.match(warnings[0], /no font has "ก" \(U\+0E01\)/);
  assert.ok(inkedColumns(picture).length > 0);
});

Deno.test("secret places are only in the download that asks for them", async () => {
  const subject = subjectOf(`${HALVES}
  places: [{ name: Inn, at: [0, 0] }, { name: Lair, at: [3, 1], secret: true }]
  downloads: [{ format: svg, name: players }, { format: svg, secrets: true }]`);
  assert.ok(wantsSecrets(subject.downloads));
  const secretMap = generate(subject.recipe, { secrets: true });
  const { pictures, downloads } = await publishMap({ ...subject, secretMap });
  const namesWith = (word: string) =>
    Object.entries({ ...pictures.files, ...downloads.files })
      .filter(([, bytes]) => textOf(bytes).includes(word)).map(([name]) => name).sort();
  assert.deepEqual(namesWith("Lair"), ["map-secrets.svg"]);
  assert.deepEqual(namesWith("Inn"), ["map-secrets.svg", "map.json", "map.svg", "players.svg"]);
});

Deno.test("downloads are named and labelled by their settings", async () => {
  const { downloads: { files, facts } } = await publishMap(
    subjectOf(
      `${HALVES}\n  downloads: [CSV, png, tmx, { format: png, cell: 7, grid: yes }, { format: pdf, paper: Letter }]`,
    ),
    ["downloads"],
  );
  assert.deepEqual(facts.map(({ file, label }) => [file, label]), [
    ["map.csv", "CSV"],
    ["map.tmx.zip", "Tiled map (TMX)"],
    ["map-7px-grid.png", "PNG, 7 pixels a cell, with a grid"],
    ["map-letter.pdf", "PDF, Letter"],
  ]);
  assert.deepEqual(Object.keys(unzipSync(files["map.tmx.zip"])), ["map.tmx", "map-tiles.png"]);
});

Deno.test("a download that would replace a file, or whose setting does nothing, is refused", () => {
  const refuse = (item: string, message: RegExp) =>
    assertRefused(`${MAZE}\n  downloads: [${item}]`, message);
  refuse("{ format: png, name: map }", /a\.md:6:.*map\.png, which is already published/);
  refuse("pdf, pdf", /map\.pdf, which is already published/);
  refuse("{ format: png, name: Card }", /card\.png, which is already/);
  refuse("{ format: svg, secrets: true, name: map }", /map\.svg, which is already/);
  refuse("{ format: pdf, name: ../up }", /"name" must be letters/);
  refuse("{ format: pdf, dpi: 300 }", /"dpi" is for png files/);
  refuse("{ format: png, cell: 7, width: 700 }", /both set the size/);
  refuse("{ format: pdf, paper: 6x9 }", /"paper" must be .*6x9in/);
  refuse("pdff", /Did you mean "pdf"/);
});

Deno.test("a download that cannot be made names its option", async () => {
  await assert.rejects(
    publishMap(subjectOf(`${MAZE}\n  downloads: [pdf, csv]`), ["downloads"]),
    { name: "InputError", origin: { option: ["downloads", 1] } },
  );
});

Deno.test("a page shows the PNG of a map whose SVG is too heavy to open at once", async () => {
  const shown = async (size: number) => {
    const subject = subjectOf(`seed: 1\nmap:\n  kind: maze\n  size: ${size}`);
    return (await publishMap(subject, ["pictures"])).pictures.facts.display.file;
  };
  assert.deepEqual([await shown(20), await shown(900)], ["map.svg", "map.png"]);
});
