// The `legend` option: how its keys meet the symbols or colours of a source, and the colours of
// terrains that are given none.
import type { z } from "zod";
import { colorOf, mix, rgbOf } from "../../art/color.ts";
import { type Ground, type Look, LOOKS, type Terrain } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { firstMatches } from "../../core/group.ts";
import { cosOfTurns } from "../../core/math.ts";
import { listOf } from "../../core/words.ts";
import { TRANSPARENT } from "../../formats/color-grid.ts";
import { symbolsOf } from "../../formats/rows.ts";
import { BLANK, symbolKey } from "../../formats/symbols.ts";
import { choice, color, cost, fromText, mapping, options, text } from "../../formats/values.ts";

const legendItem = options({
  name: text().optional().describe("What the terrain is called."),
  look: choice(LOOKS).optional().describe("How themes draw it."),
  color: color().optional().describe("Its colour."),
  cost: cost().optional().describe("The cost of entering a cell: 1 unless given, or `blocked`."),
});

export const legendOption = mapping(fromText((name) => ({ name }), legendItem)).prefault({})
  .describe("What each symbol, or each colour of a picture, stands for.");

export type Legend = z.output<typeof legendOption>;
type LegendItem = z.output<typeof legendItem>;

/** What a source says by itself about one of its terrains. */
export type SourceTerrain = Partial<Terrain>;
export type Source = Omit<Ground, "legend"> & { legend: SourceTerrain[] };

const MOST_LISTED = 12;

/** The author's items come first, in written order; then whatever else the source holds. */
export function applyLegend(source: Source, legend: Legend): Ground {
  const keys = [...legend.keys()];
  const matches = keys.map((key) => findMatches(source.legend, key, legend.get(key)!));
  const keyByIndex = new Map<number, string>();
  keys.forEach((key, item) =>
    matches[item].forEach((index) => {
      const other = keyByIndex.get(index);
      if (other !== undefined) refuse(key, `names the same terrain as "${other}". Remove one.`);
      keyByIndex.set(index, key);
    })
  );
  const unnamed = [...source.legend.keys()].filter((index) => !keyByIndex.has(index));

  const described: SourceTerrain[] = [];
  const newIndex = new Int32Array(source.legend.length);
  keys.forEach((key, item) => {
    const written = legend.get(key)!;
    const describe = (found: SourceTerrain): number =>
      described.push({ ...found, name: found.name ?? wordOf(found) ?? written.look, ...written }) -
      1;
    for (const index of matches[item]) newIndex[index] = describe(source.legend[index]);
    if (matches[item].length > 0) return;
    checkUnused(key, source, unnamed);
    describe(unusedItem(key, source));
  });
  for (const index of unnamed) newIndex[index] = described.push(source.legend[index]) - 1;
  return {
    ...source,
    legend: withDefaults(described),
    cells: source.cells.map((index) => newIndex[index]),
  };
}

/** A picture's terrain, from a symbol that `readColorGrid` gives. */
export function terrainOfColor(symbol: string): SourceTerrain {
  if (symbol === TRANSPARENT) return { color: "#ffffff", opacity: 0 };
  const alpha = symbol.slice(7), color = symbol.slice(0, 7);
  return alpha === "" ? { color } : { color, opacity: parseInt(alpha, 16) / 255 };
}

/** A symbol that is a word, as in a spreadsheet, names its terrain better than a look would. */
function wordOf({ symbol = "" }: SourceTerrain): string | undefined {
  return /\p{L}{3}/u.test(symbol) ? symbol : undefined;
}

/** The key that names a terrain in a legend. */
function keyOf({ symbol, name, color, opacity = 1 }: SourceTerrain): string {
  const alpha = opacity === 1 ? "" : Math.round(opacity * 255).toString(16).padStart(2, "0");
  return symbol ?? name ?? (opacity === 0 ? TRANSPARENT : color + alpha);
}

/** A key as `readColorGrid` would write it, if it is a colour. */
function colorKey(key: string): string | undefined {
  const digits = /^#?([\da-f]{8})$/i.exec(key)?.[1].toLowerCase();
  if (key.toLowerCase() === TRANSPARENT || digits?.endsWith("00")) return TRANSPARENT;
  return digits === undefined ? color().safeParse(key).data : `#${digits.replace(/ff$/, "")}`;
}

function isPicture(found: readonly SourceTerrain[]): boolean {
  return found.every(({ symbol, name }) => symbol === undefined && name === undefined);
}

/** A tile's name may match several items: one for each way that it is turned. */
function findMatches(found: readonly SourceTerrain[], key: string, item: LegendItem): number[] {
  // An item with a symbol for its key can still name a colour, so one legend suits text and picture.
  const wanted = isPicture(found) ? colorKey(key) ?? item.color : symbolKey(key);
  const tests: ((terrain: SourceTerrain) => boolean)[] = [
    (terrain) => symbolKey(keyOf(terrain)) === wanted || terrain.family === key,
    ({ name }) => name === key,
  ];
  return firstMatches(found, tests);
}

