import assert from "node:assert/strict";
import { toSvg } from "../../src/draw/svg.ts";
import { THEME_NAMES } from "../../src/draw/theme.ts";
import { themeOf } from "../../src/draw/view.ts";
import { draw } from "../../src/kinds/mod.ts";
import { assertRefused, entryOf, mapOf } from "../support/entries.ts";

const viewOf = (options, files) => entryOf(`seed: 1\nmap: { ${options} }`, files).view;
const NIGHT = "extends: blueprint\npaper: 000020\ncolors:\n  water: '#123'\n";

Deno.test("view options are read as people type them", () => {
  assert.deepEqual(viewOf("theme: Ink, overlay: HEX, routeStyle: Dots, scale: 1.5km"), {
    theme: "ink",
    overlay: { grid: "hex" },
    routeStyle: "dots",
    scale: { length: 1.5, unit: "km" },
  });
});

Deno.test("a theme changes only what it names", () => {
  const theme = themeOf(viewOf("theme: Night.YML", { "Night.YML": NIGHT }), "atlas");
  const blueprint = themeOf({}, "blueprint");
  assert.deepEqual(theme, {
    ...blueprint,
    paper: "#000020",
    colors: { ...blueprint.colors, water: "#112233" },
    maze: { ...blueprint.maze, paper: "#000020", floor: "#000020" },
  });
});

Deno.test("without `extends`, changes apply to the map's usual theme", () => {
  assert.equal(themeOf(viewOf("theme: { labels: no }"), "pixel").ground, "squares");
});

Deno.test("the recipe on a page holds the theme's file, and so needs none", () => {
  const entry = entryOf("seed: 1\nmap: { theme: night.yml }", { "night.yml": NIGHT });
  assert.deepEqual(entryOf(entry.sharedText.replace(/^---\n|\n---\n?$/g, "")).view, entry.view);
});

Deno.test("a fault in a theme is named with its file and line", () => {
  const refused = (options, message, files) =>
    assertRefused(`seed: 1\nmap:\n  ${options}`, message, files);
  refused("theme: atlass", /^a\.md:4:3: "theme" cannot be "atlass"\. Did you mean "atlas"/);
  refused("theme: { papr: fff }", /^a\.md:4:\d+: "papr" .* Did you mean "paper"/);
  refused("theme: { colors: { sea: fff } }", /^a\.md:4:\d+: "sea" is not an option/);
  refused("theme: { routes: [] }", /"routes" must hold at least one colour/);
  refused("theme: gone.yml", /^a\.md:4:3: cannot read gone\.yml/);
  refused("theme: t.yml", /^t\.yml:2:1: "tint" must be a number from 0 to 1/, {
    "t.yml": "ink: 000\ntint: 2",
  });
  refused("theme: t.yml", /^t\.yml:1:6: .* Put it in quotes/, { "t.yml": "ink: #000000" });
  refused("overlay: hexagon", /"overlay" cannot be "hexagon"\. Did you mean "hex"/);
  refused("overlay: { size: 3 }", /"grid" is missing/);
  refused("scale: 6", /"scale" must be a length and its unit/);
});

Deno.test("every theme draws every kind of map, with an overlay", () => {
  for (const kind of ["terrain", "tiles", "maze", "spaghetti"]) {
    const map = mapOf(`seed: 1\nmap: { kind: ${kind}, size: 16x12 }`);
    for (const theme of THEME_NAMES) {
      const svg = toSvg(draw(map, { theme, overlay: { grid: "hex", size: 3 } }));
      assert.match(svg, /id="overlay"/, `${kind} in ${theme}`);
      assert.doesNotMatch(svg, /NaN|undefined/);
    }
  }
});
