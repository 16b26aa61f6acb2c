// `deno task bench within`: how well a map of an area agrees with its parent.
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { agreementOf } from "../../tests/checkers/within.ts";
import { openerOf } from "../../tests/support/entries.ts";
import { verdict } from "../race.ts";

const PARENTS = ["size: 160x100", "size: 160x100, shape: archipelago", "sample: highlands"];
const SEEDS = 20;

for (const [zoom, width, height] of [[2, 40, 30], [4, 40, 30], [8, 12, 9]]) {
  const results = Array.from({ length: SEEDS }, (_, index) => {
    const text = `---\nseed: ${701 + index}\nmap: { ${PARENTS[index % PARENTS.length]} }\n---\n`;
    const open = openerOf({ "parent.md": text });
    const parent = generateEntry(parseEntry(text, "parent.md", open));
    const [x, y] = [parent.width - width, parent.height - height]
      .map((room, axis) => Math.floor(room * (1 + (index >> 2 * axis) % 4) / 5));
    const within = `{ entry: parent.md, area: [${[x, y, width, height]}], zoom: ${zoom} }`;
    const child = parseEntry(`---\nseed: 1\nmap: { within: ${within} }\n---\n`, "child.md", open);
    return agreementOf(parent, generateEntry(child), [x, y], zoom);
  });
  const shores = results.map(({ shore }) => 100 * shore);
  const mean = (values: number[]): string => (values.reduce((a, b) => a + b) / SEEDS).toFixed(1);
  verdict(`zoom ${zoom}, least % alike in land and sea`, Math.min(...shores), { atLeast: 97 });
  const terrains = results.map(({ terrain }) => 100 * terrain);
  console.log(`  means: ${mean(shores)}% in land and sea, ${mean(terrains)}% in terrain`);
}
