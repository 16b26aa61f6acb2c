// `plain.ts FOLDER COUNT PNG_WIDTH`: the serial script that one would write without Wayloom.
import { mkdirSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Resvg } from "@resvg/resvg-js";
import EasyStar from "easystarjs";
import satori from "satori";
import wfc from "wavefunctioncollapse";
import { Random } from "../../src/core/random.ts";
import { builtInTypeface } from "../../src/output/text/fonts.ts";
import { FROM, HEIGHT, LEGEND, N, SAMPLE, TO, WIDTH } from "./job.ts";

const [folder, count, pngWidth] = Deno.args;
const THUMBNAIL_WIDTH = 480;
const fonts = [{ name: "title", data: builtInTypeface(65, "bold")!.bytes.slice().buffer }];

/** The sample as pixels, with each terrain's index in the red channel. */
const pixels = new Uint8Array(
  [...SAMPLE.join("")].flatMap((
    cell,
  ) => [LEGEND.findIndex(({ symbol }) => symbol === cell), 0, 0, 255]),
);

const model = new wfc.OverlappingModel(
  pixels,
  SAMPLE[0].length,
  SAMPLE.length,
  N,
  WIDTH,
  HEIGHT,
  false,
  false,
  8,
  0,
);

function collapse(seed: number): number[][] {
  const random = new Random(String(seed), "plain");
  while (!model.generate(() => random.fraction()));
  const output: Uint8Array = model.graphics();
  return Array.from(
    { length: HEIGHT },
    (_, y) => Array.from({ length: WIDTH }, (_, x) => output[(y * WIDTH + x) * 4]),
  );
}

function route(rows: number[][]): { x: number; y: number }[] {
  const finder = new EasyStar.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([...LEGEND.keys()]);
  LEGEND.forEach(({ cost }, tile) => finder.setTileCost(tile, cost));
  finder.enableSync();
  let steps: { x: number; y: number }[] = [];
  finder.findPath(FROM[0], FROM[1], TO[0], TO[1], (path) => steps = path);
  finder.calculate();
  if (steps.length < WIDTH) throw new Error("easystarjs found no route.");
  return steps;
}

function drawSvg(rows: number[][]): string {
  const squares = rows.flatMap((row, y) =>
    row.map((tile, x) =>
      `<rect x="${x}" y="${y}" width="1" height="1" fill="${LEGEND[tile].color}"/>`
    )
  );
  const points = route(rows).map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" shape-rendering="crispEdges">` +
    `${
      squares.join("")
    }<polyline points="${points}" fill="none" stroke="#b22" stroke-width=".3"/></svg>`;
}

function drawPng(svg: string, value: number): Uint8Array {
  return new Resvg(svg, { font: { loadSystemFonts: false }, fitTo: { mode: "width", value } })
    .render().asPng();
}

async function drawCard(title: string, png: Uint8Array): Promise<Uint8Array> {
  const children = [
    { type: "div", props: { style: { width: 480, fontSize: 76 }, children: title } },
    {
      type: "img",
      props: { src: `data:image/png;base64,${png.toBase64()}`, width: 720, height: 540 },
    },
  ];
  const card = { type: "div", props: { style: { display: "flex", background: "#eee" }, children } };
  return drawPng(
    await satori(card as Parameters<typeof satori>[0], { width: 1200, height: 630, fonts }),
    1200,
  );
}

for (let seed = 0; seed < Number(count); seed++) {
  const rows = collapse(seed);
  const svg = drawSvg(rows);
  const png = drawPng(svg, Number(pngWidth));
  const files = {
    "map.json": JSON.stringify(rows),
    "map.svg": svg,
    "map.png": png,
    "thumbnail.png": drawPng(svg, THUMBNAIL_WIDTH),
    "card.png": await drawCard(`Island ${seed}`, png),
  };
  mkdirSync(`${folder}/${seed}`, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(`${folder}/${seed}/${name}`, content);
  }
  await setImmediate();
}
