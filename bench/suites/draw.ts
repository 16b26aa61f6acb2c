// The size of the published `map.svg`, letters and all, beside that of a rectangle for each cell.
import { renderMap } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { squarePerCell } from "../../tests/support/pictures.ts";
import { verdict } from "../race.ts";
import { median, SEEDS, worldOf } from "../worlds.ts";

const SAMPLES = ["islands", "highlands", "caves", "dungeon", "town"];

/** The medians of some seeds, in the sample's own theme. */
async function measure(
  options: string,
  seeds: number[],
): Promise<{ what: string; percent: number }> {
  const sizes: number[] = [], percents: number[] = [];
  for (const seed of seeds) {
    const map = worldOf(seed, options);
    const { length } = await renderMap(map, {}, new Lettering()).svg();
    sizes.push(length / 1000);
    percents.push(100 * length / squarePerCell(map).length);
  }
  const what = `${options}, ${median(sizes).toFixed(0)} kB; % of a rectangle a cell`;
  return { what, percent: median(percents) };
}

// At the default size every tree and peak is drawn. Only a large map's detail is cut.
for (const sample of SAMPLES) {
  const { what, percent } = await measure(`sample: ${sample}`, SEEDS.slice(0, 5));
  console.log(`        the default size, ${what}: ${percent.toFixed(0)}`);
}
for (const sample of SAMPLES) {
  const { what, percent } = await measure(`sample: ${sample}, size: 256`, SEEDS.slice(0, 3));
  verdict(what, percent, { atMost: 10 });
}
