// `deno run -A bench/suites/build.ts [--entries N] [--old FOLDER]` builds entries that have only a
// seed. Every build is a whole command, with its start-up. `--old` names a checkout of 0.1.0, which
// otherwise comes from this repository's history.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { MANIFEST_NAME } from "../../src/site/hosts/manifest.ts";
import { BenchSite, entryText, MAIN, run, type Usage } from "../build/site.ts";
import { race, verdict } from "../race.ts";

const REPOSITORY = join(import.meta.dirname!, "../..");
const RESVG_ALONE = join(REPOSITORY, "bench/build/resvg-alone.ts");
const RELEASE_0_1_0 = "722f2bb";

const { values: options } = parseArgs({
  args: Deno.args,
  options: { entries: { type: "string", default: "100" }, old: { type: "string" } },
});
const entries = Number(options.entries);

function checkOutOldRelease(parent: string): string {
  const folder = mkdtempSync(join(parent, "0.1.0-"));
  const archive = execFileSync("git", ["archive", RELEASE_0_1_0], {
    cwd: REPOSITORY,
    maxBuffer: Infinity,
  });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  return folder;
}

function shown(what: string, usage: Usage): Usage {
  const [wall, cpu] = [usage.wall, usage.cpu].map((time) => (time / 1000).toFixed(1));
  console.log(`${what}: ${wall} s, ${cpu} s of CPU, ${usage.peak.toFixed(0)} MiB at its peak`);
  return usage;
}

function coldBuild(main: string, site: BenchSite, jobs: number): Usage {
  site.clean();
  return run([main, "build", site.root, "--jobs", String(jobs)]);
}

function pageFolders({ root }: BenchSite): string[] {
  return Array.from({ length: entries }, (_, index) => join(root, "_site", String(index + 1)));
}

/** Prints the mean size of each of a page's files, and returns each page's sum. All are in kB. */
function pageSizes(what: string, site: BenchSite): number[] {
  const folders = pageFolders(site), names = readdirSync(folders[0]).sort();
  const sizes = folders.map((folder) =>
    names.map((name) => statSync(join(folder, name)).size / 1e3)
  );
  const means = names.map((name, at) =>
    `${name} ${mean(sizes.map((page) => page[at])).toFixed(0)}`
  );
  const sums = sizes.map((page) => page.reduce((sum, size) => sum + size));
  console.log(`${what}, mean kB: ${means.join(", ")}; in all ${mean(sums).toFixed(0)}`);
  return sums;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function compareTimes(what: string, ours: Usage, theirs: Usage, atMost: number): void {
  verdict(what, ours.wall / theirs.wall, { atMost });
  console.log(`        the same in CPU time: ${(ours.cpu / theirs.cpu).toFixed(2)}`);
}

/** From saving an entry until the server has told open pages to reload. */
async function timeEdits(site: BenchSite): Promise<void> {
  const server = spawn(Deno.execPath(), ["run", "-A", MAIN, "serve", site.root, "--port", "0"]);
  try {
    const url = await new Promise<string>((resolve) =>
      server.stdout.on("data", (chunk) => {
        const found = /http:\S+/.exec(String(chunk));
        if (found) resolve(found[0]);
      })
    );
    const events = (await fetch(`${url}.wayloom/events`)).body!.getReader();
    await events.read();
    let edits = 0;
    const save = async (name: number, text: string): Promise<void> => {
      site.write(name, text);
      await events.read();
    };
    const jobs = {
      text: () => save(1, entryText(1, `Edit ${++edits}.`)),
      seed: () => save(2, entryText(entries + ++edits)),
    };
    const first = await race(jobs, 1), later = await race(jobs, 6);
    for (const edit of ["text", "seed"] as const) {
      const [cold, warm] = [first, later].map((times) => times[edit].milliseconds.toFixed(0));
      console.log(`a new ${edit} under serve: ${cold} ms the first time, and then ${warm} ms`);
    }
    await events.cancel();
  } finally {
    server.kill();
    await once(server, "close");
  }
}

using site = new BenchSite(entries);
using warmUp = new BenchSite(2);
const oldMain = resolve(options.old ?? checkOutOldRelease(warmUp.root), "src/cli/main.ts");
// Deno compiles a checkout's TypeScript once, which is no part of a build.
for (const main of [oldMain, MAIN]) coldBuild(main, warmUp, 2);

console.log(`${entries} entries`);
const old = shown("0.1.0, two threads", coldBuild(oldMain, site, 2));
pageSizes("0.1.0", site);
const manifest = (): string => readFileSync(join(site.root, "_site", MANIFEST_NAME), "utf8");
const two = shown("now, two threads", coldBuild(MAIN, site, 2)), builtByTwo = manifest();
const sizes = pageSizes("now", site);
const one = shown("now, one thread", coldBuild(MAIN, site, 1));
assert.equal(manifest(), builtByTwo);
const svgs = pageFolders(site).map((folder) => join(folder, "map.svg"));
const resvg = shown("resvg alone, one thread", run([RESVG_ALONE, ...svgs]));

compareTimes("a cold build on two threads, over 0.1.0's", two, old, 1.25);
compareTimes("a cold build on one thread, over resvg alone", one, resvg, 1.5);
verdict("all the files of a page, mean kB", mean(sizes), { atMost: 1000 });
console.log(`        the heaviest page: ${Math.max(...sizes).toFixed(0)}`);
verdict("one thread's time over two threads'", one.wall / two.wall, { atLeast: 1.7 });

const { again } = await race({ again: () => void run([MAIN, "build", site.root]) }, 5);
console.log(`an unchanged rebuild: ${again.milliseconds.toFixed(0)} ms`);
verdict("a cold build over an unchanged one", two.wall / again.milliseconds, { atLeast: 50 });
await timeEdits(site);
