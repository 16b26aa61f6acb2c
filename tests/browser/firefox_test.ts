// The main flows again, in an ordinary Firefox, over WebDriver BiDi. Playwright's BiDi client
// sends commands that the extended-support release lacks, so Puppeteer drives this one.
import assert from "node:assert/strict";
import { PDFDocument } from "@cantoo/pdf-lib";
import { launch } from "puppeteer-core";
import { findProgram } from "../support/absent.ts";
import { inChromium, serveSite } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";
import { solveByKeys } from "./pages/play.ts";
import { cellOnScreen, FIRTH, GRID, onScreen, stillness, zoomIn } from "./pages/visit.ts";

const executablePath = findProgram("firefox-esr") ?? findProgram("firefox");
const inFirefox = { ...inChromium, ignore: executablePath === undefined };

Deno.test("the gallery in Firefox", inFirefox, async ({ step }) => {
  using site = await siteOf({
    ...FIRTH,
    ...GRID,
    "content/isle.md": "---\nseed: 7\nmap: { size: 32x24, theme: pixel }\n---\n",
  });
  await site.build();
  await using server = serveSite(site.path("_site"));
  const defaultViewport = { width: 1280, height: 900 };
  await using browser = await launch({ browser: "firefox", executablePath, defaultViewport });
  const page = await browser.newPage(), errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  const visit = (path) => page.goto(server.base + path);
  const statusSays = (text) =>
    page.waitForFunction(
      (text) => document.querySelector(".status").textContent.includes(text),
      {},
      text,
    );

  await step("finds a map by a place on it", async () => {
    await visit("");
    await page.type("search input", "norwick");
    await page.waitForSelector(".found");
    await Promise.all([page.waitForNavigation(), page.click(".card a")]);
    assert.match(await page.title(), /Long Firth/);
  });

  await step("zooms, pans, and routes between places", async () => {
    await statusSays("start a route");
    await zoomIn(page, 1);
    const [x, y] = await cellOnScreen(page, [24, 20]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 60, y, { steps: 3 });
    await page.mouse.up();
    await stillness(page);
    assert.ok(Math.abs((await cellOnScreen(page, [24, 20]))[0] - x - 60) < 2);
    for (const cell of [[19, 15], [20, 25]]) {
      await page.mouse.click(...await cellOnScreen(page, cell));
    }
    await statusSays("Norwick to Sutherhaven: 21.05 hours");
  });

  await step("plays a maze by mouse and keys, across a reload", async () => {
    await visit("grid/");
    await statusSays("Take the dot");
    const map = JSON.parse(site.read("_site/grid/map.json"));
    const points = map.solution.map((cell) => map.centres[cell]),
      way = await onScreen(page, points);
    await page.mouse.move(way[0].x, way[0].y);
    await page.mouse.down();
    for (const { x, y } of way.slice(1, 6)) await page.mouse.move(x, y);
    await page.mouse.up();
    await page.reload();
    await page.waitForSelector(`.head[cx="${points[5][0]}"][cy="${points[5][1]}"]`);
    await page.click("#restart");
    await solveByKeys(page, map);
    await page.waitForSelector(".solved", { visible: true });
  });

  await step("prints it on one sheet, zoomed in and with its answer on", async () => {
    await page.click("#answer");
    await zoomIn(page, 1);
    const pdf = await page.pdf({ format: "A4" });
    assert.equal((await PDFDocument.load(pdf)).getPageCount(), 1);
  });

  await step("runs the engines in a worker, for a collapse and a remix", async () => {
    await visit("isle/");
    await statusSays("start a route");
    await page.click("#collapse");
    await page.waitForSelector(".sheet canvas");
    await Promise.all([page.waitForNavigation(), page.click(".heading .primary")]);
    await page.waitForSelector('#preview[aria-busy="false"] img', { visible: true });
  });

  await step("leads home from a missing page at any depth", async () => {
    await visit("no/such/page");
    await page.waitForFunction(
      (home) => document.querySelector("a").href === home,
      {},
      server.base,
    );
  });
  assert.deepEqual(errors, []);
});
