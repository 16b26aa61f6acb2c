// `deno run -A bench/suites/places.ts [speed|steadiness]`
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { FEATURES } from "../../src/cells/features/mod.ts";
import { distanceBetween } from "../../src/grid/polyline.ts";
import { verdict } from "../race.ts";
import { cpuTimeOf, median, SEEDS, worldOf } from "../worlds.ts";

const TIMED = ["places", "roads", "lanes", "travelTimes"];

function speed(): void {
  const spent: Record<string, number> = {};
  for (const feature of FEATURES.filter(({ name }) => TIMED.includes(name))) {
    const timed = <Job extends (...args: never[]) => unknown>(job: Job): Job =>
      ((...args) => {
        let result;
        spent[feature.name] += cpuTimeOf(() => result = job(...args));
        return result;
      }) as Job;
    feature.generate = timed(feature.generate);
    feature.draw &&= timed(feature.draw);
    feature.covers &&= timed(feature.covers);
  }
  for (const [size, most, warming] of [["64x48", 25, 24], ["320x200", 200, 2]] as const) {
    const runs = [...SEEDS, ...SEEDS].slice(0, warming).concat(SEEDS).map((seed) => {
      for (const name of TIMED) spent[name] = 0;
      drawCellMap(worldOf(seed, `size: ${size}`));
      return TIMED.map((name) => spent[name]);
    }).slice(warming);
    const parts = TIMED.map((name, at) => `${name} ${median(runs.map((it) => it[at])).toFixed(1)}`);
    console.log(`${size}, medians in ms: ${parts.join(", ")}`);
    const total = median(runs.map((run) => run.reduce((sum, time) => sum + time)));
    verdict(`${size}, ms to generate and draw them all`, total, { atMost: most });
  }
}

/** Grows a wood of 3×3 cells on the first capital, and counts the far places that stay. */
function steadiness(): void {
  let far = 0, stayed = 0;
  for (const seed of SEEDS) {
    const before = worldOf(seed, "size: 160x100").places, [x, y] = before[0].at;
    const pin = `pins: [{ at: [${x - 1}, ${y - 1}], drawing: [TTT, TTT, TTT] }]`;
    const after = worldOf(seed, `size: 160x100, ${pin}`).places;
    for (const { name, at } of before.filter(({ at }) => distanceBetween(at, [x, y]) > 25)) {
      far++;
      if (after.some((it) => it.name === name && distanceBetween(it.at, at) === 0)) stayed++;
    }
  }
  verdict(`% of ${far} far places that keep their cell and name`, 100 * stayed / far, {
    atLeast: 90,
  });
}

for (const [name, part] of Object.entries({ speed, steadiness })) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) part();
}
