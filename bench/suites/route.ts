// The router against the fastest npm router that answers the same queries correctly.
// Parts: weighted, diagonal, uniform. A second argument picks the maps whose names contain it.
import { Router } from "../../src/engines/route/mod.ts";
import { pointOf } from "../../src/grid/grid.ts";
import { costOfSteps } from "../../tests/checkers/route.ts";
import { geometricMean, type Job, race, verdict } from "../race.ts";
import { type Ask, l1PathFinder, peersFor } from "../route/peers.ts";
import { movingAiWorks, QUERIES, weightedWork, type Work } from "../route/work.ts";

/** The slower peers would take minutes over every query, so they are timed on an even sample. */
const SAMPLE = 25, HEAT = 5;

type Queries = Work["queries"];

function setUpOurs({ map, diagonal }: Work, prepare: boolean): Ask {
  const router = new Router(map, { diagonal });
  if (prepare) router.prepare();
  return (from, to) => {
    const cells = router.findCells(from, to)!;
    return () => Array.from(cells, (cell) => pointOf(map, cell));
  };
}

function spread(queries: Queries, count: number): Queries {
  return Array.from(
    { length: count },
    (_, at) => queries[Math.floor((at + 0.5) * QUERIES / count)],
  );
}

function timed<Result>(action: () => Result): [Result, number] {
  const start = performance.now();
  return [action(), performance.now() - start];
}

/**
 * Milliseconds for the queries; Infinity as soon as they pass `budget`, or a route is illegal or not
 * the cheapest.
 */
function trial(work: Work, ask: Ask, queries: Queries, budget: number = Infinity): number {
  const { map, diagonal } = work;
  let total = 0;
  for (const [from, to] of queries) {
    const [stepsOf, milliseconds] = timed(() => ask(from, to));
    const excess = costOfSteps(map, stepsOf(), diagonal) - work.cheapest(from, to);
    if (excess < -1e-6 && stepsOf().length > 0) throw new Error(`a peer beat us on ${work.name}`);
    total += milliseconds;
    if (Math.abs(excess) > 1e-6 || total > budget) return Infinity;
  }
  return total;
}

function checkOurs(work: Work, ask: Ask): void {
  if (trial(work, ask, spread(work.queries, SAMPLE)) < Infinity) return;
  throw new Error(`a prepared route on ${work.name} is illegal, or not the cheapest`);
}

/** Asks every query in the course of `SAMPLE` rounds. */
function inShares({ queries }: Work, ask: Ask): Job {
  const share = QUERIES / SAMPLE;
  return (round) => queries.slice(round * share, (round + 1) * share).forEach((it) => ask(...it));
}

interface Ratios {
  /** How many times faster we are for one query, with neither side's set-up counted. */
  single: number;
  /** And for all the queries, with set-up. */
  batch: number;
  text: string;
}

async function raceWith(work: Work, peer: string, ask: Ask, setUpTime: number): Promise<Ratios> {
  const sample = spread(work.queries, SAMPLE), plain = setUpOurs(work, false);
  const [prepared, ourSetUpTime] = timed(() => setUpOurs(work, true));
  const { single, batch, theirs } = await race({
    single: (round) => void plain(...sample[round]),
    batch: inShares(work, prepared),
    theirs: (round) => ({ milliseconds: trial(work, ask, [sample[round]]), finished: true }),
  }, SAMPLE);
  const total = ourSetUpTime + SAMPLE * batch.milliseconds;
  return {
    single: theirs.milliseconds / single.milliseconds,
    batch: (setUpTime + QUERIES * theirs.milliseconds) / total,
    text: `one query ${single.milliseconds.toFixed(2)} ms against ` +
      `${theirs.milliseconds.toFixed(2)} (${peer}); all ${total.toFixed(0)} ms`,
  };
}

/** Against the best peer. A short heat warms each up, and drops the wrong and the hopeless. */
async function compare(work: Work): Promise<Ratios> {
  const heatQueries = spread(work.queries, HEAT), results: Ratios[] = [];
  checkOurs(work, setUpOurs(work, true));
  let bestHeat = Infinity;
  for (const [peer, setUp] of Object.entries(peersFor(work))) {
    const [ask, setUpTime] = timed(() => setUp(work));
    const heat = trial(work, ask, heatQueries, 1.5 * bestHeat);
    if (heat === Infinity) continue;
    const ratios = await raceWith(work, peer, ask, setUpTime);
    if (ratios.single === Infinity) continue;
    bestHeat = Math.min(bestHeat, heat);
    results.push(ratios);
  }
  const { single, text } = results.reduce((a, b) => b.single < a.single ? b : a);
  const batch = Math.min(...results.map(({ batch }) => batch));
  console.log(`${work.name}: ${text}: ${single.toFixed(1)}× and ${batch.toFixed(1)}×`);
  return { single, batch, text };
}

async function compareWithL1(work: Work): Promise<number> {
  const [ourAsk, ourSetUpTime] = timed(() => setUpOurs(work, true));
  const [theirAsk, theirSetUpTime] = timed(() => l1PathFinder(work));
  const times = await race({ ours: inShares(work, ourAsk), l1: inShares(work, theirAsk) }, SAMPLE);
  const ours = ourSetUpTime + SAMPLE * times.ours.milliseconds;
  const theirs = theirSetUpTime + SAMPLE * times.l1.milliseconds, ratio = theirs / ours;
  checkOurs(work, ourAsk);
  const isRight = trial(work, theirAsk, spread(work.queries, SAMPLE)) < Infinity;
  console.log(
    `${work.name}, four-way: ${QUERIES} queries ${ours.toFixed(0)} ms against ` +
      `${theirs.toFixed(0)} (l1-path-finder${isRight ? "" : ", not always right"}), ` +
      `${ratio.toFixed(2)}×`,
  );
  return ratio;
}

/** The figure for each work of a part, by the work's name. */
async function each<Result>(
  part: string,
  works: () => Work[],
  measure: (work: Work) => Promise<Result>,
): Promise<[string, Result][]> {
  const [wanted = part, name = ""] = Deno.args, results: [string, Result][] = [];
  for (const work of wanted === part ? works() : []) {
    if (work.name.includes(name)) results.push([work.name, await measure(work)]);
  }
  return results;
}

function judgeMean(what: string, ratios: number[], atLeast: number): void {
  if (ratios.length > 0) verdict(`${what}, geometric mean`, geometricMean(ratios), { atLeast });
  else console.log(`skipped ${what}`);
}

const weighted = await each("weighted", () => [weightedWork(false), weightedWork(true)], compare);
const diagonal = await each("diagonal", () => movingAiWorks(true), compare);
const uniform = await each("uniform", () => movingAiWorks(false), compareWithL1);
for (
  const [what, figure, onWeighted, onMovingAi] of [
    ["single queries", "single", 12, 5],
    ["1,000 queries", "batch", 30, 25],
  ] as const
) {
  for (const [name, ratios] of weighted) {
    verdict(`${what}, ${name}`, ratios[figure], { atLeast: onWeighted });
  }
  judgeMean(`${what}, weighted`, weighted.map(([, it]) => it[figure]), onWeighted);
  judgeMean(`${what}, Moving AI, diagonal`, diagonal.map(([, it]) => it[figure]), onMovingAi);
}
for (const [name, ratio] of uniform) {
  verdict(`1,000 queries against l1-path-finder, ${name}`, ratio, { atLeast: 1 });
}
judgeMean("1,000 queries against l1-path-finder", uniform.map(([, ratio]) => ratio), 2);
