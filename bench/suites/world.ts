// `deno run -A bench/suites/world.ts [ground|speed]`
import { Resvg } from "@resvg/resvg-js";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { measureGround } from "../../tests/checkers/world.ts";
import { verdict } from "../race.ts";
import { cpuTimeOf, median, SEEDS, worldOf } from "../worlds.ts";

const BARE = "places: 0, rivers: none, labels: none";

function ground(): void {
  for (const size of ["64x48", "160x100", "320x200"]) {
    const measures = SEEDS.map((seed) => measureGround(worldOf(seed, `size: ${size}, ${BARE}`)));
    const names = Object.keys(measures[0]) as (keyof typeof measures[0])[];
    const medians = names.map((name) =>
      `${name} ${Number(median(measures.map((it) => it[name])).toPrecision(2))}`
    );
    console.log(`${size}, medians: ${medians.join(", ")}`);
    const worst = 100 * Math.max(...measures.map(({ speckShare }) => speckShare));
    verdict(`${size}, % of the land in specks on the worst seed`, worst, { atMost: 1 });
  }
}

function speed(): void {
  for (const [size, most] of [["64x48", 150], ["320x200", 1000]] as const) {
    const svgOf = (seed: number, options: string): string =>
      toSvg(drawCellMap(worldOf(seed, `size: ${size}, ${options}`)));
    // The first round warms the engine.
    const svgs = SEEDS.map((seed) => svgOf(seed, ""));
    const timeOf = (options: string): number =>
      median(SEEDS.map((seed) => cpuTimeOf(() => svgOf(seed, options))));
    verdict(`${size}, ms to generate and draw`, timeOf(""), { atMost: most });
    console.log(`${size}: ${Math.round(timeOf(BARE))} ms for the ground alone`);
    const largest = Math.max(...svgs.map(({ length }) => length)) / 1000;
    if (size === "64x48") verdict(`${size}, kB of the largest SVG`, largest, { atMost: 450 });
    else console.log(`${size}: the largest SVG has ${Math.round(largest)} kB`);
    const rasterize = (svg: string): unknown =>
      new Resvg(svg, { font: { loadSystemFonts: false } }).render();
    const raster = median(svgs.slice(0, 5).map((svg) => cpuTimeOf(() => rasterize(svg))));
    console.log(`${size}: ${Math.round(raster)} ms in resvg, without lettering`);
  }
}

for (const [name, part] of Object.entries({ ground, speed })) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) part();
}
