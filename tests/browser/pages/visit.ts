// What the steps of the pages' tests share: their site, and ways to handle a page.
import { readFileSync } from "node:fs";
import { gzipSync } from "fflate";
import { sampleGallery } from "../../support/gallery.ts";

export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

const entry = (frontMatter: string, body = "") => `---\n${frontMatter}\n---\n${body}`;
const fromGallery = (name: string) =>
  readFileSync(new URL(`../../../content/${name}`, import.meta.url));

export const FIRTH = {
  "content/long-firth.md": fromGallery("long-firth.md"),
  "content/firth.txt": fromGallery("firth.txt"),
};
export const GRID = { "content/grid.md": entry("seed: 4\nmap: { kind: maze, size: 8x6 }") };

export function builtSite() {
  const sessions = Array.from({ length: 40 }, (_, index) => [
    `content/log/${index + 1}.md`,
    entry(`title: Session ${index + 1}\ntags: [${index === 6 ? "log, coast" : "log"}]`, "Rain."),
  ]);
  return sampleGallery({}, {
    ...FIRTH,
    ...GRID,
    ...Object.fromEntries(sessions),
    "content/404.md": "# Here be dragons\n\n![A dot](dot.svg) Try [the isle](isle.md).",
    "content/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "content/plain.md": entry("seed: 13\ntitle: A Day’s Ride\ntags: [hex crawl]"),
    "content/paced.md": entry(
      "seed: 7\nmap: { size: 32x24, theme: pixel, places: 4, diagonal: true, scale: 6 miles, " +
        "pace: 2 miles a watch }",
    ),
    "content/endless.md": entry("seed: 7\nmap: { size: 16x12, theme: pixel, endless: true }"),
    "content/curved.md": entry("seed: 4\nmap: { kind: spaghetti, size: 14x10 }"),
    "content/tall.md": entry("seed: 4\nmap: { kind: maze, size: 40x110 }"),
  });
}

/** Where a point of the scene is on the screen. */
export async function onScreen(page, points) {
  const { box, view } = await page.$eval(".sheet > svg", (svg) => {
    const { x, y, width, height } = svg.viewBox.baseVal;
    return { box: svg.getBoundingClientRect().toJSON(), view: { x, y, width, height } };
  });
  const scale = Math.min(box.width / view.width, box.height / view.height);
  return points.map(([x, y]) => ({
    x: box.x + box.width / 2 + (x - view.x - view.width / 2) * scale,
    y: box.y + box.height / 2 + (y - view.y - view.height / 2) * scale,
  }));
}

export async function cellOnScreen(page, [x, y]) {
  const [point] = await onScreen(page, [[x + 0.5, y + 0.5]]);
  return [point.x, point.y];
}

export const statusSays = (page, text) => page.locator(".status", { hasText: text }).waitFor();

/** All that a new visitor who scrolls to the end of a map's page has asked for, gzipped. */
export async function bytesMoved(browser, path: string) {
  const page = await browser.open(path);
  await statusSays(page, "start a route");
  await page.locator(".colophon").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => [...document.images].every(({ complete }) => complete));
  const urls = await page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
      .map(({ name }) => name)
  );
  await page.close();
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await fetch(url)).bytes()).length;
  return bytes;
}

/** Waits until whatever the last input set going has been drawn. */
export function stillness(page) {
  return page.$eval(".sheet", async (sheet) => {
    for (let frames = 0, last; frames < 3; last = sheet.style.transform) {
      await new Promise(requestAnimationFrame);
      const { transform } = sheet.style, zoom = sheet.style.getPropertyValue("--zoom");
      const isSharp = Math.abs(zoom - new DOMMatrix(transform).a) < 0.001;
      frames = isSharp && transform === last ? frames + 1 : 0;
    }
  });
}

export async function zoomIn(page, times: number) {
  for (let time = 0; time < times; time++) {
    await page.$eval("#zoom-in", (button) => button.click());
    await stillness(page);
  }
}

/** Real touches, in Chromium. Each call lists the fingers that go down, move or lift. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type) => (...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [down, move, up] = ["touchStart", "touchMove", "touchEnd"].map(send);
  async function drag([first, ...rest]) {
    await down(first);
    for (const point of rest) await move(point);
    await up();
  }
  return { down, move, up, drag };
}
