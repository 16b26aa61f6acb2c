import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { decode, encode } from "fast-png";
import { unzipSync } from "fflate";
import jpeg from "jpeg-js";
import { browse, inChromium } from "../support/browser.ts";
import { TILED_ENTRY, TILESET_FILES } from "../support/gallery.ts";
import { siteOf } from "../support/sites.ts";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const PLAYGROUND = "wayloom/playground/";
const MOST_SCRIPT_BYTES = 200_000;
const LAPTOP = { width: 1280, height: 800 }, PHONE = { width: 360, height: 740 };

const entry = (yaml, body = "") => `---\n${yaml}\n---\n${body}`;
const ISLE = entry("seed: 7\nmap: { size: 32x24, theme: pixel }");
const BLANK_ROWS = "    ~~~~~~~~~~\n".repeat(6);
const SMALL = entry(
  `seed: 1 # mine\nmap:\n  size: 8\n  theme: pixel\n  legend: { "~": sea, ".": sand }\n  sample: |\n${BLANK_ROWS.trimEnd()}`,
);

const fileOf = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

/** The playground as a visitor uses it. */
function visitorOf(page, base) {
  const visitor = {
    text: () => page.inputValue("#entry"),
    mapIsShown: () => page.waitForSelector("#save-svg:enabled"),
    async entrySays(pattern) {
      const matches = (source) => new RegExp(source).test(document.querySelector("#entry").value);
      await page.waitForFunction(matches, pattern.source);
      await page.waitForSelector('#preview[aria-busy="false"]');
    },
    /** Opens a link. After the first, the page does not load again. */
    async open(text) {
      await page.goto(`${base}${PLAYGROUND}#${encodeURIComponent(text)}`);
      await page.waitForFunction((text) => document.querySelector("#entry").value === text, text);
      await page.waitForSelector('#preview[aria-busy="false"]');
      await page.waitForSelector("#options:enabled #option-kind");
    },
    async type(selector, text) {
      await page.fill(selector, text);
      await page.press(selector, "Enter");
    },
    async download(button) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** Where a cell of the map is on the screen. */
    pointOf: ([x, y]) =>
      page.evaluate(([x, y]) => {
        const toScreen = document.querySelector("#preview svg").getScreenCTM();
        const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(toScreen);
        return [point.x, point.y];
      }, [x, y]),
    async drag(from, to) {
      await page.mouse.move(...await visitor.pointOf(from));
      await page.mouse.down();
      await page.mouse.move(...await visitor.pointOf(to), { steps: 2 });
      await page.mouse.up();
    },
    /** Dabs cells of the small sample without waiting for anything. */
    async dab(cells, press = (x, y) => page.mouse.click(x, y)) {
      await page.waitForSelector('#painter canvas[width="10"]');
      await page.locator("#painter canvas").evaluate((it) => it.scrollIntoView({ block: "end" }));
      const { x, y, width } = await page.locator("#painter canvas").boundingBox();
      for (const [column, row] of cells) {
        await press(x + (column + 0.5) * width / 10, y + (row + 0.5) * width / 10);
      }
    },
    brush: (name) => page.locator("#painter").getByLabel(name, { exact: true }).check(),
    rows: async () =>
      /sample: \|.*\n((?: {4}.*\n)+)/.exec(await visitor.text())[1].split(/\s+/).join(""),
    /** Whether all of an element can be seen, with nothing over it. */
    sees: (selector) =>
      page.locator(selector).evaluate((element) => {
        const { x, width, top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) =>
          element.contains(document.elementFromPoint(x + width / 2, y))
        );
      }),
    async json() {
      return String((await visitor.download("#save-json")).bytes);
    },
    async assertDownloadBuildsSameMap(expectedName) {
      const { name, bytes } = await visitor.download("#save-entry");
      assert.equal(name, expectedName);
      const files = Object.entries(name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes });
      using copy = await siteOf(Object.fromEntries(files.map(([at, it]) => [`content/${at}`, it])));
      await copy.build();
      const built = copy.read(`_site/${files[0][0].replace(".md", "")}/map.json`);
      assert.equal(await visitor.json(), built);
      return bytes;
    },
  };
  return visitor;
}

