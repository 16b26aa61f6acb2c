import assert from "node:assert/strict";
import { browse, inChromium } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";

const entryOf = (options) =>
  `---\nseed: 1\nmap: { sample: caves, theme: pixel, size: 32x24${options} }\n---\n`;

Deno.test("an endless map in Chromium", inChromium, async ({ step }) => {
  using site = await siteOf({
    "content/deep.md": entryOf(", endless: true"),
    "content/bounded.md": entryOf(""),
  });
  await site.build();
  await using browser = await browse(site.path("_site"));
  const page = await browser.open("deep/", { hasTouch: true });
  await page.waitForSelector(".window.endless");
  const window = await page.locator(".window").boundingBox();
  const [x, y] = [window.x + window.width / 2, window.y + window.height / 2];

  const position = async () => (await page.textContent(".status")).match(/-?\d+/g).map(Number);
  /** Waits until the view is somewhere that passes a test, and its corners are all drawn. */
  const arrives = (test) =>
    page.waitForFunction(([test, { x, y, width, height }]) => {
      const at = document.querySelector(".status").textContent.match(/-?\d+/g).map(Number);
      const boxes = [...document.querySelectorAll(".plane > :first-child > img")]
        .map((image) => image.getBoundingClientRect());
      return new Function("x", "y", `return ${test}`)(...at) &&
        [[x, y], [x + width, y], [x, y + height], [x + width, y + height]].every(([x, y]) =>
          boxes.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom)
        );
    }, [test, window]);

  await step("loads its script there and nowhere else", async () => {
    assert.match(site.read("_site/deep/index.html"), /endless\.js/);
    assert.doesNotMatch(site.read("_site/bounded/index.html"), /endless/);
    assert.deepEqual(await position(), [16, 12]);
  });

  await step("is dragged past its edge by the mouse", async () => {
    for (let drag = 0; drag < 2; drag++) {
      await page.mouse.move(x + 300, y);
      await page.mouse.down();
      await page.mouse.move(x - 300, y, { steps: 2 });
      await page.mouse.up();
    }
    await arrives("x > 48 && y === 12");
  });

  await step("by a finger", async () => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y: y - 250 });
    for (const down of [-100, 100, 250]) await touch("touchMove", { x, y: y + down });
    await touch("touchEnd");
    await arrives("x > 48 && y < 0");
  });

  await step("and by the keys, keeping only the parts nearby", async () => {
    await page.focus(".window");
    for (let press = 0; press < 60; press++) await page.keyboard.press("ArrowLeft");
    await arrives("x < -200");
    assert.ok(await page.locator(".plane > :first-child > img").count() <= 49);
  });

  await step("comes back to the same first part", async () => {
    await page.click("#home");
    await arrives("x === 16 && y === 12");
    const { cells, legend } = JSON.parse(site.read("_site/deep/map.json"));
    const colors = await page.evaluate(() => {
      const isFirst = ({ style }) =>
        parseInt(style.zIndex) === 0 && /- /.test(style.left) && /- /.test(style.top);
      const image = [...document.querySelectorAll(".plane > :first-child > img")].find(isFirst);
      const context = new OffscreenCanvas(240, 240).getContext("2d");
      context.drawImage(image, 0, 0, 240, 240);
      return Array.from({ length: 20 }, (_, at) => {
        const pixel = context.getImageData(25 + 10 * at, 25 + 10 * at, 1, 1).data.subarray(0, 3);
        return `#${[...pixel].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      });
    });
    assert.deepEqual(colors, colors.map((_, at) => legend[cells[at * 33]].color));
  });
  assert.deepEqual(browser.faults, []);
});
