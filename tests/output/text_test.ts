import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseXml } from "@rgrove/parse-xml";
import { label, labelBox } from "../../src/draw/labels.ts";
import type { Scene } from "../../src/draw/scene.ts";
import { Rendering } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { settingOf } from "../../src/output/text/typesetter.ts";
import { findProgram } from "../support/absent.ts";
import { inChromium, launchChromium } from "../support/browser.ts";
import { decodePng, pipe, shareUnlike } from "../support/print.ts";

function renderMap(text: string, lettering = new Lettering()) {
  const bounds = { x: 0, y: 0, width: 12, height: 2 };
  const label = {
    type: "label",
    text,
    x: 6,
    y: 1.4,
    size: 1,
    anchor: "middle",
    face: "italic",
  } as const;
  const shapes = [{ ...label, fill: "#000000", halo: { color: "#ffcc00", width: 0.2 } }];
  const scene: Scene = {
    bounds,
    frame: bounds,
    background: "#ffffff",
    layers: [{ name: "labels", shapes }],
  };
  return Rendering.atScale(scene, 50, lettering);
}

function packagedFont(name: string) {
  const path = createRequire(import.meta.url).resolve(
    `@fontsource/alegreya/files/alegreya-${name}`,
  );
  return { path: name, bytes: readFileSync(path) };
}

const pictureOf = async (text: string, lettering?: Lettering) =>
  decodePng(await renderMap(text, lettering).png());

Deno.test("a label is outlines, and stays readable as text", async () => {
  const text = '</text><script>"Ёж" & 塩';
  const svg = await renderMap(text).svg();
  assert.equal(parseXml(svg).root!.text.trim(), text);
  assert.doesNotMatch(svg, /<script/);
  assert.ok(shareUnlike(await pictureOf(text), await pictureOf("")) > 0.05);
});

Deno.test("a label on the smallest map is drawn as on any other", async () => {
  const { scene, lettering } = renderMap("Salt");
  const bounds = { x: 0, y: 0, width: 0.12, height: 0.02 };
  const label = { x: 0.06, y: 0.014, size: 0.01, halo: { color: "#ffcc00", width: 0.002 } };
  const layers = [{ name: "labels", shapes: [{ ...scene.layers[0].shapes[0], ...label }] }];
  const tiny = Rendering.atScale({ ...scene, bounds, frame: bounds, layers }, 5000, lettering);
  assert.ok(shareUnlike(decodePng(await tiny.png()), await pictureOf("Salt")) < 0.001);
});

Deno.test("a glyph and its halo are defined once, however often they are used", async () => {
  assert.equal((await renderMap("10101 01").svg()).match(/<path/g)!.length, 4);
});

Deno.test("accents, line breaks and invisible characters make no difference", async () => {
  const lettering = new Lettering();
  const odd = await pictureOf("Cafe\u0301\n\u200bdu\u00ad port\ufe0f", lettering);
  assert.ok(odd.data.equals((await pictureOf("Café du port")).data));
  assert.deepEqual(lettering.warnings(), []);
});

Deno.test("everyday Japanese, Cyrillic and European letters are all there", async () => {
  const lettering = new Lettering();
  (await lettering.typesetter()).set(
    "薔薇の迷宮、鬱蒼たる森。カタカナー「々」 Їґђў Ğışőřłåßệ Ωά №5 × … →",
    "bold",
  );
  assert.deepEqual(lettering.warnings(), []);
});

Deno.test("missing characters are named, a few at most", async () => {
  const lettering = new Lettering();
  await renderMap("🐉 กขคงจฉชซฌ", lettering).svg();
  assert.match(lettering.warnings()[0], /^no font has "ก" \(U\+0E01\), .* or 2 more, /);
});

Deno.test("an author's font comes first, and ours supply what it lacks", async () => {
  const withBlack = () => new Lettering([packagedFont("latin-900-normal.woff")]);
  assert.ok(shareUnlike(await pictureOf("Salt", withBlack()), await pictureOf("Salt")) > 0.005);
  assert.equal(shareUnlike(await pictureOf("Соль", withBlack()), await pictureOf("Соль")), 0);
});

Deno.test("a file that is no usable font is named", async () => {
  const whole = packagedFont("latin-900-normal.woff");
  const fonts = [
    { path: "empty.ttf", bytes: new Uint8Array() },
    { path: "cut.woff", bytes: whole.bytes.subarray(0, -100) },
    packagedFont("latin-900-normal.woff2"),
  ];
  for (const font of fonts) {
    await assert.rejects(new Lettering([font]).typesetter(), {
      name: "InputError",
      origin: { file: font.path },
    });
  }
});

Deno.test("a font with one damaged glyph is named when that glyph is wanted", async () => {
  const file = packagedFont("latin-800-normal.woff");
  const typesetter = await new Lettering([file]).typesetter();
  const { font } = typesetter.set("a", "bold").runs[0].typeface;
  Object.defineProperty(font.glyphForCodePoint("q".codePointAt(0)!), "path", {
    get() {
      throw new RangeError("Offset is outside the bounds of the DataView");
    },
  });
  assert.throws(() => typesetter.set("quay", "bold"), {
    name: "InputError",
    origin: { file: file.path },
  });
});

const LABEL = "Fjörð Берег 海岸 42";

Deno.test(
  "rsvg-convert draws labels as resvg does",
  { ignore: !findProgram("rsvg-convert") },
  async () => {
    const theirs = decodePng(pipe(await renderMap(LABEL).svg(), "rsvg-convert"));
    assert.ok(shareUnlike(theirs, await pictureOf(LABEL)) < 0.001);
  },
);

Deno.test("Chromium draws labels as resvg does", inChromium, async () => {
  const browser = await launchChromium();
  try {
    const drawing = renderMap(LABEL);
    const page = await browser.newPage({ viewport: drawing.size });
    await page.setContent(`<body style="margin:0">${await drawing.svg()}`);
    assert.ok(shareUnlike(decodePng(await page.screenshot()), await pictureOf(LABEL)) < 0.001);
    assert.equal(await page.getByText("Берег").count(), 1);
  } finally {
    await browser.close();
  }
});

Deno.test("a label in a wide font keeps within the room set aside for it", () => {
  const name = label("Wyrmwood", 10, 0, { size: 2, fill: "#000000", anchor: "end" });
  const wide = { runs: [], width: 9 }, narrow = { runs: [], width: 3 };
  assert.ok(settingOf(name, wide).start >= labelBox(name).x - 1e-9);
  assert.deepEqual(settingOf(name, narrow), { start: 4, size: 2 });
});
