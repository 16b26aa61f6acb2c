import assert from "node:assert/strict";
import { decode } from "fast-png";
import { fingersOn, onScreen, stillness, zoomIn } from "./visit.ts";

const ARROW_BY_STEP = { 1: "ArrowRight", "-1": "ArrowLeft", 8: "ArrowDown", "-8": "ArrowUp" };

/** The maze that a page has just opened. */
export async function mazeOn(page, map) {
  await page.locator(".head[cx]").waitFor();
  await page.locator(".window").scrollIntoViewIfNeeded();
  const points = map.centres ? map.solution.map((cell) => map.centres[cell]) : map.solution;
  return {
    map,
    points,
    way: await onScreen(page, points),
    headIsAt: ([x, y]) => page.locator(`.head[cx="${x}"][cy="${y}"]`).waitFor(),
    solved: () => page.getByText("You did it!").waitFor(),
  };
}

export async function solveByKeys(page, { solution, passages }) {
  const forks = (cell) => passages.filter((pair) => pair.includes(cell)).length > 2;
  for (const [index, cell] of solution.slice(0, -1).entries()) {
    const step = solution[index + 1] - cell;
    const runsOn = step === cell - solution[index - 1] && !forks(cell);
    if (!runsOn) await page.keyboard.press(ARROW_BY_STEP[step]);
  }
}

function isWithin(page, selector, outer) {
  return page.waitForFunction((selectors) => {
    const [inner, view = new DOMRect(0, 0, innerWidth, innerHeight)] = selectors.filter(Boolean)
      .map((selector) => document.querySelector(selector).getBoundingClientRect());
    return inner.left > view.left && inner.right < view.right && inner.top > view.top &&
      inner.bottom < view.bottom;
  }, [selector, outer]);
}

