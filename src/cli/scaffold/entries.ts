import { writeYaml } from "../../formats/yaml/document.ts";
import type { KindName } from "../../kinds/mod.ts";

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
