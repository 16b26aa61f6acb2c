// `deno run -A bench/suites/build.ts [cold|workers|large]`. Every build is a whole command, with its
// start-up.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pngSize } from "../../src/formats/png.ts";
import { fileOpener } from "../../src/site/entry/opener.ts";
import { entryText } from "../build/job.ts";
import { BenchSite, MAIN, run } from "../build/site.ts";
import { type Job, race, verdict } from "../race.ts";

const PLAIN = join(import.meta.dirname!, "../build/plain.ts");
const PEAK_MEMORY = join(import.meta.dirname!, "../build/peak-memory.ts");
const ENTRIES = 200;
const [FEW, MANY] = [10, 1000];

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;

function coldBuild(site: BenchSite, jobs: number): Job {
  return () => {
    site.clean();
    const start = performance.now();
    run(MAIN, "build", site.root, "--jobs", String(jobs));
    return { milliseconds: performance.now() - start, finished: true };
  };
}

async function cold(): Promise<void> {
  using site = new BenchSite(ENTRIES);
  const plain = (): void => {
    const { width } = pngSize(fileOpener(site.root)("_site/0/map.png"));
    run(PLAIN, join(site.root, "plain"), String(ENTRIES), String(width));
  };
  const times = await race({ wayloom: coldBuild(site, 2), plain }, 1);
  const [ours, theirs] = [times.wayloom.milliseconds, times.plain.milliseconds];
  console.log(`${ENTRIES} entries: Wayloom ${seconds(ours)}, the plain script ${seconds(theirs)}`);
  verdict("cold build against the plain script", theirs / ours, { atLeast: 5 });
}

async function workers(): Promise<void> {
  using site = new BenchSite(ENTRIES);
  const { one, two } = await race({ one: coldBuild(site, 1), two: coldBuild(site, 2) }, 2);
  console.log(
    `${ENTRIES} entries: one worker ${seconds(one.milliseconds)}, two ${seconds(two.milliseconds)}`,
  );
  verdict("two workers against one", one.milliseconds / two.milliseconds, { atLeast: 1.7 });
}

async function large(): Promise<void> {
  using site = new BenchSite(MANY);
  using usual = new BenchSite(ENTRIES);
  const peakOf = ({ root }: BenchSite): number =>
    Number(run(PEAK_MEMORY, "build", root).trim().split("\n").at(-1));
  let peak = 0;
  const { first } = await race({ first: () => void (peak = peakOf(site)) }, 1);
  const { again } = await race({ again: () => void run(MAIN, "build", site.root) }, 10);
  console.log(
    `${MANY} entries: cold ${seconds(first.milliseconds)}, unchanged ${
      seconds(again.milliseconds)
    }`,
  );
  verdict("unchanged rebuild against cold", first.milliseconds / again.milliseconds, {
    atLeast: 50,
  });
  const usualPeak = peakOf(usual);
  console.log(
    `peak memory: ${usualPeak.toFixed(0)} MiB at ${ENTRIES} entries, ${
      peak.toFixed(0)
    } MiB at ${MANY}`,
  );
  verdict(`memory at ${MANY} entries against ${ENTRIES}`, peak / usualPeak, { atMost: 1.25 });
  await edits(site);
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

for (const [name, part] of Object.entries({ cold, workers, large })) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) await part();
}
