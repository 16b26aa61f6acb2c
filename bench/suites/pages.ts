// What a map's page weighs, and what each movement costs on the gallery's largest map of each kind.
// Times are CPU time from Chromium's trace, which a busy machine does not inflate as it does a clock.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { isEndless } from "../../src/kinds/mod.ts";
import { generate, readEntry } from "../../src/mod.ts";
import { mazeOn } from "../../tests/browser/pages/play.ts";
import {
  bytesMoved,
  cellOnScreen,
  statusSays,
  stillness,
} from "../../tests/browser/pages/visit.ts";
import { browse } from "../../tests/support/browser.ts";
import { siteOf } from "../../tests/support/sites.ts";
import { verdict } from "../race.ts";

const CONTENT = join(import.meta.dirname!, "../../content");
const FRAME_MILLISECONDS = 1000 / 60, MOVES = 30, SEEDS = [1, 2, 3, 4, 5];
const REST_MILLISECONDS = 2000;
const TASK = /^(ThreadControllerImpl::RunTask|ThreadPool_RunTask|TaskGraphRunner::RunTask)$/;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** In microseconds of the thread's own time. */
  tdur?: number;
}

async function largestOfEachKind(): Promise<string[]> {
  const largest = new Map<string, { name: string; area: number }>();
  for (const file of readdirSync(CONTENT).filter((file) => file.endsWith(".md")).sort()) {
    const { recipe } = await readEntry(join(CONTENT, file));
    const { width, height } = "width" in recipe ? recipe : generate(recipe);
    if (isEndless(recipe) || width * height <= (largest.get(recipe.kind)?.area ?? 0)) continue;
    largest.set(recipe.kind, { name: file.slice(0, -3), area: width * height });
  }
  return [...largest.values()].map(({ name }) => name);
}

/** For each of `MOVES` moves, the milliseconds of the page's main thread and of all its others. */
async function trace(page: Page, move: (index: number) => Promise<void>): Promise<number[][]> {
  const chromium = page.context().browser()!;
  const mark = (): Promise<unknown> =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      performance.mark("move");
    });
  // The browser draws ahead for a while after a page opens or a zoom ends.
  await page.waitForSelector(".sheet:not(.redrawing)");
  await page.waitForTimeout(REST_MILLISECONDS);
  await chromium.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await mark();
  for (let index = 0; index < MOVES; index++) await move(index).then(mark);
  const events: TraceEvent[] = JSON.parse(String(await chromium.stopTracing())).traceEvents;
  const marks = events.filter(({ name }) => name === "move").sort((a, b) => a.ts - b.ts);
  const tasks = events.filter(({ name, pid }) => pid === marks[0].pid && TASK.test(name));
  return [true, false].map((isMain) =>
    marks.slice(1).map((end, index) =>
      tasks.filter(({ ts, tid }) =>
        ts >= marks[index].ts && ts < end.ts && tid === end.tid === isMain
      )
        .reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0)
    )
  );
}

async function measure(what: string, page: Page, move: Parameters<typeof trace>[1]): Promise<void> {
  const [main, others] = (await trace(page, move)).map((times) => times.sort((a, b) => a - b));
  const [median, worst] = [MOVES >> 1, MOVES - 1];
  verdict(`${what}, ms of the slowest move`, main[worst], {
    atMost: +FRAME_MILLISECONDS.toFixed(1),
  });
  const drawing = `${others[median].toFixed(1)}, at worst ${others[worst].toFixed(1)}`;
  console.log(`        median ${main[median].toFixed(1)}; drawing on other threads ${drawing}`);
}

const names = await largestOfEachKind();
using site = await siteOf(Object.fromEntries(
  SEEDS.map((seed) => [`content/default-${seed}.md`, `---\nseed: ${seed}\n---\n`]),
));
cpSync(CONTENT, site.path("content"), {
  recursive: true,
  filter: (path) => !path.endsWith(".md") || names.some((name) => path.endsWith(`/${name}.md`)),
});
await site.build();
await using browser = await browse(site.path("_site"));

const weights: number[] = [];
for (const seed of SEEDS) weights.push(await bytesMoved(browser, `default-${seed}/`) / 1000);
verdict(`a first visit, heaviest of ${SEEDS.length}, kB`, Math.max(...weights), { atMost: 250 });

const page = await browser.open("404.html", { viewport: { width: 1280, height: 800 } });
// Traced moves come further apart than a hand's, and must not be taken for the end of a gesture.
await page.addInitScript(() => {
  const later = setTimeout;
  Object.assign(globalThis, {
    setTimeout: (run: () => void, ms = 0) => later(run, ms > 500 ? ms : 10 * ms),
  });
});
for (const name of names) {
  const map = JSON.parse(site.read(`_site/${name}/map.json`)), { mouse } = page;
  console.log(`\n${name}, ${map.kind}, ${map.width}×${map.height}:`);
  await page.goto(`${browser.base}${name}/`);
  await statusSays(page, /start a route|Take the dot/);
  await stillness(page);
  if (map.solution) {
    const { way } = await mazeOn(page, map);
    await mouse.move(way[0].x, way[0].y);
    await mouse.down();
    await measure("dragging the dot", page, (index) => mouse.move(way[index].x, way[index].y));
    await mouse.up();
  } else {
    const open = [...map.cells.keys()].filter((cell) => map.legend[map.cells[cell]].cost !== null);
    const points: number[][] = [];
    for (let index = 0; index <= MOVES; index++) {
      const cell = open[Math.floor(open.length * (index + 0.5) / (MOVES + 1))];
      points.push(await cellOnScreen(page, [cell % map.width, Math.floor(cell / map.width)]));
    }
    const [[x, y]] = points.splice(MOVES >> 1, 1);
    await mouse.click(x, y);
    await measure("pointing", page, (index) => mouse.move(points[index][0], points[index][1]));
  }
  const box = (await page.locator(".window").boundingBox())!;
  const x = box.x + box.width / 2, y = box.y + box.height / 2;
  await mouse.move(x, y);
  await measure("zooming", page, (index) => mouse.wheel(0, index % 10 < 6 ? -100 : 100));
  await stillness(page);
  await mouse.down();
  await measure("dragging the map", page, (index) => mouse.move(x - 9 * index, y - 5 * index));
  await mouse.up();
}
