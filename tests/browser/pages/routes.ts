import assert from "node:assert/strict";
import { HOSTILE } from "../../support/gallery.ts";
import { cellOnScreen, fingersOn, statusSays, stillness, zoomIn } from "./visit.ts";

/** A table between places, as its cells by the headings of their row and column. */
async function tableOf(page, title) {
  const [columns, ...rows] = await page.locator("section", { hasText: title }).locator("tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  const cellsOf = (row) => Object.fromEntries(row.map((cell, at) => [columns[at], cell]).slice(1));
  return Object.fromEntries(rows.map((row) => [row[0], cellsOf(row)]));
}

export async function routeSteps(step, { desktop: page, phone, visit, mapOf }) {
  const click = async (cell) => page.mouse.click(...await cellOnScreen(page, cell));
  const [norwick, sutherhaven, sealIsle] = mapOf("long-firth").places.map(({ at }) => at);

  await step("names the cell pointed at, routes to it, and keeps the route", async () => {
    await visit(page, "hostile/");
    await statusSays(page, "start a route");
    await page.mouse.move(...await cellOnScreen(page, [2, 1]));
    await statusSays(page, "[2, 1] wall (blocked)");
    await click([0, 2]);
    await page.mouse.move(...await cellOnScreen(page, [4, 2]));
    await statusSays(page, `10 ${HOSTILE} in 10 steps`);
    await click([4, 2]);
    await page.waitForURL(/#from=0,2&to=4,2$/);
    await page.reload();
    await statusSays(page, "in 10 steps");
  });

  await step("a clicked route has the figures of the entry's own", async () => {
    await visit(page, "long-firth/");
    await statusSays(page, "start a route");
    await click(norwick);
    await click(sutherhaven);
    const figureOf = (name) => page.locator(".rows div", { hasText: name }).locator("dd");
    const [onFoot, byBoat] = await Promise.all(
      ["On foot", "By boat"].map(async (name) => (await figureOf(name).textContent()).split(", ")),
    );
    assert.equal(onFoot[0], "21.05 hours");
    await statusSays(page, `${onFoot[0]}, ${onFoot[1]}, in ${onFoot[2]}. By boat: ${byBoat[0]}.`);
  });

  await step("an end on an islet is marked, and the reason names both ends", async () => {
    await click(norwick);
    await click(sealIsle);
    await page.mouse.move(...await cellOnScreen(page, sutherhaven));
    await statusSays(page, /Sutherhaven.* · Norwick to Seal Isle: no way, cut off by sea\./);
    assert.equal(await page.getAttribute(".mark.ends", "d"), "M19.5 15.5h0M10.5 24.5h0");
  });

  await step("every route between places agrees with the tables", async () => {
    for (const name of ["plain", "paced"]) {
      await visit(page, `${name}/`);
      await statusSays(page, "start a route");
      const times = await tableOf(page, "Travel times"),
        distances = await tableOf(page, "Distances");
      const places = mapOf(name).places.filter(({ name }) => name in times);
      assert.ok(places.length > 3 && (name === "plain" || places[0].name in distances));
      for (const from of places) {
        for (const to of places.filter((to) => to !== from)) {
          const said = await page.evaluate(async (hash) => {
            location.hash = hash;
            await new Promise((resolve) => addEventListener("hashchange", resolve));
            return document.querySelector(".status").textContent;
          }, `from=${from.at}&to=${to.at}`);
          const time = times[from.name][to.name], distance = distances[from.name]?.[to.name];
          const figures = /\d/.test(time)
            ? `${time} \\w+${distance ? `, ${distance},` : " in"}`
            : "no way";
          assert.match(said, new RegExp(`${from.name} to ${to.name}: ${figures}`));
        }
      }
    }
    await page.click("#diagonal");
    await page.waitForURL(/&straight$/);
  });

  await step("zooms and pans, and still knows the cell", async () => {
    await visit(page, "isle/");
    await statusSays(page, "start a route");
    await zoomIn(page, 1);
    const [x, y] = await cellOnScreen(page, [16, 12]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 60, y, { steps: 3 });
    await page.mouse.up();
    await stillness(page);
    assert.equal(Math.round(x - (await cellOnScreen(page, [16, 12]))[0]), 60);
    assert.ok(!page.url().includes("from"));
    await page.mouse.move(...await cellOnScreen(page, [18, 11]));
    await statusSays(page, "[18, 11]");
  });

  await step("plans a route by keys, and the zoomed view follows them", async () => {
    for (const key of ["+", "+", "Shift+ArrowLeft", "Shift+ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    await statusSays(page, "[0, 11]");
    await page.waitForFunction(() => {
      const [cursor, view] = [".cursor", ".window"]
        .map((selector) => document.querySelector(selector).getBoundingClientRect());
      return cursor.width > 80 && cursor.right > view.left + 80 && cursor.right < view.right;
    });
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("Enter");
    await statusSays(page, "choose where it ends");
    await page.keyboard.press("ArrowLeft");
    await statusSays(page, "in 1 step");
  });

  await step("a finger that nearly hits a place means it, and then only names cells", async () => {
    await visit(phone, "long-firth/");
    await statusSays(phone, "start a route");
    for (const cell of [norwick, sutherhaven, sealIsle]) {
      const [x, y] = await cellOnScreen(phone, cell);
      await phone.touchscreen.tap(x + 7, y - 7);
    }
    await statusSays(phone, /Seal Isle.* · Norwick to Sutherhaven: 21\.05 hours/);
  });

  await step("a pan outlasts a second finger, and + zooms where it ended", async () => {
    await zoomIn(phone, 2);
    const fingers = await fingersOn(phone), box = await phone.locator(".window").boundingBox();
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    const first = (dx) => ({ id: 0, x: middle[0] + dx, y: middle[1] });
    const second = { id: 1, x: middle[0] - 80, y: middle[1] + 50 };
    const [before] = await cellOnScreen(phone, norwick);
    await fingers.down(first(120));
    await fingers.move(first(80));
    await fingers.down(first(80), second);
    await fingers.up(second);
    await fingers.move(first(-120));
    await fingers.up();
    await stillness(phone);
    const [panned] = await cellOnScreen(phone, norwick);
    assert.equal(Math.round(before - panned), 240);
    await zoomIn(phone, 1);
    const [zoomed] = await cellOnScreen(phone, norwick);
    assert.ok(Math.abs(zoomed - middle[0] - Math.exp(0.5) * (panned - middle[0])) < 2);
  });
}
