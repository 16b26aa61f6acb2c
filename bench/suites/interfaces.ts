// `deno run -A bench/suites/interfaces.ts [--lume IMPORT_MAP] [--only INTERFACE] [CASE…]`
// How long a user waits for every kind, theme, feature and format, through each interface, at a
// tenth of the usual cells, the usual size and ten times it. The seeds are new in every run.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { exportMap, type ExportSettings, generate, readEntry } from "../../src/mod.ts";
import { browse } from "../../tests/support/browser.ts";
import { siteOf, type TestSite } from "../../tests/support/sites.ts";
import { type Case, CASES, entryOf, PARENT, SCALES } from "../interfaces/cases.ts";
import { verdict } from "../race.ts";

const ROOT = join(import.meta.dirname!, "../..");
const ENTRY = "content/a.md";
const BESIDE = {
  "content/parent.md": PARENT,
  "content/owl.svg": readFileSync(join(ROOT, "content/owl.svg")),
};
const { values: flags, positionals: names } = parseArgs({
  args: Deno.args,
  options: { lume: { type: "string" }, only: { type: "string" } },
  allowPositionals: true,
});

/** Makes one map, from a new seed, and ends when a user would have it. */
interface Interface extends AsyncDisposable {
  make(item: Case, scale: number, seed: number): Promise<unknown>;
}

/** Reading the entry, generating and exporting, in a process that is already running. */
function library(site: TestSite): Interface {
  return {
    async make(item, scale, seed) {
      site.write(ENTRY, entryOf(item, scale, seed));
      const entry = await readEntry(site.path(ENTRY));
      await exportMap({ ...entry, map: generate(entry.recipe) }, item.file as ExportSettings);
    },
    async [Symbol.asyncDispose]() {},
  };
}

/** A whole `wayloom render`. */
function commandLine(site: TestSite): Interface {
  return {
    async make(item, scale, seed) {
      site.write(ENTRY, entryOf(item, scale, seed));
      const { format, ...settings } = item.file;
      const options = Object.entries(settings)
        .flatMap(([name, value]) => value === true ? [`--${name}`] : [`--${name}`, `${value}`]);
      const { code, stderr } = await site.run(["render", ENTRY, "-o", `a.${format}`, ...options]);
      if (code !== 0) throw new Error(stderr);
    },
    async [Symbol.asyncDispose]() {},
  };
}

/** From saving the entry under `lume --serve` until Lume has written the page's card. */
async function lume(site: TestSite): Promise<Interface | undefined> {
  if (!flags.lume) return undefined;
  site.write(ENTRY, entryOf(CASES[0], SCALES.small, 0));
  site.write(
    "_config.ts",
    `import lume from "lume/mod.ts";
    import wayloom from "${import.meta.resolve("../../plugins/wayloom.ts")}";
    export default lume({ src: "content" }).use(wayloom());`,
  );
  const server = spawn(Deno.execPath(), [
    ...["run", "-A", "--config", join(ROOT, "deno.json"), "--no-lock"],
    ...["--import-map", resolve(flags.lume), "lume/cli.ts", "--serve", "--hostname", "127.0.0.1"],
  ], { cwd: site.root, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function says(words: string): Promise<void> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.includes(words)) return;
    }
    throw new Error("Lume's server stopped.");
  }
  await says("Server started at");
  return {
    async make(item, scale, seed) {
      const isPicture = item.file.format === "png";
      const downloads = isPicture ? "" : `downloads: ${JSON.stringify(item.file)}, `;
      site.write(ENTRY, entryOf(item, scale, seed, downloads));
      await says("/a/card.png");
    },
    async [Symbol.asyncDispose]() {
      server.kill();
      await once(server, "close");
    },
  };
}

/** From typing an entry into the playground until its picture is shown. It writes no formats. */
async function browser(site: TestSite): Promise<Interface> {
  await site.build();
  const chromium = await browse(site.path("_site"));
  const page = await chromium.open("wayloom/playground/");
  await page.waitForSelector("#save-svg:enabled");
  await page.setInputFiles("#files", Object.keys(BESIDE).map((path) => site.path(path)));
  return {
    async make(item, scale, seed) {
      const before = await page.getAttribute("#preview img", "src");
      await page.fill("#entry", entryOf(item, scale, seed));
      // Unlike a wait for a selector, this looks on every frame.
      await page.waitForFunction(
        (old) => document.querySelector("#preview img")!.getAttribute("src") !== old,
        before,
      );
      await page.locator("#preview img").evaluate((image: HTMLImageElement) => image.decode());
    },
    [Symbol.asyncDispose]: chromium[Symbol.asyncDispose],
  };
}

/** Seconds at each scale. The first map is not timed: it loads the code that the case needs. */
async function timesOf(item: Case, through: Interface): Promise<number[]> {
  const seconds: number[] = [];
  for (const scale of [SCALES.small, ...Object.values(SCALES)]) {
    const start = performance.now(), seed = randomInt(1e6);
    await through.make(item, scale, seed).catch((cause) => {
      throw new Error(entryOf(item, scale, seed), { cause });
    });
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds.slice(1);
}

const cases = CASES.filter(({ name }) => names.length === 0 || names.includes(name));
for (const [name, start] of Object.entries({ library, commandLine, lume, browser })) {
  if (flags.only && flags.only !== name) continue;
  using site = await siteOf(BESIDE);
  await using through = await start(site);
  console.log(
    `\n${name}: ${through ? "seconds at a tenth, the usual size, ten times" : "skipped"}`,
  );
  if (!through) continue;
  let steepest = { growth: 0, name: "" };
  for (const item of cases.filter(({ file }) => start !== browser || file.format === "png")) {
    const seconds = await timesOf(item, through), growth = seconds[2] / seconds[1];
    console.log(item.name.padEnd(16), ...seconds.map((time) => time.toFixed(2).padStart(6)));
    if (growth > steepest.growth) steepest = { growth, name: item.name };
  }
  verdict(`time for ten times the cells, at worst (${steepest.name})`, steepest.growth, {
    atMost: 15,
  });
}
