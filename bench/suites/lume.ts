// `deno run -A bench/suites/lume.ts [IMPORT_MAP]` times the plugin in a blog under the real Lume.
// The maps are small, so that the plugin's own share is as large as it gets.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { BenchSite, MAIN, run } from "../build/site.ts";
import { type Outcome, race, verdict } from "../race.ts";

const COUNT = 200, ROUNDS = 2;
const ROOT = join(import.meta.dirname!, "../..");
const CONFIG = ["--config", join(ROOT, "deno.json"), "--no-lock"], RUN = ["run", "-A", ...CONFIG];
const LUME = ["--import-map", resolve(Deno.args[0] ?? join(ROOT, "lume.json")), "lume/cli.ts"];

const TEXT = "A paragraph of *ordinary* words, with [a link](/).\n\n".repeat(12);
const post = (index: number, settings = ""): string =>
  `---\ntitle: Post ${index}\ndate: 2026-01-01\ntags: [tag ${index % 10}]\n${settings}---\n${TEXT}`;
const entry = (seed: number): string =>
  post(seed, `seed: ${seed}\nmap: { size: 16x12, theme: pixel, sample: "~~..\\n~...\\n~~.." }\n`);

const config = (more: string): string =>
  `import lume from "lume/mod.ts";
  import feed from "lume/plugins/feed.ts";
  import metas from "lume/plugins/metas.ts";
  import sitemap from "lume/plugins/sitemap.ts";
  const site = lume({ src: "content" }).use(feed()).use(metas()).use(sitemap());
  ${more}
  export default site;`;

const BLOG = {
  "without.ts": config(""),
  "with.ts": config(`import wayloom from "${import.meta.resolve("../../plugins/wayloom.ts")}";
    site.use(wayloom({ jobs: 1 }));`),
  "content/_data.yml": "layout: post.vto\nmetas: { site: A blog, title: =title }\n",
  "content/_includes/post.vto": `<!DOCTYPE html><html><head><title>{{ title }}</title></head><body>
    {{ content }}<a href="{{ search.previousPage(url)?.url }}">Earlier</a></body></html>`,
  ...Object.fromEntries(Array.from({ length: COUNT }, (_, at) => [`content/p${at}.md`, post(at)])),
};

function siteOf(files: Record<string, string>): BenchSite {
  const site = new BenchSite(0);
  for (let seed = 0; seed < COUNT; seed++) site.write(seed, entry(seed));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(site.root, path)), { recursive: true });
    writeFileSync(join(site.root, path), text);
  }
  return site;
}

function coldBuild(site: BenchSite, ...args: string[]): Outcome {
  site.clean();
  return { milliseconds: run([...CONFIG, ...args], site.root).cpu, finished: true };
}

/** Changes one seed under `--serve`, and gives what the plugin then says that it did. */
async function oneEdit(site: BenchSite): Promise<string> {
  const args = [...RUN, ...LUME, "--config", "with.ts", "--serve", "--hostname", "127.0.0.1"];
  const server = spawn(Deno.execPath(), args, { cwd: site.root });
  let start: number | undefined;
  try {
    for await (const line of createInterface(server.stdout)) {
      if (start && line.includes(" generated, ")) {
        return `${line}, after ${((performance.now() - start) / 1000).toFixed(1)} s`;
      }
      if (!line.includes("Server started at")) continue;
      start = performance.now();
      site.write(1, entry(COUNT));
    }
    throw new Error("Lume's server stopped.");
  } finally {
    server.kill();
    await once(server, "close");
  }
}

if (spawnSync(Deno.execPath(), [...RUN, ...LUME, "--version"]).status !== 0) {
  console.log("Skipped: Lume cannot be imported. Name an import map that leads to a copy.");
  Deno.exit();
}

using maps = siteOf({});
using blog = siteOf(BLOG);
const times = await race({
  builtIn: () => coldBuild(maps, MAIN, "build", "--jobs", "1"),
  without: () => coldBuild(blog, ...LUME, "--config", "without.ts"),
  with: () => coldBuild(blog, ...LUME, "--config", "with.ts"),
}, ROUNDS);
const [builtIn, without, together] = Object.values(times).map((it) => it.milliseconds / 1000);
console.log(
  `CPU seconds: the maps ${builtIn.toFixed(1)}, the blog ${without.toFixed(1)}, ` +
    `the blog with the plugin ${together.toFixed(1)}`,
);
verdict("the blog with the plugin, over the sum", together / (builtIn + without), { atMost: 1.15 });

const report = await oneEdit(blog);
console.log(`one edit: ${report}`);
verdict("maps drawn after one edit", Number(/(\d+) drawn/.exec(report)![1]), { atMost: 1 });
