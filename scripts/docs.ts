// `deno task docs`: writes the options and limits pages, and draws the manual's pictures from its examples.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateEntry } from "../src/entry/entry.ts";
import { exportMap } from "../src/output/export.ts";
import { entryOf, examplesOf, manualPages, ROOT } from "./examples.ts";
import { limitsPage } from "./limits.ts";
import { referencePage } from "./reference.ts";

const PICTURE_WIDTH = 800;

writeFileSync(join(ROOT, "docs/options.md"), referencePage());
writeFileSync(join(ROOT, "docs/limits.md"), limitsPage());
for (const example of manualPages().flatMap(examplesOf)) {
  if (example.picture === undefined) continue;
  const entry = entryOf(example), path = join(ROOT, example.picture);
  const shown = { ...entry, map: generateEntry(entry) };
  const { files } = await exportMap(shown, { format: "png", width: PICTURE_WIDTH });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, files["map.png"]);
}
