// `deno run -A bench/suites/output.ts [speed|memory]`
import process from "node:process";
import { Resvg } from "@resvg/resvg-js";
import satori from "satori";
import type { CellMap } from "../../src/cells/cell-map.ts";
import { parseEntry } from "../../src/entry/entry.ts";
import { generate } from "../../src/kinds/mod.ts";
import { type PublishInput, publishMap } from "../../src/output/publish.ts";
import { builtInTypeface } from "../../src/output/text/fonts.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { race, verdict } from "../race.ts";

const PIXEL_MAP = "size: 64x48, theme: pixel, places: 0, routes: [{ from: west, to: east }]";

function subjectsOf(options: string): (round: number) => PublishInput {
  const entry = parseEntry(`---\nseed: 1\nmap: { ${options} }\n---\n`, "a.md", fileOpener("."));
  const maps = [..."12345678"].map((seed) => generate({ ...entry.recipe, seed }));
  return (round) => ({
    ...entry,
    title: `Salt Coast ${round}`,
    map: maps[round % 8],
    sourcePictures: [],
    fonts: [],
  });
}

const fonts = [{ name: "title", data: builtInTypeface(65, "bold")!.bytes.slice().buffer }];

/** The obvious way: a rectangle a cell, drawn for each picture, and the PNG set into the card. */
async function publishPlainly({ map, title }: PublishInput): Promise<void> {
  const { width, height, cells, legend, routes } = map as unknown as CellMap;
  const squares = cells.map((item, cell) =>
    `<rect x="${cell % width}" y="${Math.floor(cell / width)}" width="1" height="1" fill="${
      legend[item].color
    }"/>`
  );
  const points = routes[0].steps.map(([x, y]) => [x + 0.5, y + 0.5]);
  squares.push(`<polyline points="${points}" fill="none" stroke="red" stroke-width=".3"/>`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${
    squares.join("")
  }</svg>`;
  const pngOf = (svg: string, value: number): Uint8Array =>
    new Resvg(svg, { font: { loadSystemFonts: false }, fitTo: { mode: "width", value } }).render()
      .asPng();
  pngOf(svg, 480);
  const src = `data:image/png;base64,${pngOf(svg, 1024).toBase64()}`;
  const children = [
    { type: "div", props: { style: { width: 480, fontSize: 76 }, children: title } },
    { type: "img", props: { src, width: 720, height: 630 } },
  ];
  const card = { type: "div", props: { style: { display: "flex", background: "#eee" }, children } };
  pngOf(
    await satori(card as Parameters<typeof satori>[0], { width: 1200, height: 630, fonts }),
    1200,
  );
}

async function speed(): Promise<void> {
  const pixel = subjectsOf(PIXEL_MAP);
  const publish = (subjects: typeof pixel) => async (round: number) =>
    void await publishMap(subjects(round));
  const jobs = {
    plain: (round: number) => publishPlainly(pixel(round)),
    pixel: publish(pixel),
    atlas: publish(subjectsOf("size: 64x48")),
    maze: publish(subjectsOf("kind: maze, size: 30")),
  };
  await race(jobs, 8);
  const timings = await race(jobs, 24);
  for (const [name, { milliseconds }] of Object.entries(timings)) {
    console.log(`${name}: ${milliseconds.toFixed(1)} ms for a map's pictures, thumbnail and card`);
  }
  const ratio = timings.plain.milliseconds / timings.pixel.milliseconds;
  verdict("one core, against plain resvg and satori", ratio, { atLeast: 2 });
}

async function memory(): Promise<void> {
  const subjects = subjectsOf(PIXEL_MAP);
  const peaks = [0, 0, 0, 0, 0];
  for (let round = 0; round < 500; round++) {
    await publishMap(subjects(round));
    const hundred = Math.floor(round / 100);
    peaks[hundred] = Math.max(peaks[hundred], Math.round(process.memoryUsage.rss() / 1e6));
  }
  console.log(`Peak megabytes in each hundred maps: ${peaks.join(", ")}`);
  verdict("the fifth hundred's peak over the second's", peaks[4] / peaks[1], { atMost: 1.2 });
}

for (const part of [memory, speed]) {
  if (Deno.args.length === 0 || Deno.args.includes(part.name)) await part();
}
