// The files that `init` and `new` write.
import lumeImports from "../../lume.json" with { type: "json" };
import { entryJsonSchema } from "../entry/json-schema.ts";
import { writeYaml } from "../formats/yaml/document.ts";
import type { KindName } from "../kinds/mod.ts";
import { V8_FLAG } from "./v8-flag.ts";

const SETTINGS = `site:
  title: My maps
  description: Maps and mazes, each grown from a seed.
  # url: https://example.org/maps/ # for link previews and the sitemap
`;

const LUME_CONFIG = `import lume from "lume/mod.ts";
import { log } from "lume/core/utils/log.ts";
import wayloom from "wayloom/lume";

// Wayloom removes its own stale files, and no others.
const site = lume({ src: "content", emptyDest: false });

// Lume only logs a broken layout, and would publish the site without its pages.
site.addEventListener("beforeSave", () => {
  if (!log.hasErrors) return;
  log.output();
  throw new Error("Nothing was published.");
});

site.use(wayloom({ standalone: true }));

export default site;
`;

const WORKFLOW =
  `# Publishes the site on each push. In the repository's settings, set Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - uses: actions/cache@v6
        with:
          path: _cache
          key: wayloom-\${{ github.sha }}
          restore-keys: wayloom-
      - id: pages
        uses: actions/configure-pages@v6
      - run: npm ci
      - run: npx --no-install wayloom build --frozen --url "$SITE_URL"
        env:
          SITE_URL: \${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with: { path: _site }
      - id: deploy
        uses: actions/deploy-pages@v5
`;

/** The files of a new site, by path. `plugin` is the way from its folder to the Lume plugin. */
export function starterSite(plugin: string): Record<string, string> {
  return {
    "content/_data.yml": SETTINGS,
    "content/first-island.md": starterEntry("terrain", "First island", "7"),
    "content/first-maze.md": starterEntry("spaghetti", "First maze", "7"),
    ".gitignore": "_site/\n_cache/\nnode_modules/\n",
    ".github/workflows/pages.yml": WORKFLOW,
    "wayloom.schema.json": json(entryJsonSchema()),
    "_config.ts": LUME_CONFIG,
    "lume.json": json({ imports: { ...lumeImports.imports, "wayloom/lume": plugin } }),
    "deno.json": json({
      nodeModulesDir: "none",
      tasks: { lume: `deno run -A ${V8_FLAG} --import-map lume.json --no-lock lume/cli.ts` },
    }),
  };
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Each line that starts `# name:` works when its `# ` is taken off. */
const OPTIONS_BY_KIND: Record<KindName, string> = {
  terrain: `
  size: 64x48
  sample: islands # or highlands, caves, dungeon, town, port, a file, or rows of symbols under a |
  # shape: archipelago # or island, coast, inland, none, or a picture of the land
  # theme: ink # or atlas, blueprint, pixel
  # overlay: hex # a numbered grid, for the table
  # places: 8 # towns, joined by roads
  # routes: [{ name: The long way, from: west, to: east }]
  # downloads: [pdf]`,
  tiles: `
  size: 24x18
  # tileset: knotwork # a built-in tileset, or a .yml, .xml or .tsx file
  # wrap: true # opposite edges fit, as on wallpaper
  # downloads: [tmx]`,
  spaghetti: `
  size: 40x30 # in passage widths
  difficulty: medium # or easy, hard
  # outline: heart # or rectangle, circle, or a picture of a silhouette
  # gates: [north, south]
  # theme: branches # or ink, groups, speckle
  # downloads: [pdf]`,
  maze: `
  size: 30x20
  difficulty: medium # or easy, hard
  # grid: hex # or square, triangle, circle
  # algorithm: wilson # or backtracker, kruskal, prim and more
  # outline: heart # or rectangle, circle, or a picture of a silhouette
  # downloads: [pdf]`,
  file: `
  # Rows of symbols, or the name of a text, CSV, PNG, Tiled or map.json file.
  source: |
    ~~~~~~~~~~~~~~~~
    ~~~,,,,~~~,,,~~~
    ~~,,TTT,,,,,,,~~
    ~,,TTTTT,,~~,,,~
    ~,,,TTT,,~~~~,,~
    ~~,,,,,,,,~~,,~~
    ~~~~,,,~,,,,,~~~
    ~~~~~~~~~~~~~~~~
  legend:
    "~": { name: sea, look: water, cost: blocked }
    ",": { name: grass, look: plain }
    "T": { name: woods, look: forest, cost: 3 }
  routes: [{ name: Coast road, from: west, to: east }]
  # unit: hours`,
};

/** A commented entry to start from. */
export function starterEntry(kind: KindName, title: string, seed: string): string {
  return `---
${writeYaml({ title }).trim()}
${writeYaml({ seed }).trim()} # any text; another seed gives another map
tags: []
map:
  kind: ${kind}${OPTIONS_BY_KIND[kind]}
---

What you write here is shown under the map.
`;
}
