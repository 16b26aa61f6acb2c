// `deno run -A bench/suites/dungeons.ts`
import { verdict } from "../race.ts";
import { cpuTimeOf, median, worldOf } from "../worlds.ts";

const SEEDS = Array.from({ length: 40 }, (_, index) => 1001 + index);

for (const size of ["40x30", "100x70"]) {
  const shares: number[] = [], counts: number[] = [];
  const times = SEEDS.map((seed) =>
    cpuTimeOf(() => {
      const { cells, legend, rooms = [] } = worldOf(seed, `sample: dungeon, size: ${size}`);
      shares.push(100 * cells.filter((item) => legend[item].cost !== null).length / cells.length);
      counts.push(rooms.length);
    })
  );
  console.log(
    `${size}: ${Math.min(...counts)} to ${Math.max(...counts)} rooms; ` +
      `medians: ${median(shares).toFixed(0)}% open, ${median(times).toFixed(0)} ms`,
  );
  verdict(`${size}, least % of open ground`, Math.min(...shares), { atLeast: 33 });
}
