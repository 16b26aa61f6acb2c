// `deno run -A bench/suites/build.ts [workers]`. Every build is a whole command, with its start-up.
// `workers` also builds the large site on one thread, which takes another minute.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { readHeader } from "../../src/formats/bitmap.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { entryText } from "../build/job.ts";
import { BenchSite, MAIN, run } from "../build/site.ts";
import { race, verdict } from "../race.ts";

const PLAIN = join(import.meta.dirname!, "../build/plain.ts");
const PEAK_MEMORY = join(import.meta.dirname!, "../build/peak-memory.ts");
const [FEW, USUAL, MANY] = [10, 200, 1000];

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;

interface ColdBuild {
  milliseconds: number;
  /** The most memory that it held, in MiB. */
  peak: number;
}

function coldBuild(site: BenchSite, jobs: number): ColdBuild {
  site.clean();
  const start = performance.now();
  const output = run(PEAK_MEMORY, "build", site.root, "--jobs", String(jobs));
  const peak = Number(output.trim().split("\n").at(-1));
  return { milliseconds: performance.now() - start, peak };
}

/** Builds on one thread and on two in turn, and returns the median build on two. */
function compareWorkers(site: BenchSite, entries: number, rounds: number = 1): ColdBuild {
  const pairs = Array.from({ length: rounds }, () => [coldBuild(site, 1), coldBuild(site, 2)]);
  const [one, two] = [0, 1].map((side) =>
    pairs.map((pair) => pair[side]).sort((a, b) => a.milliseconds - b.milliseconds)[rounds >> 1]
  );
  const [long, short] = [one.milliseconds, two.milliseconds];
  console.log(`${entries} entries, cold: one worker ${seconds(long)}, two ${seconds(short)}`);
  verdict(`two workers against one, ${entries} entries`, long / short, { atLeast: 1.7 });
  return two;
}

async function againstPlain(site: BenchSite, ours: ColdBuild): Promise<void> {
  const { width } = readHeader(fileOpener(site.root)("_site/0/map.png"));
  const args = [join(site.root, "plain"), String(USUAL), String(width)];
  const { plain } = await race({ plain: () => void run(PLAIN, ...args) }, 1);
  console.log(`${USUAL} entries, the plain script: ${seconds(plain.milliseconds)}`);
  const ratio = plain.milliseconds / ours.milliseconds;
  verdict("cold build against the plain script", ratio, { atLeast: 5 });
}

async function unchanged(site: BenchSite, cold: ColdBuild): Promise<void> {
  const { again } = await race({ again: () => void run(MAIN, "build", site.root) }, 5);
  const [long, short] = [cold.milliseconds, again.milliseconds];
  console.log(`${MANY} entries: cold ${seconds(long)}, unchanged ${seconds(short)}`);
  verdict("unchanged rebuild against cold", long / short, { atLeast: 50 });
}

function memory({ peak: usual }: ColdBuild, { peak: many }: ColdBuild): void {
  console.log(`peak MiB: ${usual.toFixed(0)} at ${USUAL} entries, ${many.toFixed(0)} at ${MANY}`);
  verdict(`memory at ${MANY} entries against ${USUAL}`, many / usual, { atMost: 1.25 });
}

/** From saving an entry until the server has told open pages to reload. */
async function edits(site: BenchSite): Promise<void> {
  using small = new BenchSite(FEW);
  await using few = await serve(small);
  await using many = await serve(site);
  const textsByEdit = {
    text: (round: number) => entryText(1, "Edited", `Edit ${round}.`),
    title: (round: number) => entryText(1, `Edit ${round}`),
    seed: (round: number) => entryText(MANY + round),
  };
  for (const [edit, textOf] of Object.entries(textsByEdit)) {
    let round = 0;
    const jobs = { few: () => few.edit(textOf(round++)), many: () => many.edit(textOf(round++)) };
    await race(jobs, 3);
    const times = await race(jobs, 10);
    const [short, long] = [times.few.milliseconds, times.many.milliseconds];
    console.log(
      `a new ${edit}: ${short.toFixed(0)} ms at ${FEW} entries, ${long.toFixed(0)} ms at ${MANY}`,
    );
    verdict(`a new ${edit} under serve, ${MANY} entries against ${FEW}`, long / short, {
      atMost: 2,
    });
  }
}

async function serve(
  site: BenchSite,
): Promise<AsyncDisposable & { edit(text: string): Promise<void> }> {
  const child = spawn(Deno.execPath(), ["run", "-A", MAIN, "serve", site.root, "--port", "0"]);
  const url = await new Promise<string>((resolve) =>
    child.stdout.on("data", (chunk) => {
      const found = /http:\S+/.exec(String(chunk));
      if (found) resolve(found[0]);
    })
  );
  const events = (await fetch(`${url}.wayloom/events`)).body!.getReader();
  await events.read();
  return {
    async edit(text) {
      site.write(1, text);
      await events.read();
    },
    async [Symbol.asyncDispose]() {
      await events.cancel();
      child.kill();
      await once(child, "close");
    },
  };
}

using usualSite = new BenchSite(USUAL);
const usual = compareWorkers(usualSite, USUAL, 3);
await againstPlain(usualSite, usual);

using largeSite = new BenchSite(MANY);
const large = Deno.args.includes("workers")
  ? compareWorkers(largeSite, MANY)
  : coldBuild(largeSite, 2);
memory(usual, large);
await unchanged(largeSite, large);
await edits(largeSite);
