// How far a pen travels raised, over the length that it draws, measured from the SVG on A3.
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { exportMap } from "../../src/output/export.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { readPlot } from "../../tests/checkers/plot.ts";
import { verdict } from "../race.ts";

const SEEDS = [1, 2, 3];
const MAPS = [
  ...["square", "hex", "triangle", "circle"].flatMap((grid) =>
    ["backtracker", "prim"].map((algorithm) => `kind: maze, grid: ${grid}, algorithm: ${algorithm}`)
  ),
  "kind: maze, weave: 0.5",
  "kind: maze, outline: { text: MAX }",
  "kind: spaghetti",
  "kind: spaghetti, picture: owl.svg, size: 80x80",
  "sample: islands",
  "sample: dungeon",
];

const open = fileOpener(`${import.meta.dirname}/../../content`);
for (const options of MAPS) {
  let worst = 0;
  for (const seed of SEEDS) {
    const entry = parseEntry(`---\nseed: ${seed}\nmap: { ${options} }\n---\n`, "a.md", open);
    const shown = { ...entry, map: generateEntry(entry) };
    const { files } = await exportMap(shown, { format: "svg", plot: true, paper: "a3" });
    const { raised, drawn } = readPlot(new TextDecoder().decode(files["map.svg"]));
    worst = Math.max(worst, raised / drawn);
  }
  verdict(`raised over drawn, at worst (${options})`, worst, { atMost: 0.5 });
}