export async function playSteps(step, { desktop, phone, visit, mapOf, site }) {
  async function open(page, name) {
    await page.evaluate(() => sessionStorage.clear());
    await visit(page, `${name}/`);
    return await mazeOn(page, mapOf(name));
  }
  const fingers = await fingersOn(phone);

  await step("a mouse drags the dot through curved walls", async () => {
    const { way, solved } = await open(desktop, "curved");
    await desktop.locator(".head").hover();
    await desktop.mouse.down();
    for (const { x, y } of way.filter((_, step) => (way.length - 1 - step) % 2 === 0)) {
      await desktop.mouse.move(x, y);
    }
    await solved();
    await desktop.mouse.up();
  });

  await step("the click that gives a maze the focus moves nothing, and the next does", async () => {
    const { points, way, headIsAt } = await open(desktop, "grid");
    await desktop.mouse.click(way[1].x, way[1].y);
    assert.ok(await desktop.isDisabled("#undo"));
    await desktop.mouse.click(way.at(-1).x, way.at(-1).y);
    assert.ok(await desktop.isDisabled("#undo"));
    await desktop.mouse.click(way[1].x, way[1].y);
    await headIsAt(points[1]);
    await desktop.keyboard.press("u");
    await headIsAt(points[0]);
  });

  await step("keys solve it as a zoomed view follows; it restarts, and has an answer", async () => {
    const { map, points, headIsAt, solved } = await open(desktop, "grid");
    await desktop.focus(".window");
    await zoomIn(desktop, 3);
    await isWithin(desktop, ".head", ".window");
    await solveByKeys(desktop, map);
    await solved();
    await headIsAt(points.at(-1));
    await isWithin(desktop, ".head", ".window");
    assert.match(await desktop.textContent(".status"), /without one wrong step/);
    await desktop.click("#again");
    await headIsAt(points[0]);
    assert.ok(await desktop.isHidden(".solved"));

    await desktop.click("#answer");
    const answer = await desktop.getAttribute(".answer", "d");
    assert.ok(answer.length > 20 && site.read("_site/grid/solution.svg").includes(answer));
    await desktop.click("#answer");
    assert.equal(await desktop.getAttribute(".answer", "d"), "");
  });

  await step("a drag outlasts a second finger, and a tap goes back or on", async () => {
    const { points, way, headIsAt } = await open(phone, "grid");
    const second = { id: 1, ...way.at(-1) };
    await fingers.down(way[0]);
    for (const point of way.slice(1, 4)) await fingers.move(point);
    await fingers.down({ id: 0, ...way[3] }, second);
    await fingers.up(second);
    for (const point of way.slice(4, 7)) await fingers.move(point);
    await fingers.up();
    await headIsAt(points[6]);
    for (const step of [2, 3]) {
      await phone.touchscreen.tap(way[step].x, way[step].y);
      await headIsAt(points[step]);
    }
    assert.ok(await phone.locator(".abandoned").getAttribute("d"));
  });

  await step("on a tall maze, a near miss, a wrong tap or a reload costs nothing", async () => {
    const { points, way, headIsAt } = await open(phone, "tall");
    await fingers.drag(way.slice(0, 61));
    await headIsAt(points[60]);
    for (const [dx, dy] of [[6, 0], [-6, 0], [0, 6], [0, -6]]) {
      await phone.touchscreen.tap(way[60].x + dx, way[60].y + dy);
    }
    await stillness(phone);
    await headIsAt(points[60]);
    const far = way.slice(0, 40).find(({ x, y }) => Math.hypot(x - way[60].x, y - way[60].y) > 30);
    await phone.touchscreen.tap(far.x, far.y);
    await phone.locator(".abandoned[d]").waitFor({ state: "attached" });
    await phone.locator("#undo").dispatchEvent("click");
    await headIsAt(points[60]);
    await phone.reload();
    await headIsAt(points[60]);
  });

  await step("its dot and answer can be seen, and so can that it is solved", async () => {
    const { way, solved } = await mazeOn(phone, mapOf("tall"));
    const [left, right] = await onScreen(phone, [[0, 0], [1, 0]]), cell = right.x - left.x;
    const widthOf = (selector, property) =>
      phone.$eval(selector, (it, property) => parseFloat(getComputedStyle(it)[property]), property);
    assert.ok(cell < 6 && cell * await widthOf(".head", "r") > 6.9);
    assert.ok(cell * await widthOf(".answer", "strokeWidth") > 2.9);
    // A touch costs a frame, so the mouse's events walk the long middle of the way.
    await phone.mouse.move(way[60].x, way[60].y);
    await phone.mouse.down();
    await phone.mouse.move(way[60].x, way[60].y + 0.1);
    await phone.locator(".sheet > svg").evaluate((svg, way) => {
      for (const { x: clientX, y: clientY } of way) {
        svg.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
      }
    }, way.slice(60));
    await solved();
    await phone.mouse.up();
    await isWithin(phone, ".solved");
  });

  await step("the picture is sharp again after a zoom", async () => {
    await open(phone, "tall");
    await zoomIn(phone, 4);
    await phone.waitForSelector(".sheet:not(.redrawing)");
    const { data, channels } = decode(await phone.locator(".window").screenshot());
    const reds = data.filter((_, index) => index % channels === 0);
    const [black, grey] = [[0, 40], [40, 215]]
      .map(([least, most]) => reds.filter((red) => red >= least && red < most).length);
    assert.ok(grey < black, `${grey} grey pixels, ${black} black`);
  });

  await step("a zoomed view follows a dot that is dragged to its edge", async () => {
    const { points, headIsAt } = await open(phone, "grid");
    await zoomIn(phone, 2);
    const panOf = () => phone.$eval(".sheet", (sheet) => sheet.style.transform);
    const before = await panOf(), view = await phone.locator(".window").boundingBox();
    await fingers.down(...await onScreen(phone, [points[0]]));
    for (const point of points.slice(1)) {
      const [{ x, y }] = await onScreen(phone, [point]);
      // The finger stays on the glass, so the dot gets out only if the view goes with it.
      const within = (at, start, side) => Math.min(Math.max(at, start + 4), start + side - 4);
      await fingers.move({ x: within(x, view.x, view.width), y: within(y, view.y, view.height) });
      await stillness(phone);
    }
    await headIsAt(points.at(-1));
    await fingers.up();
    assert.notEqual(await panOf(), before);
  });

  for (const [name, reducedMotion] of [["curved", "no-preference"], ["grid", "reduce"]]) {
    await step(`a maze's growth is replayed (reduced motion: ${reducedMotion})`, async () => {
      await open(desktop, name);
      await desktop.emulateMedia({ reducedMotion });
      await desktop.clock.pauseAt(await desktop.evaluate(() => Date.now()) + 60_000);
      await desktop.locator("#replay").dispatchEvent("click");
      const covered = [];
      for (const milliseconds of [100, 600, 2000]) {
        await desktop.clock.runFor(milliseconds);
        covered.push(await desktop.$eval(".sheet canvas", countCovered));
      }
      assert.equal(covered[0] === covered[1], reducedMotion === "reduce");
      assert.ok(covered[2] < covered[1]);
      await desktop.locator(".window").press("ArrowDown");
      assert.equal(await desktop.locator(".sheet canvas").count(), 0);
      await desktop.clock.resume();
    });
  }
}

/** In the page: how many of a canvas's pixels hide the picture. */
export function countCovered(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let alpha = 3; alpha < data.length; alpha += 4) count += data[alpha] >> 7;
  return count;
}