/** One legend may serve several maps, so a key that matches nothing is kept, unless it is a typo. */
function checkUnused(key: string, source: Source, unnamed: number[]): void {
  if (unnamed.length === 0) return;
  const free = unnamed.map((index) => keyOf(source.legend[index]));
  const meant = free.find((other) => isNearly(key, other));
  if (meant !== undefined) refuse(key, `matches nothing in the map. Did you mean "${meant}"?`);
  const cannotMatch = isPicture(source.legend)
    ? colorKey(key) === undefined
    : symbolsOf(key).length > 1 && source.legend.every((it) => symbolsOf(keyOf(it)).length === 1);
  if (!cannotMatch && unnamed.length < source.legend.length) return;
  const listed = free.slice(0, MOST_LISTED).map((other) => `"${other}"`);
  if (free.length > MOST_LISTED) listed.push("more");
  refuse(key, `matches nothing in the map. Those not yet named are ${listOf(listed, "and")}.`);
}

function isNearly(key: string, other: string): boolean {
  const [a, b] = [colorKey(key), other].map((it) => it?.length === 7 && it[0] === "#" ? it : "");
  if (a === "" || b === "") return key.trim().toLowerCase() === other.toLowerCase();
  return rgbOf(a).every((channel, index) => Math.abs(channel - rgbOf(b)[index]) <= 24);
}

function refuse(key: string, problem: string): never {
  throw new InputError(`the legend's key "${key}" ${problem}`, { option: ["legend", key] });
}

function unusedItem(key: string, source: Source): SourceTerrain {
  const color = isPicture(source.legend) ? colorKey(key) : undefined;
  return color === undefined ? { symbol: key } : terrainOfColor(color);
}

function withDefaults(described: readonly SourceTerrain[]): Terrain[] {
  const palette = new UnusedColors(described.flatMap(({ color }) => color ?? []));
  return described.map((found) => {
    const key = keyOf(found);
    const { symbol, name, color, cost = 1, ...rest } = found;
    return {
      ...(symbol === undefined ? {} : { symbol }),
      name: name ?? (key === BLANK ? "blank" : key),
      color: color ?? palette.colorFor(symbolKey(key), found.look),
      cost,
      ...rest,
    };
  });
}

const COLOR_BY_LOOK: Record<Look, string> = {
  plain: "#cdd39a",
  water: "#8fbcc4",
  sand: "#ecdcae",
  steppe: "#dfd69c",
  marsh: "#aebf9c",
  field: "#dccf8e",
  forest: "#8fae74",
  hills: "#c9bd8c",
  mountain: "#b3a68e",
  snow: "#f1f0e8",
  town: "#d8b48a",
  building: "#b9694c",
  road: "#e6d5ac",
  bridge: "#b08d5f",
  wall: "#6f655a",
  rock: "#7d7061",
  floor: "#efe4c8",
  market: "#ddcfae",
  door: "#a9713c",
};

/** What text maps have long used. It picks a colour only: never a look or a cost. */
const SYMBOLS_BY_LOOK: Partial<Record<Look, string>> = {
  water: "~ ≈ 🌊 🟦 water sea",
  plain: ", 🟩 grass",
  sand: ". 🟨 sand",
  forest: "T ♣ 🌲 🌳 forest",
  hills: "n 🟫 hills",
  mountain: "^ ▲ ⛰ 🏔 mountain",
  snow: "* ⬜ snow",
  town: "🏠 🟥 town",
  road: "= road",
  wall: "# █ X ⬛ 🧱 wall",
  floor: "_ floor",
  door: "+ 🚪 door",
};

const SHADOW = "#16303c";
const GOLDEN_TURN = 0.381966;

/** Hands out colours, never the same one twice. */
class UnusedColors {
  readonly #taken: Set<string>;
  #spares = 0;

  constructor(taken: Iterable<string>) {
    this.#taken = new Set(taken);
  }

  colorFor(symbol: string, look: Look | undefined = customaryLook(symbol)): string {
    const usual = look && COLOR_BY_LOOK[look];
    let color = usual ?? this.#spare();
    // A second water or forest is a darker shade of the first.
    for (let shade = 1; this.#taken.has(color); shade++) {
      color = usual && shade < 4 ? mix(usual, SHADOW, 0.2 * shade) : this.#spare();
    }
    this.#taken.add(color);
    return color;
  }

  /** Hues a golden angle apart stay distinct for as long as possible; lightness drifts as well. */
  #spare(): string {
    const index = this.#spares++;
    const hue = 0.1 + index * GOLDEN_TURN, lightness = 185 - (index * 37) % 97;
    return colorOf([0, 1, 2].map((channel) => lightness + 55 * cosOfTurns(hue - channel / 3)));
  }
}

function customaryLook(symbol: string): Look | undefined {
  if (symbol === " ") return "floor";
  const looks = Object.keys(SYMBOLS_BY_LOOK) as Look[];
  return looks.find((look) => SYMBOLS_BY_LOOK[look]!.split(" ").includes(symbol));
}
