import { formatCost } from "../../src/cells/cost.ts";
import { browse, inChromium } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";

Deno.test("a route on the page costs what the table says", inChromium, async () => {
  using site = await siteOf({
    "content/isle.md": "---\nseed: 7\nmap: { size: 32x24, theme: pixel, places: 3, " +
      "diagonal: true, scale: 6 miles, pace: 2 miles a watch }\n---\n",
  });
  await site.build();
  const { places: [from, ...others], travelTimes } = JSON.parse(site.read("_site/isle/map.json"));
  const to = others.findIndex((_, index) => travelTimes[0][index + 1] !== null) + 1;
  await using browser = await browse(site.path("_site"));
  const page = await browser.open(`isle/#from=${from.at}&to=${others[to - 1].at}`);
  const statusSays = (text) => page.locator(".status", { hasText: text }).waitFor();
  await statusSays(new RegExp(`${formatCost(travelTimes[0][to])} watches, \\d+ miles`));
  await page.click("#diagonal");
  await page.waitForURL(/&straight$/);
  await page.locator(".window").press("ArrowLeft");
  await page.locator(".window").press("ArrowRight");
  await statusSays(`[${from.at.join(", ")}] ${from.name}, `);
});