Deno.test("the playground in Chromium", inChromium, async ({ step }) => {
  using site = await siteOf({
    "content/isle.md": ISLE,
    "content/é/dots.md": TILED_ENTRY,
    ...TILESET_FILES,
  });
  await site.build();
  await using browser = await browse(site.path("_site"));
  const page = await browser.open("404.html", { viewport: LAPTOP, hasTouch: true });
  const visitor = visitorOf(page, browser.base), { entrySays } = visitor;

  await step("shows its first map after under 200 kB of compressed script", async () => {
    const scripts = new Set();
    page.context().on("request", (request) => {
      if (request.url().endsWith(".js")) scripts.add(request.url().replace(browser.base, ""));
    });
    // The controls are asked for once there is a map, and the rest of the scripts by them.
    const heldBack = Promise.withResolvers();
    await page.route(/part-.*\.js$/, async (route) => {
      if (!await page.isVisible("#preview img")) return route.continue();
      heldBack.resolve(route.request().url().replace(browser.base, ""));
    });
    await page.goto(browser.base + PLAYGROUND);
    await page.waitForFunction(() => document.querySelector("#preview img").naturalWidth > 0);
    scripts.delete(await heldBack.promise);
    await page.unrouteAll();
    const sizes = [...scripts].map((path) =>
      gzipSync(readFileSync(site.path(`_site/${path}`))).length
    );
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`${total} bytes of script, gzipped, in ${sizes.length} files`);
    assert.ok(total > MOST_SCRIPT_BYTES / 2 && total < MOST_SCRIPT_BYTES, `${total} bytes`);
  });

  await step("remixes a page, and edits its map into an entry that builds the same", async () => {
    await page.goto(`${browser.base}isle/`);
    await page.click("text=Remix");
    await entrySays(/32x24/);
    const first = await visitor.json();
    assert.equal(first, site.read("_site/isle/map.json"));

    await page.click("#tool-reroll");
    await visitor.drag([20, 4], [28, 12]);
    await entrySays(/area: \[20, 4, 9, 9\], seed: 2/);
    await page.click("#again");
    await entrySays(/reroll:\n.*seed: 3\}\n---/);
    await page.click("#tool-pin");
    await page.locator("#using-pin").getByLabel("forest").check();
    await page.mouse.click(...await visitor.pointOf([4, 19]));
    await entrySays(/at: \[4, 19\], is: forest/);

    const { name, at } = JSON.parse(await visitor.json()).places[0], to = [at[0] + 2, at[1]];
    await page.click("#tool-places");
    await visitor.drag(at, to);
    await entrySays(new RegExp(`was: ${name}, at: \\[${to.join(", ")}\\]`));
    await page.mouse.click(...await visitor.pointOf(to));
    await visitor.type("#place-name", "Grey: harbour #1");
    await entrySays(/Grey/);
    await page.mouse.click(...await visitor.pointOf([4, 19]));
    await page.fill("#place-kind", "tower");
    await visitor.type("#place-name", "Lookout");
    await entrySays(/Lookout/);

    const { places, cells, legend } = JSON.parse(await visitor.json());
    assert.deepEqual([places[0].name, places[0].at], ["Grey: harbour #1", to]);
    assert.deepEqual(places.at(-1), { name: "Lookout", at: [4, 19], kind: "tower" });
    assert.equal(legend[cells[19 * 32 + 4]].name, "forest");
    await visitor.assertDownloadBuildsSameMap("isle.md");
    await page.click("#tool-places");
  });

  await step("downloads a remix with its files, and a link asks for them", async () => {
    await page.goto(`${browser.base}${PLAYGROUND}?from=../../é/dots/`);
    await entrySays(/set\.yml/);
    await page.locator("#needs-files", { hasText: "needs 2 files" }).waitFor();
    const zip = await visitor.assertDownloadBuildsSameMap("dots.zip");

    await visitor.open(await visitor.text());
    assert.match(
      await page.textContent("#problem"),
      /needs the file .*set\.yml\. Add it under Files/,
    );
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click("text=Add the file"),
    ]);
    await chooser.setFiles(fileOf("dots.zip", zip));
    assert.equal(await visitor.json(), site.read("_site/é/dots/map.json"));
  });

  await step(
    "keeps every quick dab, and brings a painting back after a change of kind",
    async () => {
      await visitor.open(SMALL);
      await visitor.brush("sand");
      await visitor.dab(
        Array.from({ length: 30 }, (_, cell) => [cell % 10, Math.floor(cell / 10)]),
      );
      await entrySays(/(\.{10}\s+){3}/);
      const painted = await visitor.text();
      assert.equal(await visitor.rows(), ".".repeat(30) + "~".repeat(30));
      await page.selectOption("#option-kind", "maze");
      await entrySays(/# mine\nmap:\s+kind: maze\n---/);
      await page.goBack();
      await entrySays(/sample/);
      assert.equal(await visitor.text(), painted);
      await page.goForward();
      await entrySays(/maze/);
      await page.reload();
      await page.click("#undo");
      await entrySays(/sample/);
      await page.keyboard.press("Control+z");
      await entrySays(/\.{9}~/);
      await page.click("#redo");
      await entrySays(/(\.{10}\s+){3}/);
      assert.equal(await visitor.text(), painted);
    },
  );

  await step("adds a terrain, fills, resizes and clears", async () => {
    await page.click("text=Add a terrain");
    await page.check("[name=blocked]");
    await visitor.type("#new-name", "lava");
    await page.check("#fill", { force: true });
    await visitor.dab([[5, 5]]);
    await entrySays(/l{10}/);
    assert.equal(await visitor.rows(), ".".repeat(30) + "l".repeat(30));
    assert.equal(JSON.parse(await visitor.json()).legend.at(-1).cost, null);
    await visitor.type("#sample-width", "4");
    await entrySays(/ l{4}\n/);
    await visitor.brush("sea");
    await page.click("#clear");
    await entrySays(/~{4}/);
    assert.equal(await visitor.rows(), "~".repeat(24));
    await page.click("text=Brush");
  });

  await step("keeps strokes while an option is wrong, or the YAML is broken", async () => {
    await visitor.open(SMALL.replace("size: 8", "size: 0"));
    await visitor.brush("sand");
    await visitor.dab([[0, 0]]);
    await entrySays(/\.~{9}/);
    const text = (await visitor.text()).replace("size: 0", "size: 8");
    await page.fill("#entry", text.replace("size: 8", "size: [8"));
    await page.waitForSelector("#options:disabled");
    await visitor.dab([[1, 0], [2, 0]]);
    await page.waitForSelector("#waiting");
    await page.fill("#entry", text);
    await entrySays(/\.{3}~{7}/);
    await visitor.mapIsShown();
  });

  await step("tells a problem beside its cause and in view, and saves no stale map", async () => {
    for (const viewport of [PHONE, LAPTOP]) {
      await page.setViewportSize(viewport);
      await visitor.type("#option-size", "99999");
      await page.waitForSelector('#fields #problem:has-text("99999")');
      for (const it of ["#problem", "#option-size", "#stale"]) {
        assert.ok(await visitor.sees(it), it);
      }
      assert.equal(await page.locator(".outputs button:enabled").count(), 0);
      await page.click("#undo");
      await visitor.mapIsShown();
      await page.fill("#entry", SMALL.replace("size", "sise"));
      await page.waitForSelector('section #problem:has-text("Did you mean")');
      assert.ok(await visitor.sees("#problem"));
      await page.click("#undo");
      await visitor.mapIsShown();
      assert.ok(await page.isHidden("#stale"));
    }
  });

  await step("leaves a menu open when the size before it takes effect", async () => {
    await page.fill("#option-size", "9");
    await page.click("#option-kind");
    await entrySays(/size: 9/);
    assert.ok(await page.locator("#option-kind").evaluate((menu) => menu.matches(":open:focus")));
    await page.keyboard.press("Escape");
  });

  await step("types over a selected box, even if an undo has just refilled it", async () => {
    const changed = SMALL.replace("seed: 1", "seed: 2").replace("size: 8", "size: 9")
      .replaceAll("~~~~~~~~~~", "~~~~~");
    const boxes = [
      ["#option-size", "9", "8"],
      ["#option-seed", "2", "1"],
      ["#sample-width", "5", "10"],
      ["#entry", changed, SMALL],
    ];
    for (const [box, before, after] of boxes) {
      const holds = (text) =>
        page.waitForFunction((it) => document.querySelector(it.box).value === it.text, {
          box,
          text,
        });
      await visitor.open(SMALL);
      await visitor.open(changed);
      await holds(before);
      await page.locator(box).selectText();
      // A real click would take the focus from the box.
      await page.dispatchEvent("#undo", "click");
      await holds(after);
      await page.keyboard.type("7");
      assert.equal(await page.inputValue(box), "7", box);
      await page.locator(box).blur();
      await page.waitForSelector('#preview[aria-busy="false"]');
    }
  });

  await step("offers added files, updates them, and keeps them and the Markdown", async () => {
    await page.fill("#entry", entry("seed: 1\nmap: { size: 8, theme: pixel }", "My *notes*.\n"));
    await page.setInputFiles("#files", fileOf("bay.txt", "~~..\n~...\n"));
    await page.selectOption("#option-sample", "bay.txt");
    await entrySays(/bay\.txt/);
    await page.setInputFiles("#files", fileOf("bay.txt", "^^..\n^...\n"));
    await page.locator("#painter label", { hasText: "^" }).waitFor();
    const map = await visitor.json();
    await page.goto(`${browser.base}404.html`);
    await page.goBack();
    await page.reload();
    await entrySays(/My \*notes\*/);
    assert.equal(await visitor.json(), map);
    await page.getByLabel("Remove bay.txt").click();
    await page.waitForSelector("#problem");
    await page.click("#undo");
    await visitor.mapIsShown();

    await page.context().grantPermissions(["clipboard-read"]);
    await page.click("#copy");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await visitor.text());
  });

  await step("makes a maze of a photograph, of a word and with crossings", async () => {
    await visitor.open(entry("seed: 1\nmap: { kind: spaghetti, size: 16x12 }"));
    const data = new Uint8Array(4 * 32 * 32).map((_, at) => at < 2048 ? 0 : 255);
    const chooser = page.waitForEvent("filechooser");
    await page.press("#option-picture", "End");
    await (await chooser).setFiles(
      fileOf("me.jpg", jpeg.encode({ width: 32, height: 32, data }).data),
    );
    await entrySays(/picture: me\.jpg/);
    await visitor.assertDownloadBuildsSameMap("map.zip");

    await page.selectOption("#option-kind", "maze");
    await page.waitForSelector("#option-weave");
    await visitor.type("#option-outline-text", "HI");
    await page.fill("#option-weave", "0.5");
    await entrySays(/text: HI[^]*weave: 0.5/);
    assert.ok(JSON.parse(await visitor.json()).stats.crossings > 0);
  });

  await step("loads each part of the engines, and reads files as a build does", async () => {
    const parts = readdirSync(site.path("_site/wayloom")).filter((it) => it.startsWith("part-"));
    assert.ok(parts.length > 10);
    // A module that used another's stand-in as it loaded would throw here.
    await page.evaluate(
      (urls) => Promise.all(urls.map((url) => import(url).then(() => {}))),
      parts.map((name) => `${browser.base}wayloom/${name}`),
    );
    const data = Uint8Array.of(0, 0, 255, 255, 0, 255, 255, 255);
    await visitor.open(
      '---toml\nseed = 1\n[map]\nsize = 8\nsample = "a.png"\nshape = "b.csv"\n---\n',
    );
    await page.setInputFiles("#files", [
      fileOf("a.png", encode({ width: 4, height: 2, channels: 1, data })),
      fileOf("b.csv", "0,1\n1,1\n"),
    ]);
    await visitor.assertDownloadBuildsSameMap("map.zip");
  });

  await step("sets rivers, realms and names, and makes a map endless", async () => {
    await visitor.open(entry("seed: 7\nmap: { size: 40x30 }"));
    await page.click("text=Rivers, realms and places");
    await visitor.type("#option-rivers", "none");
    await visitor.type("#option-realms", "2");
    await page.selectOption("#option-labels", "none");
    await entrySays(/labels: none/);
    const { rivers = [], realms, labels = [] } = JSON.parse(await visitor.json());
    assert.deepEqual([rivers.length, realms.length, labels.length], [0, 2, 0]);
    // In the browser's own serif, a name can run past the frame.
    assert.match(String((await visitor.download("#save-svg")).bytes), /data:font\/woff2/);

    await visitor.open(ISLE);
    await page.selectOption("#option-endless", "yes");
    await entrySays(/endless: true/);
    await visitor.mapIsShown();
    assert.ok(await page.isHidden("#tool-pin"));
  });

  await step("saves a large maze with its walls apart", async () => {
    await visitor.open(entry("seed: 1\nmap: { kind: maze, size: 1000x4 }"));
    const { width } = decode((await visitor.download("#save-png")).bytes);
    assert.ok(width >= 4000, `${width} pixels`);
  });

  await step("paints and drags by touch on a phone", async () => {
    await page.setViewportSize(PHONE);
    await visitor.open(SMALL.replace("size: 8", "size: 8\n  places: [{ name: Hut, at: [1, 1] }]"));
    await visitor.brush("sand");
    await visitor.dab([[0, 5], [9, 5]], (x, y) => page.touchscreen.tap(x, y));
    await entrySays(/\.~{8}\./);
    await page.tap("#tool-places");
    const device = await page.context().newCDPSession(page);
    for (
      const [type, cell] of [["touchStart", [1, 1]], ["touchMove", [3, 3]], ["touchMove", [5, 6]]]
    ) {
      const [x, y] = await visitor.pointOf(cell);
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await entrySays(/Hut, at: \[5, 6\]/);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth));
    await page.setViewportSize(LAPTOP);
  });

  await step("has no accessibility violation, with every group and a tool open", async () => {
    await page.click("#tool-pin");
    await page.$$eval("details", (groups) => groups.forEach((group) => group.open = true));
    await page.evaluate(AXE);
    for (const [viewport, colorScheme] of [[PHONE, "dark"], [LAPTOP, "light"]]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    }
  });

  await step("takes no Markdown from a link", async () => {
    const text = entry("seed: 5\nmap: { kind: maze, size: 3 }");
    await page.goto(
      `${browser.base}${PLAYGROUND}#${encodeURIComponent(`${text}<script></script>`)}`,
    );
    await entrySays(/seed: 5/);
    assert.equal(await visitor.text(), text);
  });

  await step("says that it remixes no page of another site", async () => {
    const elsewhere = browser.base.replace("127.0.0.1", "localhost"), answered = [];
    page.on("response", (response) => answered.push(response.url()));
    const faults = browser.faults.length;
    await page.goto(`${browser.base}${PLAYGROUND}?from=${elsewhere}isle/`);
    await page.waitForSelector('#notice:has-text("no map to remix")');
    assert.ok(answered.every((url) => !url.startsWith(elsewhere)));
    assert.deepEqual(browser.faults.slice(0, faults), []);
  });

  await step("says when a page or a script is missing, and tries again", async () => {
    await page.context().route("**/engines.js", (route) => route.abort());
    await page.goto(`${browser.base}${PLAYGROUND}?from=../../gone/#seed: 1%0Amap: { size: 8 }`);
    await page.waitForSelector('#notice:has-text("no map to remix at ../../gone/")');
    await page.waitForSelector('#problem:has-text("could not be loaded")');
    await page.context().unrouteAll();
    await page.click("#problem >> text=Try again");
    await visitor.mapIsShown();
  });
});
