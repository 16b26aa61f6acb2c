import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { get } from "node:http";
import { setTimeout } from "node:timers/promises";
import { PreviewServer } from "../../../src/site/hosts/builtin/preview.ts";
import { inChromium, launchChromium } from "../../support/browser.ts";
import { entry, entryOfFile, siteOf } from "../../support/sites.ts";

/** Asks for a page until it is as wanted. */
async function until(url: string, wanted: (text: string, status: number) => boolean) {
  for (let tries = 0; tries < 1500; tries++) {
    const response = await fetch(url);
    if (wanted(await response.text(), response.status)) return;
    await setTimeout(20);
  }
  assert.fail(`${url} never became as wanted`);
}

Deno.test("serve follows edits, shows errors, and ends equal to a clean build", async () => {
  using site = await siteOf({
    "content/a.md": entry(1, "tags: [old]"),
    "content/folder/b.md": entry(2),
    "content/c.md": entryOfFile("../shared/c.txt"),
  });
  await using preview = new PreviewServer({ root: site.root, jobs: 1, quiet: true }, 0);
  const url = await preview.ready();
  await until(url, (text) => /role="alert".*c\.md:2:\d+: cannot read/s.test(text));

  site.write("shared/c.txt", ".#\n..\n");
  await until(`${url}c/`, (text, status) => status === 200 && !text.includes("cannot read"));
  site.write("shared/c.txt", ".#.\n...\n");
  await until(`${url}c/map.json`, (text) => JSON.parse(text).width === 3);

  site.write("content/a.md", "---\nseed: 1\nmap: { <b>: 1 }\n---\n");
  await until(`${url}a/`, (text) => /role="alert".*&lt;b&gt;/s.test(text));
  site.write("content/a.md", entry(3, "tags: [new]"));
  await until(`${url}tags/old/`, (_, status) => status === 404);

  site.remove("_cache");
  site.remove("_site");
  renameSync(site.path("content/folder"), site.path("content/moved"));
  await until(`${url}moved/b/map.svg`, (_, status) => status === 200);
  site.remove("content/c.md");
  await until(`${url}c/map.png`, (_, status) => status === 404);
  assert.deepEqual(site.published(), await site.cleanBuild());
});

Deno.test("an open page reloads, and shows a problem until it is fixed", inChromium, async () => {
  using site = await siteOf({ "content/a.md": "One" });
  await using preview = new PreviewServer({ root: site.root, quiet: true }, 0);
  await using browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${await preview.ready()}a`);
  site.write("content/a.md", "---\ndate: soon\n---\nTwo");
  assert.match(await page.getByRole("alert").innerText(), /a\.md:2:\d+: "date" must be/);
  site.write("content/a.md", "Three");
  await page.getByText("Three").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

Deno.test("serve answers with the site's files alone, and only under a loopback name", async () => {
  using site = await siteOf({ "content/a.md": "One" });
  await using preview = new PreviewServer({ root: site.root, quiet: true }, 0);
  const url = await preview.ready();
  const statusOf = (path: string, host = "localhost") =>
    new Promise((resolve) =>
      get(
        url,
        { path, headers: { host }, agent: false },
        (response) => response.resume().on("end", () => resolve(response.statusCode)),
      )
    );
  assert.equal(await statusOf("/a/"), 200);
  assert.equal(await statusOf("/..%2Fcontent%2Fa.md"), 404);
  assert.equal(await statusOf("/%"), 404);
  assert.equal(await statusOf("/a/", "maps.example"), 403);
});

for (const [outcome, page] of [["Built", "One"], ["nothing was", "---\ndate: soon\n---\n"]]) {
  Deno.test(`serve with its log in the site's folder says "${outcome}" once`, async () => {
    using site = await siteOf({ "content/a.md": page, "serve.log": "" });
    const { child, ended } = site.start(["serve", "--port", "0"], {
      shell: "exec >serve.log 2>&1",
    });
    const logHolds = async (text) => {
      while (child.exitCode === null && !site.read("serve.log").includes(text)) {
        await setTimeout(50);
      }
    };
    await logHolds("http://");
    site.write("notes.txt", "Not a source.");
    await setTimeout(500);
    // The server answers once the builds under way have ended.
    await (await fetch(/http:\S+\//.exec(site.read("serve.log"))[0])).text();
    const log = site.read("serve.log");
    child.kill();
    await ended;
    assert.equal(log.split(outcome).length - 1, 1, log);
    assert.equal(log.split("[1/1]").length - 1, 1, log);
  });
}

Deno.test("a 404 page works in the preview of a site with a url", inChromium, async () => {
  using site = await siteOf({
    "content/_data.yml": "site: { url: https://example.org/atlas/ }",
    "content/a.md": "One",
  });
  await using preview = new PreviewServer({ root: site.root, quiet: true }, 0);
  await using browser = await launchChromium();
  const page = await browser.newPage(), home = await preview.ready();
  assert.match(site.read("_site/404.html"), /<base href="\/atlas\/">/);
  await page.goto(`${home}no/such/folder/`);
  await page.waitForFunction((home) => document.querySelector("a").href === home, home);
  site.write("content/404.md", "[Dragons](a.md)");
  await page.waitForFunction((home) =>
    document.querySelector("main a").href === `${home}a/` &&
    getComputedStyle(document.body).display === "flex", home);
});
