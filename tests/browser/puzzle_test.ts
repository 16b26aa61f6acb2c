import assert from "node:assert/strict";
import { browse, inChromium } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const ARROW_BY_STEP = { 1: "ArrowRight", "-1": "ArrowLeft", 8: "ArrowDown", "-8": "ArrowUp" };

Deno.test("a maze is played in its page", inChromium, async (test) => {
  using built = await siteOf({
    "content/grid.md": "---\nseed: 4\nmap: { kind: maze, size: 8x6 }\n---\n",
    "content/curved.md": "---\nseed: 4\nmap: { kind: spaghetti, size: 14x10 }\n---\n",
  });
  await built.build();
  await using site = await browse(built.path("_site"));

  // Each new page costs a process, so the steps share one where they can.
  const desktop = await site.open("404.html");
  async function open(name, options) {
    const page = options ? await site.open(`${name}/`, options) : desktop;
    if (!options) await page.goto(`${site.base}${name}/`);
    const map = JSON.parse(built.read(`_site/${name}/map.json`));
    await page.locator(".head[cx]").waitFor();
    await page.locator(".viewer").scrollIntoViewIfNeeded();
    const { a, d, e, f } = await page.locator(".sheet > svg").evaluate((svg) => {
      const { a, d, e, f } = svg.getScreenCTM();
      return { a, d, e, f };
    });
    const points = map.centres ? map.solution.map((cell) => map.centres[cell]) : map.solution;
    const way = points.map(([x, y]) => ({ x: a * x + e, y: d * y + f }));
    const headIsAt = ([x, y]) => page.locator(`.head[cx="${x}"][cy="${y}"]`).waitFor();
    return {
      page,
      map,
      points,
      way,
      headIsAt,
      solved: () => page.getByText(/^Solved in/).waitFor(),
    };
  }

  await test.step("by dragging the mouse through curved walls", async () => {
    const { page, way, solved } = await open("curved");
    await page.locator(".head").hover();
    await page.mouse.down();
    for (const { x, y } of way.filter((_, step) => (way.length - 1 - step) % 2 === 0)) {
      await page.mouse.move(x, y);
    }
    await solved();
  });

  await test.step("by a finger on a phone, which can also tap to go back and on", async () => {
    const { page, points, way, headIsAt, solved } = await open("grid", PHONE);
    const touch = await page.context().newCDPSession(page);
    const drag = async ([first, ...rest]) => {
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
      for (const point of rest) {
        await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await drag(way.slice(0, 7));
    await headIsAt(points[6]);
    for (const step of [2, 3]) {
      await page.touchscreen.tap(way[step].x, way[step].y);
      await headIsAt(points[step]);
    }
    assert.ok(await page.locator(".abandoned").getAttribute("d"));
    await drag(way.slice(3));
    await solved();
    await page.close();
  });

  await test.step("by keys, with a zoomed view following; then it starts again and shows its answer", async () => {
    const { page, map, points, headIsAt, solved } = await open("grid");
    const headIsInView = () =>
      page.waitForFunction(() => {
        const [head, view] = [".head", ".window"]
          .map((selector) => document.querySelector(selector).getBoundingClientRect());
        const isInside = head.left > view.left && head.right < view.right &&
          head.top > view.top && head.bottom < view.bottom;
        return isInside && head.width > 150;
      });
    await page.click("#zoom-in", { clickCount: 3 });
    await headIsInView();
    const forks = (cell) => map.passages.filter((pair) => pair.includes(cell)).length > 2;
    for (const [index, cell] of map.solution.slice(0, -1).entries()) {
      const step = map.solution[index + 1] - cell;
      const runsOn = step === cell - map.solution[index - 1] && !forks(cell);
      if (!runsOn) await page.keyboard.press(ARROW_BY_STEP[step]);
    }
    await solved();
    await headIsAt(points.at(-1));
    await headIsInView();
    assert.match(await page.textContent(".status"), /without one wrong step/);
    await page.click("#restart");
    await headIsAt(points[0]);

    await page.click("#answer");
    const answer = await page.getAttribute(".answer", "d");
    assert.ok(answer.length > 20 && built.read("_site/grid/solution.svg").includes(answer));
    await page.click("#answer");
    assert.equal(await page.getAttribute(".answer", "d"), "");
  });

  for (const [name, reducedMotion] of [["curved", "no-preference"], ["grid", "reduce"]]) {
    await test.step(`its growth is replayed (reduced motion: ${reducedMotion})`, async () => {
      const { page } = await open(name);
      await page.emulateMedia({ reducedMotion });
      await page.clock.pauseAt(await page.evaluate(() => Date.now()) + 60_000);
      await page.locator("#replay").dispatchEvent("click");
      const covered = [];
      for (const milliseconds of [100, 600, 2000]) {
        await page.clock.runFor(milliseconds);
        covered.push(
          await page.locator(".sheet canvas").evaluate((canvas) => {
            const { data } = canvas.getContext("2d").getImageData(
              0,
              0,
              canvas.width,
              canvas.height,
            );
            let count = 0;
            for (let alpha = 3; alpha < data.length; alpha += 4) count += data[alpha] >> 7;
            return count;
          }),
        );
      }
      assert.equal(covered[0] === covered[1], reducedMotion === "reduce");
      assert.ok(covered[2] < covered[1]);
      await page.locator(".window").press("ArrowDown");
      assert.equal(await page.locator(".sheet canvas").count(), 0);
      await page.clock.resume();
    });
  }
  assert.deepEqual(site.faults, []);
});
