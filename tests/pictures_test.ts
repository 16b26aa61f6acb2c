// A change to drawing is seen: the SVG of each of these entries is pinned by its hash.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { THEME_NAMES } from "../src/draw/theme.ts";
import { KIND_NAMES } from "../src/kinds/mod.ts";
import { draw, generate, toSvg } from "../src/mod.ts";
import { entryOf } from "./support/entries.ts";

const PINS = join(import.meta.dirname, "pictures.json");
const CHANGED = join(import.meta.dirname, "../_cache/pictures");
const RENEW = "deno test -A --no-check tests/pictures_test.ts -- --renew";

const TRAVEL = `size: 40x30, places: 5, scale: 6 miles, unit: hours, reach: west,
  routes: [{ name: The long way, from: west, to: east }, { from: north, to: south }]`;
const EVERY_LOOK = `kind: file, source: looks.txt, legend: {
  "~": { name: sea, look: water, cost: blocked }, ":": { name: sand, look: sand },
  ".": { name: grass, look: plain }, "T": { name: wood, look: forest },
  ",": { name: fen, look: marsh }, "n": { name: downs, look: hills },
  "^": { name: peaks, look: mountain }, "f": { name: farm, look: field },
  "=": { name: bridge, look: bridge }, "r": { name: road, look: road },
  "?": { name: waste, color: "#aa66cc" } }`;
const FILES = {
  "looks.txt": [
    "~~~~::....TTTTnnn^^^^^",
    "~~~::..r..TTTTnnn^^^^^",
    "~~~:...r..TTTTTnnn^^^^",
    "~~~~~~~=~~,,,TTTnnnn^^",
    "~~~:...r.,,,,,..????nn",
    "~~::fffrfff,,...????..",
    "~~::fffrfff.....????..",
  ].join("\n"),
};

/** The `map` block of each picture. A maze is drawn with its solution if its name says so. */
const PICTURES = {
  "island": "",
  "island-travel": TRAVEL,
  "island-ink-hexes": `${TRAVEL}, theme: ink, overlay: hex`,
  "island-blueprint-squares": `${TRAVEL}, theme: blueprint, overlay: square`,
  "island-pixel-dots": `${TRAVEL}, theme: pixel, routeStyle: dots`,
  "island-large": "size: 200x140, places: 12",
  "archipelago": "shape: archipelago, size: 48, places: 6, diagonal: true",
  "highlands": "sample: highlands, size: 36x28, places: 4",
  "caves": "sample: caves, size: 32x24, scale: 5 ft",
  "dungeon": "sample: dungeon, size: 32x24, places: [{ name: Vault, at: east }]",
  "dungeon-ink": "sample: dungeon, size: 32x24, theme: ink, overlay: square",
  "town": "sample: town, size: 32x24",
  "town-ink": "sample: town, size: 32x24, theme: ink",
  "file": EVERY_LOOK,
  "file-ink": `${EVERY_LOOK}, theme: ink`,
  "tiles": "kind: tiles, size: 12x9, places: 2, routes: [{ from: west, to: east }]",
  "tiles-knotwork": "kind: tiles, tileset: knotwork, size: 8",
  "maze": "kind: maze, size: 14x10",
  "maze-hex-atlas-solved": "kind: maze, size: 12, grid: hex, theme: atlas",
  "maze-circle-heat-solved": "kind: maze, size: 12, grid: circle, theme: heat",
  "maze-triangle-branches": "kind: maze, size: 15x8, grid: triangle, theme: branches",
  "maze-pixel-solved": "kind: maze, size: 10, theme: pixel, overlay: square",
  "spaghetti": "kind: spaghetti, size: 24x18",
  "spaghetti-groups-solved": "kind: spaghetti, size: 24, outline: heart, theme: groups",
  "spaghetti-speckle": "kind: spaghetti, size: 20, theme: speckle",
};

const entries = Object.entries(PICTURES)
  .map(([name, map]) => ({ name, ...entryOf(`seed: pinned\nmap: { ${map} }`, FILES) }));

Deno.test("the pinned pictures cover every kind and theme", () => {
  assert.deepEqual(new Set(entries.map(({ recipe }) => recipe.kind)), new Set(KIND_NAMES));
  const themes = ["tiles", ...entries.map(({ view }) => view.theme)];
  assert.deepEqual(THEME_NAMES.filter((theme) => !themes.includes(theme)), []);
});

Deno.test("each pinned picture keeps its bytes", () => {
  const pinned = JSON.parse(readFileSync(PINS, "utf8"));
  const hashes = {}, changed = [];
  rmSync(CHANGED, { recursive: true, force: true });
  for (const { name, recipe, view } of entries) {
    const svg = toSvg(draw(generate(recipe), { ...view, solution: name.endsWith("-solved") }));
    hashes[name] = createHash("sha256").update(svg).digest("hex").slice(0, 16);
    if (hashes[name] === pinned[name]) continue;
    changed.push(name);
    mkdirSync(CHANGED, { recursive: true });
    writeFileSync(join(CHANGED, `${name}.svg`), svg);
  }
  if (Deno.args.includes("--renew")) writeFileSync(PINS, `${JSON.stringify(hashes, null, 2)}\n`);
  else if (changed.length > 0) {
    assert.fail(
      `These pictures have changed: ${changed.join(", ")}.\n` +
        `Look at them in ${CHANGED}. If they are right, run:\n  ${RENEW}`,
    );
  }
});
