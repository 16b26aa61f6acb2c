import assert from "node:assert/strict";
import { statusSays } from "./visit.ts";

export async function failureSteps(step, { desktop: page, visit }) {
  const collapse = () => page.click("#collapse");
  const collapses = () => page.waitForSelector(".sheet canvas");
  const routes = () => statusSays(page, "start a route");
  const cases = [
    { file: "maps.json", path: "?q=hedge", works: () => statusSays(page, "1 map found") },
    { file: "map.json", path: "isle/", works: routes },
    { file: "map.svg", path: "isle/", works: routes },
    { file: "map.js", path: "isle/", works: routes },
    { file: "engines.js", path: "isle/", start: collapse, works: collapses },
    { file: "engines.js", path: "endless/", works: () => statusSays(page, "You are at") },
    { file: "recipe-files.zip", path: "é/dots/", start: collapse, works: collapses },
  ];
  for (const { file, path, start, works } of cases) {
    await step(`says that ${file} has failed at /${path}, and tries again`, async () => {
      let answer = (route) => route.abort();
      await using _ = await page.route(`**/${file}`, (route) => answer(route));
      await visit(page, path);
      await start?.();
      const retry = page.getByText("Could not load").getByRole("button", { name: "Try again" });
      await retry.waitFor();
      answer = (route) => route.fulfill({ status: 503 });
      await Promise.all([page.waitForResponse(`**/${file}`), retry.click()]);
      await retry.waitFor();
      answer = (route) => route.continue();
      await retry.click();
      await works();
      assert.equal(await retry.count(), 0);
    });
  }
}
