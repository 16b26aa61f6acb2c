// One entry for every kind, theme, feature and format, at any size.

export interface Case {
  name: string;
  /** The size that a user would most often ask for. */
  usual: [width: number, height: number];
  options(width: number, height: number): string;
  /** The file that the library and the command line write. Lume offers it as a download. */
  file: { format: string } & Record<string, string | number | boolean>;
}

/** In cells, against the usual size. */
export const SCALES = { small: 0.1, usual: 1, large: 10 };

const TERRAIN: Case["usual"] = [64, 48], TILES: Case["usual"] = [30, 20];
const MAZE: Case["usual"] = [30, 20], SPAGHETTI: Case["usual"] = [60, 45];

const PAINTED = [
  "~~~~~~~~~~~~",
  "~~~....~~~~~",
  "~~..TT...~~~",
  "~..TTTT...~~",
  "~..TT..^^..~",
  "~~....^^^^.~",
  "~~~...^^...~",
  "~~~~......~~",
  "~~~~~~~~~~~~",
].join("\\n");

/** Rough ground with a wall across every eighth row, and a gap in each. */
function drawnRows(width: number, height: number): string {
  const symbolAt = (x: number, y: number): string =>
    y % 8 === 4 && x !== y * 7 % width ? "#" : (x >> 2) * (y >> 1) % 3 === 1 ? "T" : ".";
  const rowAt = (y: number): string =>
    Array.from({ length: width }, (_, x) => symbolAt(x, y)).join("");
  return Array.from({ length: height }, (_, y) => rowAt(y)).join("\\n");
}

function sized(
  name: string,
  usual: Case["usual"],
  more: string | Case["options"],
  file: Case["file"] = { format: "png" },
): Case {
  const options = (width: number, height: number): string =>
    `size: ${width}x${height}, ${typeof more === "string" ? more : more(width, height)}`;
  return { name, usual, options, file };
}

export const CASES: Case[] = [
  sized("default", TERRAIN, ""),
  ...["highlands", "caves", "dungeon", "town", "port"].map((sample) =>
    sized(sample, TERRAIN, `sample: ${sample}`)
  ),
  sized("painted", TERRAIN, `sample: "${PAINTED}"`),
  sized("countryside", TILES, "kind: tiles"),
  sized("knotwork", TILES, "kind: tiles, tileset: knotwork"),
  {
    name: "file",
    usual: TERRAIN,
    options: (width, height) => `kind: file, source: "${drawnRows(width, height)}"`,
    file: { format: "png" },
  },
  sized("maze", MAZE, "kind: maze"),
  sized("hard maze", MAZE, "kind: maze, grid: hex, difficulty: hard"),
  sized("woven maze", MAZE, "kind: maze, weave: 0.5"),
  sized("word maze", [120, 45], "kind: maze, outline: { text: MAX }"),
  sized("spaghetti", SPAGHETTI, "kind: spaghetti"),
  sized("hard spaghetti", SPAGHETTI, "kind: spaghetti, difficulty: hard"),
  sized("picture maze", [120, 150], "kind: spaghetti, picture: owl.svg"),

  ...["ink", "blueprint", "pixel"].map((theme) => sized(theme, TERRAIN, `theme: ${theme}`)),
  sized("heat", MAZE, "kind: maze, theme: heat"),
  ...["groups", "branches", "speckle"].map((theme) =>
    sized(theme, SPAGHETTI, `kind: spaghetti, theme: ${theme}`)
  ),

  sized("routes", TERRAIN, "routes: { from: west, to: east, costs: { sea: 5 } }"),
  sized("reach", TERRAIN, "reach: { from: centre }"),
  sized("overlay", TERRAIN, "overlay: hex"),
  sized("pins", TERRAIN, "pins: [{ at: [2, 2], is: forest }, { at: [9, 8], is: sea }]"),
  sized("reroll", TERRAIN, (x, y) => `reroll: { area: [0, 0, ${x >> 1}, ${y >> 1}] }`),
  sized("shares", TERRAIN, "shares: { forest: { least: 0.25 } }"),
  sized(
    "connect",
    TERRAIN,
    `sample: "${PAINTED}", legend: { "~": { cost: blocked } }, connect: all`,
  ),
  sized("wrap", TERRAIN, "wrap: true"),
  sized("endless", TERRAIN, "endless: true"),
  {
    name: "within",
    usual: TERRAIN,
    options: (width, height) =>
      `within: { entry: parent.md, area: [20, 20, ${width >> 2}, ${height >> 2}] }`,
    file: { format: "png" },
  },

  ...["svg", "pdf", "json", "tmx", "csv"].map((format) => sized(format, TERRAIN, "", { format })),
  sized("plot", TERRAIN, "", { format: "svg", plot: true }),
  sized("battle map", [40, 30], "sample: dungeon", { format: "pdf", cell: "1in", paper: "a3" }),
  sized("dd2vtt", [40, 30], "sample: dungeon", { format: "dd2vtt" }),
  sized("maze pdf", MAZE, "kind: maze", { format: "pdf" }),
  sized("maze plot", SPAGHETTI, "kind: spaghetti", { format: "svg", plot: true }),
];

/** The entry that `within` looks into. */
export const PARENT = "---\nseed: 3\nmap: { size: 96x72 }\n---\n";

export function entryOf(item: Case, scale: number, seed: number, more: string = ""): string {
  const [width, height] = item.usual.map((side) => Math.round(side * Math.sqrt(scale)));
  return `---\nseed: ${seed}\nmap: { ${more}${item.options(width, height)} }\n---\n`;
}
