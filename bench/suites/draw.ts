// `deno run -A bench/suites/draw.ts [size|growth|raster]`
import { Resvg } from "@resvg/resvg-js";
import type { CellMap } from "../../src/cells/cell-map.ts";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import type { WayloomMap } from "../../src/kinds/mod.ts";
import { renderMap } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { rollingMap, squarePerCell, terrainsOf } from "../../tests/support/pictures.ts";
import { race, verdict } from "../race.ts";

const THEMES = ["atlas", "ink", "blueprint", "pixel"];
const SAMPLES = ["islands", "highlands", "caves", "dungeon", "town"];

function sampled(sample: string, size: string): CellMap {
  const markdown = `---\nseed: 1\nmap: { sample: ${sample}, size: ${size} }\n---\n`;
  return generateEntry(parseEntry(markdown, "a.md", fileOpener("."))) as CellMap;
}

function svgOf(map: CellMap, theme: string): string {
  return toSvg(drawCellMap(map, { theme }));
}

function size(): void {
  for (const sample of SAMPLES) {
    const map = sampled(sample, "256"), plain = squarePerCell(map).length;
    for (const theme of THEMES) {
      const share = 100 * svgOf(map, theme).length / plain;
      verdict(`${sample} at 256² in ${theme}, % of a rectangle a cell`, share, { atMost: 10 });
    }
  }
}

/** Hills of one size in cells, so that a larger map has that much more to draw. */
async function growth(): Promise<void> {
  for (const theme of ["atlas", "pixel"]) {
    const perCell: number[] = [];
    for (const side of [64, 256, 512, 2048]) {
      const map = rollingMap(side, side, terrainsOf("~~s.Tn^"), 16);
      await race({ warmUp: () => void svgOf(map, theme) }, 2);
      const kilobytes = Math.round(svgOf(map, theme).length / 1024);
      const { milliseconds } = (await race({ draw: () => void svgOf(map, theme) }, 3)).draw;
      console.log(`${theme} at ${side}²: ${milliseconds.toFixed(1)} ms, ${kilobytes} KB`);
      perCell.push(milliseconds / map.cells.length);
    }
    verdict(`${theme}, time per cell at 2048² over that at 256²`, perCell[3] / perCell[1], {
      atMost: 1,
    });
  }
}

async function raster(): Promise<void> {
  const map = sampled("islands", "64x48");
  for (const theme of THEMES) {
    const drawing = renderMap(map as WayloomMap, { theme }, new Lettering());
    const svg = await drawing.svg(), { width, height } = drawing.size;
    const { draw, resvg } = await race({
      draw: () => void svgOf(map, theme),
      resvg: () => void new Resvg(svg, { font: { loadSystemFonts: false } }).render(),
    }, 20);
    console.log(
      `the default map in ${theme}: ${draw.milliseconds.toFixed(1)} ms to draw, ` +
        `${Math.round(svg.length / 1024)} KB, ${
          resvg.milliseconds.toFixed(1)
        } ms in resvg at ${width}×${height}`,
    );
  }
}

for (const [name, part] of Object.entries({ size, growth, raster })) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) await part();
}
